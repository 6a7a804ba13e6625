/* A model: all that the search knows of the game that it plays. */
#ifndef MC_MODEL_H
#define MC_MODEL_H

#include <maskcast/actor.h>

#include "verify/targets.h"

typedef struct mc__model mc__model;

/** A model is in one state at a time. Its own struct begins with this one. */
struct mc__model {
    size_t state_size; /**< a multiple of 4 */
    /** False if it has no room to describe the state. */
    bool (*save)(mc__model *model, void *state);
    /** NULL is the start. */
    void (*load)(mc__model *model, const void *state);
    /** Plays one tick, charges for it and lists its `touches`. False once the run is over. A code
     * is the model's own number for an input, and 0 is no input. */
    bool (*step)(mc__model *model, uint32_t code);
    mc_input (*input)(const mc__model *model, uint32_t code);
    mc_point (*position)(const void *state);
    /** States with the same hash are merged. A model may keep a state under several `grain`s, each
     *  of which tells other things apart. */
    uint64_t (*hash)(const mc__model *model, const void *state, int32_t grain);
    /** Tries inputs from a node with mc__runner_tick and mc__search_put; false to pass it over. */
    bool (*expand)(mc__model *model, int32_t node);

    uint32_t awkward;    /**< a code with one of these bits makes a route dearer */
    mc__touches touches; /**< of the last step */
};

#endif
