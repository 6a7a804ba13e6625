/* The last stage of the search: every input, tick by tick and depth first, inside a corridor.
 *
 * What is missing only shrinks, and the corridor with it. So a state that has been tried in vain is
 * not tried again in the same round, and an old corridor is still right, just wider than it need
 * be. */
#ifndef MC_EXHAUSTIVE_H
#define MC_EXHAUSTIVE_H

#include "verify/actor/corridor.h"

typedef struct mc__exhaustive {
    mc__corridor corridor;
    bool building;
    int64_t began, cost, wasted; /**< of making the corridor, and of searching it since it aged */
    mc__table tried;
    mc__pool stack;
    int32_t depth;
} mc__exhaustive;

/** Does a piece of the work; false when none is left. All zeroes is the start. */
bool mc__exhaustive_advance(mc__exhaustive *exhaustive, mc__explorer *explorer);
/** Lets go of the corridor, which is made anew when it is next needed. */
void mc__exhaustive_pause(mc__exhaustive *exhaustive);
/** Starts another round, in which every state is tried again. */
void mc__exhaustive_restart(mc__exhaustive *exhaustive, mc__explorer *explorer);
void mc__exhaustive_close(mc__exhaustive *exhaustive);

#endif
