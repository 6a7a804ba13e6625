/* A level in play: goals, items, doors, platforms, patrols and the spawn. */
#include "motion/game.h"
#include "motion/real.h"

#include <stdio.h>
#include <stdlib.h>

static mc_rect object_rect(const game *g, int32_t kind)
{
    mc_rect rect;
    assert_true(mc_play_object_rect(&g->play, g->level, kind, 0, &rect));
    return rect;
}

static void thin_items_and_goals_are_met_at_any_speed_and_nothing_past_the_goal(void **state)
{
    for (int32_t i = 0; i < 3 * 40; i++) {
        scene s = scene_with_floor(700, 110, 100);
        s.tuning.style = i % 3;
        s.tuning.run_speed = s.tuning.acceleration = (1 + i / 3 * 13) * MC_ONE;
        world_paint(s.world, MC_HAZARD, (mc_rect){401, 0, 1, 100});
        game g = game_from(s, "level.spawn=10,100", "item a.rect=200,90,1,1",
                           "item b.rect=201,90,1,1", "item c.rect=401,90,1,1",
                           "goal far.rect=401,90,1,1", "goal near.rect=400,90,1,1");
        assert_int_equal(press(&g, MC_RIGHT, 400), MC_EVENT_ITEM | MC_EVENT_GOAL);
        assert_standing_at(&g.play, 395, 100);
        assert_int_equal(g.play.goal, 1);
        assert_int_equal(g.play.items[0], 3);
        assert_true(mc_play_over(&g.play));
        mc_level_destroy(g.level);
    }
}

/* Takes over `world`, and returns whether the actor reached a line to the right of `at`. */
static bool stop_at_a_thin_goal(mc_world *world, mc_point at, uint64_t seed)
{
    char goal[64];
    mc_tuning tuning =
        random_tuning(&seed, seed % 3 ? MC_STYLE_PLATFORMER : MC_STYLE_TOPDOWN, true);
    mc_mask_carve_rect(mc_world_edit_layer(world, MC_SOLID),
                       (mc_rect){at.x - 30, at.y - 80, 90, 80}, NULL, NULL);
    (void)snprintf(goal, sizeof goal, "goal line.rect=%d,%d,1,18000", at.x + 100, at.y - 9000);
    game g = game_from(scene_from_world(world, &tuning), "level.spawn=0,0", goal);
    mc_play_place(&g.play, g.level, at.x, at.y);
    mc_input input = {0};
    for (int32_t tick = 0; tick < 500; tick++) {
        input = random_input(&seed, input);
        mc_play_tick(&g.play, g.level, input, NULL);
        mc_rect box = mc_controller_box(mc_level_controller(g.level), g.play.actor.x, 0);
        assert_int_equal(box.x + box.w > at.x + 100, g.play.goal == 0);
        assert_true(box.x + box.w <= at.x + 101);
    }
    mc_level_destroy(g.level);
    return g.play.goal == 0;
}

static void on_random_ground_nothing_gets_past_a_thin_goal(void **state)
{
    int32_t wins = 0;
    for (uint64_t round = 0; round < 200; round++) {
        uint64_t seed = round;
        mc_world *world = random_world(&seed, 300, 300, MC_ONE_WAY);
        wins += stop_at_a_thin_goal(world, (mc_point){100, 100}, seed);
    }
    assert_true(wins > 80);
}

static void on_real_ground_nothing_gets_past_a_thin_goal(void **state)
{
    int32_t wins = 0;
    scene s = scene_from_world(real_world(REAL_CASTLE), NULL);
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        mc_world *world;
        mc_point at;
        assert_true(random_place(&seed, s.controller, s.world, &at));
        assert_ok(mc_world_copy(s.world, NULL, &world));
        wins += stop_at_a_thin_goal(world, at, seed);
    }
    assert_true(wins > 15);
    scene_destroy(&s);
}

static void a_door_opens_once_all_its_keys_are_held(void **state)
{
    game g = game_from(scene_with_floor(400, 110, 100), "level.spawn=100,100",
                       "item red.rect=150,90,4,4", "item blue.rect=20,90,4,4",
                       "door gate.rect=200,0,1,100", "door gate.opens_on=red,blue");
    assert_int_equal(press(&g, MC_RIGHT, 100), MC_EVENT_ITEM | MC_EVENT_HIT_WALL);
    assert_standing_at(&g.play, 194, 100);
    assert_int_equal(press(&g, MC_LEFT, 74), MC_EVENT_ITEM | MC_EVENT_DOOR);
    press(&g, MC_RIGHT, 200);
    assert_standing_at(&g.play, 394, 100);

    mc_rect gate = {200, 50, 1, 1};
    assert_true(mc_world_overlaps(mc_level_world(g.level), gate, MC_SOLID, NULL));
    mc_play_pose_world(&g.play, g.level);
    assert_false(mc_world_overlaps(mc_level_world(g.level), gate, MC_SOLID, NULL));
    mc_play_start(&g.play, g.level);
    press(&g, MC_RIGHT, 100);
    assert_standing_at(&g.play, 194, 100);
    mc_level_destroy(g.level);
}

static void a_platform_goes_there_and_back_with_its_riders(void **state)
{
    static const char *const speeds[] = {"platform p.speed=0.3", "platform p.speed=1",
                                         "platform p.speed=3.7", "platform p.speed=60"};
    static const int32_t trips[] = {834, 250, 68, 5};
    for (int32_t i = 0; i < 2 * COUNT(speeds); i++) {
        game g = game_from(scene_with_floor(500, 400, 400), "level.spawn=110,300",
                           "platform p.rect=100,300,200,4", "platform p.to=250,100", speeds[i / 2],
                           i & 1 ? "platform p.one_way=yes" : "platform p.one_way=no",
                           "patrol rat.spawn=250,300", "patrol rat.speed=0.01");
        mc_body crate = {.box = {150, 296, 4, 4}};
        mc_play_pose_world(&g.play, g.level);
        for (int32_t tick = 0; tick < 5; tick++)
            mc_body_tick(&crate, NULL, mc_level_world(g.level), NULL);
        for (int32_t tick = 1; tick <= 4 * trips[i / 2]; tick++) {
            assert_int_equal(press(&g, 0, 1), 0);
            mc_play_pose_world(&g.play, g.level);
            mc_body_tick(&crate, NULL, mc_level_world(g.level), NULL);
            mc_rect rect = object_rect(&g, MC_OBJECT_PLATFORM);
            assert_standing_at(&g.play, rect.x + 10, rect.y);
            assert_int_equal(g.play.patrols[0].y, rect.y);
            assert_int_equal(crate.box.x, rect.x + 50);
            if (tick % trips[i / 2] == 0)
                assert_int_equal(rect.y, tick / trips[i / 2] & 1 ? 100 : 300);
        }
        mc_level_destroy(g.level);
    }
}

static void a_patrol_turns_at_walls_and_ledges_and_follows_slopes(void **state)
{
    for (int32_t style = MC_STYLE_PLATFORMER; style <= MC_STYLE_CLASSIC; style++) {
        scene s = scene_from_tiles(32,          //
                                   "#.......",  //
                                   "#../\\...", //
                                   "######.#");
        s.tuning.style = style;
        game g = game_from(s, "level.spawn=240,64", "patrol slime.spawn=60,40");
        int32_t left = INT32_MAX, right = 0, top = INT32_MAX, turns = 0;
        for (int32_t tick = 0; tick < 2000; tick++) {
            int32_t facing = g.play.patrols[0].facing;
            assert_int_equal(press(&g, 0, 1), 0);
            mc_rect box = object_rect(&g, MC_OBJECT_PATROL);
            assert_false(mc_world_overlaps(mc_level_world(g.level), box, MC_SOLID, NULL));
            left = box.x < left ? box.x : left;
            right = box.x + box.w > right ? box.x + box.w : right;
            top = tick > 20 && box.y + box.h < top ? box.y + box.h : top;
            turns += facing != g.play.patrols[0].facing;
        }
        assert_int_equal(left, 32);
        assert_int_equal(right, 192);
        assert_int_equal(top, 32);
        assert_int_equal(turns, 6);
        mc_level_destroy(g.level);
    }
}

static void a_patrol_that_starts_overhanging_a_ledge_walks_back_from_it(void **state)
{
    scene s = scene_with_floor(200, 110, 110);
    world_paint(s.world, MC_SOLID, (mc_rect){0, 100, 100, 10});
    game g = game_from(s, "level.spawn=10,100", "patrol slime.spawn=103,100");
    press(&g, 0, 100);
    assert_between(g.play.patrols[0].x, 53, 55);
    mc_level_destroy(g.level);
}

static void a_patrol_knocks_the_actor_away_and_then_spares_it_for_a_second(void **state)
{
    for (int32_t i = 0; i < 6; i++) {
        scene s = scene_with_floor(400, 110, 100);
        s.tuning.style = i % 3;
        game g = game_from(s, i & 1 ? "level.spawn=150,100" : "level.spawn=250,100",
                           "patrol slime.spawn=200,100", "patrol slime.speed=0.01");
        int32_t away = i & 1 ? -1 : 1;
        while (!(press(&g, i & 1 ? MC_RIGHT : MC_LEFT, 1) & MC_EVENT_KNOCKED))
            assert_true(g.play.tick < 30);
        int32_t x = g.play.actor.x;
        press(&g, 0, 20);
        assert_between((g.play.actor.x - x) * away, 15, 45);
        for (int32_t tick = 21; tick <= 60; tick++) {
            g.play.actor.x = 200;
            g.play.actor.y = 100;
            assert_int_equal(press(&g, 0, 1) & MC_EVENT_KNOCKED, tick == 60 ? MC_EVENT_KNOCKED : 0);
        }
        mc_level_destroy(g.level);
    }
}

static void the_spawn_is_the_middle_of_the_longest_safe_stretch(void **state)
{
    game g = game_from(scene_from_tiles(32,               //
                                        "..............", //
                                        "......^.......", //
                                        "##########....", //
                                        "..............", //
                                        "....../##.....", //
                                        "###.########.#"),
                       "level.patrols=yes");
    assert_standing_at(&g.play, 96, 64);
    mc_level_destroy(g.level);
}

/* The key lies behind the spawn, and the goal behind a door on a ledge that only the lift
 * reaches. */
static game key_and_lift(const char *extra)
{
    scene s = scene_with_floor(320, 260, 240);
    world_paint(s.world, MC_SOLID, (mc_rect){200, 80, 120, 160});
    return game_from(s, "level.spawn=90,240", "item key.rect=10,170,8,8",
                     "platform lift.rect=160,240,40,8", "platform lift.to=160,80",
                     "platform lift.speed=2", "door gate.rect=240,-200,4,280",
                     "door gate.opens_on=key", "goal exit.rect=300,60,8,20", extra);
}

typedef struct node {
    mc_play play;
    int32_t parent;
    uint32_t buttons;
} node;

enum {
    NODES = 20000
};

/* Breadth first over copies of the play state, eight ticks an edge, merging those that are alike.
 * Returns the winning node. */
static int32_t search(const game *g, node *nodes)
{
    static const uint32_t choices[] = {0, MC_LEFT, MC_RIGHT, MC_LEFT | MC_JUMP, MC_RIGHT | MC_JUMP};
    bool seen[2][20][21][18][8] = {0};
    nodes[0] = (node){g->play, -1, 0};
    for (int32_t i = 0, count = 1; i < count; i++) {
        for (int32_t j = 0; j < COUNT(choices); j++) {
            game next = {g->level, nodes[i].play};
            press(&next, choices[j], 8);
            const mc_actor *actor = &next.play.actor;
            if (actor->mode == MC_MODE_DEAD)
                continue;
            bool *known = &seen[next.play.items[0]][next.play.tick / 8 % 20][actor->x / 16]
                               [(actor->y + 32) / 16][(actor->speed_y / MC_ONE + 7) / 2];
            if (*known && next.play.goal < 0)
                continue;
            *known = true;
            assert_true(count < NODES);
            nodes[count++] = (node){next.play, i, choices[j]};
            if (next.play.goal == 0)
                return count - 1;
        }
    }
    return -1;
}

static void a_search_over_copies_fetches_the_key_and_rides_the_lift(void **state)
{
    game g = key_and_lift("level.patrols=no"), no_lift = key_and_lift("platform lift.to=160,240");
    node *nodes = malloc(NODES * sizeof *nodes);
    assert_non_null(nodes);
    assert_int_equal(search(&no_lift, nodes), -1);
    int32_t won = search(&g, nodes), route[100], length = 0;
    assert_true(won > 0);
    for (int32_t i = won; i > 0; i = nodes[i].parent)
        route[length++] = i;
    bool rode = false;
    while (length > 0) {
        for (int32_t tick = 0, i = route[--length]; tick < 8; tick++) {
            press(&g, nodes[i].buttons, 1);
            rode |= g.play.actor.ground == mc_level_object(g.level, MC_OBJECT_PLATFORM, 0)->solid;
        }
    }
    assert_true(rode && mc_play_has_item(&g.play, 0));
    assert_memory_equal(&g.play, &nodes[won].play, sizeof g.play);
    free(nodes);
    mc_level_destroy(g.level);
    mc_level_destroy(no_lift.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thin_items_and_goals_are_met_at_any_speed_and_nothing_past_the_goal),
        cmocka_unit_test(on_random_ground_nothing_gets_past_a_thin_goal),
        cmocka_unit_test(on_real_ground_nothing_gets_past_a_thin_goal),
        cmocka_unit_test(a_door_opens_once_all_its_keys_are_held),
        cmocka_unit_test(a_platform_goes_there_and_back_with_its_riders),
        cmocka_unit_test(a_patrol_turns_at_walls_and_ledges_and_follows_slopes),
        cmocka_unit_test(a_patrol_that_starts_overhanging_a_ledge_walks_back_from_it),
        cmocka_unit_test(a_patrol_knocks_the_actor_away_and_then_spares_it_for_a_second),
        cmocka_unit_test(the_spawn_is_the_middle_of_the_longest_safe_stretch),
        cmocka_unit_test(a_search_over_copies_fetches_the_key_and_rides_the_lift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
