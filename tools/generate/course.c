/* A test track: lanes one under another, each a row of stations that try one ability. Its edges are
 * exact, so it is not weathered. */
#include "generate/kinds.h"
#include "generate/landforms.h"

#include "program/text.h"

#include <stdlib.h>

/** Heights are above the lane's base, and 0 is none. */
typedef struct column {
    int32_t floor, ceiling, plank, ladder, water;
    bool lava, spring, gem;
} column;

#define MAX_STATIONS 12

typedef struct lane lane;
typedef void station(lane *l);

struct lane {
    sketch *s;
    station *stations[MAX_STATIONS]; /**< those that suit the actor */
    int32_t station_count;
    column *columns;
    int32_t length;       /**< how many columns there is room for */
    int32_t used;         /**< more than `length` once a station has run over */
    int32_t tallest, pit; /**< how far the floor may go up and down */
};

static void lay(lane *l, int32_t count, column what)
{
    for (; count > 0; count--, l->used++)
        if (l->used < l->length)
            l->columns[l->used] = what;
}

static void lay_floor(lane *l, int32_t count, int32_t floor)
{
    lay(l, count, (column){.floor = floor});
}

static void lay_ramp(lane *l, int32_t from, int32_t to, int32_t grade)
{
    int32_t length = abs(to - from) * 100 / most(grade, 1);
    for (int32_t i = 0; i < length; i++)
        lay_floor(l, 1, blend(from, to, i, length));
}

static void lay_summit(lane *l, int32_t floor)
{
    lay_floor(l, l->s->unit, floor);
    lay(l, 1, (column){.floor = floor, .gem = roll_chance(&l->s->dice, 40)});
    lay_floor(l, l->s->unit, floor);
}

/* Lava, or in a plain level a trench that can be jumped out of. */
static void lay_gap(lane *l, int32_t width)
{
    lay(l, width, (column){.floor = -least(l->pit, l->s->reach->rise), .lava = true});
}

static void slopes(lane *l)
{
    const reach *r = l->s->reach;
    int32_t height = least(roll_tenths(l->s, 15, 30) * r->grade / 100, l->tallest);
    lay_ramp(l, 0, height, r->grade * (r->share + 15) / 100);
    lay_summit(l, height);
    lay_ramp(l, height, 0, r->grade / 2);
}

static void bumps(lane *l)
{
    int32_t length = roll_tenths(l->s, 12, 20), count = roll_between(&l->s->dice, 2, 4);
    for (int32_t bump = 1; bump <= count; bump++) {
        int32_t height = length * l->s->reach->grade * bump / (200 * count);
        for (int32_t i = -length; i < length; i++)
            lay_floor(l, 1, ease(height, 0, abs(i), length));
    }
}

static void stairs(lane *l)
{
    int32_t step = most(l->s->reach->tuning.step_height, 1), tread = roll_tenths(l->s, 4, 6);
    int32_t count = least(roll_between(&l->s->dice, 4, 8), l->tallest / step);
    for (int32_t i = 1; i < count; i++)
        lay_floor(l, tread, i * step);
    lay_summit(l, count * step);
    for (int32_t i = count - 2; i > 0; i -= 2)
        lay_floor(l, tread, i * step);
}

static void hurdles(lane *l)
{
    int32_t width = roll_tenths(l->s, 6, 12);
    for (int32_t i = 1; i <= 3; i++) {
        lay_floor(l, i > 1 ? 2 * l->s->unit : 0, 0);
        lay_floor(l, width, least(l->s->reach->rise, l->tallest) * i / 3);
    }
}

static void gaps(lane *l)
{
    int32_t widest = reach_gap(l->s->reach, 0);
    lay_gap(l, most(widest * 2 / 3, l->s->reach->tuning.width + 4));
    lay_floor(l, roll_tenths(l->s, 20, 30), 0);
    lay_gap(l, widest);
}

static void pillars(lane *l)
{
    int32_t count = roll_between(&l->s->dice, 2, 3), rise = l->s->reach->rise;
    for (int32_t i = 0, floor = 0; i < count; i++) {
        int32_t climb = least(roll_between(&l->s->dice, rise / 3, rise), l->tallest - floor);
        /* Without lava, whoever falls between them must be able to climb on. */
        climb = l->s->plain && i > 0 ? 0 : climb / (l->s->plain ? 2 : 1);
        floor += climb;
        lay(l, reach_gap(l->s->reach, climb),
            (column){.floor = l->s->plain ? 0 : -l->pit, .lava = true});
        lay_floor(l, roll_tenths(l->s, 12, 20), floor);
    }
}

/* A ceiling that slopes down to just over the actor's head. */
static void crawl(lane *l)
{
    const reach *r = l->s->reach;
    int32_t low = r->tuning.height + blend(l->s->unit / 2, 1, r->share, 94);
    int32_t mouth = roll_tenths(l->s, 20, 30), length = roll_tenths(l->s, 15, 30);
    int32_t high = l->tallest + 3 * l->s->unit;
    for (int32_t i = 0; i < 2 * mouth + length; i++) {
        int32_t out = most(mouth - i, i - mouth - length);
        lay(l, 1, (column){.ceiling = ease(low, high, out, mouth), .gem = i == mouth + length / 2});
    }
}

/* A wall too high to jump, behind a plank or a spring. */
static void high_wall(lane *l)
{
    sketch *s = l->s;
    int32_t height = least(2 * s->reach->rise, l->tallest);
    int32_t thrown = least(s->reach->tuning.spring_height * s->reach->share / 100, l->tallest);
    if (s->plain) {
        lay_floor(l, 2 * s->unit, height / 2);
    } else if (roll_chance(&s->dice, 50) && thrown > s->reach->height) {
        height = thrown;
        lay(l, s->unit, (column){.spring = true});
        lay_floor(l, s->unit / 2, 0);
    } else {
        lay(l, 2 * s->unit, (column){.plank = height / 2});
    }
    lay_summit(l, height);
    for (int32_t i = 0; i < height; i++)
        lay_floor(l, 1, height - dome(i, 2 * height, height));
}

static void dash_gap(lane *l)
{
    lay_floor(l, l->s->unit, 0);
    lay_gap(l, reach_dash_gap(l->s->reach));
    lay_floor(l, l->s->unit, 0);
}

/* A wall, and before it another that hangs from the roof. */
static void shaft(lane *l)
{
    const reach *r = l->s->reach;
    lay(l, l->s->unit, (column){.ceiling = r->tuning.height + l->s->unit / 3});
    lay_floor(l, r->shaft, 0);
    lay_summit(l, l->tallest);
}

static void ladder(lane *l)
{
    lay(l, ladder_width(l->s), (column){.ladder = l->tallest});
    lay_summit(l, l->tallest);
}

/* A tank with a ramp up to it, and a gem at its bottom. */
static void pool(lane *l)
{
    int32_t depth = least(tenths(l->s, 25), l->tallest), half = roll_tenths(l->s, 15, 25);
    column water = {.water = depth - l->s->unit / 6};
    lay_ramp(l, 0, depth, l->s->reach->grade);
    lay_floor(l, l->s->unit, depth);
    lay(l, half, water);
    lay(l, 1, (column){.water = water.water, .gem = true});
    lay(l, half, water);
    lay_floor(l, l->s->unit, depth);
}

static void choose_stations(lane *l)
{
    const reach *r = l->s->reach;
    const struct {
        station *lay;
        bool suits;
    } all[MAX_STATIONS] = {
        {slopes, true},
        {bumps, true},
        {stairs, true},
        {hurdles, true},
        {gaps, true},
        {pillars, true},
        {crawl, true},
        {high_wall, true},
        {dash_gap, r->dash > 0},
        {shaft, r->shaft > 0},
        {ladder, r->abilities.ladders && !l->s->plain},
        {pool, r->abilities.swimming && !l->s->plain},
    };
    for (int32_t i = 0; i < MAX_STATIONS; i++)
        if (all[i].suits)
            l->stations[l->station_count++] = all[i].lay;
}

/* Every station comes once before any comes again. `fresh` has a bit for each that is still due. */
static void lay_stations(lane *l, uint32_t *fresh)
{
    sketch *s = l->s;
    for (int32_t misses = 0; misses < 6 * l->station_count; misses++) {
        int32_t which = roll_between(&s->dice, 0, l->station_count - 1), before = l->used;
        *fresh = *fresh ? *fresh : (1U << l->station_count) - 1;
        if (!(*fresh & 1U << which))
            continue;
        l->stations[which](l);
        lay_floor(l, tenths(s, 18), 0);
        if (l->used > l->length - 2 * s->unit) {
            l->used = before;
            continue;
        }
        *fresh &= ~(1U << which);
        misses = 0;
    }
}

static void plan_lane(lane *l, uint32_t *fresh)
{
    int32_t run_up = least(4 * l->s->unit, l->length / 6);
    l->used = 0;
    lay_floor(l, run_up, 0);
    lay_stations(l, fresh);
    /* Those that are still due may be too long for any lane. */
    if (l->used == run_up) {
        *fresh = 0;
        lay_stations(l, fresh);
    }
    lay_floor(l, l->length - l->used, 0);
}

static void draw_lane(const lane *l, mc_rect room, int32_t side, bool last)
{
    sketch *s = l->s;
    uint32_t seed = roll(&s->dice);
    int32_t base = room.y + room.h - l->pit - s->unit / 2;
    /* The actor drops to the next lane through a hole at the end. */
    int32_t length = l->length - (last ? 0 : 2 * s->unit);
    for (int32_t i = 0; i < length; i++) {
        const column *c = &l->columns[i];
        int32_t x = room.x + (side > 0 ? i : room.w - 1 - i), top = base - c->floor;
        int32_t belly = spikes(seed, i, tenths(s, 14), least(length - i, s->unit));
        fill_column(s, x, top, last ? s->height : room.y + room.h + belly);
        if (c->ceiling)
            fill_column(s, x, room.y, base - c->ceiling);
        if (c->plank)
            sketch_fill(s, LAYER_PLANK, (mc_rect){x, base - c->plank, 1, most(s->unit / 5, 2)});
        if (c->ladder)
            sketch_fill(s, LAYER_LADDER, (mc_rect){x, base - c->ladder, 1, c->ladder});
        if (c->water)
            sketch_fill(s, LAYER_WATER, (mc_rect){x, base - c->water, 1, c->water});
        if (c->lava)
            sketch_fill(s, LAYER_LAVA, (mc_rect){x, base - c->floor / 3, 1, -c->floor});
        if (c->spring)
            sketch_fill(s, LAYER_SPRING, (mc_rect){x, base, 1, tenths(s, 4)});
        if (c->gem)
            sketch_gem(s, (mc_point){x, top});
        if (i == s->unit || i == length - s->unit ||
            (i > s->unit && i < length - s->unit && i % (3 * s->unit) == 0 && !c->lava &&
             !c->spring))
            sketch_pass(s, (mc_point){x, top});
    }
}

static void draw_course(sketch *s)
{
    /* An odd number of lanes ends in the far corner. */
    int32_t lanes = most(s->height / tenths(s, 72), 1);
    lanes -= lanes > 2 && lanes % 2 == 0;
    int32_t pitch = s->height / lanes, wall = s->unit / 2;
    lane l = {.s = s, .length = s->width - 2 * wall, .pit = tenths(s, 8)};
    l.tallest = pitch - l.pit - tenths(s, 30);
    l.columns = need_memory(calloc((size_t)l.length, sizeof *l.columns));
    choose_stations(&l);
    uint32_t fresh = 0;
    for (int32_t i = 0; i < lanes; i++) {
        plan_lane(&l, &fresh);
        draw_lane(&l, (mc_rect){wall, i * pitch, l.length, pitch}, i % 2 ? -1 : 1, i == lanes - 1);
    }
    free(l.columns);
    sketch_fill(s, LAYER_ROCK, (mc_rect){0, 0, wall, s->height});
    sketch_fill(s, LAYER_ROCK, (mc_rect){s->width - wall, 0, wall, s->height});
}

const level_kind course_kind = {
    .name = "course",
    .draw = draw_course,
    .usual_size = {1280, 720},
    .least_units = {13, 7},
    .roofed = true,
    .sky = 0xf2f2ec,
    .rock = 0x34404e,
    .turf = 0x2f86a6,
};
