/* The real maps that have room for the default actor. */
#ifndef TESTS_MOTION_REAL_H
#define TESTS_MOTION_REAL_H

#include <maskcast/world.h>

#define REAL_MAPS 14
#define REAL_CASTLE 1

/** Loads one from $MASKCAST_DATA, or skips the test where that is not set. */
mc_world *real_world(int32_t index);

#endif
