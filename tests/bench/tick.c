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
    BUILDS = 2,
    PATH = 4096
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
    int32_t build_count;
    mc_actor start[ACTORS], actors[ACTORS];
    uint8_t buttons[TICKS][ACTORS];
} crowd;

static void *open_library(Lmid_t space, const char *folder, const char *name)
{
    char path[PATH];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    void *library = dlmopen(space, path, RTLD_NOW);
    if (!library)
        fail_msg("%s", dlerror());
    return library;
}

/* Each build has a namespace of its own, as their libraries have the same names. The core comes
 * first, by its path: LD_LIBRARY_PATH, which Meson sets, would give both builds the same one. */
static void open_build(build *b, const char *folder)
{
    Lmid_t space = LM_ID_NEWLM;
    void *core = open_library(space, folder, "engine/libmaskcast.so");
    assert_int_equal(dlinfo(core, RTLD_DI_LMID, &space), 0);
    void *library = open_library(space, folder, "engine/io/libmaskcast-io.so");
    assert_ptr_equal(dlsym(library, "mc_actor_tick"), dlsym(core, "mc_actor_tick"));
    CALLS(LOOK_UP)
}

/* `changes` are assignments to settings, up to a NULL. */
static void load_level(build *b, const char *path, const char *const *changes)
{
    mc_settings *settings;
    assert_ok(b->mc_settings_create(NULL, &settings));
    assert_ok(b->mc_settings_load_for_map(settings, path, NULL, NULL));
    for (; *changes; changes++)
        assert_ok(b->mc_settings_assign(settings, *changes, NULL));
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

/* An actor that dies is replaced, since its ticks would cost nothing, and so is one that
 * starts on a wall under the map, which is too easy a place. */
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
        i += actor.mode != MC_MODE_DEAD && at.y < mc_world_map_rect(world).h;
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

static void print_row(const crowd *c, const char *name, double ours, double baseline)
{
    printf("  %-18s %4.0f ns", name, ours / ACTORS / TICKS);
    if (c->build_count > 1)
        printf("; baseline %4.0f ns (%.2fx)", baseline / ACTORS / TICKS, baseline / ours);
    puts("");
}

static void measure(crowd *c, const char *title, char paths[][PATH], int32_t count,
                    const char *const *changes)
{
    double means[BUILDS] = {1, 1};
    puts(title);
    for (int32_t map = 0; map < count; map++) {
        contender ticks[BUILDS] = {{.run = play_ours, .reset = reset},
                                   {.run = play_baseline, .reset = reset}};
        load_level(&c->linked, paths[map], changes);
        for (int32_t i = 0; i < c->build_count; i++)
            load_level(&c->builds[i], paths[map], changes);
        strew_actors(c);
        if (!race(ticks, c->build_count, c))
            fail_msg("%s: the two builds play differently", paths[map]);
        for (int32_t i = 0; i < BUILDS; i++)
            means[i] *= pow(ticks[i].nanoseconds, 1.0 / count);
        print_row(c, strrchr(paths[map], '/') + 1, ticks[0].nanoseconds, ticks[1].nanoseconds);
    }
    print_row(c, "geometric mean", means[0], means[1]);
}

int main(void)
{
    static const char *const maps[] = {"01-meadow", "03-treetops", "04-canyon",
                                       "05-vault",  "06-volcano",  "07-quarry"};
    static crowd c = {.linked = {CALLS(LINKED)}};
    static char levels[COUNT(maps)][PATH], terrains[RACE_MAPS][PATH];
    const char *baseline = getenv("MASKCAST_BASELINE"), *data = getenv("MASKCAST_DATA");
    c.build_count = baseline && *baseline ? 2 : 1;
    for (int32_t i = 0; i < c.build_count; i++)
        open_build(&c.builds[i], i == 0 ? OWN_BUILD : baseline);
    for (int32_t i = 0; i < COUNT(maps); i++)
        (void)snprintf(levels[i], PATH, "%s/%s.png", OWN_MAPS, maps[i]);
    for (int32_t i = 0; i < RACE_MAPS; i++)
        race_map_path(i, terrains[i], PATH);
    measure(&c, "each level's own tuning", levels, COUNT(maps), (const char *[]){NULL});
    measure(&c, "a 24x48 actor", levels, COUNT(maps),
            (const char *[]){"actor.width=24", "actor.height=48", NULL});
    if (data && *data)
        measure(&c, "bare terrain", terrains, RACE_MAPS,
                (const char *[]){"level.bottom=wall", NULL});
    return EXIT_SUCCESS;
}
