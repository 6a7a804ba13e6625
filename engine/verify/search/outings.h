/* The buttons that a wander tries.
 *
 * Most outings press them at random. Once nothing new turns up that way, half of the time goes to
 * stretches: the last ticks before a haunt are played again and again with small changes, and those
 * are kept that come nearer to a place beyond it. That finds a move that is exact to the tick. */
#ifndef MC_OUTINGS_H
#define MC_OUTINGS_H

#include "verify/search/wander.h"

#define MC_LONGEST_STRETCH 160

typedef struct mc__stretch {
    int32_t from; /**< a haunt of its own */
    mc_point aim;
    int64_t gap;   /**< the square of the least distance to that */
    int32_t tries; /**< that are left */
    int32_t length;
    uint32_t codes[MC_LONGEST_STRETCH];
} mc__stretch;

/** All zeroes is the start. */
typedef struct mc__outings {
    mc__stretch stretch;
    int64_t stretched; /**< how many more states have gone to stretches than to chance, while both
                          were in use */
    int64_t audit_at;
} mc__outings;

/** Plays one outing. Stop once the budget is exhausted or the trail has parted. */
void mc__outings_advance(mc__outings *outings, mc__wander *wander);
/** Plays a replay's buttons from the start. */
void mc__outing_follow(mc__wander *wander, const mc_replay *replay);

#endif
