#include "verify/actor/lacking.h"

#include "motion/actor.h"

static void lacking_list_floor(mc__explorer *explorer, mc__probe *probe, int32_t tile)
{
    const mc__bound *bound = explorer->bound;
    mc_point corner = mc__tile_corner(explorer->task, tile);
    uint64_t ground[MC_TILE] = {0};
    for (int32_t i = 0; i < bound->count; i++)
        for (int32_t column = 0; bound->parts[i].flood->tiles.index[tile] && column < MC_TILE;
             column++)
            ground[column] |= mc__flood_at(bound->parts[i].flood, tile)->ground[column];
    const uint64_t *stood = mc__tile_map_read(&explorer->stood, tile);
    for (int32_t column = 0; column < MC_TILE; column++) {
        uint64_t floor = 0;
        explorer->contradicted |= (stood[column] & ~ground[column]) != 0;
        for (int32_t half = 0; half < MC_TILE && explorer->judges_floor; half += MC_WINDOW)
            if ((uint32_t)(ground[column] >> half))
                floor |= (uint64_t)mc__standable_column(probe, corner.x + column, corner.y + half)
                         << half;
        floor &= ground[column];
        if (floor || explorer->wanted.index[tile])
            ((uint64_t *)mc__tile_map_write(&explorer->wanted, tile))[column] = floor;
        explorer->floor_left += mc__count_bits(floor & ~stood[column]);
    }
}

void mc__list_lacking(mc__explorer *explorer)
{
    mc__task *task = explorer->task;
    mc__search *search = &explorer->search;
    const mc__bound *bound = explorer->bound;
    int32_t first = task->routing ? mc__route_target(task) : 0;
    memset(search->open, 0, sizeof search->open);
    search->open_count = 0;
    for (int32_t target = first; target < mc__route_target(task) + task->routing; target++) {
        bool possible = !bound || mc__has_bit(bound->touched, target);
        explorer->contradicted |= !possible && search->witnesses[target].found;
        if (possible && !search->witnesses[target].found && !mc__has_bit(explorer->ignored, target))
            mc__search_look_for(search, target);
    }
    mc__pose pose;
    mc__probe probe;
    mc__floor_probe(task, &pose, &probe);
    explorer->floor_left = 0;
    for (int32_t tile = 0; bound && tile < task->tile_count; tile++) {
        bool entered = explorer->wanted.index[tile] || explorer->stood.index[tile];
        for (int32_t i = 0; i < bound->count && explorer->judges_floor; i++)
            entered |= bound->parts[i].flood->tiles.index[tile] != 0;
        if (entered)
            lacking_list_floor(explorer, &probe, tile);
    }
}

uint64_t mc__lacking_ground(const mc__explorer *explorer, int32_t key_set, mc_point at)
{
    const mc__key_set *set = &explorer->key_sets[key_set];
    at.x = mc__wrapped(explorer->task->level->world, at.x);
    int32_t tile = mc__tile_of(explorer->task, at), column = at.x & (MC_TILE - 1);
    uint64_t rows = mc__flood_at(set->flood, tile)->ground[column];
    if (rows && explorer->task->lift_count > 0 && explorer->round < MC_ROUND_FINE)
        rows &= ~mc__space_tracks(set->flood->space, tile)->marks[MC_TRACK_SIGHT][column] |
                mc__bit_map_word(&explorer->wanted, at.x, at.y);
    return rows ? rows & ~mc__bit_map_word(&set->stood, at.x, at.y) : 0;
}

void mc__lacking_targets(const mc__explorer *explorer, int32_t key_set, uint32_t *targets)
{
    const mc__task *task = explorer->task;
    const mc__key_set *set = &explorer->key_sets[key_set];
    memcpy(targets, explorer->search.open, sizeof explorer->search.open);
    for (int32_t item = 0; item < task->items; item++)
        if (mc__has_bit(explorer->keys, item) && !mc__has_bit(set->items, item))
            mc__set_bit(targets, task->goals + item);
    for (int32_t link = 0; link < task->links; link++)
        if (!mc__has_bit(set->links_taken, link))
            mc__set_bit(targets, mc__link_target(task, link));
}

static bool lacking_ground_in(const mc__explorer *explorer, int32_t key_set, int32_t tile)
{
    const mc__key_set *set = &explorer->key_sets[key_set];
    mc_point at = mc__tile_corner(explorer->task, tile);
    for (int32_t column = 0;
         !set->complete[tile] && set->flood->tiles.index[tile] && column < MC_TILE; column++)
        if (mc__lacking_ground(explorer, key_set, (mc_point){at.x + column, at.y}))
            return true;
    set->complete[tile] = 1;
    return false;
}

bool mc__lacks_anything_near(mc__explorer *explorer, int32_t key_set, mc_point at)
{
    mc__task *task = explorer->task;
    mc__key_set *set = &explorer->key_sets[key_set];
    if (!set->flood ||
        (!set->complete && !(set->complete = mc__budget_take(&task->budget, task->tile_count))))
        return true;
    mc_rect near = mc__rect_grown((mc_rect){at.x, at.y, 1, 1}, task->leap.x, task->leap.y);
    near.h += task->plunge;
    for (int32_t i = 0; i < task->lift_count; i++)
        if (!mc__has_bit(set->lifts_ridden, i) && mc__rects_meet(near, task->lifts[i].zone))
            return true;
    for (mc__tile_walk walk = {.task = task, .rect = near}; mc__tile_walk_next(&walk);)
        if (lacking_ground_in(explorer, key_set, walk.tile))
            return true;
    uint32_t targets[MC_TARGET_WORDS];
    mc__lacking_targets(explorer, key_set, targets);
    task->budget.work += 100 + task->items;
    for (int32_t target = 0; target < mc__link_target(task, task->links); target++)
        if (mc__has_bit(targets, target) && mc__rects_meet(near, mc__target_rect(task, target)))
            return true;
    return false;
}

static void lacking_flag_near(const mc__task *task, uint8_t *tiles, uint8_t flag, mc_rect positions)
{
    mc_rect near = mc__rect_grown(positions, task->leap.x, task->leap.y * 3 / 2);
    for (mc__tile_walk walk = {.task = task, .rect = near}; mc__tile_walk_next(&walk);)
        tiles[walk.tile] |= flag;
}

uint8_t *mc__tiles_in_doubt(const mc__explorer *explorer)
{
    enum {
        BY_STOOD = 1,
        BY_LACKING = 2
    };
    mc__task *task = explorer->task;
    uint8_t *tiles = mc__budget_take(&task->budget, task->tile_count);
    for (int32_t tile = 0; tiles && tile < task->tile_count; tile++) {
        const uint64_t *stood = mc__tile_map_read(&explorer->stood, tile);
        const uint64_t *wanted = mc__tile_map_read(&explorer->wanted, tile);
        uint8_t flags = explorer->stood.index[tile] ? BY_STOOD : 0;
        for (int32_t column = 0; explorer->wanted.index[tile] && column < MC_TILE; column++)
            flags |= wanted[column] & ~stood[column] ? BY_LACKING : 0;
        mc_point corner = mc__tile_corner(task, tile);
        if (flags)
            lacking_flag_near(task, tiles, flags, (mc_rect){corner.x, corner.y, MC_TILE, MC_TILE});
    }
    for (int32_t target = 0; tiles && target <= mc__route_target(task); target++)
        if (mc__has_bit(explorer->search.open, target))
            lacking_flag_near(task, tiles, BY_LACKING, mc__target_rect(task, target));
    /* A column past a side that wraps is no place to keep a flight. */
    const mc_world *world = task->level->world;
    for (int32_t tile = 0; tiles && tile < task->tile_count; tile++) {
        int32_t x = mc__tile_corner(task, tile).x;
        bool between = tiles[tile] == (BY_STOOD | BY_LACKING) &&
                       (world->sides != MC_EDGE_WRAP || (x >= 0 && x + MC_TILE <= world->width));
        tiles[tile] = (uint8_t)((tiles[tile] & BY_LACKING ? MC_TILE_IN_DOUBT : 0) |
                                (between ? MC_TILE_WITH_INERTIA : 0));
    }
    return tiles;
}
