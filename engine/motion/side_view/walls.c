/* Sliding down walls, and jumping off them. */
#include "motion/side_view/flight.h"

enum {
    WALL_JUMP_REACH = 3, /* pixels, so that a jump still works just after steering away */
    WALL_TALLEST_PART = 8
};

/* A wall blocks the box also some way up and down, which a slope or a ceiling does not. */
static int32_t wall_part(const mc_controller *controller)
{
    return mc__clamp(controller->tuning.height / 4, 2, WALL_TALLEST_PART);
}

/* The positions that are flush against a wall. */
static uint32_t wall_positions(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    int32_t part = wall_part(probe->controller), next = x + way.x;
    if (mc__walls_in(probe->view.world, mc__probe_box(probe, (mc_point){next, y})) &
        (MC_WALL_LEFT | MC_WALL_RIGHT))
        return 0;
    uint32_t rows = mc__probe_blocked_column(probe, next, y);
    rows &= rows ? ~mc__probe_blocked_column(probe, x, y) : 0;
    return rows ? rows & mc__probe_blocked_column(probe, next, y - part) &
                      mc__probe_blocked_column(probe, next, y + part)
                : 0;
}

uint32_t mc_actor_walls(const mc_actor *actor, const mc_controller *controller,
                        const mc_world *world)
{
    mc__probe probe;
    mc__probe_begin(&probe, &(mc__view){.world = world}, controller, mc__at(actor));
    return (wall_positions(&probe, actor->x, actor->y, (mc_point){-1, 0}) & 1 ? MC_SIDE_LEFT : 0) |
           (wall_positions(&probe, actor->x, actor->y, (mc_point){1, 0}) & 1 ? MC_SIDE_RIGHT : 0);
}

static void wall_extend(const mc_controller *controller, mc__reach *reach)
{
    reach->sight.x += WALL_JUMP_REACH;
    reach->sight.y += wall_part(controller);
    reach->ascent += controller->more.wall_jump_height;
}

/* ---- The slide ---- */

static bool wall_slide_is_on(const mc_controller *controller)
{
    return controller->more.wall_slide_speed > 0;
}

static bool wall_is_leant_on(const mc__intent *intent, mc_point way)
{
    return intent->across == way.x;
}

static bool wall_is_let_go(const mc__intent *intent, mc_point way)
{
    return !wall_is_leant_on(intent, way);
}

static bool wall_would_brake(const mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)way;
    return actor->speed_y >= controller->slide_speed;
}

static bool wall_is_slid_on(const mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)controller;
    return actor->way_x == way.x;
}

static uint32_t wall_ends(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    return mc__can(probe->controller, MC_ABILITY_WALL_SLIDE) ? ~wall_positions(probe, x, y, way)
                                                             : UINT32_MAX;
}

static void wall_start_slide(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    actor->speed_y = controller->slide_speed;
    actor->facing = actor->way_x = (int8_t)way.x;
    actor->speed_x = actor->push_x = 0;
}

static void wall_end_slide(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    (void)way;
    /* It joins a fall from rest at about its speed, which adds no phases. */
    const mc__gravity *gravity = &controller->gravity;
    int64_t ticks = (mc__min(controller->slide_speed, gravity->max_fall) - 1) / gravity->falling;
    actor->speed_y = (mc_fixed)(ticks * gravity->falling);
    actor->remainder_y = (uint16_t)(gravity->falling * (ticks * (ticks + 1) / 2));
}

static mc__carry wall_stay(const mc_actor *actor, const mc_controller *controller)
{
    (void)actor, (void)controller;
    return (mc__carry){0, false};
}

static mc__vertical wall_slide_on(mc_actor *actor, const mc_controller *controller, mc__wish wish,
                                  bool held, uint32_t *events)
{
    if (mc__phase_can_jump(actor, controller, wish))
        return mc__vertical_of(actor, mc__phase_step(actor, controller, wish, held, events));
    mc_fixed travel = (uint16_t)actor->remainder_y + mc__max(actor->speed_y, 0);
    actor->remainder_y = (uint16_t)travel;
    return (mc__vertical){travel >> 16, false};
}

const mc__flight_rules mc__sliding = {wall_stay, wall_slide_on, NULL};

const mc__ability mc__wall_slide = {
    .bit = MC_ABILITY_WALL_SLIDE,
    .mode = MC_MODE_BIT(MC_MODE_WALL_SLIDE),
    .is_on = wall_slide_is_on,
    .extend = wall_extend,
    .transitions = {{.moment = MC_CHOSEN_TURN,
                     .from = MC_MODE_BIT(MC_MODE_FALL),
                     .ways = 2,
                     .wanted = wall_is_leant_on,
                     .allowed = wall_would_brake,
                     .positions = wall_positions,
                     .mode = MC_MODE_WALL_SLIDE,
                     .keeps_counts = true,
                     .enter = wall_start_slide,
                     .event = MC_EVENT_WALL_SLID},
                    {.moment = MC_CHOSEN_TURN,
                     .from = MC_MODE_BIT(MC_MODE_WALL_SLIDE),
                     .ways = 2,
                     .wanted = wall_is_let_go,
                     .allowed = wall_is_slid_on,
                     .mode = MC_MODE_FALL,
                     .keeps_counts = true,
                     .enter = wall_end_slide},
                    {.moment = MC_FORCED_TURN,
                     .from = MC_MODE_BIT(MC_MODE_WALL_SLIDE),
                     .ways = 2,
                     .allowed = wall_is_slid_on,
                     .positions = wall_ends,
                     .mode = MC_MODE_FALL,
                     .keeps_counts = true,
                     .enter = wall_end_slide}},
};

/* ---- The jump ---- */

static bool wall_jump_is_on(const mc_controller *controller)
{
    return controller->more.wall_jump_height > 0;
}

static bool wall_jump_is_wanted(const mc__intent *intent, mc_point way)
{
    (void)way;
    return intent->jump != MC_WISH_NONE;
}

/* A jump in coyote time is one from the ground, and none slows the rise from a spring. */
static bool wall_jump_is_allowed(const mc_actor *actor, const mc_controller *controller,
                                 mc_point way)
{
    bool would_slow =
        mc__phase_is_thrown(actor, controller) && actor->speed_y < -controller->wall_jump_speed;
    return actor->coyote == 0 && actor->last_wall != way.x && !would_slow;
}

static uint32_t wall_within_reach(mc__probe *probe, int32_t x, int32_t y, mc_point way)
{
    uint32_t found = 0, open = UINT32_MAX;
    for (int32_t gap = 0; gap < WALL_JUMP_REACH && open; gap++, x += way.x) {
        uint32_t blocked = mc__probe_blocked_column(probe, x + way.x, y);
        found |= open & blocked ? open & wall_positions(probe, x, y, way) : 0;
        open &= ~blocked;
    }
    return found;
}

static void wall_kick_off(mc_actor *actor, const mc_controller *controller, mc_point way)
{
    const mc_abilities *more = &controller->more;
    actor->speed_y = -controller->wall_jump_speed;
    actor->flags |= MC_FLAG_CUTTABLE;
    actor->last_wall = (int16_t)(more->wall_jump_same_side ? 0 : way.x);
    actor->facing = (int8_t)-way.x;
    actor->speed_x = -way.x * controller->top_speed;
    actor->push_x = 0;
    if (more->wall_jump_lock_ticks == 0)
        return;
    actor->mode = MC_MODE_WALL_JUMP;
    actor->timer = (uint8_t)more->wall_jump_lock_ticks;
    actor->way_x = (int8_t)-way.x;
}

static mc__carry wall_fly_away(const mc_actor *actor, const mc_controller *controller)
{
    int32_t ticks = mc__max(controller->more.wall_jump_lock_ticks, 1);
    int32_t total = (int32_t)((int64_t)controller->top_speed * ticks / MC_ONE);
    return (mc__carry){actor->way_x * mc__share_of(total, ticks, actor->timer), false};
}

/* The lock ends with its timer or at the apex. Until then the rise cannot be cut. */
static mc__vertical wall_rise_locked(mc_actor *actor, const mc_controller *controller,
                                     mc__wish wish, bool held, uint32_t *events)
{
    (void)wish, (void)held, (void)events;
    mc__vertical move = mc__vertical_of(actor, mc__phase_coast(actor, &controller->gravity));
    if (actor->timer > 1 && actor->mode == MC_MODE_JUMP) {
        actor->timer--;
        actor->mode = MC_MODE_WALL_JUMP;
    } else {
        mc__phase_unlock(actor, actor->mode);
    }
    return move;
}

const mc__flight_rules mc__kicking_off = {wall_fly_away, wall_rise_locked, NULL};

const mc__ability mc__wall_jump = {
    .bit = MC_ABILITY_WALL_JUMP,
    .is_on = wall_jump_is_on,
    .extend = wall_extend,
    .transitions = {{.moment = MC_CHOSEN_TURN,
                     .from = MC_PLAIN_FLIGHT | MC_WALL_FLIGHT,
                     .ways = 2,
                     .wanted = wall_jump_is_wanted,
                     .buttons = MC_JUMP,
                     .allowed = wall_jump_is_allowed,
                     .positions = wall_within_reach,
                     .mode = MC_MODE_JUMP,
                     .keeps_counts = true,
                     .enter = wall_kick_off,
                     .event = MC_EVENT_JUMPED | MC_EVENT_WALL_JUMPED}},
};
