/* A wander: the search for a model of which nothing is known but its buttons.
 *
 * It goes back to a haunt, plays on from there, and makes a haunt of each state with a new hash.
 * Half of its outings start from the haunts nearest to what is looked for, and half from those that
 * it has tried least, so that a way round is found too. It never compares whole states, so clocks
 * and particles do no harm; but running out of haunts proves nothing. outings.h chooses the
 * buttons. */
#ifndef MC_WANDER_H
#define MC_WANDER_H

#include "verify/search/haunts.h"
#include "verify/store/heap.h"

/** The quickest way found to touch a target. */
typedef struct mc__sighting {
    int32_t last, ticks; /**< as a haunt's; both 0 where there is none */
} mc__sighting;

typedef struct mc__wander {
    mc__model *model;
    mc__budget *budget;
    mc__trail trail;
    mc__haunts haunts;
    mc__heap queues[2]; /**< of haunts: nearest first, and least tried first */
    mc__sighting sightings[MC_MAX_TARGETS];
    int32_t sighted; /**< how many targets have one */
    uint64_t dice;
    int64_t gained_at; /**< the states spent when a target or a haunt was last new */
    int32_t hurried;   /**< the target of a hurry, or -1 */
    mc__table guide; /**< in a hurry: for each hash on its route, the ticks that are left from it */
} mc__wander;

/** Starts a wander that is all zeroes. False without memory. */
bool mc__wander_begin(mc__wander *wander, mc__model *model, mc__budget *budget, uint64_t seed);
/** Also takes a wander that is all zeroes. */
void mc__wander_close(mc__wander *wander);

/** Ranks the haunts again, after the model's distances have changed. */
void mc__wander_turn(mc__wander *wander);
/** Plays a haunt's trail again from the start, which may set `trail.parted`. The newest haunt has
 *  been through the most saves and loads. Any other, which is chosen at random, shows what a load
 *  leaves as it is, such as a door that stays open. */
void mc__wander_audit(mc__wander *wander, bool newest);
/** Forgets the haunts, and from now on looks only for a quicker way along a target's route. */
void mc__wander_hurry(mc__wander *wander, int32_t target);

static inline uint32_t mc__roll(mc__wander *wander)
{
    return (uint32_t)(mc__mix(0x5eed, wander->dice++) >> 32);
}

/** From 0 to `count` - 1. */
static inline int32_t mc__roll_below(mc__wander *wander, int32_t count)
{
    return (int32_t)((uint64_t)mc__roll(wander) * (uint32_t)count >> 32);
}

/** The ticks that are played on from one haunt. */
typedef struct mc__outing {
    int32_t last, ticks, left; /**< as a haunt's */
    int32_t kept;              /**< the last tick of the trail that anything leads through */
    uint64_t hash;             /**< after the last tick */
} mc__outing;

/** The haunt to go back to next. */
int32_t mc__wander_pick(mc__wander *wander);
/** Starts from a haunt. False if its trail parts, or without memory. */
bool mc__outing_begin(mc__wander *wander, int32_t haunt, mc__outing *outing);
/** Plays a tick, and keeps what is new or quicker. False once there is no use in going on. */
bool mc__outing_step(mc__wander *wander, mc__outing *outing, uint32_t code);

/** Forgets the ticks that have led to nothing. */
static inline void mc__outing_end(mc__wander *wander, const mc__outing *outing)
{
    wander->trail.used = outing->kept;
}

#endif
