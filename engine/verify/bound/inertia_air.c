/* Inertia's flights. They make the moves of flood_moves.c, a row at a time. */
#include "verify/bound/flood.h"

#define FLIGHT_PIXEL MC_PLACES_A_PIXEL

/* A flight that is being followed. Its sweep has made the sideways move. */
typedef struct flight_job {
    mc__flood *flood;
    const mc__speeds *speeds;
    mc_point corner; /* the place 0 of its sweep, in its row */
    mc__sweep sweep;
} flight_job;

bool mc__inertia_flies(const mc__flood *flood, mc_point at)
{
    int32_t tile = mc__tile_of(flood->task, at);
    return tile >= 0 && flood->inertia->tiles[tile] & MC_TILE_WITH_INERTIA &&
           !mc__space_has_tracks(flood->space, tile);
}

static void flight_turn_words(const uint64_t *columns, uint64_t *rows)
{
    for (int32_t column = 0; column < MC_TILE; column++)
        for (uint64_t rest = columns[column]; rest; rest &= rest - 1)
            rows[mc__lowest_bit(rest)] |= (uint64_t)1 << column;
}

static const mc__row_tile *flight_rows_at(mc__flood *flood, mc_point at)
{
    mc__tile_map *map = &flood->inertia->rows;
    int32_t index = mc__tile_of(flood->task, at);
    if (index >= 0 && !map->index[index]) {
        const mc__space_tile *columns = mc__space_at(flood->space, index);
        mc__row_tile *rows = mc__tile_map_write(map, index);
        flight_turn_words(columns->wall, rows->wall);
        flight_turn_words(columns->end, rows->end);
        flight_turn_words(columns->mark, rows->mark);
        flight_turn_words(columns->stop, rows->stop);
        flight_turn_words(columns->lands, rows->lands);
        flight_turn_words(columns->bumps, rows->bumps);
        flood->task->budget.spent += MC_TILE;
    }
    return mc__tile_map_read(map, index);
}

/* The columns of the tile and row of `at` that no flight goes on through. */
static uint64_t flight_closed(mc__flood *flood, mc_point at)
{
    const mc__row_tile *rows = flight_rows_at(flood, at);
    return rows->wall[at.y & (MC_TILE - 1)] | rows->end[at.y & (MC_TILE - 1)];
}

int16_t *mc__inertia_sweep(mc__flood *flood, int32_t phase, mc_point at)
{
    mc__inertia *inertia = flood->inertia;
    uint64_t behind = flight_closed(flood, at) & mc__low_bits(at.x & (MC_TILE - 1));
    at.x = (at.x & -MC_TILE) + (behind ? mc__highest_bit(behind) + 1 : 0);
    bool added;
    uint64_t key =
        mc__mix(mc__mix(0, (uint64_t)phase), (uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y);
    int32_t slot = mc__table_insert(&inertia->waiting, key, &added);
    int32_t index = slot < 0 ? MC_POOL_SINK : inertia->waiting.values[slot];
    mc__swept_flight *flight = mc__pool_at(&inertia->flights, index);
    /* The table still has the flights that have been followed, whose room may be another's now. */
    if (index == MC_POOL_SINK || (flight->phase == phase + 1 && mc__same_point(flight->at, at)))
        return flight->sweep;
    index = mc__pool_add(&inertia->flights);
    flight = mc__pool_at(&inertia->flights, index);
    if (index == MC_POOL_SINK)
        return flight->sweep;
    inertia->waiting.values[slot] = index;
    flight->at = at;
    flight->phase = phase + 1;
    mc__sweep_clear(&inertia->speeds, flight->sweep);
    if (inertia->first[phase])
        ((mc__swept_flight *)mc__pool_at(&inertia->flights, inertia->last[phase]))->next = index;
    else
        inertia->first[phase] = index;
    inertia->last[phase] = index;
    return flight->sweep;
}

/* A tile's words that have one row, from one place to another. Says whether `known` lacks any. */
static bool flight_words(int32_t cells, int32_t left, int32_t right, int32_t y,
                         const uint64_t *known, uint64_t *words)
{
    uint64_t row = mc__row_bit(y), lacking = 0;
    for (int32_t i = left * cells / FLIGHT_PIXEL; i <= right * cells / FLIGHT_PIXEL; i++) {
        lacking |= ~known[i];
        if (words)
            words[i] |= row;
    }
    return lacking & row;
}

static bool flight_is_worth_it(const mc__flood *flood, int32_t phase, mc_point at, int32_t left,
                               int32_t right)
{
    const mc__air_sets *worth = flood->inertia->worth;
    if (!worth)
        return true;
    const uint64_t *words = mc__air_cells(worth, mc__tile_of(flood->task, at), phase);
    uint64_t rows = 0;
    for (int32_t i = left * worth->cells / FLIGHT_PIXEL; i <= right * worth->cells / FLIGHT_PIXEL;
         i++)
        rows |= words[i];
    return rows & mc__row_bit(at.y);
}

/* Forgets the speeds of the places from `left` to `right` of the tile and row of `at`. */
static void flight_forget(mc__flood *flood, int32_t phase, mc_point at, int32_t left, int32_t right)
{
    uint64_t words[MC_TILE * MC_MAX_CELLS] = {0};
    flight_words(flood->air.cells, left, right, at.y, words, words);
    if (flood->task->level->world->sides != MC_EDGE_WRAP) {
        mc__flood_add_columns(flood, phase, mc__tile_of(flood->task, at), 0, MC_TILE, words);
        return;
    }
    for (int32_t column = left / FLIGHT_PIXEL; column <= right / FLIGHT_PIXEL; column++)
        mc__flood_add_air(flood, phase, (mc_point){(at.x & -MC_TILE) + column, at.y}, MC_ALL_CELLS);
}

/* The states of the columns from `first` to `last` fly on in a phase, after a move. */
static void flight_go_on(const flight_job *job, int32_t first, int32_t last, mc_point move,
                         int32_t phase)
{
    mc__flood *flood = job->flood;
    for (int32_t end; first <= last; first = end + 1) {
        mc_point at = {job->corner.x + first + move.x, job->corner.y + move.y};
        end = mc__min(last, first + MC_TILE - 1 - (at.x & (MC_TILE - 1)));
        int32_t shift = ((at.x & (MC_TILE - 1)) - first) * FLIGHT_PIXEL;
        int32_t left = first * FLIGHT_PIXEL, right = (end + 1) * FLIGHT_PIXEL - 1;
        if (!mc__sweep_ends(job->speeds, job->sweep, &left, &right) ||
            !flight_words(flood->air.cells, left + shift, right + shift, at.y,
                          mc__air_cells(&flood->air, mc__tile_of(flood->task, at), phase), NULL))
            continue;
        if (mc__inertia_flies(flood, at) &&
            flight_is_worth_it(flood, phase, at, left + shift, right + shift))
            mc__sweep_add_part(job->speeds, mc__inertia_sweep(flood, phase, at), job->sweep, left,
                               right, shift);
        else
            flight_forget(flood, phase, at, left + shift, right + shift);
    }
}

/* The same for each run of `columns`, which are those of the tile from the column `offset` on. */
static void flight_go_on_all(const flight_job *job, int32_t offset, uint64_t columns, int32_t down,
                             int32_t phase)
{
    while (columns) {
        int32_t first = mc__lowest_bit(columns);
        uint64_t past = ~columns & ~mc__low_bits(first);
        int32_t end = past ? mc__lowest_bit(past) : MC_TILE;
        flight_go_on(job, offset + first, offset + end - 1, (mc_point){0, down}, phase);
        columns &= ~mc__low_bits(end);
    }
}

/* Rounds down, also before the tile. */
static int32_t flight_column(int32_t place)
{
    return place >> mc__lowest_bit(FLIGHT_PIXEL);
}

/* Lands each of those columns, after a move, with the most speed that it has either way. */
static void flight_land(const flight_job *job, int32_t offset, uint64_t columns, mc_point move)
{
    const mc__speeds *speeds = job->speeds;
    for (int32_t side = -1; side <= 1; side += 2) {
        uint64_t rest = columns;
        for (int32_t index = speeds->rest * (1 + side);
             rest && index >= 0 && index <= 2 * speeds->rest; index -= side) {
            uint64_t found =
                rest & mc__bits_between(flight_column(mc__sweep_left(job->sweep, index)) - offset,
                                        flight_column(mc__sweep_right(speeds, job->sweep, index)) -
                                            offset + 1);
            mc_fixed speed = found ? mc__max(side * mc__class_speed(speeds, index), 0) : 0;
            for (rest &= ~found; found; found &= found - 1)
                mc__inertia_land(job->flood,
                                 (mc_point){job->corner.x + offset + mc__lowest_bit(found) + move.x,
                                            job->corner.y + move.y},
                                 side < 0 ? speed : 0, side > 0 ? speed : 0);
        }
    }
}

/* One column's move by the contact rules. */
static void flight_contact(const flight_job *job, int32_t column, const mc__edge *edge)
{
    mc__flood *flood = job->flood;
    mc_point from = {job->corner.x + column, job->corner.y}, at = from;
    int32_t phase;
    mc__footing footing = mc__flood_contact(flood, &at, edge, &phase);
    if (footing == MC_FOOTING_GROUND)
        flight_land(job, column, 1, mc__minus(at, from));
    else if (footing == MC_FOOTING_TRIGGER)
        mc__flood_add_air(flood, phase, at, MC_ALL_CELLS);
    else if (footing == MC_FOOTING_AIR)
        flight_go_on(job, column, column, mc__minus(at, from), phase);
}

/* Moves some columns of one tile along an edge, a row at a time. */
static void flight_along_edge(const flight_job *job, int32_t offset, uint64_t columns,
                              const mc__edge *edge)
{
    bool falls = edge->bump < 0;
    const mc__row_tile *rows = NULL;
    uint64_t bumps = 0;
    for (int32_t done = 0; done <= mc__abs(edge->distance) && columns; done++) {
        int32_t down = falls ? done : -done, row = (job->corner.y + down) & (MC_TILE - 1);
        if (done == 0 || row == (falls ? 0 : MC_TILE - 1))
            rows = flight_rows_at(job->flood,
                                  (mc_point){job->corner.x + offset, job->corner.y + down});
        uint64_t met = columns & (falls ? rows->stop[row] : rows->wall[row] | rows->mark[row]);
        uint64_t plain = met & (falls ? rows->lands[row] : bumps);
        bumps = rows->bumps[row];
        columns &= ~met;
        if (plain && falls)
            flight_land(job, offset, plain, (mc_point){0, down});
        else if (plain)
            flight_go_on_all(job, offset, plain, down + 1, edge->bump);
        for (met &= ~plain; met; met &= met - 1)
            flight_contact(job, offset + mc__lowest_bit(met), edge);
    }
    flight_go_on_all(job, offset, columns, edge->distance, edge->next);
}

/* The last free column to one side of `column`, as far as a tick can go. */
static int32_t flight_room(const flight_job *job, int32_t column, int32_t side)
{
    for (int32_t offset = 0; mc__abs(offset) <= MC_TILE; offset += side * MC_TILE) {
        uint64_t closed =
            flight_closed(job->flood, (mc_point){job->corner.x + offset, job->corner.y});
        closed &= side > 0 ? ~mc__low_bits(column - offset + 1) : mc__low_bits(column - offset);
        if (closed)
            return offset + (side > 0 ? mc__lowest_bit(closed) : mc__highest_bit(closed)) - side;
    }
    return side > 0 ? MC_TILE + MC_STRIP_MARGIN : -MC_STRIP_MARGIN;
}

/* What has gone past the last free `column` has ended its run there, or is stopped by a wall. One
 * that could be stepped onto costs no speed. */
static void flight_meet_wall(flight_job *job, int32_t column, int32_t side)
{
    const mc__speeds *speeds = job->speeds;
    mc__space *space = job->flood->space;
    mc_point beyond = {job->corner.x + column + side, job->corner.y};
    mc__probe *probe = mc__space_aim(space, beyond);
    int32_t step = probe->controller->tuning.step_height;
    int32_t depth = mc__probe_depth(probe, beyond.x, beyond.y, step + 1);
    int32_t flush = column * FLIGHT_PIXEL + (side > 0 ? FLIGHT_PIXEL - 1 : 0);
    if (depth == 0) {
        mc__flood_feel_rows(job->flood, beyond, mc__row_bit(beyond.y));
        return;
    }
    for (int32_t index = 0; index < speeds->count && depth <= step; index++)
        if (side > 0 ? mc__sweep_right(speeds, job->sweep, index) > flush
                     : mc__sweep_left(job->sweep, index) < flush)
            mc__sweep_add(speeds, job->sweep, index, flush, flush);
    mc__sweep_add(speeds, job->sweep, speeds->rest, flush, flush);
}

/* Notes that the sideways move has passed some columns of a tile, and touches what is there. */
static void flight_pass_through(const flight_job *job, int32_t offset, uint64_t columns)
{
    mc__flood *flood = job->flood;
    mc_point at = {job->corner.x + offset, job->corner.y};
    mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, mc__tile_of(flood->task, at));
    for (int32_t column = mc__lowest_bit(columns); column <= mc__highest_bit(columns); column++)
        tile->seen[column] |= mc__row_bit(at.y);
    for (columns &= flight_rows_at(flood, at)->mark[at.y & (MC_TILE - 1)]; columns;
         columns &= columns - 1)
        mc__flood_feel_rows(flood, (mc_point){at.x + mc__lowest_bit(columns), at.y},
                            mc__row_bit(at.y));
}

/* Notes where a flight starts its tick, and follows its turns. False if the flood's ordinary states
 * take over, as they do where a turn is forced. */
static bool flight_begin_tick(mc__flood *flood, int32_t id, mc_point at, int32_t left,
                              int32_t right)
{
    const mc__phase *phase = &flood->phases->all[id];
    int32_t tile = mc__tile_of(flood->task, at), cells = flood->air.cells;
    uint64_t *flown = mc__air_sets_write(&flood->inertia->flown, id, tile);
    flight_words(cells, left, right, at.y, flown, flown);
    if (phase->turn_count == 0)
        return true;
    uint64_t words[MC_TILE * MC_MAX_CELLS] = {0};
    flight_words(cells, left, right, at.y, words, words);
    mc__flood_take_turns(flood, phase, tile, words);
    if (!flight_words(cells, left, right, at.y, words, NULL))
        return true;
    flight_forget(flood, id, at, left, right);
    return false;
}

static void flight_follow(mc__flood *flood, int32_t id, const mc__swept_flight *flight)
{
    const mc__phase *phase = &flood->phases->all[id];
    flight_job job;
    job.flood = flood;
    job.speeds = &flood->inertia->speeds;
    job.corner = (mc_point){flight->at.x & -MC_TILE, flight->at.y};
    const int32_t lowest = -MC_TILE * FLIGHT_PIXEL, highest = 2 * MC_TILE * FLIGHT_PIXEL - 1;
    int32_t from[2] = {lowest, highest}, to[2] = {lowest, highest};
    if (!mc__sweep_ends(job.speeds, flight->sweep, &from[0], &from[1]) ||
        (id < flood->phases->real && !flight_begin_tick(flood, id, flight->at, from[0], from[1])))
        return;
    if (id < flood->phases->real)
        mc__sweep_steer(job.speeds, flight->sweep, job.sweep);
    else
        memcpy(job.sweep, flight->sweep, 2 * sizeof(int16_t) * (size_t)job.speeds->count);
    mc__sweep_ends(job.speeds, job.sweep, &to[0], &to[1]);
    for (int32_t end = 0, side = -1; end < 2; end++, side += 2) {
        int32_t room = flight_room(&job, flight->at.x - job.corner.x, side);
        if (side * flight_column(to[end]) > side * room)
            flight_meet_wall(&job, room, side);
        to[end] = side * mc__min(side * flight_column(to[end]), side * room);
        from[end] =
            side * mc__min(mc__max(side * flight_column(from[end]), side * to[end]), side * room);
    }
    /* All of it may have been stopped by one wall. */
    to[0] = mc__min(to[0], from[1]);
    to[1] = mc__max(to[1], from[0]);
    for (int32_t offset = -MC_TILE; offset <= MC_TILE; offset += MC_TILE) {
        uint64_t passed = mc__bits_between(from[0] - offset, from[1] - offset + 1);
        uint64_t columns = mc__bits_between(to[0] - offset, to[1] - offset + 1);
        if (passed)
            flight_pass_through(&job, offset, passed);
        for (int32_t i = 0; columns && i < phase->edge_count; i++)
            flight_along_edge(&job, offset, columns, &phase->edges[i]);
    }
}

void mc__inertia_advance(mc__flood *flood, int32_t phase)
{
    mc__inertia *inertia = flood->inertia;
    int32_t index = inertia->first[phase];
    mc__swept_flight *flight = mc__pool_at(&inertia->flights, index);
    inertia->first[phase] = flight->next;
    flight->phase = 0;
    flight_follow(flood, phase, flight);
    mc__pool_remove(&inertia->flights, index);
    flood->task->budget.spent += 4 + inertia->speeds.count / 32;
}
