/* Floating islands in tiers. The way crosses each tier and climbs to the next at its end. */
#include "generate/kinds.h"
#include "generate/landforms.h"

#include <stdlib.h>

static int32_t roll_island_width(sketch *s)
{
    int32_t size = roll_between(&s->dice, 0, 9);
    return size < 3   ? roll_tenths(s, 20, 32)
           : size < 7 ? roll_tenths(s, 40, 75)
                      : roll_tenths(s, 85, 140);
}

static void add_crater(sketch *s, mc_point at)
{
    int32_t radius = roll_tenths(s, 9, 14), depth = least(radius * 2 / 3, s->reach->rise * 2 / 3);
    if (!mc_mask_get(s->rock, at.x, at.y + 2 * s->unit))
        return;
    mc_mask_carve_circle(s->rock, at.x, at.y + depth - radius, radius, NULL, NULL);
    sketch_gem(s, (mc_point){at.x, at.y + depth});
}

/* Islands from `near` to the side of the map, ending at about the height `aim`. Returns the far end
 * of the last, which is level enough for a climb or the goal. */
static mc_point draw_tier(sketch *s, mc_point near, int32_t side, int32_t aim)
{
    const mc_point first = near;
    int32_t end = side > 0 ? s->width - s->unit : s->unit;
    for (;;) {
        int32_t width = roll_island_width(s), left = (end - near.x) * side;
        bool last = left - width < reach_gap(s->reach, 0) + 4 * s->unit;
        width = last ? left : width;
        mc_point far = {near.x + side * width, near.y};
        int32_t line = blend(first.y, aim, abs(far.x - first.x), abs(end - first.x));
        int32_t slope = width * s->reach->grade / 450;
        far.y = within(line + roll_tenths(s, -14, 14), near.y - slope, near.y + slope);
        int32_t hill = last || s->way_count == 1 ? least(slope / 3, s->unit / 3)
                                                 : roll_between(&s->dice, slope / 5, slope * 2 / 3);
        mc_point middle = draw_island(s, near, far, least(hill, tenths(s, 16)));
        sketch_pass(s, middle);
        if (last)
            return far;
        if (width > 6 * s->unit && roll_chance(&s->dice, 40))
            add_crater(s, middle);
        near = roll_jump(s, far, side, line + roll_tenths(s, -16, 16));
        if (roll_chance(&s->dice, 15))
            gem_over_jump(s, far, near);
    }
}

static mc_point ground_near(const sketch *s, int32_t x, int32_t y)
{
    y -= 2 * s->unit;
    return (mc_point){x, y + mc_mask_run_length(s->rock, x, y, 0, 1, false, 4 * s->unit)};
}

static void draw_islands(sketch *s)
{
    int32_t top = 4 * s->unit, turn = tenths(s, 60);
    mc_point near = {s->unit, most(s->height - roll_tenths(s, 50, 65), top)};
    int32_t tiers = 1 + (near.y - top) / (10 * s->unit);
    sketch_pass(s, (mc_point){near.x + s->unit, near.y});
    for (int32_t side = 1;; side = -side) {
        int32_t climb = (near.y - top - (tiers - 1) * turn) / tiers;
        mc_point far = draw_tier(s, near, side, near.y - most(climb, 0));
        if (--tiers == 0 || far.y - turn < 3 * s->unit) {
            sketch_pass(s, ground_near(s, far.x - side * tenths(s, 15), far.y));
            break;
        }
        mc_point foot = ground_near(s, far.x - side * tenths(s, 20), far.y);
        int32_t height = roll_tenths(s, 46, 60);
        sketch_pass(s, draw_climb(s, foot, height));
        mc_point edge = {foot.x - side * rung_width(s) / 2, foot.y - height};
        near = roll_jump(s, edge, -side, foot.y - turn - s->unit / 2);
    }
    /* A swimmer would live on in the sea, with no way back up. */
    if (!s->reach->abilities.swimming)
        sketch_fill(s, LAYER_WATER, (mc_rect){0, s->height - s->unit, s->width, s->unit});
    sketch_weather(s);
    if (roll_chance(&s->dice, 50))
        sketch_mirror(s);
}

const level_kind islands_kind = {
    .name = "islands",
    .draw = draw_islands,
    .usual_size = {1280, 720},
    .least_units = {13, 9},
    .sky = 0xdcecfa,
    .rock = 0x54404a,
    .turf = 0x3f8a46,
};
