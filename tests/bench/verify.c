/* How long a proof takes, how much memory it holds and how much of the floor it decides. */
#include <maskcast/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "race.h"
#include "support/ledger.h"
#include "verify/proof.h"

#define SPAWNS 4

typedef struct tally {
    void (*dress)(mc_world *world); /**< NULL, or adds to each map */
    int32_t runs, whole;            /**< whole: with no floor left unknown */
    int64_t floor, unknown;
    ledger memory;
    double worst_share, longest;
} tally;

static void measure(tally *t, const mc_world *world, mc_point spawn, const char *tuning)
{
    mc_settings *settings;
    mc_level *level;
    mc_verifier *verifier;
    mc_rect map = mc_world_map_rect(world);
    assert_ok(mc_settings_create(NULL, &settings));
    settings_assign(settings, "level.spawn=%d,%d;%s", spawn.x, spawn.y, tuning);
    /* The default tuning gets a goal at the far end, so that routes and traps are timed too. */
    if (!tuning[0])
        settings_assign(settings, "goal g.rect=%d,%d,16,32", map.w - 20, map.h - 48);
    double began = race_clock();
    assert_ok(mc_level_from_world(world, settings, NULL, &level, NULL));
    assert_ok(mc_verifier_create(level, NULL, LEDGER_ALLOCATOR(&t->memory), &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    double seconds = (race_clock() - began) / 1e9;
    int64_t unknown = mc_report_floor_count(mc_verifier_report(verifier), MC_VERDICT_UNKNOWN);
    int64_t floor =
        unknown + mc_report_floor_count(mc_verifier_report(verifier), MC_VERDICT_REACHABLE);
    double share = floor ? (double)unknown / (double)floor : 0;
    t->runs++;
    t->whole += unknown == 0;
    t->floor += floor;
    t->unknown += unknown;
    t->worst_share = share > t->worst_share ? share : t->worst_share;
    t->longest = seconds > t->longest ? seconds : t->longest;
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
    mc_settings_destroy(settings);
}

static void measure_from_spawns(tally *t, mc_world *world, const char *assignments, int32_t spawns)
{
    mc_settings *settings;
    mc_tuning tuning;
    mc_controller *controller;
    mc_tuning_init(&tuning, sizeof tuning);
    assert_ok(mc_settings_create(NULL, &settings));
    settings_assign(settings, "%s", assignments);
    mc_settings_tuning(settings, &tuning);
    assert_ok(mc_controller_create(&tuning, NULL, &controller, NULL));
    if (t->dress)
        t->dress(world);
    uint64_t seed = 1;
    mc_point spawn;
    while (spawns > 0 && random_place(&seed, controller, world, &spawn)) {
        /* A topdown level has a wall over the map, which this world has not. */
        if (tuning.style == MC_STYLE_TOPDOWN && spawn.y < tuning.height)
            continue;
        measure(t, world, spawn, assignments);
        spawns--;
    }
    mc_controller_destroy(controller);
    mc_settings_destroy(settings);
}

static void show(const char *name, tally t)
{
    printf("%-76s %4d %5d %9lld %8.3f%% %8.3f%% %7.2f %5lld\n", name, t.runs, t.whole,
           (long long)t.floor, 100 - 100 * (double)t.unknown / (double)(t.floor ? t.floor : 1),
           100 - 100 * t.worst_share, t.longest, (long long)(t.memory.peak / 1000000));
    (void)fflush(stdout);
}

/* NULL without the real maps. */
static mc_world *real_world(const char *name)
{
    const char *data = getenv("MASKCAST_DATA");
    char path[4096];
    mc_mask *mask;
    mc_world *world;
    if (!data)
        return NULL;
    (void)snprintf(path, sizeof path, "%s/terrain/%s.png", data, name);
    assert_ok(mc_mask_load(path, NULL, NULL, &mask, NULL));
    assert_ok(mc_world_create(mask, NULL, &world));
    mc_mask_destroy(mask);
    return world;
}

static void measure_real_maps(tally *t, const char *tuning, int32_t spawns)
{
    static const char *const names[] = {"hw_blox",
                                        "hw_castle",
                                        "hw_cave",
                                        "hw_hogville",
                                        "hw_mushrooms",
                                        "hw_trophyrace",
                                        "lix_earth04",
                                        "luola_valley",
                                        "lw6_artland",
                                        "lw6_grey1bit",
                                        "lw6_grey_antialiased",
                                        "surge_sunshine",
                                        "surge_waterworks_zone"};
    mc_world *world;
    for (int32_t i = 0; i < COUNT(names) && (world = real_world(names[i])); i++) {
        measure_from_spawns(t, world, tuning, spawns);
        mc_world_destroy(world);
    }
}

static void measure_dense(tally *t, mc_point size, int32_t maps, const char *tuning, int32_t spawns)
{
    for (int32_t seed = 1; seed <= maps; seed++) {
        mc_world *world = dense_world((uint64_t)seed, size.x, size.y);
        measure_from_spawns(t, world, tuning, spawns);
        mc_world_destroy(world);
    }
}

static void show_the_tall_map(void)
{
    mc_world *world = real_world("hw_climbhome");
    mc_controller *controller;
    tally top = {0}, others = {0};
    if (!world)
        return;
    assert_ok(mc_controller_create(NULL, NULL, &controller, NULL));
    mc_rect map = mc_world_map_rect(world);
    for (int32_t i = 24 * map.w; top.runs == 0; i++)
        if (mc_controller_can_stand(controller, world, i % map.w, i / map.w))
            measure(&top, world, (mc_point){i % map.w, i / map.w}, "");
    show("hw_climbhome, 2048x32768, from its highest floor", top);
    measure_from_spawns(&others, world, "", 2);
    show("hw_climbhome, from elsewhere", others);
    mc_controller_destroy(controller);
    mc_world_destroy(world);
}

/* Ladders and pools of water, with ice and belts on whatever ground lies beside them. */
static void strew_surfaces(mc_world *world)
{
    static const uint32_t coats[] = {MC_ICE, MC_BELT_LEFT, MC_BELT_RIGHT};
    mc_rect map = mc_world_map_rect(world);
    uint64_t seed = 1;
    for (int32_t i = 0; i < map.w * map.h / 200000; i++) {
        int32_t x = random_between(&seed, 0, map.w - 1), y = random_between(&seed, 0, map.h - 1);
        world_paint(world, MC_LADDER, (mc_rect){x, y - 160, 12, 160});
        world_paint(world, MC_WATER, (mc_rect){x + 60, y, 120, 80});
        world_paint(world, coats[i % COUNT(coats)], (mc_rect){x - 160, y, 100, 100});
    }
}

static void show_the_moves(const char *only)
{
#define WALLS "actor.wall_jump_height=48;actor.wall_slide_speed=1.5;"
#define DASH "actor.dash_distance=48;"
#define SURFACES "actor.ladders=yes;actor.swimming=yes;actor.ice=yes;actor.belts=yes;"
    static const char *const rows[][2] = {{"wall slide and jump", WALLS},
                                          {"dash, 2 ways", DASH},
                                          {"dash, 8 ways", DASH "actor.dash_ways=8"},
                                          {"ladders, water, ice and belts", SURFACES},
                                          {"everything", WALLS DASH SURFACES
                                           "actor.dash_ways=8;actor.air_jumps=1;"
                                           "actor.ledge_grab=yes;actor.fall_gravity=0.45;"
                                           "actor.air_acceleration=0.3"}};
    for (int32_t i = 0; i < COUNT(rows); i++) {
        tally t = {.dress = strew_surfaces};
        if (!strstr(rows[i][0], only))
            continue;
        measure_real_maps(&t, rows[i][1], 1);
        measure_dense(&t, (mc_point){1920, 1080}, 2, rows[i][1], 1);
        show(rows[i][0], t);
    }
}

static void show_the_tunings(const char *only)
{
    static const char *const tunings[] = {
        "actor.run_speed=3.75",
        "actor.run_speed=2.25;actor.acceleration=0.25;actor.friction=0.3",
        "actor.run_speed=1.75;actor.width=8;actor.height=14;actor.jump_height=48",
        "actor.run_speed=3;actor.acceleration=3;actor.friction=3;actor.coyote_ticks=0",
        "actor.run_speed=4.5;actor.width=20;actor.height=40;actor.jump_height=96",
        "actor.air_jumps=1;actor.jump_height=40",
        "actor.ledge_grab=yes",
        "actor.style=classic",
        "actor.style=topdown",
    };
    for (int32_t i = 0; i < COUNT(tunings); i++) {
        tally t = {0};
        if (!strstr(tunings[i], only))
            continue;
        measure_real_maps(&t, tunings[i], 1);
        measure_dense(&t, (mc_point){1920, 1080}, 2, tunings[i], 1);
        show(tunings[i], t);
    }
}

static void show_the_defaults(void)
{
    tally real = {0}, small = {0}, large = {0};
    measure_real_maps(&real, "", SPAWNS);
    if (real.runs > 0)
        show("real maps", real);
    measure_dense(&small, (mc_point){1920, 1080}, 4, "", SPAWNS);
    show("dense, 1920x1080", small);
    measure_dense(&large, (mc_point){4096, 2048}, 2, "", 2);
    show("dense, 4096x2048", large);
    show_the_tall_map();
}

/* An argument picks the rows of tunings and moves whose names contain it. */
int main(int count, char **arguments)
{
    const char *only = count > 1 ? arguments[1] : "";
    printf("Floor is the standing places inside the bound. Time and memory are of the worst run.\n"
           "%-76s runs whole     floor   decided     worst seconds    MB\n",
           "");
    if (!only[0])
        show_the_defaults();
    show_the_tunings(only);
    show_the_moves(only);
    return 0;
}
