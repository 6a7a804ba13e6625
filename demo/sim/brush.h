/* Digging and painting. Every pixel keeps at most one role, as in an image, so that an edited level
 * can always be saved as one. */
#ifndef DEMO_BRUSH_H
#define DEMO_BRUSH_H

#include "sim/roles.h"

/** One touch of the brush. A stroke is those from a press of the button to its release. */
typedef struct dab {
    mc_point centre;
    int32_t radius;
    int role;
    mc_rect cells; /**< on a grid, what it covers in place of the disc; else all zeroes */
    bool starts_stroke;
} dab;

/** The pixels that have the role of a goal, an item or a newly painted spawn. */
typedef struct marks {
    mc_mask *masks[ROLE_COUNT - ROLE_GOAL];
} marks;

/** Whether a goal or an item is a blob of the picture, and no rectangle of a level file. */
bool object_is_painted(const mc_level *level, int32_t kind, const mc_object *object);
/** Those of a level's painted goals and items. */
marks marks_of(const mc_level *level);
mc_mask *marks_mask(const marks *m, int role);
void marks_release(marks *m);

/** The part of the map that a dab may change. */
mc_rect dab_bounds(dab d, mc_rect map);
/** Whether the dab counts in full only in a level that is built anew from the painted picture. */
bool dab_needs_build(dab d);

/** Paint replaces other paint and goes round marks. Marks go round each other and what is solid,
 *  and a spawn replaces the last. Returns how many pixels changed, all of them inside `*changed`,
 * which may be NULL. */
int64_t brush_apply(mc_level *level, marks *m, dab d, mc_rect *changed);

#endif
