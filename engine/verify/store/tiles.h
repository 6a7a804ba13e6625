/* Sparse maps over every position that an actor can have. */
#ifndef MC_TILES_H
#define MC_TILES_H

#include "verify/task.h"

/** -1 outside the area. The area's corner is a multiple of MC_TILE. */
static inline int32_t mc__tile_of(const mc__task *task, mc_point at)
{
    uint32_t dx = (uint32_t)(at.x - task->area.x), dy = (uint32_t)(at.y - task->area.y);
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

/** Whether a position is in a tile's words, one for each column. */
static inline bool mc__words_have(const uint64_t *words, mc_point at)
{
    return words[at.x & (MC_TILE - 1)] & mc__row_bit(at.y);
}

/** Says whether the position is new. */
static inline bool mc__words_add(uint64_t *words, mc_point at)
{
    bool fresh = !mc__words_have(words, at);
    words[at.x & (MC_TILE - 1)] |= mc__row_bit(at.y);
    return fresh;
}

/** The rows of `rect` in the column `x` of a tile that starts at row `top`. */
static inline uint64_t mc__rect_rows(mc_rect rect, int32_t x, int32_t top)
{
    if (x < rect.x || x >= rect.x + rect.w)
        return 0;
    return mc__bits_between(rect.y - top, rect.y + rect.h - top);
}

/** The bounds of some columns and rows of the tile at `corner`. */
static inline mc_rect mc__tile_bounds(mc_point corner, uint64_t columns, uint64_t rows)
{
    int32_t left = mc__lowest_bit(columns), top = mc__lowest_bit(rows);
    return (mc_rect){corner.x + left, corner.y + top, mc__highest_bit(columns) - left + 1,
                     mc__highest_bit(rows) - top + 1};
}

/** Goes through the tiles that meet a rectangle or, where the sides wrap, a copy of it. They come
 *  from the bottom up. Start with only the first two fields set. */
typedef struct mc__tile_walk {
    const mc__task *task;
    mc_rect rect;
    int32_t copies; /**< that have been started */
    mc_rect tiles;  /**< of the present one, as columns and rows of tiles; `h` are left */
    int32_t column, tile;
} mc__tile_walk;

/** False after the last. */
bool mc__tile_walk_next(mc__tile_walk *walk);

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
    int32_t item = tile < 0 ? MC_POOL_SINK : map->index[tile];
    if (!item && (item = mc__pool_add(&map->pool)) != MC_POOL_SINK)
        map->index[tile] = item;
    return mc__pool_at(&map->pool, item);
}

/* A bit map is a tile map with one bit for each position. */

static inline bool mc__bit_map_open(mc__tile_map *map, mc__task *task)
{
    return mc__tile_map_open(map, task, MC_TILE * sizeof(uint64_t));
}

/** The word of the column that holds a position. */
static inline uint64_t mc__bit_map_word(const mc__tile_map *map, int32_t x, int32_t y)
{
    const uint64_t *words = mc__tile_map_read(map, mc__tile_of(map->task, (mc_point){x, y}));
    return words[x & (MC_TILE - 1)];
}

static inline bool mc__bit_map_has(const mc__tile_map *map, mc_point at)
{
    return mc__bit_map_word(map, at.x, at.y) & mc__row_bit(at.y);
}

/** Says whether the position is new. */
static inline bool mc__bit_map_add(mc__tile_map *map, mc_point at)
{
    return mc__words_add(mc__tile_map_write(map, mc__tile_of(map->task, at)), at);
}

#endif
