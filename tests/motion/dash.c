#include "support/scene.h"

/* A floor at y = 300, and a dash of 50 pixels in 10 ticks. */
static scene field(int32_t style, int32_t ways, int32_t y)
{
    scene s = scene_with_floor(600, 400, 300);
    s.tuning.style = style;
    s.abilities.dash_distance = 50;
    s.abilities.dash_ways = ways;
    scene_retune(&s);
    scene_place(&s, 200, y);
    return s;
}

static void in_the_air_it_goes_its_distance_with_no_gravity_or_steering(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        for (int32_t ticks = 1; ticks <= 60; ticks++) {
            scene s = field(style, 2, 150);
            s.abilities.dash_ticks = ticks;
            scene_retune(&s);
            assert_int_equal(hold(&s, MC_LEFT | MC_UP | MC_DASH, 1), MC_EVENT_DASHED);
            assert_int_equal(hold(&s, MC_RIGHT | MC_JUMP, ticks - 1), 0);
            assert_actor_at(&s, MC_MODE_FALL, 150, 150);
            scene_destroy(&s);
        }
    }
}

static void it_leaves_at_a_run_onwards_or_where_it_is_steered(void **state)
{
    for (int32_t back = 0; back <= 1; back++) {
        scene s = field(MC_STYLE_PLATFORMER, 2, 150);
        hold(&s, MC_DASH, 1);
        hold(&s, back ? MC_LEFT : 0, 9);
        assert_int_equal(s.actor.speed_x, back ? -s.tuning.run_speed : s.tuning.run_speed);
        scene_destroy(&s);
    }
}

static void eight_ways_go_equally_far_with_gravity_or_without(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_TOPDOWN; style++) {
        for (int32_t i = 0; i < 9; i++) {
            const uint32_t across[] = {MC_LEFT, 0, MC_RIGHT}, along[] = {MC_UP, 0, MC_DOWN};
            /* With no direction it goes the way that it faces. */
            int32_t dx = i == 4 ? 1 : i % 3 - 1, dy = i / 3 - 1, each = dx && dy ? 35 : 50;
            scene s = field(style, 8, 150);
            assert_int_equal(hold(&s, across[i % 3] | along[i / 3] | MC_DASH, 10), MC_EVENT_DASHED);
            assert_actor_at(&s, style == MC_STYLE_TOPDOWN ? MC_MODE_WALK : MC_MODE_FALL,
                            200 + dx * each, 150 + dy * each);
            scene_destroy(&s);
        }
    }
}

static void on_the_ground_it_starts_in_the_next_tick_and_follows_slopes(void **state)
{
    for (int32_t rise = -20; rise <= 20; rise += 20) {
        scene s = field(MC_STYLE_PLATFORMER, 8, 300);
        world_paint(s.world, MC_SOLID, (mc_rect){100, 250, 110, 50});
        world_paint_ramp(s.world, MC_SOLID, (mc_point){210, 250}, (mc_point){235, 250 - rise}, 90);
        world_paint(s.world, MC_SOLID, (mc_rect){235, 250 - rise, 100, 90});
        scene_place(&s, 200, 250);
        assert_int_equal(hold(&s, MC_DOWN | MC_DASH, 1), MC_EVENT_DASHED);
        assert_actor_at(&s, MC_MODE_DASH, 200, 250);
        assert_int_equal(hold(&s, 0, 10), MC_EVENT_LANDED);
        assert_int_equal(s.events.impact_speed, 0);
        assert_standing_at(&s, 250, 250 - rise);
        scene_destroy(&s);
    }
}

static void it_crosses_a_pit_and_gets_up_a_step_beyond(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 2, 300);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){180, 200, 24, 1});
    world_paint(s.world, MC_SOLID, (mc_rect){245, 196, 50, 20});
    scene_place(&s, 200, 200);
    hold(&s, MC_DASH, 11);
    assert_standing_at(&s, 250, 196);
    scene_destroy(&s);
}

static void a_thin_wall_stops_it_and_a_thin_hazard_kills(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        scene s = field(i & 2 ? MC_STYLE_TOPDOWN : MC_STYLE_PLATFORMER, 2, 150);
        s.abilities.dash_ticks = 1;
        scene_retune(&s);
        world_paint(s.world, i & 1 ? MC_HAZARD : MC_SOLID, (mc_rect){230, 0, 1, 300});
        assert_int_equal(hold(&s, MC_DASH, 1),
                         MC_EVENT_DASHED | (i & 1 ? MC_EVENT_DIED : MC_EVENT_HIT_WALL));
        assert_int_equal(s.actor.x, 224 + i % 2);
        scene_destroy(&s);
    }
}

static void a_one_way_platform_lets_it_up_and_stops_it_going_down(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 8, 300);
    world_paint(s.world, MC_ONE_WAY, (mc_rect){100, 270, 200, 1});
    s.abilities.dashes = 2;
    scene_retune(&s);
    hold(&s, MC_UP | MC_DASH, 1);
    hold(&s, 0, 10);
    assert_actor_at(&s, MC_MODE_FALL, 200, 250);
    assert_int_equal(hold_until(&s, MC_DOWN | MC_DASH, MC_EVENT_LANDED, 10), 4);
    assert_standing_at(&s, 200, 270);
    scene_destroy(&s);
}

static void it_has_so_many_dashes_until_it_lands_and_each_needs_a_press(void **state)
{
    scene s = field(MC_STYLE_PLATFORMER, 2, 50);
    s.abilities.dashes = 2;
    scene_retune(&s);
    assert_int_equal(hold(&s, MC_DASH, 1), MC_EVENT_DASHED);
    assert_int_equal(hold(&s, MC_DASH, 12) | hold(&s, 0, 1), 0);
    assert_int_equal(hold(&s, MC_DASH, 1), MC_EVENT_DASHED);
    assert_int_equal(hold(&s, 0, 12) | hold(&s, MC_DASH, 1), 0);
    hold_until(&s, 0, MC_EVENT_LANDED, 100);
    assert_int_equal(hold(&s, MC_DASH, 1), MC_EVENT_DASHED);
    scene_destroy(&s);
}

static void a_rising_lift_stays_under_a_dash_along_it(void **state)
{
    for (int32_t i = 0; i < 2; i++) {
        scene s = field(MC_STYLE_PLATFORMER, 2, 300);
        int32_t lift;
        assert_ok(mc_world_add_rect(s.world, (mc_rect){150, 200, 200, 4}, i ? MC_ONE_WAY : MC_SOLID,
                                    &lift));
        scene_place(&s, 200, 200);
        hold_with_lift(&s, MC_DASH, 11, lift, (mc_point){0, -2});
        assert_standing_at(&s, 250, 178);
        assert_int_equal(s.events.ground, lift);
        scene_destroy(&s);
    }
}

static void without_the_ability_the_button_changes_nothing(void **state)
{
    scene s = scene_with_floor(600, 400, 300);
    scene_place(&s, 200, 300);
    mc_actor before = s.actor;
    assert_int_equal(hold(&s, MC_DASH, 5), 0);
    assert_memory_equal(&s.actor, &before, sizeof before);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_the_air_it_goes_its_distance_with_no_gravity_or_steering),
        cmocka_unit_test(it_leaves_at_a_run_onwards_or_where_it_is_steered),
        cmocka_unit_test(eight_ways_go_equally_far_with_gravity_or_without),
        cmocka_unit_test(on_the_ground_it_starts_in_the_next_tick_and_follows_slopes),
        cmocka_unit_test(it_crosses_a_pit_and_gets_up_a_step_beyond),
        cmocka_unit_test(a_thin_wall_stops_it_and_a_thin_hazard_kills),
        cmocka_unit_test(a_one_way_platform_lets_it_up_and_stops_it_going_down),
        cmocka_unit_test(it_has_so_many_dashes_until_it_lands_and_each_needs_a_press),
        cmocka_unit_test(a_rising_lift_stays_under_a_dash_along_it),
        cmocka_unit_test(without_the_ability_the_button_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
