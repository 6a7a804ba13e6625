#include "support/scene.h"

/* The ladder covers x from 48 to 63, and y from 48 to the floor at 128. */
static scene tower(int32_t style)
{
    scene s = scene_from_tiles(16,         //
                               "........", //
                               "........", //
                               "........", //
                               "###H###.", //
                               "...H....", //
                               "...H....", //
                               "...H....", //
                               "...H....", //
                               "########");
    s.tuning.style = style;
    scene_retune(&s);
    scene_place(&s, 56, 128);
    return s;
}

static scene half_way_up(void)
{
    scene s = tower(MC_STYLE_PLATFORMER);
    hold(&s, MC_UP, 21);
    assert_actor_at(&s, MC_MODE_CLIMB, 56, 108);
    return s;
}

static void up_climbs_to_the_top_and_down_to_the_foot(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        scene s = tower(style);
        assert_int_equal(hold(&s, MC_UP, 1), MC_EVENT_GRABBED);
        assert_int_equal(hold_until(&s, MC_UP, MC_EVENT_CLIMBED, 200), 80);
        assert_int_equal(hold(&s, MC_UP, 10), 0);
        assert_standing_at(&s, 56, 48);
        assert_int_equal(s.events.ground_categories, MC_ONE_WAY);
        assert_int_equal(hold(&s, MC_DOWN, 1), MC_EVENT_GRABBED);
        assert_int_equal(hold(&s, MC_DOWN, 100), MC_EVENT_CLIMBED);
        assert_standing_at(&s, 56, 128);
        scene_destroy(&s);
    }
}

static void it_climbs_at_climb_speed_and_stays_when_idle(void **state)
{
    const mc_fixed speeds[] = {MC_ONE / 4, MC_FIXED(1.5), 4 * MC_ONE};
    for (int32_t i = 0; i < COUNT(speeds); i++) {
        scene s = tower(MC_STYLE_PLATFORMER);
        s.abilities.climb_speed = speeds[i];
        scene_retune(&s);
        hold(&s, MC_UP, 1 + 16);
        assert_int_equal(hold(&s, 0, 100), 0);
        assert_actor_at(&s, MC_MODE_CLIMB, 56, 128 - 16 * speeds[i] / MC_ONE);
        assert_int_equal(s.events.ground, MC_ID_TERRAIN);
        assert_true(s.events.touched & MC_LADDER);
        scene_destroy(&s);
    }
}

static void it_moves_sideways_until_its_middle_leaves_the_ladder(void **state)
{
    scene s = half_way_up();
    assert_int_equal(hold(&s, MC_RIGHT, 8), 0);
    assert_actor_at(&s, MC_MODE_CLIMB, 64, 108);
    assert_int_equal(hold(&s, MC_RIGHT, 1), MC_EVENT_DROPPED);
    assert_actor_at(&s, MC_MODE_FALL, 65, 108);
    scene_destroy(&s);
}

static void it_is_steered_into_a_narrow_hole(void **state)
{
    scene s = tower(MC_STYLE_PLATFORMER);
    scene_place(&s, 49, 128);
    hold_until(&s, MC_UP, MC_EVENT_CLIMBED, 200);
    assert_standing_at(&s, 54, 48);
    scene_place(&s, 63, 48);
    hold_until(&s, MC_DOWN, MC_EVENT_CLIMBED, 200);
    assert_standing_at(&s, 58, 128);
    scene_destroy(&s);
}

static void a_jump_off_is_full_and_with_up_takes_hold_again_at_its_top(void **state)
{
    scene s = half_way_up();
    s.tuning.jump_height = 30;
    scene_retune(&s);
    hold(&s, MC_UP, 1);
    assert_int_equal(hold(&s, MC_UP | MC_JUMP, 1), MC_EVENT_JUMPED);
    hold_until(&s, MC_UP | MC_JUMP, MC_EVENT_GRABBED, 30);
    assert_actor_at(&s, MC_MODE_CLIMB, 56, 108 - 30);
    scene_destroy(&s);
}

static void a_jump_off_sets_off_sideways_at_a_run(void **state)
{
    scene s = half_way_up();
    hold(&s, MC_LEFT | MC_JUMP, 1 + 4);
    assert_int_equal(s.actor.x, 56 - 10);
    scene_destroy(&s);
}

static void down_with_jump_lets_go_all_the_way(void **state)
{
    scene s = half_way_up();
    assert_int_equal(hold(&s, MC_DOWN | MC_JUMP, 1), MC_EVENT_DROPPED);
    assert_int_equal(hold(&s, MC_DOWN, 30), MC_EVENT_LANDED);
    assert_standing_at(&s, 56, 128);
    scene_destroy(&s);
}

static void taking_hold_stops_a_fall_and_gives_back_air_jumps(void **state)
{
    scene s = tower(MC_STYLE_PLATFORMER);
    s.tuning.air_jumps = 1;
    scene_retune(&s);
    scene_place(&s, 56, 120);
    assert_true(hold(&s, MC_JUMP, 3) & MC_EVENT_AIR_JUMPED);
    int32_t y = s.actor.y;
    assert_int_equal(hold(&s, MC_DOWN, 1), MC_EVENT_GRABBED);
    assert_actor_at(&s, MC_MODE_CLIMB, 56, y);
    assert_int_equal(s.actor.air_jumps, 0);
    scene_destroy(&s);
}

static void a_ladder_leads_through_a_one_way_platform_and_ends_on_a_slope(void **state)
{
    scene s = tower(MC_STYLE_PLATFORMER);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){0, 96, 128, 2});
    world_paint_ramp(s.world, MC_SOLID, (mc_point){40, 128}, (mc_point){80, 108}, 30);
    scene_lower(&s, 56, 100);
    int32_t foot = s.actor.y;
    scene_place(&s, 56, 48);
    assert_int_equal(hold(&s, MC_DOWN, 100), MC_EVENT_GRABBED | MC_EVENT_CLIMBED);
    assert_standing_at(&s, 56, foot);
    scene_destroy(&s);
}

static void a_moving_ladder_carries_its_climber(void **state)
{
    scene s = scene_with_floor(400, 400, 300);
    int32_t rope;
    assert_ok(mc_world_add_rect(s.world, (mc_rect){96, 100, 8, 200}, MC_LADDER, &rope));
    s.abilities.ladders = 1;
    scene_retune(&s);
    scene_place(&s, 100, 300);
    hold(&s, MC_UP, 51);
    assert_int_equal(hold_with_lift(&s, 0, 20, rope, (mc_point){3, -1}), 0);
    assert_actor_at(&s, MC_MODE_CLIMB, 160, 230);
    assert_int_equal(s.events.ground, rope);
    scene_destroy(&s);
}

static void it_falls_when_the_ladder_is_dug_away_or_it_is_knocked(void **state)
{
    scene s = half_way_up();
    mc_actor climbing = s.actor;
    mc_actor_impulse(&s.actor, s.controller, MC_ONE, 0);
    assert_int_equal(s.actor.mode, MC_MODE_FALL);
    s.actor = climbing;
    mc_shape all = {.kind = MC_SHAPE_CIRCLE, .at = {56, 100}, .radius = 40};
    assert_ok(mc_world_dig_shape(s.world, &all, MC_LADDER, false, NULL, NULL));
    assert_int_equal(hold(&s, 0, 1), MC_EVENT_DROPPED);
    scene_destroy(&s);
}

static void without_the_ability_the_layer_is_only_reported(void **state)
{
    scene s = tower(MC_STYLE_PLATFORMER);
    s.abilities.ladders = 0;
    scene_retune(&s);
    assert_int_equal(hold(&s, MC_UP, 10), 0);
    assert_standing_at(&s, 56, 128);
    assert_int_equal(s.events.touched, MC_LADDER);
    scene_destroy(&s);
}

static void steering_does_not_lead_off_it_while_up_is_held(void **state)
{
    scene s = half_way_up();
    assert_int_equal(hold(&s, MC_LEFT | MC_UP, 12), 0);
    assert_int_equal(s.actor.mode, MC_MODE_CLIMB);
    hold_until(&s, MC_LEFT, MC_EVENT_DROPPED, 4);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steering_does_not_lead_off_it_while_up_is_held),
        cmocka_unit_test(up_climbs_to_the_top_and_down_to_the_foot),
        cmocka_unit_test(it_climbs_at_climb_speed_and_stays_when_idle),
        cmocka_unit_test(it_moves_sideways_until_its_middle_leaves_the_ladder),
        cmocka_unit_test(it_is_steered_into_a_narrow_hole),
        cmocka_unit_test(a_jump_off_is_full_and_with_up_takes_hold_again_at_its_top),
        cmocka_unit_test(a_jump_off_sets_off_sideways_at_a_run),
        cmocka_unit_test(down_with_jump_lets_go_all_the_way),
        cmocka_unit_test(taking_hold_stops_a_fall_and_gives_back_air_jumps),
        cmocka_unit_test(a_ladder_leads_through_a_one_way_platform_and_ends_on_a_slope),
        cmocka_unit_test(a_moving_ladder_carries_its_climber),
        cmocka_unit_test(it_falls_when_the_ladder_is_dug_away_or_it_is_knocked),
        cmocka_unit_test(without_the_ability_the_layer_is_only_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
