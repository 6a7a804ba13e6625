/* The speeds that a game may give an actor between ticks. */
#include "motion/side_view/phase.h"

static mc_fixed impulse_add(mc_fixed speed, mc_fixed more)
{
    return mc__clamp((int64_t)speed + more, -MC_MAX_SPEED, MC_MAX_SPEED);
}

/* A mode that does not heed speeds ends. */
static void impulse_knock_loose(mc_actor *actor, const mc_controller *controller)
{
    if (!mc__can(controller, MC_ABILITY_FALL)) {
        if (actor->mode == MC_MODE_DASH)
            mc__phase_reset(actor, MC_MODE_WALK);
    } else if (mc__is_held(actor)) {
        mc__phase_reset(actor, MC_MODE_FALL);
    } else if (actor->mode == MC_MODE_WALL_JUMP) {
        mc__phase_unlock(actor, MC_MODE_JUMP);
    } else if (actor->mode == MC_MODE_WALL_SLIDE || actor->mode == MC_MODE_DASH) {
        mc__phase_unlock(actor, MC_MODE_FALL);
    }
}

/* The ground takes up a downward speed. */
static void impulse_set_vertical(mc_actor *actor, mc_fixed speed)
{
    if (speed < 0 || actor->mode != MC_MODE_WALK)
        mc__phase_set(actor,
                      actor->mode == MC_MODE_SWIM ? MC_MODE_SWIM
                      : speed < 0                 ? MC_MODE_JUMP
                                                  : MC_MODE_FALL,
                      speed);
}

/* An impulse that is weaker than gravity only lessens or adds to that. Were it to start a new rise,
 * one in every tick would hold the actor at the apex. Nor does it change a fall at full speed,
 * which would lose its remainder each time that it got back there. */
static void impulse_add_weak(mc_actor *actor, const mc__gravity *gravity, mc_fixed dy)
{
    if (actor->mode == MC_MODE_WALK || actor->speed_y == gravity->max_fall)
        return;
    mc_fixed speed = impulse_add(actor->speed_y, dy);
    bool rising = actor->speed_y < 0 || actor->mode == MC_MODE_JUMP;
    actor->speed_y = rising ? mc__min(speed, -1) : mc__max(speed, 0);
}

void mc_actor_impulse(mc_actor *actor, const mc_controller *controller, mc_fixed dx, mc_fixed dy)
{
    if (actor->mode == MC_MODE_DEAD || (dx == 0 && dy == 0))
        return;
    bool falls = mc__can(controller, MC_ABILITY_FALL), corrected = mc__is_corrected(controller);
    impulse_knock_loose(actor, controller);
    actor->push_x = impulse_add(actor->push_x, dx);
    if (!falls)
        actor->push_y = impulse_add(actor->push_y, dy);
    if (corrected && (actor->push_x || actor->push_y))
        actor->flags |= MC_FLAG_PUSHED;
    if (!falls || dy == 0)
        return;
    /* Gravity is what fades an upward impulse. */
    const mc__gravity *gravity = mc__gravity_on(actor, controller);
    if (corrected && dy > -gravity->falling && dy < gravity->falling)
        impulse_add_weak(actor, gravity, dy);
    else
        impulse_set_vertical(actor, impulse_add(actor->speed_y, dy));
}

/* Splits a speed into what the actor could have by itself, and a push. */
static void impulse_split(mc_fixed speed, mc_fixed top, mc_fixed *own, mc_fixed *push)
{
    speed = impulse_add(speed, 0);
    *own = mc__clamp(speed, -top, top);
    *push = speed - *own;
}

/* The remainder stays, so that a speed of under a pixel that is set in every tick adds up. */
static void impulse_replace_vertical(mc_actor *actor, mc_fixed speed)
{
    mc_fixed remainder = (speed < 0) == (actor->speed_y < 0) ? actor->remainder_y : 0;
    impulse_set_vertical(actor, speed);
    actor->remainder_y = remainder;
}

void mc_actor_set_speed(mc_actor *actor, const mc_controller *controller, mc_fixed speed_x,
                        mc_fixed speed_y)
{
    if (actor->mode == MC_MODE_DEAD)
        return;
    impulse_knock_loose(actor, controller);
    mc_fixed top = actor->mode == MC_MODE_SWIM ? controller->in_water.top : controller->top_speed;
    impulse_split(speed_x, top, &actor->speed_x, &actor->push_x);
    if (!mc__can(controller, MC_ABILITY_FALL))
        impulse_split(speed_y, top, &actor->speed_y, &actor->push_y);
    else if (speed_y != actor->speed_y)
        impulse_replace_vertical(actor, impulse_add(speed_y, 0));
}
