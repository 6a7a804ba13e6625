/* The platformer on the ground: speed, steps, walls and slopes. */
#include "support/scene.h"

#include <math.h>
#include <stdlib.h>

#define DEGREE (3.14159265358979 / 180)
#define FOOT 100
#define FLOOR 400

/* A floor, a ramp 300 px long from FOOT, and a plateau. */
static scene hill(double degrees, mc_point *top)
{
    *top = (mc_point){FOOT + (int32_t)ceil(300 * cos(degrees * DEGREE)), FLOOR};
    top->y -= (int32_t)((top->x - FOOT) * tan(degrees * DEGREE) + 1e-6);
    scene s = scene_with_floor(500, FLOOR + 10, FLOOR);
    world_paint_ramp(s.world, MC_SOLID, (mc_point){FOOT, FLOOR}, *top, FLOOR);
    world_paint(s.world, MC_SOLID, (mc_rect){top->x, top->y, 500, FLOOR});
    scene_place(&s, 40, FLOOR);
    return s;
}

static void walk_without_leaving_the_ground(scene *s, uint32_t buttons, int32_t ticks)
{
    for (int32_t i = 0; i < ticks; i++) {
        hold(s, buttons, 1);
        assert_int_equal(s->actor.mode, MC_MODE_WALK);
    }
}

static void walker_climbs_a_step_but_stops_flush_at_a_wall(void **state)
{
    scene s = scene_from_art(".......#", //
                             "@...####", //
                             "########");
    assert_int_equal(hold(&s, MC_RIGHT, 60), MC_EVENT_HIT_WALL);
    assert_standing_at(&s, 6, 1);
    scene_destroy(&s);
}

static void steps_are_walked_up_and_down_to_exactly_step_height(void **state)
{
    for (int32_t step = 0; step <= 40; step++) {
        for (int32_t over = 0; over <= 1; over++) {
            scene s = scene_with_floor(200, 110, 100);
            world_paint(s.world, MC_SOLID, (mc_rect){100, 100 - step - over, 100, 50});
            s.tuning.step_height = step;
            scene_retune(&s);
            scene_place(&s, 50, 100);
            walk_without_leaving_the_ground(&s, MC_RIGHT, 100);
            assert_standing_at(&s, over ? 94 : 194, over ? 100 : 100 - step);
            scene_place(&s, 150, 100 - step - over);
            assert_int_equal(hold(&s, MC_LEFT, 100) & MC_EVENT_LEFT_GROUND,
                             over ? MC_EVENT_LEFT_GROUND : 0);
            assert_standing_at(&s, 6, 100);
            scene_destroy(&s);
        }
    }
}

static void a_step_without_headroom_is_a_wall(void **state)
{
    scene s = scene_from_art("####....", //
                             "@...####", //
                             "########");
    hold(&s, MC_RIGHT, 30);
    assert_standing_at(&s, 3, 2);
    scene_destroy(&s);
}

static void speed_builds_and_fades_at_the_tuned_rates(void **state)
{
    scene s = scene_with_floor(2000, 60, 50);
    scene_place(&s, 100, 50);
    for (int32_t tick = 1; tick <= 5; tick++) {
        hold(&s, MC_RIGHT, 1);
        assert_int_equal(s.actor.speed_x, tick * s.tuning.acceleration);
    }
    hold(&s, MC_RIGHT, 1);
    int32_t x = s.actor.x;
    hold(&s, MC_RIGHT, 400);
    assert_int_equal(s.actor.x - x, 1000);
    hold(&s, 0, 5);
    assert_int_equal(s.actor.speed_x, s.tuning.run_speed - 5 * s.tuning.friction);
    hold(&s, 0, 1);
    assert_int_equal(s.actor.speed_x, 0);
    scene_destroy(&s);
}

static void rates_of_run_speed_start_turn_and_stop_at_once(void **state)
{
    scene s = scene_with_floor(200, 60, 50);
    s.tuning.run_speed = s.tuning.acceleration = s.tuning.friction = MC_FIXED(3);
    scene_retune(&s);
    scene_place(&s, 100, 50);
    hold(&s, MC_RIGHT, 2);
    hold(&s, MC_LEFT, 1);
    hold(&s, 0, 9);
    assert_standing_at(&s, 103, 50);
    assert_int_equal(s.actor.facing, -1);
    scene_destroy(&s);
}

static void half_a_stick_is_half_a_run_in_every_style(void **state)
{
    for (int32_t style = 0; style < 3; style++) {
        scene s = scene_with_floor(400, 60, 50);
        s.tuning.style = style;
        s.tuning.acceleration = s.tuning.run_speed;
        scene_retune(&s);
        scene_place(&s, 100, 50);
        for (int32_t i = 0; i < 100; i++)
            mc_actor_tick(&s.actor, s.controller, s.world, (mc_input){.stick_x = MC_ONE / 2}, NULL);
        assert_standing_at(&s, 225, 50);
        scene_destroy(&s);
    }
}

static void a_thin_wall_stops_any_speed_flush_and_is_reported_once(void **state)
{
    for (int32_t speed = 1; speed <= 512; speed += 7) {
        scene s = scene_with_floor(900, 60, 50);
        world_paint(s.world, MC_SOLID, (mc_rect){700, 0, 1, 50});
        s.tuning.run_speed = s.tuning.acceleration = speed * MC_ONE;
        scene_retune(&s);
        scene_place(&s, 10, 50);
        hold_until(&s, MC_RIGHT, MC_EVENT_HIT_WALL, 700);
        assert_int_equal(hold(&s, MC_RIGHT, 10), 0);
        assert_standing_at(&s, 694, 50);
        scene_destroy(&s);
    }
}

static void an_idle_body_does_not_creep_downhill(void **state)
{
    mc_point top;
    scene s = hill(atan(0.5) / DEGREE, &top);
    for (int32_t x = 200; x < 204; x++) {
        scene_lower(&s, x, 50);
        mc_actor before = s.actor;
        assert_int_equal(hold(&s, 0, 600), 0);
        assert_memory_equal(&s.actor, &before, sizeof before);
    }
    scene_destroy(&s);
}

static void slopes_are_followed_both_ways_at_any_speed(void **state)
{
    static const mc_fixed speeds[] = {MC_ONE / 4, MC_ONE, 2 * MC_ONE, 4 * MC_ONE, 60 * MC_ONE};
    for (int32_t degrees = 0; degrees <= 55; degrees += 5) {
        mc_point top;
        scene s = hill(degrees, &top);
        for (int32_t i = 0; i < COUNT(speeds); i++) {
            s.tuning.run_speed = speeds[i];
            scene_retune(&s);
            walk_without_leaving_the_ground(&s, MC_RIGHT, 700 * MC_ONE / speeds[i] + 60);
            assert_standing_at(&s, 494, top.y);
            walk_without_leaving_the_ground(&s, MC_LEFT, 700 * MC_ONE / speeds[i] + 60);
            assert_standing_at(&s, 6, FLOOR);
        }
        scene_destroy(&s);
    }
}

static void speed_along_a_slope_is_steady_and_its_normal_is_reported(void **state)
{
    for (int32_t degrees = 0; degrees <= 55; degrees++) {
        mc_point top;
        scene s = hill(degrees, &top);
        for (int32_t way = 0; way < 2; way++) {
            uint32_t buttons = way ? MC_LEFT : MC_RIGHT;
            scene_lower(&s, way ? top.x - 14 : FOOT, 30);
            hold(&s, buttons, 10);
            mc_actor start = s.actor;
            hold(&s, buttons, 90);
            double covered = hypot(s.actor.x - start.x, s.actor.y - start.y);
            assert_between(covered, 225 * 0.97, 225 * 1.03);
            double angle = atan2(-s.events.normal_x, -s.events.normal_y) / DEGREE;
            assert_between(angle, degrees - 7, degrees + 7);
            assert_between(hypot(s.events.normal_x, s.events.normal_y), MC_ONE - 4, MC_ONE + 4);
        }
        scene_destroy(&s);
    }
}

static void the_normal_is_still_the_slopes_beside_a_wall(void **state)
{
    mc_point top;
    scene s = hill(45, &top);
    world_paint(s.world, MC_SOLID, (mc_rect){200, 0, 10, FLOOR});
    hold_until(&s, MC_RIGHT, MC_EVENT_HIT_WALL, 200);
    assert_true(s.events.normal_x < 0);
    assert_int_equal(s.events.normal_x, s.events.normal_y);
    scene_destroy(&s);
}

/* How high the actor gets to stand, running at the slope and jumping whenever it can. */
static int32_t highest_stand(scene *s, uint64_t seed)
{
    int32_t highest = 0;
    uint32_t jump = 0;
    for (int32_t tick = 0; tick < 1500; tick++) {
        jump ^= random_between(&seed, 0, jump ? 15 : 1) == 0 ? MC_JUMP : 0;
        hold(s, MC_RIGHT | jump, 1);
        if (s->actor.mode == MC_MODE_WALK && FLOOR - s->actor.y > highest)
            highest = FLOOR - s->actor.y;
    }
    return highest;
}

static void steeper_ground_is_not_climbed_even_by_jumping(void **state)
{
    for (int32_t degrees = 59; degrees <= 88; degrees++) {
        mc_point top;
        scene s = hill(degrees, &top);
        assert_between(highest_stand(&s, (uint64_t)degrees), 0, 7);
        scene_destroy(&s);
    }
}

static void max_slope_is_walked_and_a_little_more_is_not(void **state)
{
    for (int32_t limit = 10; limit <= 75; limit++) {
        for (int32_t over = 0; over <= 8; over += 8) {
            mc_point top;
            scene s = hill(limit + over, &top);
            s.tuning.max_slope = limit;
            scene_retune(&s);
            hold(&s, MC_RIGHT, 300);
            if (over)
                assert_between(FLOOR - s.actor.y, 0, 20);
            else
                assert_int_equal(s.actor.y, top.y);
            scene_destroy(&s);
        }
    }
}

static void steep_ground_is_slid_down_even_against_the_steering(void **state)
{
    for (int32_t degrees = 59; degrees <= 87; degrees += 2) {
        mc_point top;
        scene s = hill(degrees, &top);
        for (uint32_t buttons = 0; buttons <= MC_RIGHT; buttons += MC_RIGHT) {
            scene_lower(&s, (FOOT + top.x) / 2 - 5, 30);
            assert_int_equal(s.actor.mode, MC_MODE_FALL);
            uint32_t flags = 0;
            for (int32_t tick = 0; tick < 90; tick++) {
                mc_actor before = s.actor;
                flags |= hold(&s, buttons, 1);
                assert_true(s.actor.y >= before.y || before.mode == MC_MODE_WALK);
                assert_between(s.actor.x - before.x, -3, 3);
            }
            assert_true(flags & MC_EVENT_SLID);
            assert_int_equal(s.actor.mode, MC_MODE_WALK);
            assert_between(FLOOR - s.actor.y, 0, 7);
        }
        scene_destroy(&s);
    }
}

static void a_walker_falls_on_the_tick_after_its_floor_is_dug_away(void **state)
{
    scene s = scene_with_floor(100, 100, 50);
    scene_place(&s, 50, 50);
    hold(&s, 0, 10);
    assert_true(mc_world_dig(s.world, 50, 50, 20, NULL) > 0);
    assert_int_equal(hold(&s, 0, 1), MC_EVENT_LEFT_GROUND);
    assert_int_equal(s.actor.mode, MC_MODE_FALL);
    hold_until(&s, 0, MC_EVENT_LANDED, 30);
    assert_between(s.actor.y, 68, 71);
    scene_destroy(&s);
}

static void pixels_that_touch_at_a_corner_are_sealed(void **state)
{
    scene s = scene_from_art("...#..", //
                             "@.#...", //
                             "##.###");
    s.tuning.step_height = 0;
    scene_retune(&s);
    uint64_t seed = 1;
    mc_input input = {0};
    for (int32_t tick = 0; tick < 5000; tick++) {
        input = random_input(&seed, input);
        mc_actor_tick(&s.actor, s.controller, s.world, input, NULL);
        assert_true(s.actor.x + s.actor.y <= 3);
    }
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walker_climbs_a_step_but_stops_flush_at_a_wall),
        cmocka_unit_test(steps_are_walked_up_and_down_to_exactly_step_height),
        cmocka_unit_test(a_step_without_headroom_is_a_wall),
        cmocka_unit_test(speed_builds_and_fades_at_the_tuned_rates),
        cmocka_unit_test(rates_of_run_speed_start_turn_and_stop_at_once),
        cmocka_unit_test(half_a_stick_is_half_a_run_in_every_style),
        cmocka_unit_test(a_thin_wall_stops_any_speed_flush_and_is_reported_once),
        cmocka_unit_test(an_idle_body_does_not_creep_downhill),
        cmocka_unit_test(slopes_are_followed_both_ways_at_any_speed),
        cmocka_unit_test(speed_along_a_slope_is_steady_and_its_normal_is_reported),
        cmocka_unit_test(the_normal_is_still_the_slopes_beside_a_wall),
        cmocka_unit_test(steeper_ground_is_not_climbed_even_by_jumping),
        cmocka_unit_test(max_slope_is_walked_and_a_little_more_is_not),
        cmocka_unit_test(steep_ground_is_slid_down_even_against_the_steering),
        cmocka_unit_test(a_walker_falls_on_the_tick_after_its_floor_is_dug_away),
        cmocka_unit_test(pixels_that_touch_at_a_corner_are_sealed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
