/* A list of findings. */
#ifndef MC_FINDINGS_H
#define MC_FINDINGS_H

#include <maskcast/level.h>

#include "mask/support.h"

/** All zeroes is an empty list. */
typedef struct mc__findings {
    mc_finding *items;
    int32_t count, capacity;
} mc__findings;

/** Appends a finding with the severity that its code has, unless the level's settings ignore that
 *  code. The list's memory comes from the level's allocator. */
MC_PRINTF(6, 7)
mc_status mc__findings_add(mc__findings *list, const mc_level *level, const char *code,
                           mc_rect rect, int32_t count, const char *format, ...);
void mc__findings_clear(mc__findings *list, const mc_level *level);

#endif
