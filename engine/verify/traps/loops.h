/* Loops: all that an idle actor can do for ever, other than stand on quiet ground. It may ride a
 * lift, bounce on a spring, be carried round by belts or fall through a link.
 *
 * An actor that never lands keeps getting lower, so each loop passes a state that walks, is thrown
 * by a trigger or arrives by a link. Idling from all of those in a flood, at every moment of the
 * lifts nearby, finds them all. */
#ifndef MC_LOOPS_H
#define MC_LOOPS_H

#include "verify/bound/bound.h"
#include "verify/traps/stroll.h"

/** Where idling leads. */
typedef struct mc__fate {
    enum {
        MC_FATE_UNKNOWN, /**< it depends on the moment, or the items change */
        MC_FATE_OVER,    /**< a goal or death */
        MC_FATE_QUIET,
        MC_FATE_LOOP
    } kind;
    int32_t loop;
    mc_point at; /**< of quiet ground */
} mc__fate;

typedef struct mc__loop {
    mc_actor actor;        /**< one of its states */
    uint32_t tick, period; /**< it has that state at all times that differ by the lifts' period */
    uint32_t items[MC_ITEM_WORDS];
    /** It takes several periods, so the actor cannot wait in it for any moment of other lifts. */
    bool drifts;
    /** It never walks or arrives, so the actor may be in any part of its pixel. */
    bool airborne;
    bool safe;
    mc__fate beside[2]; /**< after creeping a pixel to the left, and to the right */
} mc__loop;

typedef struct mc__loops {
    mc__stroll stroll;
    const mc__bound *bound;
    const mc__flood *flood;
    const uint32_t *items;
    mc__pool all;    /**< of mc__loop */
    mc__table idled; /**< the states that have been passed, each with the index of its fate */
    mc__pool fates, branches;
    int32_t branch_count;
    int32_t tile, lift; /**< the next to start from */
    uint32_t moment;
    int32_t ground;  /**< of the last walker that it started from */
    bool incomplete; /**< some loop may have been missed */
} mc__loops;

/** Starts on loops that are all zeroes, for an actor with these items in one flood of a bound.
 *  False without memory. */
bool mc__loops_begin(mc__loops *loops, const mc__bound *bound, const mc__flood *flood,
                     const uint32_t *items, uint32_t *depends);
/** Does a piece of the work; false when all are listed, or the list is `incomplete`. */
bool mc__loops_advance(mc__loops *loops);
/** Fills in a loop's `beside`, which may add to the list. */
void mc__loops_creep(mc__loops *loops, mc__loop *loop, mc_fixed push);
/** Also takes loops that are all zeroes, and leaves them so. */
void mc__loops_close(mc__loops *loops);

#endif
