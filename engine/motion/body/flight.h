/* One tick of a free body's flight.
 *
 * Gravity and wind change the speed first. The body then follows a straight line (line.c) up to a
 * contact, finds which way the surface faces there (surface.c), responds (hit.c), and goes on along
 * a new line for what is left of the tick (tick.c). */
#ifndef MC_FLIGHT_H
#define MC_FLIGHT_H

#include <maskcast/move.h>

#include "base/rect.h"
#include "motion/controller.h"
#include "motion/subpixel.h"
#include "world/view.h"

/** A step of one pixel that a box could not take. */
typedef struct mc__contact {
    mc_rect box;
    mc_point step; /**< along one axis */
    int32_t id;    /**< what is in the way, or MC_ID_NONE if nothing is */
    bool one_way;  /**< it is only a one-way platform */
} mc__contact;

typedef struct mc__flight {
    mc_body *body;
    mc_body_options options;
    mc__view view;
    mc_events events;
    mc_point speed;
    mc_point pull; /**< wind and gravity */
    mc_fixed time; /**< the share of the tick that has passed */
    /** Solids have made their whole move before a body ticks. This is the part of the body's speed
     *  that their moves already stand for, and that it therefore does not travel. */
    mc_point carried;
    /** What must come off the square of the speed, to pay for height that the body did not earn. */
    int64_t owed;
    mc__contact hardest; /**< the hit that is reported */
    bool supported;      /**< it has met ground that it can rest on */
    mc_point drift;      /**< the speed there of a body that began the tick at rest */
} mc__flight;

/* Vectors of mc_fixed. */

static inline mc_fixed mc__dot(mc_point a, mc_point b)
{
    return mc__times(a.x, b.x) + mc__times(a.y, b.y);
}

static inline mc_point mc__scaled(mc_point a, mc_fixed factor)
{
    return (mc_point){mc__times(a.x, factor), mc__times(a.y, factor)};
}

static inline mc_point mc__plus(mc_point a, mc_point b)
{
    return (mc_point){a.x + b.x, a.y + b.y};
}

static inline int64_t mc__squared(mc_point a)
{
    return mc__point_dot(a, a);
}

/** Zeroes stay as they are. */
static inline mc_point mc__with_length(mc_point a, mc_fixed length)
{
    mc_fixed was = mc__max(mc__length(a.x, a.y), 1);
    return (mc_point){(mc_fixed)((int64_t)a.x * length / was),
                      (mc_fixed)((int64_t)a.y * length / was)};
}

/** The speed of something that moves so many pixels in a tick. */
static inline mc_point mc__pixels_as_speed(mc_point pixels)
{
    return (mc_point){mc__clamp((int64_t)pixels.x * MC_ONE, -MC_MAX_SPEED, MC_MAX_SPEED),
                      mc__clamp((int64_t)pixels.y * MC_ONE, -MC_MAX_SPEED, MC_MAX_SPEED)};
}

/** The part of `a` in the direction of a step. */
static inline mc_fixed mc__along(mc_point a, mc_point step)
{
    return a.x * step.x + a.y * step.y;
}

/** The normal of the one pixel's side that a step runs into. */
static inline mc_point mc__facing(mc_point step)
{
    return (mc_point){-step.x * MC_ONE, -step.y * MC_ONE};
}

/** How far a body is from the border of its pixel, in the direction of a step. */
static inline mc_fixed mc__to_border(const mc_body *body, mc_point step)
{
    return MC_ONE / 2 - mc__along((mc_point){body->remainder_x, body->remainder_y}, step);
}

static inline bool mc__flight_stops_at_a_hit(const mc__flight *flight)
{
    return flight->options.response == MC_RESPONSE_STOP ||
           flight->options.response == MC_RESPONSE_GO_BACK;
}

/** Tries one step of a free box, and adds what it touches or runs into to `*touched`. */
mc__contact mc__flight_try_step(const mc__flight *flight, mc_rect box, mc_point step,
                                uint32_t *touched);
/** Moves the body along a line up to the first contact, and returns the share that it covered. */
mc_fixed mc__flight_travel(mc__flight *flight, mc_point travel, mc__contact *contact);
/** Of the pixels in the way, the one nearest to the middle of the box's side. */
mc_point mc__flight_contact_pixel(const mc__flight *flight, const mc__contact *contact);

/** The normal of the surface that the eye sees at a contact. */
mc_point mc__flight_normal(const mc__flight *flight, const mc__contact *contact);

/** Responds to a contact. True if the body is left skimming the flat of a pixel stair: it still
 *  heads into that pixel, and must keep level until it is past. */
bool mc__flight_meet(mc__flight *flight, const mc__contact *contact);

/** Lets a body that rolls meet its ground as the tick starts. Left to its line, it would hop from
 *  stair to stair, and feel less friction on a slope than on the level. */
void mc__flight_roll(mc__flight *flight);

#endif
