/* A stroll: real ticks, played for the proof that there is no trap. It notes what its course
 * depends on besides the actor: the moments of lifts, and keys that are not held. */
#ifndef MC_STROLL_H
#define MC_STROLL_H

#include "verify/bound/space.h"

/** Lifts that are met together may repeat after this many ticks at most. */
#define MC_LONGEST_PERIOD 8192

typedef struct mc__stroll {
    mc__task *task;
    mc_play play;
    mc__space *space; /**< for its items; NULL where there is no room for one */
    /** Every lift that it has come near repeats after this many ticks; 0 once that is too long. */
    uint32_t period;
    uint32_t *depends; /**< gains a missing key of each shut door that it comes near */
    bool dependent;    /**< it has come near one */
} mc__stroll;

/** Puts a stroll that has its task and `depends` in a state. */
void mc__stroll_start(mc__stroll *stroll, const mc_actor *actor, uint32_t tick,
                      const uint32_t *items);
/** The same at a position, as mc_play_place does. */
void mc__stroll_place(mc__stroll *stroll, mc_point at, uint32_t tick, const uint32_t *items);
/** Returns the events. */
uint32_t mc__stroll_tick(mc__stroll *stroll, mc_input input);

/** The least multiple of `period` after which the lifts repeat that may act on a tick from `at`, or
 *  0 if that is too long. */
uint32_t mc__period_at(const mc__space *space, mc_point at, uint32_t period);
/** Says whether a tick from `at` may go otherwise with more than these items, and adds to `depends`
 *  a key without which it cannot. Abilities are left out, as they are always known. */
bool mc__depends_on_doors(const mc__task *task, const uint32_t *items, mc_point at,
                          uint32_t *depends);
/** Whether a walker without speed stays here just as it is, whatever the lifts do. */
bool mc__is_quiet(mc__space *space, mc_point at);

#endif
