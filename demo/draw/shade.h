/* Turning masks into a picture of terrain. */
#ifndef DEMO_SHADE_H
#define DEMO_SHADE_H

#include "draw/colour.h"

/** At most this many cells a side are shaded at once. */
#define SHADE_SIDE 128
/** A cell's colour depends only on the cells within this distance. */
#define SHADE_REACH 26

typedef struct shade_source {
    const mc_world *world;
    const mc_world *painted; /**< the same world before any edit */
    const mc_pixels *art;    /**< may be NULL; it is stretched to the map's size */
    bool grass;
} shade_source;

typedef struct shader shader;

shader *shader_create(void);
void shader_destroy(shader *s);

/** Shades `area`, which is counted in cells of 2^level pixels, and returns its rows end to end.
 *  They last until the next call. */
const colour *shader_run(shader *s, const shade_source *source, int level, mc_rect area);

#endif
