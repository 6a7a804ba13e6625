/* What a flood's states lead to. */
#include "verify/bound/flood.h"

#include "motion/side_view/rise.h"

/* Records what the probe has met on its way to `at`, and says whether the run goes on. */
static bool moves_survive(mc__flood *flood, mc_point at)
{
    mc__space *space = flood->space;
    if (space->probe.touched == 0 && !space->probe.ended)
        return true;
    for (int32_t i = mc__space_touches(space) - 1; i >= 0; i--) {
        bool goal = space->touches[i] < flood->task->goals;
        if (goal && mc__probe_died(&space->probe))
            continue; /* death comes first */
        mc__set_bit(flood->touched, space->touches[i]);
        flood->wins |= goal;
    }
    if (!space->probe.ended)
        return true;
    flood->dies |= mc__probe_died(&space->probe);
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, mc__tile_of(flood->task, at.x, at.y));
    tile->seen[at.x & (MC_TILE - 1)] |= mc__row_bit(at.y);
    return false;
}

/* A move that ends in a zone might have been stopped short by the platform, anywhere on its way. */
static void moves_end_early(mc__flood *flood, mc_point from, mc_point at)
{
    if (!mc__space_in_zone(flood->space, at))
        return;
    int32_t back = from.y == at.y ? 0 : mc__sign(from.y - at.y);
    mc_point before =
        back ? (mc_point){at.x, at.y + back} : (mc_point){at.x + mc__sign(from.x - at.x), at.y};
    if (mc__space_in_zone(flood->space, before) &&
        mc__probe_fits(&flood->space->probe, before.x, before.y))
        mc__flood_add_ground(flood, before);
}

bool mc__flood_feel(mc__flood *flood, mc_point at)
{
    mc__probe_go(mc__space_aim(flood->space, at), &at, at.x, at.y);
    return moves_survive(flood, at);
}

void mc__flood_add_hang(mc__flood *flood, mc_point at)
{
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, mc__tile_of(flood->task, at.x, at.y));
    if (tile->hung[at.x & (MC_TILE - 1)] & mc__row_bit(at.y))
        return;
    tile->hung[at.x & (MC_TILE - 1)] |= mc__row_bit(at.y);
    mc__flood_add_air(flood, flood->task->phases.let_go, at, MC_ALL_CELLS);
    for (int32_t side = -1; side <= 1; side += 2) {
        mc__probe *probe = mc__space_aim(flood->space, at);
        mc_point ledge, to = at;
        if (!flood->task->style->grab(probe, at, side, &ledge))
            continue;
        mc__flight_climb(probe, &to, ledge);
        if (moves_survive(flood, to))
            mc__flood_add_ground(flood, to);
    }
}

static const mc_point moves_directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static void moves_fill_zone(mc__flood *flood, mc_point at)
{
    flood->dies |= flood->task->crushers;
    /* With a platform beside it, even a spring that is too steep to stand on may throw. */
    const mc__probe *probe = mc__space_aim(flood->space, at);
    mc_rect soles = {at.x - probe->width / 2, at.y, probe->width, 1};
    flood->spring_in_zone |= mc__footing_on(probe, at, soles) == MC_FOOTING_SPRING;
    for (int32_t i = 0; i < MC_COUNT(moves_directions); i++) {
        mc_point next = {at.x + moves_directions[i].x, at.y + moves_directions[i].y};
        if (mc__space_in_zone(flood->space, next) &&
            mc__probe_fits(mc__space_aim(flood->space, at), next.x, next.y) &&
            mc__flood_feel(flood, next))
            mc__flood_add_ground(flood, next);
    }
}

/* Gives every phase to the ground of a column that lies in a zone. */
static void moves_fill_phases(mc__flood *flood, mc_point at)
{
    const mc__phases *phases = &flood->task->phases;
    int32_t index = mc__tile_of(flood->task, at.x, at.y), column = at.x & (MC_TILE - 1);
    const mc__flood_tile *tile = mc__flood_at(flood, index);
    const mc__space_tile *space = mc__space_at(flood->space, index);
    if (tile->pending[column] & space->zone[column])
        return; /* the last of them will do it for all */
    uint64_t rows = tile->ground[column] & space->zone[column] & ~space->end[column];
    uint64_t words[MC_MAX_CELLS] = {rows, rows, rows, rows};
    for (int32_t phase = 0; phase < phases->real; phase++)
        if (flood->zones_sprung || !phases->all[phase].sprung)
            mc__flood_add_columns(flood, phase, index, column, 1, words);
    flood->task->budget.spent += phases->real;
}

static void moves_step(mc__flood *flood, mc_point from, mc_point direction)
{
    const mc__phases *phases = &flood->task->phases;
    mc_point at = from;
    mc__footing footing = flood->task->style->step(mc__space_aim(flood->space, at), &at, direction);
    if (footing == MC_FOOTING_BLOCKED)
        return;
    if (!moves_survive(flood, at))
        moves_end_early(flood, from, at);
    else if (footing == MC_FOOTING_GROUND)
        mc__flood_add_ground(flood, at);
    else
        mc__flood_add_air(flood, footing == MC_FOOTING_AIR ? phases->walk_off : phases->spring_off,
                          at, direction.x > 0 ? 1 : 1U << (phases->cells - 1));
}

void mc__flood_follow_ground(mc__flood *flood, mc_point at)
{
    const mc__style *style = flood->task->style;
    const mc__phases *phases = &flood->task->phases;
    flood->task->budget.spent++;
    bool goes_on = mc__flood_feel(flood, at);
    if (mc__space_in_zone(flood->space, at)) {
        if (goes_on)
            moves_fill_zone(flood, at);
        moves_fill_phases(flood, at);
    }
    if (!goes_on)
        return;
    for (int32_t i = 0; i < (style->flight ? 2 : 4); i++)
        moves_step(flood, at, moves_directions[i]);
    if (!style->flight)
        return;
    mc__flood_add_air(flood, phases->take_off, at, MC_ALL_CELLS);
    mc_point to = at;
    if (style->drop_through(mc__space_aim(flood->space, at), &to) && moves_survive(flood, to))
        mc__flood_add_air(flood, phases->let_go, to, MC_ALL_CELLS);
    to = at;
    mc__footing footing = style->settle(mc__space_aim(flood->space, at), &to);
    if (!moves_survive(flood, to))
        moves_end_early(flood, at, to);
    else if (footing == MC_FOOTING_GROUND)
        mc__flood_add_ground(flood, to);
    else
        mc__flood_add_air(flood, footing == MC_FOOTING_AIR ? phases->walk : phases->spring, to,
                          MC_ALL_CELLS);
}

static void moves_contact(mc__flood *flood, mc_point from, uint32_t cells, const mc__edge *edge)
{
    mc_point at = from;
    int32_t phase;
    mc__contact outcome = mc__air_contact(flood->space, &at, edge, &phase);
    if (!moves_survive(flood, at)) {
        moves_end_early(flood, from, at);
    } else if (outcome == MC_CONTACT_LANDED) {
        mc__flood_add_ground(flood, at);
    } else {
        mc__flood_add_air(flood, phase, at, cells);
        if (flood->task->controller->tuning.ledge_grab && edge->bump < 0 &&
            mc__space_at(flood->space, mc__tile_of(flood->task, at.x, at.y))
                    ->grab[at.x & (MC_TILE - 1)] &
                mc__row_bit(at.y))
            mc__flood_add_hang(flood, at);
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
        uint64_t rows = 0;
        for (int32_t cell = 0; cell < cells; cell++)
            rows |= words[cell];
        rows &= rows ? mc__strip_trouble(strip, column, edge) : 0;
        for (int32_t cell = 0; cell < cells; cell++)
            near[length++] = words[cell] & ~rows;
        for (; rows; rows &= rows - 1) {
            int32_t row = mc__lowest_bit(rows);
            uint32_t present = 0;
            for (int32_t cell = 0; cell < cells; cell++)
                present |= (uint32_t)(words[cell] >> row & 1) << cell;
            moves_contact(flood, (mc_point){strip->corner.x + column, strip->corner.y + row},
                          present, edge);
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
                               int32_t last, bool sprung)
{
    int32_t side = mc__strip_side(first);
    const mc__space_tile *space = strip->space[1][side];
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, strip->tiles[1][side]);
    for (int32_t column = first; column < last; column++) {
        int32_t within = mc__strip_within(column);
        uint64_t rows = 0;
        for (int32_t cell = 0; cell < strip->cells; cell++)
            rows |= strip->words[column * strip->cells + cell];
        tile->seen[within] |= rows;
        uint64_t marks =
            (rows | strip->entered[column]) & space->mark[within] & ~tile->felt[within];
        tile->felt[within] |= marks;
        mc_point top = {strip->corner.x + column, strip->corner.y};
        for (; marks; marks &= marks - 1)
            mc__flood_feel(flood, (mc_point){top.x, top.y + mc__lowest_bit(marks)});
        rows &= space->zone[within];
        flood->spring_in_zone |= rows && sprung;
        for (rows &= ~tile->ground[within]; rows; rows &= rows - 1)
            mc__flood_add_ground(flood, (mc_point){top.x, top.y + mc__lowest_bit(rows)});
    }
}

void mc__flood_follow_air(mc__flood *flood, int32_t id, int32_t tile, const uint64_t *fresh)
{
    const mc__phase *phase = &flood->task->phases.all[id];
    mc__strip strip;
    if (!mc__strip_load(&strip, flood->space, tile, fresh, phase->spread))
        return;
    mc__strip_spread(&strip, phase->spread);
    flood->task->budget.spent += 8 + (strip.high - strip.low) / 4;
    for (int32_t first = strip.low, last; first < strip.high; first = last) {
        last = mc__min(first + MC_TILE - mc__strip_within(first), strip.high);
        moves_pass_through(flood, &strip, first, last, phase->sprung);
        for (int32_t i = 0; i < phase->edge_count; i++)
            moves_along_edge(flood, &strip, first, last, &phase->edges[i]);
    }
}
