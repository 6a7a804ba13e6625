/* A world at one moment, seen as a set of pieces: its layers, its walls and its solids.
 *
 * A level's platforms, doors and items follow from its play state. The view asks the level where
 * they are, so a tick never changes the world. All rectangles here are confined and have an
 * area. */
#ifndef MC_VIEW_H
#define MC_VIEW_H

#include "world/world.h"

typedef struct mc__piece {
    mc_rect rect;
    const mc_mask *mask;    /**< NULL where all of `rect` counts */
    const mc__solid *solid; /**< NULL for a layer or a wall */
    uint32_t categories;
    int32_t id;
    mc_point motion; /**< in this tick, already part of `rect` */
    bool repeats;    /**< a layer that goes on to either side, in a map whose sides wrap */
} mc__piece;

typedef struct mc__view {
    const mc_world *world;
    /** Places a scripted solid, or says that it is absent. NULL leaves it as the world has it. */
    bool (*place)(void *context, mc__piece *piece);
    /** Told of each scripted solid that an actor touches. May be NULL. */
    void (*touch)(void *context, const mc__piece *piece);
    void *context;
    int32_t ignored; /**< the id of a solid that is left out, or MC_ID_NONE */
    uint32_t stops;  /**< categories that end an actor's move on touch, beside hazards */
} mc__view;

/** Makes the solid at `index` into a piece, and says whether it is present. */
static inline bool mc__view_solid(const mc__view *view, int32_t index, mc__piece *piece)
{
    const mc_world *world = view->world;
    const mc__solid *solid = &world->solids[index];
    *piece = (mc__piece){solid->rect, solid->mask, solid, solid->categories, index + 1, {0}, false};
    if (solid->scripted && view->place)
        return view->place(view->context, piece);
    if (solid->scripted && world->place)
        return world->place(world, piece);
    piece->motion = mc__solid_motion(world, solid);
    return solid->enabled;
}

/** Visits, once each, the pieces of some categories that may lie in an area: layers, walls, and
 *  then solids in no set order. Where the sides wrap, the map's copies to either side follow. */
typedef struct mc__pieces {
    mc__piece piece;
    const mc__view *view;
    mc_rect area;
    uint32_t categories, layers, walls;
    mc__cells cells;
    int32_t x, y, link;
    int32_t copies; /**< not 0 while there are copies of the map to visit */
    int32_t shift;  /**< of the one at hand, in pixels; `area` is moved back by as much */
    uint32_t copied_layers, layers_of_copy; /**< that each has, and that this one has left */
    bool with_solids;
} mc__pieces;

/** Leaves `pieces` to visit each copy of the map in turn, and none of it yet. */
void mc__pieces_begin_copies(mc__pieces *pieces, bool with_solids);

static inline void mc__pieces_find_solids(mc__pieces *pieces)
{
    const mc_world *world = pieces->view->world;
    if (!(world->solid_bits & pieces->categories) || !mc__solids_may_be_in(world, pieces->area))
        return;
    pieces->cells = mc__grid_cells(&world->grid, pieces->area);
    pieces->x = pieces->cells.left - 1;
    pieces->y = pieces->cells.top;
}

/** Visits those of the categories' layers that are in `layers`, and perhaps their solids. */
static MC_ALWAYS_INLINE void mc__pieces_begin_some(mc__pieces *pieces, const mc__view *view,
                                                   mc_rect area, uint32_t categories,
                                                   uint32_t layers, bool with_solids)
{
    pieces->view = view;
    pieces->area = area;
    pieces->categories = categories;
    pieces->layers = view->world->layer_bits & categories & layers;
    pieces->walls = 0;
    pieces->cells = (mc__cells){0};
    pieces->x = pieces->y = pieces->link = pieces->copies = 0;
    if (MC_UNLIKELY(view->world->sides == MC_EDGE_WRAP))
        mc__pieces_begin_copies(pieces, with_solids);
    else if (with_solids)
        mc__pieces_find_solids(pieces);
}

static inline void mc__pieces_begin_layers(mc__pieces *pieces, const mc__view *view, mc_rect area,
                                           uint32_t categories)
{
    mc__pieces_begin_some(pieces, view, area, categories, MC_ANY_CATEGORY, false);
}

static inline void mc__pieces_begin_solids(mc__pieces *pieces, const mc__view *view, mc_rect area,
                                           uint32_t categories)
{
    mc__pieces_begin_some(pieces, view, area, categories, 0, true);
}

static inline void mc__pieces_add_walls(mc__pieces *pieces, mc_rect area)
{
    pieces->walls = pieces->categories & MC_SOLID ? mc__walls_in(pieces->view->world, area) : 0;
}

static inline void mc__pieces_begin(mc__pieces *pieces, const mc__view *view, mc_rect area,
                                    uint32_t categories)
{
    mc__pieces_begin_some(pieces, view, area, categories, MC_ANY_CATEGORY, true);
    mc__pieces_add_walls(pieces, area);
}

/** The piece of the lowest layer in `*layers`, which loses it. */
static inline const mc__piece *mc__pieces_take_layer(mc__pieces *pieces, uint32_t *layers,
                                                     int32_t shift)
{
    const mc_world *world = pieces->view->world;
    mc__meter(world, 10 + mc__work_to_read(pieces->area));
    int32_t bit = mc__lowest_bit(*layers);
    *layers &= *layers - 1;
    pieces->piece = (mc__piece){.rect = {shift, 0, world->width, world->height},
                                .mask = world->layers[bit],
                                .categories = 1U << bit,
                                .id = MC_ID_TERRAIN,
                                .repeats = pieces->copies != 0};
    return &pieces->piece;
}

const mc__piece *mc__pieces_next_past_layers(mc__pieces *pieces);

/** NULL after the last. Most visits meet only layers. */
static inline const mc__piece *mc__pieces_next(mc__pieces *pieces)
{
    if (pieces->layers)
        return mc__pieces_take_layer(pieces, &pieces->layers, 0);
    return pieces->walls || pieces->link || pieces->copies || pieces->x < pieces->cells.right ||
                   pieces->y < pieces->cells.bottom
               ? mc__pieces_next_past_layers(pieces)
               : NULL;
}

/** All that it has covered in this tick. */
static inline mc_rect mc__piece_path(const mc__piece *piece)
{
    return mc__rect_swept(piece->rect, -piece->motion.x, -piece->motion.y);
}

bool mc__piece_overlaps(const mc__piece *piece, mc_rect box);

/** Of two things that are hit at once, the one that is reported. Either may be MC_ID_NONE. */
static inline int32_t mc__first_id(int32_t a, int32_t b)
{
    if (a == MC_ID_NONE || b == MC_ID_NONE)
        return a + b;
    return a < 0 && b < 0 ? mc__max(a, b) : mc__min(a, b);
}

/** The categories of the solids that cover some of `area`, or have passed through it in this
 *  tick. */
uint32_t mc__view_solids_in(const mc__view *view, mc_rect area);

/** Those of `categories` that lie in `box`. `id` may be NULL. */
uint32_t mc__view_overlap(const mc__view *view, mc_rect box, uint32_t categories, int32_t *id);

/** Bit i says whether row `top + i` has a pixel in `width` columns from `left`. */
uint64_t mc__mask_rows(const mc_mask *mask, int32_t left, int32_t width, int32_t top);
/** The same for all pieces that have any of `categories`. */
uint64_t mc__view_rows(const mc__view *view, uint32_t categories, int32_t left, int32_t width,
                       int32_t top);

/** One-way rows that hold soles `width` wide, in the same form. A top is a pixel with none of its
 *  own platform directly above. A rim has a top anywhere under the soles, and only keeps up what
 *  already stands. A ledge catches what falls: the row above it is clear under all of the soles, or
 *  it has tops under two of their three points, the ends and the middle. So a floor still holds
 *  where a ramp or a post stands on it. */
uint64_t mc__view_ledges(const mc__view *view, int32_t left, int32_t width, int32_t top);
uint64_t mc__view_rims(const mc__view *view, int32_t left, int32_t width, int32_t top);

/** What holds `box` up, or MC_ID_NONE; `categories` gets what that is made of under the box. */
int32_t mc__view_ground(const mc__view *view, mc_rect box, uint32_t *categories);

/** How far a free box gets, up to `limit`, in the direction of a unit step along one axis. `hit`
 *  gets what stopped it, or zeroes. */
int32_t mc__view_sweep(const mc__view *view, mc_rect box, mc_point step, int32_t limit,
                       uint32_t blocking, mc_world_hit *hit);

#endif
