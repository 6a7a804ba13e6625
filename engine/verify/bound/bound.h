/* The bound: a flood for each set of doors that may be open and of abilities that may be held.
 * All outside it is unreachable. */
#ifndef MC_BOUND_H
#define MC_BOUND_H

#include "verify/bound/flood.h"

typedef struct mc__bound_part {
    mc__flood *flood;
    uint32_t held[MC_ITEM_WORDS];   /**< items that the actor may have on arrival */
    uint32_t recent[MC_ITEM_WORDS]; /**< those that it may have got in the tick of its arrival */
    bool done;
} mc__bound_part;

typedef struct mc__bound {
    mc__task *task;
    mc__bound_part parts[MC_MAX_DOOR_SETS];
    int32_t count, current;
    uint32_t touched[MC_TARGET_WORDS];
    bool wins, dies, exited;
    bool broken; /**< it passed a limit, and proves nothing */
} mc__bound;

/** Starts a bound from a state. It is `broken` at once for what a bound does not cover: an ability
 *  that it does not list, or a state that is buried or carried by an impulse. `exits` may be
 *  NULL. */
void mc__bound_begin(mc__bound *bound, mc__task *task, const mc_play *play,
                     const mc__tile_map *exits);
/** Does a piece of the work; false once it is complete or broken. */
bool mc__bound_advance(mc__bound *bound);
void mc__bound_close(mc__bound *bound);

/** The flood for an actor that has these items, or NULL. */
const mc__flood *mc__bound_flood(const mc__bound *bound, const uint32_t *items);
/** The ground of every flood, in the column that holds a position. */
uint64_t mc__bound_ground(const mc__bound *bound, int32_t x, int32_t y);
/** The bound's nearest position to `positions`. */
mc__nearest mc__bound_nearest(const mc__bound *bound, mc_rect positions);

#endif
