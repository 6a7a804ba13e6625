/* Changing controllers between ticks, as a game does for running and crouching. */
#include "support/scene.h"

/* The actor stands near the end of a ledge at y = 500. */
static scene ledge(int32_t rules)
{
    scene s = scene_with_floor(1000, 1000, 900);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 500, 200, 10});
    s.tuning.rules = rules;
    scene_retune(&s);
    scene_place(&s, 190, 500);
    return s;
}

/* Goes on with the scene's tuning as it now is. Without `telling`, the actor is just ticked so. */
static bool change(scene *s, bool telling)
{
    mc_controller *next;
    assert_ok(mc_controller_create_with(&s->tuning, &s->abilities, NULL, &next, NULL));
    bool changed = !telling || mc_actor_change_controller(&s->actor, s->controller, next, s->world);
    mc_controller_destroy(changed ? s->controller : next);
    s->controller = changed ? next : s->controller;
    return changed;
}

static int32_t top_of_rise(scene *s, uint32_t buttons)
{
    int32_t y = s->actor.y;
    return y - highest_rise(s, buttons, 200);
}

static int32_t coyote_jump_with_less_gravity(int32_t rules, bool telling)
{
    scene s = ledge(rules);
    hold_until(&s, MC_RIGHT, MC_EVENT_LEFT_GROUND, 30);
    int32_t start = s.actor.y;
    assert_int_equal(hold(&s, MC_JUMP, 1), MC_EVENT_JUMPED);
    s.tuning.gravity = MC_FIXED(0.16);
    change(&s, telling);
    int32_t rise = start - top_of_rise(&s, MC_JUMP);
    scene_destroy(&s);
    return rise;
}

static void a_jump_keeps_its_height_when_gravity_changes(void **state)
{
    assert_int_equal(coyote_jump_with_less_gravity(1, true), 64);
    assert_int_equal(coyote_jump_with_less_gravity(2, true), 64);
    assert_int_equal(coyote_jump_with_less_gravity(2, false), 64);
    /* Rules 1 keep the speed, unless they are told. */
    assert_between(coyote_jump_with_less_gravity(1, false), 110, 116);
}

static void it_does_so_with_another_controller_in_every_tick(void **state)
{
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        scene s = ledge(2);
        int32_t top = 500;
        hold(&s, MC_JUMP, 1);
        for (int32_t tick = 0; tick < 100; tick++) {
            top = s.actor.y < top ? s.actor.y : top;
            s.tuning = random_tuning(&seed, MC_STYLE_PLATFORMER, false);
            s.tuning.rules = 2;
            change(&s, random_between(&seed, 0, 1));
            hold(&s, MC_JUMP, 1);
        }
        assert_int_equal(top, 500 - 64);
        scene_destroy(&s);
    }
}

static void a_tick_without_gravity_gives_no_second_jump(void **state)
{
    for (int32_t i = 0; i < 3; i++) {
        bool telling = i > 0;
        scene s = ledge(i == 2 ? 1 : 2);
        hold(&s, MC_JUMP, 10);
        s.tuning.style = MC_STYLE_TOPDOWN;
        change(&s, telling);
        hold(&s, 0, 1);
        s.tuning.style = MC_STYLE_PLATFORMER;
        change(&s, telling);
        assert_int_equal(highest_rise(&s, MC_JUMP, 30), 0);
        scene_destroy(&s);
    }
}

static void a_stroke_keeps_its_height_in_other_water_or_none(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        scene s = ledge(2);
        world_paint(s.world, MC_WATER, (mc_rect){300, 0, 200, 900});
        s.abilities.swimming = 1;
        scene_retune(&s);
        scene_place(&s, 400, 499);
        hold(&s, 0, 1);
        hold(&s, MC_JUMP, 2);
        s.abilities.water_gravity = MC_FIXED(0.02);
        s.abilities.swimming = i / 2;
        change(&s, i % 2);
        assert_int_equal(top_of_rise(&s, MC_JUMP), 500 - 24);
        scene_destroy(&s);
    }
}

static void a_dash_goes_on_for_no_more_than_one_of_the_new_tuning(void **state)
{
    for (int32_t distance = 0; distance <= 40; distance += 40) {
        scene s = ledge(2);
        s.abilities.dash_distance = s.abilities.dash_ticks = 60;
        s.abilities.dash_ways = 8;
        scene_retune(&s);
        hold(&s, MC_UP | MC_DASH, 1 + 5);
        s.abilities.dash_distance = distance;
        s.abilities.dash_ticks = 2;
        change(&s, false);
        assert_int_equal(highest_rise(&s, 0, 3), distance);
        assert_int_equal(s.actor.mode, MC_MODE_FALL);
        scene_destroy(&s);
    }
}

static void running_changes_speed_by_acceleration_and_friction(void **state)
{
    scene s = ledge(1);
    scene_place(&s, 300, 900);
    hold(&s, MC_RIGHT, 20);
    s.tuning.run_speed = 5 * MC_ONE;
    assert_true(change(&s, true));
    hold(&s, MC_RIGHT, 1);
    assert_int_equal(s.actor.speed_x, MC_FIXED(2.5) + s.tuning.acceleration);
    hold(&s, MC_RIGHT, 20);
    s.tuning.run_speed = MC_ONE;
    assert_true(change(&s, true));
    hold(&s, MC_RIGHT, 1);
    assert_int_equal(s.actor.speed_x, 5 * MC_ONE - s.tuning.friction);
    scene_destroy(&s);
}

static void standing_up_under_a_low_ceiling_is_refused(void **state)
{
    scene s = scene_from_tiles(16,        //
                               ".......", //
                               "...##..", //
                               ".@.....", //
                               "#######");
    s.tuning.height = 12;
    assert_true(change(&s, true));
    hold(&s, MC_RIGHT, 18);
    mc_actor crouching = s.actor;
    s.tuning.height = 24;
    assert_false(change(&s, true));
    assert_memory_equal(&s.actor, &crouching, sizeof crouching);
    hold(&s, MC_RIGHT, 14);
    assert_true(change(&s, true));
    assert_int_equal(hold(&s, 0, 10), 0);
    scene_destroy(&s);
}

static void losing_an_ability_in_its_mode_starts_a_fall(void **state)
{
    for (int32_t mode = MC_MODE_CLIMB; mode <= MC_MODE_WALL_SLIDE; mode++) {
        scene s = ledge(2);
        mc_abilities none = s.abilities;
        world_paint(s.world, MC_LADDER, (mc_rect){390, 0, 16, 900});
        world_paint(s.world, MC_SOLID, (mc_rect){406, 0, 16, 900});
        s.abilities.ladders = 1;
        s.abilities.wall_slide_speed = MC_ONE;
        scene_retune(&s);
        scene_place(&s, 400, 300);
        uint32_t buttons = mode == MC_MODE_CLIMB ? MC_UP : MC_RIGHT;
        hold(&s, buttons, 10);
        assert_int_equal(s.actor.mode, mode);
        s.abilities = none;
        change(&s, false);
        hold(&s, buttons, 1);
        assert_int_equal(s.actor.mode, MC_MODE_FALL);
        scene_destroy(&s);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_keeps_its_height_when_gravity_changes),
        cmocka_unit_test(it_does_so_with_another_controller_in_every_tick),
        cmocka_unit_test(a_tick_without_gravity_gives_no_second_jump),
        cmocka_unit_test(a_stroke_keeps_its_height_in_other_water_or_none),
        cmocka_unit_test(a_dash_goes_on_for_no_more_than_one_of_the_new_tuning),
        cmocka_unit_test(running_changes_speed_by_acceleration_and_friction),
        cmocka_unit_test(standing_up_under_a_low_ceiling_is_refused),
        cmocka_unit_test(losing_an_ability_in_its_mode_starts_a_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
