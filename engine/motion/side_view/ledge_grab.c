/* A fall that just misses a ledge hangs from it, and then climbs up or lets go. */
#include "motion/side_view/tick.h"

#define LEDGE_HANGING MC_MODE_BIT(MC_MODE_HANG)

static bool ledge_is_on(const mc_controller *controller)
{
    return controller->tuning.ledge_grab;
}

static bool ledge_hold_is_wanted(const mc__intent *intent, mc_point way)
{
    return way.x == intent->facing && intent->across != -way.x && intent->down <= 0;
}

static bool ledge_grab_is_wanted(const mc__intent *intent, mc_point way)
{
    return ledge_hold_is_wanted(intent, way) && intent->across != 0;
}

static bool ledge_climb_is_wanted(const mc__intent *intent, mc_point way)
{
    return ledge_hold_is_wanted(intent, way) &&
           (intent->down < 0 || intent->jump == MC_WISH_PRESSED);
}

static uint32_t ledge_positions(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    (void)way;
    return probe->controller->style->grabs(probe, x, y);
}

static bool ledge_find(mc__probe *probe, mc__attempt *attempt)
{
    const mc__style *style = probe->controller->style;
    return style->grab && style->grab(probe, attempt->at, attempt->way.x, &attempt->grip);
}

static int32_t ledge_holder(const mc__probe *probe, const mc__attempt *attempt)
{
    uint32_t categories;
    return mc__view_ground(&probe->view, mc__probe_box(probe, attempt->grip), &categories);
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

static void ledge_hang(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)controller, (void)way;
    actor->speed_x = actor->push_x = actor->remainder_x = 0;
}

/* A ledge is at most the actor's height over its soles, and there must be room to stand on it. */
static void ledge_extend(const mc_controller *controller, mc__reach *reach)
{
    int32_t arm = mc__leaning_arm(controller);
    reach->overhead += controller->tuning.height;
    reach->sight.x += arm;
    reach->stride.x += arm;
    reach->hoist = 0;
}

const mc__ability mc__ledge_grab = {
    .bit = MC_ABILITY_LEDGE_GRAB,
    .mode = LEDGE_HANGING,
    .is_on = ledge_is_on,
    .extend = ledge_extend,
    .transitions = {{.moment = MC_AFTER_FALL,
                     .ways = 2,
                     .wanted = ledge_grab_is_wanted,
                     .positions = ledge_positions,
                     .move = ledge_find,
                     .mode = MC_MODE_HANG,
                     .holder = ledge_holder,
                     .enter = ledge_hang,
                     .event = MC_EVENT_GRABBED},
                    {.moment = MC_WHILE_HELD,
                     .from = LEDGE_HANGING,
                     .ways = 2,
                     .wanted = ledge_climb_is_wanted,
                     .buttons = MC_UP,
                     .move = ledge_climb,
                     .mode = MC_MODE_WALK,
                     .event = MC_EVENT_CLIMBED},
                    {.moment = MC_WHILE_HELD,
                     .from = LEDGE_HANGING,
                     .ways = 2,
                     .wanted = ledge_hold_is_wanted,
                     .move = ledge_find,
                     .mode = MC_MODE_HANG,
                     .holder = ledge_holder},
                    {.moment = MC_WHILE_HELD,
                     .from = LEDGE_HANGING,
                     .buttons = MC_DOWN,
                     .mode = MC_MODE_FALL,
                     .event = MC_EVENT_DROPPED}},
};
