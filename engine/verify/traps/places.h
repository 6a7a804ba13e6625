/* Places: a small graph of where the search has been and what led where.
 *
 * Its edges join merged states, so they are not real paths. They serve only to pass over the places
 * that are surely no trap; a trap itself is always proved by a bound. */
#ifndef MC_PLACES_H
#define MC_PLACES_H

#include "verify/store/store.h"

/** Ways out, as bits. */
#define MC_WAY_GOAL 0x1U
#define MC_WAY_DEATH 0x2U

typedef struct mc__place {
    int32_t node;      /**< the first one here */
    int32_t link;      /**< heads the list of the places that lead here */
    int32_t following; /**< in the work list of mc__places_open */
    uint32_t ways;
} mc__place;

typedef struct mc__places {
    mc__pool places, links;
    mc__table ids, known_links;
} mc__places;

bool mc__places_begin(mc__places *places, mc__budget *budget);
/** Also takes places that are all zeroes. */
void mc__places_close(mc__places *places);

static inline mc__place *mc__place_at(const mc__places *places, int32_t index)
{
    return mc__pool_at(&places->places, index);
}

/** The place with this hash, or 0 without memory. A new one gets `node`. */
int32_t mc__places_find(mc__places *places, uint64_t hash, int32_t node);
void mc__places_link(mc__places *places, int32_t from, int32_t to);
/** Gives ways out to a place and to all that lead to it. */
void mc__places_open(mc__places *places, int32_t first, uint32_t ways);

#endif
