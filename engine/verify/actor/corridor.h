/* A corridor: the states of a flood from which one flight may lead to something that the search
 * lacks. It is the flood's relation run backwards. It only steers the search; no verdict rests on
 * it. */
#ifndef MC_CORRIDOR_H
#define MC_CORRIDOR_H

#include "verify/actor/explorer.h"

enum {
    MC_TILE_BY_CORRIDOR = 1, /**< it or a neighbour has some of the corridor */
    MC_TILE_BY_STOOD = 2,    /**< within a leap of where the search has stood */
    MC_TILE_BY_MISSING = 4   /**< and of what it lacks */
};

typedef struct mc__corridor {
    const mc__explorer *explorer;
    const mc__flood *flood;
    int32_t key_set;
    uint32_t wanted[MC_TARGET_WORDS];
    mc__air_sets air;
    uint8_t *tiles; /**< MC_TILE_ bits for each tile */
    bool local;
    int32_t turn;
} mc__corridor;

/** Starts the corridor for a set of keys; a `local` one leaves out long falls. False without
 *  memory, or if the flood for those keys has nothing to offer. */
bool mc__corridor_begin(mc__corridor *corridor, const mc__explorer *explorer, int32_t key_set,
                        bool local);
/** Does a piece of the work; false when none is left. */
bool mc__corridor_advance(mc__corridor *corridor);
/** Also takes a corridor that is all zeroes, and leaves it so. */
void mc__corridor_close(mc__corridor *corridor);

/** Whether walking at a position is, or soon leads to, something that the search lacks. */
bool mc__corridor_wants_ground(const mc__corridor *corridor, mc_point at);

#endif
