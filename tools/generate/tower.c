/* A climb between two cliffs: flights of planks from wall to wall, with a balcony at each turn. */
#include "generate/kinds.h"
#include "generate/landforms.h"

#include <stdlib.h>

static void draw_walls(sketch *s, int32_t thickness)
{
    uint32_t seed = roll(&s->dice);
    for (int32_t y = 0; y < s->height; y++) {
        for (uint32_t side = 0; side < 2; side++) {
            int32_t width = thickness * 3 / 5 +
                            wave(seed + side, y, 5 * s->unit, thickness * 2 / 5) +
                            wave(seed + 2 + side, y, tenths(s, 17), thickness / 7) +
                            ease(thickness / 2, 0, s->height - y, 6 * s->unit);
            width = most(width, s->unit / 3);
            sketch_fill(s, LAYER_ROCK, (mc_rect){side ? s->width - width : 0, y, width, 1});
        }
    }
}

static mc_point draw_floor(sketch *s, int32_t start)
{
    uint32_t seed = roll(&s->dice);
    int32_t base = s->height - tenths(s, 18), swell = tenths(s, 8) * s->reach->grade / 100;
    for (int32_t x = 0; x < s->width; x++) {
        int32_t top = base + wave(seed, x, 4 * s->unit, swell);
        fill_column(s, x, top, s->height);
        mc_mask_fill_rect(s->headroom, (mc_rect){x, top - 2 * s->unit, 1, s->height}, NULL);
    }
    return (mc_point){start, base + wave(seed, start, 4 * s->unit, swell)};
}

/* A shelf from `tip` to the side of the map, on a bracket of rock that thickens towards the
 * wall. */
static void draw_balcony(sketch *s, mc_point tip, int32_t side, int32_t wall)
{
    uint32_t seed = roll(&s->dice);
    int32_t length = side > 0 ? s->width - tip.x : tip.x + 1;
    mc_rect under = {side > 0 ? tip.x + length / 2 : 0, tip.y, length / 2, 1};
    int32_t depth =
        mc_mask_sweep_down(s->headroom, under, roll_between(&s->dice, length / 2, length));
    /* A knoll on the part that lies before the next climb. */
    int32_t knoll = length - wall - climb_spread(s) - s->unit;
    int32_t swell = roll_between(&s->dice, 0, knoll * s->reach->grade / 600);
    for (int32_t along = 0; along < length; along++) {
        int32_t body =
            (blend(0, depth, along, length) + depth - dome(length - along, 2 * length, depth)) / 2;
        body += spikes(seed, along, s->unit, least(least(along, depth), tenths(s, 15)));
        int32_t top = tip.y + ease(s->unit / 8, 0, along, s->unit) - hump(along, knoll, swell);
        fill_column(s, tip.x + side * along, top,
                    tip.y + tenths(s, 4) + ease(0, s->unit / 3, along, s->unit) + body);
    }
}

/* A plank or a rock, from `near` on. Returns its far end. */
static mc_point draw_step(sketch *s, mc_point near, int32_t side, int32_t width)
{
    mc_point far = {near.x + side * width, near.y}, middle = {(near.x + far.x) / 2, near.y};
    mc_rect below = {least(near.x, far.x) + s->unit, near.y, width - 2 * s->unit, s->unit};
    if (roll_chance(&s->dice, s->plain || width > 4 * s->unit ? 100 : 25) && below.w > 0 &&
        !mc_mask_overlaps_rect(s->headroom, below))
        draw_island(s, near, far, 0);
    else
        draw_ledge(s, middle, width);
    sketch_pass(s, middle);
    return far;
}

/* Steps from `edge` towards the wall at `end`, until they come near it or reach the row `top`.
 * Returns where the next one would start. */
static mc_point draw_flight(sketch *s, mc_point edge, int32_t end, int32_t top)
{
    int32_t side = end > s->width / 2 ? 1 : -1, rise = s->reach->rise;
    /* In a wide map a flight is shallower, so that there are still several, and it undulates. */
    int32_t step = least(rise, 44 * s->unit * s->unit / s->width),
            sway = least(rise - step, s->unit);
    for (int32_t line = edge.y - step;; line = least(line, edge.y + sway) - step) {
        int32_t aim = line + roll_between(&s->dice, -sway, sway + step / 3);
        mc_point near = roll_jump(s, edge, side, most(aim, top));
        int32_t width = roll_chance(&s->dice, 12) ? roll_tenths(s, 40, 65) : roll_tenths(s, 18, 34);
        if (near.y <= top || (end - near.x) * side < width + reach_gap(s->reach, 0) + tenths(s, 25))
            return near;
        if (roll_chance(&s->dice, 15))
            gem_over_jump(s, edge, near);
        edge = draw_step(s, near, side, width);
    }
}

static void draw_tower(sketch *s)
{
    int32_t wall = least(least(s->width, s->height) / 7, 4 * s->unit), rise = s->reach->rise;
    int32_t top = most(3 * s->unit, s->reach->tuning.height + rise * 3 / 2);
    draw_walls(s, wall);
    mc_point foot = draw_floor(s, wall + tenths(s, 25));
    sketch_pass(s, (mc_point){foot.x - s->unit, foot.y});
    foot.x += s->unit / 2;
    for (int32_t side = 1;; side = -side) {
        int32_t height = least(most(roll_tenths(s, 25, 48), rise * 3 / 2), foot.y - top);
        int32_t end = side > 0 ? s->width - wall : wall;
        mc_point head = draw_climb(s, foot, height);
        sketch_pass(s, head);
        head.x += side * rung_width(s) / 2;
        mc_point near = draw_flight(s, head, end, top);
        if ((end - near.x) * side > 10 * s->unit && near.y <= top) {
            sketch_pass(s,
                        draw_island(s, near, (mc_point){near.x + side * 6 * s->unit, near.y}, 0));
            break;
        }
        near.x = end - side * most((end - near.x) * side, 3 * s->unit);
        draw_balcony(s, near, side, wall);
        foot = (mc_point){end - side * climb_spread(s), near.y};
        sketch_pass(s, foot);
        if (near.y - top < 3 * s->unit)
            break;
        if (roll_chance(&s->dice, 50))
            sketch_gem(s, (mc_point){end - side * s->unit / 2, near.y});
    }
    sketch_weather(s);
    if (roll_chance(&s->dice, 50))
        sketch_mirror(s);
}

const level_kind tower_kind = {
    .name = "tower",
    .draw = draw_tower,
    .usual_size = {720, 1280},
    .least_units = {13, 10},
    .roofed = true,
    .sky = 0xf4ecdf,
    .rock = 0x3a3450,
    .turf = 0x5f7f6a,
};
