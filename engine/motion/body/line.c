/* A body's straight line, taken a pixel at a time. */
#include "motion/body/flight.h"
#include "motion/move.h"

/* A one-way slope rises by at most this much from one column to the next. */
#define LINE_SLOPE 2

static mc_rect line_soles(mc_rect box)
{
    return (mc_rect){box.x, box.y + box.h - 1, box.w, 1};
}

/* The row or column that a box enters by a step. */
static mc_rect line_entered(mc_rect box, mc_point step)
{
    if (step.x)
        return (mc_rect){step.x > 0 ? box.x + box.w : box.x - 1, box.y, 1, box.h};
    return (mc_rect){box.x, step.y > 0 ? box.y + box.h : box.y - 1, box.w, 1};
}

/* One-way platforms never block sideways, but a slope holds from above, and so stops a body that
 * runs into it from there. Returns that slope, or MC_ID_NONE. */
static int32_t line_slope_ahead(const mc__view *view, mc_rect box, int32_t side)
{
    mc_rect soles = line_soles(box);
    int32_t id;
    if (!mc__view_overlap(view, mc__rect_moved(soles, side, 0), MC_ONE_WAY, &id) ||
        mc__view_overlap(view, soles, MC_ONE_WAY, NULL))
        return MC_ID_NONE;
    uint64_t below = mc__view_ledges(view, box.x, box.w, soles.y + 1);
    uint64_t ahead = mc__view_ledges(view, box.x + side, box.w, soles.y + 1 - LINE_SLOPE);
    return below & mc__low_bits(LINE_SLOPE) && ahead & mc__low_bits(LINE_SLOPE) ? id : MC_ID_NONE;
}

mc__contact mc__flight_try_step(const mc__flight *flight, mc_rect box, mc_point step,
                                uint32_t *touched)
{
    const mc__view *view = &flight->view;
    uint32_t blocking = flight->options.blocking;
    mc__contact contact = {box, step, MC_ID_NONE, false};
    uint32_t ahead = mc__view_overlap(view, line_entered(box, step), MC_ANY_CATEGORY, NULL);
    if (!(ahead & blocking)) {
        *touched |= ahead;
        return contact;
    }
    mc_move move = {.box = box};
    contact.one_way = !(ahead & blocking & ~MC_ONE_WAY);
    contact.id = mc__move_along(view, &move, step.x, step.y,
                                contact.one_way ? blocking : blocking & ~MC_ONE_WAY);
    if (contact.one_way && step.x)
        contact.id = line_slope_ahead(view, box, step.x);
    *touched |= move.touched;
    return contact;
}

/* The line, as one axis sees it. */
typedef struct line_axis {
    mc_point step;
    mc_fixed length; /* never 0, so that it can divide */
    mc_fixed border; /* how far along `length` the next pixel begins */
    int32_t steps;   /* that are left to take */
} line_axis;

static line_axis line_start(const mc_body *body, mc_point step, mc_fixed travel, int32_t pixels)
{
    return (line_axis){step, travel ? mc__abs(travel) : 1, mc__to_border(body, step),
                       mc__abs(pixels)};
}

/* Negative if the line crosses the next border of `a` before that of `b`; 0 if both at once. */
static int32_t line_order(const line_axis *a, const line_axis *b)
{
    if (a->steps == 0 || b->steps == 0)
        return a->steps ? -1 : 1;
    return mc__sign((int64_t)a->border * b->length - (int64_t)b->border * a->length);
}

/* The remainder on an axis that travels, at the moment when the line reaches the border of
 * `blocked`. Like every remainder, it is odd. */
static mc_fixed line_remainder(const line_axis *axis, const line_axis *blocked)
{
    int64_t gone = (int64_t)axis->length * blocked->border / blocked->length;
    mc_fixed most = mc__subpixel_flush(1);
    return (axis->step.x + axis->step.y) *
           (mc__clamp(MC_ONE / 2 - axis->border + gone, -most, most) | 1);
}

/* Takes the steps of both axes in the line's order. Returns the axis that is blocked, or NULL. */
static const line_axis *line_walk(mc__flight *flight, line_axis *x, line_axis *y,
                                  mc__contact *contact)
{
    mc_rect *box = &flight->body->box;
    while (x->steps || y->steps) {
        int32_t order = line_order(x, y);
        line_axis *axis = order <= 0 ? x : y;
        uint32_t touched = 0;
        *contact = mc__flight_try_step(flight, *box, axis->step, &touched);
        if (contact->id != MC_ID_NONE && order == 0) {
            /* Exactly through a corner, the way round its other side is as good. */
            axis = y;
            touched = 0;
            *contact = mc__flight_try_step(flight, *box, axis->step, &touched);
        }
        flight->events.touched |= touched;
        if (contact->id != MC_ID_NONE)
            return axis;
        *box = mc__rect_moved(*box, axis->step.x, axis->step.y);
        axis->border += MC_ONE;
        axis->steps--;
    }
    return NULL;
}

mc_fixed mc__flight_travel(mc__flight *flight, mc_point travel, mc__contact *contact)
{
    mc_body *body = flight->body;
    mc_point end = {body->remainder_x, body->remainder_y};
    int32_t dx = mc__subpixel_advance(&end.x, travel.x),
            dy = mc__subpixel_advance(&end.y, travel.y);
    line_axis x = line_start(body, (mc_point){mc__sign(travel.x), 0}, travel.x, dx);
    line_axis y = line_start(body, (mc_point){0, mc__sign(travel.y)}, travel.y, dy);
    const line_axis *blocked = NULL;
    contact->id = MC_ID_NONE;
    if (mc__view_overlap(&flight->view, mc__rect_swept(body->box, dx, dy), MC_ANY_CATEGORY, NULL))
        blocked = line_walk(flight, &x, &y, contact);
    else
        body->box = mc__rect_moved(body->box, dx, dy);
    body->remainder_x = blocked && travel.x ? line_remainder(&x, blocked) : end.x;
    body->remainder_y = blocked && travel.y ? line_remainder(&y, blocked) : end.y;
    return blocked ? mc__clamp((int64_t)blocked->border * MC_ONE / blocked->length, 0, MC_ONE)
                   : MC_ONE;
}

/* Whether `area` has a pixel of what stopped a step. */
static bool line_stopped_in(const mc__flight *flight, const mc__contact *contact, mc_rect area)
{
    mc__pieces pieces;
    mc__pieces_begin(&pieces, &flight->view, area,
                     contact->one_way ? MC_ONE_WAY : flight->options.blocking & ~MC_ONE_WAY);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));)
        if (piece->id == contact->id && mc__piece_overlaps(piece, area))
            return true;
    return false;
}

mc_point mc__flight_contact_pixel(const mc__flight *flight, const mc__contact *contact)
{
    mc_rect side =
        line_entered(contact->one_way ? line_soles(contact->box) : contact->box, contact->step);
    /* Trims as much off both ends as still leaves a pixel in the way, which is then at an end. */
    int32_t wide = side.w > 1, tall = side.h > 1;
    for (int32_t trim = MC_MAX_SIDE / 2; trim > 0; trim /= 2) {
        mc_rect middle = mc__rect_grown(side, -trim * wide, -trim * tall);
        if (2 * trim < side.w * side.h && line_stopped_in(flight, contact, middle))
            side = middle;
    }
    if (line_stopped_in(flight, contact, (mc_rect){side.x, side.y, 1, 1}))
        return (mc_point){side.x, side.y};
    return (mc_point){side.x + side.w - 1, side.y + side.h - 1};
}
