/* A flood's sets and queues. */
#include "verify/bound/flood.h"

mc__flood *mc__flood_create(mc__space *space)
{
    mc__task *task = space->task;
    mc__flood *flood = mc__allocate(&task->budget.allocator, 1, sizeof *flood);
    task->budget.failed |= !flood;
    if (!flood)
        return NULL;
    flood->task = task;
    flood->space = space;
    size_t slots = (size_t)mc__max(task->phases.count, 1) * sizeof(mc__flood_slot);
    if (mc__tile_map_open(&flood->tiles, task, sizeof(mc__flood_tile)) &&
        mc__tile_map_open(&flood->slots, task, slots) &&
        mc__pool_open(&flood->cells, &task->budget,
                      (size_t)task->phases.cells * MC_TILE * sizeof(uint64_t)))
        return flood;
    mc__flood_destroy(flood);
    return NULL;
}

void mc__flood_destroy(mc__flood *flood)
{
    if (!flood)
        return;
    mc__tile_map_close(&flood->tiles);
    mc__tile_map_close(&flood->slots);
    mc__pool_close(&flood->cells);
    mc__release(&flood->task->budget.allocator, flood);
}

void mc__flood_queue_ground(mc__flood *flood, int32_t index, mc__flood_tile *tile)
{
    if (tile->queued)
        return;
    tile->queued = 1;
    tile->next = flood->ground_queue.first;
    flood->ground_queue.first = index + 1;
}

void mc__flood_add_ground_rows(mc__flood *flood, int32_t index, int32_t column, uint64_t rows)
{
    flood->overflowed |= index < 0;
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
    rows &= ~tile->ground[column];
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
    mc__flood_add_ground_rows(flood, mc__tile_of(flood->task, at.x, at.y), at.x & (MC_TILE - 1),
                              mc__row_bit(at.y));
}

void mc__queue_push(mc__queue *queue, mc__tile_map *slots, int32_t phase, int32_t tile)
{
    if (queue->first)
        ((mc__flood_slot *)mc__tile_map_write(slots, queue->last - 1))[phase].next = tile + 1;
    else
        queue->first = tile + 1;
    queue->last = tile + 1;
}

mc__flood_slot *mc__queue_pop(mc__queue *queue, mc__tile_map *slots, int32_t phase, int32_t *tile)
{
    *tile = queue->first - 1;
    mc__flood_slot *slot = (mc__flood_slot *)mc__tile_map_write(slots, *tile) + phase;
    queue->first = slot->next;
    slot->next = 0;
    return slot;
}

void mc__flood_add_columns(mc__flood *flood, int32_t phase, int32_t tile, int32_t column,
                           int32_t count, const uint64_t *words)
{
    mc__task *task = flood->task;
    int32_t cells = task->phases.cells, first = column * cells, length = count * cells;
    const mc__flood_slot *known = mc__tile_map_read(&flood->slots, tile);
    const uint64_t *had = (const uint64_t *)mc__pool_at(&flood->cells, known[phase].all) + first;
    uint64_t news = 0;
    for (int32_t i = 0; i < length; i++)
        news |= words[i] & ~had[i];
    flood->overflowed |= news && tile < 0;
    if (!news || tile < 0)
        return;
    mc__flood_slot *slot = (mc__flood_slot *)mc__tile_map_write(&flood->slots, tile) + phase;
    if (!slot->all)
        slot->all = mc__pool_add(&flood->cells);
    if (!slot->fresh) {
        slot->fresh = mc__pool_add(&flood->cells);
        mc__queue_push(&flood->queues[phase], &flood->slots, phase, tile);
    }
    uint64_t *all = (uint64_t *)mc__pool_at(&flood->cells, slot->all) + first;
    uint64_t *fresh = (uint64_t *)mc__pool_at(&flood->cells, slot->fresh) + first;
    for (int32_t i = 0; i < length; i++) {
        fresh[i] |= words[i] & ~all[i];
        all[i] |= words[i];
    }
    if (task->lift_count == 0)
        return;
    const uint64_t *zone = mc__space_at(flood->space, tile)->zone;
    for (int32_t i = 0; i < length; i++) {
        uint64_t rows = words[i] & zone[column + i / cells];
        if (rows)
            mc__flood_add_ground_rows(flood, tile, column + i / cells, rows);
        flood->trigger_in_zone |= rows && task->phases.all[phase].triggered;
    }
}

void mc__flood_add_air(mc__flood *flood, int32_t phase, mc_point at, uint32_t cells)
{
    uint64_t words[MC_MAX_CELLS];
    for (int32_t cell = 0; cell < MC_MAX_CELLS; cell++)
        words[cell] = cells >> cell & 1 ? mc__row_bit(at.y) : 0;
    mc__flood_add_columns(flood, phase, mc__tile_of(flood->task, at.x, at.y), at.x & (MC_TILE - 1),
                          1, words);
}

bool mc__flood_contains(const mc__flood *flood, const mc_actor *actor)
{
    const mc__phases *phases = &flood->task->phases;
    int32_t index = mc__tile_of(flood->task, actor->x, actor->y), column = actor->x & (MC_TILE - 1);
    const mc__flood_tile *tile = mc__flood_at(flood, index);
    uint64_t bit = mc__row_bit(actor->y);
    if (actor->mode == MC_MODE_WALK)
        return tile->ground[column] & bit;
    if (mc__is_held(actor))
        return tile->held[column] & bit ||
               (tile->ground[column] & bit &&
                mc__space_in_zone(flood->space, (mc_point){actor->x, actor->y}));
    int32_t phase = mc__phase_of(phases, actor);
    const uint64_t *cells = phase < 0 ? NULL : mc__flood_cells(flood, index, phase);
    return cells && cells[column * phases->cells + mc__cell_of(actor, phases->cells)] & bit;
}
