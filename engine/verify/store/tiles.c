#include "verify/store/tiles.h"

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
