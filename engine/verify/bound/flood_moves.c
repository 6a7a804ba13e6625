/* Where a flood's states get by walking and flying. */
#include "verify/bound/flood.h"

#include "motion/side_view/tick.h"

bool mc__flood_survive(mc__flood *flood, mc_point at)
{
    mc__space *space = flood->space;
    if (space->probe.touched == 0 && !space->probe.ended)
        return true;
    for (int32_t i = mc__space_touches(space)->count - 1; i >= 0; i--) {
        bool goal = space->touches.list[i] < flood->task->goals;
        if (goal && mc__probe_died(&space->probe))
            continue; /* death comes first */
        flood->links_due |= space->touches.list[i] > mc__route_target(flood->task) &&
                            !mc__has_bit(flood->touched, space->touches.list[i]);
        mc__set_bit(flood->touched, space->touches.list[i]);
        flood->wins |= goal;
    }
    if (!space->probe.ended)
        return true;
    flood->dies |= mc__probe_died(&space->probe);
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, mc__tile_of(flood->task, at));
    mc__words_add(tile->seen, at);
    return false;
}

bool mc__flood_feel(mc__flood *flood, mc_point at)
{
    mc__probe_go(mc__space_aim(flood->space, at), &at, at.x, at.y);
    return mc__flood_survive(flood, at);
}

static void moves_fill_zone(mc__flood *flood, mc_point at)
{
    flood->dies |= flood->task->crushers;
    /* With a lift beside it, even a trigger that is too steep to stand on may be set off. */
    flood->trigger_in_zone |=
        mc__footing_on(mc__space_aim(flood->space, at), at) == MC_FOOTING_TRIGGER;
    for (int32_t way = 0; way < MC_WAYS; way++) {
        mc_point next = {at.x + mc__way(way).x, at.y + mc__way(way).y};
        if (mc__space_in_zone(flood->space, next) &&
            mc__probe_fits(mc__space_aim(flood->space, at), next.x, next.y) &&
            mc__flood_feel(flood, next))
            mc__flood_add_ground(flood, next);
    }
}

/* Gives every phase to the ground of a column that lies in a zone. */
static void moves_fill_phases(mc__flood *flood, mc_point at)
{
    const mc__phases *phases = flood->phases;
    int32_t index = mc__tile_of(flood->task, at), column = at.x & (MC_TILE - 1);
    const mc__flood_tile *tile = mc__flood_at(flood, index);
    const mc__space_tile *space = mc__space_at(flood->space, index);
    if (tile->pending[column] & space->zone[column])
        return; /* the last of them will do it for all */
    uint64_t rows = tile->ground[column] & space->zone[column] & ~space->end[column];
    uint64_t words[MC_MAX_CELLS] = {rows, rows, rows, rows};
    for (int32_t phase = 0; phase < phases->real; phase++)
        if (flood->zones_triggered || !phases->all[phase].triggered)
            mc__flood_add_columns(flood, phase, index, column, 1, words);
    flood->task->budget.spent += phases->real;
}

/* Adds the end of a walker's contact move. In the air it has the phase `off`, or on a trigger the
 * one that `on` has for it. */
static void moves_take_footing(mc__flood *flood, mc_point at, mc__footing footing, int32_t off,
                               const int32_t *on, uint32_t cells)
{
    if (!mc__flood_survive(flood, at))
        return;
    if (footing == MC_FOOTING_GROUND)
        mc__flood_add_ground(flood, at);
    else
        mc__flood_add_air(
            flood, footing == MC_FOOTING_AIR ? off : on[mc__trigger_at(&flood->space->probe, at)],
            at, cells);
}

static void moves_follow_ground(mc__flood *flood, mc_point at)
{
    const mc__style *style = flood->task->style;
    const mc__phases *phases = flood->phases;
    flood->task->budget.spent++;
    bool goes_on = mc__flood_feel(flood, at);
    if (mc__space_in_zone(flood->space, at)) {
        if (goes_on)
            moves_fill_zone(flood, at);
        moves_fill_phases(flood, at);
    }
    if (!goes_on)
        return;
    for (int32_t way = 0; way < style->ways; way++) {
        mc_point to = at;
        mc__footing footing = style->step(mc__space_aim(flood->space, at), &to, mc__way(way));
        /* A step enters its pixel by the nearest cell. */
        uint32_t cell = mc__way(way).x > 0 ? 1 : 1U << (phases->cells - 1);
        if (footing != MC_FOOTING_BLOCKED)
            moves_take_footing(flood, to, footing, phases->stepped_off, phases->stepped_on, cell);
    }
    if (phases->count == 0)
        return;
    mc__flood_add_air(flood, phases->take_off, at, MC_ALL_CELLS);
    mc__flood_follow_transitions(flood, MC_ON_GROUND, 0, at);
    mc_point to = at;
    mc__footing footing = style->settle(mc__space_aim(flood->space, at), &to);
    moves_take_footing(flood, to, footing, phases->walk, phases->thrown, MC_ALL_CELLS);
}

static void moves_contact(mc__flood *flood, mc_point at, uint32_t cells, const mc__edge *edge)
{
    int32_t phase;
    mc__footing footing = mc__air_contact(flood->space, &at, edge, &phase);
    if (!mc__flood_survive(flood, at))
        return;
    if (footing == MC_FOOTING_GROUND) {
        mc__flood_add_ground(flood, at);
    } else {
        mc__flood_add_air(flood, phase, at, cells);
        if (edge->bump < 0 && mc__space_has_transition(flood->space, at))
            mc__flood_follow_transitions(flood, MC_AFTER_FALL, 0, at);
    }
}

/* Moves the columns `first` to `last` of a strip, which lie in one tile, along an edge. */
static void moves_along_edge(mc__flood *flood, const mc__strip *strip, int32_t first, int32_t last,
                             const mc__edge *edge)
{
    uint64_t near[MC_TILE * MC_MAX_CELLS], far[MC_TILE * MC_MAX_CELLS];
    int32_t cells = strip->cells, size = mc__abs(edge->distance), length = 0;
    for (int32_t column = first; column < last; column++) {
        const uint64_t *words = &strip->words[(ptrdiff_t)column * cells];
        uint64_t rows = mc__strip_rows(strip, column);
        rows &= rows ? mc__strip_trouble(strip, column, edge) : 0;
        for (int32_t cell = 0; cell < cells; cell++)
            near[length++] = words[cell] & ~rows;
        for (; rows; rows &= rows - 1) {
            int32_t row = mc__lowest_bit(rows);
            moves_contact(flood, (mc_point){strip->corner.x + column, strip->corner.y + row},
                          mc__cells_in_row(words, cells, row), edge);
        }
    }
    for (int32_t i = 0; i < length; i++) {
        far[i] = edge->distance < 0 ? near[i] << 1 << (63 - size) : near[i] >> 1 >> (63 - size);
        near[i] = edge->distance < 0 ? near[i] >> size : near[i] << size;
    }
    int32_t side = mc__strip_side(first), within = mc__strip_within(first);
    mc__flood_add_columns(flood, edge->next, strip->tiles[1][side], within, last - first, near);
    mc__flood_add_columns(flood, edge->next, strip->tiles[edge->distance < 0 ? 0 : 2][side], within,
                          last - first, far);
}

/* Notes where the sideways move has been, and touches what is there. */
static void moves_pass_through(mc__flood *flood, const mc__strip *strip, int32_t first,
                               int32_t last, bool triggered)
{
    int32_t side = mc__strip_side(first);
    const mc__space_tile *space = strip->space[1][side];
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, strip->tiles[1][side]);
    for (int32_t column = first; column < last; column++) {
        int32_t within = mc__strip_within(column);
        uint64_t rows = mc__strip_rows(strip, column);
        tile->seen[within] |= rows;
        uint64_t marks =
            (rows | strip->entered[column]) & space->mark[within] & ~tile->felt[within];
        tile->felt[within] |= marks;
        mc_point top = {strip->corner.x + column, strip->corner.y};
        for (; marks; marks &= marks - 1)
            mc__flood_feel(flood, (mc_point){top.x, top.y + mc__lowest_bit(marks)});
        rows &= space->zone[within];
        flood->trigger_in_zone |= rows && triggered;
        for (rows &= ~tile->ground[within]; rows; rows &= rows - 1)
            mc__flood_add_ground(flood, (mc_point){top.x, top.y + mc__lowest_bit(rows)});
    }
}

/* Positions with a clear way are shifted together. The others make the whole tick one by one. */
static void moves_carry(mc__flood *flood, mc__strip *strip, const mc__phase *phase)
{
    for (int32_t column = strip->low; column < strip->high; column++) {
        uint64_t *words = &strip->words[(ptrdiff_t)column * strip->cells];
        uint64_t rows = mc__strip_rows(strip, column);
        rows &= rows ? mc__strip_carry_trouble(strip, column, phase->carry) : 0;
        for (uint64_t rest = rows; rest; rest &= rest - 1) {
            int32_t row = mc__lowest_bit(rest);
            mc_point at = {strip->corner.x + column, strip->corner.y + row};
            mc__carry_move(mc__space_aim(flood->space, at), &at, phase->carry);
            flood->task->budget.spent++;
            for (int32_t i = 0, edges = mc__flood_survive(flood, at) ? phase->edge_count : 0;
                 i < edges; i++)
                moves_contact(flood, at, mc__cells_in_row(words, strip->cells, row),
                              &phase->edges[i]);
        }
        for (int32_t cell = 0; cell < strip->cells; cell++)
            words[cell] &= ~rows;
    }
    mc__strip_shift(strip, phase->carry.pixels);
}

static void moves_follow_air(mc__flood *flood, int32_t id, int32_t tile, uint64_t *fresh)
{
    const mc__phase *phase = &flood->phases->all[id];
    mc__strip strip;
    mc__flood_take_turns(flood, phase, tile, fresh);
    if (!mc__strip_load(&strip, flood->space, tile, fresh,
                        mc__phase_travel(phase, flood->phases->cells)))
        return;
    if (phase->carry.pixels != 0)
        moves_carry(flood, &strip, phase);
    else
        mc__strip_spread(&strip, phase->spread);
    flood->task->budget.spent += 8 + (strip.high - strip.low) / 4;
    for (int32_t first = strip.low, last; first < strip.high; first = last) {
        last = mc__min(first + MC_TILE - mc__strip_within(first), strip.high);
        moves_pass_through(flood, &strip, first, last, phase->triggered);
        for (int32_t i = 0; i < phase->edge_count; i++)
            moves_along_edge(flood, &strip, first, last, &phase->edges[i]);
    }
}

/* One pass over a tile's pending ground. What that adds to the tile puts it in the queue again. */
static void moves_advance_ground(mc__flood *flood)
{
    int32_t index = flood->ground_queue - 1;
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
    mc_point corner = mc__tile_corner(flood->task, index);
    flood->ground_queue = tile->next;
    tile->queued = 0;
    for (int32_t column = 0; column < MC_TILE; column++) {
        while (tile->pending[column] && !flood->task->budget.exhausted) {
            if (mc__budget_is_overdue(&flood->task->budget)) {
                mc__flood_queue_ground(flood, index, tile);
                return;
            }
            int32_t row = mc__lowest_bit(tile->pending[column]);
            tile->pending[column] &= tile->pending[column] - 1;
            moves_follow_ground(flood, (mc_point){corner.x + column, corner.y + row});
        }
    }
}

static void moves_advance_air(mc__flood *flood, int32_t phase)
{
    int32_t fresh, tile = mc__air_pop(&flood->air, phase, &fresh);
    moves_follow_air(flood, phase, tile, mc__pool_at(&flood->air.cells, fresh));
    mc__pool_remove(&flood->air.cells, fresh);
}

/* A trigger has thrown the actor into a zone, so the zones that were filled get its phases too. */
static void moves_refill_zones(mc__flood *flood)
{
    flood->zones_triggered = true;
    for (int32_t index = 0; index < flood->task->tile_count; index++) {
        if (!flood->tiles.index[index])
            continue;
        mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
        for (int32_t column = 0; column < MC_TILE; column++)
            tile->pending[column] |=
                tile->ground[column] & mc__space_at(flood->space, index)->zone[column];
        mc__flood_queue_ground(flood, index, tile);
    }
}

bool mc__flood_advance(mc__flood *flood)
{
    const mc__phases *phases = flood->phases;
    /* Going through the phases in order lets each tile gather its states before it is followed. */
    for (int32_t tries = 0; tries <= phases->count + 1; tries++) {
        if (flood->turn == 0 && flood->trigger_in_zone && !flood->zones_triggered)
            moves_refill_zones(flood);
        if (flood->turn == 0 && flood->links_due)
            mc__flood_follow_links(flood);
        if (flood->turn == 0 && flood->held_queue) {
            mc__flood_advance_held(flood);
            return true;
        }
        if (flood->turn == 0 && flood->ground_queue) {
            moves_advance_ground(flood);
            return true;
        }
        if (flood->turn > 0 && flood->air.first[phases->order[flood->turn - 1]]) {
            moves_advance_air(flood, phases->order[flood->turn - 1]);
            return true;
        }
        flood->turn = (flood->turn + 1) % (phases->count + 1);
    }
    return false;
}
