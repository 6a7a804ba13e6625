/* Free bodies and their responses. */
#include "support/scene.h"

#include <math.h>
#include <stdlib.h>

#define DEGREES 57.29577951308232 /* in a radian */

static mc_body_options responding(int32_t response, mc_fixed gravity)
{
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    options.response = response;
    options.gravity = gravity;
    options.friction = 0;
    return options;
}

static mc_body thrown(int32_t x, int32_t y, int32_t speed_x, int32_t speed_y)
{
    return (mc_body){.box = {x, y, 4, 4}, .speed_x = speed_x * MC_ONE, .speed_y = speed_y * MC_ONE};
}

static mc_events tick_until(mc_body *body, const mc_body_options *options, const mc_world *world,
                            uint32_t flags)
{
    mc_events events;
    for (int32_t ticks = 0; !(mc_body_tick(body, options, world, &events) & flags); ticks++)
        assert_true(ticks < 1000);
    return events;
}

static void each_response_does_what_it_says(void **state)
{
    static const struct {
        int32_t response, x, y, speed_x, speed_y;
    } cases[] = {{MC_RESPONSE_GO_BACK, 50, 90, 0, 0},
                 {MC_RESPONSE_SLIDE, 56, 96, 6, 0},
                 {MC_RESPONSE_BOUNCE_AXIS, 56, 96, 6, -4},
                 {MC_RESPONSE_BOUNCE_NORMAL, 56, 96, 6, -4},
                 {MC_RESPONSE_STOP, 55, 96, 0, 0}};
    scene s = scene_with_floor(200, 101, 100);
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_body_options options = responding(cases[i].response, 0);
        mc_body body = thrown(50, 90, 6, 8);
        mc_events events;
        assert_int_equal(mc_body_tick(&body, &options, s.world, &events),
                         MC_EVENT_LANDED | (cases[i].speed_y ? MC_EVENT_BOUNCED : 0));
        assert_int_equal(body.box.x, cases[i].x);
        assert_int_equal(body.box.y, cases[i].y);
        assert_int_equal(body.speed_x, cases[i].speed_x * MC_ONE);
        assert_int_equal(body.speed_y, cases[i].speed_y * MC_ONE);
        assert_int_equal(events.impact_speed, 8 * MC_ONE);
        assert_int_equal(events.normal_y, -MC_ONE);
        assert_int_equal(events.hit_id, MC_ID_TERRAIN);
        assert_memory_equal(&events.hit_pixel, &((mc_point){56, 100}), sizeof(mc_point));
    }
    scene_destroy(&s);
}

static void a_drop_onto_45_degrees_is_turned_sideways(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        scene s = scene_with_floor(200, 200, 200);
        world_paint_ramp(s.world, i & 1 ? MC_ONE_WAY : MC_SOLID, (mc_point){0, i & 2 ? 0 : 200},
                         (mc_point){200, i & 2 ? 200 : 0}, 2);
        mc_body_options options = responding(MC_RESPONSE_BOUNCE_NORMAL, 0);
        options.bounce = MC_ONE;
        mc_body body = thrown(100, 20, 0, 10);
        tick_until(&body, &options, s.world, MC_EVENT_BOUNCED);
        assert_between(body.speed_x * (i & 2 ? 1 : -1), MC_FIXED(9.9), MC_FIXED(10));
        assert_between(body.speed_y, -MC_ONE / 2, MC_ONE / 2);
        scene_destroy(&s);
    }
}

static void each_bounce_is_lower_until_it_rests_and_digging_wakes_it(void **state)
{
    scene s = scene_with_floor(100, 400, 300);
    mc_body body = thrown(50, 0, 0, 0);
    mc_fixed last = INT32_MAX;
    int32_t bounces = 0;
    for (; !body.resting; bounces++) {
        mc_events events = tick_until(&body, NULL, s.world, MC_EVENT_BOUNCED | MC_EVENT_RESTED);
        assert_true(events.impact_speed < last);
        last = events.impact_speed;
    }
    assert_between(bounces, 4, 7);
    assert_int_equal(body.box.y, 296);
    mc_world_dig(s.world, 52, 300, 30, NULL);
    tick_until(&body, NULL, s.world, MC_EVENT_RESTED);
    assert_between(body.box.y, 324, 327);
    scene_destroy(&s);
}

static void a_one_way_slope_holds_what_is_thrown_at_it_from_above(void **state)
{
    scene s = scene_with_floor(400, 400, 400);
    world_paint_ramp(s.world, MC_ONE_WAY, (mc_point){0, 350}, (mc_point){400, 50}, 1);
    for (int32_t i = 0; i < 5 * 30; i++) {
        mc_body_options options = responding(i % 5, MC_FIXED(0.3));
        mc_body body = thrown(100, 200, i / 5, 0);
        for (int32_t tick = 0; tick < 200; tick++) {
            mc_body_tick(&body, &options, s.world, NULL);
            assert_true(body.box.y + 4 <= 351 - (body.box.x + 3) * 3 / 4);
        }
    }
    mc_body body = thrown(200, 300, 0, -12);
    tick_until(&body, NULL, s.world, MC_EVENT_LANDED);
    assert_between(body.box.y, 190, 196);
    scene_destroy(&s);
}

static void a_thin_room_holds_a_body_at_any_speed_and_its_mirror_image_agrees(void **state)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        mc_world *world = random_world(&seed, 300, 300, MC_ONE_WAY);
        for (int32_t edge = 20; edge <= 280; edge += 260) {
            world_paint(world, MC_SOLID, (mc_rect){edge, 0, 1, 300});
            world_paint(world, MC_SOLID, (mc_rect){0, edge, 300, 1});
        }
        mc_mask_carve_rect(mc_world_edit_layer(world, MC_SOLID), (mc_rect){99, 99, 9, 9}, NULL,
                           NULL);
        mc_world *mirror = world_mirrored(world);
        mc_body_options options = responding((int32_t)(round % 5), MC_FIXED(0.3));
        options.max_speed = 1024 * MC_ONE;
        options.bounce = MC_FIXED(0.9);
        int32_t speed = random_between(&seed, 1, round % 3 ? 1024 : 12);
        mc_body body = thrown(99, 99, speed, random_between(&seed, -speed, speed));
        body.box.w = random_between(&seed, 1, 9);
        mc_body image = body;
        image.box.x = 300 - body.box.x - body.box.w;
        image.speed_x = -body.speed_x;
        for (int32_t tick = 0; tick < 200; tick++) {
            assert_int_equal(mc_body_tick(&body, &options, world, NULL),
                             mc_body_tick(&image, &options, mirror, NULL));
            assert_between(body.box.x, 21, 280 - body.box.w);
            assert_between(body.box.y, 21, 276);
            assert_int_equal(image.box.x, 300 - body.box.x - body.box.w);
            assert_int_equal(image.box.y, body.box.y);
        }
        mc_world_destroy(world);
        mc_world_destroy(mirror);
    }
}

static void a_body_rides_a_lift_and_is_crushed_by_it(void **state)
{
    scene s = scene_with_floor(400, 400, 400);
    int32_t lift;
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 400, 1});
    assert_ok(mc_world_add_rect(s.world, (mc_rect){100, 305, 40, 4}, MC_SOLID, &lift));
    mc_body body = thrown(110, 290, 0, 0);
    assert_int_equal(tick_until(&body, NULL, s.world, MC_EVENT_RESTED).ground, lift);
    for (int32_t tick = 1; tick <= 21; tick++) {
        mc_world_begin_tick(s.world);
        assert_ok(mc_world_move_solid(s.world, lift, 7, -10));
        assert_int_equal(mc_body_tick(&body, NULL, s.world, NULL),
                         tick > 20 ? MC_EVENT_CRUSHED : 0);
        assert_int_equal(body.box.x, 110 + 7 * tick);
        assert_int_equal(body.box.y, tick > 20 ? 101 : 301 - 10 * tick);
    }
    scene_destroy(&s);
}

static void a_body_hits_what_is_on_its_line_and_nothing_else(void **state)
{
    for (int32_t on = 0; on < 2; on++) {
        scene s = scene_with_floor(200, 200, 200);
        world_paint(s.world, MC_STEEL, on ? (mc_rect){64, 64, 4, 4} : (mc_rect){70, 49, 4, 4});
        world_paint(s.world, MC_SENSOR(0), (mc_rect){56, 56, 1, 1});
        world_paint(s.world, MC_SENSOR(1), (mc_rect){60, 50, 1, 1});
        mc_body_options options = responding(MC_RESPONSE_STOP, 0);
        mc_body body = {.box = {50, 50, 3, 3}, .speed_x = 30 * MC_ONE, .speed_y = 30 * MC_ONE};
        mc_events events;
        mc_body_tick(&body, &options, s.world, &events);
        assert_int_equal(body.box.y, on ? 61 : 80);
        assert_int_equal(events.hit_categories, on ? MC_SOLID | MC_STEEL : 0);
        assert_int_equal(events.touched, events.hit_categories | MC_SENSOR(0));
        scene_destroy(&s);
    }
}

/* Ground through the middle of the map that rises to the right, as a line or filled in. */
static scene scene_with_slope(int32_t side, int32_t degrees, uint32_t category, int32_t thickness)
{
    scene s = scene_with_floor(side, side, side);
    double rise = tan(degrees / DEGREES);
    for (int32_t x = 0, middle = side / 2; x < side; x++) {
        int32_t top = middle - (int32_t)floor((x - middle) * rise);
        world_paint(s.world, category, (mc_rect){x, top, 1, thickness + (int32_t)fabs(rise)});
    }
    return s;
}

static void the_normal_is_the_slopes_on_either_side_of_a_thin_line(void **state)
{
    mc_body_options options = responding(MC_RESPONSE_STOP, 0);
    for (int32_t degrees = -70; degrees <= 70; degrees++) {
        scene s = scene_with_slope(200, degrees, MC_SOLID, 1 + abs(degrees) % 4);
        for (int32_t i = 0; i < 20; i++) {
            int32_t down = i & 1 ? 1 : -1;
            mc_body body = thrown(90 + i, 100 - 90 * down, 0, 30 * down);
            body.box.w = body.box.h = 1 + i % 5;
            mc_events events = tick_until(&body, &options, s.world, ~0U);
            double angle = atan2(-down * events.normal_x, -down * events.normal_y) * DEGREES;
            assert_true(fabs(angle - degrees) < 4);
        }
        scene_destroy(&s);
    }
}

static void a_body_skips_over_a_pixel_step_but_not_over_a_kerb(void **state)
{
    for (int32_t i = 0; i < 3 * 6 * 4; i++) {
        int32_t height = 1 + i % 3 * (i % 3), size = 1 + i / 3 % 6; /* 1, 2 or 5 high */
        scene s = scene_with_floor(200, 200, 100);
        world_paint(s.world, MC_SOLID, (mc_rect){100, 100 - height, 100, height});
        mc_body body = {.box = {100 - size - i / 18, 100 - size, size, size},
                        .speed_x = MC_FIXED(8),
                        .speed_y = MC_FIXED(-1.9)};
        uint32_t flags = mc_body_tick(&body, NULL, s.world, NULL);
        assert_int_equal(flags & MC_EVENT_HIT_WALL, height > 2 ? MC_EVENT_HIT_WALL : 0);
        assert_true(height > 2 ? body.speed_x == MC_FIXED(-4) : body.speed_x > MC_FIXED(7.8));
        scene_destroy(&s);
    }
}

static void a_throw_up_a_gentle_slope_never_comes_back(void **state)
{
    for (int32_t degrees = 2; degrees <= 10; degrees++) {
        scene s = scene_with_slope(1000, degrees, degrees & 1 ? MC_ONE_WAY : MC_SOLID, 9);
        for (int32_t i = 0; i < 100; i++) {
            mc_body body = thrown(100 + i, 0, 6 + i % 7, -(i % 3));
            mc_world_move(s.world, &body.box, 0, 1000, MC_SOLID | MC_ONE_WAY, NULL);
            body.box.y -= i % 11;
            while (body.speed_x > 2 * MC_ONE)
                assert_false(mc_body_tick(&body, NULL, s.world, NULL) & MC_EVENT_HIT_WALL);
            assert_true(body.speed_x > 0);
        }
        scene_destroy(&s);
    }
}

static void nothing_that_starts_above_a_thin_one_way_slope_gets_under_it(void **state)
{
    uint64_t seed = 1;
    for (int32_t degrees = -60; degrees <= 60; degrees += 5) {
        scene s = scene_with_slope(600, degrees, MC_ONE_WAY, 1);
        for (int32_t i = 0; i < 40; i++) {
            mc_body_options options =
                responding(i < 10 ? i % 5 : MC_RESPONSE_BOUNCE_NORMAL, MC_FIXED(0.3));
            mc_body body = {.box = {300, 260, 1 + i % 7, 1 + i % 5}};
            body.speed_x = random_between(&seed, -20 * MC_ONE, 20 * MC_ONE);
            body.speed_y = random_between(&seed, -10 * MC_ONE, 20 * MC_ONE);
            for (int32_t tick = 0; tick < 100 && abs(body.box.y - 300) < 250; tick++) {
                mc_rect sky = {body.box.x, 0, body.box.w, body.box.y + body.box.h};
                assert_false(mc_world_overlaps(s.world, sky, MC_ONE_WAY, NULL));
                mc_body_tick(&body, &options, s.world, NULL);
            }
        }
        scene_destroy(&s);
    }
}

static void a_ledge_is_level_to_its_last_pixel(void **state)
{
    scene s = scene_with_floor(200, 200, 200);
    world_paint(s.world, MC_SOLID, (mc_rect){50, 100, 20, 1});
    world_paint(s.world, MC_SOLID, (mc_rect){100, 100, 20, 50});
    for (int32_t i = 0; i < 2 * 23; i++) {
        int32_t x = (i & 1 ? 97 : 47) + i / 2;
        mc_body body = thrown(x, 50, 0, 0);
        tick_until(&body, NULL, s.world, MC_EVENT_RESTED);
        assert_memory_equal(&body.box, &((mc_rect){x, 96, 4, 4}), sizeof body.box);
    }
    scene_destroy(&s);
}

static void a_default_body_rests_on_slopes_under_45_degrees_and_rolls_down_the_rest(void **state)
{
    static const int32_t slopes[] = {10, 20, 30, 35, 40, 42, 48, 60};
    for (int32_t i = 0; i < COUNT(slopes); i++) {
        scene s = scene_with_slope(2000, slopes[i], MC_SOLID, 20);
        for (int32_t size = 1; size <= 8; size++) {
            mc_body body = {.box = {1000 + size, 980 - 5 * size, size, size}};
            for (int32_t tick = 0; tick < 200; tick++)
                mc_body_tick(&body, NULL, s.world, NULL);
            assert_int_equal(body.resting, slopes[i] < 45);
        }
        scene_destroy(&s);
    }
}

static void an_elastic_body_keeps_its_height(void **state)
{
    scene s = scene_with_floor(100, 400, 304);
    for (int32_t response = MC_RESPONSE_BOUNCE_AXIS; response <= MC_RESPONSE_BOUNCE_NORMAL;
         response++) {
        mc_body_options options = responding(response, MC_FIXED(0.3));
        options.bounce = MC_ONE;
        mc_body body = thrown(50, 100, 0, 0);
        for (int32_t bounce = 0; bounce < 500; bounce++) {
            assert_true(tick_until(&body, &options, s.world, MC_EVENT_BOUNCED).flags &
                        MC_EVENT_LANDED);
            while (body.speed_y < 0)
                mc_body_tick(&body, &options, s.world, NULL);
            assert_int_equal(body.box.y, 100);
        }
    }
    scene_destroy(&s);
}

static void a_body_that_is_dropped_on_a_moving_lift_comes_to_rest_on_it(void **state)
{
    /* In half pixels a tick. */
    static const mc_point speeds[] = {{0, 1}, {0, 2}, {0, 6}, {0, -1}, {0, -6}, {3, 0}, {-4, 4}};
    for (int32_t run = 0; run < 5 * COUNT(speeds); run++) {
        int32_t i = run / 5;
        mc_body_options options;
        mc_body_options_init(&options, sizeof options);
        options.response = run % 5;
        scene s = scene_with_floor(1000, 1000, 1000);
        int32_t lift;
        assert_ok(mc_world_add_rect(s.world, (mc_rect){300, 500, 400, 8}, MC_SOLID, &lift));
        mc_body body = thrown(500, 450, 0, 0);
        for (int32_t tick = 0; !body.resting; tick++) {
            assert_true(tick < 100);
            mc_world_begin_tick(s.world);
            assert_ok(mc_world_move_solid(s.world, lift,
                                          (tick + 1) * speeds[i].x / 2 - tick * speeds[i].x / 2,
                                          (tick + 1) * speeds[i].y / 2 - tick * speeds[i].y / 2));
            mc_body_tick(&body, &options, s.world, NULL);
        }
        assert_int_equal(body.ground, lift);
        scene_destroy(&s);
    }
}

static void a_bat_gives_a_ball_twice_its_own_speed_and_none_along_its_face(void **state)
{
    scene s = scene_with_floor(400, 400, 400);
    int32_t bat;
    assert_ok(mc_world_add_rect(s.world, (mc_rect){50, 50, 4, 200}, MC_SOLID, &bat));
    mc_body_options options = responding(MC_RESPONSE_BOUNCE_NORMAL, 0);
    options.bounce = MC_ONE;
    mc_body ball = thrown(100, 200, 0, 0);
    mc_events events = {0};
    for (int32_t tick = 0; events.hit_id != bat; tick++) {
        assert_true(tick < 12);
        mc_world_begin_tick(s.world);
        assert_ok(mc_world_move_solid(s.world, bat, 5, 3));
        mc_body_tick(&ball, &options, s.world, &events);
    }
    assert_int_equal(events.impact_speed, 5 * MC_ONE);
    assert_int_equal(ball.speed_x, 10 * MC_ONE);
    assert_int_equal(ball.speed_y, 0);
    assert_int_equal(ball.box.y, 200);
    scene_destroy(&s);
}

static void a_solid_hits_a_body_that_rests_or_is_flying_past(void **state)
{
    for (int32_t run = 0; run < 10; run++) {
        scene s = scene_with_floor(400, 400, 200);
        mc_body_options options = responding(run / 2, MC_FIXED(0.3));
        mc_body body = run & 1 ? thrown(100, 196, 0, 0) : thrown(100, 119, 0, 8);
        if (run & 1)
            tick_until(&body, &options, s.world, MC_EVENT_RESTED);
        int32_t bat;
        mc_events events;
        assert_ok(
            mc_world_add_rect(s.world, (mc_rect){105, body.box.y - 19, 12, 20}, MC_SOLID, &bat));
        mc_world_begin_tick(s.world);
        assert_ok(mc_world_move_solid(s.world, bat, -4, 0));
        mc_body_tick(&body, &options, s.world, &events);
        assert_int_equal(events.hit_id, bat);
        assert_int_equal(events.impact_speed, 4 * MC_ONE);
        assert_true(body.speed_x < 0);
        scene_destroy(&s);
    }
}

static void wind_does_not_hold_a_body_to_a_wall(void **state)
{
    scene s = scene_with_floor(400, 4000, 4000);
    for (int32_t response = 0; response < 5; response++) {
        mc_body_options calm = responding(response, MC_FIXED(0.3));
        calm.friction = MC_FIXED(0.2);
        mc_body_options windy = calm;
        windy.wind = MC_FIXED(-0.02);
        mc_body falling = thrown(0, 100, 0, 0), leaning = falling;
        for (int32_t tick = 0; tick < 100; tick++) {
            mc_body_tick(&falling, &calm, s.world, NULL);
            mc_body_tick(&leaning, &windy, s.world, NULL);
        }
        assert_between(leaning.box.y, falling.box.y - 20, falling.box.y);
    }
    scene_destroy(&s);
}

static void slow_pushes_along_the_ground_add_up(void **state)
{
    scene s = scene_with_floor(400, 400, 200);
    for (int32_t tenths = 1; tenths <= 12; tenths++) {
        mc_body crate = thrown(100, 196, 0, 0);
        tick_until(&crate, NULL, s.world, MC_EVENT_RESTED);
        for (int32_t tick = 0; tick < 100; tick++) {
            crate.speed_x = tenths * MC_ONE / 10;
            mc_body_tick(&crate, NULL, s.world, NULL);
        }
        /* Friction takes a fifth. */
        assert_between(crate.box.x - 100, 8 * tenths - 1, 8 * tenths + 1);
    }
    scene_destroy(&s);
}

static void wind_and_drag_settle_at_a_steady_speed_and_leave_a_resting_body_alone(void **state)
{
    scene s = scene_with_floor(2000, 2000, 1990);
    mc_body_options options = responding(MC_RESPONSE_STOP, MC_FIXED(0.3));
    options.wind = MC_FIXED(-0.1);
    options.drag = MC_FIXED(0.05);
    mc_body body = thrown(1500, 0, 20, 0);
    for (int32_t tick = 0; tick < 200; tick++)
        mc_body_tick(&body, &options, s.world, NULL);
    assert_between(body.speed_x, MC_FIXED(-2.01), MC_FIXED(-1.99));
    assert_between(body.speed_y, MC_FIXED(5.99), MC_FIXED(6.01));
    tick_until(&body, &options, s.world, MC_EVENT_RESTED);
    mc_body rested = body;
    assert_int_equal(mc_body_tick(&body, &options, s.world, NULL), 0);
    assert_memory_equal(&body, &rested, sizeof body);
    scene_destroy(&s);
}

static void a_program_with_the_first_options_has_no_wind(void **state)
{
    scene s = scene_with_floor(100, 100, 100);
    mc_body_options options = {.wind = MC_ONE};
    mc_body_options_init(&options, offsetof(mc_body_options, wind));
    mc_body body = thrown(50, 0, 0, 0);
    mc_body_tick(&body, &options, s.world, NULL);
    assert_int_equal(options.wind, MC_ONE);
    assert_int_equal(body.speed_x, 0);
    scene_destroy(&s);
}

static void a_body_has_left_the_map_once_it_is_wholly_outside_and_not_just_lobbed(void **state)
{
    static const struct {
        int32_t top, gravity, speed_x, speed_y, x, y;
    } cases[] = {{MC_EDGE_OPEN, 0, -1, 0, -4, 50},
                 {MC_EDGE_OPEN, 0, 1, 0, 100, 50},
                 {MC_EDGE_OPEN, 0, 0, -1, 50, -4},
                 {MC_EDGE_OPEN, 1, 0, -20, 50, 113},
                 {MC_EDGE_KILL, 1, 0, -20, 50, -4}};
    scene s = scene_with_floor(100, 100, 100);
    for (int32_t i = 0; i < COUNT(cases); i++) {
        assert_ok(mc_world_set_edges(s.world, MC_EDGE_OPEN, cases[i].top, MC_EDGE_KILL));
        mc_body_options options = responding(MC_RESPONSE_STOP, cases[i].gravity * MC_ONE);
        mc_body body = thrown(50, 50, cases[i].speed_x, cases[i].speed_y);
        tick_until(&body, &options, s.world, MC_EVENT_LEFT_MAP);
        assert_int_equal(body.box.x, cases[i].x);
        assert_int_equal(body.box.y, cases[i].y);
    }
    scene_destroy(&s);
}

static void a_buried_body_is_freed_or_stuck(void **state)
{
    scene s = scene_with_floor(100, 200, 100);
    mc_body shallow = thrown(50, 99, 0, 0), deep = thrown(50, 150, 5, 5);
    assert_true(mc_body_tick(&shallow, NULL, s.world, NULL) & MC_EVENT_FREED);
    assert_int_equal(shallow.box.y, 96);
    assert_int_equal(mc_body_tick(&deep, NULL, s.world, NULL), MC_EVENT_STUCK);
    assert_int_equal(deep.box.y, 150);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_response_does_what_it_says),
        cmocka_unit_test(a_drop_onto_45_degrees_is_turned_sideways),
        cmocka_unit_test(each_bounce_is_lower_until_it_rests_and_digging_wakes_it),
        cmocka_unit_test(a_one_way_slope_holds_what_is_thrown_at_it_from_above),
        cmocka_unit_test(a_thin_room_holds_a_body_at_any_speed_and_its_mirror_image_agrees),
        cmocka_unit_test(a_body_rides_a_lift_and_is_crushed_by_it),
        cmocka_unit_test(a_body_hits_what_is_on_its_line_and_nothing_else),
        cmocka_unit_test(the_normal_is_the_slopes_on_either_side_of_a_thin_line),
        cmocka_unit_test(a_body_skips_over_a_pixel_step_but_not_over_a_kerb),
        cmocka_unit_test(a_throw_up_a_gentle_slope_never_comes_back),
        cmocka_unit_test(nothing_that_starts_above_a_thin_one_way_slope_gets_under_it),
        cmocka_unit_test(a_ledge_is_level_to_its_last_pixel),
        cmocka_unit_test(a_default_body_rests_on_slopes_under_45_degrees_and_rolls_down_the_rest),
        cmocka_unit_test(an_elastic_body_keeps_its_height),
        cmocka_unit_test(a_body_that_is_dropped_on_a_moving_lift_comes_to_rest_on_it),
        cmocka_unit_test(a_bat_gives_a_ball_twice_its_own_speed_and_none_along_its_face),
        cmocka_unit_test(a_solid_hits_a_body_that_rests_or_is_flying_past),
        cmocka_unit_test(wind_does_not_hold_a_body_to_a_wall),
        cmocka_unit_test(slow_pushes_along_the_ground_add_up),
        cmocka_unit_test(wind_and_drag_settle_at_a_steady_speed_and_leave_a_resting_body_alone),
        cmocka_unit_test(a_program_with_the_first_options_has_no_wind),
        cmocka_unit_test(a_body_has_left_the_map_once_it_is_wholly_outside_and_not_just_lobbed),
        cmocka_unit_test(a_buried_body_is_freed_or_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
