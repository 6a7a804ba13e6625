/* Gravity and control in the air, and the speeds that a game gives an actor. */
#include "support/scene.h"

static scene field(int32_t style, int32_t y)
{
    scene s = scene_with_floor(2000, 1000, 900);
    s.tuning.style = style;
    s.tuning.rules = 2;
    s.tuning.gravity = MC_ONE / 4;
    scene_retune(&s);
    scene_place(&s, 1000, y);
    return s;
}

static void fall_gravity_shortens_the_fall_and_leaves_the_rise(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        scene s = field(style, 900);
        s.abilities.fall_gravity = MC_ONE / 2;
        scene_retune(&s);
        assert_int_equal(highest_rise(&s, MC_JUMP, 23), 64);
        /* 0.5 + 1 + ... + 8 is the first such sum past 64. */
        assert_int_equal(hold_until(&s, 0, MC_EVENT_LANDED, 60), 16);
        scene_destroy(&s);
    }
}

static void the_air_has_an_acceleration_and_a_friction_of_its_own(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 100);
    s.abilities.air_acceleration = MC_ONE / 8;
    s.abilities.air_friction = MC_ONE / 32;
    scene_retune(&s);
    hold(&s, MC_RIGHT, 8);
    assert_int_equal(s.actor.speed_x, MC_ONE);
    hold(&s, 0, 16);
    assert_int_equal(s.actor.speed_x, MC_ONE / 2);
    scene_place(&s, 1000, 900);
    hold(&s, MC_RIGHT, 2);
    assert_int_equal(s.actor.speed_x, 2 * s.tuning.acceleration);
    scene_destroy(&s);
}

static void an_impulse_carries_its_speed_over_impulse_drag(void **state)
{
    for (int32_t share = 4; share <= 16; share *= 2) {
        for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_TOPDOWN; style++) {
            scene s = field(style, 100);
            s.abilities.impulse_drag = MC_ONE / share;
            scene_retune(&s);
            mc_actor_impulse(&s.actor, s.controller, 10 * MC_ONE, 0);
            hold(&s, 0, 90);
            /* The last eighth of a pixel a tick is dropped. */
            assert_between(s.actor.x - 1000, 10 * share - 2, 10 * share);
            scene_destroy(&s);
        }
    }
}

static void with_little_drag_a_blast_throws_in_an_arc_and_the_ground_stops_it(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 900);
    s.abilities.impulse_drag = MC_FIXED(0.001);
    scene_retune(&s);
    mc_actor_impulse(&s.actor, s.controller, 4 * MC_ONE, -5 * MC_ONE);
    assert_int_equal(hold_until(&s, 0, MC_EVENT_LANDED, 60), 40);
    assert_int_equal(s.actor.x, 1000 + 157);
    hold(&s, 0, 60);
    assert_between(s.actor.x, 1157 + 28, 1157 + 31);
    scene_destroy(&s);
}

static void a_set_speed_replaces_the_old_one_and_what_is_past_a_run_fades(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 100);
    mc_actor_impulse(&s.actor, s.controller, -20 * MC_ONE, 7 * MC_ONE);
    mc_actor_set_speed(&s.actor, s.controller, 6 * MC_ONE, -4 * MC_ONE);
    assert_int_equal(s.actor.speed_x, s.tuning.run_speed);
    hold(&s, MC_RIGHT, 1);
    assert_actor_at(&s, MC_MODE_JUMP, 1006, 96);
    /* 4 + 3.75 + ... + 0.25, and no release of the button cuts it. */
    assert_int_equal(4 + highest_rise(&s, MC_RIGHT, 40), 34);
    assert_int_equal(s.actor.push_x, 0);
    scene_destroy(&s);
}

static void a_walker_leaves_the_ground_only_for_an_upward_speed(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 900);
    mc_actor_set_speed(&s.actor, s.controller, 0, 9 * MC_ONE);
    assert_int_equal(hold(&s, 0, 2), 0);
    assert_standing_at(&s, 1000, 900);
    mc_actor_set_speed(&s.actor, s.controller, INT32_MIN, INT32_MIN);
    hold(&s, MC_LEFT, 1);
    assert_actor_at(&s, MC_MODE_JUMP, 6, 900 - 1024);
    scene_destroy(&s);
}

static void a_slow_speed_that_is_set_in_every_tick_adds_up(void **state)
{
    const mc_fixed speeds[] = {MC_ONE / 4, -MC_ONE / 2};
    for (int32_t i = 0; i < COUNT(speeds); i++) {
        scene s = field(MC_STYLE_PLATFORMER, 500);
        for (int32_t tick = 0; tick < 100; tick++) {
            mc_actor_set_speed(&s.actor, s.controller, 0, speeds[i]);
            hold(&s, 0, 1);
        }
        /* A fall gains its gravity before it moves, and a rise loses it after. */
        assert_int_equal(s.actor.y, i ? 450 : 550);
        scene_destroy(&s);
    }
}

static void setting_only_the_sideways_speed_leaves_a_jump_as_it_is(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 900);
    for (int32_t tick = 0; tick < 23; tick++) {
        hold(&s, MC_JUMP, 1);
        mc_actor_set_speed(&s.actor, s.controller, MC_ONE, s.actor.speed_y);
    }
    assert_int_equal(s.actor.y, 900 - 64);
    scene_destroy(&s);
}

static void for_topdown_both_axes_are_set_and_a_dash_ends(void **state)
{
    scene s = field(MC_STYLE_TOPDOWN, 500);
    s.abilities.dash_distance = 50;
    scene_retune(&s);
    hold(&s, MC_DASH, 2);
    mc_actor_set_speed(&s.actor, s.controller, 0, -8 * MC_ONE);
    hold(&s, MC_UP, 1);
    assert_standing_at(&s, 1010, 492);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fall_gravity_shortens_the_fall_and_leaves_the_rise),
        cmocka_unit_test(the_air_has_an_acceleration_and_a_friction_of_its_own),
        cmocka_unit_test(an_impulse_carries_its_speed_over_impulse_drag),
        cmocka_unit_test(with_little_drag_a_blast_throws_in_an_arc_and_the_ground_stops_it),
        cmocka_unit_test(a_set_speed_replaces_the_old_one_and_what_is_past_a_run_fades),
        cmocka_unit_test(a_walker_leaves_the_ground_only_for_an_upward_speed),
        cmocka_unit_test(a_slow_speed_that_is_set_in_every_tick_adds_up),
        cmocka_unit_test(setting_only_the_sideways_speed_leaves_a_jump_as_it_is),
        cmocka_unit_test(for_topdown_both_axes_are_set_and_a_dash_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
