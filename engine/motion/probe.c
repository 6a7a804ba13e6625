#include "motion/probe.h"

#include <maskcast/query.h>

#include "mask/layout.h"

/* 64 rows answer for 32 positions of a box this tall. */
#define PROBE_TALLEST 33
/* What a box can be inside of. */
#define PROBE_SENSED (~(MC_SOLID | MC_STEEL | MC_SPRING))

/* Bit i becomes the OR of the `height` bits from i on, doubling the span at each step. */
static inline uint32_t probe_smear(uint64_t rows, int32_t height)
{
    int32_t span = 1;
    for (; span * 2 <= height; span *= 2)
        rows |= rows >> span;
    return (uint32_t)(rows | rows >> (height - span));
}

uint32_t mc__probe_overlaps(const mc__probe *probe, uint32_t categories, int32_t x, int32_t y)
{
    mc_rect box = mc__probe_box(probe, (mc_point){x, y});
    uint32_t bits = 0;
    for (int32_t done = 0; done < box.h; done += PROBE_TALLEST)
        bits |= probe_smear(mc__scene_rows(&probe->scene, categories, box.x, box.w, box.y + done),
                            mc__min(box.h - done, PROBE_TALLEST));
    return bits;
}

uint32_t mc__probe_blocked_column(const mc__probe *probe, int32_t x, int32_t y)
{
    if (probe->has_body)
        return mc__probe_overlaps(probe, MC_SOLID, x, y);
    const mc_world *world = probe->scene.world;
    mc_rect box = mc__probe_box(probe, (mc_point){x, y});
    if (world->sides == MC_EDGE_WALL && (box.x < 0 || box.x + box.w > world->width))
        return UINT32_MAX;
    uint64_t above = world->top == MC_EDGE_WALL ? mc__low_bits(-box.y) : 0;
    uint64_t below = world->bottom == MC_EDGE_WALL ? ~mc__low_bits(world->height + 1 - y) : 0;
    return (uint32_t)(above | below);
}

uint32_t mc__probe_learn(mc__probe *probe, uint32_t column)
{
    uint32_t bits;
    if (probe->band) {
        const uint64_t *upper = probe->band + column, *lower = upper + probe->stride;
        uint64_t high = 0, low = 0;
        for (int32_t i = 0; i < probe->width; i++) {
            high |= upper[i];
            low |= lower[i];
        }
        bits = probe_smear(mc__join_rows(high, low, probe->shift), probe->height);
    } else {
        bits = mc__probe_blocked_column(probe, probe->corner.x + (int32_t)column, probe->corner.y);
    }
    probe->known |= 1U << column;
    probe->columns[column] = bits;
    return bits;
}

int32_t mc__probe_far_run(const mc__probe *probe, mc_point from, int32_t down, bool blocked,
                          int32_t limit)
{
    for (int32_t done = 0; done < limit; done += MC_WINDOW) {
        int32_t top = down > 0 ? from.y + done : from.y - done - (MC_WINDOW - 1);
        uint32_t ends = mc__probe_blocked_column(probe, from.x, top) ^ (blocked ? UINT32_MAX : 0);
        if (ends)
            return mc__min(
                done + (down > 0 ? mc__lowest_bit(ends) : MC_WINDOW - 1 - mc__highest_bit(ends)),
                limit);
    }
    return limit;
}

int32_t mc__probe_drop_to_ledge(const mc__probe *probe, mc_point at, int32_t limit)
{
    for (int32_t done = 0; done < limit; done += MC_WINDOW) {
        uint32_t ledges = mc__probe_ledges(probe, at.x, at.y + done);
        if (ledges)
            return mc__min(done + mc__lowest_bit(ledges), limit);
    }
    return limit;
}

static bool probe_holds(mc_rect outer, mc_rect inner)
{
    return inner.x >= outer.x && inner.x + inner.w <= outer.x + outer.w && inner.y >= outer.y &&
           inner.y + inner.h <= outer.y + outer.h;
}

void mc__probe_look(mc__probe *probe, mc_point at)
{
    const mc_world *world = probe->scene.world;
    probe->corner = (mc_point){at.x - MC_WINDOW / 2, at.y - MC_WINDOW / 2};
    probe->known = 0;
    /* Every pixel of a box in the window, and the row under it. */
    mc_rect area = mc__rect_swept(mc__probe_box(probe, probe->corner), MC_WINDOW - 1, MC_WINDOW);
    uint32_t nearby = world->grid.heads ? mc__world_solids_near(world, area) : 0;
    for (uint32_t layers = world->layer_bits & ~MC_SOLID; layers; layers &= layers - 1) {
        int32_t bit = mc__lowest_bit(layers);
        nearby |= (uint32_t)mc_mask_overlaps_rect(world->layers[bit], area) << bit;
    }
    bool walls = (world->top == MC_EDGE_WALL && area.y < 0) ||
                 (world->bottom == MC_EDGE_WALL && area.y + area.h > world->height) || area.x < 0 ||
                 area.x + area.w > world->width;
    probe->nearby = nearby | (walls ? MC_SOLID : 0);
    probe->quiet = !probe->ended && !(nearby & PROBE_SENSED) &&
                   probe_holds(probe->alive,
                               (mc_rect){probe->corner.x, probe->corner.y, MC_WINDOW, MC_WINDOW});
    probe->band = NULL;
    if (probe->has_body && !(probe->nearby & MC_SOLID) && probe->height <= PROBE_TALLEST &&
        area.y >= -64 && area.y < world->height) {
        probe->band = mc__band(world->layers[0], mc__band_of(area.y)) + area.x;
        probe->stride = world->layers[0]->stride;
        probe->shift = (area.y + 64) & 63;
    }
}

static void probe_set_up(mc__probe *probe, const mc__scene *scene, const mc_controller *controller,
                         mc_point size)
{
    probe->scene = *scene;
    probe->controller = controller;
    probe->width = size.x;
    probe->height = size.y;
    probe->touched = probe->events = 0;
    probe->ended = probe->lost = false;
}

void mc__probe_begin_box(mc__probe *probe, const mc__scene *scene, const mc_controller *controller,
                         mc_point size, mc_point at)
{
    const int32_t far = 8 * MC_MAX_COORDINATE;
    probe_set_up(probe, scene, controller, size);
    probe->has_body = true;
    probe->stops = 0;
    probe->alive = (mc_rect){-far, -far, 2 * far, 2 * far};
    mc__probe_look(probe, at);
}

/* How far past an edge a part of the box must stay for the actor to live. */
static int32_t probe_margin(int32_t edge)
{
    return edge == MC_EDGE_KILL ? 0 : MC_OUTSKIRTS;
}

void mc__probe_begin(mc__probe *probe, const mc__scene *scene, const mc_controller *controller,
                     mc_point at)
{
    const mc_world *world = scene->world;
    int32_t w = controller->tuning.width, h = controller->tuning.height;
    probe_set_up(probe, scene, controller, (mc_point){w, h});
    probe->has_body = controller->style->has_body;
    probe->stops = scene->touch ? MC_HAZARD | MC_GOAL : MC_HAZARD;
    int32_t side = probe_margin(world->sides), bottom = probe_margin(world->bottom);
    int32_t top = controller->style->flight && world->top != MC_EDGE_KILL
                      ? MC_MAX_COORDINATE
                      : probe_margin(world->top);
    probe->alive = (mc_rect){w / 2 - w + 1 - side, 1 - top, world->width + w - 1 + 2 * side,
                             world->height + h - 1 + top + bottom};
    mc__probe_look(probe, at);
}

/* Touches all that lies in `area`. */
static void probe_touch(mc__probe *probe, mc_rect area)
{
    const mc__scene *scene = &probe->scene;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, scene, area, PROBE_SENSED);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        if (!mc__piece_overlaps(piece, area))
            continue;
        probe->touched |= piece->categories & PROBE_SENSED;
        if (scene->touch && piece->solid && piece->solid->scripted)
            scene->touch(scene->context, piece);
    }
}

/* Whether something ends the move anywhere between two positions. */
static bool probe_ends_within(const mc__probe *probe, mc_point at, int32_t dx, int32_t dy)
{
    if (!probe_holds(probe->alive, mc__rect_swept((mc_rect){at.x, at.y, 1, 1}, dx, dy)))
        return true;
    bool near = mc__probe_may_meet(probe, at, probe->stops) ||
                !mc__probe_sees(probe, (mc_point){at.x + dx, at.y + dy});
    return near &&
           mc__scene_overlap(&probe->scene, mc__rect_swept(mc__probe_box(probe, at), dx, dy),
                             probe->stops, NULL);
}

void mc__probe_trace(mc__probe *probe, mc_point *at, mc_point to)
{
    if (probe->ended)
        return;
    mc_point from = *at, step = {mc__sign(to.x - from.x), mc__sign(to.y - from.y)};
    if (probe_ends_within(probe, from, to.x - from.x, to.y - from.y)) {
        for (to = from; !probe_ends_within(probe, to, 0, 0);)
            to = (mc_point){to.x + step.x, to.y + step.y};
        probe->ended = true;
        probe->quiet = false;
        probe->lost = !probe_holds(probe->alive, (mc_rect){to.x, to.y, 1, 1});
    }
    probe_touch(probe, mc__rect_swept(mc__probe_box(probe, from), to.x - from.x, to.y - from.y));
    *at = to;
}
