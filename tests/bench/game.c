/* The search of a game's own code: the steps that it takes to win, and what it adds to a step.
 *
 * Each game is verified with ten seeds. An argument keeps to the rows whose names contain it. */
#include <maskcast/io.h>

#include "bench/race.h"
#include "game/games.h"
#include "support/ledger.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SEEDS = 10,
    PATH = 4096,
    FIELD = 4000,
    LARGE_STATE = 100000
};

static const char *only = "";

/* Stands between the verifier and a game, to count the steps until the first win. */
typedef struct counter {
    const test_game *t;
    int64_t steps, won_at;
} counter;

static void counter_save(void *context, void *state)
{
    const mc_game *game = &((counter *)context)->t->game;
    game->save(game->context, state);
}

static void counter_load(void *context, const void *state)
{
    const mc_game *game = &((counter *)context)->t->game;
    game->load(game->context, state);
}

static mc_rect counter_where(void *context)
{
    const mc_game *game = &((counter *)context)->t->game;
    return game->where(game->context);
}

static uint64_t counter_resources(void *context)
{
    const mc_game *game = &((counter *)context)->t->game;
    return game->resources ? game->resources(game->context) : 0;
}

static int32_t counter_step(void *context, uint32_t buttons)
{
    counter *c = context;
    int32_t result = c->t->game.step(c->t->game.context, buttons);
    c->steps++;
    if (!c->won_at && result != MC_GAME_LOST &&
        (result == MC_GAME_WON ||
         (c->t->level &&
          mc_world_overlaps(mc_level_world(c->t->level), counter_where(c), MC_GOAL, NULL))))
        c->won_at = c->steps;
    return result;
}

static int compare(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static long long median(int64_t *values, int32_t count)
{
    qsort(values, (size_t)count, sizeof *values, compare);
    return count ? values[count / 2] : 0;
}

/* The ticks of the ordinary verifier's route, which leaves the patrols out. */
static int32_t proved_ticks(const mc_level *level)
{
    mc_verifier *verifier;
    assert_ok(mc_verifier_create(level, NULL, NULL, &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    const mc_replay *replay =
        mc_report_object(mc_verifier_report(verifier), MC_OBJECT_GOAL, 0)->replay;
    int32_t ticks = replay ? mc_replay_ticks(replay) : 0;
    mc_verifier_destroy(verifier);
    return ticks;
}

static void run_row(const char *name, test_game t, bool is_actor)
{
    int64_t to_win[SEEDS], in_all[SEEDS], ticks[SEEDS];
    int32_t won = 0, decided = 0, seeds = strstr(name, only) ? SEEDS : 0;
    for (int32_t seed = 0; seed < seeds; seed++) {
        counter c = {.t = &t};
        test_game counted = {{sizeof(mc_game), t.game.buttons, t.game.state_size, &c, counter_save,
                              counter_load, counter_step, counter_where, counter_resources, NULL},
                             t.level};
        mc_verifier *verifier = quest(&counted, (uint64_t)seed, 0);
        const mc_report *report = mc_verifier_report(verifier);
        const mc_replay *replay = mc_report_route(report)->replay;
        decided += mc_report_outcome(report, false) != MC_OUTCOME_UNKNOWN;
        in_all[seed] = c.steps;
        if (replay) {
            assert_true(replay_holds(&t, replay));
            to_win[won] = c.won_at;
            ticks[won++] = mc_replay_ticks(replay);
        }
        mc_verifier_destroy(verifier);
    }
    if (seeds) {
        long long usual = median(to_win, won);
        printf("%-18s %4d %7d %10lld %10lld %10lld %6lld", name, won, decided, usual,
               won ? (long long)to_win[won - 1] : 0, median(in_all, seeds), median(ticks, won));
        printf(is_actor ? " %6d\n" : "\n", is_actor ? proved_ticks(t.level) : 0);
        (void)fflush(stdout);
    }
    test_game_destroy(&t);
}

static void run_folder(const char *folder, const char *under)
{
    char pattern[PATH];
    glob_t found;
    (void)snprintf(pattern, sizeof pattern, "%s%s/*.png", folder, under);
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        mc_settings *settings;
        mc_level *level;
        assert_ok(mc_settings_create(NULL, &settings));
        assert_ok(mc_settings_load_for_map(settings, path, NULL, NULL));
        assert_ok(mc_level_load(path, settings, NULL, &level, NULL));
        mc_settings_destroy(settings);
        run_row(strrchr(path, '/') + 1, actor_game(level), true);
    }
    globfree(&found);
}

/* A game that does next to nothing, so that all the time is the search's: a dot on a field. Its
 * save and load copy `copied` bytes, whatever size it states. */
static struct {
    mc_point at;
    char rest[LARGE_STATE];
} dot;
static size_t copied;

static void dot_save(void *context, void *state)
{
    memcpy(state, &dot, copied);
}

static void dot_load(void *context, const void *state)
{
    memcpy(&dot, state, copied);
}

static int32_t dot_step(void *context, uint32_t buttons)
{
    ++*(int64_t *)context;
    int32_t x = dot.at.x + 2 * (int32_t)(buttons >> 1 & 1) - 2 * (int32_t)(buttons & 1);
    int32_t y = dot.at.y + 2 * (int32_t)(buttons >> 3 & 1) - 2 * (int32_t)(buttons >> 2 & 1);
    if (x >= 0 && x < FIELD && y >= 0 && y < FIELD / 10)
        dot.at = (mc_point){x, y};
    return MC_GAME_GOING;
}

static mc_rect dot_where(void *context)
{
    return (mc_rect){dot.at.x, dot.at.y, 12, 24};
}

/* The level's goal is out of the dot's reach, so the search goes on until it gives up. */
static void time_the_search(size_t stated, size_t really)
{
    int64_t steps = 0;
    mc_game game = {sizeof game, 0xf,      stated,    &steps, dot_save,
                    dot_load,    dot_step, dot_where, NULL,   NULL};
    mc_level *level = level_of(scene_with_floor(FIELD + 100, FIELD / 8, FIELD / 9),
                               "level.spawn=40,100", "goal exit.rect=4080,200,16,32");
    ledger memory = {0};
    mc_verifier *verifier;
    copied = really;
    dot.at = (mc_point){0, 0};
    double began = race_clock();
    assert_ok(mc_verifier_create_game(&game, level, NULL, LEDGER_ALLOCATOR(&memory), &verifier));
    assert_ok(mc_verifier_step(verifier, INT64_MAX));
    printf("a state of %6zu bytes, %6zu copied: %8lld steps at %3.0f ns; %3.0f MB of the budget's "
           "%.0f\n",
           stated, really, (long long)steps, (race_clock() - began) / (double)steps,
           (double)memory.peak / 1e6, (4.0 * MC_DEFAULT_BUDGET + (16 << 20)) / 1e6);
    mc_verifier_destroy(verifier);
    mc_level_destroy(level);
}

int main(int argc, char **argv)
{
    only = argc > 1 ? argv[1] : "";
    printf("%-18s %4s %7s %10s %10s %10s %6s %6s\n", "of 10 seeds", "won", "decided", "to a win",
           "at worst", "in all", "ticks", "proved");
    run_folder(OWN_MAPS, "");
    if (getenv("MASKCAST_DATA"))
        run_folder(getenv("MASKCAST_DATA"), "/levels/mario");
    for (int32_t widest = widest_pit(), width = widest - 2; width <= widest; width++) {
        char name[32];
        (void)snprintf(name, sizeof name, "a pit of %d", width);
        run_row(name, pit_game(width), true);
    }
    run_row("flipping gravity", flip_game(false), false);
    run_row("a rope", rope_game(false), false);
    run_row("crates", crate_game(false), false);
    if (strstr("the search", only)) {
        time_the_search(sizeof dot.at, sizeof dot.at);
        time_the_search(LARGE_STATE, sizeof dot.at);
        time_the_search(LARGE_STATE, LARGE_STATE);
    }
    return 0;
}
