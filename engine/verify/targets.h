/* A target is something that gets a verdict. They are numbered: the goals, the items, and last a
 * route's rectangle. */
#ifndef MC_TARGETS_H
#define MC_TARGETS_H

#include <maskcast/level.h>

#define MC_MAX_TARGETS (MC_MAX_GOALS + MC_MAX_ITEMS + 1)
#define MC_TARGET_WORDS (MC_MAX_TARGETS / 32 + 1)

#endif
