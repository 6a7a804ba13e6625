/* Solids are already at their new places when a box ticks. So each one's move is played again, a
 * pixel at a time, to find out what it did to the box. */
#include "motion/ride.h"

typedef struct ride {
    mc__probe *probe;
    mc_point at;
    mc__rider rider;
    mc__scene others; /**< all but the solid that is acting */
    uint32_t flags;
} ride;

/* Moves the box one pixel, if the row or column that it enters is free. What it is inside already,
 * such as a second lift that has moved, does not stop it. */
static bool ride_shift(ride *r, mc_point step)
{
    mc_rect edge = mc__probe_box(r->probe, r->at);
    if (step.x)
        edge = (mc_rect){step.x > 0 ? edge.x + edge.w : edge.x - 1, edge.y, 1, edge.h};
    else
        edge = (mc_rect){edge.x, step.y > 0 ? edge.y + edge.h : edge.y - 1, edge.w, 1};
    bool blocked = r->probe->has_body
                       ? mc__scene_overlap(&r->others, edge, MC_SOLID, NULL) != 0
                       : !mc__probe_fits(r->probe, r->at.x + step.x, r->at.y + step.y);
    if (blocked || r->probe->ended)
        return false;
    mc__probe_go(r->probe, &r->at, r->at.x + step.x, r->at.y + step.y);
    return true;
}

static bool ride_carry_along(ride *r, mc_point step, int32_t distance)
{
    for (; distance > 0; distance--) {
        mc_rect box = mc__probe_box(r->probe, r->at);
        bool held = step.y > 0 && r->rider.blocking & MC_ONE_WAY &&
                    mc__scene_ledges(&r->others, box.x, box.w, r->at.y) & 1;
        if (held || !ride_shift(r, step))
            return false;
    }
    return true;
}

/* Up before across before down, so that a rider clears what its platform clears. Says whether it
 * went the whole way. */
static bool ride_carry(ride *r, mc_point motion)
{
    bool whole = ride_carry_along(r, (mc_point){0, -1}, -motion.y);
    whole &= ride_carry_along(r, (mc_point){mc__sign(motion.x), 0}, mc__abs(motion.x));
    return ride_carry_along(r, (mc_point){0, 1}, motion.y) && whole;
}

static bool ride_shove(ride *r, mc_point step)
{
    if (ride_shift(r, step))
        return true;
    if (step.x == 0)
        return false;
    for (int32_t rise = 1; rise <= r->rider.step_height; rise++) {
        mc_rect raised = mc__rect_moved(mc__probe_box(r->probe, r->at), 0, -rise);
        if (mc__scene_overlap(&r->others, raised, MC_SOLID, NULL))
            return false;
        if (!mc__scene_overlap(&r->others, mc__rect_moved(raised, step.x, 0), MC_SOLID, NULL)) {
            mc__probe_go(r->probe, &r->at, r->at.x, r->at.y - rise);
            return ride_shift(r, step);
        }
    }
    return false;
}

/* Moves the piece one pixel, into or past the box. */
static void ride_advance(ride *r, mc__piece *piece, mc_point step)
{
    mc_rect box = mc__probe_box(r->probe, r->at);
    bool solid = piece->categories & MC_SOLID;
    /* A one-way platform acts on the soles alone. */
    mc_rect part = solid ? box : (mc_rect){box.x, box.y + box.h - 1, box.w, 1};
    bool was_inside = mc__piece_overlaps(piece, part);
    piece->rect = mc__rect_moved(piece->rect, step.x, step.y);
    if (!mc__piece_overlaps(piece, box))
        return;
    r->probe->touched |= piece->categories & ~(MC_SOLID | MC_STEEL | MC_SPRING | MC_ONE_WAY);
    if (was_inside || !r->probe->has_body || !(piece->categories & r->rider.blocking))
        return;
    if (solid)
        r->flags |= ride_shove(r, step) || r->probe->ended ? MC_EVENT_PUSHED : MC_EVENT_CRUSHED;
    else if (step.y < 0 && mc__piece_overlaps(piece, part))
        ride_shift(r, step);
}

static void ride_push(ride *r, mc__piece piece)
{
    mc_point motion = piece.motion;
    piece.rect = mc__rect_moved(piece.rect, -motion.x, -motion.y);
    for (int32_t i = mc__abs(motion.x); i > 0; i--)
        ride_advance(r, &piece, (mc_point){mc__sign(motion.x), 0});
    for (int32_t i = mc__abs(motion.y); i > 0; i--)
        ride_advance(r, &piece, (mc_point){0, mc__sign(motion.y)});
}

/* The moved solid near the box with the lowest id from `first` to `last`. Going by id keeps the
 * result apart from the order in which the grid lists them. */
static bool ride_find(const ride *r, mc_rect area, int32_t first, int32_t last, mc__piece *found)
{
    found->id = MC_ID_NONE;
    mc__pieces pieces;
    mc__pieces_begin_solids(&pieces, &r->probe->scene, area, MC_ANY_CATEGORY);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        if ((piece->motion.x || piece->motion.y) && piece->id >= first && piece->id <= last &&
            mc__rects_meet(mc__rect_swept(piece->rect, -piece->motion.x, -piece->motion.y), area)) {
            *found = *piece;
            last = piece->id;
        }
    }
    return found->id != MC_ID_NONE;
}

uint32_t mc__ride(mc__probe *probe, mc_point *at, mc__rider rider)
{
    ride r = {probe, *at, rider, probe->scene, 0};
    mc__piece piece;
    /* One that hangs reaches a little past its box. */
    if (rider.ground > 0 && ride_find(&r, mc__rect_grown(mc__probe_box(probe, r.at), 2, 1),
                                      rider.ground, rider.ground, &piece)) {
        r.others.unseen = piece.id;
        /* A rider that is held back may be caught by its own platform. */
        if (!ride_carry(&r, piece.motion))
            ride_push(&r, piece);
    }
    for (int32_t id = 1; ride_find(&r, mc__probe_box(probe, r.at), id, INT32_MAX, &piece);
         id = piece.id + 1) {
        r.others.unseen = piece.id;
        if (piece.id != rider.ground)
            ride_push(&r, piece);
    }
    bool moved = r.at.x != at->x || r.at.y != at->y;
    *at = r.at;
    if (moved)
        mc__probe_look(probe, *at);
    if ((moved || r.flags) && !probe->ended && !mc__probe_fits(probe, at->x, at->y))
        r.flags |= MC_EVENT_CRUSHED;
    return r.flags;
}

uint32_t mc__unbury(mc__probe *probe, mc_point *at, int32_t facing)
{
    int32_t reach = mc__clamp(mc__max(probe->width, probe->height), 8, 1024);
    int32_t best = reach * reach + 1;
    mc_point place = *at;
    for (int32_t offset = 0; offset * offset < best; offset++) {
        for (int32_t i = 0; i < 4; i++) {
            int32_t x = at->x + (i & 1 ? -offset : offset) * facing, down = i & 2 ? 1 : -1;
            int32_t depth = mc__probe_run(probe, x, at->y, down, true, reach + 1);
            if (offset * offset + depth * depth < best) {
                best = offset * offset + depth * depth;
                place = (mc_point){x, at->y + down * depth};
            }
        }
    }
    if (best > reach * reach)
        return MC_EVENT_STUCK;
    *at = place;
    mc__probe_look(probe, place);
    return MC_EVENT_FREED;
}
