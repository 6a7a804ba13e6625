/* The topdown style: no gravity, the same speed in every direction, and sliding along walls. */
#include "motion/intent.h"
#include "motion/side_view/phase.h"
#include "motion/surfaces.h"

static bool topdown_stands(mc__probe *probe, mc_point at)
{
    return mc__probe_fits(probe, at.x, at.y);
}

static mc__footing topdown_step(mc__probe *probe, mc_point *at, mc_point direction)
{
    return mc__probe_step(probe, at, direction) ? MC_FOOTING_GROUND : MC_FOOTING_BLOCKED;
}

static uint32_t topdown_catches(mc__probe *probe, int32_t x, int32_t y)
{
    return ~mc__probe_blocked_column(probe, x, y);
}

static void topdown_steer(mc_actor *actor, const mc__grip *grip, mc_point steer)
{
    steer = mc__shorten(steer, MC_ONE);
    mc_point change = {mc__times(steer.x, grip->top) - actor->speed_x,
                       mc__times(steer.y, grip->top) - actor->speed_y};
    mc_fixed rate = steer.x || steer.y ? grip->gain : grip->friction;
    if (rate < grip->top)
        change = mc__shorten(change, rate);
    actor->speed_x += change.x;
    actor->speed_y += change.y;
    if (steer.x)
        actor->facing = (int8_t)mc__sign(steer.x);
}

/* Spends a blocked pixel of travel on sliding along the wall, and says whether the wall allows it.
 * `lean` is the steering across the blocked axis. */
static bool topdown_slide(mc__probe *probe, mc_point *at, mc_point ahead, mc_fixed drive,
                          mc_fixed lean)
{
    mc_point across = {ahead.y != 0, ahead.x != 0};
    int32_t reach = mc__max(probe->controller->tuning.corner_nudge, 1);
    int32_t side = mc__sign(mc__probe_way_round(probe, *at, ahead, reach, mc__sign(lean)));
    if (side == 0)
        return false;
    /* When it is steered that way already, the other axis does the sliding. */
    if (side == mc__sign(lean) && mc__abs(lean) * 2 > mc__abs(drive))
        return true;
    mc_point aside = {at->x + across.x * side, at->y + across.y * side};
    /* Against the steering, the wall must give two pixels ahead for this one aside. */
    if (side == -mc__sign(lean) && mc__abs(lean) * 2 > mc__abs(drive) &&
        (mc__abs(lean) > mc__abs(drive) ||
         !mc__probe_fits(probe, aside.x + ahead.x, aside.y + ahead.y) ||
         !mc__probe_fits(probe, aside.x + 2 * ahead.x, aside.y + 2 * ahead.y)))
        return false;
    mc__probe_go(probe, at, aside.x, aside.y);
    return true;
}

typedef struct topdown_axis {
    mc_point unit;
    mc_fixed *speed, *push, *remainder;
    mc_fixed drive, lean;
} topdown_axis;

/* Goes some pixels along an axis. Returns whether a wall stopped the move. */
static bool topdown_go(mc__probe *probe, mc_point *at, const topdown_axis *axis, int32_t pixels)
{
    int32_t side = mc__sign(pixels);
    mc_point ahead = {axis->unit.x * side, axis->unit.y * side};
    for (; pixels != 0 && !probe->ended; pixels -= side) {
        mc__meter(probe->view.world, 8);
        if (!mc__probe_step(probe, at, ahead) &&
            !topdown_slide(probe, at, ahead, axis->drive, axis->lean))
            return true;
    }
    return false;
}

static bool topdown_move(mc_actor *actor, mc__probe *probe, mc_point *at, const topdown_axis *axis)
{
    mc_fixed speed = *axis->speed + *axis->push;
    *axis->push = mc__fade(actor, *axis->push, probe->controller->more.impulse_drag);
    if (speed == 0)
        *axis->remainder = 0;
    int32_t pixels = mc__subpixel_advance(axis->remainder, speed);
    if (!topdown_go(probe, at, axis, pixels))
        return false;
    *axis->speed = *axis->push = 0;
    *axis->remainder = mc__subpixel_flush(mc__sign(pixels));
    return true;
}

static void topdown_start_dash(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    mc_point speed =
        mc__shorten((mc_point){way.x * controller->top_speed, way.y * controller->top_speed},
                    controller->top_speed);
    mc__phase_set(actor, MC_MODE_DASH, speed.y);
    mc__start_dash(actor, controller, way);
    actor->speed_x = speed.x;
    actor->push_y = 0;
}

static bool topdown_dash(mc_actor *actor, mc__probe *probe, mc_point *at)
{
    mc_point travel = mc__dash_travel(actor, probe->controller);
    topdown_axis x = {.unit = {1, 0}, .drive = actor->way_x, .lean = actor->way_y};
    topdown_axis y = {.unit = {0, 1}, .drive = actor->way_y, .lean = actor->way_x};
    bool stopped = topdown_go(probe, at, &x, travel.x);
    stopped |= topdown_go(probe, at, &y, travel.y);
    if (mc__dash_count_down(actor, probe->controller)) {
        mc_fixed speed_y = actor->speed_y;
        mc__phase_reset(actor, MC_MODE_WALK);
        actor->speed_y = speed_y;
    }
    return stopped;
}

static bool topdown_walk(mc_actor *actor, mc__probe *probe, mc_point *at, mc_point steer)
{
    const mc_controller *controller = probe->controller;
    uint32_t surfaces = mc__surfaces_at(probe, *at);
    if (actor->mode >= MC_MODE_CLIMB) /* its style has been changed */
        mc__phase_reset(actor, MC_MODE_WALK);
    actor->mode = MC_MODE_WALK;
    topdown_steer(actor, mc__grip_on(controller, surfaces), steer);
    topdown_axis x = {{1, 0},  &actor->speed_x, &actor->push_x, &actor->remainder_x,
                      steer.x, steer.y};
    topdown_axis y = {{0, 1},  &actor->speed_y, &actor->push_y, &actor->remainder_y,
                      steer.y, steer.x};
    bool stopped = topdown_move(actor, probe, at, &x);
    stopped |= topdown_move(actor, probe, at, &y);
    if (mc__can(controller, MC_ABILITY_BELTS))
        topdown_go(probe, at, &(topdown_axis){.unit = {1, 0}},
                   mc__belt_travel(actor, controller, surfaces));
    return stopped;
}

static uint32_t topdown_tick(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events)
{
    (void)events;
    const mc_controller *controller = probe->controller;
    mc_point at = mc__at(actor);
    bool starts = mc__read_dash(actor, controller, input.buttons) && actor->mode != MC_MODE_DASH;
    if (starts)
        topdown_start_dash(actor, controller, mc__dash_way(actor, controller, &input));
    bool stopped =
        actor->mode == MC_MODE_DASH
            ? topdown_dash(actor, probe, &at)
            : topdown_walk(actor, probe, &at, (mc_point){mc__input_x(&input), mc__input_y(&input)});
    actor->flags &= (uint8_t)~MC_FLAG_PUSHED;
    bool news = stopped && !(actor->flags & MC_FLAG_AT_WALL);
    if (stopped || at.x != actor->x || at.y != actor->y)
        actor->flags = (uint8_t)((actor->flags & (MC_FLAG_DASH_HELD | MC_FLAG_LEANED)) |
                                 (stopped ? MC_FLAG_AT_WALL : 0));
    actor->x = at.x;
    actor->y = at.y;
    return (news ? MC_EVENT_HIT_WALL : 0) | (starts ? MC_EVENT_DASHED : 0);
}

/* A blocked step looks for a way round within `corner_nudge`, and two pixels ahead of that. Each
 * axis goes a run, and may be turned along the other by as much. */
static mc__reach topdown_reach(const mc_controller *controller, bool one_way)
{
    (void)one_way;
    int32_t dash = controller->more.dash_distance / controller->more.dash_ticks;
    int32_t belt = controller->more.belts ? controller->more.belt_speed / MC_ONE + 1 : 0;
    int32_t run = mc__longest_run(controller) + dash + belt,
            look = controller->tuning.corner_nudge + 2;
    return (mc__reach){
        .sight = {look, look + run}, .stride = {2 * run + look, 2 * run}, .run = run};
}

const mc__style mc__topdown = {
    .tick = topdown_tick,
    .step = topdown_step,
    .stands = topdown_stands,
    .catches = topdown_catches,
    .reach = topdown_reach,
    .abilities = MC_COMMON_ABILITIES,
    .ways = MC_WAYS,
    .has_body = true,
    .merge_shift = 3,
};
