/* Moving solids carry, push and crush. */
#include "support/scene.h"

static int32_t add(scene *s, mc_rect rect, uint32_t categories)
{
    int32_t id;
    assert_ok(mc_world_add_rect(s->world, rect, categories, &id));
    return id;
}

static uint32_t move(scene *s, int32_t id, int32_t dx, int32_t dy, uint32_t buttons)
{
    mc_world_begin_tick(s->world);
    assert_ok(mc_world_move_solid(s->world, id, dx, dy));
    return hold(s, buttons, 1);
}

static void a_rider_walks_at_a_fixed_offset_at_any_speed(void **state)
{
    static const int32_t speeds[] = {1, 3, 11, 40, 200};
    for (int32_t i = 0; i < 4 * 9 * COUNT(speeds); i++) {
        scene s = scene_with_floor(2000, 2000, 2000);
        s.tuning.style = i % 2;
        scene_retune(&s);
        int32_t lift = add(&s, (mc_rect){980, 1000, 40, 1 + i % 7}, i & 2 ? MC_ONE_WAY : MC_SOLID);
        int32_t speed = speeds[i / 36], dx = (i / 4 % 3 - 1) * speed, dy = (i / 12 % 3 - 1) * speed;
        scene_place(&s, 990, 1000);
        for (int32_t tick = 0; tick < 16; tick++) {
            int32_t way = tick & 4 ? -1 : 1;
            assert_int_equal(move(&s, lift, dx * way, dy * way, 0), 0);
            mc_rect rect = mc_world_solid_rect(s.world, lift);
            assert_standing_at(&s, rect.x + 10, rect.y);
            assert_int_equal(s.events.ground, lift);
        }
        scene_destroy(&s);
    }
}

static void a_rider_runs_and_jumps_as_it_does_on_the_ground(void **state)
{
    scene s = scene_with_floor(600, 600, 600), still = scene_with_floor(600, 600, 300);
    int32_t lift = add(&s, (mc_rect){100, 300, 200, 8}, MC_SOLID);
    scene_place(&s, 120, 300);
    scene_place(&still, 120, 300);
    for (int32_t tick = 1; tick <= 40; tick++) {
        uint32_t buttons = MC_RIGHT | (tick == 40 ? MC_JUMP : 0);
        assert_int_equal(move(&s, lift, -1, 3, buttons), hold(&still, buttons, 1));
        assert_actor_at(&s, still.actor.mode, still.actor.x - tick, still.actor.y + 3 * tick);
    }
    scene_destroy(&s);
    scene_destroy(&still);
}

static void a_lift_picks_up_from_a_floor_and_sets_down_on_it(void **state)
{
    for (int32_t i = 0; i < 4 * 30; i++) {
        scene s = scene_with_floor(100, 400, 400);
        int32_t speed = 1 + i / 4;
        world_paint(s.world, i & 1 ? MC_ONE_WAY : MC_SOLID, (mc_rect){0, 200, 100, 2});
        int32_t lift = add(&s, (mc_rect){30, 203, 40, 2}, i & 2 ? MC_ONE_WAY : MC_SOLID);
        scene_place(&s, 50, 200);
        for (int32_t tick = 0; tick < 10; tick++) {
            uint32_t flags = move(&s, lift, 0, tick < 5 ? -speed : speed, 0);
            assert_int_equal(flags & ~MC_EVENT_PUSHED, 0);
            int32_t top = mc_world_solid_rect(s.world, lift).y;
            assert_standing_at(&s, 50, top < 200 ? top : 200);
        }
        scene_destroy(&s);
    }
}

static void a_rising_lift_never_passes_through_a_faller(void **state)
{
    for (int32_t i = 2; i < 400; i++) {
        scene s = scene_with_floor(100, 900, 900);
        int32_t lift = add(&s, (mc_rect){30, 800, 40, 1}, i & 1 ? MC_ONE_WAY : MC_SOLID);
        scene_place(&s, 50, 500);
        while (!(move(&s, lift, 0, -i / 2, 0) & MC_EVENT_LANDED))
            assert_true(s.actor.y < mc_world_solid_rect(s.world, lift).y);
        assert_standing_at(&s, 50, mc_world_solid_rect(s.world, lift).y);
        scene_destroy(&s);
    }
}

static void a_thin_pusher_shoves_over_bumps_at_any_speed(void **state)
{
    for (int32_t speed = 1; speed <= 200; speed++) {
        scene s = scene_with_floor(900, 110, 100);
        world_paint(s.world, MC_SOLID, (mc_rect){120, 97, 900, 3});
        int32_t wall = add(&s, (mc_rect){93, 50, 1, 50}, MC_SOLID);
        scene_place(&s, 100, 100);
        while (s.actor.x < 300) {
            assert_int_equal(move(&s, wall, speed, 0, 0), MC_EVENT_PUSHED);
            assert_int_equal(s.actor.x, mc_world_solid_rect(s.world, wall).x + 7);
        }
        assert_int_equal(s.actor.y, 97);
        scene_destroy(&s);
    }
}

static void a_squeeze_crushes_without_a_teleport(void **state)
{
    /* A room with walls one pixel thick, and a press from each side. */
    static const mc_rect walls[] = {
        {200, 200, 101, 1}, {200, 300, 101, 1}, {200, 200, 1, 101}, {300, 200, 1, 101}};
    static const mc_point ways[] = {{0, 1}, {0, -1}, {1, 0}, {-1, 0}};
    static const mc_point ends[] = {{250, 300}, {250, 225}, {294, 300}, {207, 300}};
    for (int32_t i = 0; i < 4 * 200; i++) {
        scene s = scene_with_floor(500, 500, 500);
        int32_t side = i % 4, speed = 1 + i / 4, ticks = 0;
        for (int32_t j = 0; j < 4; j++)
            world_paint(s.world, MC_SOLID, walls[j]);
        int32_t press = add(&s, walls[side], MC_SOLID);
        scene_place(&s, 250, 300);
        while (!(move(&s, press, ways[side].x * speed, ways[side].y * speed, 0) & MC_EVENT_CRUSHED))
            assert_true(++ticks < 100);
        assert_int_equal(ticks, (side < 2 ? 99 - 24 : 99 - 12) / speed);
        assert_true(s.events.flags & MC_EVENT_DIED);
        assert_actor_at(&s, MC_MODE_DEAD, ends[side].x, ends[side].y);
        scene_destroy(&s);
    }
}

static void a_wall_or_a_ceiling_only_brushes_a_rider_off(void **state)
{
    scene s = scene_with_floor(300, 310, 300);
    world_paint(s.world, MC_SOLID, (mc_rect){200, 50, 5, 50});
    int32_t lift = add(&s, (mc_rect){150, 100, 40, 4}, MC_SOLID);
    scene_place(&s, 170, 100);
    for (int32_t tick = 0; tick < 60; tick++)
        move(&s, lift, 5, 0, 0);
    assert_standing_at(&s, 194, 300);

    lift = add(&s, (mc_rect){180, 200, 40, 4}, MC_ONE_WAY);
    scene_place(&s, 200, 200);
    for (int32_t tick = 0; tick < 80; tick++)
        move(&s, lift, 0, -3, 0);
    assert_standing_at(&s, 200, 300);
    scene_destroy(&s);
}

static void a_cabin_of_four_solids_carries_its_rider_unharmed(void **state)
{
    static const mc_rect parts[] = {
        {480, 470, 40, 2}, {480, 500, 40, 2}, {480, 470, 2, 32}, {518, 470, 2, 32}};
    for (int32_t i = 0; i < 9 * 60; i++) {
        scene s = scene_with_floor(1000, 1000, 1000);
        int32_t dx = (i % 3 - 1) * (1 + i / 9), dy = (i / 3 % 3 - 1) * (1 + i / 9);
        for (int32_t j = 0; j < 4; j++)
            add(&s, parts[j], MC_SOLID);
        scene_place(&s, 500, 500);
        for (int32_t tick = 1; tick <= 4; tick++) {
            mc_world_begin_tick(s.world);
            for (int32_t id = 1; id <= 4; id++)
                assert_ok(mc_world_move_solid(s.world, id, dx, dy));
            assert_int_equal(hold(&s, 0, 1), 0);
            assert_standing_at(&s, 500 + tick * dx, 500 + tick * dy);
        }
        scene_destroy(&s);
    }
}

static void a_shaped_solid_is_ridden_and_walked_like_terrain(void **state)
{
    scene s = scene_with_floor(600, 600, 600);
    mc_mask *ball;
    int32_t id;
    assert_ok(mc_mask_create(201, 201, NULL, &ball));
    mc_mask_fill_circle(ball, 100, 100, 100, NULL);
    assert_ok(mc_world_add_mask(s.world, ball, 100, 200, MC_SOLID, &id));
    mc_mask_destroy(ball);
    scene_lower(&s, 150, 50);
    for (int32_t tick = 0; tick < 40; tick++) {
        assert_int_equal(move(&s, id, 3, tick & 8 ? 5 : -5, MC_RIGHT), 0);
        assert_int_equal(s.events.ground, id);
    }
    assert_between(s.actor.x, 150 + 120 + 80, 150 + 120 + 100);
    scene_destroy(&s);
}

static void a_hanging_actor_goes_with_its_ledge(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        scene s = scene_with_floor(400, 400, 400);
        int32_t lift = add(&s, (mc_rect){200, 200, 40, 20}, MC_SOLID);
        s.tuning.style = style;
        s.tuning.ledge_grab = 1;
        scene_retune(&s);
        scene_place(&s, 194, 210);
        hold_until(&s, MC_RIGHT, MC_EVENT_GRABBED, 1);
        for (int32_t tick = 1; tick <= 9; tick++)
            assert_int_equal(move(&s, lift, tick < 5 ? 7 : -7, -4, 0), 0);
        assert_actor_at(&s, MC_MODE_HANG, 187, 174);
        assert_int_equal(move(&s, lift, 7, 0, MC_UP), MC_EVENT_CLIMBED);
        assert_int_equal(s.events.ground, lift);
        scene_destroy(&s);
    }
}

static void a_thin_moving_hazard_kills_at_any_speed(void **state)
{
    for (int32_t i = 0; i < 3 * 200; i++) {
        scene s = scene_with_floor(600, 110, 100);
        s.tuning.style = i % 3;
        scene_retune(&s);
        int32_t blade = add(&s, (mc_rect){50, 0, 1, 100}, MC_HAZARD);
        scene_place(&s, 300, 100);
        while (mc_world_solid_rect(s.world, blade).x < 294) {
            assert_int_equal(s.actor.mode, MC_MODE_WALK);
            move(&s, blade, 1 + i / 3, 0, 0);
        }
        assert_int_equal(s.events.flags, MC_EVENT_DIED);
        scene_destroy(&s);
    }
}

static void a_solid_that_is_placed_or_switched_off_carries_nothing(void **state)
{
    scene s = scene_with_floor(300, 210, 200);
    int32_t lift = add(&s, (mc_rect){100, 100, 40, 4}, MC_SOLID);
    scene_place(&s, 120, 100);
    mc_world_begin_tick(s.world);
    assert_ok(mc_world_place_solid(s.world, lift, 105, 100));
    hold(&s, 0, 1);
    assert_standing_at(&s, 120, 100);
    assert_ok(mc_world_enable_solid(s.world, lift, false));
    assert_int_equal(move(&s, lift, 5, 0, 0), MC_EVENT_LEFT_GROUND);
    assert_int_equal(s.actor.x, 120);
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rider_walks_at_a_fixed_offset_at_any_speed),
        cmocka_unit_test(a_rider_runs_and_jumps_as_it_does_on_the_ground),
        cmocka_unit_test(a_lift_picks_up_from_a_floor_and_sets_down_on_it),
        cmocka_unit_test(a_rising_lift_never_passes_through_a_faller),
        cmocka_unit_test(a_thin_pusher_shoves_over_bumps_at_any_speed),
        cmocka_unit_test(a_squeeze_crushes_without_a_teleport),
        cmocka_unit_test(a_wall_or_a_ceiling_only_brushes_a_rider_off),
        cmocka_unit_test(a_cabin_of_four_solids_carries_its_rider_unharmed),
        cmocka_unit_test(a_shaped_solid_is_ridden_and_walked_like_terrain),
        cmocka_unit_test(a_hanging_actor_goes_with_its_ledge),
        cmocka_unit_test(a_thin_moving_hazard_kills_at_any_speed),
        cmocka_unit_test(a_solid_that_is_placed_or_switched_off_carries_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
