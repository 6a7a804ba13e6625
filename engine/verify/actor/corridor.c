#include "verify/actor/corridor.h"

#include "verify/actor/lacking.h"

void mc__corridor_close(mc__corridor *corridor)
{
    if (!corridor->explorer)
        return;
    mc__air_sets_close(&corridor->air);
    mc__budget_give(&corridor->explorer->task->budget, corridor->tiles);
    memset(corridor, 0, sizeof *corridor);
}

static void corridor_queue(mc__corridor *corridor, int32_t phase, int32_t tile)
{
    const uint8_t between = MC_TILE_BY_STOOD | MC_TILE_BY_MISSING;
    const mc__air_slot *flooded = mc__tile_map_read(&corridor->flood->air.slots, tile);
    if (!flooded[phase].all || (corridor->local && (corridor->tiles[tile] & between) != between))
        return;
    mc__air_slot *slot = mc__air_slot_at(&corridor->air, tile, phase);
    if (!slot->fresh && corridor->air.slots.index[tile]) {
        slot->fresh = 1;
        mc__air_push(&corridor->air, phase, tile);
    }
}

static mc__tile_walk corridor_tiles_around(const mc__corridor *corridor, mc_rect positions,
                                           mc_point reach)
{
    return (mc__tile_walk){.task = corridor->explorer->task,
                           .rect = mc__rect_grown(positions, reach.x, reach.y)};
}

/* From the bottom up, the way that the corridor grows. */
static void corridor_queue_around(mc__corridor *corridor, int32_t phase, mc_rect positions,
                                  mc_point reach)
{
    for (mc__tile_walk walk = corridor_tiles_around(corridor, positions, reach);
         mc__tile_walk_next(&walk);)
        corridor_queue(corridor, phase, walk.tile);
}

static void corridor_flag_around(mc__corridor *corridor, uint8_t flag, mc_rect positions,
                                 mc_point reach)
{
    for (mc__tile_walk walk = corridor_tiles_around(corridor, positions, reach);
         mc__tile_walk_next(&walk);)
        corridor->tiles[walk.tile] |= flag;
}

static uint64_t corridor_missing(const mc__corridor *corridor, int32_t x, int32_t y)
{
    return mc__lacking_ground(corridor->explorer, corridor->key_set, (mc_point){x, y});
}

/* Of the tile at `top`, the rows of that column at which no climber has been near. */
static uint64_t corridor_unclimbed(const mc__corridor *corridor, mc_point top)
{
    uint64_t rows =
        mc__flood_held(corridor->flood, mc__held_index(&(mc_actor){.mode = MC_MODE_CLIMB}), top);
    for (int32_t row = 0, side = 1 << MC_LAUNCH_SHIFT; row < MC_TILE; row += side)
        if (rows & mc__bits_between(row, row + side) &&
            mc__has_climbed(corridor->explorer, corridor->key_set, (mc_point){top.x, top.y + row}))
            rows &= ~mc__bits_between(row, row + side);
    return rows;
}

/* With an aim, nothing matters that is far from it. */
static void corridor_flag_missing(mc__corridor *corridor, mc_rect positions)
{
    if (!corridor->explorer->aim)
        corridor_flag_around(corridor, MC_TILE_BY_MISSING, positions,
                             corridor->explorer->task->leap);
}

static void corridor_queue_aim(mc__corridor *corridor, mc_rect near, mc_point reach)
{
    const mc__task *task = corridor->explorer->task;
    corridor_flag_around(corridor, MC_TILE_BY_MISSING | MC_TILE_BY_STOOD,
                         mc__rect_swept(near, 0, -task->plunge),
                         (mc_point){task->leap.x * 3 / 2, task->leap.y});
    for (int32_t phase = 0; phase < corridor->flood->phases->real; phase++)
        corridor_queue_around(corridor, phase, near, reach);
}

static bool corridor_queue_what_is_missing(mc__corridor *corridor)
{
    const mc__phases *phases = corridor->flood->phases;
    mc__task *task = corridor->explorer->task;
    mc_point reach = {task->stride.x, mc__min(task->stride.y, MC_TILE)};
    bool any = corridor->explorer->aim;
    if (any)
        corridor_queue_aim(corridor, corridor->explorer->aim->near, reach);
    for (int32_t tile = task->tile_count - 1; tile >= 0; tile--) {
        if (!corridor->flood->tiles.index[tile])
            continue;
        mc_point corner = mc__tile_corner(task, tile);
        uint64_t rows = 0, columns = 0, ladders = 0;
        for (int32_t column = 0; column < MC_TILE; column++) {
            uint64_t missing =
                corridor_unclimbed(corridor, (mc_point){corner.x + column, corner.y});
            ladders |= missing;
            missing |= corridor_missing(corridor, corner.x + column, corner.y);
            rows |= missing;
            columns |= (uint64_t)(missing != 0) << column;
        }
        task->budget.spent += 4;
        if (!rows)
            continue;
        any = true;
        mc_rect bounds = mc__tile_bounds(corner, columns, rows);
        corridor_flag_missing(corridor, bounds);
        if (ladders)
            corridor_flag_around(corridor, MC_TILE_BY_CORRIDOR, bounds, reach);
        for (int32_t phase = 0; phase < phases->real; phase++)
            if (phases->all[phase].falls || ladders)
                corridor_queue_around(corridor, phase, bounds, reach);
    }
    for (int32_t target = 0; target < mc__link_target(task, task->links); target++) {
        if (!mc__has_bit(corridor->wanted, target) ||
            !mc__has_bit(corridor->flood->touched, target))
            continue;
        any = true;
        mc_rect footprint = mc__footprint(task, mc__target_rect(task, target));
        corridor_flag_missing(corridor, footprint);
        for (int32_t phase = 0; phase < phases->real; phase++)
            corridor_queue_around(corridor, phase, footprint, reach);
    }
    return any;
}

bool mc__corridor_begin(mc__corridor *corridor, const mc__explorer *explorer, int32_t key_set,
                        bool local)
{
    mc__task *task = explorer->task;
    corridor->explorer = explorer;
    corridor->key_set = key_set;
    corridor->local = local;
    corridor->flood = explorer->key_sets[key_set].flood;
    if (!corridor->flood ||
        !mc__air_sets_open(&corridor->air, task, corridor->flood->phases,
                           corridor->flood->air.cells) ||
        !(corridor->tiles = mc__budget_take(&task->budget, task->tile_count)))
        return false;
    mc__lacking_targets(explorer, key_set, corridor->wanted);
    for (int32_t tile = 0; local && tile < task->tile_count; tile++) {
        mc_point corner = mc__tile_corner(task, tile);
        if (explorer->key_sets[key_set].stood.index[tile] ||
            (corridor->flood->held.index && corridor->flood->held.index[tile]))
            corridor_flag_around(corridor, MC_TILE_BY_STOOD,
                                 (mc_rect){corner.x, corner.y, MC_TILE, MC_TILE},
                                 (mc_point){task->leap.x * 3 / 4, task->leap.y * 3 / 4});
    }
    return corridor_queue_what_is_missing(corridor);
}

static bool corridor_touched_wanted(const mc__corridor *corridor)
{
    return mc__touches_any(mc__space_touches(corridor->flood->space), corridor->wanted);
}

bool mc__corridor_wants_ground(const mc__corridor *corridor, mc_point at)
{
    mc__space *space = corridor->flood->space;
    /* Ground that an idle actor is moved on from is only worth where that ends. */
    while (corridor_missing(corridor, at.x, at.y) & mc__row_bit(at.y)) {
        mc_point from = at;
        mc__footing footing = space->task->style->settle(mc__space_aim(space, at), &at);
        space->task->budget.spent++;
        if (corridor_touched_wanted(corridor) || space->probe.ended)
            return corridor_touched_wanted(corridor);
        if (footing != MC_FOOTING_GROUND || at.y >= from.y)
            return true;
    }
    return false;
}

/* Whether a transition from here leads on. A held actor is followed for one more. */
static bool corridor_transition_leads_on(const mc__corridor *corridor, mc__moment moment,
                                         uint8_t mode, mc_point at)
{
    for (mc__moves moves = {.moment = moment, .mode = mode, .from = at};
         mc__space_next_move(corridor->flood->space, &moves);) {
        if (corridor_touched_wanted(corridor))
            return true;
        if (moves.entered == MC_TO_GROUND
                ? corridor_missing(corridor, moves.to.x, moves.to.y) & mc__row_bit(moves.to.y)
            : moves.entered <= MC_TO_HELD
                ? moment != MC_WHILE_HELD &&
                      corridor_transition_leads_on(corridor, MC_WHILE_HELD,
                                                   mc__held_mode(MC_TO_HELD - moves.entered),
                                                   moves.to)
                : mc__air_cells_at(&corridor->air, moves.entered, moves.to) != 0)
            return true;
    }
    return false;
}

/* The cells of a position from which the edge's contact move is worth making. */
static uint32_t corridor_contact(const mc__corridor *corridor, mc_point at, const mc__edge *edge)
{
    mc__space *space = corridor->flood->space;
    int32_t phase;
    mc__footing footing = mc__air_contact(space, &at, edge, &phase);
    if (corridor_touched_wanted(corridor))
        return MC_ALL_CELLS;
    if (space->probe.ended)
        return 0;
    if (footing == MC_FOOTING_GROUND)
        return mc__corridor_wants_ground(corridor, at) ? MC_ALL_CELLS : 0;
    if (edge->bump < 0 && mc__space_has_transition(space, at) &&
        corridor_transition_leads_on(corridor, MC_AFTER_FALL, 0, at))
        return MC_ALL_CELLS;
    return mc__air_cells_at(&corridor->air, phase, at);
}

/* Adds to `good` the cells of a strip's column from which the edge leads on. */
static void corridor_pull_edge(const mc__corridor *corridor, const mc__strip *strip, int32_t column,
                               uint64_t rows, const mc__edge *edge, uint64_t *good)
{
    int32_t cells = strip->cells, side = mc__strip_side(column), size = mc__abs(edge->distance);
    int32_t first = mc__strip_within(column) * cells;
    const uint64_t *near = mc__air_cells(&corridor->air, strip->tiles[1][side], edge->next) + first;
    const uint64_t *far =
        mc__air_cells(&corridor->air, strip->tiles[edge->distance < 0 ? 0 : 2][side], edge->next) +
        first;
    uint64_t trouble = mc__strip_trouble(strip, column, edge), settled = UINT64_MAX;
    for (int32_t cell = 0; cell < cells; cell++) {
        good[cell] |=
            ~trouble & (edge->distance < 0 ? near[cell] << size | far[cell] >> 1 >> (63 - size)
                                           : mc__join_rows(near[cell], far[cell], size));
        settled &= good[cell];
    }
    for (rows &= trouble & ~settled; rows; rows &= rows - 1) {
        int32_t row = mc__lowest_bit(rows);
        uint32_t present = corridor_contact(
            corridor, (mc_point){strip->corner.x + column, strip->corner.y + row}, edge);
        for (int32_t cell = 0; cell < cells; cell++)
            good[cell] |= (uint64_t)(present >> cell & 1) << row;
    }
}

/* The rows of a strip's column from which the edge may land on a lift where nobody has stood. */
static uint64_t corridor_onto_lifts(const mc__corridor *corridor, const mc__strip *strip,
                                    int32_t column, const mc__edge *edge)
{
    const mc__space *space = corridor->flood->space;
    int32_t side = mc__strip_side(column);
    uint64_t decks[2];
    if (corridor->explorer->round < MC_ROUND_FINE || edge->bump >= 0 || !space->tracks.index)
        return 0;
    for (int32_t i = 0; i < 2; i++)
        decks[i] =
            mc__space_tracks(space, strip->tiles[1 + i][side])
                ->marks[MC_TRACK_HOLDS][mc__strip_within(column)] &
            corridor_missing(corridor, strip->corner.x + column, strip->corner.y + i * MC_TILE);
    return mc__edge_trouble(decks[0], decks[1], edge);
}

/* Likewise, those from which it passes near the aim. */
static uint64_t corridor_past_aim(const mc__corridor *corridor, const mc__strip *strip,
                                  int32_t column, const mc__edge *edge)
{
    const mc__aim *aim = corridor->explorer->aim;
    return aim ? mc__rect_rows(mc__rect_swept(aim->near, 0, -edge->distance),
                               strip->corner.x + column, strip->corner.y)
               : 0;
}

/* Keeps of a column's cells, which are those after the sideways move, the ones that lead on. */
static void corridor_pull_column(const mc__corridor *corridor, mc__strip *strip, int32_t column,
                                 const mc__phase *phase)
{
    uint64_t *words = &strip->words[(ptrdiff_t)column * strip->cells];
    uint64_t rows = mc__strip_rows(strip, column), found = 0, good[MC_MAX_CELLS] = {0};
    for (int32_t i = 0; rows && i < phase->edge_count; i++) {
        corridor_pull_edge(corridor, strip, column, rows, &phase->edges[i], good);
        found |= rows & (corridor_onto_lifts(corridor, strip, column, &phase->edges[i]) |
                         corridor_past_aim(corridor, strip, column, &phase->edges[i]));
    }
    uint64_t marks = strip->space[1][mc__strip_side(column)]->mark[mc__strip_within(column)];
    for (marks &= rows | strip->entered[column]; marks; marks &= marks - 1) {
        mc_point at = {strip->corner.x + column, strip->corner.y + mc__lowest_bit(marks)};
        mc__probe_go(mc__space_aim(corridor->flood->space, at), &at, at.x, at.y);
        found |= corridor_touched_wanted(corridor) ? mc__row_bit(at.y) : 0;
    }
    for (int32_t cell = 0; cell < strip->cells; cell++)
        words[cell] = (words[cell] & good[cell]) | found;
}

/* The cells of a position from which a carry and then an edge lead on. */
static uint32_t corridor_carry_contact(const mc__corridor *corridor, mc_point at,
                                       const mc__phase *phase)
{
    mc__space *space = corridor->flood->space;
    mc__carry_move(mc__space_aim(space, at), &at, phase->carry);
    space->task->budget.spent++;
    if (corridor_touched_wanted(corridor))
        return MC_ALL_CELLS;
    uint32_t cells = 0;
    for (int32_t i = 0, edges = space->probe.ended ? 0 : phase->edge_count; i < edges; i++)
        cells |= corridor_contact(corridor, at, &phase->edges[i]);
    return cells;
}

/* Takes out of a strip the cells whose carry needs the contact rules, and adds to `good`, which is
 * for its tile, those of them that lead on. */
static void corridor_pull_troubled(const mc__corridor *corridor, mc__strip *strip,
                                   const mc__phase *phase, uint64_t *good)
{
    int32_t cells = strip->cells;
    for (int32_t column = mc__max(strip->low, MC_STRIP_MARGIN);
         column < mc__min(strip->high, MC_STRIP_MARGIN + MC_TILE); column++) {
        uint64_t rows = mc__strip_rows(strip, column);
        for (rows &= rows ? mc__strip_carry_trouble(strip, column, phase->carry) : 0; rows;
             rows &= rows - 1) {
            int32_t row = mc__lowest_bit(rows);
            uint32_t present = corridor_carry_contact(
                corridor, (mc_point){strip->corner.x + column, strip->corner.y + row}, phase);
            for (int32_t cell = 0; cell < cells; cell++) {
                strip->words[column * cells + cell] &= ~mc__row_bit(row);
                good[(column - MC_STRIP_MARGIN) * cells + cell] |= (uint64_t)(present >> cell & 1)
                                                                   << row;
            }
        }
    }
}

/* Adds to `good` those of a tile's cells `moving` from which the phase's own move leads on. */
static void corridor_pull_moves(const mc__corridor *corridor, const mc__phase *phase, int32_t tile,
                                const uint64_t *moving, uint64_t *good)
{
    int32_t cells = corridor->air.cells, carry = phase->carry.pixels;
    mc__strip strip;
    if (!mc__strip_load(&strip, corridor->flood->space, tile, moving, cells, phase))
        return;
    corridor->explorer->task->budget.spent += 16 + (strip.high - strip.low) / 2;
    if (carry != 0) {
        corridor_pull_troubled(corridor, &strip, phase, good);
        mc__strip_shift(&strip, carry);
    } else {
        mc__strip_spread(&strip, mc__phase_spread(phase, cells));
    }
    for (int32_t column = strip.low; column < strip.high; column++)
        corridor_pull_column(corridor, &strip, column, phase);
    if (carry != 0)
        mc__strip_shift(&strip, -carry);
    else
        mc__strip_spread(&strip, mc__phase_spread(phase, cells));
    for (int32_t i = 0; i < MC_TILE * cells; i++)
        good[i] |= moving[i] ? moving[i] & strip.words[MC_STRIP_MARGIN * cells + i] : 0;
}

/* The same for its turns. The cells that they settle are taken out of `moving`. */
static void corridor_pull_turns(const mc__corridor *corridor, const mc__phase *phase, int32_t tile,
                                uint64_t *moving, uint64_t *good)
{
    const mc__phases *phases = corridor->flood->phases;
    mc_point corner = mc__tile_corner(corridor->explorer->task, tile);
    for (int32_t i = 0; i < phase->turn_count; i++) {
        mc__turn turn = phases->turns[phase->first_turn + i];
        uint64_t some[MC_TILE * MC_MAX_CELLS];
        const uint64_t *next =
            turn.next < 0 ? NULL : mc__air_cells(&corridor->air, tile, turn.next);
        const uint64_t *turning = mc__space_turning(corridor->flood->space, turn, tile, moving,
                                                    corridor->air.cells, some);
        corridor->explorer->task->budget.spent++;
        for (int32_t word = 0; turning && word < MC_TILE * corridor->air.cells; word++) {
            uint64_t leads =
                next ? next[word]
                : turning[word]
                    ? corridor_unclimbed(
                          corridor, (mc_point){corner.x + word / corridor->air.cells, corner.y})
                    : 0;
            good[word] |= turning[word] & leads;
            moving[word] &= ~(turn.moment == MC_FORCED_TURN ? turning[word] : good[word]);
        }
    }
}

static void corridor_pull(mc__corridor *corridor, int32_t id, int32_t tile)
{
    mc__task *task = corridor->explorer->task;
    const mc__phases *phases = corridor->flood->phases;
    const mc__phase *phase = &phases->all[id];
    int32_t cells = corridor->air.cells;
    const uint64_t *states = mc__air_cells(&corridor->flood->air, tile, id),
                   *known = mc__air_cells(&corridor->air, tile, id);
    uint64_t open[MC_TILE * MC_MAX_CELLS], good[MC_TILE * MC_MAX_CELLS] = {0}, rows = 0,
                                                          columns = 0;
    for (int32_t i = 0; i < MC_TILE * cells; i++)
        open[i] = states[i] & ~known[i];
    corridor_pull_turns(corridor, phase, tile, open, good);
    corridor_pull_moves(corridor, phase, tile, open, good);
    for (int32_t i = 0; i < MC_TILE * cells; i++) {
        good[i] &= states[i] & ~known[i];
        rows |= good[i];
        columns |= (uint64_t)(good[i] != 0) << i / cells;
    }
    if (!rows)
        return;
    mc__air_sets_add(&corridor->air, id, tile, good);
    mc_rect bounds = mc__tile_bounds(mc__tile_corner(task, tile), columns, rows);
    /* Far enough for a run-up to full speed. */
    corridor_flag_around(corridor, MC_TILE_BY_CORRIDOR, bounds,
                         (mc_point){MC_TILE / 2, MC_TILE / 2});
    task->budget.work += 40 * (int64_t)phase->source_count;
    for (int32_t i = 0; i < phase->source_count; i++)
        corridor_queue_around(corridor, phases->sources[phase->first_source + i], bounds,
                              (mc_point){task->stride.x, task->most + task->reach.snap});
}

bool mc__corridor_advance(mc__corridor *corridor)
{
    const mc__phases *phases = corridor->flood->phases;
    for (int32_t tries = 0; tries <= phases->count; tries++) {
        int32_t phase = phases->order[phases->count - 1 - corridor->turn];
        if (corridor->air.first[phase]) {
            int32_t fresh;
            corridor_pull(corridor, phase, mc__air_pop(&corridor->air, phase, &fresh));
            return true;
        }
        corridor->turn = (corridor->turn + 1) % phases->count;
    }
    return false;
}
