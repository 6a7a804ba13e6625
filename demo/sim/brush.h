/* Digging and painting discs. Every pixel keeps at most one role, as in an image, so that an edited
 * level can always be saved as one. */
#ifndef DEMO_BRUSH_H
#define DEMO_BRUSH_H

#include "util.h"

typedef struct dab {
    mc_point centre;
    int32_t radius;
    bool solid; /**< it paints; otherwise it digs */
} dab;

/** Paint replaces hazards, one-way platforms and sensors, and goes round goals and items. Returns
 *  how many pixels changed, all of them inside `*changed`, which may be NULL. */
int64_t brush_apply(mc_level *level, dab d, mc_rect *changed);

#endif
