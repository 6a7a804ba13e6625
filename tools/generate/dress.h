/* From a sketch to what is saved: pixels, and the settings of a level file. */
#ifndef GENERATE_DRESS_H
#define GENERATE_DRESS_H

#include "generate/kinds.h"

#include <maskcast/level.h>

#define GOAL_NAME "exit"
#define GEM_NAME "gem-%d" /**< numbered from 1 */

typedef struct dressed {
    mc_settings *settings;
    mc_pixels pixels;
    uint8_t *indices;
    uint8_t palette[256][4];
} dressed;

/** Takes the tuning, the solid rule and the colours of roles from `wishes`. The spawn and the goal
 *  are the ends of the sketch's way. `out` must not be moved. */
void dress(dressed *out, const sketch *s, const level_kind *kind, const mc_settings *wishes);
void dressed_release(dressed *d);

#endif
