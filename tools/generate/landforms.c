#include "generate/landforms.h"

#include <stdlib.h>

static void keep_headroom(sketch *s, mc_rect floor)
{
    int32_t room = s->reach->tuning.height + s->reach->rise + tenths(s, 4);
    mc_mask_fill_rect(s->headroom,
                      (mc_rect){floor.x - s->unit, floor.y - room, floor.w + 2 * s->unit, room},
                      NULL);
}

/* Each column is one run of rock, so nothing under the top can be landed on. */
static int32_t draw_rock(sketch *s, mc_point left, mc_point right, int32_t hill, int32_t depth)
{
    uint32_t seed = roll(&s->dice);
    int32_t width = right.x - left.x, keel = roll_between(&s->dice, width / 3, width * 2 / 3);
    int32_t middle = left.y;
    for (int32_t x = 0; x < width; x++) {
        int32_t line = ease(left.y, right.y, x, width), inset = least(x, width - 1 - x);
        int32_t swell = hill + wave(seed, x, 3 * s->unit, hill * 2 / 3);
        int32_t top =
            line - ease(0, swell, inset, width / 2) + ease(s->unit / 10, 0, inset, s->unit / 3);
        int32_t cone =
            x < keel ? blend(0, depth, x, keel) : blend(depth, 0, x - keel, width - keel);
        int32_t body = (cone + hump(x, width, depth)) * 3 / 8;
        body += wave(seed + 1, x, tenths(s, 15), body / 5) +
                spikes(seed + 2, x, tenths(s, 12), dome(x, width, least(depth / 2, 2 * s->unit)));
        fill_column(s, left.x + x, top, line + tenths(s, 3) + dome(x, width, s->unit / 5) + body);
        if (x % 4 == 0)
            keep_headroom(s, (mc_rect){left.x + x, top, 1, 0});
        middle = x == width / 2 ? top : middle;
    }
    return middle;
}

mc_point draw_island(sketch *s, mc_point from, mc_point to, int32_t hill)
{
    mc_point left = from.x < to.x ? from : to, right = from.x < to.x ? to : from;
    int32_t width = right.x - left.x, base = most(from.y, to.y);
    int32_t depth = least(roll_between(&s->dice, width * 2 / 5, width * 4 / 5), 6 * s->unit);
    mc_rect keel = {left.x + width / 5, base, width * 3 / 5, 1};
    depth = mc_mask_sweep_down(s->headroom, keel, least(depth, s->height - base - tenths(s, 15)));
    return (mc_point){left.x + width / 2,
                      draw_rock(s, left, right, hill, most(depth, s->unit / 4))};
}

void draw_ledge(sketch *s, mc_point middle, int32_t width)
{
    mc_rect plank = {middle.x - width / 2, middle.y, width, most(s->unit / 5, 2)};
    if (s->plain)
        draw_rock(s, (mc_point){plank.x, plank.y}, (mc_point){plank.x + width, plank.y}, 0,
                  s->unit / 3);
    sketch_fill(s, LAYER_PLANK, plank);
    keep_headroom(s, plank);
}

void draw_spring(sketch *s, mc_point floor)
{
    mc_rect pad = {floor.x - s->unit / 2, floor.y - s->unit / 8, s->unit, tenths(s, 4)};
    sketch_fill(s, LAYER_SPRING, pad);
    sketch_fill(s, LAYER_ROCK, pad);
}

int32_t rung_width(const sketch *s)
{
    return tenths(s, s->plain ? 15 : 22);
}

/* Planks may overlap, since the actor passes through them. Stones leave a chimney between them. */
static int32_t rung_offset(const sketch *s)
{
    int32_t gap = least(reach_gap(s->reach, s->reach->rise), tenths(s, 13));
    return s->plain ? (rung_width(s) + gap) / 2 : least(gap, s->unit);
}

int32_t climb_spread(const sketch *s)
{
    return rung_offset(s) + rung_width(s) / 2;
}

static void draw_rungs(sketch *s, mc_point foot, mc_point head)
{
    /* Stones that lie close over each other leave no room to jump, so they are never that easy. */
    int32_t step = most(s->reach->rise, s->plain ? s->reach->height * 4 / 5 : 0);
    int32_t count = (foot.y - head.y + step - 1) / most(step, 1);
    int32_t side = roll_chance(&s->dice, 50) ? 1 : -1;
    for (int32_t i = 1; i < count; i++, side = -side) {
        mc_point rung = {blend(foot.x, head.x, i, count) + side * rung_offset(s),
                         blend(foot.y, head.y, i, count)};
        draw_ledge(s, rung, rung_width(s) + (s->plain ? 0 : roll_tenths(s, -4, 4)));
    }
}

int32_t ladder_width(const sketch *s)
{
    return most(tenths(s, 6), s->reach->tuning.width);
}

/* It goes a little into the floor, which weathering may lower. */
static void draw_ladder(sketch *s, mc_point head, int32_t height)
{
    int32_t air = mc_mask_run_length(s->rock, head.x, head.y, 0, 1, false, height + s->unit);
    mc_rect ladder = {head.x - ladder_width(s) / 2, head.y, ladder_width(s),
                      most(air, height) + s->unit / 8};
    sketch_fill(s, LAYER_LADDER, ladder);
    mc_mask_fill_rect(s->headroom, ladder, NULL);
}

void draw_ascent(sketch *s, mc_point foot, mc_point head)
{
    if (s->reach->abilities.ladders && !s->plain)
        draw_ladder(s, head, foot.y - head.y);
    else
        draw_rungs(s, foot, head);
    draw_ledge(s, head, rung_width(s));
}

/* Two walls that hang from the ends of a plank, and leave room to walk in under them. */
static void draw_shaft(sketch *s, mc_point foot, mc_point head)
{
    int32_t inside = s->reach->shaft, thickness = tenths(s, 6);
    mc_rect wall = {head.x - inside / 2 - thickness, head.y, thickness,
                    foot.y - head.y - s->reach->tuning.height - tenths(s, 6)};
    sketch_fill(s, LAYER_ROCK, wall);
    wall.x += thickness + inside;
    sketch_fill(s, LAYER_ROCK, wall);
    draw_ledge(s, head, inside + thickness);
}

mc_point draw_climb(sketch *s, mc_point foot, int32_t height)
{
    mc_point head = {foot.x, foot.y - height};
    bool in_range = height > s->reach->height && height <= s->reach->tuning.spring_height * 9 / 10;
    bool climbs = s->reach->abilities.ladders || s->reach->shaft > 0;
    if (roll_chance(&s->dice, climbs ? 20 : 50) && in_range && !s->plain) {
        draw_spring(s, foot);
        draw_ledge(s, head, rung_width(s));
    } else if (s->reach->shaft > 0 && height > 3 * s->unit && !s->plain &&
               roll_chance(&s->dice, s->reach->abilities.ladders ? 50 : 100)) {
        draw_shaft(s, foot, head);
    } else {
        draw_ascent(s, foot, head);
    }
    return head;
}

mc_point roll_jump(sketch *s, mc_point edge, int32_t side, int32_t aim)
{
    int32_t climb = within(edge.y - aim, -s->reach->rise, s->reach->rise);
    int32_t gap = reach_gap(s->reach, climb);
    gap = roll_between(&s->dice, most(gap * 5 / 6, s->reach->tuning.width + 4), gap);
    return (mc_point){edge.x + side * gap, edge.y - climb};
}

void gem_over_jump(sketch *s, mc_point edge, mc_point landing)
{
    int32_t y = least(most(edge.y, landing.y) - s->reach->rise, least(edge.y, landing.y));
    sketch_gem(s, (mc_point){(edge.x + landing.x) / 2, y});
}

/* Follows the top of the rock from `middle` to either side, as far as a step or a drop. */
static void coat_floor(sketch *s, layer coating, mc_point middle)
{
    int32_t depth = most(s->unit / 3, 2), length = roll_tenths(s, 12, 22);
    int32_t step = most(s->unit / 5, 2);
    for (int32_t side = -1; side <= 1; side += 2) {
        int32_t top = middle.y;
        for (int32_t x = middle.x; abs(x - middle.x) < length; x += side) {
            int32_t air = mc_mask_run_length(s->rock, x, top - step, 0, 1, false, 2 * step);
            if (air == 0 || air == 2 * step)
                break;
            top += air - step;
            sketch_fill(s, coating, (mc_rect){x, top, 1, depth});
        }
    }
}

void coat_floors(sketch *s)
{
    const reach *r = s->reach;
    /* The actor must be able to walk against a belt. */
    bool belts = r->abilities.belts && r->abilities.belt_speed < r->tuning.run_speed;
    if (r->tuning.style == MC_STYLE_TOPDOWN || !(belts || r->abilities.ice))
        return;
    for (int32_t i = 2; i < s->way_count - 2; i += roll_between(&s->dice, 2, 3)) {
        layer belt = roll_chance(&s->dice, 50) ? LAYER_BELT_LEFT : LAYER_BELT_RIGHT;
        bool icy = r->abilities.ice && (!belts || roll_chance(&s->dice, 50));
        coat_floor(s, icy ? LAYER_ICE : belt, s->way[i]);
    }
}
