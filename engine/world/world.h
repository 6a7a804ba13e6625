/* What a world holds. */
#ifndef MC_WORLD_PRIVATE_H
#define MC_WORLD_PRIVATE_H

#include <maskcast/world.h>

#include "base/rect.h"

#include "world/boxes.h"
#include "world/clutter.h"

typedef struct mc__solid {
    mc_rect rect;
    mc_rect
        reach; /**< all that it covers in this tick, or ever if scripted; the grid lists it there */
    mc_mask *mask; /**< NULL for a rectangle */
    uint32_t categories;
    mc_point motion; /**< counts only while `moved_at` is the world's tick */
    uint64_t moved_at;
    int32_t kind, index; /**< the level's object that it stands for, when `scripted` */
    bool used, enabled, scripted;
} mc__solid;

/** Solids are found through a grid of square cells over the map. Each cell heads a list, and the
 *  outer cells also hold whatever lies past them. Link 0 ends a list. */
#define MC_CELL_SHIFT 6

typedef struct mc__link {
    int32_t solid, next;
} mc__link;

typedef struct mc__grid {
    int32_t *heads; /**< NULL until the first solid */
    mc__link *links;
    int32_t columns, rows;
    int32_t link_count, link_capacity, spare, spare_count;
} mc__grid;

#define MC_CATEGORIES 32

struct mc__piece;

struct mc_world {
    mc_mask *layers[MC_CATEGORIES]; /**< by the category's bit; layers[0] is the terrain */
    uint32_t layer_bits;
    uint32_t solid_bits; /**< every category that a solid has ever had */
    mc__clutter clutter;
    uint32_t editable; /**< layers that a caller may have added to, which the clutter lacks */
    /** How many are the game's own, which it lacks too; and 1 more for sides that wrap. */
    int32_t loose_solids;
    uint32_t coatings; /**< layers that are dug with the terrain, beside its own parts */
    int32_t width, height;
    int32_t sides, top, bottom;
    mc__box_kernel *boxes;
    mc__grid grid;
    mc__solid *solids; /**< solids[id - 1] */
    int32_t solid_count, solid_capacity;
    int32_t first_unused; /**< no lower index is free */
    uint64_t tick;
    mc_mask *dot; /**< one solid pixel, with which a ray meets a rectangle */
    /** NULL, or for a shallow copy of a level's world: as mc__view's `place`, with this world as
     *  the context. */
    bool (*place)(const mc_world *world, struct mc__piece *piece);
    /** NULL, or where the verifier counts the work done on its own copy. See mc__meter. */
    int64_t *meter;
    mc_allocator allocator;
};

/** How far a solid has moved in this tick. */
static inline mc_point mc__solid_motion(const mc_world *world, const mc__solid *solid)
{
    return solid->moved_at == world->tick ? solid->motion : (mc_point){0, 0};
}

/** Counts work, in about the nanoseconds that it takes. The count must be the same on every
 *  machine. */
static inline void mc__meter(const mc_world *world, int64_t work)
{
    if (MC_UNLIKELY(world->meter))
        *world->meter += work;
}

/** The work of reading an area of one mask. */
static inline int64_t mc__work_to_read(mc_rect area)
{
    return 6 + (int64_t)mc__min(area.w, MC_MAX_SIDE) * (mc__min(area.h, MC_MAX_SIDE) / 64 + 1) / 8;
}

/** The cells that a rectangle covers, both ends included. */
typedef struct mc__cells {
    int32_t left, top, right, bottom;
} mc__cells;

static inline int32_t mc__cell_within(int32_t pixel, int32_t cells)
{
    return mc__min(mc__max(pixel >> MC_CELL_SHIFT, 0), cells - 1);
}

static inline mc__cells mc__grid_cells(const mc__grid *grid, mc_rect rect)
{
    return (mc__cells){mc__cell_within(rect.x, grid->columns), mc__cell_within(rect.y, grid->rows),
                       mc__cell_within(rect.x + rect.w - 1, grid->columns),
                       mc__cell_within(rect.y + rect.h - 1, grid->rows)};
}

enum {
    MC_WALL_LEFT = 1,
    MC_WALL_RIGHT = 2,
    MC_WALL_TOP = 4,
    MC_WALL_BOTTOM = 8
};

/** The walls that reach into `area`. */
static inline uint32_t mc__walls_in(const mc_world *world, mc_rect area)
{
    uint32_t walls = 0;
    if (world->sides == MC_EDGE_WALL && area.x < 0)
        walls |= MC_WALL_LEFT;
    if (world->sides == MC_EDGE_WALL && area.x + area.w > world->width)
        walls |= MC_WALL_RIGHT;
    if (world->top == MC_EDGE_WALL && area.y < 0)
        walls |= MC_WALL_TOP;
    if (world->bottom == MC_EDGE_WALL && area.y + area.h > world->height)
        walls |= MC_WALL_BOTTOM;
    return walls;
}

/** False if the grid's cells around a small area are empty. */
static inline bool mc__solids_may_be_in(const mc_world *world, mc_rect area)
{
    const mc__grid *grid = &world->grid;
    if (!grid->heads)
        return false;
    mc__cells cells = mc__grid_cells(grid, area);
    const int32_t *upper = grid->heads + (ptrdiff_t)cells.top * grid->columns;
    const int32_t *lower = grid->heads + (ptrdiff_t)cells.bottom * grid->columns;
    return ((cells.right - cells.left) | (cells.bottom - cells.top)) > 1 ||
           (upper[cells.left] | upper[cells.right] | lower[cells.left] | lower[cells.right]);
}

/* Within MC_MAX_COORDINATE, no sum of a few coordinates overflows. */

static inline int32_t mc__confine(int64_t coordinate)
{
    return mc__clamp(coordinate, -MC_MAX_COORDINATE, MC_MAX_COORDINATE);
}

static inline mc_rect mc__confine_rect(mc_rect rect)
{
    int32_t x = mc__confine(rect.x), y = mc__confine(rect.y);
    int32_t right = mc__clamp((int64_t)rect.x + rect.w, x, 2 * MC_MAX_COORDINATE);
    int32_t bottom = mc__clamp((int64_t)rect.y + rect.h, y, 2 * MC_MAX_COORDINATE);
    return (mc_rect){x, y, rect.w > 0 ? mc__max(right - x, 1) : 0,
                     rect.h > 0 ? mc__max(bottom - y, 1) : 0};
}

/** What other than terrain may be in an area of the map: layers, and MC_SOLID for any solid. */
static MC_ALWAYS_INLINE uint32_t mc__world_near(const mc_world *world, mc_rect area)
{
    return (mc__clutter_in(&world->clutter, area) & world->layer_bits) | world->editable |
           (world->loose_solids > 0);
}

/** A column of the map for any `x`, where the sides wrap; otherwise `x`. */
static inline int32_t mc__wrapped(const mc_world *world, int32_t x)
{
    if (MC_LIKELY(world->sides != MC_EDGE_WRAP))
        return x;
    x %= world->width;
    return x < 0 ? x + world->width : x;
}

/** `rect`, or where the sides wrap, the copy of it whose middle is nearest to that of `other`. */
static inline mc_rect mc__copy_nearest(const mc_world *world, mc_rect rect, mc_rect other)
{
    int32_t ahead = rect.x + rect.w / 2 - (other.x + other.w / 2) + world->width / 2;
    rect.x += mc__wrapped(world, ahead) - ahead;
    return rect;
}

#define MC_BELTS (MC_BELT_LEFT | MC_BELT_RIGHT)

/** The categories that are only ever parts of the terrain. */
#define MC_TERRAIN_PARTS (MC_STEEL | MC_SPRING)

static inline uint32_t mc__with_terrain(uint32_t categories)
{
    return categories & MC_TERRAIN_PARTS ? categories | MC_SOLID : categories;
}

/** Makes an empty layer for each of `categories` that has none: all of them, or none. */
mc_status mc__world_add_layers(mc_world *world, uint32_t categories);

#define MC_SENSORS (~(MC_SENSOR(0) - 1))

/** Takes out what no movement depends on: the sensors of layers and solids, and empty layers. */
void mc__world_simplify(mc_world *world);

/** Hands a solid over to a level, whose view says where in `track` it is at any moment. */
mc_status mc__world_script_solid(mc_world *world, int32_t id, int32_t kind, int32_t index,
                                 mc_rect track);
/** Takes it back, as one of other categories that is always where it last was. */
void mc__world_fix_solid(mc_world *world, int32_t id, uint32_t categories);
/** Shows a scripted solid, inside its track, to views without a level. */
void mc__world_pose_solid(mc_world *world, int32_t id, mc_rect rect, mc_point motion, bool enabled);

mc_status mc__world_copy_solids(mc_world *copy, const mc_world *world);
void mc__world_release_solids(mc_world *world);

#endif
