/* The last stage of the search: every input, tick by tick and depth first, inside a corridor.
 *
 * What is missing only shrinks, and the corridor with it. So a state that has been tried in vain is
 * not tried again in the same round, and an old corridor is still right, just wider than it need
 * be. */
#ifndef MC_REFINE_H
#define MC_REFINE_H

#include "verify/corridor.h"

typedef struct mc__refine {
    mc__corridor corridor;
    bool building;
    bool far; /**< the second round, which takes in long falls; the first keeps to single leaps */
    int64_t began, cost, wasted; /**< of making the corridor, and of searching it since it aged */
    mc__table tried;
    mc__pool stack;
    int32_t depth;
} mc__refine;

/** Does a piece of the work; false when none is left. All zeroes is the start. */
bool mc__refine_advance(mc__refine *refine, mc__search *search);
void mc__refine_close(mc__refine *refine);

#endif
