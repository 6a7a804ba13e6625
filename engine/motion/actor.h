/* The actor in a view, which for a level includes its platforms, doors, goals and items. */
#ifndef MC_ACTOR_PRIVATE_H
#define MC_ACTOR_PRIVATE_H

#include "motion/probe/probe.h"

#include <string.h>

void mc__actor_place(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                     mc_point at);

/** The same, but it keeps its facing and knows which buttons were held. */
void mc__actor_put_at_rest(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                           mc_point at);

/** A tick by the style's own rules, wherever the actor is. */
uint32_t mc__full_tick(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                       mc_input input, mc_events *events);

/** The fast tick, with the actor put back if it declines. It takes no rider of a solid. */
static inline uint32_t mc__try_fast_tick(mc_actor *actor, const mc_controller *controller,
                                         const mc__view *view, const mc_input *input,
                                         mc_events *events)
{
    if (actor->mode > MC_MODE_FALL || !controller->fast_ticks[actor->mode] || actor->ground > 0 ||
        actor->belt_remainder || actor->flags & (MC_FLAG_LET_GO | MC_FLAG_DASH_HELD))
        return MC_DECLINED;
    unsigned char before[offsetof(mc_actor, timer)];
    memcpy(before, actor, sizeof before);
    uint32_t flags = controller->fast_ticks[actor->mode](actor, controller, view, input, events);
    if (flags == MC_DECLINED)
        memcpy(actor, before, sizeof before);
    return flags;
}

static inline uint32_t mc__actor_tick(mc_actor *actor, const mc_controller *controller,
                                      const mc__view *view, const mc_input *input,
                                      mc_events *events)
{
    uint32_t flags = mc__try_fast_tick(actor, controller, view, input, events);
    return flags != MC_DECLINED ? flags : mc__full_tick(actor, controller, view, *input, events);
}

/** The same for a game that may change controllers without saying so. See change.c. */
uint32_t mc__watchful_tick(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                           const mc_input *input, mc_events *events);

/** The one test of what is standable: an idle actor stays there, alive. */
bool mc__can_stand(mc__probe *probe, mc_point at);
/** Bit i says whether the actor can stand at (x, y + i). Moves the probe's window. */
uint32_t mc__standable_column(mc__probe *probe, int32_t x, int32_t y);

#endif
