/* The terrain on screen: a cache of shaded tiles, coarser ones for distant views. */
#ifndef DEMO_TILES_H
#define DEMO_TILES_H

#include "draw/camera.h"
#include "draw/canvas.h"
#include "draw/shade.h"

typedef struct tile tile;

typedef struct tiles {
    shader *shader;
    tile *all;
    int count, capacity;
    uint32_t frame;
    int64_t shaded; /**< how many cells have been shaded and uploaded so far */
} tiles;

void tiles_open(tiles *t);
void tiles_close(tiles *t);
void tiles_forget(tiles *t);
/** Marks the pixels of `changed`, and those whose shading they affect, to be drawn again. */
void tiles_touch(tiles *t, mc_rect changed);
void tiles_draw(tiles *t, canvas *c, const camera *view, const shade_source *source);

#endif
