/* A world: the terrain, layers over it, extra solids, and what lies past the map's edges. */
#ifndef MASKCAST_WORLD_H
#define MASKCAST_WORLD_H

#include <maskcast/query.h>

MC_BEGIN_DECLS

typedef struct mc_world mc_world;

/* Categories are bits. Each names a layer, and an extra solid has any mix of them. */
#define MC_SOLID 0x01U   /**< stops bodies; this layer is the terrain */
#define MC_STEEL 0x02U   /**< the part of the terrain that survives digging */
#define MC_ONE_WAY 0x04U /**< holds from above only */
#define MC_HAZARD 0x08U  /**< kills an actor on touch */
#define MC_SPRING 0x10U  /**< the part of the terrain that throws an actor upwards */
#define MC_GOAL 0x20U    /**< in a level, ends the run on touch */
#define MC_ITEM 0x40U
/* These act only on an actor whose mc_abilities say so. Otherwise a game may use their bits. */
#define MC_LADDER 0x80U
#define MC_WATER 0x100U
#define MC_ICE 0x200U /**< like the belts, painted over terrain; for topdown, on the floor */
#define MC_BELT_LEFT 0x400U
#define MC_BELT_RIGHT 0x800U
/* A level's links have these. */
#define MC_LINK 0x1000U    /**< taken on touch */
#define MC_DOORWAY 0x2000U /**< every link, and alone one that is taken by pressing up or down */
#define MC_MAX_SENSORS 16
#define MC_SENSOR(index) (0x10000U << (index)) /**< the game's own, such as water */
#define MC_ANY_CATEGORY 0xffffffffU

/** What was hit: one of these, or an extra solid's id, which is positive. */
enum {
    MC_ID_NONE = 0,
    MC_ID_TERRAIN = -1, /**< any layer */
    MC_ID_EDGE = -2
};

/** An edge of the map. A wall counts as MC_SOLID. An actor dies once it is wholly past a deadly
 *  edge, or MC_OUTSKIRTS pixels past an open one; a jump is never too high. */
enum {
    MC_EDGE_WALL = 0,
    MC_EDGE_OPEN = 1,
    MC_EDGE_KILL = 2,
    MC_EDGE_WRAP = 3 /**< sides only: past one lies the other */
};
#define MC_OUTSKIRTS 1024

/** Boxes, solids and moves keep within this many pixels of the origin; the rest is clamped. */
#define MC_MAX_COORDINATE (1 << 24)

/** Makes a world from a copy of `terrain`: walls at the sides, an open top, a deadly bottom. */
MC_API mc_status mc_world_create(const mc_mask *terrain, const mc_allocator *allocator,
                                 mc_world **out);
MC_API mc_status mc_world_copy(const mc_world *world, const mc_allocator *allocator,
                               mc_world **out);
MC_API void mc_world_destroy(mc_world *world);

/** Side walls go up and down without end. */
MC_API mc_status mc_world_set_edges(mc_world *world, int32_t sides, int32_t top, int32_t bottom);
/** The map: 0, 0, and the terrain's size. */
MC_API mc_rect mc_world_map_rect(const mc_world *world);

/** Sets the layer of one category to a copy of `mask`, which has the terrain's size; NULL removes
 *  it. Steel and springs are added to the terrain as well, so set a new terrain before them. */
MC_API mc_status mc_world_set_layer(mc_world *world, uint32_t category, const mc_mask *mask);
/** The layer of one category, or NULL where there is none. */
MC_API const mc_mask *mc_world_layer(const mc_world *world, uint32_t category);
/** The same, to edit with any mask function. Changes count at once, but in that layer alone: steel
 *  or a spring is solid only where the terrain is too. The calls below keep the layers in step. */
MC_API mc_mask *mc_world_edit_layer(mc_world *world, uint32_t category);

/** Adds the top of every ladder to the one-way layer, so that it can be stood on. A level does. */
MC_API mc_status mc_world_add_ladder_tops(mc_world *world);

/* ---- Digging and building ---- */

/** What an explosion takes. */
#define MC_DIGGABLE (MC_SOLID | MC_SPRING | MC_ONE_WAY)

/** Digs a disc out of the MC_DIGGABLE layers, sparing steel. Returns how many pixels went.
 *  `changed`, which may be NULL, gets a rectangle around them. */
MC_API int64_t mc_world_dig(mc_world *world, int32_t x, int32_t y, int32_t radius,
                            mc_rect *changed);

/** Each kind has the pixels that edit.h gives it, and reads only the fields named here. */
enum {
    MC_SHAPE_RECT = 0,    /**< `rect` */
    MC_SHAPE_CIRCLE = 1,  /**< `radius` around `at` */
    MC_SHAPE_CAPSULE = 2, /**< `radius` around the line from `at` to `to` */
    MC_SHAPE_POLYGON = 3, /**< `count` `points` */
    MC_SHAPE_MASK = 4     /**< `mask`, with its top left corner at `at` */
};

/** Plain data. Start with all zeroes. */
typedef struct mc_shape {
    int32_t kind;
    int32_t radius;
    mc_point at, to;
    mc_rect rect;
    const mc_mask *mask;
    const mc_point *points;
    int32_t count;
    uint32_t reserved[5];
} mc_shape;

/* In these two, `pixels` gets how many changed, counting steel and springs only as terrain, and
 * `changed` gets a rectangle around all changes. Both may be NULL. A failure changes nothing. */

/** Digs a shape out of the layers in `categories`, usually MC_DIGGABLE. Springs go with the
 *  terrain, and steel spares all that is at its pixels unless MC_STEEL is named too. With `solids`,
 *  it also digs the game's enabled mask solids of those categories, by the same rule for steel. */
MC_API mc_status mc_world_dig_shape(mc_world *world, const mc_shape *shape, uint32_t categories,
                                    bool solids, int64_t *pixels, mc_rect *changed);
/** Adds a shape to the layers in `categories`, and makes those that are missing. MC_STEEL and
 *  MC_SPRING imply MC_SOLID. */
MC_API mc_status mc_world_build_shape(mc_world *world, const mc_shape *shape, uint32_t categories,
                                      int64_t *pixels, mc_rect *changed);

/* ---- Extra solids: lifts, doors, crates, trigger zones ----
 *
 * MC_STEEL and MC_SPRING imply MC_SOLID. An id that is not in use, or is a level's own, gives
 * MC_ERROR_ARGUMENT. `id` may be NULL. */

#define MC_MAX_SOLIDS 65536

MC_API mc_status mc_world_add_rect(mc_world *world, mc_rect rect, uint32_t categories, int32_t *id);
/** Adds a copy of `mask` with its top left corner at (x, y). */
MC_API mc_status mc_world_add_mask(mc_world *world, const mc_mask *mask, int32_t x, int32_t y,
                                   uint32_t categories, int32_t *id);
/** The id may be given out again. */
MC_API mc_status mc_world_remove_solid(mc_world *world, int32_t id);
MC_API mc_status mc_world_enable_solid(mc_world *world, int32_t id, bool enabled);
/** Where a solid is; all zeroes for an id that is not in use. */
MC_API mc_rect mc_world_solid_rect(const mc_world *world, int32_t id);
/** How far a solid has moved in this tick, for a game that carries its own riders; likewise. */
MC_API mc_point mc_world_solid_motion(const mc_world *world, int32_t id);
/** A solid's mask as digging has left it; NULL for a rectangle, or an id that is not in use. */
MC_API const mc_mask *mc_world_solid_mask(const mc_world *world, int32_t id);

/** Starts a tick. Call it, then move the solids, then tick each actor and body once. A game whose
 *  solids never move need not call it. */
MC_API void mc_world_begin_tick(mc_world *world);
/** Moves a solid, by at most MC_MAX_SIDE a tick, so that it carries its riders and pushes what is
 *  in its way. */
MC_API mc_status mc_world_move_solid(mc_world *world, int32_t id, int32_t dx, int32_t dy);
/** Puts a solid's top left corner at (x, y), without carrying or pushing anything. */
MC_API mc_status mc_world_place_solid(mc_world *world, int32_t id, int32_t x, int32_t y);

/* ---- Queries over the layers, the walls and the solids together ---- */

typedef struct mc_world_hit {
    int32_t id;          /**< what was hit; of several, a layer, else a wall, else the lowest id */
    uint32_t categories; /**< those asked for that are there */
    mc_point pixel;      /**< casts only: the pixel that was hit */
    int32_t distance;    /**< casts only: from the start to it, rounded */
    /* Casts only, and as in mc_hit. */
    mc_point last_free; /**< the pixel before the hit; the end after a miss; the start in solid */
    mc_point normal; /**< the side that was struck; mc_world_hit_surface gives the smooth normal */
    uint32_t reserved[1];
} mc_world_hit;

/** Whether anything of these categories lies in `box`. `hit` may be NULL. */
MC_API bool mc_world_overlaps(const mc_world *world, mc_rect box, uint32_t categories,
                              mc_world_hit *hit);
/** Whether anything of these categories lies on the line between two pixels, both included. */
MC_API bool mc_world_cast(const mc_world *world, mc_point from, mc_point to, uint32_t categories,
                          mc_world_hit *hit);

/** The same two as if the solid `ignored`, such as the asker's own, were not there. */
MC_API bool mc_world_overlaps_ignoring(const mc_world *world, mc_rect box, uint32_t categories,
                                       int32_t ignored, mc_world_hit *hit);
MC_API bool mc_world_cast_ignoring(const mc_world *world, mc_point from, mc_point to,
                                   uint32_t categories, int32_t ignored, mc_world_hit *hit);

/** mc_mask_hit_surface for a cast in a world. It measures all that has the hit's categories, but
 *  for the solid `ignored`, which may be MC_ID_NONE. */
MC_API bool mc_world_hit_surface(const mc_world *world, const mc_world_hit *hit, int32_t radius,
                                 int32_t ignored, mc_surface *surface);

MC_END_DECLS

#endif
