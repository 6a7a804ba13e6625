/* The last minute of play, for rewinding, and a log of it while a replay is being recorded. */
#ifndef DEMO_HISTORY_H
#define DEMO_HISTORY_H

#include "util.h"

#define HISTORY_TICKS (60 * MC_TICKS_PER_SECOND)
#define MAX_GRENADES 16

typedef struct grenade {
    mc_body body;
    int32_t fuse; /**< ticks left; 0 for a free slot */
} grenade;

/** All that a rewind restores, but for the terrain. */
typedef struct moment {
    mc_play play;
    mc_input input;
    mc_events events;
    int64_t event_clock[32]; /**< when each event bit was last set, or 0 */
    grenade grenades[MAX_GRENADES];
    int32_t leaps;      /**< how often the actor has gone through a link or round a side */
    int32_t over_ticks; /**< since the run ended */
    int dab_count;      /**< how many of the game's dabs have been made */
    int32_t script_step, script_tick;
    bool scripted;
} moment;

typedef struct patch patch;
typedef struct log_entry log_entry;

typedef struct history {
    int64_t clock;  /**< ticks since the level was opened; unlike a run's, it goes on after death */
    int64_t oldest; /**< the earliest clock that can be gone back to */
    moment *moments;
    patch *patches;
    int patch_count, patch_capacity;
    log_entry *log;
    int log_count, log_capacity;
    bool recording;
} history;

/** Forgets everything, and stops recording. */
void history_clear(history *h);
void history_close(history *h);

/** Keeps `now` and advances the clock. */
void history_push(history *h, const moment *now);
/** The moment that history_pop would give, or NULL. */
const moment *history_previous(const history *h);
/** Goes back one tick, telling `changed` of each part of `world` that it restores. */
bool history_pop(history *h, moment *now, mc_world *world, void (*changed)(void *, mc_rect),
                 void *context);
/** Makes sure that a rewind does not resume a script that has since been replaced. */
void history_forget_script(history *h);

/** Keeps the terrain in a part of the map that is about to be edited. */
void history_save_terrain(history *h, const mc_world *world, mc_rect rect);
/** Takes that back, when the edit changed nothing. */
void history_drop_terrain(history *h);

/** Does nothing unless `recording`. */
void history_log(history *h, mc_replay_step step);
/** Stops recording, and appends the log to `replay`. */
mc_status history_take_log(history *h, mc_replay *replay);

#endif
