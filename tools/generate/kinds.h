/* The kinds of level. Each draws terrain that should suit the actor, and the way through it. */
#ifndef GENERATE_KINDS_H
#define GENERATE_KINDS_H

#include "generate/sketch.h"

typedef struct level_kind {
    const char *name;
    void (*draw)(sketch *s);
    mc_point usual_size;      /**< in pixels, for an actor of the default size or less */
    mc_point least_units;     /**< the smallest map */
    bool roofed;              /**< the top edge is a wall */
    bool suits_topdown;       /**< it needs no gravity */
    uint32_t sky, rock, turf; /**< 0xRRGGBB */
} level_kind;

extern const level_kind hills_kind, caves_kind, islands_kind, tower_kind, course_kind;

#endif
