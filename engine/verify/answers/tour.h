/* A tour: a search for one run that takes some items and then a goal.
 *
 * Its explorer treats those items as keys, and so goes on from the states that have the most. To
 * keep their sets few, it starts afresh from each place to stand that has a new item and is seen to
 * lead to another. That can lose a run, but never invents one. */
#ifndef MC_TOUR_H
#define MC_TOUR_H

#include "verify/actor/stages.h"

typedef uint32_t mc__item_set[MC_ITEM_WORDS];

typedef struct mc__tour {
    mc__task *task;
    const mc__bound *bound;
    mc__item_set wanted; /**< the items that it still lacks */
    /** NULL, or for each item all that may be collected with it or after it. */
    mc__item_set *after;
    mc_play play; /**< at the end of the route */
    mc__run_list route;
    bool finished, contradicted;

    mc__explorer explorer;
    mc__stages stages;
    int32_t node, key_set; /**< the next ones to look at */
} mc__tour;

/** Starts a tour that is all zeroes but for its fields up to `play`. */
void mc__tour_begin(mc__tour *tour);
/** Does a piece of the work; false once it is `finished`, or there is nothing left to try. */
bool mc__tour_advance(mc__tour *tour);
/** Leaves it all zeroes, and takes it so too. */
void mc__tour_close(mc__tour *tour);

#endif
