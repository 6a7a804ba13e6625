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

void mc__flood_feel_rows(mc__flood *flood, mc_point at, uint64_t rows)
{
    int32_t index = mc__tile_of(flood->task, at), column = at.x & (MC_TILE - 1);
    uint64_t *felt = &((mc__flood_tile *)mc__tile_map_write(&flood->tiles, index))->felt[column];
    rows &= mc__space_at(flood->space, index)->mark[column] & ~*felt;
    *felt |= rows;
    for (; rows; rows &= rows - 1)
        mc__flood_feel(flood, (mc_point){at.x, (at.y & -MC_TILE) + mc__lowest_bit(rows)});
}

/* Adds the end of a walker's step to `side`, or with 0 of its settling. */
static void moves_take_footing(mc__flood *flood, mc_point from, mc_point at, mc__footing footing,
                               int32_t side)
{
    const mc__phases *phases = flood->phases;
    if (footing == MC_FOOTING_BLOCKED || !mc__flood_survive(flood, at))
        return;
    /* A step enters its pixel by the nearest cell. */
    uint32_t cells = side == 0 ? MC_ALL_CELLS : side > 0 ? 1 : 1U << (flood->air.cells - 1);
    if (footing == MC_FOOTING_TRIGGER) {
        int32_t trigger = mc__trigger_at(&flood->space->probe, at);
        mc__flood_add_air(flood, (side ? phases->stepped_on : phases->thrown)[trigger], at, cells);
    } else if (mc__inertia_walks(flood, from)) {
        mc__inertia_walk(flood, from, at, side, footing == MC_FOOTING_GROUND);
    } else if (footing == MC_FOOTING_GROUND) {
        mc__flood_add_ground(flood, at);
    } else {
        mc__flood_add_air(flood, side ? phases->stepped_off : phases->walk, at, cells);
    }
}

static void moves_leave_ground(mc__flood *flood, mc_point at)
{
    if (mc__inertia_walks(flood, at))
        mc__inertia_take_off(flood, at);
    else
        mc__flood_add_air(flood, flood->phases->take_off, at, MC_ALL_CELLS);
    mc__flood_follow_transitions(flood, MC_ON_GROUND, 0, at);
}

static void moves_follow_ground(mc__flood *flood, mc_point at)
{
    const mc__style *style = flood->task->style;
    const mc__phases *phases = flood->phases;
    flood->task->budget.spent++;
    if (!mc__flood_feel(flood, at))
        return;
    if (mc__space_in_zone(flood->space, at))
        mc__flood_walk_by_lifts(flood, at);
    int32_t steps = mc__inertia_steps(flood, at);
    for (int32_t way = 0; way < style->ways && steps > 0; way++) {
        mc_point to = at;
        mc__footing footing = style->step(mc__space_aim(flood->space, at), &to, mc__way(way));
        moves_take_footing(flood, at, to, footing, mc__way(way).x);
    }
    if (phases->count == 0)
        return;
    if (steps >= 0)
        moves_leave_ground(flood, at);
    mc_point to = at;
    mc__footing footing = style->settle(mc__space_aim(flood->space, at), &to);
    moves_take_footing(flood, at, to, footing, 0);
}

mc__footing mc__flood_contact(mc__flood *flood, mc_point *at, const mc__edge *edge, int32_t *phase)
{
    int32_t from = at->y;
    mc__footing footing = mc__air_contact(flood->space, at, edge, phase);
    if (!mc__flood_survive(flood, *at))
        return MC_FOOTING_BLOCKED;
    flood->stalls |= footing == MC_FOOTING_AIR && edge->distance > 0 && at->y <= from;
    if (footing != MC_FOOTING_GROUND && edge->bump < 0 &&
        mc__space_has_transition(flood->space, *at))
        mc__flood_follow_transitions(flood, MC_AFTER_FALL, 0, *at);
    return footing;
}

static void moves_contact(mc__flood *flood, mc_point at, uint32_t cells, const mc__edge *edge)
{
    int32_t phase;
    mc__footing footing = mc__flood_contact(flood, &at, edge, &phase);
    if (footing == MC_FOOTING_GROUND)
        mc__flood_add_ground(flood, at);
    else if (footing != MC_FOOTING_BLOCKED)
        mc__flood_add_air(flood, phase, at, cells);
}

/* Follows the `rows` of a column that meet an obstacle. Those that meet the same one end alike
 * where that is plain ground, a plain ceiling or the end of the run, and any others go one by one.
 */
static void moves_meet_obstacles(mc__flood *flood, const mc__strip *strip, int32_t column,
                                 uint64_t rows, const mc__edge *edge)
{
    int32_t side = mc__strip_side(column), within = mc__strip_within(column), cells = strip->cells;
    const uint64_t *words = &strip->words[(ptrdiff_t)column * cells];
    bool falls = edge->bump < 0;
    const mc__space_tile *here = strip->space[1][side], *next = strip->space[falls ? 2 : 0][side];
    while (rows) {
        /* `end` is the row of the ground, or the one under the ceiling. */
        uint64_t ahead = mc__edge_obstacles(here, within, edge), group;
        uint64_t beyond = mc__edge_obstacles(next, within, edge);
        int32_t end;
        if (falls) {
            ahead &= ~mc__low_bits(mc__lowest_bit(rows));
            end = ahead ? mc__lowest_bit(ahead) : MC_TILE + mc__lowest_bit(beyond);
            group = rows & mc__low_bits(end + 1);
        } else {
            ahead &= mc__low_bits(mc__highest_bit(rows) + 1);
            end = 1 + (ahead ? mc__highest_bit(ahead) : mc__highest_bit(beyond) - MC_TILE);
            group = rows & ~mc__low_bits(end - 1);
        }
        rows &= ~group;
        mc_point at = {strip->corner.x + column, strip->corner.y + end};
        const mc__space_tile *tile = end >= 0 && end < MC_TILE ? here : next;
        if (falls && mc__words_have(tile->lands, at)) {
            mc__flood_add_ground(flood, at);
            continue;
        }
        mc_point met = {at.x, at.y - !falls};
        if (mc__words_have((met.y & -MC_TILE) == strip->corner.y ? here->end : next->end, met)) {
            mc__flood_feel_rows(flood, met, mc__row_bit(met.y));
            continue;
        }
        if (!falls && end < MC_TILE && mc__words_have(tile->bumps, at)) {
            uint32_t present = 0;
            for (int32_t cell = 0; cell < cells; cell++)
                present |= (uint32_t)((words[cell] & group) != 0) << cell;
            mc__flood_add_air(flood, edge->bump, at, present);
            continue;
        }
        for (; group; group &= group - 1) {
            int32_t row = mc__lowest_bit(group);
            moves_contact(flood, (mc_point){at.x, strip->corner.y + row},
                          mc__cells_in_row(words, cells, row), edge);
        }
    }
}

/* Moves the columns `first` to `last` of a strip, which lie in one tile, along an edge. */
static MC_ALWAYS_INLINE void moves_along_edge(mc__flood *flood, const mc__strip *strip,
                                              int32_t first, int32_t last, const mc__edge *edge,
                                              int32_t cells)
{
    uint64_t near[MC_TILE * MC_MAX_CELLS], far[MC_TILE * MC_MAX_CELLS];
    int32_t side = mc__strip_side(first), within = mc__strip_within(first), count = last - first;
    const mc__space_tile *here = strip->space[1][side];
    const mc__space_tile *next = strip->space[edge->bump < 0 ? 2 : 0][side];
    memcpy(near, &strip->words[(ptrdiff_t)first * cells], (size_t)(count * cells) * sizeof *near);
    /* Neighbouring columns often have the same obstacles. */
    uint64_t obstacles[2] = {0, 0}, trouble = 0;
    bool open = here == next && here == mc__space_open_air(flood->space);
    for (int32_t i = 0; i < count && !open; i++) {
        uint64_t own = mc__edge_obstacles(here, within + i, edge);
        uint64_t beyond = mc__edge_obstacles(next, within + i, edge);
        if (own != obstacles[0] || beyond != obstacles[1])
            trouble = mc__edge_trouble(obstacles[0] = own, obstacles[1] = beyond, edge);
        uint64_t rows = mc__column_rows(near, cells, i) & trouble;
        if (!rows)
            continue;
        moves_meet_obstacles(flood, strip, first + i, rows, edge);
        for (int32_t cell = 0; cell < cells; cell++)
            near[i * cells + cell] &= ~rows;
    }
    int32_t size = mc__abs(edge->distance);
    uint64_t crossing = 0;
    for (int32_t i = 0; i < count * cells; i++) {
        far[i] = edge->distance < 0 ? near[i] << 1 << (63 - size) : near[i] >> 1 >> (63 - size);
        near[i] = edge->distance < 0 ? near[i] >> size : near[i] << size;
        crossing |= far[i];
    }
    mc__flood_add_columns(flood, edge->next, strip->tiles[1][side], within, count, near);
    if (crossing)
        mc__flood_add_columns(flood, edge->next, strip->tiles[edge->distance < 0 ? 0 : 2][side],
                              within, count, far);
}

/* Notes where the sideways move has been, and touches what is there. */
static MC_ALWAYS_INLINE void moves_pass_through(mc__flood *flood, const mc__strip *strip,
                                                int32_t first, int32_t last, int32_t cells)
{
    int32_t side = mc__strip_side(first), index = strip->tiles[1][side];
    int32_t offset = mc__strip_within(first) - first;
    const mc__space_tile *space = strip->space[1][side];
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, index);
    uint64_t any = 0;
    for (int32_t column = first; column < last && flood->space->tracks.index; column++) {
        uint64_t rows = mc__column_rows(strip->words, cells, column) & ~tile->seen[column + offset];
        if (rows)
            mc__flood_meet_lifts(flood, (mc_point){strip->corner.x + column, strip->corner.y},
                                 rows);
    }
    for (int32_t column = first; column < last; column++) {
        uint64_t rows = mc__column_rows(strip->words, cells, column);
        tile->seen[column + offset] |= rows;
        any |= (rows | strip->entered[column]) & space->mark[column + offset] &
               ~tile->felt[column + offset];
    }
    for (int32_t column = first; any && column < last; column++)
        mc__flood_feel_rows(flood, (mc_point){strip->corner.x + column, strip->corner.y},
                            mc__strip_rows(strip, column) | strip->entered[column]);
}

/* For the states of a strip that are about to make the phase's vertical move. */
static void moves_pass_lifts(mc__flood *flood, const mc__strip *strip, const mc__phase *phase)
{
    bool near = false;
    for (int32_t side = mc__strip_side(strip->low); side <= mc__strip_side(strip->high - 1); side++)
        near |= mc__space_has_tracks(flood->space, strip->tiles[1][side]);
    if (!near && !(flood->space->tracks.index && flood->task->level->world->sides == MC_EDGE_WRAP))
        return;
    uint64_t rows[MC_STRIP];
    for (int32_t column = strip->low; column < strip->high; column++)
        rows[column - strip->low] = mc__strip_rows(strip, column);
    for (int32_t i = 0; i < phase->edge_count; i++)
        mc__flood_be_deflected(flood, &phase->edges[i],
                               (mc_point){strip->corner.x + strip->low, strip->corner.y},
                               strip->high - strip->low, rows);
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

static MC_ALWAYS_INLINE void moves_follow_strip(mc__flood *flood, const mc__strip *strip,
                                                const mc__phase *phase, int32_t cells)
{
    for (int32_t first = strip->low, last; first < strip->high; first = last) {
        last = mc__strip_tile_end(strip, first);
        moves_pass_through(flood, strip, first, last, cells);
        for (int32_t i = 0; i < phase->edge_count; i++)
            moves_along_edge(flood, strip, first, last, &phase->edges[i], cells);
    }
}

static void moves_follow_air(mc__flood *flood, int32_t id, int32_t tile, uint64_t *fresh)
{
    const mc__phase *phase = &flood->phases->all[id];
    int32_t cells = flood->air.cells;
    if (id < flood->phases->real && mc__space_has_tracks(flood->space, tile)) {
        uint64_t rows[MC_TILE];
        for (int32_t column = 0; column < MC_TILE; column++)
            rows[column] = mc__column_rows(fresh, cells, column);
        mc__flood_be_pushed(flood, id, tile, rows);
    }
    mc__strip strip;
    mc__flood_take_turns(flood, phase, tile, fresh);
    if (!mc__strip_load(&strip, flood->space, tile, fresh, cells, phase))
        return;
    if (phase->carry.pixels == 0)
        mc__strip_spread(&strip, mc__phase_spread(phase, cells));
    /* A lift may also cut a carry short. Its marks are then not tight, and take in the whole move.
     */
    moves_pass_lifts(flood, &strip, phase);
    if (phase->carry.pixels != 0)
        moves_carry(flood, &strip, phase);
    flood->task->budget.spent += 4 + (strip.high - strip.low) * cells / 16;
    MC_FOR_CELLS(cells, moves_follow_strip, flood, &strip, phase);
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
    moves_follow_air(flood, phase, tile, mc__pool_at(&flood->air.words, fresh));
    mc__pool_remove(&flood->air.words, fresh);
}

bool mc__flood_advance(mc__flood *flood)
{
    const mc__phases *phases = flood->phases;
    /* Going through the phases in order lets each tile gather its states before it is followed. */
    for (int32_t tries = 0; tries <= phases->count + 1; tries++) {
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
        if (flood->turn > 0 && flood->inertia &&
            flood->inertia->first[phases->order[flood->turn - 1]]) {
            mc__inertia_advance(flood, phases->order[flood->turn - 1]);
            return true;
        }
        flood->turn = (flood->turn + 1) % (phases->count + 1);
    }
    return false;
}
