/* A model: all that a search knows of the game that it plays. */
#ifndef MC_MODEL_H
#define MC_MODEL_H

#include <maskcast/actor.h>

#include "verify/targets.h"

typedef struct mc__model mc__model;

/** A model is in one state at a time. Its own struct begins with this one. A code is its own number
 *  for an input, and 0 is no input. */
struct mc__model {
    size_t state_size; /**< a multiple of 4 */
    /** False if it has no room to describe the state. */
    bool (*save)(mc__model *model, void *state);
    /** NULL is the start. */
    void (*load)(mc__model *model, const void *state);
    /** Plays one tick, charges for it and lists its `touches`. False once the run is over. */
    bool (*step)(mc__model *model, uint32_t code);
    mc_input (*input)(const mc__model *model, uint32_t code);

    /* For search.h, where the model knows what is worth trying. */

    mc_point (*position)(const void *state);
    /** States with the same hash are merged. A model may keep a state under several `grain`s, each
     *  of which tells other things apart. */
    uint64_t (*hash)(const mc__model *model, const void *state, int32_t grain);
    /** Tries inputs from a node with mc__runner_tick and mc__search_put; false to pass it over. */
    bool (*expand)(mc__model *model, int32_t node);
    uint32_t awkward; /**< a code with one of these bits makes a route dearer */

    /* For wander.h, where it does not, and its states are too large to save at each tick. */

    /** About how many pixels a position is from what is still looked for. */
    int32_t (*distance)(const mc__model *model, mc_point at);
    uint32_t buttons; /**< its codes are any set of these */
    int32_t square;   /**< positions are merged in squares this wide */
    mc_point at;      /**< of the present state */
    uint64_t haunt;   /**< its hash */
    int32_t keys;     /**< how many it holds */

    mc__touches touches; /**< of the last step */
};

#endif
