/* The picture of a verified map. scene.c draws the map, routes.c the routes on it, and picture.c
 * the page around it. */
#ifndef TOOLS_PICTURE_H
#define TOOLS_PICTURE_H

#include "verify/canvas.h"
#include "verify/verify.h"

/** What a scene can show, in the order of the legend. */
typedef enum feature {
    FEATURE_REACHABLE,
    FEATURE_UNREACHABLE,
    FEATURE_UNKNOWN,
    FEATURE_TRAPPED,
    FEATURE_VISITED,
    FEATURE_GOAL_ROUTE,
    FEATURE_ITEM_ROUTE,
    FEATURE_TRAP_ROUTE,
    FEATURE_PATROL_ROUTE,
    FEATURE_NEAREST,
    FEATURE_SOLID,
    FEATURE_STEEL,
    FEATURE_ONE_WAY,
    FEATURE_SPRING,
    FEATURE_HAZARD,
    FEATURE_LADDER,
    FEATURE_WATER,
    FEATURE_ICE,
    FEATURE_BELT_LEFT,
    FEATURE_BELT_RIGHT,
    FEATURE_DOOR,
    FEATURE_PLATFORM,
    FEATURE_LINK,
    FEATURE_WRAP,
    FEATURE_COUNT
} feature;

typedef struct feature_look {
    const char *name;
    uint32_t colour;
} feature_look;

extern const feature_look feature_looks[FEATURE_COUNT];
/** The colour of MC_SENSOR(index). */
uint32_t sensor_colour(int32_t index);

enum {
    INK_PAGE = 0x0d0f14,
    INK_AIR = 0x1a1e28,
    INK_TEXT = 0xeef1f6,
    INK_FAINT_TEXT = 0xa3abba,
    INK_ERROR = 0xff5d52,
    INK_WARNING = 0xffb02e,
    /* Findings past this many are in the report only. */
    MAX_MARKED_FINDINGS = 12,
    BADGE_RADIUS = 13
};

/** A map drawn at `zoom` canvas pixels for every `shrink` of its own; one of the two is 1. */
typedef struct scene {
    canvas canvas;
    int32_t zoom, shrink;
    bool shows[FEATURE_COUNT];
    const char *sensors[MC_MAX_SENSORS]; /**< the names of those that it shows; else NULL */
} scene;

/** The caller frees `view->canvas.rgb`, also after a failure. */
mc_status scene_draw(scene *view, const verified_map *map, mc_error *error);
mc_status scene_draw_routes(scene *view, const verified_map *map, mc_error *error);
/** Where on the canvas the middle of a part of the map is. */
spot scene_middle(const scene *view, mc_rect rect);

void draw_badge(canvas *to, mc_point middle, const json_t *finding, int32_t number);

/** Draws the picture and adds it to `files`, as `path`. */
mc_status picture_add(mc_file_set *files, const verified_map *map, const char *path,
                      mc_error *error);

#endif
