/* A wander's haunts: one played state for each hash, to go back to and play on from.
 *
 * A model's states may be large, so only so many are stored. The oldest then makes room, and its
 * haunt is got back to by playing its trail from the start. */
#ifndef MC_HAUNTS_H
#define MC_HAUNTS_H

#include "verify/search/trail.h"

typedef struct mc__haunt {
    int32_t last, ticks; /**< its end of the trail, and how far that is from the start */
    mc_point at;
    int32_t keys;             /**< the model's */
    int32_t state;            /**< an item of `states`, or 0 */
    int32_t visits, picks[2]; /**< how often a run came by, and started here from each queue */
    int32_t left,
        rank; /**< in a hurry: the ticks that seem to be left, and its rank in the queue */
} mc__haunt;

typedef struct mc__haunts {
    mc__trail *trail;
    mc__pool haunts;
    mc__table ids;
    mc__pool states, owners; /**< and for each, the haunt that it belongs to */
    int32_t most_states, oldest;
} mc__haunts;

/** False without memory. */
bool mc__haunts_open(mc__haunts *haunts, mc__trail *trail);
/** Also takes haunts that are all zeroes. */
void mc__haunts_close(mc__haunts *haunts);

static inline mc__haunt *mc__haunt_at(const mc__haunts *haunts, int32_t index)
{
    return mc__pool_at(&haunts->haunts, index);
}

/** The haunt with this hash, which has no visits if it is new; 0 without memory. */
int32_t mc__haunts_find(mc__haunts *haunts, uint64_t hash);
/** Gives a haunt the model's present state, which the trail's tick `last` has led to. */
void mc__haunts_store(mc__haunts *haunts, int32_t index, int32_t last, int32_t ticks);
/** Puts the model in a haunt's state. False if its trail parts, or without memory. */
bool mc__haunts_go_to(mc__haunts *haunts, int32_t index);

#endif
