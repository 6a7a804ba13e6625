/* Springs: ground that throws the actor up by `spring_height`. */
#include "base/support.h"
#include "motion/side_view/phase.h"

static bool springs_are_on(const mc_controller *controller)
{
    return mc__can(controller, MC_ABILITY_FALL);
}

static void springs_throw(mc_actor *actor, const mc_controller *controller)
{
    mc__phase_set(actor, MC_MODE_JUMP, -controller->spring_speed);
    actor->air_jumps = 0;
}

static void springs_extend(const mc_controller *controller, mc__reach *reach)
{
    reach->ascent += controller->tuning.spring_height;
}

static const mc__transition springs_transitions[] = {
    {.moment = MC_ON_TRIGGER,
     .ground = MC_SPRING,
     .enter = springs_throw,
     .event = MC_EVENT_SPRUNG},
};

const mc__ability mc__springs = {
    .bit = MC_ABILITY_SPRINGS,
    .is_on = springs_are_on,
    .extend = springs_extend,
    .transitions = springs_transitions,
    .transition_count = MC_COUNT(springs_transitions),
};
