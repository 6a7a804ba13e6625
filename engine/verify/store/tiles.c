#include "verify/store/tiles.h"

#include <maskcast/query.h>

static mc_rect tiles_meeting(const mc__task *task, mc_rect positions)
{
    mc_rect rect = mc_rect_intersection(positions, task->area);
    if (rect.w == 0)
        return (mc_rect){0};
    int32_t left = (rect.x - task->area.x) / MC_TILE, top = (rect.y - task->area.y) / MC_TILE;
    return (mc_rect){left, top, (rect.x + rect.w - 1 - task->area.x) / MC_TILE - left + 1,
                     (rect.y + rect.h - 1 - task->area.y) / MC_TILE - top + 1};
}

bool mc__tile_walk_next(mc__tile_walk *walk)
{
    const mc_world *world = walk->task->level->world;
    int32_t aside = world->sides == MC_EDGE_WRAP;
    if (walk->tiles.h > 0 && ++walk->column == walk->tiles.w) {
        walk->column = 0;
        walk->tiles.h--;
    }
    while (walk->tiles.h == 0) {
        if (walk->copies > 2 * aside)
            return false;
        walk->tiles = tiles_meeting(
            walk->task, mc__rect_moved(walk->rect, (walk->copies++ - aside) * world->width, 0));
    }
    walk->tile =
        (walk->tiles.y + walk->tiles.h - 1) * walk->task->columns + walk->tiles.x + walk->column;
    return true;
}

bool mc__tile_map_open(mc__tile_map *map, mc__task *task, size_t size)
{
    *map = (mc__tile_map){.task = task};
    if (mc__pool_open(&map->pool, &task->budget, size))
        map->index = mc__budget_take(&task->budget, (int64_t)task->tile_count * 4);
    if (!map->index)
        mc__tile_map_close(map);
    return map->index != NULL;
}

void mc__tile_map_close(mc__tile_map *map)
{
    mc__budget_give(map->pool.budget, map->index);
    mc__pool_close(&map->pool);
    *map = (mc__tile_map){0};
}
