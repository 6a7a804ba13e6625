/* What every style makes of the input, and of impulses. None of it reads the map. */
#ifndef MC_INTENT_H
#define MC_INTENT_H

#include "motion/controller.h"
#include "motion/subpixel.h"

/** Whether the dash button has just been pressed. */
static inline bool mc__read_dash(mc_actor *actor, const mc_controller *controller, uint32_t buttons)
{
    uint32_t held =
        buttons & MC_DASH && mc__can(controller, MC_ABILITY_DASH) ? MC_FLAG_DASH_HELD : 0;
    bool pressed = held & ~actor->flags;
    actor->flags = (uint8_t)((actor->flags & ~MC_FLAG_DASH_HELD) | held);
    return pressed;
}

/** Where a dash would go: as the actor is steered, or else the way that it faces. A dash of eight
 *  ways takes a stick's axis from half way out. */
static inline mc_point mc__dash_way(const mc_actor *actor, const mc_controller *controller,
                                    const mc_input *input)
{
    mc_fixed across = mc__input_x(input);
    int32_t down = controller->more.dash_ways == MC_WAYS_WITH_DIAGONALS ? mc__input_lean(input) : 0;
    if (down != 0)
        return (mc_point){mc__abs(across) > MC_ONE / 2 ? mc__sign(across) : 0, down};
    return (mc_point){across ? mc__sign(across) : actor->facing, 0};
}

/** For an actor whose mode has just become that. It has the speed that it will leave with. */
void mc__start_dash(mc_actor *actor, const mc_controller *controller, mc_point way);
/** The pixels that a dash goes in this tick. */
mc_point mc__dash_travel(const mc_actor *actor, const mc_controller *controller);
/** Counts that tick, and says whether it was the last. */
bool mc__dash_count_down(mc_actor *actor, const mc_controller *controller);

/** What is left of an impulse a tick later. The last of it is dropped, but under rules 2 not while
 *  impulses keep coming. */
static inline mc_fixed mc__fade(const mc_actor *actor, mc_fixed push, mc_fixed drag)
{
    if (mc__abs(push) < MC_ONE / 8 && !(actor->flags & MC_FLAG_PUSHED))
        return 0;
    return push - mc__times(push, drag);
}

#endif
