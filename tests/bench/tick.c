/* What mc_actor_tick costs in whole levels, with their goals, items, one-way platforms and lifts.
 *
 * Actors are strewn over a level's floors and given random buttons for a second. The next ticks are
 * timed. The libraries are opened at run time, so that another build can race beside this one:
 * MASKCAST_BASELINE names its build folder. Both must give the same paths and events. */
#include <maskcast/io.h>

#include "bench/race.h"
#include "support/scene.h"

#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ACTORS = 5000,
    WARM_TICKS = 60,
    TICKS = 12,
    BUILDS = 2
};

/* Declares a pointer to each function that a build is called through. */
#define CALLS(EACH)                                                                                \
    EACH(mc_settings_create)                                                                       \
    EACH(mc_settings_load_for_map)                                                                 \
    EACH(mc_settings_assign)                                                                       \
    EACH(mc_settings_destroy)                                                                      \
    EACH(mc_level_load)                                                                            \
    EACH(mc_level_destroy)                                                                         \
    EACH(mc_level_world)                                                                           \
    EACH(mc_level_controller)                                                                      \
    EACH(mc_play_pose_world)                                                                       \
    EACH(mc_actor_tick)
#define DECLARE(name) __typeof__(name) *(name);
#define LINKED(name) .name = (name),
#define LOOK_UP(name) assert_non_null(*(void **)&b->name = dlsym(library, #name));

typedef struct build {
    CALLS(DECLARE)
    mc_level *level;
} build;

typedef struct crowd {
    build builds[BUILDS], linked;
    mc_actor start[ACTORS], actors[ACTORS];
    uint8_t buttons[TICKS][ACTORS];
} crowd;

static void open_build(build *b, const char *folder)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/engine/io/libmaskcast-io.so", folder);
    /* A namespace of its own, as the two builds' libraries have the same names. */
    void *library = dlmopen(LM_ID_NEWLM, path, RTLD_NOW);
    if (!library)
        fail_msg("%s", dlerror());
    CALLS(LOOK_UP)
}

static void load_level(build *b, const char *name, bool large)
{
    char path[4096];
    mc_settings *settings;
    (void)snprintf(path, sizeof path, "%s/%s.png", OWN_MAPS, name);
    assert_ok(b->mc_settings_create(NULL, &settings));
    assert_ok(b->mc_settings_load_for_map(settings, path, NULL, NULL));
    if (large) {
        assert_ok(b->mc_settings_assign(settings, "actor.width=24", NULL));
        assert_ok(b->mc_settings_assign(settings, "actor.height=48", NULL));
    }
    b->mc_level_destroy(b->level);
    assert_ok(b->mc_level_load(path, settings, NULL, &b->level, NULL));
    b->mc_settings_destroy(settings);
}

static void move_lifts(const build *b, int32_t tick)
{
    static mc_play play;
    play.tick = (uint32_t)(WARM_TICKS + 1 + tick);
    b->mc_play_pose_world(&play, b->level);
}

/* An actor that dies is replaced, since its ticks would cost nothing. */
static void strew_actors(crowd *c)
{
    const mc_world *world = mc_level_world(c->linked.level);
    const mc_controller *controller = mc_level_controller(c->linked.level);
    uint64_t seed = 1;
    for (int32_t i = 0; i < ACTORS;) {
        mc_point at;
        mc_actor actor;
        mc_input input = {.buttons = (uint32_t)i % 3};
        move_lifts(&c->linked, -WARM_TICKS - 1);
        assert_true(random_place(&seed, controller, world, &at));
        mc_actor_place(&actor, controller, world, at.x, at.y);
        for (int32_t tick = -WARM_TICKS; tick < TICKS; tick++) {
            input = random_input(&seed, input);
            if (tick == 0)
                c->start[i] = actor;
            if (tick >= 0)
                c->buttons[tick][i] = (uint8_t)input.buttons;
            move_lifts(&c->linked, tick);
            mc_actor_tick(&actor, controller, world, (mc_input){.buttons = input.buttons}, NULL);
        }
        i += actor.mode != MC_MODE_DEAD;
    }
}

static void reset(void *context)
{
    crowd *c = context;
    memcpy(c->actors, c->start, sizeof c->actors);
}

static uint64_t play(crowd *c, const build *b)
{
    const mc_world *world = b->mc_level_world(b->level);
    const mc_controller *controller = b->mc_level_controller(b->level);
    uint64_t digest = 0;
    mc_events events;
    for (int32_t tick = 0; tick < TICKS; tick++) {
        move_lifts(b, tick);
        for (int32_t i = 0; i < ACTORS; i++) {
            mc_actor *actor = &c->actors[i];
            uint32_t flags = b->mc_actor_tick(actor, controller, world,
                                              (mc_input){.buttons = c->buttons[tick][i]}, &events);
            digest = digest * 3 + flags + (uint32_t)(actor->x + 4096 * actor->y);
        }
    }
    return digest;
}

static uint64_t play_ours(void *context)
{
    return play(context, &((crowd *)context)->builds[0]);
}

static uint64_t play_baseline(void *context)
{
    return play(context, &((crowd *)context)->builds[1]);
}

static void measure(crowd *c, int32_t builds, bool large)
{
    static const char *const maps[] = {"01-meadow", "03-treetops", "04-canyon",
                                       "05-vault",  "06-volcano",  "07-quarry"};
    double means[BUILDS] = {1, 1};
    puts(large ? "a 24x48 actor" : "each level's own tuning");
    for (int32_t map = 0; map <= COUNT(maps); map++) {
        contender ticks[BUILDS] = {{.run = play_ours, .reset = reset, .nanoseconds = means[0]},
                                   {.run = play_baseline, .reset = reset, .nanoseconds = means[1]}};
        if (map < COUNT(maps)) {
            load_level(&c->linked, maps[map], large);
            for (int32_t i = 0; i < builds; i++)
                load_level(&c->builds[i], maps[map], large);
            strew_actors(c);
            if (!race(ticks, builds, c))
                fail_msg("%s: the two builds play differently", maps[map]);
            for (int32_t i = 0; i < builds; i++)
                means[i] *= pow(ticks[i].nanoseconds, 1.0 / COUNT(maps));
        }
        printf("  %-14s %4.0f ns", map < COUNT(maps) ? maps[map] : "geometric mean",
               ticks[0].nanoseconds / ACTORS / TICKS);
        if (builds > 1)
            printf("; baseline %4.0f ns (%.2fx)", ticks[1].nanoseconds / ACTORS / TICKS,
                   ticks[1].nanoseconds / ticks[0].nanoseconds);
        puts("");
    }
}

int main(void)
{
    static crowd c = {.linked = {CALLS(LINKED)}};
    const char *baseline = getenv("MASKCAST_BASELINE");
    int32_t builds = baseline && *baseline ? 2 : 1;
    for (int32_t i = 0; i < builds; i++)
        open_build(&c.builds[i], i == 0 ? OWN_BUILD : baseline);
    measure(&c, builds, false);
    measure(&c, builds, true);
    return EXIT_SUCCESS;
}
