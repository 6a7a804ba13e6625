/* The same inputs give the same bits: after a rollback, and in every release. */
#include <maskcast/io.h>

#include "motion/game.h"
#include "motion/real.h"

#include <stdio.h>
#include <stdlib.h>

/* A bit of everything, with no way to die but the lift and the one hazard. */
static game playground(const mc_replay *replay)
{
    scene s = scene_from_tiles(16,                            //
                               "#.......................#",   //
                               "#..####..........^......#",   //
                               "#.......................#",   //
                               "#.......................#",   //
                               "#..........====.......###",   //
                               "#.......................#",   //
                               "###..====...............#",   //
                               "###.............../\\....#",  //
                               "###........~~~.../##\\...#",  //
                               "###..../\\..~~~../####\\..#", //
                               "####SS###########XX######");
    world_paint_ramp(s.world, MC_ONE_WAY, (mc_point){150, 160}, (mc_point){250, 110}, 2);
    world_paint_ramp(s.world, MC_SOLID, (mc_point){360, 160}, (mc_point){384, 100}, 60);
    assert_ok(mc_world_set_edges(s.world, MC_EDGE_WALL, MC_EDGE_WALL, MC_EDGE_WALL));
    mc_settings *settings;
    assert_ok(mc_settings_create(NULL, &settings));
    assert_ok(mc_replay_apply_settings(replay, settings, NULL));
    mc_settings_tuning(settings, &s.tuning);
    mc_settings_destroy(settings);
    return game_from(
        s, "level.spawn=170,160", "item key.rect=100,60,8,8", "door gate.rect=330,0,4,130",
        "door gate.opens_on=key", "platform lift.rect=230,156,30,4", "platform lift.to=260,70",
        "platform lift.speed=1.3", "platform lift.one_way=yes", "patrol slime.spawn=220,160");
}

/* Trajectories are part of the API. If one of these changes, so must MC_RULES. */
static void recorded_replays_end_in_their_pinned_hashes(void **state)
{
    static const struct {
        const char *name;
        uint64_t hash;
    } pins[] = {{"platformer", 0x122fe836d1f5cb3eU},
                {"abilities", 0x6558128a02e56187U},
                {"classic", 0xdade9830fb1ce0f1U},
                {"topdown", 0x84139ec4cc2f181dU}};
    const char *folder = getenv("REPLAYS");
    assert_non_null(folder);
    for (int32_t i = 0; i < COUNT(pins); i++) {
        char path[4096];
        mc_replay *replay;
        (void)snprintf(path, sizeof path, "%s/%s.replay", folder, pins[i].name);
        assert_ok(mc_replay_load(path, NULL, &replay, NULL));
        game g = playground(replay);
        /* Every tick counts, since two paths may well end in one place. */
        uint64_t hash = 0;
        mc_events events;
        for (mc_replay_cursor at = {0}; mc_replay_advance(replay, &at, &g.play, g.level, &events);)
            hash = hash * 31 + mc_play_hash(&g.play, g.level) + events.flags;
        assert_int_equal(g.play.tick, mc_replay_ticks(replay));
        assert_int_equal(hash, pins[i].hash);
        mc_level_destroy(g.level);
        mc_replay_destroy(replay);
    }
}

/* Every ability and every part of a level that rules 2 have. */
static game playground_of_rules_2(int32_t style)
{
    scene s = scene_from_tiles(16,                           //
                               ".........................",  //
                               "..###H##.......#...#.....",  //
                               ".....H.........#...#.....",  //
                               ".....H.........#...#.....",  //
                               "==...H.....====#...#...==",  //
                               ".....H.............#.....",  //
                               ".....H...................",  //
                               ".....H...#WWWW#..../\\....", //
                               ".....H../#WWWW#.../##\\...", //
                               "#III####S######>>>####<<#");
    world_paint_ramp(s.world, MC_ONE_WAY, (mc_point){100, 140}, (mc_point){170, 70}, 2);
    s.tuning.style = style;
    return game_from(
        s, "level.spawn=40,144", "level.sides=wrap", "level.bottom=wall", "actor.ledge_grab=yes",
        "actor.fall_gravity=0.45", "actor.air_acceleration=0.3", "actor.air_friction=0.1",
        "actor.impulse_drag=0.05", "actor.wall_slide_speed=1.25", "actor.wall_jump_height=40",
        "actor.dash_distance=44", "item boots.rect=100,100,8,40",
        "item boots.grants=air_jumps=1,dash_ways=8", "link pipe.rect=190,136,8,8",
        "link pipe.to=280,30", "link door.rect=20,112,16,32", "link door.to=190,100",
        "link door.on=up", "platform lift.rect=350,110,30,4", "platform lift.to=420,100,400,40",
        "platform lift.loop=yes", "platform lift.one_way=yes", "patrol slime.spawn=380,144");
}

static void random_play_under_rules_2_ends_in_its_pinned_hashes(void **state)
{
    static const uint64_t pins[] = {0x3068790363944ddU, 0xeb53003d3d7677e0U, 0x142cb1a9a1292ed1U};
    uint32_t flags = 0;
    for (int32_t style = 0; style < COUNT(pins); style++) {
        game g = playground_of_rules_2(style);
        uint64_t hash = 0, seed = 2;
        mc_input input = {0};
        for (int32_t tick = 0; tick < 20000; tick++) {
            if (mc_play_over(&g.play))
                mc_play_start(&g.play, g.level);
            input = random_dashing_input(&seed, input);
            uint32_t now = mc_play_tick(&g.play, g.level, input, NULL);
            hash = hash * 31 + mc_play_hash(&g.play, g.level) + now;
            flags |= now;
        }
        assert_int_equal(hash, pins[style]);
        mc_level_destroy(g.level);
    }
    for (uint32_t event = MC_EVENT_WALL_JUMPED; event <= MC_EVENT_GRANTED; event <<= 1)
        assert_true(flags & event);
}

static uint64_t play_and_dig(game *g, uint64_t seed)
{
    mc_input input = {0};
    for (int32_t tick = 0; tick < 150; tick++) {
        input = random_dashing_input(&seed, input);
        if (tick % 50 == 20)
            mc_world_dig(mc_level_edit_world(g->level), g->play.actor.x, g->play.actor.y, 15, NULL);
        mc_play_tick(&g->play, g->level, input, NULL);
    }
    return mc_play_hash(&g->play, g->level);
}

/* In a world with ladders, the actor has every ability. */
static void assert_rollback_repeats(mc_world *world, uint64_t seed)
{
    mc_tuning tuning = random_tuning(&seed, (int32_t)(seed % 3), seed % 2);
    scene s = scene_from_world(world, &tuning);
    if (mc_world_layer(world, MC_LADDER))
        s.abilities = every_ability(&seed, false);
    mc_point at = {100, 100};
    (void)random_place(&seed, s.controller, world, &at);
    game g = game_from(s, "level.spawn=0,0", "level.bottom=wall", "item key.rect=60,0,4,300",
                       "door gate.rect=200,0,4,300", "door gate.opens_on=key",
                       "platform lift.rect=50,200,60,4", "platform lift.to=150,50",
                       "platform lift.one_way=yes", "patrol slime.spawn=120,30");
    mc_play_place(&g.play, g.level, at.x, at.y);
    uint64_t saved = play_and_dig(&g, seed);
    static uint8_t bytes[1 << 16];
    size_t size;
    assert_ok(mc_snapshot_encode(&g.play, g.level, bytes, sizeof bytes, &size));
    uint64_t first = play_and_dig(&g, seed + 1);
    play_and_dig(&g, seed + 2);
    assert_ok(mc_snapshot_decode(&g.play, g.level, bytes, size, NULL));
    assert_int_equal(mc_play_hash(&g.play, g.level), saved);
    assert_true(first != saved || mc_play_over(&g.play));
    assert_int_equal(play_and_dig(&g, seed + 1), first);
    mc_level_destroy(g.level);
}

static void on_random_terrain_restore_then_replay_gives_the_same_hash(void **state)
{
    for (uint64_t round = 0; round < 400; round++) {
        uint64_t seed = round;
        mc_world *world = random_world(&seed, 300, 300, MC_ONE_WAY | MC_SPRING | MC_STEEL);
        if (round % 2)
            strew_ability_layers(&seed, world);
        assert_rollback_repeats(world, seed);
    }
}

static void on_real_terrain_restore_then_replay_gives_the_same_hash(void **state)
{
    for (int32_t map = 0; map < REAL_MAPS; map++)
        assert_rollback_repeats(real_world(map), (uint64_t)map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recorded_replays_end_in_their_pinned_hashes),
        cmocka_unit_test(random_play_under_rules_2_ends_in_its_pinned_hashes),
        cmocka_unit_test(on_random_terrain_restore_then_replay_gives_the_same_hash),
        cmocka_unit_test(on_real_terrain_restore_then_replay_gives_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
