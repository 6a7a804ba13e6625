/* A replay: inputs tick by tick, the settings that they were made with, and what should happen. */
#ifndef MASKCAST_REPLAY_H
#define MASKCAST_REPLAY_H

#include <maskcast/play.h>

MC_BEGIN_DECLS

typedef struct mc_replay mc_replay;

#define MC_MAX_REPLAY_TICKS 10000000
#define MC_MAX_REPLAY_STEPS 1000000
#define MC_MAX_REPLAY_CARVES 100000
#define MC_MAX_REPLAY_SETTINGS 4096
#define MC_MAX_REPLAY_EXPECTATIONS 4096
#define MC_MAX_CARVE_RADIUS 4096

enum {
    MC_STEP_INPUT = 0,
    MC_STEP_CARVE = 1,
    MC_STEP_IMPULSE = 2,
    MC_STEP_SPEED = 3 /**< mc_actor_set_speed */
};

typedef struct mc_replay_step {
    int32_t kind;
    int32_t ticks; /**< how long `input` is held */
    mc_input input;
    int32_t x, y, radius; /**< a carve's disc; an impulse or a speed, as mc_fixed */
    uint32_t reserved[3];
} mc_replay_step;

MC_API mc_status mc_replay_create(const mc_allocator *allocator, mc_replay **out);
MC_API void mc_replay_destroy(mc_replay *replay);

/** The version of the movement rules that the replay was made with. A new one has 1, so give it
 *  those of the level's tuning. */
MC_API int32_t mc_replay_rules(const mc_replay *replay);
MC_API mc_status mc_replay_set_rules(mc_replay *replay, int32_t rules);
/** Whether it names no version, as a file need not, and so plays under those of any level. Its
 *  rules then read as 1. */
MC_API bool mc_replay_follows_level(const mc_replay *replay);
/** Makes it so, until its rules are set. */
MC_API void mc_replay_follow_level(mc_replay *replay);

/** Whether the inputs are for a game's own code, and not for maskcast's actor; false for a new
 *  one. */
MC_API bool mc_replay_is_for_game(const mc_replay *replay);
MC_API void mc_replay_set_for_game(mc_replay *replay, bool for_game);

/** Holds `input`, with any of the 32 buttons, for more ticks, joining the last step where that has
 *  the same input. The stick is held to its range. */
MC_API mc_status mc_replay_add_input(mc_replay *replay, mc_input input, int32_t ticks);
MC_API mc_status mc_replay_add_carve(mc_replay *replay, int32_t x, int32_t y, int32_t radius);
MC_API mc_status mc_replay_add_impulse(mc_replay *replay, mc_fixed dx, mc_fixed dy);
MC_API mc_status mc_replay_add_speed(mc_replay *replay, mc_fixed speed_x, mc_fixed speed_y);
/** Adds a "section.key=value" that the replay needs. */
MC_API mc_status mc_replay_add_setting(mc_replay *replay, const char *assignment);
/** Expects the MC_OBJECT_GOAL or MC_OBJECT_ITEM of this name to be touched. */
MC_API mc_status mc_replay_expect_object(mc_replay *replay, int32_t kind, const char *name);
/** Expects the run to end at (x, y). */
MC_API mc_status mc_replay_expect_at(mc_replay *replay, int32_t x, int32_t y);
/** Expects the run to be won: at any goal, or as a game's own code says. */
MC_API mc_status mc_replay_expect_win(mc_replay *replay);

MC_API int32_t mc_replay_ticks(const mc_replay *replay);
/** The step `index`, from 0; NULL past the last. */
MC_API const mc_replay_step *mc_replay_step_at(const mc_replay *replay, int32_t index);
/** The assignment `index`, from 0; NULL past the last. */
MC_API const char *mc_replay_setting_at(const mc_replay *replay, int32_t index);

/** Lays the replay's assignments over `settings`, and holds them to its rules: under rules 1,
 *  abilities and the parts of a level that need rules 2 are inert. A failure changes nothing. */
MC_API mc_status mc_replay_apply_settings(const mc_replay *replay, mc_settings *settings,
                                          mc_error *error);

typedef struct mc_expectation {
    const char *name; /**< of a goal or an item; NULL for a place or a win */
    int32_t kind;     /**< MC_OBJECT_GOAL or MC_OBJECT_ITEM, with a name */
    mc_point at;      /**< without one */
    uint32_t win;     /**< 1 where any win is expected, in place of `at` */
    uint32_t reserved[4];
} mc_expectation;

/** The expectation `index`, from 0; NULL past the last. */
MC_API const mc_expectation *mc_replay_expectation_at(const mc_replay *replay, int32_t index);

/** A place in a replay. All zeroes is the start. */
typedef struct mc_replay_cursor {
    int32_t step, tick;
} mc_replay_cursor;

/** Plays the next tick, after any carves and impulses before it; `level` changes only by carves.
 *  False, with no tick played, when the replay or the run is over. `events` may be NULL. */
MC_API bool mc_replay_advance(const mc_replay *replay, mc_replay_cursor *cursor, mc_play *play,
                              mc_level *level, mc_events *events);
/** Plays at most one carve, impulse or tick, for a caller that watches a clock: thousands of carves
 *  may come before a tick. False when the replay or the run is over. */
MC_API bool mc_replay_advance_once(const mc_replay *replay, mc_replay_cursor *cursor, mc_play *play,
                                   mc_level *level);
/** Whether every expectation holds for a finished run; `error` says which does not. `level` is NULL
 *  for a game that has none. */
MC_API bool mc_replay_check(const mc_replay *replay, const mc_play *play, const mc_level *level,
                            mc_error *error);

MC_END_DECLS

#endif
