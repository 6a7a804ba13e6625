#include "verify/bound/refine.h"

bool mc__can_refine(const mc__bound *bound)
{
    bool can = bound->care.key_order && !bound->care.tiles;
    for (int32_t i = 0; i < bound->count; i++)
        can &= !bound->parts[i].flood->drops_far;
    return can;
}

static mc_rect refine_positions(const mc__task *task, int32_t tile)
{
    mc_point corner = mc__tile_corner(task, tile);
    return (mc_rect){corner.x, corner.y, MC_TILE, MC_TILE};
}

/* Whether a target can be touched only by a tick that starts in the region or its ring. */
static bool refine_has_target(const mc__task *task, const uint8_t *tiles, int32_t target)
{
    mc_rect positions = mc__footprint(task, mc__target_rect(task, target));
    bool inside = true;
    for (mc__tile_walk walk = {.task = task, .rect = positions}; mc__tile_walk_next(&walk);)
        inside &= (tiles[walk.tile] & MC_TILE_IN_DOUBT) != 0;
    return inside;
}

static void refine_seed(mc__bound_part *part, const mc__bound_part *from, const uint8_t *tiles)
{
    mc__flood *flood = part->flood;
    const mc__task *task = flood->task;
    memcpy(part->held, from->held, sizeof part->held);
    for (int32_t item = 0; item < task->items; item++)
        if (mc__has_bit(from->recent, item) && !refine_has_target(task, tiles, task->goals + item))
            mc__set_bit(part->recent, item);
    for (int32_t target = 0; target < mc__link_target(task, task->links); target++)
        if (mc__has_bit(from->flood->touched, target) && !refine_has_target(task, tiles, target))
            mc__set_bit(flood->touched, target);
    flood->links_due = true;
    for (int32_t tile = 0; tile < task->tile_count; tile++)
        if (tiles[tile] == MC_TILE_IN_RING)
            mc__flood_seed_tile(flood, from->flood, tile);
}

void mc__refine_begin(mc__bound *second, const mc__bound *bound, uint8_t *tiles,
                      const mc__air_sets *worth)
{
    mc__task *task = bound->task;
    for (int32_t tile = 0; tile < task->tile_count; tile++) {
        mc_rect near = mc__rect_grown(refine_positions(task, tile), task->stride.x, task->stride.y);
        for (mc__tile_walk walk = {.task = task, .rect = near};
             tiles[tile] & MC_TILE_IN_DOUBT && mc__tile_walk_next(&walk);)
            tiles[walk.tile] = tiles[walk.tile] ? tiles[walk.tile] : MC_TILE_IN_RING;
    }
    mc__bound_begin(
        second, task, &task->start,
        (mc__care){
            .fine = true, .key_order = true, .tiles = tiles, .confined = true, .worth = worth},
        NULL);
    for (int32_t i = 0; i < bound->count && !second->broken; i++) {
        int32_t part = mc__bound_part_for(second, bound->parts[i].flood->space->items, NULL);
        if (part >= 0)
            refine_seed(&second->parts[part], &bound->parts[i], tiles);
    }
}

void mc__refine_finish(mc__bound *bound, const mc__bound *second)
{
    const mc__task *task = bound->task;
    memset(bound->touched, 0, sizeof bound->touched);
    for (int32_t i = 0; i < bound->count; i++) {
        mc__flood *flood = bound->parts[i].flood;
        const mc__flood *tight = mc__bound_flood(second, flood->space->items);
        for (int32_t word = 0; word < MC_TARGET_WORDS; word++)
            bound->touched[word] |= flood->touched[word] &= tight->touched[word];
        for (int32_t index = 0; index < task->tile_count; index++) {
            if (!(second->care.tiles[index] & MC_TILE_IN_DOUBT) || !flood->tiles.index[index])
                continue;
            mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
            for (int32_t column = 0; column < MC_TILE; column++) {
                tile->ground[column] &= mc__flood_at(tight, index)->ground[column];
                tile->seen[column] &= mc__flood_at(tight, index)->seen[column];
            }
        }
    }
    bound->wins = false;
    for (int32_t goal = 0; goal < task->goals; goal++)
        bound->wins |= mc__has_bit(bound->touched, goal);
}
