/* The states that a flood starts from. */
#include "verify/bound/flood.h"

void mc__flood_seed(mc__flood *flood, const mc_actor *actor)
{
    mc_point at = mc__at(actor);
    int32_t phase = mc__is_flying(actor) ? mc__phase_of(flood->phases, actor) : -1;
    if (!mc__flood_feel(flood, at))
        return;
    if (actor->mode == MC_MODE_WALK && flood->inertia)
        mc__inertia_land(flood, at, mc__max(-actor->speed_x, 0), mc__max(actor->speed_x, 0));
    else if (actor->mode == MC_MODE_WALK)
        mc__flood_add_ground(flood, at);
    else if (mc__is_held(actor))
        mc__flood_add_held(flood, mc__held_index(actor), at, mc__row_bit(at.y));
    else if (phase >= 0)
        mc__flood_add_air(flood, phase, at, MC_ALL_CELLS);
    else
        flood->overflowed = true;
}

static void seeds_copy_column(mc__flood *flood, const mc__flood *from, mc_point top, uint64_t rows)
{
    const mc__phases *phases = from->phases;
    int32_t index = mc__tile_of(flood->task, top), column = top.x & (MC_TILE - 1);
    if (index < 0 || (!from->air.slots.index[index] && !from->tiles.index[index]))
        return;
    const mc__flood_tile *tile = mc__flood_at(from, index);
    if (tile->ground[column] & rows)
        mc__flood_add_ground_rows(flood, index, column, tile->ground[column] & rows);
    for (int32_t held = 0; held < MC_HELD_MODES; held++)
        mc__flood_add_held(flood, held, top, mc__flood_held(from, held, top) & rows);
    for (int32_t phase = 0; phase < phases->real; phase++) {
        const uint64_t *cells = mc__air_cells(&from->air, index, phase);
        const uint64_t *flown = from->inertia && from->inertia->flown.slots.index
                                    ? mc__air_cells(&from->inertia->flown, index, phase)
                                    : cells;
        uint64_t words[MC_MAX_CELLS] = {0}, any = 0;
        for (int32_t cell = 0, word = column * from->air.cells; cell < from->air.cells; cell++)
            any |= words[cell] = (cells[word + cell] | flown[word + cell]) & rows;
        /* With other abilities, the phase has another number. */
        int32_t same = any ? mc__phase_of(flood->phases, &phases->all[phase].state) : -1;
        flood->overflowed |= any && same < 0;
        if (same >= 0)
            mc__flood_add_columns(flood, same, index, column, 1, words);
    }
    flood->task->budget.spent += phases->real / 16;
}

void mc__flood_seed_from(mc__flood *flood, const mc__flood *from, mc_rect positions)
{
    const mc_world *world = flood->task->level->world;
    mc_rect area = flood->task->area;
    bool wraps = world->sides == MC_EDGE_WRAP;
    int32_t left = wraps ? positions.x : mc__max(positions.x, area.x);
    int32_t right =
        mc__min(positions.x + positions.w, wraps ? left + world->width : area.x + area.w);
    int32_t bottom = mc__min(positions.y + positions.h, area.y + area.h);
    const mc__flood *cover = flood->cover;
    flood->cover = NULL;
    for (int32_t y = mc__max(positions.y, area.y) & -MC_TILE; y < bottom; y += MC_TILE)
        for (int32_t x = left; x < right; x++)
            seeds_copy_column(flood, from, (mc_point){mc__wrapped(world, x), y},
                              mc__rect_rows(positions, x, y));
    flood->cover = cover;
}

void mc__flood_seed_tile(mc__flood *flood, const mc__flood *from, int32_t tile)
{
    mc_point corner = mc__tile_corner(flood->task, tile);
    for (int32_t column = 0; from->tiles.index[tile] && column < MC_TILE; column++) {
        mc_point top = {corner.x + column, corner.y};
        mc__flood_add_ground_rows(flood, tile, column, mc__flood_at(from, tile)->ground[column]);
        for (int32_t held = 0; held < MC_HELD_MODES; held++)
            mc__flood_add_held(flood, held, top, mc__flood_held(from, held, top));
    }
    for (int32_t phase = 0; from->air.slots.index[tile] && phase < from->phases->real; phase++) {
        const uint64_t *had = mc__air_cells(&from->air, tile, phase);
        uint64_t words[MC_TILE * MC_MAX_CELLS];
        int32_t finer = mc__lowest_bit((uint32_t)(flood->air.cells / from->air.cells));
        for (int32_t i = 0; i < MC_TILE * flood->air.cells; i++)
            words[i] = had[i >> finer];
        mc__flood_add_columns(flood, phase, tile, 0, MC_TILE, words);
        flood->task->budget.spent++;
    }
}
