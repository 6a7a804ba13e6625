/* A fall that just misses a ledge hangs from it, and then climbs up or lets go. */
#include "motion/probe/probe.h"

static bool ledge_is_on(const mc_tuning *tuning)
{
    return tuning->ledge_grab;
}

static bool ledge_grab_is_wanted(mc__intent intent)
{
    return intent.ahead != 0 && intent.down <= 0;
}

static bool ledge_hold_is_wanted(mc__intent intent)
{
    return intent.ahead >= 0 && intent.down <= 0;
}

static bool ledge_climb_is_wanted(mc__intent intent)
{
    return ledge_hold_is_wanted(intent) && (intent.down < 0 || intent.jump == MC_WISH_PRESSED);
}

static uint32_t ledge_positions(mc__probe *probe, int32_t x, int32_t y)
{
    return probe->controller->style->grabs(probe, x, y);
}

static bool ledge_find(mc__probe *probe, mc__attempt *attempt)
{
    return probe->controller->style->grab(probe, attempt->at, attempt->side, &attempt->grip);
}

/* Up, and then across. */
static bool ledge_climb(mc__probe *probe, mc__attempt *attempt)
{
    if (!ledge_find(probe, attempt))
        return false;
    mc__probe_go(probe, &attempt->at, attempt->at.x, attempt->grip.y);
    mc__probe_go(probe, &attempt->at, attempt->grip.x, attempt->at.y);
    return true;
}

static void ledge_hang(mc_actor *actor, const mc_controller *controller)
{
    (void)controller;
    actor->speed_x = actor->push_x = actor->remainder_x = 0;
}

/* A ledge is at most the actor's height over its soles, and there must be room to stand on it. */
static void ledge_extend(const mc_controller *controller, mc__reach *reach)
{
    reach->overhead += controller->tuning.height;
}

const mc__ability mc__ledge_grab = {
    .bit = MC_ABILITY_LEDGE_GRAB,
    .is_on = ledge_is_on,
    .extend = ledge_extend,
    .transitions = {{.moment = MC_AFTER_FALL,
                     .wanted = ledge_grab_is_wanted,
                     .positions = ledge_positions,
                     .move = ledge_find,
                     .mode = MC_MODE_HANG,
                     .enter = ledge_hang,
                     .event = MC_EVENT_GRABBED},
                    {.moment = MC_WHILE_HELD,
                     .from = MC_MODE_HANG,
                     .wanted = ledge_climb_is_wanted,
                     .buttons = MC_UP,
                     .move = ledge_climb,
                     .mode = MC_MODE_WALK,
                     .event = MC_EVENT_CLIMBED},
                    {.moment = MC_WHILE_HELD,
                     .from = MC_MODE_HANG,
                     .wanted = ledge_hold_is_wanted,
                     .move = ledge_find,
                     .mode = MC_MODE_HANG},
                    {.moment = MC_WHILE_HELD,
                     .from = MC_MODE_HANG,
                     .buttons = MC_DOWN,
                     .mode = MC_MODE_FALL,
                     .event = MC_EVENT_DROPPED}},
};
