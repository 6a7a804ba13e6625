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

static void flood_queue_ground(mc__flood *flood, int32_t index, mc__flood_tile *tile)
{
    if (tile->queued)
        return;
    tile->queued = 1;
    tile->next = flood->ground_queue.first;
    flood->ground_queue.first = index + 1;
}

static void flood_add_ground_rows(mc__flood *flood, int32_t index, int32_t column, uint64_t rows)
{
    flood->overflowed |= index < 0;
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
    rows &= ~tile->ground[column];
    if (!rows || index < 0)
        return;
    tile->ground[column] |= rows;
    tile->pending[column] |= rows;
    tile->seen[column] |= rows;
    flood_queue_ground(flood, index, tile);
    if (flood->exits)
        flood->exited |=
            (((const uint64_t *)mc__tile_map_read(flood->exits, index))[column] & rows) != 0;
}

void mc__flood_add_ground(mc__flood *flood, mc_point at)
{
    flood_add_ground_rows(flood, mc__tile_of(flood->task, at.x, at.y), at.x & (MC_TILE - 1),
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
            flood_add_ground_rows(flood, tile, column + i / cells, rows);
        flood->spring_in_zone |= rows && task->phases.all[phase].sprung;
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

void mc__flood_seed(mc__flood *flood, const mc_actor *actor)
{
    const mc__phases *phases = &flood->task->phases;
    mc_point at = {actor->x, actor->y};
    if (mc__space_in_zone(flood->space, at))
        mc__flood_add_ground(flood, at);
    if (!mc__flood_feel(flood, at))
        return;
    if (actor->mode == MC_MODE_WALK || !flood->task->style->flight)
        mc__flood_add_ground(flood, at);
    else if (actor->mode == MC_MODE_HANG)
        mc__flood_add_hang(flood, at);
    else if (mc__phase_of(phases, actor) >= 0)
        mc__flood_add_air(flood, mc__phase_of(phases, actor), at, MC_ALL_CELLS);
    else
        flood->overflowed = true;
}

static void flood_seed_column(mc__flood *flood, const mc__flood *from, mc_point top, uint64_t rows)
{
    const mc__phases *phases = &flood->task->phases;
    int32_t index = mc__tile_of(flood->task, top.x, top.y), column = top.x & (MC_TILE - 1);
    const mc__flood_tile *tile = mc__flood_at(from, index);
    if (tile->ground[column] & rows)
        flood_add_ground_rows(flood, index, column, tile->ground[column] & rows);
    for (uint64_t hung = tile->hung[column] & rows; hung; hung &= hung - 1)
        mc__flood_add_hang(flood, (mc_point){top.x, top.y + mc__lowest_bit(hung)});
    for (int32_t phase = 0; phase < phases->real; phase++) {
        const uint64_t *cells = mc__flood_cells(from, index, phase);
        uint64_t words[MC_MAX_CELLS] = {0};
        for (int32_t cell = 0; cells && cell < phases->cells; cell++)
            words[cell] = cells[column * phases->cells + cell] & rows;
        mc__flood_add_columns(flood, phase, index, column, 1, words);
    }
    flood->task->budget.spent += phases->real;
}

void mc__flood_seed_from(mc__flood *flood, const mc__flood *from, mc_rect positions)
{
    mc_rect area = flood->task->area;
    int32_t right = mc__min(positions.x + positions.w, area.x + area.w);
    int32_t bottom = mc__min(positions.y + positions.h, area.y + area.h);
    for (int32_t y = mc__max(positions.y, area.y) & -MC_TILE; y < bottom; y += MC_TILE)
        for (int32_t x = mc__max(positions.x, area.x); x < right; x++)
            flood_seed_column(flood, from, (mc_point){x, y}, mc__rect_rows(positions, x, y));
}

bool mc__flood_contains(const mc__flood *flood, const mc_actor *actor)
{
    const mc__phases *phases = &flood->task->phases;
    int32_t index = mc__tile_of(flood->task, actor->x, actor->y), column = actor->x & (MC_TILE - 1);
    const mc__flood_tile *tile = mc__flood_at(flood, index);
    uint64_t bit = mc__row_bit(actor->y);
    if (actor->mode == MC_MODE_WALK)
        return tile->ground[column] & bit;
    if (actor->mode == MC_MODE_HANG)
        return tile->hung[column] & bit ||
               (tile->ground[column] & bit &&
                mc__space_in_zone(flood->space, (mc_point){actor->x, actor->y}));
    int32_t phase = mc__phase_of(phases, actor);
    const uint64_t *cells = phase < 0 ? NULL : mc__flood_cells(flood, index, phase);
    return cells && cells[column * phases->cells + mc__cell_of(actor, phases->cells)] & bit;
}

/* One pass over a tile's pending ground. What that adds to the tile puts it in the queue again. */
static void flood_advance_ground(mc__flood *flood)
{
    int32_t index = flood->ground_queue.first - 1;
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
    mc_point corner = mc__tile_corner(flood->task, index);
    flood->ground_queue.first = tile->next;
    tile->queued = 0;
    for (int32_t column = 0; column < MC_TILE; column++) {
        while (tile->pending[column] && !flood->task->budget.exhausted) {
            int32_t row = mc__lowest_bit(tile->pending[column]);
            tile->pending[column] &= tile->pending[column] - 1;
            mc__flood_follow_ground(flood, (mc_point){corner.x + column, corner.y + row});
        }
    }
}

static void flood_advance_air(mc__flood *flood, int32_t phase)
{
    int32_t tile;
    mc__flood_slot *slot = mc__queue_pop(&flood->queues[phase], &flood->slots, phase, &tile);
    int32_t fresh = slot->fresh;
    slot->fresh = 0;
    mc__flood_follow_air(flood, phase, tile, mc__pool_at(&flood->cells, fresh));
    mc__pool_remove(&flood->cells, fresh);
}

/* A spring has thrown the actor into a zone, so the zones that were filled get its phases too. */
static void flood_refill_zones(mc__flood *flood)
{
    flood->zones_sprung = true;
    for (int32_t index = 0; index < flood->task->tile_count; index++) {
        if (!flood->tiles.index[index])
            continue;
        mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
        for (int32_t column = 0; column < MC_TILE; column++)
            tile->pending[column] |=
                tile->ground[column] & mc__space_at(flood->space, index)->zone[column];
        flood_queue_ground(flood, index, tile);
    }
}

bool mc__flood_advance(mc__flood *flood)
{
    const mc__phases *phases = &flood->task->phases;
    /* Going through the phases in order lets each tile gather its states before it is followed. */
    for (int32_t tries = 0; tries <= phases->count + 1; tries++) {
        if (flood->turn == 0 && flood->spring_in_zone && !flood->zones_sprung)
            flood_refill_zones(flood);
        if (flood->turn == 0 && flood->ground_queue.first) {
            flood_advance_ground(flood);
            return true;
        }
        if (flood->turn > 0 && flood->queues[phases->order[flood->turn - 1]].first) {
            flood_advance_air(flood, phases->order[flood->turn - 1]);
            return true;
        }
        flood->turn = (flood->turn + 1) % (phases->count + 1);
    }
    return false;
}
