/* Ice, belts, and what an actor is told of the ground under it. */
#include "support/scene.h"

/* A floor at y = 300 with a coating. Seen from above, the actor stands in the coating. */
static scene coated(int32_t style, uint32_t coating)
{
    scene s = scene_with_floor(2000, 400, 300);
    world_paint(s.world, coating, (mc_rect){0, style == MC_STYLE_TOPDOWN ? 200 : 300, 2000, 100});
    s.tuning.style = style;
    s.tuning.run_speed = 2 * MC_ONE;
    s.tuning.acceleration = s.tuning.friction = MC_ONE / 2;
    s.abilities.ice = s.abilities.belts = 1;
    scene_retune(&s);
    scene_place(&s, 1000, 300);
    return s;
}

static int32_t ticks_to_speed(scene *s, uint32_t buttons, mc_fixed speed)
{
    int32_t ticks = 0;
    for (; s->actor.speed_x != speed && ticks < 1000; ticks++)
        hold(s, buttons, 1);
    return ticks;
}

static void on_ice_starting_and_stopping_take_eight_times_as_long(void **state)
{
    for (int32_t i = 0; i < 6; i++) {
        scene s = coated(i / 2, i % 2 ? MC_ICE : MC_SENSOR(3));
        assert_int_equal(ticks_to_speed(&s, MC_RIGHT, 2 * MC_ONE), i % 2 ? 32 : 4);
        int32_t x = s.actor.x;
        assert_int_equal(ticks_to_speed(&s, 0, 0), i % 2 ? 32 : 4);
        assert_int_equal(s.actor.x - x, i % 2 ? 31 : 3);
        assert_int_equal(s.events.ground_categories & ~MC_SOLID, i % 2 ? MC_ICE : MC_SENSOR(3));
        scene_destroy(&s);
    }
}

static void ice_is_slippery_also_for_an_actor_that_starts_at_once(void **state)
{
    scene s = coated(MC_STYLE_PLATFORMER, MC_ICE);
    s.tuning.acceleration = s.tuning.friction = 1000 * MC_ONE;
    scene_retune(&s);
    assert_int_equal(ticks_to_speed(&s, MC_LEFT, -2 * MC_ONE), 8);
    scene_destroy(&s);
}

static void an_idle_actor_stays_on_an_icy_slope(void **state)
{
    scene s = coated(MC_STYLE_PLATFORMER, MC_ICE);
    world_paint_ramp(s.world, MC_SOLID, (mc_point){100, 300}, (mc_point){200, 200}, 100);
    world_paint_ramp(s.world, MC_ICE, (mc_point){100, 300}, (mc_point){200, 200}, 100);
    scene_lower(&s, 150, 100);
    int32_t y = s.actor.y;
    hold(&s, 0, 60);
    assert_standing_at(&s, 150, y);
    assert_int_equal(s.events.ground_categories, MC_SOLID | MC_ICE);
    scene_destroy(&s);
}

static void a_belt_adds_its_speed_to_the_actors_own(void **state)
{
    for (int32_t i = 0; i < 6; i++) {
        uint32_t belt = i % 2 ? MC_BELT_RIGHT : MC_BELT_LEFT;
        int32_t carried = i % 2 ? 30 : -30;
        scene s = coated(i / 2, belt);
        s.abilities.belt_speed = MC_FIXED(0.75);
        scene_retune(&s);
        assert_false(mc_controller_can_stand(s.controller, s.world, 1000, 300));
        assert_int_equal(hold(&s, 0, 40), 0);
        assert_standing_at(&s, 1000 + carried, 300);
        assert_int_equal(s.events.ground_categories & ~MC_SOLID, belt);
        hold(&s, MC_RIGHT, 8);
        int32_t x = s.actor.x;
        hold(&s, MC_RIGHT, 40);
        assert_int_equal(s.actor.x, x + 80 + carried);
        scene_destroy(&s);
    }
}

static void a_jump_does_not_inherit_a_belts_speed(void **state)
{
    scene s = coated(MC_STYLE_PLATFORMER, MC_BELT_RIGHT);
    hold_until(&s, MC_JUMP, MC_EVENT_LANDED, 60);
    assert_standing_at(&s, 1001, 300);
    scene_destroy(&s);
}

static void a_belt_carries_over_an_edge_to_a_wall_and_not_between_two_that_meet(void **state)
{
    scene s = scene_from_tiles(16,            //
                               ".@.........", //
                               ">>>......#.", //
                               ".........#.", //
                               "..>>>>>>>#.", //
                               "...........", //
                               "...........", //
                               ">>>><<<<###");
    assert_int_equal(hold(&s, 0, 200), MC_EVENT_LEFT_GROUND | MC_EVENT_LANDED);
    assert_standing_at(&s, 138, 48);
    scene_place(&s, 20, 96);
    hold(&s, 0, 100);
    assert_standing_at(&s, 59, 96);
    scene_destroy(&s);
}

static void a_belt_carries_up_a_slope_on_a_one_way_platform_and_on_a_lift(void **state)
{
    scene s = coated(MC_STYLE_PLATFORMER, MC_BELT_RIGHT);
    int32_t lift;
    for (uint32_t i = 0; i < 2; i++) {
        world_paint_ramp(s.world, i ? MC_SOLID : MC_BELT_RIGHT, (mc_point){1010, 300},
                         (mc_point){1110, 250}, 60);
        world_paint(s.world, i ? MC_ONE_WAY : MC_BELT_LEFT, (mc_rect){100, 200, 200, 1});
    }
    hold(&s, 0, 104);
    assert_standing_at(&s, 1104, 250);
    scene_place(&s, 200, 200);
    hold(&s, 0, 40);
    assert_standing_at(&s, 160, 200);
    assert_ok(
        mc_world_add_rect(s.world, (mc_rect){500, 200, 200, 4}, MC_SOLID | MC_BELT_RIGHT, &lift));
    scene_place(&s, 520, 200);
    hold_with_lift(&s, 0, 40, lift, (mc_point){2, -1});
    assert_standing_at(&s, 520 + 80 + 40, 160);
    scene_destroy(&s);
}

static void without_their_abilities_and_under_rules_1_the_layers_do_nothing(void **state)
{
    scene s = coated(MC_STYLE_PLATFORMER, MC_BELT_RIGHT);
    world_paint(s.world, MC_ICE, (mc_rect){0, 300, 2000, 100});
    world_paint(s.world, MC_SENSOR(0), (mc_rect){0, 300, 2000, 100});
    s.abilities.ice = s.abilities.belts = 0;
    scene_retune(&s);
    hold(&s, 0, 10);
    assert_standing_at(&s, 1000, 300);
    assert_int_equal(s.events.ground_categories, MC_SOLID);
    assert_int_equal(ticks_to_speed(&s, MC_RIGHT, 2 * MC_ONE), 4);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_ice_starting_and_stopping_take_eight_times_as_long),
        cmocka_unit_test(ice_is_slippery_also_for_an_actor_that_starts_at_once),
        cmocka_unit_test(an_idle_actor_stays_on_an_icy_slope),
        cmocka_unit_test(a_belt_adds_its_speed_to_the_actors_own),
        cmocka_unit_test(a_jump_does_not_inherit_a_belts_speed),
        cmocka_unit_test(a_belt_carries_over_an_edge_to_a_wall_and_not_between_two_that_meet),
        cmocka_unit_test(a_belt_carries_up_a_slope_on_a_one_way_platform_and_on_a_lift),
        cmocka_unit_test(without_their_abilities_and_under_rules_1_the_layers_do_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
