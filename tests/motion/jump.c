/* The platformer in the air: jumps, springs, falls, and what makes them forgiving. */
#include "support/scene.h"

/* Holds buttons up to the next landing, and returns the least y on the way. */
static int32_t peak(scene *s, uint32_t buttons)
{
    int32_t least = s->actor.y;
    for (int32_t tick = 0; !(hold(s, buttons, 1) & MC_EVENT_LANDED); tick++) {
        assert_true(tick < 100000);
        least = s->actor.y < least ? s->actor.y : least;
    }
    return least;
}

static void jumps_and_springs_rise_exactly_their_height(void **state)
{
    uint64_t seed = 1;
    scene s = scene_with_floor(200, 110, 100);
    world_paint(s.world, MC_SPRING, (mc_rect){100, 100, 100, 1});
    for (int32_t i = 0; i < 1500; i++) {
        s.tuning = random_tuning(&seed, i % 2, i % 3 == 0);
        s.tuning.jump_height = random_between(&seed, 1, i % 50 ? 150 : 4096);
        s.tuning.spring_height = random_between(&seed, 1, i % 50 ? 300 : 8192);
        if (i % 7 == 0)
            s.tuning.gravity = i % 4 ? random_between(&seed, 66, 3000) : 1024 * MC_ONE;
        scene_retune(&s);
        scene_place(&s, 50, 100);
        assert_int_equal(100 - peak(&s, MC_JUMP), s.tuning.jump_height);
        assert_standing_at(&s, 50, 100);
        scene_place(&s, 150, 100);
        assert_int_equal(100 - peak(&s, 0), s.tuning.spring_height);
        assert_int_equal(s.events.flags, MC_EVENT_LANDED | MC_EVENT_SPRUNG);
        assert_int_equal(100 - peak(&s, 0), s.tuning.spring_height);
    }
    scene_destroy(&s);
}

static void a_longer_press_never_jumps_lower(void **state)
{
    scene s = scene_with_floor(100, 110, 100);
    int32_t last = 0;
    for (int32_t ticks = 1; ticks <= 21; ticks++) {
        scene_place(&s, 50, 100);
        hold(&s, MC_JUMP, ticks);
        int32_t height = 100 - peak(&s, 0);
        assert_between(height, last, ticks == 1 ? 16 : 64);
        last = height;
    }
    assert_int_equal(last, 64);
    scene_destroy(&s);
}

static void a_held_button_jumps_once_and_no_height_means_no_jump(void **state)
{
    scene s = scene_with_floor(100, 110, 100);
    scene_place(&s, 50, 100);
    assert_int_equal(hold(&s, MC_JUMP, 1), MC_EVENT_JUMPED);
    assert_int_equal(hold(&s, MC_JUMP, 200), MC_EVENT_LANDED);
    s.tuning.jump_height = 0;
    scene_retune(&s);
    assert_int_equal(hold(&s, MC_JUMP, 10), 0);
    assert_standing_at(&s, 50, 100);
    scene_destroy(&s);
}

static void a_rise_ends_at_its_apex_when_the_tuning_loses_its_jump(void **state)
{
    scene s = scene_with_floor(100, 110, 100);
    scene_place(&s, 50, 100);
    hold(&s, MC_JUMP, 3);
    mc_actor rising = s.actor;
    s.tuning.jump_height = 0;
    scene_retune(&s);
    s.actor = rising;
    hold(&s, 0, 1);
    assert_int_equal(s.actor.y, rising.y);
    assert_int_equal(s.actor.mode, MC_MODE_FALL);
    assert_int_equal(s.actor.speed_y, 0);
    scene_destroy(&s);
}

static void a_thin_floor_holds_at_any_speed_and_the_landing_reports_it(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        scene s = scene_with_floor(40, 600, 600);
        uint32_t category = i & 1 ? MC_ONE_WAY : MC_SOLID;
        world_paint(s.world, category, (mc_rect){0, 500, 40, 1});
        s.tuning.style = i / 2;
        for (int32_t speed = 1; speed <= 200; speed++) {
            s.tuning.gravity = s.tuning.max_fall = speed * MC_ONE;
            scene_retune(&s);
            scene_place(&s, 20, 30);
            assert_int_equal(hold_until(&s, 0, MC_EVENT_LANDED, 500), (470 + speed - 1) / speed);
            assert_standing_at(&s, 20, 500);
            assert_int_equal(s.events.impact_speed, speed * MC_ONE);
            assert_int_equal(s.events.ground, MC_ID_TERRAIN);
            assert_int_equal(s.events.ground_categories, category);
        }
        scene_destroy(&s);
    }
}

static void a_thin_ceiling_stops_any_jump_flush(void **state)
{
    scene s = scene_with_floor(100, 110, 100);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 20, 100, 1});
    for (int32_t gravity = 1; gravity < 1024; gravity *= 2) {
        s.tuning.gravity = gravity * MC_ONE / 4;
        s.tuning.jump_height = 4000;
        scene_retune(&s);
        scene_place(&s, 50, 100);
        hold_until(&s, MC_JUMP, MC_EVENT_HIT_CEILING, 30);
        assert_actor_at(&s, MC_MODE_FALL, 50, 45);
    }
    scene_destroy(&s);
}

static void a_sloped_ceiling_is_not_glided_along(void **state)
{
    scene s = scene_with_floor(300, 210, 200);
    world_paint_ramp(s.world, MC_SOLID, (mc_point){0, 0}, (mc_point){190, 190}, 10);
    for (int32_t start = 50; start < 130; start++) {
        scene_place(&s, start, 200);
        mc_fixed fastest = 0;
        hold(&s, MC_RIGHT | MC_JUMP, 1);
        while (s.actor.mode != MC_MODE_WALK) {
            mc_actor before = s.actor;
            hold(&s, MC_RIGHT | MC_JUMP, 1);
            fastest += before.mode == MC_MODE_FALL ? s.tuning.gravity : 0;
            assert_true(s.actor.y - before.y <= (fastest + MC_ONE - 1) / MC_ONE);
            assert_true(s.actor.x >= before.x);
        }
    }
    scene_destroy(&s);
}

static void a_corner_overhead_is_slipped_round_within_corner_nudge(void **state)
{
    scene s = scene_with_floor(300, 110, 100);
    world_paint(s.world, MC_SOLID, (mc_rect){100, 40, 100, 10});
    for (int32_t nudge = 0; nudge <= 8; nudge++) {
        s.tuning.corner_nudge = nudge;
        scene_retune(&s);
        for (int32_t overlap = 1; overlap <= 9; overlap++) {
            scene_place(&s, 94 + overlap, 100);
            assert_int_equal(peak(&s, MC_JUMP), overlap <= nudge ? 36 : 74);
            assert_int_equal(s.actor.x, overlap <= nudge ? 94 : 94 + overlap);
            scene_place(&s, 206 - overlap, 100);
            assert_int_equal(peak(&s, MC_JUMP), overlap <= nudge ? 36 : 74);
        }
    }
    scene_destroy(&s);
}

static void a_jump_works_for_exactly_coyote_ticks_past_a_ledge(void **state)
{
    scene s = scene_with_floor(200, 400, 400);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 50, 10});
    for (int32_t coyote = 0; coyote <= 10; coyote++) {
        s.tuning.coyote_ticks = coyote;
        scene_retune(&s);
        for (int32_t late = 1; late <= 11; late++) {
            scene_place(&s, 20, 100);
            hold_until(&s, MC_RIGHT, MC_EVENT_LEFT_GROUND, 30);
            hold(&s, MC_RIGHT, late - 1);
            assert_int_equal(hold(&s, MC_JUMP, 1), late <= coyote ? MC_EVENT_JUMPED : 0);
            hold(&s, 0, 1);
            assert_int_equal(hold(&s, MC_JUMP, 1), 0);
        }
    }
    scene_destroy(&s);
}

static void a_press_is_kept_for_exactly_jump_buffer_ticks(void **state)
{
    scene s = scene_with_floor(100, 210, 200);
    for (int32_t buffer = 0; buffer <= 10; buffer++) {
        s.tuning.jump_buffer_ticks = buffer;
        scene_retune(&s);
        scene_place(&s, 50, 30);
        int32_t fall = hold_until(&s, 0, MC_EVENT_LANDED, 60);
        for (int32_t early = 1; early <= 11; early++) {
            scene_place(&s, 50, 30);
            hold(&s, 0, fall - early);
            assert_int_equal(hold(&s, MC_JUMP, early), MC_EVENT_LANDED);
            assert_int_equal(hold(&s, MC_JUMP, 1), early <= buffer ? MC_EVENT_JUMPED : 0);
        }
    }
    scene_destroy(&s);
}

static void air_jumps_are_counted_and_come_back_on_landing(void **state)
{
    scene s = scene_with_floor(100, 110, 100);
    for (int32_t extra = 0; extra <= 3; extra++) {
        s.tuning.air_jumps = extra;
        scene_retune(&s);
        scene_place(&s, 50, 100);
        for (int32_t round = 0; round < 2; round++) {
            for (int32_t jump = 0; jump <= extra; jump++) {
                assert_int_equal(hold(&s, MC_JUMP, 1),
                                 MC_EVENT_JUMPED | (jump ? MC_EVENT_AIR_JUMPED : 0));
                while (s.actor.mode == MC_MODE_JUMP)
                    hold(&s, MC_JUMP, 1);
                hold(&s, 0, 1);
            }
            assert_int_equal(s.actor.y, 100 - 64 * (extra + 1));
            assert_int_equal(hold(&s, MC_JUMP, 1), 0);
            hold_until(&s, 0, MC_EVENT_LANDED, 100);
        }
    }
    scene_destroy(&s);
}

static void a_near_miss_hangs_and_then_climbs_or_drops(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        scene s = scene_from_tiles(16,         //
                                   "........", //
                                   "........", //
                                   ".....###", //
                                   ".....###", //
                                   "........", //
                                   "........", //
                                   "........", //
                                   "########");
        s.tuning.style = style;
        scene_retune(&s);
        scene_place(&s, 73, 42);
        assert_false(hold(&s, MC_RIGHT, 4) & MC_EVENT_GRABBED);
        s.tuning.ledge_grab = 1;
        scene_retune(&s);
        scene_place(&s, 73, 42);
        hold_until(&s, MC_RIGHT, MC_EVENT_GRABBED, 4);
        mc_actor hanging = s.actor;
        assert_int_equal(hold(&s, MC_RIGHT, 30) | hold(&s, 0, 30), 0);
        assert_actor_at(&s, MC_MODE_HANG, hanging.x, hanging.y);
        assert_int_equal(s.events.ground, MC_ID_TERRAIN);
        static const uint32_t ways[] = {MC_UP, MC_JUMP, MC_DOWN, MC_LEFT};
        for (int32_t i = 0; i < COUNT(ways); i++) {
            s.actor = hanging;
            assert_int_equal(hold(&s, ways[i], 1), i < 2 ? MC_EVENT_CLIMBED : MC_EVENT_DROPPED);
            hold(&s, 0, 60);
            assert_int_equal(s.actor.mode, MC_MODE_WALK);
            assert_int_equal(s.actor.y, i < 2 ? 32 : 112);
        }
        /* Letting go is for hanging alone, and not for any other mode that is held. */
        s.actor = hanging;
        s.actor.mode = UINT8_MAX;
        assert_int_equal(hold(&s, MC_DOWN, 1), 0);
        s.actor = hanging;
        mc_world_dig(s.world, 90, 45, 40, NULL);
        assert_int_equal(hold(&s, 0, 1), MC_EVENT_DROPPED);
        scene_destroy(&s);
    }
}

static void a_jump_over_an_open_top_is_never_too_high(void **state)
{
    scene s = scene_with_floor(100, 40, 30);
    s.tuning.jump_height = 4096;
    scene_retune(&s);
    scene_place(&s, 50, 30);
    assert_int_equal(peak(&s, MC_JUMP | MC_RIGHT), 30 - 4096);
    assert_standing_at(&s, 94, 30);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_and_springs_rise_exactly_their_height),
        cmocka_unit_test(a_longer_press_never_jumps_lower),
        cmocka_unit_test(a_held_button_jumps_once_and_no_height_means_no_jump),
        cmocka_unit_test(a_rise_ends_at_its_apex_when_the_tuning_loses_its_jump),
        cmocka_unit_test(a_thin_floor_holds_at_any_speed_and_the_landing_reports_it),
        cmocka_unit_test(a_thin_ceiling_stops_any_jump_flush),
        cmocka_unit_test(a_sloped_ceiling_is_not_glided_along),
        cmocka_unit_test(a_corner_overhead_is_slipped_round_within_corner_nudge),
        cmocka_unit_test(a_jump_works_for_exactly_coyote_ticks_past_a_ledge),
        cmocka_unit_test(a_press_is_kept_for_exactly_jump_buffer_ticks),
        cmocka_unit_test(air_jumps_are_counted_and_come_back_on_landing),
        cmocka_unit_test(a_near_miss_hangs_and_then_climbs_or_drops),
        cmocka_unit_test(a_jump_over_an_open_top_is_never_too_high),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
