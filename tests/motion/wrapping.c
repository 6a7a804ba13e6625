/* Sides that wrap. */
#include "motion/game.h"

#define LAYERS (MC_ONE_WAY | MC_HAZARD | MC_SENSOR(0))
#define HEIGHT 260

static scene ring(void)
{
    scene s = scene_with_floor(200, 400, 300);
    assert_ok(mc_world_set_edges(s.world, MC_EDGE_WRAP, MC_EDGE_OPEN, MC_EDGE_KILL));
    return s;
}

static void a_walker_comes_in_at_the_other_side_at_full_speed(void **state)
{
    for (int32_t i = 0; i < 6; i++) {
        scene s = ring();
        s.tuning.style = i / 2;
        s.tuning.acceleration = s.tuning.run_speed;
        scene_retune(&s);
        scene_place(&s, 100, 300);
        assert_int_equal(hold(&s, i % 2 ? MC_LEFT : MC_RIGHT, 60), MC_EVENT_WRAPPED);
        assert_standing_at(&s, i % 2 ? 150 : 50, 300);
        scene_destroy(&s);
    }
}

static void a_door_and_its_key_act_across_the_seam(void **state)
{
    game g = game_from(ring(), "level.sides=wrap", "level.spawn=150,300", "door d.rect=0,0,4,300",
                       "door d.opens_on=key", "item key.rect=100,290,4,4", "goal g.rect=4,290,1,1");
    assert_int_equal(press(&g, MC_RIGHT, 60), MC_EVENT_HIT_WALL);
    assert_standing_at(&g.play, 194, 300);
    assert_true(press(&g, MC_LEFT, 45) & MC_EVENT_DOOR);
    assert_int_equal(press(&g, MC_RIGHT, 100), MC_EVENT_GOAL);
    assert_int_equal(g.play.actor.x, 199);
    mc_level_destroy(g.level);
}

static void a_platform_carries_its_rider_across_the_seam(void **state)
{
    game g = game_from(ring(), "level.sides=wrap", "level.spawn=170,200",
                       "platform p.rect=150,200,40,4", "platform p.to=250,200");
    assert_int_equal(press(&g, 0, 100), MC_EVENT_WRAPPED);
    assert_standing_at(&g.play, 70, 200);
    assert_int_equal(press(&g, 0, 100), MC_EVENT_WRAPPED);
    assert_standing_at(&g.play, 170, 200);
    mc_level_destroy(g.level);
}

static void arriving_in_a_link_across_the_seam_does_not_take_it(void **state)
{
    game g = game_from(ring(), "level.sides=wrap", "level.spawn=198,300", "link a.rect=0,268,16,32",
                       "link a.to=100,300");
    assert_int_equal(press(&g, 0, 10), 0);
    press(&g, MC_LEFT, 10);
    assert_true(press(&g, MC_RIGHT, 30) & MC_EVENT_LINKED);
    mc_level_destroy(g.level);
}

static void a_patrol_goes_round_for_ever_and_knocks_across_the_seam(void **state)
{
    scene s = ring();
    world_paint(s.world, MC_SOLID, (mc_rect){90, 100, 20, 4});
    game g = game_from(s, "level.sides=wrap", "level.spawn=100,100", "patrol p.spawn=100,300",
                       "patrol p.speed=2");
    press(&g, 0, 10000);
    assert_int_equal(g.play.patrols[0].x, 100);
    assert_int_equal(g.play.patrols[0].y, 300);
    press(&g, 0, 45);
    mc_play_place(&g.play, g.level, 2, 300);
    assert_int_equal(press(&g, 0, 1), MC_EVENT_KNOCKED);
    mc_level_destroy(g.level);
}

/* The same map three times over, with open sides. Both get the same solids. */
static mc_world *tiled(uint64_t *seed, mc_world *world)
{
    int32_t width = mc_world_map_rect(world).w;
    scene s = scene_with_floor(3 * width, HEIGHT, HEIGHT);
    mc_controller_destroy(s.controller);
    assert_ok(mc_world_set_edges(world, MC_EDGE_WRAP, MC_EDGE_OPEN, MC_EDGE_WALL));
    assert_ok(mc_world_set_edges(s.world, MC_EDGE_OPEN, MC_EDGE_OPEN, MC_EDGE_WALL));
    for (int32_t i = 0; i < 3 * 32; i++) {
        uint32_t category = 1U << i / 3;
        mc_shape copy = {.kind = MC_SHAPE_MASK,
                         .mask = mc_world_layer(world, category),
                         .at = {i % 3 * width, 0}};
        if (copy.mask)
            assert_ok(mc_world_build_shape(s.world, &copy, category, NULL, NULL));
    }
    mc_rect lift = {width - 40, random_between(seed, 60, 200), 50, 6};
    uint32_t category = random_between(seed, 0, 1) ? MC_SOLID : MC_ONE_WAY;
    assert_ok(mc_world_add_rect(world, lift, category, NULL));
    for (int32_t i = 0; i < 3; i++)
        assert_ok(mc_world_add_rect(s.world, (mc_rect){lift.x + i * width, lift.y, lift.w, lift.h},
                                    category, NULL));
    return s.world;
}

/* A random map whose hills need not meet at the seam, with a one-way slope that does. */
static mc_world *random_ring(uint64_t *seed, int32_t width)
{
    mc_world *world = random_world(seed, width, HEIGHT, LAYERS);
    int32_t y = random_between(seed, 80, 160), rise = random_between(seed, -60, 60);
    strew_ability_layers(seed, world);
    for (int32_t x = 0; x <= width; x += width) {
        world_paint_ramp(world, MC_ONE_WAY, (mc_point){x - 40, y}, (mc_point){x + 40, y + rise}, 3);
        mc_mask_carve_circle(mc_world_edit_layer(world, MC_SOLID), x, y + 30, 50, NULL, NULL);
    }
    return world;
}

static void move_lifts(mc_world *world, int32_t count, int32_t tick)
{
    mc_world_begin_tick(world);
    for (int32_t id = 1; id <= count; id++)
        assert_ok(mc_world_move_solid(world, id, tick & 16 ? -2 : 2, tick & 32 ? -1 : 1));
}

static void an_actor_takes_the_same_path_as_on_the_map_tiled_three_times(void **state)
{
    int32_t crossings = 0;
    for (uint64_t round = 0; round < 150; round++) {
        uint64_t seed = round;
        int32_t width = random_between(&seed, 180, 260);
        mc_tuning tuning = random_tuning(
            &seed, round % 4 ? MC_STYLE_PLATFORMER : 1 + (int32_t)round / 4 % 2, false);
        scene s = scene_from_world(random_ring(&seed, width), &tuning);
        mc_world *wide = tiled(&seed, s.world);
        s.abilities = every_ability(&seed, false);
        scene_retune(&s);
        mc_input input = {0};
        for (int32_t tick = 0; tick < 1000; tick++) {
            if (tick % 100 == 0)
                scene_place(&s, random_between(&seed, -20, 20), 50);
            mc_actor twin = s.actor;
            mc_events events;
            twin.x += width;
            /* It has the id of whichever copy of the lift is under it. */
            twin.ground = twin.ground > 0 ? 1 + (s.actor.x > width / 2) : twin.ground;
            move_lifts(s.world, 1, tick);
            move_lifts(wide, 3, tick);
            input = random_dashing_input(&seed, input);
            uint32_t flags = mc_actor_tick(&s.actor, s.controller, s.world, input, &s.events);
            assert_int_equal(mc_actor_tick(&twin, s.controller, wide, input, &events),
                             flags & ~MC_EVENT_WRAPPED);
            assert_int_equal(events.touched, s.events.touched);
            assert_int_equal(events.ground_categories, s.events.ground_categories);
            twin.x %= width;
            twin.ground = twin.ground > 0 ? 1 : twin.ground;
            assert_memory_equal(&twin, &s.actor, sizeof twin);
            crossings += (flags & MC_EVENT_WRAPPED) != 0;
        }
        mc_world_destroy(wide);
        scene_destroy(&s);
    }
    assert_true(crossings > 500);
}

static void assert_queries_agree(uint64_t *seed, const mc_world *world, const mc_world *wide)
{
    int32_t width = mc_world_map_rect(world).w, dx = random_between(seed, -80, 80);
    int32_t dy = random_between(seed, -80, 80);
    mc_rect box = {random_between(seed, -30, 30), 0, 9, 5};
    box.y = random_between(seed, 0, HEIGHT);
    mc_rect twin = {box.x + width, box.y, box.w, box.h};
    mc_world_hit hit, due;
    mc_world_cast(world, (mc_point){box.x, box.y}, (mc_point){box.x + dx, box.y + dy}, MC_SOLID,
                  &hit);
    mc_world_cast(wide, (mc_point){twin.x, box.y}, (mc_point){twin.x + dx, box.y + dy}, MC_SOLID,
                  &due);
    assert_int_equal(hit.categories, due.categories);
    assert_int_equal(hit.last_free.x + width, due.last_free.x);
    assert_int_equal(hit.last_free.y, due.last_free.y);
    mc_move move, twin_move;
    assert_int_equal(mc_world_move(world, &box, dx, dy, MC_SOLID | MC_ONE_WAY, &move),
                     mc_world_move(wide, &twin, dx, dy, MC_SOLID | MC_ONE_WAY, &twin_move));
    assert_int_equal(move.touched, twin_move.touched);
    assert_int_equal(box.x + width, twin.x);
    assert_int_equal(box.y, twin.y);
}

/* Returns how often it crossed the seam. */
static int32_t assert_bodies_agree(uint64_t *seed, const mc_world *world, const mc_world *wide)
{
    int32_t width = mc_world_map_rect(world).w, crossings = 0;
    mc_body body = {.box = {20, 40, 4, 4}, .speed_x = random_between(seed, -9 * MC_ONE, 0)};
    for (int32_t tick = 0; tick < 100; tick++) {
        mc_body twin = body;
        twin.box.x += width;
        uint32_t flags = mc_body_tick(&body, NULL, world, NULL);
        assert_int_equal(mc_body_tick(&twin, NULL, wide, NULL), flags & ~MC_EVENT_WRAPPED);
        assert_between(body.box.x + 2, 0, width - 1);
        assert_int_equal((twin.box.x - body.box.x) % width, 0);
        assert_int_equal(twin.box.y, body.box.y);
        crossings += (flags & MC_EVENT_WRAPPED) != 0;
    }
    return crossings;
}

static void queries_and_bodies_meet_what_they_would_on_the_tiled_map(void **state)
{
    int32_t crossings = 0;
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        mc_world *world = random_ring(&seed, 180 + (int32_t)round), *wide = tiled(&seed, world);
        for (int32_t i = 0; i < 500; i++)
            assert_queries_agree(&seed, world, wide);
        crossings += assert_bodies_agree(&seed, world, wide);
        mc_world_destroy(wide);
        mc_world_destroy(world);
    }
    assert_true(crossings > 30);
}

static void a_map_narrower_than_the_actor_and_queries_far_outside_end(void **state)
{
    scene s = scene_with_floor(3, 100, 80);
    assert_ok(mc_world_set_edges(s.world, MC_EDGE_WRAP, MC_EDGE_OPEN, MC_EDGE_KILL));
    scene_place(&s, INT32_MIN, 20);
    hold(&s, MC_RIGHT, 60);
    assert_between(s.actor.x, 0, 2);
    assert_int_equal(s.actor.y, 80);
    assert_false(
        mc_world_cast(s.world, (mc_point){INT32_MIN, 9}, (mc_point){INT32_MAX, 9}, MC_SOLID, NULL));
    assert_true(mc_world_overlaps(s.world, (mc_rect){-8000, 80, 1, 1}, MC_SOLID, NULL));
    scene_destroy(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_comes_in_at_the_other_side_at_full_speed),
        cmocka_unit_test(a_door_and_its_key_act_across_the_seam),
        cmocka_unit_test(a_platform_carries_its_rider_across_the_seam),
        cmocka_unit_test(arriving_in_a_link_across_the_seam_does_not_take_it),
        cmocka_unit_test(a_patrol_goes_round_for_ever_and_knocks_across_the_seam),
        cmocka_unit_test(an_actor_takes_the_same_path_as_on_the_map_tiled_three_times),
        cmocka_unit_test(queries_and_bodies_meet_what_they_would_on_the_tiled_map),
        cmocka_unit_test(a_map_narrower_than_the_actor_and_queries_far_outside_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
