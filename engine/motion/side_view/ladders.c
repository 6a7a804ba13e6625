/* Ladders, which hold an actor whose middle column is over one. It then moves a pixel at a time. */
#include "motion/side_view/flight.h"

#define LADDER_CLIMBING MC_MODE_BIT(MC_MODE_CLIMB)

static bool ladder_is_on(const mc_controller *controller)
{
    return controller->more.ladders;
}

static bool ladder_is_allowed(const mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)actor, (void)way;
    return mc__can(controller, MC_ABILITY_LADDERS);
}

static bool ladder_is_in(const mc__probe *probe, mc_point at, mc_rect area)
{
    return mc__probe_may_meet(probe, at, MC_LADDER) &&
           mc__view_overlap(&probe->view, area, MC_LADDER, NULL);
}

static bool ladder_holds(const mc__probe *probe, mc_point at)
{
    return ladder_is_in(probe, at, mc__probe_spine(probe, at));
}

static bool ladder_goes_on_down(const mc__probe *probe, mc_point at)
{
    mc_rect spine = mc__probe_spine(probe, at);
    return ladder_is_in(probe, at, (mc_rect){spine.x, at.y, spine.w, 1});
}

static uint32_t ladder_positions(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    (void)way;
    mc__probe spine = {.view = probe->view,
                       .width = mc__probe_spine(probe, (mc_point){x, y}).w,
                       .height = probe->height};
    return mc__probe_overlaps(&spine, MC_LADDER, x, y);
}

static int32_t ladder_holder(const mc__probe *probe, const mc__attempt *attempt)
{
    int32_t id;
    mc__view_overlap(&probe->view, mc__probe_spine(probe, attempt->at), MC_LADDER, &id);
    return id;
}

/* A hole in a floor may be hardly wider than the actor, who is steered into it. */
static int32_t ladder_aim(const mc_controller *controller)
{
    return mc__max(controller->tuning.corner_nudge, controller->tuning.width / 2);
}

/* How far aside a step up or down is free, with the ladder still at hand; false for nowhere. A way
 * down that is no deeper than a step is a slope, and no hole. */
static bool ladder_find_way(mc__probe *probe, mc_point at, int32_t down, int32_t *shift)
{
    *shift = 0;
    if (!mc__probe_fits(probe, at.x, at.y + down))
        *shift =
            mc__probe_way_round(probe, at, (mc_point){0, down}, ladder_aim(probe->controller), 0);
    at.x += *shift;
    int32_t step = probe->controller->tuning.step_height;
    if (*shift != 0 && down > 0 && mc__probe_run(probe, at.x, at.y + 1, 1, false, step + 1) <= step)
        return false;
    return mc__probe_fits(probe, at.x, at.y + down) &&
           (down > 0 ? ladder_goes_on_down(probe, at) : ladder_holds(probe, at));
}

/* ---- Taking hold ---- */

static bool ladder_hold_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->down != 0 && !intent->lets_go;
}

static bool ladder_ascent_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->down < 0 && intent->jump == MC_WISH_NONE;
}

static bool ladder_descent_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->down > 0 && intent->jump == MC_WISH_NONE;
}

static bool ladder_start_up(mc__probe *probe, mc__attempt *attempt)
{
    return ladder_holds(probe, attempt->at);
}

static bool ladder_start_down(mc__probe *probe, mc__attempt *attempt)
{
    mc_point *at = &attempt->at;
    int32_t shift;
    if (!ladder_goes_on_down(probe, *at) || !ladder_find_way(probe, *at, 1, &shift))
        return false;
    mc__probe_go(probe, at, at->x + shift, at->y);
    mc__probe_go(probe, at, at->x, at->y + 1);
    return true;
}

static void ladder_take_hold(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)controller, (void)way;
    actor->speed_x = actor->push_x = actor->remainder_x = 0;
}

/* ---- Leaving at will ---- */

static bool ladder_jump_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->jump == MC_WISH_PRESSED && intent->down <= 0;
}

static bool ladder_drop_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->jump == MC_WISH_PRESSED && intent->down > 0;
}

static void ladder_let_go(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)controller, (void)way;
    actor->flags |= MC_FLAG_LET_GO;
}

static void ladder_jump_off(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    mc__enter_full_jump(actor, controller, way);
    ladder_let_go(actor, controller, way);
}

/* It has been dug away, or the actor pushed off it. */
static bool ladder_is_lost(mc__probe *probe, mc__attempt *attempt)
{
    return !mc__can(probe->controller, MC_ABILITY_LADDERS) || !ladder_holds(probe, attempt->at);
}

/* ---- Steps ---- */

static bool ladder_step_is_wanted(const mc__intent *intent, mc_point way)
{
    return mc__same_point(intent->step, way);
}

/* Whoever catches a ladder in flight still holds the key that steered there. */
static bool ladder_step_off_is_wanted(const mc__intent *intent, mc_point way)
{
    return ladder_step_is_wanted(intent, way) && (way.x == 0 || intent->down == 0);
}

static mc_point ladder_ahead(const mc__attempt *attempt)
{
    return (mc_point){attempt->at.x + attempt->way.x, attempt->at.y + attempt->way.y};
}

static bool ladder_leads_off(mc__probe *probe, const mc__attempt *attempt)
{
    mc_point to = ladder_ahead(attempt);
    return mc__probe_fits(probe, to.x, to.y) && !ladder_holds(probe, to);
}

/* At the foot, over the top, or sideways onto a floor. */
static bool ladder_step_onto_ground(mc__probe *probe, mc__attempt *attempt)
{
    const mc__style *style = probe->controller->style;
    int32_t shift;
    if (attempt->way.y > 0)
        return !ladder_find_way(probe, attempt->at, 1, &shift) && style->stands(probe, attempt->at);
    return ladder_leads_off(probe, attempt) && style->stands(probe, ladder_ahead(attempt)) &&
           mc__probe_step(probe, &attempt->at, attempt->way);
}

static bool ladder_step_along(mc__probe *probe, mc__attempt *attempt)
{
    mc_point way = attempt->way, at = attempt->at;
    int32_t shift;
    if (way.y != 0 && !mc__probe_fits(probe, at.x, at.y + way.y) &&
        ladder_find_way(probe, at, way.y, &shift))
        way = (mc_point){mc__sign(shift), 0};
    return ladder_holds(probe, (mc_point){at.x + way.x, at.y + way.y}) &&
           mc__probe_step(probe, &attempt->at, way);
}

static bool ladder_step_into_air(mc__probe *probe, mc__attempt *attempt)
{
    return attempt->way.y >= 0 && ladder_leads_off(probe, attempt) &&
           mc__probe_step(probe, &attempt->at, attempt->way);
}

static void ladder_extend(const mc_controller *controller, mc__reach *reach)
{
    int32_t pixels = controller->more.climb_speed / MC_ONE + 1, aim = ladder_aim(controller);
    mc__reach_add_steps(reach, 2 * pixels);
    reach->sight.x += aim;
    reach->stride.x += aim;
    reach->sight.y += pixels;
    reach->ascent += controller->tuning.height;
}

#define LADDER_HOLD .mode = MC_MODE_CLIMB, .holder = ladder_holder
#define LADDER_GRAB                                                                                \
    .ground = MC_LADDER, LADDER_HOLD, .enter = ladder_take_hold, .event = MC_EVENT_GRABBED
#define LADDER_STEP                                                                                \
    .moment = MC_ON_STEP, .from = LADDER_CLIMBING, .ways = MC_WAYS, .aimed = true,                 \
    .allowed = ladder_is_allowed

const mc__ability mc__ladders = {
    .bit = MC_ABILITY_LADDERS,
    .mode = LADDER_CLIMBING,
    .is_on = ladder_is_on,
    .extend = ladder_extend,
    .transitions = {{.moment = MC_ON_GROUND,
                     .wanted = ladder_ascent_is_wanted,
                     .buttons = MC_UP,
                     .move = ladder_start_up,
                     LADDER_GRAB},
                    {.moment = MC_ON_GROUND,
                     .wanted = ladder_descent_is_wanted,
                     .buttons = MC_DOWN,
                     .move = ladder_start_down,
                     LADDER_GRAB},
                    {.moment = MC_CHOSEN_TURN,
                     .from = MC_PLAIN_FLIGHT | MC_WALL_FLIGHT | MC_MODE_BIT(MC_MODE_SWIM),
                     .wanted = ladder_hold_is_wanted,
                     .buttons = MC_UP,
                     .positions = ladder_positions,
                     LADDER_GRAB},
                    {.moment = MC_WHILE_HELD,
                     .from = LADDER_CLIMBING,
                     .move = ladder_is_lost,
                     .mode = MC_MODE_FALL,
                     .event = MC_EVENT_DROPPED},
                    {.moment = MC_WHILE_HELD,
                     .from = LADDER_CLIMBING,
                     .wanted = ladder_jump_is_wanted,
                     .buttons = MC_JUMP,
                     .allowed = ladder_is_allowed,
                     .mode = MC_MODE_JUMP,
                     .enter = ladder_jump_off,
                     .event = MC_EVENT_JUMPED},
                    {.moment = MC_WHILE_HELD,
                     .from = LADDER_CLIMBING,
                     .wanted = ladder_drop_is_wanted,
                     .buttons = MC_DOWN | MC_JUMP,
                     .mode = MC_MODE_FALL,
                     .enter = ladder_let_go,
                     .event = MC_EVENT_DROPPED},
                    {LADDER_STEP, .wanted = ladder_step_is_wanted, .move = ladder_step_onto_ground,
                     .mode = MC_MODE_WALK, .event = MC_EVENT_CLIMBED},
                    {LADDER_STEP, .wanted = ladder_step_is_wanted, .move = ladder_step_along,
                     LADDER_HOLD},
                    {LADDER_STEP, .wanted = ladder_step_off_is_wanted, .move = ladder_step_into_air,
                     .mode = MC_MODE_FALL, .event = MC_EVENT_DROPPED}},
};
