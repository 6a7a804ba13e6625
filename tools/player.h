/* Plays replays on a level: with maskcast's own actor, or with the game of a plug-in. */
#ifndef TOOLS_PLAYER_H
#define TOOLS_PLAYER_H

#include "command.h"

#include <maskcast/game.h>

#define GAME_OPTION_ROW                                                                            \
    {                                                                                              \
        "game", "PLUGIN", "play with a game's own code, from a shared library"                     \
    }

/** The path given to --game, or NULL. It is tried at once, and a bad one is a usage error.
 *  `*reentrant` says whether several of its games may be open at a time. */
const char *option_plugin(const invocation *call, bool *reentrant);

/** Why a replay cannot be played with this plug-in, or with none; NULL if it can. */
const char *replay_mismatch(const mc_replay *replay, const char *plugin);

typedef struct player {
    mc_level *level;
    void *library; /**< NULL for maskcast's own actor */
    mc_game game;
    mc_play play;
    mc_replay_cursor cursor;
} player;

/** Starts a run on `level`, which a replay may dig in. `plugin` may be NULL; one with globals is
 *  loaded anew, so that they are too. Close the player also after a failure. */
bool player_open(player *p, const char *plugin, mc_level *level, mc_error *error);
void player_close(player *p);

/** Plays at most one carve, impulse or tick. False when the replay or the run is over. */
bool player_advance(player *p, const mc_replay *replay);
/** The same, but it plays on to the end of a tick. A plug-in's game has no events. */
bool player_tick(player *p, const mc_replay *replay, mc_events *events);
mc_rect player_box(const player *p);

#endif
