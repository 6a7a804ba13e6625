/* The actor in a view, which for a level includes its platforms, doors, goals and items. */
#ifndef MC_ACTOR_PRIVATE_H
#define MC_ACTOR_PRIVATE_H

#include "motion/probe/probe.h"

#include <string.h>

void mc__actor_place(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                     mc_point at);

/** A tick by the style's own rules, wherever the actor is. */
uint32_t mc__full_tick(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                       mc_input input, mc_events *events);

#define MC_DECLINED UINT32_MAX

/** The part of the input that matters on bare terrain. It fits in one register. */
typedef struct mc__plain_input {
    uint32_t buttons;
    mc_fixed stick_x;
} mc__plain_input;

/** The same result sooner, or else MC_DECLINED. It may then have changed the actor's fields before
 *  `push_x`, and nothing else. */
uint32_t mc__plain_tick(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                        mc__plain_input input, mc_events *events);
/** Works out whether a controller's tuning suits the short cut, and the figures that it needs. */
void mc__plain_prepare(mc_controller *controller);

/** The short cut, with the actor put back if it declines. */
static MC_ALWAYS_INLINE uint32_t mc__try_plain_tick(mc_actor *actor,
                                                    const mc_controller *controller,
                                                    const mc_world *world, mc_input input,
                                                    mc_events *events)
{
    unsigned char before[offsetof(mc_actor, push_x)];
    memcpy(before, actor, sizeof before);
    uint32_t flags = mc__plain_tick(actor, controller, world,
                                    (mc__plain_input){input.buttons, input.stick_x}, events);
    if (MC_UNLIKELY(flags == MC_DECLINED))
        memcpy(actor, before, sizeof before);
    return flags;
}

/** The one test of what is standable: an idle actor stays there, alive. */
bool mc__can_stand(mc__probe *probe, mc_point at);
/** Bit i says whether the actor can stand at (x, y + i). Moves the probe's window. */
uint32_t mc__standable_column(mc__probe *probe, int32_t x, int32_t y);

#endif
