/* What a platformer tick costs: beside the tutorial method, in crowds, and near other things.
 *
 * Actors are strewn over a map's floors and given random buttons for a second. Then each contender
 * plays the same next ticks from there. */
#include <maskcast/io.h>

#include "bench/race.h"
#include "bench/tutorial.h"
#include "support/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ACTORS = 100000,
    SAMPLE = 10000,
    WARM_TICKS = 60,
    TICKS = 6,
    QUERIES = 20000
};

typedef struct crowd {
    scene s;
    mc_world *cluttered, *thousand;
    tutorial tutorial;
    mc_actor start[ACTORS], actors[ACTORS];
    uint8_t buttons[TICKS][ACTORS];
    mc_rect boxes[QUERIES];
} crowd;

static void reset(void *context)
{
    crowd *c = context;
    memcpy(c->actors, c->start, sizeof c->actors);
}

/* Ticks `count` actors as if they were separate games of `group` each. */
static uint64_t play(crowd *c, const mc_world *world, int32_t count, int32_t group)
{
    uint64_t digest = 0;
    mc_events events;
    for (int32_t first = 0; first < count; first += group)
        for (int32_t tick = 0; tick < TICKS; tick++)
            for (int32_t i = first; i < first + group; i++)
                digest += mc_actor_tick(&c->actors[i], c->s.controller, world,
                                        (mc_input){.buttons = c->buttons[tick][i]}, &events);
    return digest;
}

static uint64_t by_thousands(void *context)
{
    return play(context, ((crowd *)context)->s.world, ACTORS, 1000);
}

static uint64_t by_ten_thousands(void *context)
{
    return play(context, ((crowd *)context)->s.world, ACTORS, 10000);
}

static uint64_t all_together(void *context)
{
    return play(context, ((crowd *)context)->s.world, ACTORS, ACTORS);
}

static uint64_t sample(void *context)
{
    return play(context, ((crowd *)context)->s.world, SAMPLE, SAMPLE);
}

static uint64_t sample_in_clutter(void *context)
{
    return play(context, ((crowd *)context)->cluttered, SAMPLE, SAMPLE);
}

static uint64_t play_tutorial(crowd *c, bool from_soles)
{
    c->tutorial.from_soles = from_soles;
    for (int32_t tick = 0; tick < TICKS; tick++)
        for (int32_t i = 0; i < SAMPLE; i++)
            tutorial_tick(&c->tutorial, &c->actors[i], (mc_input){.buttons = c->buttons[tick][i]});
    return 0;
}

static uint64_t sample_by_tutorial(void *context)
{
    return play_tutorial(context, false);
}

static uint64_t sample_by_tuned_tutorial(void *context)
{
    return play_tutorial(context, true);
}

static uint64_t query(const crowd *c, const mc_world *world)
{
    uint64_t hits = 0;
    for (int32_t i = 0; i < QUERIES; i++)
        hits += mc_world_overlaps(world, c->boxes[i], MC_ANY_CATEGORY, NULL);
    return hits;
}

static uint64_t query_bare(void *context)
{
    return query(context, ((crowd *)context)->s.world);
}

static uint64_t query_among_a_thousand(void *context)
{
    return query(context, ((crowd *)context)->thousand);
}

static void strew_actors(crowd *c, uint64_t *seed)
{
    for (int32_t i = 0; i < ACTORS; i++) {
        mc_point at;
        /* The bottom edge is a wall so that nobody dies, but it is too easy a place to start. */
        do
            assert_true(random_place(seed, c->s.controller, c->s.world, &at));
        while (at.y >= mc_world_map_rect(c->s.world).h);
        scene_place(&c->s, at.x, at.y);
        mc_input input = {.buttons = (uint32_t)i % 3};
        for (int32_t tick = -WARM_TICKS; tick < TICKS; tick++) {
            input = random_input(seed, input);
            if (tick < 0)
                hold(&c->s, input.buttons, 1);
            else
                c->buttons[tick][i] = (uint8_t)input.buttons;
        }
        c->start[i] = c->s.actor;
    }
}

static mc_rect somewhere(uint64_t *seed, mc_rect area, int32_t w, int32_t h)
{
    int32_t x = random_between(seed, area.x, area.x + area.w - w);
    return (mc_rect){x, random_between(seed, area.y, area.y + area.h - h), w, h};
}

/* The clutter has a one-way platform, some water and a solid for each 128 px square. The thousand
 * solids fill the left half of the map, and the queries are in the right. */
static void furnish(crowd *c, uint64_t *seed)
{
    mc_rect map = mc_world_map_rect(c->s.world), left = {0, 0, map.w / 2, map.h};
    assert_ok(mc_world_copy(c->s.world, NULL, &c->cluttered));
    assert_ok(mc_world_copy(c->s.world, NULL, &c->thousand));
    for (int32_t i = map.w * map.h / (128 * 128); i > 0; i--) {
        world_paint(c->cluttered, MC_ONE_WAY, somewhere(seed, map, 64, 2));
        world_paint(c->cluttered, MC_SENSOR(0), somewhere(seed, map, 32, 8));
        assert_ok(mc_world_add_rect(c->cluttered, somewhere(seed, map, 32, 8), MC_SOLID, NULL));
    }
    for (int32_t i = 0; i < 1000; i++)
        assert_ok(mc_world_add_rect(c->thousand, somewhere(seed, left, 32, 8), MC_SOLID, NULL));
    for (int32_t i = 0; i < QUERIES; i++)
        c->boxes[i] = somewhere(seed, (mc_rect){left.w + 64, 0, left.w - 64, map.h}, 12, 24);
}

static bool measure(crowd *c, const char *name)
{
    contender ticks[] = {{.run = sample, .reset = reset},
                         {.run = sample_by_tutorial, .reset = reset},
                         {.run = sample_by_tuned_tutorial, .reset = reset},
                         {.run = sample_in_clutter, .reset = reset}};
    contender crowds[] = {{.run = by_thousands, .reset = reset},
                          {.run = by_ten_thousands, .reset = reset},
                          {.run = all_together, .reset = reset}};
    contender queries[] = {{.run = query_bare}, {.run = query_among_a_thousand}};
    race(ticks, COUNT(ticks), c); /* Their rules or worlds differ, and so do their answers. */
    bool agree = race(crowds, COUNT(crowds), c) && race(queries, COUNT(queries), c);
    double ours = ticks[0].nanoseconds;
    printf("%s\n  a tick: %.0f ns; in clutter %.0f ns\n", name, ours / SAMPLE / TICKS,
           ticks[3].nanoseconds / SAMPLE / TICKS);
    printf("  the tutorial method: %.0f ns (%.1fx); testing from the soles up: %.0f ns (%.1fx)\n",
           ticks[1].nanoseconds / SAMPLE / TICKS, ticks[1].nanoseconds / ours,
           ticks[2].nanoseconds / SAMPLE / TICKS, ticks[2].nanoseconds / ours);
    printf("  an actor among 1,000: %.0f ns; 10,000: %.0f ns; 100,000: %.0f ns, %.1f ms a frame\n",
           crowds[0].nanoseconds / ACTORS / TICKS, crowds[1].nanoseconds / ACTORS / TICKS,
           crowds[2].nanoseconds / ACTORS / TICKS, crowds[2].nanoseconds / TICKS / 1e6);
    printf("  a box query: %.1f ns; with 1,000 solids elsewhere %.1f ns\n",
           queries[0].nanoseconds / QUERIES, queries[1].nanoseconds / QUERIES);
    return agree;
}

static bool run_map(crowd *c, int32_t index)
{
    char path[4096];
    const char *name = race_map_path(index, path, sizeof path);
    mc_mask *mask;
    mc_world *world;
    mc_error error;
    if (mc_mask_load(path, NULL, NULL, &mask, &error) != MC_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        return false;
    }
    assert_ok(mc_world_create(mask, NULL, &world));
    assert_ok(mc_world_set_edges(world, MC_EDGE_WALL, MC_EDGE_OPEN, MC_EDGE_WALL));
    c->s = scene_from_world(world, NULL);
    /* A stride of a power of two would crowd the byte map's rows into a few cache sets. */
    mc_rect map = mc_world_map_rect(world);
    int32_t stride = map.w + 64;
    uint8_t *bytes = malloc((size_t)stride * map.h);
    assert_non_null(bytes);
    mc_mask_read_bytes(mask, map, bytes, stride, 1, 0);
    double jump_speed = sqrt(2.0 * c->s.tuning.gravity * c->s.tuning.jump_height * MC_ONE);
    c->tutorial = (tutorial){bytes, map.w, map.h, stride, c->s.tuning, (mc_fixed)jump_speed, false};
    uint64_t seed = 1;
    strew_actors(c, &seed);
    furnish(c, &seed);
    bool agree = measure(c, name);
    free(bytes);
    mc_mask_destroy(mask);
    mc_world_destroy(c->cluttered);
    mc_world_destroy(c->thousand);
    scene_destroy(&c->s);
    return agree;
}

int main(void)
{
    static crowd c;
    for (int32_t i = 0; i < RACE_MAPS; i++)
        if (!run_map(&c, i))
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
