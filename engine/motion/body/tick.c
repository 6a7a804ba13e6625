/* A free body's options, and the order of its tick. */
#include "base/support.h"
#include "motion/body/flight.h"
#include "motion/move.h"
#include "motion/probe/ride.h"

/* A tick has this many straight lines, and two more for each pixel of speed, since each may bring a
 * stair. Only a body that is wedged uses them all. */
#define BODY_LINES 8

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
    options.wind = mc__clamp(options.wind, -MC_MAX_SPEED, MC_MAX_SPEED);
    options.drag = mc__clamp(options.drag, 0, MC_ONE);
    return options;
}

/* Lets moving solids carry and push the body, and frees it from terrain that was drawn over it.
 * False if it is left without room. */
static bool body_make_way(mc__flight *flight)
{
    mc_body *body = flight->body;
    uint32_t blocking = flight->options.blocking;
    if (blocking & MC_SOLID) {
        mc_point from = {body->box.x + body->box.w / 2, body->box.y + body->box.h}, at = from;
        mc__probe probe;
        mc__probe_begin_box(&probe, &flight->view, NULL, (mc_point){body->box.w, body->box.h}, at);
        mc__rider rider = {.ground = body->ground, .step_height = 1, .blocking = blocking};
        flight->events.flags = mc__make_way(&probe, &at, rider, body->speed_x);
        flight->events.touched = probe.touched;
        body->box = mc__probe_box(&probe, at);
        if (!(flight->events.flags & MC_EVENT_FREED))
            flight->carried = mc__pixels_as_speed(mc__minus(at, from));
    }
    if (flight->events.flags & (MC_EVENT_CRUSHED | MC_EVENT_STUCK))
        return false;
    /* Nothing frees it from the other categories that may block it. */
    uint32_t inside = mc__view_overlap(&flight->view, body->box, MC_ANY_CATEGORY, NULL);
    bool stuck = inside & blocking & ~MC_ONE_WAY;
    flight->events.touched |= inside;
    flight->events.flags |= stuck ? MC_EVENT_STUCK : 0;
    return !stuck;
}

static void body_find_ground(mc__flight *flight)
{
    mc_world_hit hit;
    mc__view_sweep(&flight->view, flight->body->box, (mc_point){0, 1}, 1, flight->options.blocking,
                   &hit);
    flight->body->ground = flight->events.ground = hit.id;
    flight->events.ground_categories = hit.categories;
}

static mc_fixed body_speed_up(const mc_body_options *options, mc_fixed speed, mc_fixed pull)
{
    return mc__clamp((int64_t)mc__times(speed, MC_ONE - options->drag) + pull, -options->max_speed,
                     options->max_speed);
}

/* Follows one line for as much of the tick as it can. After `skimming` a contact, that line runs
 * level along the stair, as far as the next pixel. */
static void body_follow_line(mc__flight *flight, bool skimming, mc__contact *contact)
{
    mc_point speed = mc__minus(flight->speed, flight->carried), held = {0, 0};
    mc_fixed time = MC_ONE - flight->time;
    if (skimming) {
        held = contact->step.x ? (mc_point){speed.x, 0} : (mc_point){0, speed.y};
        speed = mc__minus(speed, held);
        mc_point onwards = {mc__sign(speed.x), mc__sign(speed.y)};
        int64_t to_next = mc__to_border(flight->body, onwards) + MC_ONE / 256;
        time = mc__clamp(to_next * MC_ONE / mc__max(mc__along(speed, onwards), 1) + 1, 0, time);
    }
    time = mc__times(time, mc__flight_travel(flight, mc__scaled(speed, time), contact));
    flight->time += time;
    held = mc__scaled(held, time);
    flight->owed += 2 * ((int64_t)flight->pull.x * held.x + (int64_t)flight->pull.y * held.y);
}

/* Stairs lift a body off its line. Slowing it to match keeps them from adding energy. */
static void body_pay_for_stairs(mc__flight *flight)
{
    if (flight->owed == 0)
        return;
    /* At the end of a tick, the arc is faster than its chord by half of the pull. */
    mc_point offset = mc__minus(mc__scaled(flight->pull, MC_ONE / 2), flight->carried);
    mc_point speed = mc__plus(flight->speed, offset);
    int64_t left = mc__squared(speed) - flight->owed;
    mc_fixed length = left > 0 ? (mc_fixed)mc__square_root((uint64_t)left) : 0;
    flight->speed = mc__minus(mc__with_length(speed, length), offset);
}

/* A solid that has pushed the body has hit it, even if the body's own line would lead clear. */
static void body_meet_pushers(mc__flight *flight)
{
    const mc_point steps[] = {{-mc__sign(flight->carried.x), 0}, {0, -mc__sign(flight->carried.y)}};
    for (int32_t i = 0; i < 2; i++) {
        if (steps[i].x == steps[i].y)
            continue;
        uint32_t touched = 0;
        mc__contact contact = mc__flight_try_step(flight, flight->body->box, steps[i], &touched);
        if (mc__along(mc_world_solid_motion(flight->view.world, contact.id), steps[i]) < 0)
            mc__flight_meet(flight, &contact);
    }
}

/* It keeps up with a solid that is moving away, or it could never come to lie on one. */
static void body_go_back(mc__flight *flight, mc_rect before)
{
    mc_point step = flight->hardest.step;
    int32_t away =
        mc__max(mc__along(mc_world_solid_motion(flight->view.world, flight->hardest.id), step), 0);
    mc_move move = {.box = before};
    if (away > 0)
        mc__move_along(&flight->view, &move, away * step.x, away * step.y,
                       flight->options.blocking);
    flight->body->box = move.box;
    flight->body->remainder_x = flight->body->remainder_y = 0;
}

static bool body_is_stopped(const mc__flight *flight)
{
    return flight->hardest.id != MC_ID_NONE && mc__flight_stops_at_a_hit(flight);
}

static void body_travel(mc__flight *flight)
{
    mc_rect before = flight->body->box;
    mc__contact contact;
    bool skimming = false;
    if (flight->events.flags & MC_EVENT_PUSHED)
        body_meet_pushers(flight);
    int32_t lines = BODY_LINES + 2 * (mc__abs(flight->speed.x) + mc__abs(flight->speed.y)) / MC_ONE;
    mc__flight_roll(flight);
    for (; lines > 0 && flight->time < MC_ONE && !body_is_stopped(flight); lines--) {
        body_follow_line(flight, skimming, &contact);
        skimming = contact.id != MC_ID_NONE && mc__flight_meet(flight, &contact);
    }
    body_pay_for_stairs(flight);
    if (body_is_stopped(flight) && flight->options.response == MC_RESPONSE_GO_BACK)
        body_go_back(flight, before);
}

static void body_fly(mc__flight *flight)
{
    mc_body *body = flight->body;
    const mc_body_options *options = &flight->options;
    mc_fixed most = mc__subpixel_flush(1);
    body->remainder_x = mc__clamp(body->remainder_x, -most, most);
    body->remainder_y = mc__clamp(body->remainder_y, -most, most);
    flight->pull = (mc_point){options->wind, options->gravity};
    flight->speed = (mc_point){body_speed_up(options, body->speed_x, options->wind),
                               body_speed_up(options, body->speed_y, options->gravity)};
    body_travel(flight);
    body->box.x = mc__confine(body->box.x);
    body->box.y = mc__confine(body->box.y);

    /* A falling body has no ground before it hits, even where its box is already flush. */
    if (body->ground != MC_ID_NONE || flight->hardest.id != MC_ID_NONE || flight->speed.y <= 0)
        body_find_ground(flight);
    mc_point slip = mc__minus(flight->speed, flight->drift);
    body->resting = flight->supported && body->ground != MC_ID_NONE && options->gravity > 0 &&
                    mc__length(slip.x, slip.y) <= options->rest_speed;
    body->speed_x = flight->speed.x;
    body->speed_y = flight->speed.y;
    if (body->resting) {
        /* The sideways remainder stays, so that slow pushes add up. */
        body->speed_x = body->speed_y = body->remainder_y = 0;
        flight->events.flags |= MC_EVENT_RESTED;
    }
}

static bool body_has_left_the_map(const mc__flight *flight)
{
    const mc_world *world = flight->view.world;
    mc_rect box = flight->body->box;
    bool comes_down = flight->options.gravity > 0 && world->top != MC_EDGE_KILL;
    return box.x + box.w <= 0 || box.x >= world->width || box.y >= world->height ||
           (box.y + box.h <= 0 && !comes_down);
}

/* Brings the middle of the box back into a map whose sides wrap. */
static void body_wrap(mc__flight *flight)
{
    mc_rect *box = &flight->body->box;
    int32_t middle = box->x + box->w / 2, shift = mc__wrapped(flight->view.world, middle) - middle;
    box->x += shift;
    flight->events.flags |= shift ? MC_EVENT_WRAPPED : 0;
}

static void body_report(const mc__flight *flight, mc_events *events)
{
    *events = flight->events;
    if (flight->hardest.id == MC_ID_NONE)
        return;
    mc_point pixel = mc__flight_contact_pixel(flight, &flight->hardest);
    events->hit_id = flight->hardest.id;
    events->hit_pixel = (mc_point){mc__wrapped(flight->view.world, pixel.x), pixel.y};
    events->hit_categories =
        mc__view_overlap(&flight->view, (mc_rect){pixel.x, pixel.y, 1, 1}, MC_ANY_CATEGORY, NULL);
}

uint32_t mc_body_tick(mc_body *body, const mc_body_options *options, const mc_world *world,
                      mc_events *events)
{
    mc__flight flight = {.body = body,
                         .options = body_read_options(options),
                         .view = {.world = world, .ignored = body->ignored}};
    body->box =
        (mc_rect){mc__confine(body->box.x), mc__confine(body->box.y),
                  mc__clamp(body->box.w, 1, MC_MAX_SIDE), mc__clamp(body->box.h, 1, MC_MAX_SIDE)};
    if (body_make_way(&flight)) {
        if (body->resting)
            body_find_ground(&flight);
        bool struck = flight.events.flags & MC_EVENT_PUSHED;
        if (!body->resting || body->ground == MC_ID_NONE || body->speed_x || body->speed_y ||
            struck)
            body_fly(&flight);
    }
    body_wrap(&flight);
    if (body_has_left_the_map(&flight))
        flight.events.flags |= MC_EVENT_LEFT_MAP;
    if (events)
        body_report(&flight, events);
    return flight.events.flags;
}
