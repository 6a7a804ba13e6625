/* The places that one kind of flaw was found in. */
#ifndef MC_LINT_PLACES_H
#define MC_LINT_PLACES_H

#include "level/level.h"

#define MC_LINT_PLACES 256

typedef struct mc__lint_places {
    int32_t count;                 /**< of all that were found */
    mc_rect first[MC_LINT_PLACES]; /**< in reading order */
} mc__lint_places;

static inline int32_t mc__lint_places_kept(const mc__lint_places *places)
{
    return mc__min(places->count, MC_LINT_PLACES);
}

void mc__lint_places_add(mc__lint_places *places, mc_rect rect);

/** For each row of a column's word, the pixel above it. */
static inline uint64_t mc__lint_above(const uint64_t *word, ptrdiff_t stride)
{
    return word[0] << 1 | word[-stride] >> 63;
}

/** Adds the diagonal joins that could be taken for a way through. */
mc_status mc__lint_joins(const mc_level *level, mc__lint_places *places);
/** Adds the passages that are a pixel or two too low, and too narrow, for the actor. */
mc_status mc__lint_gaps(const mc_level *level, mc__lint_places *low, mc__lint_places *narrow);

#endif
