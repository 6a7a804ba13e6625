/* What the styles with gravity share. */
#ifndef MC_FLIGHT_H
#define MC_FLIGHT_H

#include "motion/probe.h"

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

/** A slope from the depths of the ground to the left and to the right, which count when they are
 *  less than `far`. Beside a wall or a cliff, the other side speaks for both. */
static inline int32_t mc__slope_between(int32_t left, int32_t right, int32_t far)
{
    int32_t has_left = mc__abs(left) < far, has_right = mc__abs(right) < far;
    return (right * has_right - left * has_left) * (2 - (has_left & has_right));
}

/** Ground or a spring, for soles that rest on `soles`. */
static inline mc__footing mc__footing_on(const mc__probe *probe, mc_point at, mc_rect soles)
{
    return mc__probe_may_meet(probe, at, MC_SPRING) &&
                   mc__scene_overlap(&probe->scene, soles, MC_SPRING, NULL)
               ? MC_FOOTING_SPRING
               : MC_FOOTING_GROUND;
}

#endif
