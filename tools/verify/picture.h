/* The picture of a verified map. scene.c paints its drawing, labels.c writes on that, and picture.c
 * lays out the sheet around it. */
#ifndef TOOLS_PICTURE_H
#define TOOLS_PICTURE_H

#include "verify/canvas.h"
#include "verify/drawing.h"

enum {
    /* Findings past this many are in the report only. */
    MAX_MARKED_FINDINGS = 12,
    BADGE_RADIUS = 13,
    RING_RADIUS = 9
};

/** A map drawn at `zoom` canvas pixels for every `shrink` of its own; one of the two is 1. */
typedef struct scene {
    canvas canvas;
    int32_t zoom, shrink;
} scene;

/** All but the words. The caller frees `canvas.rgb`. */
scene scene_paint(const drawing *art);
/** Where on the canvas a part of the map is. */
mc_rect scene_rect(const scene *view, mc_rect rect);

/** Adds the findings and the labels. The scene will be cut into panels of the size `panel`. */
void scene_label(scene *view, const drawing *art, mc_point panel);
void draw_badge(canvas *to, mc_point middle, const json_t *finding, int32_t number);

/** Draws the picture and adds it to `files`, as `path`. */
mc_status picture_add(mc_file_set *files, const drawing *art, const char *path, mc_error *error);

#endif
