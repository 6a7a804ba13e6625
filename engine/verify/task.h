/* What every stage of a verification shares. */
#ifndef MC_TASK_H
#define MC_TASK_H

#include <maskcast/verify.h>

#include "level/stage.h"
#include "verify/phases.h"

/** The category of a route's target in the verifier's own copy of the world. */
#define MC_ROUTE_CATEGORY 0x8000U

/** Targets are numbered: the goals, the items, and last a route's rectangle. */
#define MC_TARGET_WORDS ((MC_MAX_GOALS + MC_MAX_ITEMS) / 32 + 1)

/** A bound is kept for each set of open doors, up to this many. */
#define MC_MAX_DOOR_SETS 64

/** Positions are kept in tiles of 64 by 64, a word for each column. */
#define MC_TILE 64

/** A platform that moves. */
typedef struct mc__mover {
    int32_t index, solid;
    mc_rect zone;          /**< the positions where a tick may go otherwise because of it */
    mc_rect range;         /**< those from which a jump or a fall may get to it */
    uint32_t period, beat; /**< the search tells its moments apart by `beat` ticks */
} mc__mover;

typedef struct mc__task {
    mc__purse purse;
    mc_level *level; /**< a copy, without patrols */
    const mc_controller *controller;
    const mc__style *style;
    mc_play start;
    int64_t spent, budget;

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

    mc__mover movers[MC_MAX_PLATFORMS];
    int32_t mover_count;
    bool crushers; /**< some mover is solid */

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
void mc__floor_probe(const mc__task *task, mc__stage *stage, mc__probe *probe);

static inline bool mc__rect_holds(mc_rect rect, mc_point at)
{
    return at.x >= rect.x && at.x < rect.x + rect.w && at.y >= rect.y && at.y < rect.y + rect.h;
}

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
typedef struct mc__sheet {
    const mc__task *task;
    int32_t *index;
    mc__pool pool;
} mc__sheet;

bool mc__sheet_open(mc__sheet *sheet, mc__task *task, size_t size);
/** Also takes a sheet that is all zeroes. */
void mc__sheet_close(mc__sheet *sheet);

/** All zeroes for a tile that was never written, or is -1. */
static inline const void *mc__sheet_read(const mc__sheet *sheet, int32_t tile)
{
    return mc__pool_at(&sheet->pool, tile < 0 ? 0 : sheet->index[tile]);
}

static inline void *mc__sheet_write(mc__sheet *sheet, int32_t tile)
{
    if (tile < 0)
        return mc__pool_at(&sheet->pool, MC_POOL_SINK);
    if (!sheet->index[tile]) {
        int32_t item = mc__pool_add(&sheet->pool);
        sheet->index[tile] = item == MC_POOL_SINK ? 0 : item;
        return mc__pool_at(&sheet->pool, item);
    }
    return mc__pool_at(&sheet->pool, sheet->index[tile]);
}

/* A plane is a sheet of one bit for each position. */

static inline bool mc__plane_open(mc__sheet *plane, mc__task *task)
{
    return mc__sheet_open(plane, task, MC_TILE * sizeof(uint64_t));
}

/** The word of the column that holds a position. */
static inline uint64_t mc__plane_word(const mc__sheet *plane, int32_t x, int32_t y)
{
    const uint64_t *words = mc__sheet_read(plane, mc__tile_of(plane->task, x, y));
    return words[x & (MC_TILE - 1)];
}

static inline bool mc__plane_has(const mc__sheet *plane, mc_point at)
{
    return mc__plane_word(plane, at.x, at.y) & mc__row_bit(at.y);
}

/** Says whether the position is new. */
static inline bool mc__plane_add(mc__sheet *plane, mc_point at)
{
    uint64_t *words = mc__sheet_write(plane, mc__tile_of(plane->task, at.x, at.y));
    uint64_t *word = &words[at.x & (MC_TILE - 1)];
    bool fresh = !(*word & mc__row_bit(at.y));
    *word |= mc__row_bit(at.y);
    return fresh;
}

#endif
