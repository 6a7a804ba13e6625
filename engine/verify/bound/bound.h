/* The bound: floods that together hold every state that the actor can get into. All outside it is
 * unreachable.
 *
 * Each flood is for a set of doors that are open and of abilities that are held. unlock.c says when
 * one leads to another. */
#ifndef MC_BOUND_H
#define MC_BOUND_H

#include "verify/bound/flood.h"

/** How much work a bound takes to be tight. All zeroes is the least. */
typedef struct mc__care {
    bool fine;            /**< with all the cells that the top speed needs */
    bool key_order;       /**< a flood for each set of open doors, even where there are many */
    const uint8_t *tiles; /**< NULL, or MC_TILE_ bits for each tile */
    bool confined;        /**< to the tiles that have any of those */
    /** NULL, or the only states of the first part in which speed is worth keeping. */
    const mc__air_sets *worth;
} mc__care;

typedef struct mc__bound_part {
    mc__flood *flood;
    uint32_t held[MC_ITEM_WORDS]; /**< items that the actor may have in it */
    uint32_t
        recent[MC_ITEM_WORDS]; /**< those that it may get there, or in the tick of its arrival */
    uint32_t passed_on[MC_MAX_DOORS / 32]; /**< the doors that have had all its states as seeds */
    bool done;
} mc__bound_part;

typedef struct mc__bound {
    mc__task *task;
    mc__care care;
    mc__bound_part *parts;
    int32_t count, capacity, current;
    uint32_t touched[MC_TARGET_WORDS];
    bool wins, dies, exited;
    bool broken; /**< it passed a limit, and proves nothing */
} mc__bound;

/** Starts a bound from a state. It is `broken` at once for what a bound does not cover: an ability
 *  that it does not list, or a state that is buried or carried by an impulse. `exits` may be
 *  NULL. */
void mc__bound_begin(mc__bound *bound, mc__task *task, const mc_play *play, mc__care care,
                     const mc__tile_map *exits);
/** Starts a bound from every state of a complete one in which an item may be about to be collected.
 */
void mc__bound_begin_after(mc__bound *after, const mc__bound *bound, int32_t item,
                           const mc__tile_map *exits);
/** Does a piece of the work; false once it is complete or broken. */
bool mc__bound_advance(mc__bound *bound);
void mc__bound_close(mc__bound *bound);

/** The flood for an actor that has these items, or NULL. Without `key_order` it is the one with the
 *  most of its doors open, which may lack the states that others have. */
const mc__flood *mc__bound_flood(const mc__bound *bound, const uint32_t *items);
/** The flood that has the state of an actor that is alive, or NULL. */
const mc__flood *mc__bound_find(const mc__bound *bound, const mc_play *play);
/** The ground of every flood, in the column that holds a position. */
uint64_t mc__bound_ground(const mc__bound *bound, int32_t x, int32_t y);
/** The bound's nearest position to `positions`. */
mc__nearest mc__bound_nearest(const mc__bound *bound, mc_rect positions);

/* For unlock.c and after.c */

/** The part for these items, which is new if need be; -1 past a limit. See mc__flood's `cover`. */
int32_t mc__bound_part_for(mc__bound *bound, const uint32_t *items, const mc__flood *cover);
/** Makes the part with the fewest keys that is not done the current one; -1 if there is none. */
void mc__bound_choose_part(mc__bound *bound);
/** Whether a level's doors need `key_order`, or are so few that it costs little. */
bool mc__doors_suit_key_order(const mc__task *task);
/** Seeds the parts that may follow from one whose flood is complete. */
void mc__bound_unlock(mc__bound *bound, int32_t index);

#endif
