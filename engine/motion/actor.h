/* The actor in a scene, which for a level includes its platforms, doors, goals and items. */
#ifndef MC_ACTOR_PRIVATE_H
#define MC_ACTOR_PRIVATE_H

#include "motion/probe.h"

void mc__actor_place(mc_actor *actor, const mc_controller *controller, const mc__scene *scene,
                     mc_point at);

/** A tick by the style's own rules, wherever the actor is. */
uint32_t mc__full_tick(mc_actor *actor, const mc_controller *controller, const mc__scene *scene,
                       mc_input input, mc_events *events);

#define MC_DECLINED UINT32_MAX

/** The same result sooner, for a tuning that suits it. Or else it changes nothing, and returns
 *  MC_DECLINED. */
uint32_t mc__plain_tick(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                        mc_input input, mc_events *events);
bool mc__plain_suits(const mc_controller *controller);

static inline uint32_t mc__actor_tick(mc_actor *actor, const mc_controller *controller,
                                      const mc__scene *scene, mc_input input, mc_events *events)
{
    uint32_t flags = mc__plain_tick(actor, controller, scene->world, input, events);
    return flags != MC_DECLINED ? flags : mc__full_tick(actor, controller, scene, input, events);
}

/** The one test of what is standable: an idle actor stays there, alive. */
bool mc__can_stand(mc__probe *probe, mc_point at);
/** Bit i says whether the actor can stand at (x, y + i). Moves the probe's window. */
uint32_t mc__standable_column(mc__probe *probe, int32_t x, int32_t y);

#endif
