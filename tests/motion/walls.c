#include "support/scene.h"

/* A shaft from x = 100 to 159, with the actor in mid-air against its right wall. */
static scene shaft(void)
{
    scene s = scene_with_floor(300, 1000, 900);
    world_paint(s.world, MC_SOLID, (mc_rect){80, 100, 20, 800});
    world_paint(s.world, MC_SOLID, (mc_rect){160, 100, 20, 800});
    s.abilities.wall_slide_speed = MC_FIXED(1.5);
    s.abilities.wall_jump_height = 48;
    scene_retune(&s);
    scene_place(&s, 154, 500);
    return s;
}

static void steering_into_a_wall_slides_down_it_at_its_speed(void **state)
{
    scene s = shaft();
    /* It begins once five ticks of gravity have brought it to that speed. */
    assert_between(hold_until(&s, MC_RIGHT, MC_EVENT_WALL_SLID, 20), 6, 7);
    int32_t y = s.actor.y;
    assert_int_equal(hold(&s, MC_RIGHT, 40), 0);
    assert_actor_at(&s, MC_MODE_WALL_SLIDE, 154, y + 60);
    assert_int_equal(s.actor.way_x, 1);
    hold_until(&s, MC_RIGHT, MC_EVENT_LANDED, 300);
    assert_int_equal(s.events.impact_speed, MC_FIXED(1.5));
    assert_standing_at(&s, 154, 900);
    scene_destroy(&s);
}

static void a_slide_faces_its_wall_and_ends_with_the_steering_or_the_wall(void **state)
{
    scene s = shaft();
    mc_mask_carve_rect(mc_world_edit_layer(s.world, MC_SOLID), (mc_rect){80, 600, 20, 300}, NULL,
                       NULL);
    scene_place(&s, 106, 400);
    hold(&s, 0, 20);
    assert_int_equal(hold(&s, MC_LEFT, 1), MC_EVENT_WALL_SLID);
    assert_int_equal(s.actor.facing, -1);
    hold(&s, 0, 1);
    assert_int_equal(s.actor.mode, MC_MODE_FALL);
    assert_between(s.actor.speed_y, MC_FIXED(1.2), MC_FIXED(1.8));
    hold_until(&s, MC_LEFT, MC_EVENT_WALL_SLID, 3);
    while (s.actor.mode == MC_MODE_WALL_SLIDE)
        hold(&s, MC_LEFT, 1);
    /* Less than a quarter of its height is left beside the wall. */
    assert_between(s.actor.y, 618, 621);
    scene_destroy(&s);
}

static void a_slide_lands_on_a_one_way_platform_and_follows_a_moving_wall(void **state)
{
    scene s = shaft();
    int32_t wall;
    world_paint(s.world, MC_ONE_WAY, (mc_rect){100, 540, 60, 1});
    hold_until(&s, MC_RIGHT, MC_EVENT_LANDED, 60);
    assert_standing_at(&s, 154, 540);
    assert_ok(mc_world_add_rect(s.world, (mc_rect){260, 100, 20, 700}, MC_SOLID, &wall));
    scene_place(&s, 254, 300);
    hold_until(&s, MC_RIGHT, MC_EVENT_WALL_SLID, 20);
    int32_t y = s.actor.y;
    assert_int_equal(hold_with_lift(&s, MC_RIGHT, 20, wall, (mc_point){-1, 0}), MC_EVENT_PUSHED);
    assert_actor_at(&s, MC_MODE_WALL_SLIDE, 234, y + 30);
    scene_destroy(&s);
}

static void a_wall_jump_rises_its_height_and_flies_away_whatever_is_held(void **state)
{
    scene s = shaft();
    assert_int_equal(hold(&s, MC_RIGHT | MC_JUMP, 1), MC_EVENT_JUMPED | MC_EVENT_WALL_JUMPED);
    assert_int_equal(s.actor.mode, MC_MODE_WALL_JUMP);
    assert_int_equal(s.actor.facing, -1);
    hold(&s, MC_RIGHT | MC_JUMP, 7);
    assert_int_equal(s.actor.mode, MC_MODE_JUMP);
    assert_int_equal(s.actor.x, 154 - 20);
    assert_int_equal(s.actor.speed_x, s.tuning.run_speed);
    int32_t risen = 500 - s.actor.y;
    assert_int_equal(risen + highest_rise(&s, MC_JUMP, 40), 48);
    scene_destroy(&s);
}

static void a_sideways_impulse_ends_the_lock_but_not_the_rise(void **state)
{
    scene s = shaft();
    hold(&s, MC_JUMP, 2);
    mc_actor_impulse(&s.actor, s.controller, -MC_ONE, 0);
    assert_int_equal(s.actor.mode, MC_MODE_JUMP);
    int32_t risen = 500 - s.actor.y;
    assert_int_equal(risen + highest_rise(&s, MC_JUMP, 40), 48);
    scene_destroy(&s);
}

static void a_wall_jump_works_from_two_pixels_away_but_not_three(void **state)
{
    scene s = shaft();
    for (int32_t gap = 0; gap <= 3; gap++) {
        scene_place(&s, 154 - gap, 500);
        assert_int_equal((hold(&s, MC_JUMP, 1) & MC_EVENT_WALL_JUMPED) != 0, gap < 3);
    }
    scene_destroy(&s);
}

/* Steers at a wall, the one on the right or each in turn, and jumps whenever it touches. */
static int32_t count_wall_jumps(scene *s, bool alternate)
{
    int32_t jumps = 0;
    for (int32_t tick = 0; tick < 150; tick++) {
        bool left = alternate && jumps % 2;
        bool touches = mc_actor_walls(&s->actor, s->controller, s->world) &
                       (left ? MC_SIDE_LEFT : MC_SIDE_RIGHT);
        uint32_t jump = s->actor.speed_y < 0 || (touches && tick % 2) ? MC_JUMP : 0;
        jumps += (hold(s, (left ? MC_LEFT : MC_RIGHT) | jump, 1) & MC_EVENT_WALL_JUMPED) != 0;
    }
    return jumps;
}

static void one_wall_is_climbed_only_with_wall_jump_same_side(void **state)
{
    for (int32_t i = 0; i < 4; i++) {
        scene s = shaft();
        bool alternate = i & 2;
        s.abilities.wall_jump_same_side = i & 1;
        scene_retune(&s);
        int32_t jumps = count_wall_jumps(&s, alternate);
        assert_true(i == 0 ? jumps == 1 : jumps >= 5);
        assert_int_equal(s.actor.y<400, i> 0);
        scene_destroy(&s);
    }
}

static void a_wall_jump_spares_the_air_jump_and_coyote_time_comes_first(void **state)
{
    scene s = shaft();
    s.tuning.air_jumps = 1;
    scene_retune(&s);
    hold(&s, MC_JUMP, 10);
    hold(&s, 0, 1);
    assert_int_equal(hold(&s, MC_JUMP, 1), MC_EVENT_JUMPED | MC_EVENT_AIR_JUMPED);
    scene_place(&s, 170, 100);
    world_paint(s.world, MC_SOLID, (mc_rect){196, 0, 20, 300});
    hold_until(&s, MC_RIGHT, MC_EVENT_LEFT_GROUND, 30);
    hold(&s, MC_RIGHT, 3);
    assert_int_equal(mc_actor_walls(&s.actor, s.controller, s.world), MC_SIDE_RIGHT);
    assert_int_equal(hold(&s, MC_JUMP, 1), MC_EVENT_JUMPED);
    scene_destroy(&s);
}

static void a_press_on_a_spring_beside_a_wall_does_not_cut_its_throw_short(void **state)
{
    scene s = shaft();
    world_paint(s.world, MC_SPRING, (mc_rect){100, 900, 60, 4});
    hold_until(&s, 0, MC_EVENT_SPRUNG, 100);
    assert_int_equal(highest_rise(&s, MC_JUMP, 40), 128);
    scene_destroy(&s);
}

static void the_maps_edges_are_no_walls(void **state)
{
    scene s = shaft();
    scene_place(&s, 6, 500);
    assert_int_equal(mc_actor_walls(&s.actor, s.controller, s.world), 0);
    assert_int_equal(hold(&s, MC_LEFT, 20) | hold(&s, MC_LEFT | MC_JUMP, 5), MC_EVENT_HIT_WALL);
    scene_destroy(&s);
}

static void touching_a_wall_is_told_by_side_and_slopes_and_steps_are_none(void **state)
{
    scene s = scene_from_tiles(12,            //
                               "#.#........", //
                               "#.#......./", //
                               "#.#....../#", //
                               "###########");
    world_paint(s.world, MC_SOLID, (mc_rect){70, 32, 6, 4});
    const int32_t cases[][2] = {
        {18, MC_SIDE_LEFT | MC_SIDE_RIGHT}, {42, MC_SIDE_LEFT}, {43, 0}, {64, 0}, {108, 0}};
    for (int32_t i = 0; i < COUNT(cases); i++) {
        scene_lower(&s, cases[i][0], 0);
        assert_int_equal(mc_actor_walls(&s.actor, s.controller, s.world), cases[i][1]);
    }
    for (int32_t style = MC_STYLE_CLASSIC; style <= MC_STYLE_TOPDOWN; style++) {
        s.tuning.style = style;
        scene_retune(&s);
        scene_place(&s, 42, 30);
        assert_int_equal(mc_actor_walls(&s.actor, s.controller, s.world),
                         style == MC_STYLE_TOPDOWN ? MC_SIDE_LEFT : 0);
    }
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steering_into_a_wall_slides_down_it_at_its_speed),
        cmocka_unit_test(a_slide_faces_its_wall_and_ends_with_the_steering_or_the_wall),
        cmocka_unit_test(a_slide_lands_on_a_one_way_platform_and_follows_a_moving_wall),
        cmocka_unit_test(a_wall_jump_rises_its_height_and_flies_away_whatever_is_held),
        cmocka_unit_test(a_sideways_impulse_ends_the_lock_but_not_the_rise),
        cmocka_unit_test(a_wall_jump_works_from_two_pixels_away_but_not_three),
        cmocka_unit_test(one_wall_is_climbed_only_with_wall_jump_same_side),
        cmocka_unit_test(a_wall_jump_spares_the_air_jump_and_coyote_time_comes_first),
        cmocka_unit_test(a_press_on_a_spring_beside_a_wall_does_not_cut_its_throw_short),
        cmocka_unit_test(the_maps_edges_are_no_walls),
        cmocka_unit_test(touching_a_wall_is_told_by_side_and_slopes_and_steps_are_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
