/* A dash: a fixed way through the air or along the ground, with no gravity and no steering. */
#include "motion/intent.h"
#include "motion/side_view/flight.h"

/* In 256ths: the share of the distance on each axis of a diagonal. */
#define DASH_DIAGONAL 181

static bool dash_is_on(const mc_controller *controller)
{
    return controller->more.dash_distance > 0;
}

/* The timer may be from a tuning with a slower dash. */
static int32_t dash_ticks_left(const mc_actor *actor, const mc_controller *controller)
{
    return dash_is_on(controller) ? mc__min(actor->timer, controller->more.dash_ticks) : 0;
}

bool mc__dash_count_down(mc_actor *actor, const mc_controller *controller)
{
    actor->timer = (uint8_t)mc__max(dash_ticks_left(actor, controller) - 1, 0);
    return actor->timer == 0;
}

mc_point mc__dash_travel(const mc_actor *actor, const mc_controller *controller)
{
    int32_t total = controller->more.dash_distance;
    if (actor->way_x && actor->way_y)
        total = (total * DASH_DIAGONAL + 128) / 256;
    int32_t pixels =
        mc__share_of(total, controller->more.dash_ticks, dash_ticks_left(actor, controller));
    return (mc_point){actor->way_x * pixels, actor->way_y * pixels};
}

static bool dash_is_wanted(const mc__intent *intent, mc_point way)
{
    return mc__same_point(intent->dash, way);
}

/* On the ground, one that is aimed down goes along it. */
static bool dash_is_wanted_on_ground(const mc__intent *intent, mc_point way)
{
    mc_point aim = intent->dash;
    return mc__same_point(aim.y > 0 ? (mc_point){aim.x ? aim.x : intent->facing, 0} : aim, way);
}

static bool dash_is_allowed(const mc_actor *actor, const mc_controller *controller, mc_point way)
{
    return actor->dashes < controller->more.dashes &&
           (way.y == 0 || controller->more.dash_ways == MC_WAYS_WITH_DIAGONALS);
}

static bool dash_is_allowed_on_ground(const mc_actor *actor, const mc_controller *controller,
                                      mc_point way)
{
    (void)actor;
    return way.y <= 0 && dash_is_allowed(&(mc_actor){0}, controller, way);
}

void mc__start_dash(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    actor->dashes++;
    actor->timer = (uint8_t)controller->more.dash_ticks;
    actor->way_x = (int8_t)way.x;
    actor->way_y = (int8_t)way.y;
    actor->facing = (int8_t)(way.x ? way.x : actor->facing);
    actor->speed_x = way.x * controller->top_speed;
    actor->push_x = 0;
}

static mc__carry dash_carry(const mc_actor *actor, const mc_controller *controller)
{
    return (mc__carry){mc__dash_travel(actor, controller).x, actor->way_y == 0};
}

/* The last tick of a level one is a fall of no pixels, so it ends on any ground that it is on. */
static mc__vertical dash_advance(mc_actor *actor, const mc_controller *controller, mc__wish wish,
                                 bool held, uint32_t *events)
{
    (void)wish, (void)held, (void)events;
    int32_t distance = mc__dash_travel(actor, controller).y;
    bool last = mc__dash_count_down(actor, controller);
    mc__vertical move = {distance, actor->way_y < 0 || (actor->way_y == 0 && !last)};
    if (last)
        mc__phase_bump(actor);
    return move;
}

static void dash_go_on(mc_actor *actor)
{
    (void)actor;
}

const mc__flight_rules mc__dashing = {dash_carry, dash_advance, dash_go_on};

static void dash_extend(const mc_controller *controller, mc__reach *reach)
{
    const mc_abilities *more = &controller->more;
    mc__reach_add_steps(reach, more->dash_distance / more->dash_ticks + 1);
    reach->ascent += more->dash_distance * more->dashes;
}

const mc__ability mc__dash = {
    .bit = MC_ABILITY_DASH,
    .is_on = dash_is_on,
    .extend = dash_extend,
    .transitions = {{.moment = MC_ON_GROUND,
                     .ways = MC_WAYS_WITH_DIAGONALS,
                     .wanted = dash_is_wanted_on_ground,
                     .buttons = MC_DASH,
                     .aimed = true,
                     .allowed = dash_is_allowed_on_ground,
                     .mode = MC_MODE_DASH,
                     .enter = mc__start_dash,
                     .event = MC_EVENT_DASHED},
                    {.moment = MC_CHOSEN_TURN,
                     .from = MC_PLAIN_FLIGHT | MC_WALL_FLIGHT | MC_MODE_BIT(MC_MODE_SWIM),
                     .ways = MC_WAYS_WITH_DIAGONALS,
                     .wanted = dash_is_wanted,
                     .buttons = MC_DASH,
                     .aimed = true,
                     .allowed = dash_is_allowed,
                     .mode = MC_MODE_DASH,
                     .keeps_counts = true,
                     .enter = mc__start_dash,
                     .event = MC_EVENT_DASHED}},
};
