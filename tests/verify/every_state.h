/* Exhaustive play: every state that a small level can be brought into, and whether each has a way
 * out. It knows nothing of the verifier, and uses only the public API.
 *
 * Every state that is kept was played, so all that it reaches is reachable. Two states count as one
 * where they differ only in a speed that the next tick replaces, or by less than the smallest part
 * of a pixel that the tuning moves by. That is exact, except that slopes and topdown diagonals give
 * every fraction: there, states within a quarter of a pixel count as one, or a sixteenth with
 * STEERING_FINE. */
#ifndef TESTS_EVERY_STATE_H
#define TESTS_EVERY_STATE_H

#include "support/scene.h"

/** What changes in a level with at most 32 items and no patrols. */
typedef struct play_state {
    mc_actor actor;
    uint32_t items;
    uint32_t moment; /**< the tick, modulo the lifts' common period */
} play_state;

typedef enum steering {
    STEERING_COARSE, /**< buttons, and half a push of the stick for a run of 2 pixels a tick */
    STEERING_FINE    /**< also a half, a quarter and the slightest push */
} steering;

typedef struct play_limits {
    uint32_t buttons; /**< those of MC_UP, MC_DOWN, MC_JUMP and MC_DASH that do something */
    steering steering;
    int32_t states;
} play_limits;

typedef struct every_state {
    play_state *states; /**< the starts, and then in the order of the ticks that they take */
    bool *trapped;      /**< for each state: no way to a goal or to death was seen */
    int32_t count, trapped_count;
    bool complete; /**< false where the limit was passed; `trapped` then proves nothing */
    bool dies;
    uint32_t goals, items; /**< a bit for each that was touched */
    mc_mask *floor;        /**< the pixel (x, y - 1) for each position (x, y) that was stood on */
} every_state;

/** The state of a play that is not over. */
play_state play_state_of(const mc_play *play, const mc_level *level);

every_state every_state_from(const mc_level *level, const play_state *starts, int32_t count,
                             play_limits limits);
void every_state_destroy(every_state *every);

#endif
