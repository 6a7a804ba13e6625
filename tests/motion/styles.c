/* The classic and topdown styles. */
#include "support/scene.h"

#include <math.h>
#include <stdlib.h>

#define DEGREE (3.14159265358979 / 180)

static scene styled(int32_t style, int32_t size, int32_t floor)
{
    scene s = scene_with_floor(size, size, floor);
    s.tuning.style = style;
    scene_retune(&s);
    return s;
}

static void classic_holds_to_ground_within_its_height_and_falls_past_it(void **state)
{
    for (int32_t step = 1; step <= 25; step++) {
        scene s = styled(MC_STYLE_CLASSIC, 200, 150);
        world_paint(s.world, MC_SOLID, (mc_rect){100, 150 - step, 100, 1});
        scene_place(&s, 80, 150);
        assert_int_equal(hold(&s, MC_RIGHT, 20), 0);
        assert_int_equal(s.actor.y, step <= 24 ? 150 - step : 150);
        scene_place(&s, 120, 150 - step);
        assert_int_equal(hold(&s, MC_LEFT, 20) & MC_EVENT_LEFT_GROUND,
                         step <= 24 ? 0 : MC_EVENT_LEFT_GROUND);
        scene_destroy(&s);
    }
}

static void classic_stands_by_its_middle_alone(void **state)
{
    scene s = styled(MC_STYLE_CLASSIC, 200, 190);
    world_paint(s.world, MC_SOLID, (mc_rect){100, 100, 1, 1});
    for (int32_t x = 99; x <= 101; x++)
        assert_int_equal(mc_controller_can_stand(s.controller, s.world, x, 100), x == 100);
    scene_place(&s, 100, 100);
    mc_actor_ray rays[3];
    assert_int_equal(mc_actor_rays(&s.actor, s.controller, s.world, 100, rays, 3), 1);
    assert_int_equal(rays[0].from.y, 76);
    assert_int_equal(rays[0].length, 24);
    scene_destroy(&s);
}

static void classic_rises_through_terrain_and_is_placed_on_what_its_ray_finds(void **state)
{
    /* The jump takes its head to row 112. */
    for (int32_t row = 105; row < 170; row++) {
        scene s = styled(MC_STYLE_CLASSIC, 210, 200);
        world_paint(s.world, MC_SOLID, (mc_rect){0, row, 210, 1});
        scene_place(&s, 100, 200);
        assert_int_equal(hold(&s, MC_JUMP, 60), MC_EVENT_JUMPED | MC_EVENT_LANDED);
        assert_standing_at(&s, 100, row >= 112 ? row : 200);
        scene_destroy(&s);
    }
}

static void topdown_has_no_gravity_and_one_speed_in_every_direction(void **state)
{
    scene s = styled(MC_STYLE_TOPDOWN, 1000, 1000);
    for (uint32_t buttons = 0; buttons < 32; buttons++) {
        int32_t dx = !!(buttons & MC_RIGHT) - !!(buttons & MC_LEFT);
        int32_t dy = !!(buttons & MC_DOWN) - !!(buttons & MC_UP);
        int32_t each = dx && dy ? 177 : 250;
        scene_place(&s, 500, 500);
        hold(&s, buttons, 10);
        mc_actor start = s.actor;
        assert_int_equal(hold(&s, buttons, 100), 0);
        assert_int_equal(s.actor.mode, MC_MODE_WALK);
        assert_between(s.actor.x - start.x, dx * each - abs(dx), dx * each + abs(dx));
        assert_between(s.actor.y - start.y, dy * each - abs(dy), dy * each + abs(dy));
    }
    scene_destroy(&s);
}

static void topdown_slides_along_a_straight_wall_and_stops_in_a_corner(void **state)
{
    scene s = scene_from_tiles(32,        //
                               "#######", //
                               "#.....#", //
                               "#@....#", //
                               "#######");
    s.tuning.style = MC_STYLE_TOPDOWN;
    scene_retune(&s);
    assert_int_equal(hold(&s, MC_UP, 60), MC_EVENT_HIT_WALL);
    assert_standing_at(&s, 48, 56);
    assert_int_equal(hold(&s, MC_UP | MC_RIGHT, 50), 0);
    assert_between(s.actor.x, 48 + 75, 48 + 89);
    assert_false(hold(&s, MC_UP | MC_RIGHT, 100) & ~MC_EVENT_HIT_WALL);
    assert_int_equal(hold(&s, MC_UP | MC_RIGHT, 100), 0);
    assert_standing_at(&s, 186, 56);
    scene_destroy(&s);
}

/* All that is on the far side of a line through (300, 300), whose normal points at `degrees`. */
static scene angled_wall(int32_t degrees)
{
    scene s = styled(MC_STYLE_TOPDOWN, 600, 600);
    double x = 2000 * cos(degrees * DEGREE), y = 2000 * sin(degrees * DEGREE);
    const mc_point corners[] = {{(int32_t)(300 - y), (int32_t)(300 + x)},
                                {(int32_t)(300 + y), (int32_t)(300 - x)},
                                {(int32_t)(300 + x), (int32_t)(300 + y)}};
    mc_mask_fill_polygon(mc_world_edit_layer(s.world, MC_SOLID), corners, 3, NULL);
    scene_place(&s, (int32_t)(300 - x / 100), (int32_t)(312 - y / 100));
    return s;
}

static void topdown_slides_along_angled_walls_without_gaining_speed_or_shaking(void **state)
{
    static const uint32_t ways[] = {MC_RIGHT, MC_RIGHT | MC_DOWN, MC_DOWN, MC_DOWN | MC_LEFT,
                                    MC_LEFT,  MC_LEFT | MC_UP,    MC_UP,   MC_UP | MC_RIGHT};
    for (int32_t degrees = 0; degrees < 360; degrees += 3) {
        scene s = angled_wall(degrees);
        mc_actor origin = s.actor;
        for (int32_t way = 0; way < 8; way++) {
            int32_t off = (way * 45 - degrees + 540) % 360 - 180;
            if (abs(off) > 80)
                continue;
            s.actor = origin;
            hold(&s, ways[way], 30);
            mc_actor start = s.actor;
            int32_t path = 0;
            for (int32_t tick = 0; tick < 60; tick++) {
                mc_actor before = s.actor;
                hold(&s, ways[way], 1);
                path += abs(s.actor.x - before.x) + abs(s.actor.y - before.y);
            }
            int32_t dx = s.actor.x - start.x, dy = s.actor.y - start.y;
            double along = (dy * cos(degrees * DEGREE) - dx * sin(degrees * DEGREE)) / 150;
            double ideal = sin(off * DEGREE);
            assert_int_equal(path, abs(dx) + abs(dy));
            assert_between(hypot(dx, dy), 0, 153);
            if (abs(off) > 20)
                assert_true(along / ideal > 0.6);
        }
        scene_destroy(&s);
    }
}

static void topdown_is_steered_into_a_doorway(void **state)
{
    scene s = styled(MC_STYLE_TOPDOWN, 200, 200);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 94, 8});
    world_paint(s.world, MC_SOLID, (mc_rect){106, 100, 94, 8});
    for (int32_t miss = -6; miss <= 6; miss++) {
        scene_place(&s, 100 + miss, 80);
        hold(&s, MC_DOWN, 30);
        assert_int_equal(s.actor.y > 100, abs(miss) <= s.tuning.corner_nudge);
    }
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_holds_to_ground_within_its_height_and_falls_past_it),
        cmocka_unit_test(classic_stands_by_its_middle_alone),
        cmocka_unit_test(classic_rises_through_terrain_and_is_placed_on_what_its_ray_finds),
        cmocka_unit_test(topdown_has_no_gravity_and_one_speed_in_every_direction),
        cmocka_unit_test(topdown_slides_along_a_straight_wall_and_stops_in_a_corner),
        cmocka_unit_test(topdown_slides_along_angled_walls_without_gaining_speed_or_shaking),
        cmocka_unit_test(topdown_is_steered_into_a_doorway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
