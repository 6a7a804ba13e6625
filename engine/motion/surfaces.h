/* Ice, belts and water, as they act on a walker. They change its speed, but never where it can
 * step, so the bound needs to know nothing of them. */
#ifndef MC_SURFACES_H
#define MC_SURFACES_H

#include "motion/probe/probe.h"

uint32_t mc__find_surfaces(const mc__probe *probe, mc_point at);

/** Those that act on a walker here: with gravity the ones underfoot, and water at its middle. */
static inline uint32_t mc__surfaces_at(const mc__probe *probe, mc_point at)
{
    uint32_t surfaces = probe->controller->surfaces;
    return surfaces && mc__probe_may_meet(probe, at, surfaces) ? mc__find_surfaces(probe, at) : 0;
}

static inline const mc__grip *mc__grip_on(const mc_controller *controller, uint32_t surfaces)
{
    return surfaces & MC_WATER ? &controller->in_water
           : surfaces & MC_ICE ? &controller->on_ice
                               : &controller->on_ground;
}

/** -1 for left, 1 for right, and 0 for neither belt or both. */
static inline int32_t mc__belt_side(uint32_t surfaces)
{
    return ((surfaces & MC_BELT_RIGHT) != 0) - ((surfaces & MC_BELT_LEFT) != 0);
}

/** The pixels that a belt carries the actor in this tick. */
int32_t mc__belt_travel(mc_actor *actor, const mc_controller *controller, uint32_t surfaces);

#endif
