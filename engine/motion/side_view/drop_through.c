/* Down with jump leaves a one-way platform by its underside. */
#include "motion/probe/probe.h"

static bool drop_is_wanted(mc__intent intent)
{
    return intent.jump != MC_WISH_NONE && intent.down > 0;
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
                     .event = MC_EVENT_DROPPED}},
};
