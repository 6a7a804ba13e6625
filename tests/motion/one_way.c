/* One-way platforms: flat, sloped and joined. */
#include "support/scene.h"

static scene floor_and_platform(int32_t thickness)
{
    scene s = scene_with_floor(300, 210, 200);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){100, 136, 100, thickness});
    return s;
}

/* From (100, 200) on the floor up to (300, 200 - rise). */
static scene floor_and_ramp(int32_t rise, int32_t thickness)
{
    scene s = scene_with_floor(400, 210, 200);
    world_paint_ramp(s.world, MC_ONE_WAY, (mc_point){100, 200}, (mc_point){300, 200 - rise},
                     thickness);
    return s;
}

static void a_jump_that_peaks_one_pixel_short_falls_back(void **state)
{
    for (int32_t thickness = 1; thickness < 40; thickness += 3) {
        scene s = floor_and_platform(thickness);
        for (int32_t height = 63; height <= 65; height++) {
            s.tuning.jump_height = height;
            scene_retune(&s);
            scene_place(&s, 150, 200);
            assert_int_equal(hold(&s, MC_JUMP, 100), MC_EVENT_JUMPED | MC_EVENT_LANDED);
            assert_standing_at(&s, 150, height < 64 ? 200 : 136);
        }
        scene_destroy(&s);
    }
}

static void one_ways_never_block_sideways(void **state)
{
    scene s = floor_and_platform(64);
    scene_place(&s, 20, 200);
    assert_int_equal(hold(&s, MC_RIGHT, 60), 0);
    assert_int_equal(s.events.touched, MC_ONE_WAY);
    hold(&s, MC_RIGHT, 100);
    assert_standing_at(&s, 294, 200);
    scene_destroy(&s);
}

static void down_with_jump_drops_through_just_the_one_underfoot(void **state)
{
    for (int32_t gap = 2; gap < 30; gap++) {
        scene s = floor_and_platform(1);
        world_paint(s.world, MC_ONE_WAY, (mc_rect){100, 136 + gap, 100, 3});
        scene_place(&s, 150, 136);
        assert_int_equal(hold(&s, MC_DOWN, 5), 0);
        assert_int_equal(hold(&s, MC_DOWN | MC_JUMP, 60), MC_EVENT_DROPPED | MC_EVENT_LANDED);
        assert_standing_at(&s, 150, 136 + gap);
        /* It may be inside the upper one, and walks on the lower all the same. */
        assert_int_equal(hold(&s, MC_RIGHT, 10) | hold(&s, MC_LEFT, 20) | hold(&s, 0, 10), 0);
        assert_int_equal(s.actor.y, 136 + gap);
        hold(&s, MC_DOWN | MC_JUMP, 60);
        assert_int_equal(s.actor.y, 200);
        hold(&s, 0, 1);
        assert_int_equal(hold(&s, MC_DOWN | MC_JUMP, 1), MC_EVENT_JUMPED);
        scene_destroy(&s);
    }
}

static void a_ramp_is_walked_up_and_down_and_passed_from_behind(void **state)
{
    for (int32_t rise = 30; rise <= 200; rise += 10) {
        for (int32_t thickness = 2; thickness <= 200; thickness *= 10) {
            scene s = floor_and_ramp(rise, thickness);
            scene_place(&s, 50, 200);
            while (s.actor.x < 297)
                assert_int_equal(hold(&s, MC_RIGHT, 1), 0);
            assert_int_equal(s.actor.y, 200 - rise);
            while (s.actor.x > 50)
                assert_int_equal(hold(&s, MC_LEFT, 1), 0);
            scene_place(&s, 350, 200);
            for (int32_t tick = 0; tick < 130; tick++) {
                assert_int_equal(hold(&s, MC_LEFT, 1), 0);
                assert_int_equal(s.actor.y, 200);
            }
            assert_between(s.actor.x, 30, 32);
            scene_destroy(&s);
        }
    }
}

static void a_ramp_catches_a_runner_that_hops_on_it(void **state)
{
    for (int32_t rise = 20; rise <= 200; rise += 20) {
        scene s = floor_and_ramp(rise, 1);
        for (int32_t i = 0; i < 400; i++) {
            uint32_t way = i & 1 ? MC_LEFT : MC_RIGHT;
            scene_lower(&s, (i & 1 ? 260 : 120) + i / 40, -20);
            hold(&s, way, 7);
            hold(&s, way | MC_JUMP, 1 + i / 2 % 20);
            hold_until(&s, way, MC_EVENT_LANDED, 90);
            mc_actor landed = s.actor;
            scene_lower(&s, landed.x, -20);
            assert_int_equal(landed.y, s.actor.y);
        }
        scene_destroy(&s);
    }
}

static void a_ramp_is_dropped_through_and_jumped_onto_from_below(void **state)
{
    for (int32_t i = 0; i < 19 * 20; i++) {
        int32_t rise = 20 + i / 20 * 10, x = 100 + 18 * 200 / rise + i % 20 / 2;
        scene s = floor_and_ramp(rise, i & 1 ? 2 : 100);
        scene_lower(&s, x, -20);
        int32_t y = s.actor.y;
        assert_int_equal(hold(&s, MC_DOWN | MC_JUMP, 40), MC_EVENT_DROPPED | MC_EVENT_LANDED);
        assert_standing_at(&s, x, 200);
        hold(&s, 0, 1);
        hold(&s, MC_JUMP, 60);
        assert_standing_at(&s, x, y);
        scene_destroy(&s);
    }
}

static void ramps_lead_onto_the_platforms_that_they_join(void **state)
{
    for (int32_t thickness = 1; thickness <= 3; thickness++) {
        for (int32_t overhang = 0; overhang <= 60; overhang += 60) {
            scene s = floor_and_ramp(100, thickness);
            world_paint(s.world, MC_ONE_WAY, (mc_rect){300 - overhang, 100, 200, thickness});
            scene_place(&s, 50, 200);
            assert_int_equal(hold(&s, MC_RIGHT, 200), MC_EVENT_HIT_WALL);
            assert_standing_at(&s, 394, 100);
            /* Back again: down the ramp, or on along the platform where that passes over it. */
            while (s.actor.x > 250)
                assert_int_equal(hold(&s, MC_LEFT, 1), 0);
            assert_true(overhang ? s.actor.y == 100 : s.actor.y > 115);
            scene_destroy(&s);
        }
    }
}

static void a_one_way_floor_holds_where_a_ramp_or_a_post_stands_on_it(void **state)
{
    scene s = scene_with_floor(400, 300, 300);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){0, 200, 400, 2});
    world_paint_ramp(s.world, MC_ONE_WAY, (mc_point){100, 200}, (mc_point){200, 130}, 2);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){350, 150, 2, 50});
    scene_place(&s, 350, 190);
    hold(&s, 0, 30);
    assert_standing_at(&s, 350, 200);
    for (int32_t x = 90; x < 120; x++) {
        scene_place(&s, x, 199);
        hold(&s, 0, 30);
        assert_between(s.actor.y, 190, 200);
    }
    scene_place(&s, 300, 200);
    for (int32_t tick = 0; tick < 110; tick++) {
        assert_int_equal(hold(&s, MC_LEFT, 1), 0);
        assert_int_equal(s.actor.y, 200);
    }
    assert_int_equal(hold(&s, MC_RIGHT, 70), 0);
    assert_true(s.actor.y < 160);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_that_peaks_one_pixel_short_falls_back),
        cmocka_unit_test(one_ways_never_block_sideways),
        cmocka_unit_test(down_with_jump_drops_through_just_the_one_underfoot),
        cmocka_unit_test(a_ramp_is_walked_up_and_down_and_passed_from_behind),
        cmocka_unit_test(a_ramp_catches_a_runner_that_hops_on_it),
        cmocka_unit_test(a_ramp_is_dropped_through_and_jumped_onto_from_below),
        cmocka_unit_test(ramps_lead_onto_the_platforms_that_they_join),
        cmocka_unit_test(a_one_way_floor_holds_where_a_ramp_or_a_post_stands_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
