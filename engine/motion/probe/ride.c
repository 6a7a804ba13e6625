/* Solids are already at their new places when a box ticks. So each one's move is played again, a
 * pixel at a time, to find out what it did to the box. */
#include "motion/probe/ride.h"

typedef struct ride {
    mc__probe *probe;
    mc_point at;
    mc__rider rider;
    mc_point motion; /**< of the solid that is acting */
    uint32_t flags;
} ride;

/* Whether `area` has solid in it or, with `ledges`, a one-way ledge along its top. Solids that move
 * as the acting one does, such as the parts of a cabin, are never in the way. */
static bool ride_meets(const ride *r, mc_rect area, bool ledges)
{
    mc__pieces pieces;
    mc__pieces_begin(&pieces, &r->probe->view, area, ledges ? MC_ONE_WAY : MC_SOLID);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));)
        if (!mc__same_point(piece->motion, r->motion) && mc__piece_overlaps(piece, area) &&
            !(ledges && mc__piece_overlaps(piece, mc__rect_moved(area, 0, -1))))
            return true;
    return false;
}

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
                       ? ride_meets(r, edge, false)
                       : !mc__probe_fits(r->probe, r->at.x + step.x, r->at.y + step.y);
    if (blocked || r->probe->ended)
        return false;
    mc__probe_go(r->probe, &r->at, r->at.x + step.x, r->at.y + step.y);
    return true;
}

/* Returns how many pixels the rider went. */
static int32_t ride_carry_along(ride *r, mc_point step, int32_t distance)
{
    int32_t gone = 0;
    for (; gone < distance; gone++) {
        mc_rect box = mc__probe_box(r->probe, r->at);
        bool held = step.y > 0 && r->rider.blocking & MC_ONE_WAY &&
                    ride_meets(r, (mc_rect){box.x, r->at.y, box.w, 1}, true);
        if (held || !ride_shift(r, step))
            break;
    }
    return gone;
}

/* Up before across before down, so that a rider clears what its platform clears. Returns the part
 * of the motion that the rider was held back from. */
static mc_point ride_carry(ride *r, mc_point motion)
{
    int32_t side = mc__sign(motion.x);
    motion.y += ride_carry_along(r, (mc_point){0, -1}, -motion.y);
    motion.x -= side * ride_carry_along(r, (mc_point){side, 0}, mc__abs(motion.x));
    motion.y -= ride_carry_along(r, (mc_point){0, 1}, motion.y);
    return motion;
}

/* Slips sideways out of a squeeze: clear of the piece, or to where it can be pushed on. */
static bool ride_ease(ride *r, const mc__piece *piece, mc_point step)
{
    mc_rect box = mc__probe_box(r->probe, r->at);
    for (int32_t i = 0; i < 2 * mc__abs(r->rider.ease); i++) {
        int32_t shift = (i / 2 + 1) * (i % 2 ? -1 : 1) * mc__sign(r->rider.ease);
        mc_rect aside = mc__rect_moved(box, shift, 0);
        bool clear = !mc__piece_overlaps(piece, aside);
        if (ride_meets(r, mc__rect_swept(box, shift, 0), false) ||
            (!clear && ride_meets(r, mc__rect_moved(aside, 0, step.y), false)))
            continue;
        mc__probe_go(r->probe, &r->at, r->at.x + shift, r->at.y);
        return clear || ride_shift(r, step);
    }
    return false;
}

static bool ride_shove(ride *r, const mc__piece *piece, mc_point step)
{
    if (ride_shift(r, step))
        return true;
    if (step.x == 0)
        return ride_ease(r, piece, step);
    for (int32_t rise = 1; rise <= r->rider.step_height; rise++) {
        mc_rect raised = mc__rect_moved(mc__probe_box(r->probe, r->at), 0, -rise);
        if (ride_meets(r, raised, false))
            return false;
        if (!ride_meets(r, mc__rect_moved(raised, step.x, 0), false)) {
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
    mc__meter(r->probe->view.world, 8);
    bool solid = piece->categories & MC_SOLID;
    /* A one-way platform acts on the soles alone. */
    mc_rect part = solid ? box : (mc_rect){box.x, box.y + box.h - 1, box.w, 1};
    bool was_inside = mc__piece_overlaps(piece, part);
    piece->rect = mc__rect_moved(piece->rect, step.x, step.y);
    if (r->rider.dropping && was_inside && !solid && step.y > 0 && piece->categories & MC_ONE_WAY &&
        !mc__piece_overlaps(piece, part))
        ride_shift(r, step);
    if (!mc__piece_overlaps(piece, box))
        return;
    r->probe->touched |= piece->categories & MC_SENSED & ~MC_ONE_WAY;
    if (was_inside || !r->probe->has_body || !(piece->categories & r->rider.blocking))
        return;
    if (solid)
        r->flags |=
            ride_shove(r, piece, step) || r->probe->ended ? MC_EVENT_PUSHED : MC_EVENT_CRUSHED;
    else if (step.y < 0 && mc__piece_overlaps(piece, part))
        ride_shift(r, step);
}

/* Plays the last `motion` of the piece's move. */
static void ride_push(ride *r, mc__piece piece, mc_point motion)
{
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
    mc__pieces_begin_solids(&pieces, &r->probe->view, area, MC_ANY_CATEGORY);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        if ((piece->motion.x || piece->motion.y) && piece->id >= first && piece->id <= last &&
            mc__rects_meet(mc__piece_path(piece), area)) {
            *found = *piece;
            last = piece->id;
        }
    }
    return found->id != MC_ID_NONE;
}

uint32_t mc__ride(mc__probe *probe, mc_point *at, mc__rider rider)
{
    ride r = {.probe = probe, .at = *at, .rider = rider};
    mc_point carried = {0, 0}, missed = {0, 0};
    mc__piece piece;
    /* One that hangs reaches a little past its box. */
    if (rider.ground > 0 && ride_find(&r, mc__rect_grown(mc__probe_box(probe, r.at), 2, 1),
                                      rider.ground, rider.ground, &piece)) {
        r.motion = carried = piece.motion;
        missed = ride_carry(&r, carried);
    }
    for (int32_t id = 1; ride_find(&r, mc__probe_box(probe, r.at), id, INT32_MAX, &piece);
         id = piece.id + 1) {
        r.motion = piece.motion;
        /* A rider that was held back may be caught by its own platform. */
        ride_push(&r, piece, mc__same_point(piece.motion, carried) ? missed : piece.motion);
    }
    bool moved = !mc__same_point(r.at, *at);
    *at = r.at;
    if (moved)
        mc__probe_look(probe, *at);
    if ((moved || r.flags) && !probe->ended && !mc__probe_fits(probe, at->x, at->y))
        r.flags |= MC_EVENT_CRUSHED;
    return r.flags;
}

uint32_t mc__make_way(mc__probe *probe, mc_point *at, mc__rider rider, int32_t facing)
{
    uint32_t flags = probe->moving ? mc__ride(probe, at, rider) : 0;
    if (!(flags & MC_EVENT_CRUSHED) && !mc__probe_fits(probe, at->x, at->y))
        flags |= probe->ended ? MC_EVENT_STUCK : mc__unbury(probe, at, facing < 0 ? -1 : 1);
    mc__probe_go(probe, at, at->x, at->y);
    return flags;
}
