#include "player.h"

#include "program/text.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

typedef bool game_entry(mc_game *game, const mc_level *level, mc_error *error);

static void *open_library(const char *path, int mode)
{
    /* Without a slash, the system's own folders would be searched in place of this one. */
    char *file = text_format("%s%s", mc__folder_length(path) > 0 ? "" : "./", path);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | mode);
    free(file);
    return library;
}

/* `*entry` is NULL after a failure. */
static void *load_plugin(const char *path, game_entry **entry, mc_error *error)
{
    void *library = open_library(path, 0);
    void *symbol = library ? dlsym(library, "maskcast_game") : NULL;
    memcpy(entry, &symbol, sizeof *entry);
    if (!library)
        fail_with(error, MC_ERROR_FILE, "%s", dlerror());
    else if (!symbol)
        fail_with(error, MC_ERROR_FORMAT,
                  "%s: it does not define maskcast_game, as <maskcast/game.h> declares it", path);
    return library;
}

static bool is_reentrant(void *library)
{
    void *symbol = dlsym(library, "maskcast_game_is_reentrant");
    bool (*ask)(void);
    memcpy(&ask, &symbol, sizeof ask);
    return ask && ask();
}

/* Whether closing the plug-in has left it in memory, with globals that an earlier game changed. */
static bool has_stale_globals(const char *path)
{
    void *library = open_library(path, RTLD_NOLOAD);
    bool stale = library && !is_reentrant(library);
    if (library)
        (void)dlclose(library);
    return stale;
}

const char *option_plugin(const invocation *call, bool *reentrant)
{
    const char *path = option_value(call, "game");
    *reentrant = true;
    if (!path)
        return NULL;
    game_entry *entry;
    mc_error error;
    void *library = load_plugin(path, &entry, &error);
    *reentrant = entry && is_reentrant(library);
    /* One without globals stays loaded, so that it makes no difference which jobs overlap. */
    if (library && !*reentrant)
        (void)dlclose(library);
    if (!entry)
        usage_error(call, "--game: %s", error.message);
    return path;
}

/* The first field that a game must have and lacks, or NULL. */
static const char *missing_field(const mc_game *game)
{
    return !game->save             ? "save"
           : !game->load           ? "load"
           : !game->step           ? "step"
           : !game->where          ? "where"
           : game->state_size == 0 ? "state_size"
           : game->buttons == 0    ? "buttons"
                                   : NULL;
}

static bool start_game(player *p, const char *plugin, mc_error *error)
{
    if (has_stale_globals(plugin)) {
        fail_with(error, MC_ERROR_ARGUMENT,
                  "%s stays loaded when it is closed, so its globals cannot start anew; with g++, "
                  "build it with -fno-gnu-unique, or if it has none, define "
                  "maskcast_game_is_reentrant",
                  plugin);
        return false;
    }
    game_entry *entry;
    p->library = load_plugin(plugin, &entry, error);
    if (!entry)
        return false;
    mc_game game;
    mc_game_init(&game, sizeof game);
    mc_error cause = {"it gave no reason"};
    if (!entry(&game, p->level, &cause)) {
        fail_with(error, MC_ERROR_ARGUMENT, "%s did not start: %.*s", plugin,
                  (int)sizeof cause.message - 1, cause.message);
        return false;
    }
    p->game = game;
    p->game.size = sizeof game;
    if (missing_field(&game))
        fail_with(error, MC_ERROR_ARGUMENT, "%s did not set the game's `%s`", plugin,
                  missing_field(&game));
    else if (game.state_size > MC_MAX_GAME_STATE)
        fail_with(error, MC_ERROR_LIMIT, "%s has a `state_size` of %zu, and the most is %ld",
                  plugin, game.state_size, (long)MC_MAX_GAME_STATE);
    else
        return true;
    return false;
}

const char *replay_mismatch(const mc_replay *replay, const char *plugin)
{
    if (!plugin)
        return mc_replay_is_for_game(replay) ? "it is for a game's own code; name that with --game"
                                             : NULL;
    const mc_replay_step *step;
    for (int32_t i = 0; (step = mc_replay_step_at(replay, i)) != NULL; i++)
        if (step->kind != MC_STEP_INPUT || step->input.stick_x || step->input.stick_y)
            return "a game takes only buttons, and no stick, carve, impulse or speed";
    return NULL;
}

bool player_open(player *p, const char *plugin, mc_level *level, mc_error *error)
{
    *p = (player){.level = level};
    if (!plugin)
        mc_play_start(&p->play, level);
    else if (start_game(p, plugin, error))
        mc_game_start(&p->game, &p->play);
    else
        return false;
    return true;
}

void player_close(player *p)
{
    if (p->game.destroy)
        p->game.destroy(p->game.context);
    if (p->library)
        (void)dlclose(p->library);
    p->library = NULL;
    p->game.destroy = NULL;
}

bool player_advance(player *p, const mc_replay *replay)
{
    return p->library ? mc_game_advance(&p->game, replay, &p->cursor, &p->play, p->level)
                      : mc_replay_advance_once(replay, &p->cursor, &p->play, p->level);
}

bool player_tick(player *p, const mc_replay *replay, mc_events *events)
{
    *events = (mc_events){0};
    return p->library ? player_advance(p, replay)
                      : mc_replay_advance(replay, &p->cursor, &p->play, p->level, events);
}

mc_rect player_box(const player *p)
{
    return p->library
               ? p->game.where(p->game.context)
               : mc_controller_box(mc_level_controller(p->level), p->play.actor.x, p->play.actor.y);
}
