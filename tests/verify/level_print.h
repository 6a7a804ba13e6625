/* A small level and its exhaustive play as text, for finding out why a verdict is as it is. */
#ifndef TESTS_LEVEL_PRINT_H
#define TESTS_LEVEL_PRINT_H

#include "verify/every_state.h"

/** Prints the settings, a picture, and a state inside the softlock if there is one. */
void level_print(const mc_level *level, const every_state *every);

#endif
