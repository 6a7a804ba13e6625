#include "verify/bound/air_sets.h"

bool mc__air_sets_open(mc__air_sets *sets, mc__task *task, const mc__phases *phases, int32_t cells)
{
    int32_t count = mc__max(phases->count, 1);
    size_t slots = (size_t)count * sizeof(mc__air_slot);
    size_t words = (size_t)cells * MC_TILE * sizeof(uint64_t);
    sets->phases = phases;
    sets->cells = cells;
    if (!(sets->first = mc__budget_take(&task->budget, count * (int64_t)(2 * sizeof(int32_t)))))
        return false;
    sets->last = sets->first + count;
    return mc__tile_map_open(&sets->slots, task, slots) &&
           mc__pool_open(&sets->words, &task->budget, words);
}

void mc__air_sets_close(mc__air_sets *sets)
{
    if (sets->first)
        mc__budget_give(sets->phases->ids.budget, sets->first);
    sets->first = NULL;
    mc__tile_map_close(&sets->slots);
    mc__pool_close(&sets->words);
}

void mc__air_sets_add(mc__air_sets *sets, int32_t phase, int32_t tile, const uint64_t *words)
{
    uint64_t any = 0;
    for (int32_t i = 0; i < MC_TILE * sets->cells; i++)
        any |= words[i];
    uint64_t *all = any ? mc__air_sets_write(sets, phase, tile) : NULL;
    for (int32_t i = 0; all && i < MC_TILE * sets->cells; i++)
        all[i] |= words[i];
}

uint32_t mc__air_cells_at(const mc__air_sets *sets, int32_t phase, mc_point at)
{
    at.x = mc__wrapped(sets->slots.task->level->world, at.x);
    int32_t cells = sets->cells, first = (at.x & (MC_TILE - 1)) * cells;
    const uint64_t *words = mc__air_cells(sets, mc__tile_of(sets->slots.task, at), phase);
    return mc__cells_in_row(words + first, cells, at.y & (MC_TILE - 1));
}

const uint64_t *mc__air_word(const mc__air_sets *sets, const mc_actor *actor)
{
    static const uint64_t none = 0;
    const mc__phases *phases = sets->phases;
    int32_t phase = mc__phase_of(phases, actor);
    if (phase < 0)
        return &none;
    int32_t word = (actor->x & (MC_TILE - 1)) * sets->cells + mc__cell_of(actor, sets->cells);
    return mc__air_cells(sets, mc__tile_of(sets->slots.task, mc__at(actor)), phase) + word;
}

void mc__air_push(mc__air_sets *sets, int32_t phase, int32_t tile)
{
    if (sets->first[phase])
        mc__air_slot_at(sets, sets->last[phase] - 1, phase)->next = tile + 1;
    else
        sets->first[phase] = tile + 1;
    sets->last[phase] = tile + 1;
}

int32_t mc__air_pop(mc__air_sets *sets, int32_t phase, int32_t *fresh)
{
    int32_t tile = sets->first[phase] - 1;
    mc__air_slot *slot = mc__air_slot_at(sets, tile, phase);
    sets->first[phase] = slot->next;
    *fresh = slot->fresh;
    slot->next = slot->fresh = 0;
    return tile;
}
