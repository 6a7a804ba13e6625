/* Down with jump leaves a one-way platform by its underside. */
#include "motion/probe/probe.h"

static bool drop_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->jump != MC_WISH_NONE && intent->down > 0;
}

/* Under rules 1, a lift on its way down gets under the actor again. */
static void drop_start(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)way;
    if (mc__is_corrected(controller) && actor->ground > 0)
        actor->flags |= MC_FLAG_DROPPING;
}

static bool drop_move(mc__probe *probe, mc__attempt *attempt)
{
    return probe->controller->style->drop_through(probe, &attempt->at);
}

const mc__ability mc__drop_through = {
    .bit = MC_ABILITY_DROP_THROUGH,
    .transitions = {{.moment = MC_ON_GROUND,
                     .ground = MC_ONE_WAY,
                     .wanted = drop_is_wanted,
                     .buttons = MC_DOWN | MC_JUMP,
                     .move = drop_move,
                     .mode = MC_MODE_FALL,
                     .enter = drop_start,
                     .event = MC_EVENT_DROPPED}},
};
