#include "support/scene.h"

/* The surface is at y = 96, and the bottom at 256. */
static scene pool(int32_t style, int32_t y)
{
    scene s = scene_from_tiles(32,            //
                               "...........", //
                               "...........", //
                               "...........", //
                               "#WWWWWWWWW#", //
                               "#WWWWWWWWW#", //
                               "#WWWWWWWWW#", //
                               "#WWWWWWWWW#", //
                               "#WWWWWWWWW#", //
                               "###########");
    s.tuning.style = style;
    scene_retune(&s);
    scene_place(&s, 100, y);
    return s;
}

static void a_fall_into_water_sinks_at_sink_speed_to_the_bottom(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        scene s = pool(style, 0);
        hold_until(&s, 0, MC_EVENT_ENTERED_WATER, 60);
        int32_t y = s.actor.y;
        assert_between(y, 96 + 13, 96 + 13 + 9);
        assert_int_equal(hold(&s, 0, 50), 0);
        assert_actor_at(&s, MC_MODE_SWIM, 100, y + 50);
        assert_int_equal(hold(&s, 0, 120), MC_EVENT_LANDED);
        assert_standing_at(&s, 100, 256);
        assert_int_equal(s.events.ground_categories, MC_SOLID | MC_WATER);
        scene_destroy(&s);
    }
}

static void each_press_swims_up_by_stroke_height_however_short(void **state)
{
    for (int32_t i = 0; i < 2; i++) {
        scene s = pool(MC_STYLE_PLATFORMER, 200);
        hold(&s, 0, 1);
        int32_t start = s.actor.y;
        assert_int_equal(hold(&s, MC_JUMP, 1), MC_EVENT_JUMPED);
        int32_t risen = start - s.actor.y;
        assert_int_equal(risen + highest_rise(&s, i ? MC_JUMP : 0, 60), 24);
        assert_int_equal(s.actor.mode, MC_MODE_SWIM);
        scene_destroy(&s);
    }
}

static void it_swims_and_wades_at_swim_speed(void **state)
{
    const int32_t cases[][2] = {{MC_STYLE_PLATFORMER, 140},
                                {MC_STYLE_PLATFORMER, 256},
                                {MC_STYLE_CLASSIC, 256},
                                {MC_STYLE_TOPDOWN, 140}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        scene s = pool(cases[i][0], cases[i][1]);
        hold(&s, MC_RIGHT, 10);
        int32_t x = s.actor.x;
        hold(&s, MC_RIGHT, 40);
        assert_int_equal(s.actor.x, x + 60);
        assert_int_equal(s.events.ground_categories & MC_WATER, i ? MC_WATER : 0);
        scene_destroy(&s);
    }
}

static void it_leaves_by_a_full_jump_that_reaches_the_bank(void **state)
{
    scene s = pool(MC_STYLE_PLATFORMER, 120);
    scene_place(&s, 40, 120);
    hold(&s, 0, 1);
    int32_t last = s.actor.y;
    while (!(hold(&s, MC_JUMP, 1) & MC_EVENT_LEFT_WATER))
        last = s.actor.y;
    assert_between(last, 106, 108);
    int32_t risen = last - s.actor.y;
    assert_int_equal(risen + highest_rise(&s, MC_JUMP, 22), 64);
    hold_until(&s, MC_LEFT, MC_EVENT_LANDED, 60);
    assert_int_equal(s.actor.y, 96);
    scene_destroy(&s);
}

static void it_sinks_out_of_hanging_water_and_stays_in_under_a_ceiling(void **state)
{
    scene s = scene_from_tiles(32,    //
                               "###", //
                               "WWW", //
                               "WWW", //
                               "...", //
                               "###");
    scene_place(&s, 48, 60);
    hold(&s, 0, 1);
    assert_int_equal(hold(&s, MC_JUMP, 6), MC_EVENT_JUMPED | MC_EVENT_HIT_CEILING);
    assert_int_equal(s.actor.mode, MC_MODE_SWIM);
    hold_until(&s, 0, MC_EVENT_LEFT_WATER, 100);
    assert_actor_at(&s, MC_MODE_FALL, 48, 96 + 13);
    scene_destroy(&s);
}

static void under_water_one_way_platforms_slopes_and_lifts_hold_it(void **state)
{
    scene s = pool(MC_STYLE_PLATFORMER, 140);
    int32_t lift;
    world_paint(s.world, MC_ONE_WAY, (mc_rect){80, 160, 40, 1});
    assert_ok(mc_world_add_rect(s.world, (mc_rect){80, 200, 40, 4}, MC_SOLID, &lift));
    world_paint_ramp(s.world, MC_SOLID, (mc_point){200, 256}, (mc_point){320, 196}, 90);
    hold_until(&s, 0, MC_EVENT_LANDED, 30);
    assert_standing_at(&s, 100, 160);
    assert_int_equal(hold(&s, MC_DOWN | MC_JUMP, 1), MC_EVENT_DROPPED);
    hold_until(&s, 0, MC_EVENT_LANDED, 50);
    hold_with_lift(&s, 0, 50, lift, (mc_point){2, 0});
    assert_standing_at(&s, 200, 200);
    hold(&s, MC_RIGHT, 200);
    assert_standing_at(&s, 314, 196);
    scene_destroy(&s);
}

static void without_the_ability_water_is_only_reported(void **state)
{
    scene s = pool(MC_STYLE_PLATFORMER, 0);
    s.abilities.swimming = 0;
    scene_retune(&s);
    assert_int_equal(hold(&s, 0, 60), MC_EVENT_LANDED);
    assert_standing_at(&s, 100, 256);
    assert_int_equal(s.events.touched, MC_WATER);
    scene_destroy(&s);
}

static void a_jump_off_the_bottom_swims_at_once_and_enters_nothing(void **state)
{
    scene s = pool(MC_STYLE_PLATFORMER, 256);
    assert_int_equal(hold(&s, MC_JUMP, 1), MC_EVENT_JUMPED);
    assert_int_equal(s.actor.mode, MC_MODE_SWIM);
    assert_int_equal(hold(&s, 0, 200), MC_EVENT_LANDED);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_off_the_bottom_swims_at_once_and_enters_nothing),
        cmocka_unit_test(a_fall_into_water_sinks_at_sink_speed_to_the_bottom),
        cmocka_unit_test(each_press_swims_up_by_stroke_height_however_short),
        cmocka_unit_test(it_swims_and_wades_at_swim_speed),
        cmocka_unit_test(it_leaves_by_a_full_jump_that_reaches_the_bank),
        cmocka_unit_test(it_sinks_out_of_hanging_water_and_stays_in_under_a_ceiling),
        cmocka_unit_test(under_water_one_way_platforms_slopes_and_lifts_hold_it),
        cmocka_unit_test(without_the_ability_water_is_only_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
