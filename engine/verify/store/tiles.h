/* Sparse maps over every position that an actor can have. */
#ifndef MC_TILES_H
#define MC_TILES_H

#include "verify/task.h"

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
    return mc__bits_between(rect.y - top, rect.y + rect.h - top);
}

/** An item for each tile of the area, made when it is first written. */
typedef struct mc__tile_map {
    const mc__task *task;
    int32_t *index;
    mc__pool pool;
} mc__tile_map;

/** False without memory, and the map is then all zeroes. */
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

/* A bit map is a tile map with one bit for each position. */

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
