/* An aim: a position that the actor cannot get to, and the nearest that play has come to it.
 *
 * A miss is measured along a free path that goes sideways from the aim, and then down:
 *
 *          +------ aim       Its length is the pixels that a pit is too wide, or a wall too high.
 *          |      #####      The corner does not count, as the actor has to be beside a wall to
 *        actor    #####      get onto it.
 */
#ifndef MC_AIM_H
#define MC_AIM_H

#include "verify/bound/space.h"
#include "verify/search/search.h"

typedef struct mc__aim {
    mc_point to;
    mc__space *space;
    mc_rect near;    /**< the positions that the corridor leads to */
    int32_t best;    /**< only a smaller miss counts */
    mc__witness way; /**< that has come so near */
    int32_t last;    /**< the miss of the last tick if that was smaller, or else 0 */
} mc__aim;

static inline int32_t mc__miss_length(int32_t across, int32_t down)
{
    return mc__max(across + down - (across > 0 && down > 0), 1);
}

/** Sets `last` for a tick from one position to another. */
void mc__aim_measure(mc__aim *aim, mc_point from, mc_point at);

#endif
