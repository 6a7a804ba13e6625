/* What is drawn of a verified map, in the map's own pixels. The picture and the page both show it.
 * drawing.c lists the level's parts, and trails.c plays the routes. */
#ifndef TOOLS_DRAWING_H
#define TOOLS_DRAWING_H

#include "verify/routes.h"

/** What a drawing can show, in the order of the legend. */
typedef enum feature {
    FEATURE_NONE = -1,
    FEATURE_REACHABLE,
    FEATURE_UNREACHABLE,
    FEATURE_UNKNOWN,
    FEATURE_TRAPPED,
    FEATURE_VISITED,
    FEATURE_GOAL_ROUTE,
    FEATURE_FAIR_WINDOW,
    FEATURE_TIGHT_WINDOW,
    FEATURE_TIGHTEST_WINDOW,
    FEATURE_ITEM_ROUTE,
    FEATURE_FINDING_ROUTE,
    FEATURE_NOTE_ROUTE,
    FEATURE_PATROL_ROUTE,
    FEATURE_BREAK,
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
    FEATURE_FIRST_SENSOR,
    /* These have the colours of their verdicts, and so no place in the picture's legend. */
    FEATURE_TARGET = FEATURE_FIRST_SENSOR + MC_MAX_SENSORS,
    FEATURE_COUNT
} feature;

enum {
    INK_PAGE = 0x0d0f14,
    INK_AIR = 0x1a1e28,
    INK_TEXT = 0xeef1f6,
    INK_FAINT_TEXT = 0xa3abba,
    INK_ERROR = 0xff5d52,
    INK_WARNING = 0xffb02e
};

uint32_t feature_colour(feature look);
/** Of a route that is drawn in this look, in pixels on the screen. */
double line_width(feature look);
/** A new string. */
char *feature_name(feature look, const mc_level *level);

typedef enum coat {
    COAT_OPAQUE,
    COAT_SHADE,
    COAT_LINE /**< a thick line, which stays visible however far the map is shrunk */
} coat;

typedef struct layer {
    const mc_mask *mask;
    feature look;
    coat coat;
} layer;

/** page.js knows these by their numbers. */
typedef enum shape {
    SHAPE_BLOCK,
    SHAPE_SHADE,
    SHAPE_OUTLINE,
    SHAPE_PLACE, /**< a shade with a strong outline */
    SHAPE_DOT,   /**< this and the rest are about the middle of `rect` */
    SHAPE_RING,
    SHAPE_LINE, /**< this and the next lead on to the middle of `to` */
    SHAPE_DASHES
} shape;

typedef struct figure {
    shape shape;
    feature look;
    mc_rect rect, to;
    uint32_t colour;
    char *label;    /**< or NULL. Where there is no room for all, the later ones come first */
    int32_t object; /**< for what moves or goes away in play, its `object_id`; else 0 */
} figure;

/** Where the player is after a tick, and how the way there is drawn. */
typedef struct footprint {
    mc_point at;
    feature look; /**< FEATURE_NONE across a link or a side that wraps, and up to a break */
} footprint;

/** A route that has been played. */
typedef struct trail {
    const route *route;
    footprint *prints; /**< from tick 0 */
    int32_t count;
    int32_t lift;   /**< how far above the soles its line is drawn */
    bool prominent; /**< one of the few of its kind that are drawn unasked */
} trail;

/** Each list is from the back to the front. The trails lie under the figures from `first_mark`. */
typedef struct drawing {
    const verified_map *map;
    mc_level *replay_level; /**< for maskcast's own actor, the level without its patrols */
    layer layers[FEATURE_COUNT];
    figure *figures;
    trail *trails;
    int32_t layer_count, figure_count, first_mark, trail_count;
    bool shows[FEATURE_COUNT];
} drawing;

/** Release the drawing also after a failure. */
mc_status drawing_make(drawing *out, const verified_map *map, const route_list *routes,
                       mc_error *error);
void drawing_release(drawing *art);

/** Adds a figure in the colour of its feature. The pointer lasts until the next is added. */
figure *add_figure(drawing *art, shape form, feature look, mc_rect rect);
int32_t object_id(int32_t kind, int32_t index);

/* trails.c */

mc_status add_trails(drawing *art, const route_list *routes, mc_error *error);
/** Marks by how much each break misses, and each tightest window. */
void mark_trails(drawing *art);
/** Starts to play a route. Close the player also after a failure. */
bool start_route(player *p, const drawing *art, const route *way, mc_error *error);

#endif
