/* What lies beyond the bound: which near miss would have to succeed, for each target to be reached.
 *
 * A gap is a place that would be of use and is just out of reach. The smallest is taken as crossed,
 * and a flood goes on from there, which brings further gaps in sight; and so on. A target is put
 * down to the first gap on the way that touches it. It is advice, and no verdict rests on it. */
#ifndef MC_BEYOND_H
#define MC_BEYOND_H

#include "verify/bound/bound.h"
#include "verify/store/heap.h"

typedef struct mc__gap {
    mc_point from, to; /**< the nearest that may be reached, and what that misses; see aim.h */
    int32_t miss;
    int32_t total;   /**< with those before it, and something for each */
    int32_t first;   /**< the gap on its way that is at the bound's own edge */
    int32_t further; /**< than that one, in gaps */
} mc__gap;

typedef struct mc__beyond {
    mc__task *task;
    mc__flood *flood;
    uint32_t touched[MC_TARGET_WORDS]; /**< by the bound or beyond */
    int32_t crossed[MC_MAX_TARGETS];   /**< for each target, the last gap on the way; or 0 */
    mc__tile_map tiles;
    mc__pool gaps;
    mc__table known; /**< the gap for each place */
    mc__heap queue;  /**< gaps, and tiles to look for them in */
    int32_t open;    /**< the gap that the flood is going on from, or 0 */
} mc__beyond;

/** Starts one that is all zeroes, from a complete bound. False without memory. */
bool mc__beyond_begin(mc__beyond *beyond, const mc__bound *bound);
/** Does a piece of the work; false when every goal and item is touched, or no gap is left. */
bool mc__beyond_advance(mc__beyond *beyond);
/** Lets go of all but the gaps. */
void mc__beyond_finish(mc__beyond *beyond);
/** Also takes one that is all zeroes. */
void mc__beyond_close(mc__beyond *beyond);

static inline const mc__gap *mc__gap_at(const mc__beyond *beyond, int32_t index)
{
    return mc__pool_at(&beyond->gaps, index);
}

#endif
