/* The real maps that have room for the default actor: those in $MASKCAST_DATA if that is set, and
 * otherwise the project's own. */
#ifndef TESTS_MOTION_REAL_H
#define TESTS_MOTION_REAL_H

#include <maskcast/world.h>

#define REAL_MAPS real_map_count()
#define REAL_CASTLE 1

int32_t real_map_count(void);
/** A world with only the map's solid pixels. */
mc_world *real_world(int32_t index);

#endif
