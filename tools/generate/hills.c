/* Rolling land from west to east, broken by pits and overhanging cliffs, with islands above. */
#include "generate/kinds.h"
#include "generate/landforms.h"

#include "program/text.h"

#include <stdlib.h>

typedef struct hills {
    sketch *s;
    uint32_t trend;
    int32_t highest, lowest; /**< the rows that the ground stays between */
    int32_t *top;            /**< for each column, of the land that was shaped last */
} hills;

/** One piece of land. `undercut` is how far each of its sides goes in under the top. */
typedef struct land {
    int32_t left, right;
    int32_t undercut[2];
    mc_point pit; /**< the top left of the lava in the pit before it; all zeroes for none */
} land;

static int32_t trend_at(const hills *h, int32_t x)
{
    int32_t swing = (h->lowest - h->highest) * 3 / 4;
    return within((h->highest + h->lowest) / 2 + wave(h->trend, x, 14 * h->s->unit, swing),
                  h->highest, h->lowest);
}

static void level_off(hills *h, int32_t from, int32_t to, int32_t y)
{
    for (int32_t x = most(from, 0); x < least(to, h->s->width); x++)
        h->top[x] = y;
}

/* Fills a dip with water, up to a little under the lower of the crests beside it. */
static void add_pond(hills *h, int32_t from, int32_t dip, int32_t to)
{
    int32_t level =
        most(most(h->top[from], h->top[to]) + h->s->unit / 3, h->top[dip] - tenths(h->s, 14));
    if (h->top[dip] - level <= h->s->unit / 2 || roll_chance(&h->s->dice, 30))
        return;
    /* The water goes a little into the banks, which weathering will move. */
    for (int32_t x = from; x < to; x++)
        sketch_fill(h->s, LAYER_WATER, (mc_rect){x, level, 1, h->top[x] + h->s->unit / 4 - level});
}

/* Crests and dips in turn, each slope as long as it needs to be for walking. */
static int32_t shape_top(hills *h, mc_point at, int32_t end)
{
    sketch *s = h->s;
    int32_t sign = roll_chance(&s->dice, 50) ? 1 : -1;
    for (int32_t before = at.x; at.x < end; sign = -sign) {
        int32_t length = roll_tenths(s, 35, 80);
        length = end - at.x - length < 3 * s->unit ? end - at.x : length;
        int32_t limit = length * s->reach->grade / (length < 3 * s->unit ? 900 : 170);
        int32_t aim = trend_at(h, at.x + length) + sign * roll_tenths(s, 10, 35);
        int32_t y = within(within(aim, h->highest, h->lowest), at.y - limit, at.y + limit);
        for (int32_t x = 0; x < length; x++)
            h->top[at.x + x] = ease(at.y, y, x, length);
        add_pond(h, before, at.x, at.x + length - 1);
        before = at.x;
        at = (mc_point){at.x + length, y};
        sketch_pass(s, (mc_point){before + length / 2, h->top[before + length / 2]});
    }
    return at.y;
}

/* How far a side lies inside the land's edge, `depth` under its top. */
static int32_t side_inset(const sketch *s, uint32_t seed, int32_t undercut, int32_t depth)
{
    int32_t full = undercut + wave(seed, depth, 4 * s->unit, least(undercut / 3, tenths(s, 4)));
    int32_t flare = blend(0, undercut * 2 / 3, depth - 4 * s->unit, 8 * undercut);
    return ease(0, full, depth - tenths(s, 3), tenths(s, 15) + undercut / 2) - flare;
}

static int32_t deepest_inset(const sketch *s, int32_t undercut)
{
    return undercut * 4 / 3 + s->unit / 5;
}

/* Closes a deep pit with a bed of rock and a pool of lava. A plain one stays bottomless. */
static void draw_pit_bed(sketch *s, land piece)
{
    int32_t width = piece.left + deepest_inset(s, piece.undercut[0]) - piece.pit.x;
    if (s->plain || piece.pit.y == 0 || piece.pit.y > s->height - 3 * s->unit)
        return;
    sketch_fill(s, LAYER_LAVA, (mc_rect){piece.pit.x, piece.pit.y, width, 2 * s->unit});
    for (int32_t x = 0; x < width; x++)
        fill_column(s, piece.pit.x + x, piece.pit.y + s->unit / 4 + dome(x, width, tenths(s, 14)),
                    s->height);
}

static void draw_land(hills *h, land piece)
{
    sketch *s = h->s;
    draw_pit_bed(s, piece);
    uint32_t seed = roll(&s->dice);
    for (int32_t x = most(piece.left, 0); x < least(piece.right, s->width); x++) {
        int32_t side = x - piece.left < piece.right - x ? 0 : 1, undercut = piece.undercut[side];
        int32_t inside = side == 0 ? x - piece.left : piece.right - 1 - x, top = h->top[x];
        int32_t drips = spikes(seed, x, tenths(s, 9), least(inside, tenths(s, 12)));
        mc_mask_fill_rect(s->headroom, (mc_rect){x, top - tenths(s, 25), 1, s->height}, NULL);
        if (inside >= 2 * undercut) {
            fill_column(s, x, top, s->height);
            continue;
        }
        for (int32_t y = top; y < s->height; y++)
            if (inside >= side_inset(s, seed + (uint32_t)side, undercut,
                                     y - top - (y - top < 3 * s->unit ? drips : 0)))
                mc_mask_set(s->rock, x, y, true);
    }
}

/* Ends a piece of land at `edge` with a pit or a cliff. Returns where the next one's top starts. */
static mc_point draw_break(hills *h, land *piece, mc_point edge, land *next)
{
    sketch *s = h->s;
    int32_t cliff = roll_tenths(s, 38, 62), overhang = roll_tenths(s, 22, 36);
    int32_t width = piece->right - piece->left;
    bool wants_cliff = roll_chance(&s->dice, 55) && width > 8 * s->unit;
    bool up = edge.y > trend_at(h, edge.x + 6 * s->unit);
    mc_point start = {edge.x, edge.y + (up ? -cliff : cliff)};
    if (!wants_cliff || start.y < h->highest - s->unit || start.y > h->lowest) {
        start = roll_jump(s, edge, 1, trend_at(h, edge.x) + roll_tenths(s, -10, 10));
        piece->undercut[1] = least(roll_tenths(s, 8, 22), width / 4);
        draw_land(h, *piece);
        *next = (land){.left = start.x, .undercut = {roll_tenths(s, 8, 22)}};
        next->pit.x = edge.x - deepest_inset(s, piece->undercut[1]);
        next->pit.y = most(edge.y, start.y) + roll_tenths(s, 40, 70);
        if (roll_chance(&s->dice, 30))
            gem_over_jump(s, edge, start);
    } else if (up) {
        int32_t foot = edge.x - climb_spread(s) - s->unit / 4;
        piece->right += 2 * overhang;
        level_off(h, edge.x, piece->right, edge.y);
        draw_land(h, *piece);
        sketch_pass(s, draw_climb(s, (mc_point){foot, h->top[foot]}, h->top[foot] - start.y));
        *next = (land){.left = edge.x, .undercut = {overhang}};
    } else {
        piece->undercut[1] = overhang;
        draw_land(h, *piece);
        *next = (land){.left = edge.x - 2 * overhang};
        level_off(h, next->left, edge.x, start.y);
        sketch_gem(s, (mc_point){edge.x - overhang / 3, start.y});
    }
    return start;
}

static void draw_ground(hills *h)
{
    sketch *s = h->s;
    mc_point at = {0, trend_at(h, 0)};
    land piece = {0};
    level_off(h, 0, 3 * s->unit, at.y);
    at.x = 3 * s->unit;
    sketch_pass(s, (mc_point){2 * s->unit, at.y});
    for (bool pillar = false;;) {
        piece.right = at.x + (pillar ? roll_tenths(s, 22, 32) : roll_tenths(s, 70, 150));
        piece.undercut[0] = least(piece.undercut[0], (piece.right - at.x) / 4);
        if (piece.right > s->width - 10 * s->unit)
            break;
        land next;
        mc_point edge = {piece.right, shape_top(h, at, piece.right)};
        at = draw_break(h, &piece, edge, &next);
        pillar = at.x > edge.x && roll_chance(&s->dice, 40);
        piece = next;
    }
    piece.right = s->width;
    int32_t y = shape_top(h, at, s->width - 3 * s->unit);
    level_off(h, s->width - 3 * s->unit, s->width, y);
    draw_land(h, piece);
    sketch_pass(s, (mc_point){s->width - 2 * s->unit, y});
}

static bool is_open_sky(const sketch *s, mc_point from, mc_point to)
{
    mc_rect room = {least(from.x, to.x), from.y - 2 * s->unit, abs(to.x - from.x), tenths(s, 35)};
    return room.x > s->unit && room.x + room.w < s->width - s->unit && room.y > s->unit &&
           !mc_mask_overlaps_rect(s->headroom, room);
}

/* A climb from the ground, and a string of islands with a gem on the last. */
static bool draw_sky_trail(sketch *s, mc_point foot, int32_t side)
{
    mc_point head = {foot.x, foot.y - roll_tenths(s, 40, 50)}, last = head;
    mc_point edge = {head.x + side * rung_width(s) / 2, head.y};
    int32_t spread = climb_spread(s) + s->unit, count = 0;
    if (!is_open_sky(s, (mc_point){head.x - spread, head.y - s->unit / 2},
                     (mc_point){head.x + spread, 0}))
        return false;
    for (int32_t wanted = roll_between(&s->dice, 2, 6); count < wanted; count++) {
        int32_t aim = most(edge.y - roll_tenths(s, -4, 25), 4 * s->unit);
        mc_point near = roll_jump(s, edge, side, aim);
        mc_point far = {near.x + side * roll_tenths(s, 25, 60), near.y};
        if (!is_open_sky(s, (mc_point){near.x + side * s->unit, near.y}, far))
            break;
        last = draw_island(s, near, far, abs(far.x - near.x) * s->reach->grade / 1500);
        edge = far;
    }
    if (count > 0) {
        draw_climb(s, foot, foot.y - head.y);
        sketch_gem(s, last);
    }
    return count > 0;
}

static void draw_hills(sketch *s)
{
    hills h = {.s = s,
               .trend = roll(&s->dice),
               .highest = most(s->height * 3 / 10, 5 * s->unit),
               .lowest = s->height - tenths(s, 35),
               .top = need_memory(calloc((size_t)s->width, sizeof *h.top))};
    draw_ground(&h);
    free(h.top);
    for (int32_t tries = 0, trails = 0; tries < 4 * s->way_count; tries++) {
        mc_point foot = s->way[roll_between(&s->dice, 1, s->way_count - 2)];
        int32_t side = roll_chance(&s->dice, 50) ? 1 : -1;
        if (trails <= s->width / s->unit * (s->height / s->unit) / 1000 &&
            mc_mask_get(s->rock, foot.x, foot.y + s->unit))
            trails += draw_sky_trail(s, foot, side);
    }
    sketch_fill(s, LAYER_LAVA, (mc_rect){0, s->height - s->unit, s->width, s->unit});
    sketch_weather(s);
}

const level_kind hills_kind = {
    .name = "hills",
    .draw = draw_hills,
    .usual_size = {1920, 540},
    .least_units = {13, 9},
    .sky = 0xe6f2f5,
    .rock = 0x4a3630,
    .turf = 0x3f8a46,
};
