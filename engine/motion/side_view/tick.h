/* What the styles with gravity share. */
#ifndef MC_SIDE_VIEW_H
#define MC_SIDE_VIEW_H

#include "motion/probe/probe.h"

/** An mc__style's `tick`. */
uint32_t mc__side_view_tick(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events);
/** The reach of that tick, from the `sight` of the style's own moves, how far one of its steps may
 *  `climb` or descend, and how far `aside` it may be put: off a ledge, or onto one. */
mc__reach mc__side_view_reach(const mc_controller *controller, mc_point sight, int32_t climb,
                              int32_t aside);

/** How far past the box a grab finds the ledge of a face that leans back; only under rules 2. */
static inline int32_t mc__leaning_arm(const mc_controller *controller)
{
    return mc__is_corrected(controller) ? controller->tuning.height / 3 + 1 : 0;
}

/** How far a rise from `at` is first lifted onto a one-way slope that it has run into, as a fall
 *  is; only under rules 2. */
static inline int32_t mc__rise_lift(mc__probe *probe, mc_point at)
{
    const mc_controller *controller = probe->controller;
    return mc__is_corrected(controller) && controller->style->sunk_by
               ? controller->style->sunk_by(probe, at)
               : 0;
}

/** Rises by `distance`, slipping around a corner if it can. Says whether a ceiling stopped it. */
bool mc__rise(mc__probe *probe, mc_point *at, int32_t distance);

/** Ground or a trigger, for an actor that rests at `at`. */
static inline mc__footing mc__footing_on(const mc__probe *probe, mc_point at)
{
    return mc__probe_rests_on(probe, at, probe->controller->triggers) ? MC_FOOTING_TRIGGER
                                                                      : MC_FOOTING_GROUND;
}

/** The index of the transition that MC_FOOTING_TRIGGER stands for at `at`. */
int32_t mc__trigger_at(const mc__probe *probe, mc_point at);

#endif
