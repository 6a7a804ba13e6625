/* A style of movement: the order of its tick, and its contact moves.
 *
 * Proofs rest on this table. A contact move depends only on the position and its arguments, sees
 * the world only through the probe, and stops early once the probe has `ended`. */
#ifndef MC_STYLE_H
#define MC_STYLE_H

#include <maskcast/actor.h>

#include "base/bits.h"

typedef struct mc__probe mc__probe;

/** What the actor has under it after a contact move. */
typedef enum {
    MC_FOOTING_AIR,
    MC_FOOTING_GROUND,
    MC_FOOTING_TRIGGER, /**< ground that sets off a transition, such as a spring */
    MC_FOOTING_BLOCKED  /**< a step that was not taken */
} mc__footing;

/** How far the rules look and move, in pixels. A proof is wrong if one of these is too small. */
typedef struct mc__reach {
    mc_point sight;   /**< from the box: to either side, and under the soles or over the head */
    int32_t overhead; /**< further over the head than that */
    mc_point stride;  /**< of one tick, apart from a rise or a fall and from what a lift adds */
    int32_t hoist;    /**< the part of `stride.y` that goes only up, away from one-way platforms */
    int32_t snap;   /**< how far a fall is commonly lifted onto ground; it only steers the search */
    int32_t ascent; /**< over the highest ground */
    int32_t run; /**< the pixels that a tick may travel sideways, and that a slide may add again */
    int32_t climb; /**< how far one step may go up or down */
} mc__reach;

/** For a move of `pixels` more steps in a tick. */
static inline void mc__reach_add_steps(mc__reach *reach, int32_t pixels)
{
    reach->run += pixels;
    reach->stride.x += pixels;
    reach->stride.y += pixels * mc__max(reach->climb, 1);
}

typedef struct mc__style {
    /** All of a tick but what moving solids do to the actor. Returns the event flags. */
    uint32_t (*tick)(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events);
    /** One pixel of walking, in one of its `ways`. */
    mc__footing (*step)(mc__probe *probe, mc_point *at, mc_point direction);
    /** Whether a walker stays at rest here; it may still be on a hazard or a trigger. */
    bool (*stands)(mc__probe *probe, mc_point at);
    /** Bit i is set for each position (x, y + i) where it may stand, and where a fall may be
     *  stopped or turned aside. */
    uint32_t (*catches)(mc__probe *probe, int32_t x, int32_t y);
    /** `one_way` says whether the world has any one-way platform. */
    mc__reach (*reach)(const mc_controller *controller, bool one_way);

    /* The moves from here on are NULL for a style that lacks them. */

    /** What becomes of a walker at the start of a tick. */
    mc__footing (*settle)(mc__probe *probe, mc_point *at);
    /** Falls by `distance`, which may be 0. */
    mc__footing (*fall)(mc__probe *probe, mc_point *at, int32_t distance);
    /** How far the box has run into a one-way slope that it should be lifted onto, or 0. */
    int32_t (*sunk_by)(mc__probe *probe, mc_point at);
    /** Leaves the one-way platform underfoot, if that is all there is. */
    bool (*drop_through)(mc__probe *probe, mc_point *at);
    /** Whether the actor can hang here facing `side`, and where it would climb to. */
    bool (*grab)(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge);
    /** In the form of `catches`: at least the positions where `grab` holds for either side. */
    uint32_t (*grabs)(mc__probe *probe, int32_t x, int32_t y);
    /** How far the ground drops over MC_SLOPE_RUN pixels to the right. */
    int32_t (*slope)(mc__probe *probe, mc_point at);

    /** Where mc_actor_rays starts each: x is -1, 0 or 1 for the box's left column, middle or right
     *  column, and y is 0 for its soles or -1 for its top. */
    mc_point rays[3];
    int32_t ray_count;
    uint32_t abilities;  /**< those that it has the moves for */
    int32_t ways;        /**< it walks in this many of mc__way's directions */
    int32_t merge_shift; /**< the search merges walkers within squares 2^this pixels wide */
    bool has_body;       /**< terrain and solids stop its box, and not just the map's walls */
} mc__style;

extern const mc__style mc__platformer, mc__classic, mc__topdown;

#define MC_WAYS 4
#define MC_WAYS_WITH_DIAGONALS 8

/** Left, right, up and down, which is also the order of the buttons' bits; then the diagonals. */
static inline mc_point mc__way(int32_t index)
{
    static const mc_point ways[MC_WAYS_WITH_DIAGONALS] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                                          {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    return ways[index];
}

static inline uint32_t mc__way_buttons(mc_point way)
{
    return (way.x < 0   ? MC_LEFT
            : way.x > 0 ? MC_RIGHT
                        : 0) |
           (way.y < 0   ? MC_UP
            : way.y > 0 ? MC_DOWN
                        : 0);
}

#define MC_SLOPE_RUN 8
#define MC_SLOPE_MAX 30

/** A slope from the depths of the ground to the left and to the right, which count when they are
 *  less than `far`. Beside a wall or a cliff, the other side speaks for both. */
static inline int32_t mc__slope_between(int32_t left, int32_t right, int32_t far)
{
    bool has_left = mc__abs(left) < far, has_right = mc__abs(right) < far;
    if (has_left && has_right)
        return right - left;
    return has_left ? -2 * left : has_right ? 2 * right : 0;
}

#endif
