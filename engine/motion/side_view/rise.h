/* What the styles with gravity share. */
#ifndef MC_FLIGHT_H
#define MC_FLIGHT_H

#include "motion/probe/probe.h"

bool mc__flight_rise_anywhere(mc__probe *probe, mc_point *at, int32_t distance);

/** Rises by `distance`, slipping around a corner if it can. Says whether a ceiling stopped it. */
static inline bool mc__flight_rise(mc__probe *probe, mc_point *at, int32_t distance)
{
    if (!mc__probe_is_clear_along(probe, *at, -distance, distance + 1))
        return mc__flight_rise_anywhere(probe, at, distance);
    at->y -= distance;
    return false;
}

/** From a hang onto its ledge: up, and then across. */
void mc__flight_climb(mc__probe *probe, mc_point *at, mc_point ledge);

/** Ground or a spring, for soles that rest on `soles`. */
static inline mc__footing mc__footing_on(const mc__probe *probe, mc_point at, mc_rect soles)
{
    return mc__probe_may_meet(probe, at, MC_SPRING) &&
                   mc__view_overlap(&probe->view, soles, MC_SPRING, NULL)
               ? MC_FOOTING_SPRING
               : MC_FOOTING_GROUND;
}

#endif
