/* Free bodies and their responses. */
#include "support/scene.h"

#include <math.h>
#include <stdlib.h>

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
                 {MC_RESPONSE_BOUNCE_NORMAL, 56, 96, 6, -4}};
    scene s = scene_with_floor(200, 101, 100);
    for (int32_t i = 0; i < COUNT(cases); i++) {
        mc_body_options options = responding(cases[i].response, 0);
        mc_body body = thrown(50, 90, 6, 8);
        mc_events events;
        assert_int_equal(mc_body_tick(&body, &options, s.world, &events),
                         MC_EVENT_LANDED | (i >= 2 ? MC_EVENT_BOUNCED : 0));
        assert_int_equal(body.box.x, cases[i].x);
        assert_int_equal(body.box.y, cases[i].y);
        assert_int_equal(body.speed_x, cases[i].speed_x * MC_ONE);
        assert_int_equal(body.speed_y, cases[i].speed_y * MC_ONE);
        assert_int_equal(events.impact_speed, 8 * MC_ONE);
        assert_int_equal(events.normal_y, -MC_ONE);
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
    for (int32_t i = 0; i < 4 * 30; i++) {
        mc_body_options options = responding(i % 4, MC_FIXED(0.3));
        mc_body body = thrown(100, 200, i / 4, 0);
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
        mc_body_options options = responding((int32_t)(round % 4), MC_FIXED(0.3));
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
        cmocka_unit_test(a_buried_body_is_freed_or_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
