/* Checking a level with a game's own movement code.
 *
 * The verifier sees the game only through an mc_game, so it may use floats, globals, its own
 * collision, enemies and clocks. A verdict is `reachable` or `unknown`, never `unreachable`. */
#ifndef MASKCAST_GAME_H
#define MASKCAST_GAME_H

#include <maskcast/verify.h>

MC_BEGIN_DECLS

enum {
    MC_GAME_GOING = 0,
    MC_GAME_WON = 1,
    MC_GAME_LOST = 2
};

#define MC_MAX_GAME_STATE (64 << 20)

typedef struct mc_game {
    uint32_t size;
    uint32_t buttons;  /**< the bits that `step` reads; the game gives them meaning */
    size_t state_size; /**< from 1 to MC_MAX_GAME_STATE */
    void *context;
    /** Copies out everything that a step reads or changes. `state` is aligned to 16 bytes. */
    void (*save)(void *context, void *state);
    void (*load)(void *context, const void *state);
    /** Plays one whole frame, and returns MC_GAME_GOING, MC_GAME_WON or MC_GAME_LOST. */
    int32_t (*step)(void *context, uint32_t buttons);
    mc_rect (*where)(void *context); /**< the player's box */
    /** Optional: a number that changes with what the player has or has done, such as keys held,
     *  dashes left or the tiles that crates are on. Leave out speeds and clocks. */
    uint64_t (*resources)(void *context);
    /** Optional, for a plug-in: `maskcast` calls it at the end. The library never does. */
    void (*destroy)(void *context);
} mc_game;

/** Sets every field but `size` to 0. */
MC_API void mc_game_init(mc_game *game, size_t size);

/** Starts to look for a win from the game's present state; mc_report_route gives the way to it.
 *  With a `level`, which may be NULL and is copied, touching a goal also wins, and each goal and
 *  item gets a verdict. The context must outlive the work. Each mc_verifier_step leaves the game in
 *  the state in which it found it. */
MC_API mc_status mc_verifier_create_game(const mc_game *game, const mc_level *level,
                                         const mc_verify_options *options,
                                         const mc_allocator *allocator, mc_verifier **out);
/** The same search with maskcast's own actor as the game, from the spawn and with the patrols
 *  on. */
MC_API mc_status mc_verifier_create_patrols(const mc_level *level, const mc_verify_options *options,
                                            const mc_allocator *allocator, mc_verifier **out);

/** Where the player has been in one of those searches: the middle of its soles, once for each
 *  square of about its size. `*count` is 0 for any other report. */
MC_API const mc_point *mc_report_places(const mc_report *report, int32_t *count);

/* ---- Playing a game's replay ----
 *
 * An mc_play keeps the score, so that mc_play_over and mc_replay_check apply: its tick, goal and
 * items, and of its actor the position and whether it is dead. */

/** In mc_play.goal: the game has said MC_GAME_WON, away from any of the level's goals. */
#define MC_GAME_GOAL MC_MAX_GOALS

/** Sets `play` to tick 0, with the game as it is. */
MC_API void mc_game_start(const mc_game *game, mc_play *play);
/** Steps the game. `level` may be NULL. Once the run is over, it changes nothing. */
MC_API void mc_game_tick(const mc_game *game, mc_play *play, const mc_level *level,
                         uint32_t buttons);
/** As mc_replay_advance. A game has no carves or impulses, so the replay ends at the first. */
MC_API bool mc_game_advance(const mc_game *game, const mc_replay *replay, mc_replay_cursor *cursor,
                            mc_play *play, const mc_level *level);

/* ---- A level's lifts and doors, for a game that moves by mc_world_move ---- */

/** All that a level's objects follow from. Keep one in the game's state, all zeroes at the start,
 *  and add 1 to `tick` as each frame begins. */
typedef struct mc_moment {
    uint32_t tick;
    uint32_t items[MC_MAX_ITEMS / 32]; /**< a bit for each one collected */
} mc_moment;

/** Room for mc_level_world_at; a local variable will do. */
typedef union mc_world_room {
    unsigned char bytes[1024];
    void *pointer;
    int64_t number;
} mc_world_room;

/** The level's world with its platforms, doors and items as they are at `moment`, for any query,
 *  move, actor or body. It takes the same short time in any level and changes nothing in it, so
 *  threads may share one. It lasts until the level, `moment` or `room` changes. */
MC_API const mc_world *mc_level_world_at(const mc_level *level, const mc_moment *moment,
                                         mc_world_room *room);
/** Collects the items that `box` touches, which opens their doors. Returns how many are new. */
MC_API int32_t mc_moment_collect(mc_moment *moment, const mc_level *level, mc_rect box);

/* ---- A plug-in for `maskcast verify --game` ---- */

#ifdef _WIN32
#define MC_PLUGIN __declspec(dllexport)
#elif defined(__GNUC__)
#define MC_PLUGIN __attribute__((visibility("default")))
#else
#define MC_PLUGIN
#endif

/** The one function that a plug-in defines. It sets up a new game at the start of `level`, which
 *  outlives it, and fills in `game`, which has been through mc_game_init. False if it cannot, with
 *  the cause in `error`. */
MC_PLUGIN bool maskcast_game(mc_game *game, const mc_level *level, mc_error *error);
/** Define this too, to return true, if the game has no globals: maps are then checked in
 *  parallel. */
MC_PLUGIN bool maskcast_game_is_reentrant(void);

MC_END_DECLS

#endif
