/* How lifts push and deflect the states of a flood. It does not know their moments, so at each mark
 * of their tracks it follows both what a lift could do and what happens without one. A lift never
 * changes the phase, except by being landed on or bumped into. So the actor gets no higher than a
 * deck takes it. */
#include "verify/bound/flood.h"

/* A column of three tiles, one above the other. */
#define LIFTS_LEVELS 3
/* A strip, with room for a slide or a nudge and for an empty column on both sides. */
#define LIFTS_COLUMNS (MC_STRIP + 2 * MC_MAX_BOUND_RUN + 2)

typedef struct lifts_column {
    const mc__space_tile *space[LIFTS_LEVELS];
    const mc__track_tile *track[LIFTS_LEVELS];
    int32_t x, within;
    uint64_t states[LIFTS_LEVELS];
    /* The positions that may be entered from the side, from above and from below. */
    uint64_t side[LIFTS_LEVELS], down[LIFTS_LEVELS], up[LIFTS_LEVELS];
} lifts_column;

typedef struct lifts_window {
    int32_t top, count; /* the columns in use are from 1 to `count` */
    lifts_column columns[LIFTS_COLUMNS];
} lifts_window;

static void lifts_look(lifts_window *window, mc__space *space, mc_point corner, int32_t count)
{
    const mc__task *task = space->task;
    window->top = corner.y - MC_TILE;
    window->count = count;
    window->columns[0] = window->columns[count + 1] = (lifts_column){0};
    for (int32_t i = 1; i <= count; i++) {
        lifts_column *column = &window->columns[i];
        int32_t x = mc__wrapped(task->level->world, corner.x + i - 1);
        bool same_tiles = i > 1 && x == column[-1].x + 1 && x % MC_TILE != 0;
        *column = same_tiles ? column[-1] : (lifts_column){0};
        column->x = x;
        column->within = x & (MC_TILE - 1);
        for (int32_t level = 0; level < LIFTS_LEVELS && !same_tiles; level++) {
            int32_t tile = mc__tile_of(task, (mc_point){x, window->top + level * MC_TILE});
            column->space[level] = mc__space_at(space, tile);
            column->track[level] = mc__space_tracks(space, tile);
        }
    }
    space->task->budget.spent += count / 4;
}

static uint64_t lifts_mark(const lifts_column *column, int32_t level, mc__track_mark mark)
{
    return column->track[level]->marks[mark][column->within];
}

static uint64_t lifts_free(const lifts_column *column, int32_t level)
{
    return ~column->space[level]->wall[column->within];
}

/* Where the run does not end. */
static uint64_t lifts_going(const lifts_column *column, int32_t level)
{
    return ~column->space[level]->end[column->within];
}

/* Moves three words down by 1 to 63 rows, or up for a negative number. */
static void lifts_shift(const uint64_t *from, int32_t rows, uint64_t *to)
{
    uint64_t words[LIFTS_LEVELS + 2] = {0, from[0], from[1], from[2], 0};
    for (int32_t level = 0; level < LIFTS_LEVELS; level++)
        to[level] = rows < 0 ? mc__join_rows(words[level + 1], words[level + 2], -rows)
                             : mc__join_rows(words[level], words[level + 1], 64 - rows);
}

/* Adds all that is passed by a move of `rows`. */
static void lifts_smear(uint64_t *words, int32_t rows)
{
    for (int32_t done = 0, size = mc__abs(rows); done < size && (words[0] | words[1] | words[2]);) {
        uint64_t moved[LIFTS_LEVELS];
        int32_t more = mc__min(done + 1, size - done);
        lifts_shift(words, more * mc__sign(rows), moved);
        for (int32_t level = 0; level < LIFTS_LEVELS; level++)
            words[level] |= moved[level];
        done += more;
    }
}

static void lifts_fill_column(lifts_column *column)
{
    uint64_t *states = column->states;
    for (int32_t level = LIFTS_LEVELS - 1; level >= 0; level--) {
        uint64_t open = column->up[level];
        states[level] |= level + 1 < LIFTS_LEVELS ? states[level + 1] << 63 & open : 0;
        for (int32_t span = 1; span < 64 && states[level] && open; span *= 2) {
            states[level] |= states[level] >> span & open;
            open &= open >> span;
        }
    }
    /* A sum carries each state to the end of its run of open rows. */
    for (int32_t level = 0; level < LIFTS_LEVELS; level++) {
        uint64_t open = column->down[level];
        uint64_t entered = (states[level] << 1 | (level > 0 ? states[level - 1] >> 63 : 0)) & open;
        states[level] |= entered | (((open + entered) ^ open) & open);
    }
}

static bool lifts_sweep(lifts_window *window, int32_t side)
{
    bool grew = false;
    for (int32_t i = 0; i < window->count; i++) {
        lifts_column *column = &window->columns[side > 0 ? 1 + i : window->count - i];
        const lifts_column *from = column - side;
        uint64_t news = 0;
        for (int32_t level = 0; level < LIFTS_LEVELS; level++) {
            uint64_t rows = from->states[level] & from->side[level] & column->side[level] &
                            ~column->states[level];
            rows &= rows ? lifts_going(from, level) : 0;
            column->states[level] |= rows;
            news |= rows;
        }
        if (news)
            lifts_fill_column(column);
        grew |= news != 0;
    }
    return grew;
}

/* Adds all that the states lead to by the ways that are open. */
static void lifts_fill(lifts_window *window)
{
    for (int32_t i = 1; i <= window->count; i++)
        lifts_fill_column(&window->columns[i]);
    do
        lifts_sweep(window, 1);
    while (lifts_sweep(window, -1));
}

/* Narrows `ways` to the free positions that a move of one row leads to, from where the run goes on.
 */
static void lifts_open(const lifts_column *column, int32_t down, uint64_t *ways)
{
    uint64_t going[LIFTS_LEVELS];
    for (int32_t level = 0; level < LIFTS_LEVELS; level++)
        going[level] = lifts_going(column, level);
    lifts_shift(going, down, going);
    for (int32_t level = 0; level < LIFTS_LEVELS; level++)
        ways[level] &= going[level] & lifts_free(column, level);
}

/* Touches what is at the states of one level, in `count` columns that lie in one tile, and adds
 * those that go on to a phase or a held mode. */
static void lifts_add_run(mc__flood *flood, int32_t phase, const lifts_column *first, int32_t count,
                          int32_t top, int32_t level)
{
    uint64_t words[MC_TILE * MC_MAX_CELLS], any = 0;
    int32_t cells = flood->air.cells;
    for (int32_t i = 0; i < count; i++) {
        const lifts_column *column = first + i;
        uint64_t rows = column->states[level];
        if (rows & column->space[level]->mark[column->within])
            mc__flood_feel_rows(flood, (mc_point){column->x, top}, rows);
        any |= rows &= lifts_going(column, level);
        if (rows && phase <= MC_TO_HELD)
            mc__flood_add_held(flood, MC_TO_HELD - phase, (mc_point){column->x, top}, rows);
        for (int32_t cell = 0; cell < cells; cell++)
            words[i * cells + cell] = rows;
    }
    if (any && phase >= 0)
        mc__flood_add_columns(flood, phase, mc__tile_of(flood->task, (mc_point){first->x, top}),
                              first->within, count, words);
}

static void lifts_add(mc__flood *flood, int32_t phase, const lifts_window *window)
{
    const lifts_column *end = window->columns + 1 + window->count;
    for (const lifts_column *first = window->columns + 1, *last; first < end; first = last) {
        uint64_t any[LIFTS_LEVELS] = {0};
        for (last = first; last < end && last->within == first->within + (last - first); last++)
            for (int32_t level = 0; level < LIFTS_LEVELS; level++)
                any[level] |= last->states[level];
        for (int32_t level = 0; level < LIFTS_LEVELS; level++)
            if (any[level])
                lifts_add_run(flood, phase, first, (int32_t)(last - first),
                              window->top + level * MC_TILE, level);
    }
}

void mc__flood_be_pushed(mc__flood *flood, int32_t phase, int32_t tile, const uint64_t *rows)
{
    const mc__track_tile *track = mc__space_tracks(flood->space, tile);
    uint64_t any = 0;
    for (int32_t i = 0; i < MC_TILE; i++) {
        /* The bottom row may be raised from in the tile itself, and the top row into the next. */
        uint64_t raise = track->marks[MC_TRACK_RAISE][i];
        any |= rows[i] & (track->marks[MC_TRACK_PUSH][i] | raise | raise << 1 |
                          (track->marks[MC_TRACK_ZONE][i] & 1));
    }
    if (!any)
        return;
    lifts_window window;
    mc_point corner = mc__tile_corner(flood->task, tile);
    lifts_look(&window, flood->space, (mc_point){corner.x - 1, corner.y}, MC_TILE + 2);
    for (int32_t i = 1; i <= window.count; i++) {
        lifts_column *column = &window.columns[i];
        column->states[1] = i >= 2 && i < 2 + MC_TILE ? rows[i - 2] : 0;
        for (int32_t level = 0; level < LIFTS_LEVELS; level++) {
            column->side[level] =
                lifts_mark(column, level, MC_TRACK_PUSH) & lifts_free(column, level);
            column->up[level] = lifts_mark(column, level, MC_TRACK_RAISE);
            column->down[level] = column->side[level] | column->up[level];
        }
        uint64_t decks[LIFTS_LEVELS];
        lifts_shift(column->up, 1, decks);
        for (int32_t level = 0; level < LIFTS_LEVELS; level++)
            column->down[level] |= decks[level];
        lifts_shift(column->down, 1, column->down);
        lifts_open(column, 1, column->down);
        lifts_open(column, -1, column->up);
    }
    lifts_fill(&window);
    lifts_add(flood, phase, &window);
}

/* Keeps of some columns' rows those from which the edge's move passes a mark. */
static void lifts_passing(mc__space *space, const mc__edge *edge, mc_point corner, int32_t count,
                          const uint64_t *rows, uint64_t *passing)
{
    const mc__task *task = space->task;
    mc__track_mark mark = edge->bump < 0 ? MC_TRACK_FALL : MC_TRACK_RISE;
    const uint64_t *here = NULL, *next = NULL;
    uint64_t marks[2] = {0, 0}, trouble = 0;
    for (int32_t i = 0; i < count; i++) {
        mc_point at = {mc__wrapped(task->level->world, corner.x + i), corner.y};
        int32_t column = at.x & (MC_TILE - 1);
        if (i == 0 || column == 0) {
            here = mc__space_tracks(space, mc__tile_of(task, at))->marks[mark];
            at.y += edge->bump < 0 ? MC_TILE : -MC_TILE;
            next = mc__space_tracks(space, mc__tile_of(task, at))->marks[mark];
        }
        if (here[column] != marks[0] || next[column] != marks[1])
            trouble = mc__edge_trouble(marks[0] = here[column], marks[1] = next[column], edge);
        passing[i] = rows[i] & trouble;
    }
}

void mc__flood_be_deflected(mc__flood *flood, const mc__edge *edge, mc_point corner, int32_t count,
                            const uint64_t *rows)
{
    const mc_controller *controller = flood->phases->controller;
    bool falls = edge->bump < 0;
    mc__track_mark mark = falls ? MC_TRACK_FALL : MC_TRACK_RISE;
    uint64_t passing[MC_STRIP];
    int32_t first = count, last = 0;
    lifts_passing(flood->space, edge, corner, count, rows, passing);
    for (int32_t i = 0; i < count; i++) {
        first = passing[i] ? mc__min(first, i) : first;
        last = passing[i] ? i : last;
    }
    if (first == count)
        return;
    int32_t aside = mc__min(falls ? controller->ledge_width + mc__longest_run(controller)
                                  : controller->tuning.corner_nudge,
                            MC_MAX_BOUND_RUN);
    lifts_window window;
    lifts_look(&window, flood->space, (mc_point){corner.x + first - aside, corner.y},
               last - first + 1 + 2 * aside);
    for (int32_t i = 1; i <= window.count; i++) {
        lifts_column *column = &window.columns[i];
        int32_t from = first - aside + i - 1;
        uint64_t reach[LIFTS_LEVELS] = {0};
        for (int32_t near = mc__max(from - aside, first); near <= mc__min(from + aside, last);
             near++)
            reach[1] |= passing[near];
        lifts_smear(reach, edge->distance);
        column->states[1] = from >= first && from <= last ? passing[from] : 0;
        for (int32_t level = 0; level < LIFTS_LEVELS; level++)
            column->side[level] =
                reach[level] & lifts_mark(column, level, mark) & lifts_free(column, level);
        lifts_open(column, falls ? 1 : -1, reach);
        memcpy(falls ? column->down : column->up, reach, sizeof reach);
    }
    lifts_fill(&window);
    /* The move ends on its way on from a mark, or for a rise with a bump at one. */
    for (int32_t i = 1; i <= window.count; i++) {
        lifts_column *column = &window.columns[i];
        uint64_t met[LIFTS_LEVELS];
        for (int32_t level = 0; level < LIFTS_LEVELS; level++)
            met[level] = column->side[level] &= column->states[level];
        lifts_smear(met, edge->distance);
        for (int32_t level = 0; level < LIFTS_LEVELS; level++)
            column->states[level] &= met[level];
    }
    lifts_add(flood, edge->next, &window);
    if (falls)
        return;
    for (int32_t i = 1; i <= window.count; i++)
        memcpy(window.columns[i].states, window.columns[i].side, sizeof window.columns[i].side);
    lifts_add(flood, edge->bump, &window);
}
