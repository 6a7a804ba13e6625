/* A target is something that gets a verdict. They are numbered: the goals, the items, and a
 * route's rectangle. The links follow, which get none, but are touched in the same way. */
#ifndef MC_TARGETS_H
#define MC_TARGETS_H

#include <maskcast/level.h>

#include "base/bits.h"

#define MC_MAX_TARGETS (MC_MAX_GOALS + MC_MAX_ITEMS + 1 + MC_MAX_LINKS)
#define MC_TARGET_WORDS (MC_MAX_TARGETS / 32 + 1)

/** The targets that one move has touched. */
typedef struct mc__touches {
    int32_t count, list[MC_MAX_TARGETS];
} mc__touches;

static inline bool mc__touches_any(const mc__touches *touches, const uint32_t *targets)
{
    for (int32_t i = 0; i < touches->count; i++)
        if (mc__has_bit(targets, touches->list[i]))
            return true;
    return false;
}

#endif
