/* What a contact does to a body. */
#include "motion/body/flight.h"

/* A body gets over a pixel stair that is up to this high. */
#define HIT_STAIR 2
/* It rolls while its speed into the ground is at most that of this many ticks of falling. */
#define HIT_ROLL 3

static mc_point hit_speed_of(const mc_world *world, int32_t id)
{
    return mc__pixels_as_speed(mc_world_solid_motion(world, id));
}

/* Whether a surface faces more up (-1) or down (1) than sideways. */
static bool hit_faces(mc_point normal, int32_t down)
{
    return down * normal.y >= mc__abs(normal.x);
}

/* The part of a vector that runs along a surface. */
static mc_point hit_tangent(mc_point vector, mc_point normal)
{
    return mc__minus(vector, mc__scaled(normal, mc__dot(vector, normal)));
}

/* A speed with `outwards` more along the normal, kept short enough for no sum to overflow. */
static mc_point hit_joined(mc_point speed, mc_point normal, mc_fixed outwards)
{
    return mc__shorten(mc__plus(speed, mc__scaled(normal, outwards)), 2 * MC_MAX_SPEED);
}

/* The speed at which a body leaves a surface that it came `into`. A tick's line is a chord of the
 * true arc, whose speed is the line's only halfway through the tick. Allowing for that, before the
 * hit and after it, is what lets an elastic body keep its height. */
static mc_fixed hit_rebound(const mc__flight *flight, mc_point normal, mc_fixed into)
{
    int32_t response = flight->options.response;
    if (response != MC_RESPONSE_BOUNCE_AXIS && response != MC_RESPONSE_BOUNCE_NORMAL)
        return 0;
    mc_fixed elastic = into + mc__times(mc__dot(flight->pull, normal), MC_ONE - 2 * flight->time);
    return mc__times(mc__max(elastic, 0), flight->options.bounce);
}

static void hit_report(mc__flight *flight, const mc__contact *contact, mc_point normal,
                       mc_fixed into)
{
    mc_events *events = &flight->events;
    if (!hit_faces(normal, -1))
        events->flags |= hit_faces(normal, 1) ? MC_EVENT_HIT_CEILING : MC_EVENT_HIT_WALL;
    else if (flight->body->ground == MC_ID_NONE)
        events->flags |= MC_EVENT_LANDED;
    if (into > events->impact_speed) {
        flight->hardest = *contact;
        events->impact_speed = into;
        events->normal_x = normal.x;
        events->normal_y = normal.y;
    }
}

/* Responds to a surface, and says whether the body was moving into it. */
static bool hit_respond(mc__flight *flight, const mc__contact *contact, mc_point normal)
{
    mc_point surface = hit_speed_of(flight->view.world, contact->id);
    mc_point speed = mc__minus(flight->speed, surface);
    mc_fixed into = -mc__dot(speed, normal);
    /* The surface is already where it will be when the tick ends. */
    flight->carried =
        hit_joined(hit_tangent(flight->carried, normal), normal, mc__dot(surface, normal));
    bool stops = mc__flight_stops_at_a_hit(flight);
    mc_fixed kept = stops ? 0 : MC_ONE - flight->options.friction;
    if (hit_faces(normal, -1) || (stops && contact->step.y > 0)) {
        flight->supported = true;
        flight->drift = mc__plus(surface, mc__scaled(hit_tangent(flight->pull, normal), kept));
    }
    if (into <= 0)
        return false;

    mc_point along = hit_tangent(speed, normal);
    if (stops || into > flight->events.impact_speed) /* the stairs of one slope are one hit */
        along = mc__scaled(along, kept);
    mc_fixed back = hit_rebound(flight, normal, into);
    flight->speed = hit_joined(mc__plus(surface, along), normal, back);
    flight->events.flags |= back > flight->options.rest_speed / 2 ? MC_EVENT_BOUNCED : 0;
    hit_report(flight, contact, normal, into);
    return true;
}

/* Shifts the body in the direction `aside` until its blocked step is free. False if the stair is
 * too high for that, or the body too slow to rise so far. */
static bool hit_get_over(mc__flight *flight, const mc__contact *contact, mc_point aside)
{
    mc_body *body = flight->body;
    mc_rect box = body->box;
    mc_point speed = mc__minus(flight->speed, flight->carried);
    uint32_t touched = 0, ahead = 0;
    for (int32_t i = 0; i < HIT_STAIR; i++) {
        mc_fixed shift = mc__to_border(body, aside) + i * MC_ONE;
        int64_t owed = flight->owed - 2 * (int64_t)mc__along(flight->pull, aside) * shift;
        if (owed > mc__squared(speed) ||
            mc__flight_try_step(flight, box, aside, &touched).id != MC_ID_NONE)
            return false;
        box = mc__rect_moved(box, aside.x, aside.y);
        if (mc__flight_try_step(flight, box, contact->step, &ahead).id == MC_ID_NONE) {
            body->box = box;
            *(aside.x ? &body->remainder_x : &body->remainder_y) =
                mc__subpixel_flush(-aside.x - aside.y);
            flight->owed = owed;
            flight->events.touched |= touched;
            return true;
        }
    }
    return false;
}

/* A body that only the wind holds to a wall has not hit it, and falls on freely. Such a body is no
 * faster than the wind makes it in one pixel and one tick. */
static bool hit_lean(mc__flight *flight, const mc__contact *contact)
{
    mc_fixed wall = hit_speed_of(flight->view.world, contact->id).x;
    mc_fixed into = (flight->speed.x - wall) * contact->step.x;
    mc_fixed wind = mc__max(flight->pull.x * contact->step.x, 0);
    bool leans = into > 0 && into <= wind + (int64_t)mc__square_root((uint64_t)wind * 2 * MC_ONE);
    if (leans)
        flight->speed.x = flight->carried.x = wall;
    return leans;
}

bool mc__flight_meet(mc__flight *flight, const mc__contact *contact)
{
    mc_point step = contact->step;
    if (hit_lean(flight, contact))
        return false;
    if (flight->options.response == MC_RESPONSE_STOP) {
        if (hit_respond(flight, contact, mc__flight_normal(flight, contact)))
            return false;
    } else if (flight->options.response == MC_RESPONSE_BOUNCE_NORMAL) {
        mc_point normal = mc__flight_normal(flight, contact);
        hit_respond(flight, contact, normal);
        if (mc__along(mc__minus(flight->speed, flight->carried), step) <= 0)
            return false;
        /* It is leaving the surface, but a stair of it is in the way: the flat or the rise. */
        mc_point aside =
            step.x ? (mc_point){0, mc__sign(normal.y)} : (mc_point){mc__sign(normal.x), 0};
        if (-mc__along(normal, step) > mc__along(normal, aside))
            return true;
        if (mc__along(normal, aside) > 0 && hit_get_over(flight, contact, aside))
            return false;
    }
    hit_respond(flight, contact, mc__facing(step));
    return false;
}

void mc__flight_roll(mc__flight *flight)
{
    mc_body *body = flight->body;
    if (flight->options.response != MC_RESPONSE_BOUNCE_NORMAL || body->ground == MC_ID_NONE)
        return;
    uint32_t touched = 0;
    mc__contact contact = mc__flight_try_step(flight, body->box, (mc_point){0, 1}, &touched);
    if (contact.id == MC_ID_NONE)
        return;
    mc_point normal = mc__flight_normal(flight, &contact);
    mc_point speed = mc__minus(flight->speed, hit_speed_of(flight->view.world, contact.id));
    bool gentle = mc__dot(speed, normal) >= HIT_ROLL * mc__dot(flight->pull, normal);
    if (gentle && hit_faces(normal, -1) && hit_respond(flight, &contact, normal))
        flight->events.touched |= touched;
}
