/* Down with jump leaves a one-way platform by its underside. */
#include "base/support.h"
#include "motion/probe/probe.h"
#include "motion/side_view/phase.h"

static bool drop_is_on(const mc_controller *controller)
{
    return controller->style->drop_through != NULL;
}

static bool drop_is_wanted(mc__intent intent)
{
    return intent.jump != MC_WISH_NONE && intent.down > 0;
}

static bool drop_move(mc__probe *probe, mc__attempt *attempt)
{
    return probe->controller->style->drop_through(probe, &attempt->at);
}

static const mc__transition drop_transitions[] = {
    {.moment = MC_ON_GROUND,
     .ground = MC_ONE_WAY,
     .wanted = drop_is_wanted,
     .buttons = MC_DOWN | MC_JUMP,
     .move = drop_move,
     .enter = mc__phase_let_go,
     .event = MC_EVENT_DROPPED},
};

const mc__ability mc__drop_through = {
    .bit = MC_ABILITY_DROP_THROUGH,
    .is_on = drop_is_on,
    .transitions = drop_transitions,
    .transition_count = MC_COUNT(drop_transitions),
};
