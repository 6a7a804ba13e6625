/* What happens to a box before it moves by itself: moving solids, and terrain drawn over it. */
#ifndef MC_RIDE_H
#define MC_RIDE_H

#include "motion/probe/probe.h"

/** How far an actor gives way in a squeeze; only under rules 2. */
static inline int32_t mc__ease_of(const mc_controller *controller)
{
    return mc__is_corrected(controller) ? mc__max(controller->tuning.corner_nudge, 4) : 0;
}

typedef struct mc__rider {
    int32_t ground;      /**< the solid that carries it, if that moves */
    int32_t step_height; /**< pushed sideways, it goes over bumps this tall */
    uint32_t blocking;   /**< MC_SOLID, and MC_ONE_WAY if that holds it */
    /** In a squeeze from above or below, it gives way by this much; first to the side of the sign.
     */
    int32_t ease;
    bool dropping; /**< a one-way platform that it has dropped into cannot get under it again */
} mc__rider;

/** Lets this tick's moving solids carry and push the box. Returns MC_EVENT_PUSHED and
 *  MC_EVENT_CRUSHED. */
uint32_t mc__ride(mc__probe *probe, mc_point *at, mc__rider rider);

/** Moves a box that is inside solid to the nearest free place, no further than it is wide or tall.
 *  Ties go upwards and then to `facing`. Returns MC_EVENT_FREED or MC_EVENT_STUCK. */
uint32_t mc__unbury(mc__probe *probe, mc_point *at, int32_t facing);

/** Both, as far as they are needed; the box then touches what is where it has come to be. */
uint32_t mc__make_way(mc__probe *probe, mc_point *at, mc__rider rider, int32_t facing);

#endif
