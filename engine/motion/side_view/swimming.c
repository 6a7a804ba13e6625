/* Swimming, while the actor's middle is in water. No speed is carried across the surface. */
#include "motion/side_view/flight.h"

#define SWIM_FROM (MC_PLAIN_FLIGHT | MC_WALL_FLIGHT)

static bool swim_is_on(const mc_controller *controller)
{
    return controller->more.swimming;
}

static uint32_t swim_wet(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    (void)way;
    mc_rect middle = mc__probe_middle(probe, (mc_point){x, y});
    return (uint32_t)mc__view_rows(&probe->view, probe->controller->surfaces & MC_WATER, middle.x,
                                   middle.w, middle.y);
}

static uint32_t swim_dry(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    return ~swim_wet(probe, x, y, way);
}

static bool swim_is_rising(const mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)controller, (void)way;
    return actor->speed_y < 0;
}

static bool swim_is_sinking(const mc_actor *actor, const mc_controller *controller, mc_point way)
{
    return !swim_is_rising(actor, controller, way);
}

static void swim_enter(mc_actor *actor, const mc_controller *controller, mc_fixed speed_y)
{
    actor->speed_y = speed_y;
    actor->speed_x = mc__clamp(actor->speed_x, -controller->in_water.top, controller->in_water.top);
}

static void swim_enter_rising(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)way;
    swim_enter(actor, controller, -controller->stroke_speed);
}

static void swim_enter_sinking(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)way;
    swim_enter(actor, controller, controller->water_gravity.max_fall);
}

static mc__vertical swim_advance(mc_actor *actor, const mc_controller *controller, mc__wish wish,
                                 bool held, uint32_t *events)
{
    (void)held;
    if (wish != MC_WISH_NONE) {
        mc__phase_set(actor, MC_MODE_SWIM, -controller->stroke_speed);
        actor->jump_buffer = 0;
        *events |= MC_EVENT_JUMPED;
    }
    mc__vertical move = mc__vertical_of(actor, mc__phase_coast(actor, &controller->water_gravity));
    actor->mode = MC_MODE_SWIM;
    return move;
}

static void swim_bump(mc_actor *actor)
{
    mc__phase_set(actor, MC_MODE_SWIM, 0);
}

const mc__flight_rules mc__swimming_along = {NULL, swim_advance, swim_bump};

static void swim_extend(const mc_controller *controller, mc__reach *reach)
{
    reach->ascent += controller->tuning.height;
}

const mc__ability mc__swimming = {
    .bit = MC_ABILITY_SWIMMING,
    .mode = MC_MODE_BIT(MC_MODE_SWIM),
    .surfaces = MC_WATER,
    .is_on = swim_is_on,
    .extend = swim_extend,
    .transitions = {{.moment = MC_FORCED_TURN,
                     .from = SWIM_FROM,
                     .ground = MC_WATER,
                     .allowed = swim_is_rising,
                     .positions = swim_wet,
                     .mode = MC_MODE_SWIM,
                     .enter = swim_enter_rising,
                     .event = MC_EVENT_ENTERED_WATER},
                    {.moment = MC_FORCED_TURN,
                     .from = SWIM_FROM,
                     .ground = MC_WATER,
                     .allowed = swim_is_sinking,
                     .positions = swim_wet,
                     .mode = MC_MODE_SWIM,
                     .enter = swim_enter_sinking,
                     .event = MC_EVENT_ENTERED_WATER},
                    {.moment = MC_FORCED_TURN,
                     .from = MC_MODE_BIT(MC_MODE_SWIM),
                     .allowed = swim_is_rising,
                     .positions = swim_dry,
                     .mode = MC_MODE_JUMP,
                     .enter = mc__enter_full_jump,
                     .event = MC_EVENT_LEFT_WATER},
                    {.moment = MC_FORCED_TURN,
                     .from = MC_MODE_BIT(MC_MODE_SWIM),
                     .allowed = swim_is_sinking,
                     .positions = swim_dry,
                     .mode = MC_MODE_FALL,
                     .event = MC_EVENT_LEFT_WATER}},
};
