/* Free bodies, on top of the move call. */
#include <maskcast/move.h>

#include "base/support.h"
#include "motion/probe/ride.h"
#include "motion/subpixel.h"

/* A normal is measured this far around the box. */
#define BODY_LOOK 4
/* A one-way slope rises by at most this much from one column to the next. */
#define BODY_SLOPE 2

typedef struct body_tick {
    mc_body *body;
    mc_body_options options;
    mc__view view;
    mc_events events;
} body_tick;

void mc_body_options_init(mc_body_options *options, size_t size)
{
    mc_body_options defaults = {.size = sizeof defaults,
                                .response = MC_RESPONSE_BOUNCE_NORMAL,
                                .blocking = MC_SOLID | MC_ONE_WAY,
                                .gravity = MC_FIXED(0.3),
                                .max_speed = MC_FIXED(32),
                                .bounce = MC_FIXED(0.5),
                                .friction = MC_FIXED(0.2),
                                .rest_speed = MC_FIXED(0.75)};
    mc__init_sized(options, size, &defaults);
}

static mc_body_options body_read_options(const mc_body_options *given)
{
    mc_body_options options;
    mc_body_options_init(&options, sizeof options);
    if (given)
        mc__copy_sized(&options, given);
    options.gravity = mc__clamp(options.gravity, -MC_MAX_SPEED, MC_MAX_SPEED);
    options.max_speed = mc__clamp(options.max_speed, 0, MC_MAX_SPEED);
    options.bounce = mc__clamp(options.bounce, 0, MC_ONE);
    options.friction = mc__clamp(options.friction, 0, MC_ONE);
    return options;
}

/* The normal where the box has hit something in the direction `step`: away from the nearby places
 * where it would not fit. */
static mc_point body_normal(const body_tick *t, mc_point step)
{
    mc_rect box = t->body->box;
    uint32_t surface = t->options.blocking;
    if (!mc__view_overlap(&t->view, mc__rect_moved(box, step.x, step.y), surface & ~MC_ONE_WAY,
                          NULL))
        box = (mc_rect){box.x, box.y + box.h - 1, box.w, 1}; /* only the soles meet a one-way */
    else
        surface &= ~MC_ONE_WAY;
    mc__probe probe = {.view = t->view, .width = box.w, .height = box.h};
    mc_point sum = {0, 0};
    for (int32_t dx = -BODY_LOOK; dx <= BODY_LOOK; dx++) {
        uint32_t blocked =
            mc__probe_overlaps(&probe, surface, box.x + box.w / 2 + dx, box.y + box.h - BODY_LOOK);
        if (surface & MC_ONE_WAY)
            blocked |= ~blocked + 1; /* all that is under a platform's top counts */
        for (int32_t dy = -BODY_LOOK; dy <= BODY_LOOK; dy++)
            if (blocked >> (dy + BODY_LOOK) & 1 && dx * dx + dy * dy <= BODY_LOOK * (BODY_LOOK + 1))
                sum = (mc_point){sum.x - dx, sum.y - dy};
    }
    if (sum.x * step.x + sum.y * step.y >= 0)
        return (mc_point){-step.x * MC_ONE, -step.y * MC_ONE};
    int64_t length = mc__length(sum.x * MC_ONE, sum.y * MC_ONE);
    return (mc_point){(mc_fixed)((int64_t)sum.x * MC_ONE * MC_ONE / length),
                      (mc_fixed)((int64_t)sum.y * MC_ONE * MC_ONE / length)};
}

/* Responds to a hit in the direction `step`. */
static void body_respond(body_tick *t, mc_point step)
{
    mc_body *body = t->body;
    const mc_body_options *options = &t->options;
    mc_point normal = {-step.x * MC_ONE, -step.y * MC_ONE};
    if (options->response == MC_RESPONSE_BOUNCE_NORMAL) {
        mc_point smooth = body_normal(t, step);
        /* Leaving the smooth surface, it has only clipped one of its pixels. */
        if (mc__times(body->speed_x, smooth.x) + mc__times(body->speed_y, smooth.y) < 0)
            normal = smooth;
    }
    mc_fixed into = -mc__times(body->speed_x, normal.x) - mc__times(body->speed_y, normal.y);
    if (into <= 0)
        return;
    /* This tick's gravity did not get to move the body, so it must not come back as speed. */
    mc_fixed earned = mc__max(into - mc__max(-mc__times(options->gravity, normal.y), 0), 0);
    bool bounces = options->response == MC_RESPONSE_BOUNCE_AXIS ||
                   options->response == MC_RESPONSE_BOUNCE_NORMAL;
    mc_fixed back = bounces ? mc__times(earned, options->bounce) : 0;
    mc_fixed kept = MC_ONE - options->friction;
    body->speed_x =
        mc__times(body->speed_x + mc__times(into, normal.x), kept) + mc__times(back, normal.x);
    body->speed_y =
        mc__times(body->speed_y + mc__times(into, normal.y), kept) + mc__times(back, normal.y);
    if (into > t->events.impact_speed) {
        t->events.impact_speed = into;
        t->events.normal_x = normal.x;
        t->events.normal_y = normal.y;
    }
    t->events.flags |= back > options->rest_speed / 2 ? MC_EVENT_BOUNCED : 0;
}

/* One-way platforms never block sideways, but a slope holds from above, and so stops a body that
 * runs into it from there. Returns how much of `dx` comes before that. */
static int32_t body_room_before_slope(const body_tick *t, int32_t dx)
{
    mc_rect box = t->body->box, soles = {box.x, box.y + box.h - 1, box.w, 1};
    int32_t side = mc__sign(dx);
    if (!(t->options.blocking & MC_ONE_WAY) ||
        !mc__view_overlap(&t->view, mc__rect_swept(soles, dx, 0), MC_ONE_WAY, NULL))
        return dx;
    for (int32_t room = 0; room != dx; room += side) {
        uint64_t below = mc__view_ledges(&t->view, box.x + room, box.w, soles.y + 1);
        uint64_t ahead =
            mc__view_ledges(&t->view, box.x + room + side, box.w, soles.y + 1 - BODY_SLOPE);
        if (below & mc__low_bits(BODY_SLOPE) && ahead & mc__low_bits(BODY_SLOPE) &&
            !mc__view_overlap(&t->view, mc__rect_moved(soles, room, 0), MC_ONE_WAY, NULL) &&
            mc__view_overlap(&t->view, mc__rect_moved(soles, room + side, 0), MC_ONE_WAY, NULL))
            return room;
    }
    return dx;
}

/* Moves along one axis, and says whether something was hit. */
static bool body_move(body_tick *t, int32_t dx, int32_t dy)
{
    mc_body *body = t->body;
    mc_move move;
    if (dx == 0 && dy == 0)
        return false;
    int32_t room = dx ? body_room_before_slope(t, dx) : 0;
    mc_world_move(t->view.world, &body->box, room, dy, t->options.blocking, &move);
    t->events.touched |= move.touched;
    if (move.sides == 0 && room == dx)
        return false;
    *(dx ? &body->remainder_x : &body->remainder_y) = mc__subpixel_flush(mc__sign(dx + dy));
    if (dy > 0 && body->ground == MC_ID_NONE)
        t->events.flags |= MC_EVENT_LANDED;
    t->events.flags |= dx ? MC_EVENT_HIT_WALL : dy < 0 ? MC_EVENT_HIT_CEILING : 0;
    body_respond(t, (mc_point){mc__sign(dx), mc__sign(dy)});
    return true;
}

static void body_find_ground(body_tick *t)
{
    mc_world_hit hit;
    mc__view_sweep(&t->view, t->body->box, (mc_point){0, 1}, 1, t->options.blocking, &hit);
    t->body->ground = t->events.ground = hit.id;
    t->events.ground_categories = hit.categories;
}

static void body_fly(body_tick *t)
{
    mc_body *body = t->body;
    mc_fixed most = t->options.max_speed;
    mc_rect before = body->box;
    body->resting = 0;
    body->speed_x = mc__clamp(body->speed_x, -most, most);
    body->speed_y = mc__clamp((int64_t)body->speed_y + t->options.gravity, -most, most);
    int32_t dx = mc__subpixel_advance(&body->remainder_x, body->speed_x);
    int32_t dy = mc__subpixel_advance(&body->remainder_y, body->speed_y);
    bool hit = body_move(t, dx, 0);
    hit |= body_move(t, 0, dy);
    if (hit && t->options.response == MC_RESPONSE_GO_BACK) {
        body->box = before;
        body->speed_x = body->speed_y = body->remainder_x = body->remainder_y = 0;
    }
    body_find_ground(t);
    /* It rests only on ground that faces more up than sideways. */
    if (hit && body->ground != MC_ID_NONE && t->options.gravity > 0 &&
        -t->events.normal_y >= mc__abs(t->events.normal_x) &&
        mc__length(body->speed_x, body->speed_y) <= t->options.rest_speed) {
        body->speed_x = body->speed_y = body->remainder_x = body->remainder_y = 0;
        body->resting = 1;
        t->events.flags |= MC_EVENT_RESTED;
    }
}

static void body_make_way(body_tick *t)
{
    mc_rect *box = &t->body->box;
    mc_point at = {box->x + box->w / 2, box->y + box->h};
    mc__probe probe;
    mc__probe_begin_box(&probe, &t->view, NULL, (mc_point){box->w, box->h}, at);
    mc__rider rider = {t->body->ground, 1, t->options.blocking};
    t->events.flags = mc__make_way(&probe, &at, rider, t->body->speed_x);
    t->events.touched = probe.touched;
    *box = mc__probe_box(&probe, at);
}

uint32_t mc_body_tick(mc_body *body, const mc_body_options *options, const mc_world *world,
                      mc_events *events)
{
    body_tick t = {body, body_read_options(options), {.world = world}, {0}};
    body->box =
        (mc_rect){mc__confine(body->box.x), mc__confine(body->box.y),
                  mc__clamp(body->box.w, 1, MC_MAX_SIDE), mc__clamp(body->box.h, 1, MC_MAX_SIDE)};
    if (t.options.blocking & MC_SOLID)
        body_make_way(&t);
    if (!(t.events.flags & (MC_EVENT_CRUSHED | MC_EVENT_STUCK))) {
        if (body->resting)
            body_find_ground(&t);
        if (!body->resting || body->ground == MC_ID_NONE || body->speed_x || body->speed_y)
            body_fly(&t);
    }
    if (events)
        *events = t.events;
    return t.events.flags;
}
