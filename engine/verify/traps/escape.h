/* An escape: a search from one state for a way to a goal, to death or to rest in a haven. */
#ifndef MC_ESCAPE_H
#define MC_ESCAPE_H

#include "verify/actor/stages.h"
#include "verify/traps/havens.h"
#include "verify/traps/loops.h"

/** The most places that it notes of its way. */
#define MC_ESCAPE_TAKE_OFFS 256

typedef struct mc__escape {
    mc__havens *havens;
    /** Quiet ground counts as a loop of one tick, as the actor can wait there for any moment. */
    mc__loop from;
    mc_play start;
    mc__explorer explorer;
    mc__stages stages;
    mc__stroll stroll;
    int32_t node; /**< the next one to look at */
    bool found;
    bool sure; /**< see havens.h */
    /** Where the way left the ground, in order. From each it is not far to the next. */
    mc_point take_offs[MC_ESCAPE_TAKE_OFFS];
    int32_t take_off_count;
} mc__escape;

/** Starts an escape that is closed, in the havens' current case. */
void mc__escape_begin(mc__escape *escape, mc__havens *havens, const mc__loop *from);
/** Does a piece of the work; false once a way is `found`, or there is nothing left to try. */
bool mc__escape_advance(mc__escape *escape);
/** Also takes an escape that is all zeroes. */
void mc__escape_close(mc__escape *escape);

#endif
