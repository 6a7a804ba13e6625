/* A flood's sets and queues. */
#include "verify/bound/flood.h"

mc__flood *mc__flood_create(mc__space *space, int32_t cells)
{
    mc__task *task = space->task;
    mc__flood *flood = mc__allocate(&task->budget.allocator, 1, sizeof *flood);
    task->budget.failed |= !flood;
    if (!flood)
        return NULL;
    flood->task = task;
    flood->space = space;
    flood->phases = space->phases;
    if (mc__tile_map_open(&flood->tiles, task, sizeof(mc__flood_tile)) &&
        mc__air_sets_open(&flood->air, task, space->phases, cells))
        return flood;
    mc__flood_destroy(flood);
    return NULL;
}

void mc__flood_destroy(mc__flood *flood)
{
    if (!flood)
        return;
    mc__inertia_close(flood);
    mc__tile_map_close(&flood->tiles);
    mc__tile_map_close(&flood->held);
    mc__air_sets_close(&flood->air);
    mc__release(&flood->task->budget.allocator, flood);
}

static bool flood_leaves_out(const mc__flood *flood, int32_t tile)
{
    return flood->region && (tile < 0 || !flood->region[tile]);
}

void mc__flood_queue_ground(mc__flood *flood, int32_t index, mc__flood_tile *tile)
{
    if (tile->queued)
        return;
    tile->queued = 1;
    tile->next = flood->ground_queue;
    flood->ground_queue = index + 1;
}

void mc__flood_add_ground_rows(mc__flood *flood, int32_t index, int32_t column, uint64_t rows)
{
    if (flood_leaves_out(flood, index))
        return;
    flood->overflowed |= index < 0;
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
    uint64_t had = tile->ground[column];
    if (flood->inertia && index >= 0 && flood->inertia->run_ups.index[index]) {
        uint64_t *slow =
            ((mc__run_up_tile *)mc__tile_map_write(&flood->inertia->run_ups, index))->slow;
        had &= ~slow[column];
        slow[column] &= ~rows;
    }
    rows &= ~had;
    for (const mc__flood *cover = flood->cover; cover && rows; cover = cover->cover)
        rows &= ~mc__flood_at(cover, index)->ground[column];
    if (!rows || index < 0)
        return;
    tile->ground[column] |= rows;
    tile->pending[column] |= rows;
    tile->seen[column] |= rows;
    mc__flood_queue_ground(flood, index, tile);
    if (flood->exits)
        flood->exited |=
            (((const uint64_t *)mc__tile_map_read(flood->exits, index))[column] & rows) != 0;
}

void mc__flood_add_ground(mc__flood *flood, mc_point at)
{
    at.x = mc__wrapped(flood->task->level->world, at.x);
    mc__flood_add_ground_rows(flood, mc__tile_of(flood->task, at), at.x & (MC_TILE - 1),
                              mc__row_bit(at.y));
}

void mc__flood_add_held(mc__flood *flood, int32_t held, mc_point at, uint64_t rows)
{
    mc__task *task = flood->task;
    at.x = mc__wrapped(task->level->world, at.x);
    rows &= ~mc__flood_held(flood, held, at);
    int32_t index = mc__tile_of(task, at), column = at.x & (MC_TILE - 1);
    if (flood_leaves_out(flood, index))
        return;
    flood->overflowed |= rows && index < 0;
    if (!rows || index < 0 ||
        (!flood->held.index && !mc__tile_map_open(&flood->held, task, sizeof(mc__held_tile))))
        return;
    mc__held_tile *tile = mc__tile_map_write(&flood->held, index);
    tile->all[held][column] |= rows;
    tile->pending[held][column] |= rows;
    ((mc__flood_tile *)mc__tile_map_write(&flood->tiles, index))->seen[column] |= rows;
    if (tile->queued)
        return;
    tile->queued = 1;
    tile->next = flood->held_queue;
    flood->held_queue = index + 1;
}

void mc__flood_add_columns(mc__flood *flood, int32_t phase, int32_t tile, int32_t column,
                           int32_t count, const uint64_t *words)
{
    if (flood_leaves_out(flood, tile))
        return;
    int32_t cells = flood->air.cells, first = column * cells, length = count * cells;
    const uint64_t *had = mc__air_cells(&flood->air, tile, phase) + first;
    uint64_t news = 0, uncovered[MC_TILE * MC_MAX_CELLS];
    /* The middle of a tick is never a seed. */
    if (flood->cover && phase < flood->phases->real) {
        const uint64_t *covered = mc__air_cells(&flood->cover->air, tile, phase) + first;
        for (int32_t i = 0; i < length; i++)
            uncovered[i] = words[i] & ~covered[i];
        words = uncovered;
    }
    for (int32_t i = 0; i < length; i++)
        news |= words[i] & ~had[i];
    flood->overflowed |= news && tile < 0;
    if (!news || tile < 0)
        return;
    uint64_t *all = mc__air_sets_write(&flood->air, phase, tile) + first;
    mc__air_slot *slot = mc__air_slot_at(&flood->air, tile, phase);
    if (!slot->fresh) {
        slot->fresh = mc__pool_add(&flood->air.words);
        mc__air_push(&flood->air, phase, tile);
    }
    uint64_t *fresh = (uint64_t *)mc__pool_at(&flood->air.words, slot->fresh) + first;
    for (int32_t i = 0; i < length; i++) {
        fresh[i] |= words[i] & ~all[i];
        all[i] |= words[i];
    }
}

void mc__flood_add_air(mc__flood *flood, int32_t phase, mc_point at, uint32_t cells)
{
    uint64_t words[MC_MAX_CELLS];
    at.x = mc__wrapped(flood->task->level->world, at.x);
    for (int32_t cell = 0; cell < MC_MAX_CELLS; cell++)
        words[cell] = cells >> cell & 1 ? mc__row_bit(at.y) : 0;
    mc__flood_add_columns(flood, phase, mc__tile_of(flood->task, at), at.x & (MC_TILE - 1), 1,
                          words);
}

bool mc__flood_contains(const mc__flood *flood, const mc_actor *actor)
{
    if (mc__is_flying(actor) && flood->phases->count > 0)
        return mc__air_sets_have(&flood->air, actor);
    mc_point at = mc__at(actor);
    if (mc__is_held(actor))
        return mc__flood_held(flood, mc__held_index(actor), at) & mc__row_bit(at.y);
    return mc__words_have(mc__flood_at(flood, mc__tile_of(flood->task, at))->ground, at);
}

uint64_t mc__flood_seen_within(const mc__flood *flood, int32_t tile, int32_t column,
                               mc_rect positions)
{
    mc_point corner = mc__tile_corner(flood->task, tile);
    int32_t x =
        positions.x + mc__wrapped(flood->task->level->world, corner.x + column - positions.x);
    return mc__flood_at(flood, tile)->seen[column] & mc__rect_rows(positions, x, corner.y);
}

bool mc__flood_has_any(const mc__flood *flood, mc_rect positions)
{
    for (mc__tile_walk walk = {.task = flood->task, .rect = positions}; mc__tile_walk_next(&walk);)
        for (int32_t i = 0; flood->tiles.index[walk.tile] && i < MC_TILE; i++)
            if (mc__flood_seen_within(flood, walk.tile, i, positions))
                return true;
    return false;
}
