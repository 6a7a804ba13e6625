/* Chambers on a loose grid, joined into a maze by tunnels and by shafts to climb. The rows are
 * strata that rise and dip across the map. */
#include "generate/kinds.h"
#include "generate/landforms.h"

#include "program/text.h"

#include <stdlib.h>

typedef struct chamber {
    int32_t parent; /**< the next one towards the spawn, or -1 */
    int32_t depth;  /**< in the maze; 0 for one that stays rock */
    int32_t exits;
    bool east, down; /**< whether a tunnel or a shaft leads on */
    int32_t left, right, loft, bowl;
} chamber;

typedef struct caves {
    sketch *s;
    uint32_t seed;
    int32_t columns, rows, pitch;
    chamber *chambers;
} caves;

static void join(caves *c, int32_t from, int32_t to, bool joined)
{
    chamber *first = &c->chambers[least(from, to)];
    *(from / c->columns == to / c->columns ? &first->east : &first->down) = joined;
    c->chambers[from].exits += joined ? 1 : -1;
    c->chambers[to].exits += joined ? 1 : -1;
}

/* A neighbour that is still rock, more often one beside than one above or below; or -1. */
static int32_t roll_neighbour(caves *c, int32_t at)
{
    static const mc_point steps[] = {{1, 0}, {1, 0}, {-1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    int32_t choice = -1;
    for (int32_t i = 0, found = 0; i < 6; i++) {
        int32_t x = at % c->columns + steps[i].x, y = at / c->columns + steps[i].y;
        if (x >= 0 && x < c->columns && y >= 0 && y < c->rows &&
            c->chambers[y * c->columns + x].depth == 0 &&
            roll_between(&c->s->dice, 0, found++) == 0)
            choice = y * c->columns + x;
    }
    return choice;
}

/* Returns the goal's chamber: the deepest of those at the far end of the map. */
static int32_t dig_maze(caves *c, int32_t start)
{
    int32_t goal = start;
    c->chambers[start] = (chamber){.parent = -1, .depth = 1};
    for (int32_t at = start; at >= 0;) {
        int32_t next = roll_neighbour(c, at);
        if (next < 0) {
            at = c->chambers[at].parent;
            continue;
        }
        c->chambers[next].parent = at;
        c->chambers[next].depth = c->chambers[at].depth + 1;
        join(c, at, next, true);
        at = next;
        bool far = c->columns >= c->rows ? at % c->columns == c->columns - 1
                                         : abs(at / c->columns - start / c->columns) == c->rows - 1;
        goal = far && c->chambers[at].depth > c->chambers[goal].depth ? at : goal;
    }
    for (int32_t i = 0; i < c->columns * c->rows; i++) {
        chamber *room = &c->chambers[i];
        if (room->exits == 1 && i != start && i != goal && roll_chance(&c->s->dice, 25)) {
            join(c, i, room->parent, false);
            room->depth = 0;
        }
    }
    return goal;
}

/* The line between a row and the one above it. Neighbouring lines mostly move together. */
static int32_t stratum(const caves *c, int32_t row, int32_t x)
{
    const sketch *s = c->s;
    int32_t swing = least(c->pitch / 5, tenths(s, 22)) * s->reach->grade / 100;
    int32_t own = wave(c->seed + (uint32_t)row, x, 6 * s->unit, swing / 2);
    if (row == 0)
        return abs(own);
    if (row == c->rows)
        return s->height - swing + wave(c->seed - 1, x, 8 * s->unit, swing);
    return row * c->pitch + own + wave(c->seed - 1, x, 8 * s->unit, swing);
}

static int32_t floor_at(const caves *c, int32_t index, int32_t x)
{
    const chamber *room = &c->chambers[index];
    /* A wave with its crests and troughs cut off makes terraces, a jump apart. */
    int32_t row = index / c->columns, step = least(c->s->reach->rise * 2 / 5, tenths(c->s, 7));
    int32_t terrace = wave(c->seed - 2 - (uint32_t)row, x, tenths(c->s, 35), 7 * step);
    return stratum(c, row + 1, x) - tenths(c->s, 22) + within(terrace, -step, step) +
           hump(x - room->left, room->right - room->left, room->bowl);
}

/* A place on a chamber's floor. Its shaft, if it has one, goes down at `side` 1. */
static mc_point spot(const caves *c, int32_t index, int32_t side)
{
    int32_t pitch = c->s->width / c->columns, column = index % c->columns;
    int32_t x = column * pitch + pitch / 2 + (index / c->columns % 2 ? -side : side) * pitch / 6;
    return (mc_point){x, floor_at(c, index, x)};
}

static void carve_chamber(caves *c, int32_t index)
{
    sketch *s = c->s;
    const chamber *room = &c->chambers[index];
    uint32_t seed = roll(&s->dice);
    int32_t width = room->right - room->left, drips = roll_tenths(s, 10, 32);
    for (int32_t x = room->left; x < room->right; x++) {
        int32_t floor = floor_at(c, index, x), along = x - room->left;
        int32_t base = stratum(c, index / c->columns + 1, x) - tenths(s, 25);
        int32_t roof = stratum(c, index / c->columns, x) + tenths(s, 6);
        int32_t loft = (base - roof) * room->loft / 100;
        int32_t height = dome(along, width, loft - abs(wave(seed, x, tenths(s, 25), loft / 3)));
        height -= spikes(seed + 1, x, tenths(s, 12), within(height - tenths(s, 28), 0, drips));
        /* The ends curl up, as water would have left them. */
        int32_t curl = s->unit - dome(least(least(along, width - along), tenths(s, 15)),
                                      tenths(s, 30), s->unit);
        carve_column(s, x, base - height - curl, floor - curl);
    }
}

static void carve_tunnel(caves *c, int32_t index)
{
    sketch *s = c->s;
    uint32_t seed = roll(&s->dice);
    int32_t from = c->chambers[index].right - 3 * s->unit;
    int32_t to = c->chambers[index + 1].left + 3 * s->unit;
    int32_t height = roll_chance(&s->dice, 35) ? c->pitch * 2 / 5 : roll_tenths(s, 19, 26);
    for (int32_t x = from; x < to; x++) {
        int32_t floor = floor_at(c, index + (x >= c->chambers[index].right), x);
        int32_t base = stratum(c, index / c->columns + 1, x) - tenths(s, 28);
        int32_t room =
            dome(x - from, to - from, height + wave(seed, x, tenths(s, 15), tenths(s, 4)));
        room -= spikes(seed + 1, x, s->unit, most(height - tenths(s, 18), 0) / 2);
        carve_column(s, x, base - room, floor);
    }
}

static mc_point shaft_foot(const caves *c, int32_t index)
{
    int32_t x = spot(c, index, 1).x;
    return (mc_point){x, floor_at(c, index + c->columns, x)};
}

static void carve_shaft(caves *c, int32_t index)
{
    sketch *s = c->s;
    uint32_t seed = roll(&s->dice);
    mc_point head = spot(c, index, 1);
    int32_t top = head.y - tenths(s, 20), bottom = shaft_foot(c, index).y - tenths(s, 8);
    int32_t spread = climb_spread(s);
    for (int32_t y = top; y < bottom; y++) {
        int32_t ends = dome(least(least(y - top, bottom - y), s->unit), 2 * s->unit, spread);
        int32_t belly = hump(y - head.y, bottom - head.y, tenths(s, 6));
        int32_t left = ends + belly + wave(seed, y, tenths(s, 14), belly);
        int32_t right = ends + belly + wave(seed + 1, y, tenths(s, 14), belly);
        mc_mask_carve_rect(s->rock, (mc_rect){head.x - left, y, left + right, 1}, NULL, NULL);
    }
}

/* A pool in the floor: water to wade, or lava to jump. Steep ground gets none. */
static void add_pool(caves *c, int32_t index, int32_t middle, bool lava)
{
    sketch *s = c->s;
    int32_t width =
        lava ? least(reach_gap(s->reach, s->unit / 2), 3 * s->unit) : roll_tenths(s, 30, 45);
    int32_t left = middle - width / 2,
            depth = lava ? tenths(s, 8) : least(tenths(s, 8), s->reach->rise / 2);
    int32_t rim = most(floor_at(c, index, left), floor_at(c, index, left + width));
    for (int32_t x = -2 * s->unit; x < width + 2 * s->unit; x++)
        if (rim - floor_at(c, index, left + x) > s->reach->rise)
            return;
    /* The higher bank is worn down to the lower one's height. */
    for (int32_t x = -2 * s->unit; x < width + 2 * s->unit; x++) {
        int32_t floor = floor_at(c, index, left + x), away = most(-x, x - width) - s->unit / 2;
        if (away < 0 || floor < rim)
            carve_column(s, left + x, least(rim, floor) - 2,
                         ease(rim, floor, away, tenths(s, 15)) + dome(x, width, depth));
    }
    sketch_fill(
        s, lava ? LAYER_LAVA : LAYER_WATER,
        (mc_rect){left - s->unit / 5, rim + depth / 4, width + s->unit * 2 / 5, depth * 3 / 4 + 1});
}

static void add_stalagmites(caves *c, int32_t index, mc_point at)
{
    sketch *s = c->s;
    uint32_t seed = roll(&s->dice);
    int32_t width = 3 * s->unit, height = least(s->reach->rise, tenths(s, 14));
    for (int32_t x = 0; x < width; x++) {
        int32_t floor = floor_at(c, index, at.x - width / 2 + x);
        fill_column(s, at.x - width / 2 + x,
                    floor -
                        hump(x, width, height / 3 + spikes(seed, x, tenths(s, 11), height * 2 / 3)),
                    floor + 1);
    }
}

/* A rock that hangs in a lofty chamber, with a gem on it and a ledge to reach it from. */
static void add_perch(sketch *s, mc_point under)
{
    int32_t y = under.y - least(2 * s->reach->rise, 3 * s->unit), half = roll_tenths(s, 11, 16);
    mc_rect room = {under.x - half - s->unit / 2, y - tenths(s, 13), 2 * half + s->unit,
                    tenths(s, 35)};
    if (under.y - y < tenths(s, 28) || mc_mask_overlaps_rect(s->rock, room))
        return;
    mc_mask_fill_rect(s->headroom, (mc_rect){room.x, under.y - tenths(s, 20), room.w, s->unit},
                      NULL);
    sketch_gem(s, draw_island(s, (mc_point){under.x - half, y}, (mc_point){under.x + half, y}, 0));
    int32_t side = roll_chance(&s->dice, 50) ? 1 : -1;
    draw_ledge(s, (mc_point){under.x + side * (half + tenths(s, 15)), (under.y + y) / 2},
               tenths(s, 15));
}

static bool has_room_to_jump(const caves *c, int32_t index)
{
    const sketch *s = c->s;
    int32_t x = c->chambers[index].right, room = s->reach->tuning.height + s->reach->height * 2 / 3;
    mc_rect arc = {x - s->unit, floor_at(c, index, x) - room, 2 * s->unit, room / 2};
    return !mc_mask_overlaps_rect(s->rock, arc);
}

static void furnish(caves *c, int32_t index, bool at_an_end)
{
    sketch *s = c->s;
    const chamber *room = &c->chambers[index];
    bool up = index >= c->columns && c->chambers[index - c->columns].down;
    bool falls = s->reach->tuning.style != MC_STYLE_TOPDOWN;
    if (room->down && falls)
        draw_ascent(s, shaft_foot(c, index), spot(c, index, 1));
    if (room->east && falls && roll_chance(&s->dice, 35))
        add_pool(c, index, room->right, !s->plain && has_room_to_jump(c, index));
    if (at_an_end || room->down)
        return;
    /* The climb from above comes down at side -1. */
    mc_point free_spot = spot(c, index, up ? 1 : 0);
    int32_t choice = roll_between(&s->dice, 0, 5);
    if (room->exits == 1) {
        sketch_gem(s, free_spot);
        choice = 0;
    }
    if (choice < 2 || !falls)
        add_pool(c, index, free_spot.x, false);
    else if (choice < 4 && !s->plain)
        add_pool(c, index, free_spot.x, true);
    else
        add_stalagmites(c, index, free_spot);
    if (!up && falls && choice < 2)
        add_perch(s, free_spot);
}

/* A classic actor that enters a wall rises until it comes out. So the map needs a surface, and
 * holes that lead back in. */
static void open_roof(caves *c)
{
    sketch *s = c->s;
    for (int32_t x = 0; x < s->width; x++)
        carve_column(s, x, 0, tenths(s, 14) + abs(wave(c->seed, x, 4 * s->unit, s->unit / 2)));
    for (int32_t column = 0; column < c->columns; column++) {
        int32_t index = column;
        while (index + c->columns < c->columns * c->rows && c->chambers[index].depth == 0)
            index += c->columns;
        mc_point floor = spot(c, index, 0);
        if (c->chambers[index].depth > 0)
            mc_mask_carve_capsule(s->rock, (mc_point){floor.x, 0},
                                  (mc_point){floor.x, floor.y - 3 * s->unit}, s->unit, NULL, NULL);
    }
}

/* The way is found from the goal back, and then turned round. */
static void trace_way(caves *c, int32_t start, int32_t goal)
{
    sketch *s = c->s;
    bool odd_goal = goal / c->columns % 2, odd_start = start / c->columns % 2;
    sketch_pass(s, spot(c, goal, c->chambers[goal].down || odd_goal ? -1 : 1));
    for (int32_t at = c->chambers[goal].parent; at >= 0 && at != start; at = c->chambers[at].parent)
        sketch_pass(s, spot(c, at, -1));
    sketch_pass(s, spot(c, start, c->chambers[start].down || !odd_start ? -1 : 1));
    for (int32_t i = 0, j = s->way_count - 1; i < j; i++, j--) {
        mc_point swapped = s->way[i];
        s->way[i] = s->way[j];
        s->way[j] = swapped;
    }
}

static void draw_caves(sketch *s)
{
    caves c = {.s = s, .seed = roll(&s->dice)};
    c.columns = most(s->width / roll_tenths(s, 125, 165), 2);
    int32_t storey = roll_tenths(s, 90, 120);
    c.rows = most((s->height + storey * 2 / 5) / storey, 1);
    c.pitch = s->height / c.rows;
    int32_t count = c.columns * c.rows, across = s->width / c.columns;
    c.chambers = need_memory(calloc((size_t)count, sizeof *c.chambers));
    int32_t start = roll_chance(&s->dice, 50) ? 0 : count - c.columns, goal = dig_maze(&c, start);

    mc_mask_invert(s->rock);
    for (int32_t i = 0; i < count; i++) {
        chamber *room = &c.chambers[i];
        room->left = i % c.columns * across + roll_tenths(s, 5, 14);
        room->right = (i % c.columns + 1) * across - roll_tenths(s, 5, 14);
        room->loft = roll_between(&s->dice, 72, 108);
        room->bowl = roll_tenths(s, 0, 9) * s->reach->grade / 100;
    }
    for (int32_t i = 0; i < count; i++) {
        if (c.chambers[i].depth > 0)
            carve_chamber(&c, i);
        if (c.chambers[i].east)
            carve_tunnel(&c, i);
        if (c.chambers[i].down)
            carve_shaft(&c, i);
    }
    for (int32_t i = 0; i < count; i++)
        if (c.chambers[i].depth > 0)
            furnish(&c, i, i == start || i == goal);
    if (s->reach->tuning.style == MC_STYLE_CLASSIC)
        open_roof(&c);
    trace_way(&c, start, goal);
    free(c.chambers);
    sketch_weather(s);
    if (roll_chance(&s->dice, 50))
        sketch_mirror(s);
}

const level_kind caves_kind = {
    .name = "caves",
    .draw = draw_caves,
    .usual_size = {1280, 720},
    .least_units = {20, 8},
    .roofed = true,
    .suits_topdown = true,
    .sky = 0xdfe3ee,
    .rock = 0x2e3048,
    .turf = 0x4f6e78,
};
