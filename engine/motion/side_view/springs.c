/* Springs: ground that throws the actor up by `spring_height`. */
#include "motion/controller.h"

static void springs_throw(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)way;
    actor->speed_y = -controller->spring_speed;
}

static void springs_extend(const mc_controller *controller, mc__reach *reach)
{
    reach->ascent += controller->tuning.spring_height;
}

const mc__ability mc__springs = {
    .bit = MC_ABILITY_SPRINGS,
    .extend = springs_extend,
    .transitions = {{.moment = MC_ON_TRIGGER,
                     .ground = MC_SPRING,
                     .mode = MC_MODE_JUMP,
                     .enter = springs_throw,
                     .event = MC_EVENT_SPRUNG}},
};
