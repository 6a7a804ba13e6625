/* What the parts of the platformer's short cut share. See plain.c. */
#ifndef MC_PLAIN_H
#define MC_PLAIN_H

#include "motion/actor.h"
#include "motion/probe/columns.h"
#include "motion/side_view/tick.h"

/* The window is 16 columns of 32 positions. The actor starts in row MC_PLAIN_ROW of one of the
 * middle columns, the lanes. It may meet ground up to MC_PLAIN_CLIMB rows from there, in any lane:
 * all that the rules then look at is in the window too.
 *
 *     . . . . 0 1 2 3 4 5 6 7 . . . .
 *     look    lanes           look     */
#define MC_PLAIN_ROW 16
#define MC_PLAIN_CLIMB 7
#define MC_PLAIN_LOOK (MC_SLOPE_RUN / 2)
#define MC_PLAIN_LANES (MC_BOX_COLUMNS - 2 * MC_PLAIN_LOOK)

typedef struct mc__plain_window {
    uint32_t columns[MC_BOX_COLUMNS];
    int32_t lane; /**< where the actor starts */
} mc__plain_window;

/** The lane to start in, so that a move at about this speed ends in one too. */
static inline int32_t mc__plain_lane(const mc_actor *actor)
{
    return (MC_PLAIN_LANES / 2 - 1 - (actor->speed_x >> 17)) & (MC_PLAIN_LANES - 1);
}

/** Whether a flier's move keeps to the terrain that a view can read. */
static inline bool mc__plain_is_short(mc_point move)
{
    return (uint32_t)(move.x + MC_PLAIN_LANES) <= 2 * MC_PLAIN_LANES &&
           (uint32_t)(move.y + MC_PLAIN_ROW) < MC_WINDOW;
}

/** Where a box kernel reads the terrain for the actor's own column of the window. */
typedef struct mc__plain_view {
    const uint64_t *upper;
    int32_t stride, shift;
} mc__plain_view;

/** The tick of a walker and that of a flier, for a controller that is `in_lanes`. */
typedef uint32_t mc__plain_kernel(mc_actor *restrict actor, const mc_controller *controller,
                                  mc__plain_view view, mc__plain_input input, mc_events *events);
mc__plain_kernel mc__plain_walk_avx2, mc__plain_fly_avx2;

static MC_ALWAYS_INLINE void mc__plain_steer(mc_actor *actor, const mc_controller *controller,
                                             mc__plain_input input)
{
    flight_steer(actor, controller, (mc_input){.buttons = input.buttons, .stick_x = input.stick_x});
}

/** Steers a walker, and returns how far it wants to go. */
static MC_ALWAYS_INLINE int32_t mc__plain_pace(mc_actor *actor, const mc_controller *controller,
                                               mc__plain_input input)
{
    mc__plain_steer(actor, controller, input);
    return flight_walking_pace(actor, controller, actor->speed_x);
}

/** The same for a flier. Adds the events of a jump to `*flags`. */
static MC_ALWAYS_INLINE mc_point mc__plain_aim(mc_actor *actor, const mc_controller *controller,
                                               mc__plain_input input, uint32_t *flags)
{
    mc__plain_steer(actor, controller, input);
    int32_t dx = mc__subpixel_advance(&actor->remainder_x, actor->speed_x);
    mc__wish wish = flight_read_jump(actor, controller, input.buttons);
    return (mc_point){dx, flight_phase_step(actor, controller, wish, input.buttons, flags)};
}

/** Ends a tick on the ground, `dy` lower than it began. */
static MC_ALWAYS_INLINE uint32_t mc__plain_stand(mc_actor *actor, const mc_controller *controller,
                                                 int32_t dy, int32_t slope, uint32_t flags,
                                                 mc_events *events)
{
    actor->y += dy;
    actor->slope = (int16_t)slope;
    actor->ground = MC_ID_TERRAIN;
    if (events) {
        *events =
            (mc_events){.flags = flags, .ground = MC_ID_TERRAIN, .ground_categories = MC_SOLID};
        mc__report_slope(events, controller, slope);
    }
    return flags;
}

/** Ends it in the air. */
static MC_ALWAYS_INLINE uint32_t mc__plain_hover(mc_actor *actor, int32_t dy, uint32_t flags,
                                                 mc_events *events)
{
    actor->y += dy;
    actor->slope = 0;
    actor->ground = MC_ID_NONE;
    if (events)
        *events = (mc_events){.flags = flags};
    return flags;
}

#endif
