/* What every stage of a verification shares. */
#ifndef MC_TASK_H
#define MC_TASK_H

#include <maskcast/verify.h>

#include "level/pose.h"
#include "verify/bound/phases.h"

/** The category of a route's target in the verifier's own copy of the world. */
#define MC_ROUTE_CATEGORY 0x8000U

/** Targets are numbered: the goals, the items, and last a route's rectangle. */
#define MC_TARGET_WORDS ((MC_MAX_GOALS + MC_MAX_ITEMS) / 32 + 1)

/** A bound is kept for each set of open doors, up to this many. */
#define MC_MAX_DOOR_SETS 64

/** Positions are kept in tiles of 64 by 64, a word for each column. */
#define MC_TILE 64

/** A platform that moves. */
typedef struct mc__lift {
    int32_t index, solid;
    mc_rect zone;          /**< the positions where a tick may go otherwise because of it */
    mc_rect range;         /**< those from which a jump or a fall may get to it */
    uint32_t period, beat; /**< the search tells its moments apart by `beat` ticks */
} mc__lift;

typedef struct mc__task {
    mc__budget budget;
    mc_level *level; /**< a copy, without patrols */
    const mc_controller *controller;
    const mc__style *style;
    mc_play start;

    int32_t goals, items;
    bool routing;
    mc_rect route_rect;
    uint32_t keys[MC_ITEM_WORDS]; /**< the items that some door asks for */

    mc_rect area; /**< whole tiles, around every position that a living actor can have */
    int32_t columns, tile_count;
    mc__phases phases;
    bool has_phases;
    int32_t rise_ticks; /**< of a held jump */
    mc_point stride;    /**< no tick moves the actor further */
    mc_point leap;      /**< about how far a jump goes */

    mc__lift lifts[MC_MAX_PLATFORMS];
    int32_t lift_count;
    bool crushers; /**< some lift is solid */

    struct mc__space *spaces[MC_MAX_DOOR_SETS];
    int32_t space_count;
} mc__task;

/** Works out all that follows from `level` and `start`. */
void mc__task_prepare(mc__task *task);

static inline int32_t mc__route_target(const mc__task *task)
{
    return task->goals + task->items;
}

/** The rectangle of a target. */
mc_rect mc__target_rect(const mc__task *task, int32_t target);
/** The positions at which the actor's box overlaps a rectangle. */
mc_rect mc__footprint(const mc__task *task, mc_rect rect);

/** Sets up a probe for the floor, which leaves doors and platforms aside. */
void mc__floor_probe(const mc__task *task, mc__pose *pose, mc__probe *probe);

/** -1 outside the area. The area's corner is a multiple of MC_TILE. */
static inline int32_t mc__tile_of(const mc__task *task, int32_t x, int32_t y)
{
    uint32_t dx = (uint32_t)(x - task->area.x), dy = (uint32_t)(y - task->area.y);
    if (dx >= (uint32_t)task->area.w || dy >= (uint32_t)task->area.h)
        return -1;
    return (int32_t)(dy / MC_TILE) * task->columns + (int32_t)(dx / MC_TILE);
}

static inline mc_point mc__tile_corner(const mc__task *task, int32_t tile)
{
    return (mc_point){task->area.x + tile % task->columns * MC_TILE,
                      task->area.y + tile / task->columns * MC_TILE};
}

/** The bit of a position in its column's word. */
static inline uint64_t mc__row_bit(int32_t y)
{
    return (uint64_t)1 << (y & (MC_TILE - 1));
}

/** The rows of `rect` in the column `x` of a tile that starts at row `top`. */
static inline uint64_t mc__rect_rows(mc_rect rect, int32_t x, int32_t top)
{
    if (x < rect.x || x >= rect.x + rect.w)
        return 0;
    return mc__low_bits(rect.y + rect.h - top) & ~mc__low_bits(rect.y - top);
}

/** An item for each tile of the area, made when it is first written. */
typedef struct mc__tile_map {
    const mc__task *task;
    int32_t *index;
    mc__pool pool;
} mc__tile_map;

bool mc__tile_map_open(mc__tile_map *map, mc__task *task, size_t size);
/** Also takes a map that is all zeroes. */
void mc__tile_map_close(mc__tile_map *map);

/** All zeroes for a tile that was never written, or is -1. */
static inline const void *mc__tile_map_read(const mc__tile_map *map, int32_t tile)
{
    return mc__pool_at(&map->pool, tile < 0 ? 0 : map->index[tile]);
}

static inline void *mc__tile_map_write(mc__tile_map *map, int32_t tile)
{
    if (tile < 0)
        return mc__pool_at(&map->pool, MC_POOL_SINK);
    if (!map->index[tile]) {
        int32_t item = mc__pool_add(&map->pool);
        map->index[tile] = item == MC_POOL_SINK ? 0 : item;
        return mc__pool_at(&map->pool, item);
    }
    return mc__pool_at(&map->pool, map->index[tile]);
}

/* A bit map is a map of one bit for each position. */

static inline bool mc__bit_map_open(mc__tile_map *map, mc__task *task)
{
    return mc__tile_map_open(map, task, MC_TILE * sizeof(uint64_t));
}

/** The word of the column that holds a position. */
static inline uint64_t mc__bit_map_word(const mc__tile_map *map, int32_t x, int32_t y)
{
    const uint64_t *words = mc__tile_map_read(map, mc__tile_of(map->task, x, y));
    return words[x & (MC_TILE - 1)];
}

static inline bool mc__bit_map_has(const mc__tile_map *map, mc_point at)
{
    return mc__bit_map_word(map, at.x, at.y) & mc__row_bit(at.y);
}

/** Says whether the position is new. */
static inline bool mc__bit_map_add(mc__tile_map *map, mc_point at)
{
    uint64_t *words = mc__tile_map_write(map, mc__tile_of(map->task, at.x, at.y));
    uint64_t *word = &words[at.x & (MC_TILE - 1)];
    bool fresh = !(*word & mc__row_bit(at.y));
    *word |= mc__row_bit(at.y);
    return fresh;
}

#endif
