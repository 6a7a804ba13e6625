/* Families of seeded levels that are small enough to be played exhaustively. */
#ifndef TESTS_SMALL_LEVELS_H
#define TESTS_SMALL_LEVELS_H

#include "support/scene.h"

typedef struct small_level {
    mc_level *level;  /**< the caller destroys it */
    uint32_t buttons; /**< beside left and right, those that do something */
} small_level;

/** The same level for the same name of a family and number. An unknown name fails the test. */
small_level small_level_create(const char *name, int32_t number);

#endif
