/* The vertical state of an actor, as a small automaton that never reads the map.
 *
 * A phase is the mode, the vertical speed and remainder, the coyote count, the air jumps and dashes
 * used, the last wall, a dash's or a wall jump's timer and way, and whether the rise can be cut.
 * The remainder is zeroed at a launch, a cut, the apex, a ceiling, a landing and on reaching full
 * falling speed, so that few phases exist and the verifier can list them all. */
#ifndef MC_PHASE_H
#define MC_PHASE_H

#include "base/bits.h"
#include "motion/controller.h"

static inline void mc__phase_set(mc_actor *actor, uint8_t mode, mc_fixed speed)
{
    actor->mode = mode;
    actor->speed_y = speed;
    actor->remainder_y = 0;
    actor->coyote = 0;
    actor->flags &= (uint8_t) ~(MC_FLAG_CUTTABLE | MC_FLAG_DROPPING);
    actor->timer = 0;
    actor->way_x = actor->way_y = 0;
}

/** Ends a dash, a slide or a wall jump's lock, and keeps the vertical speed. */
static inline void mc__phase_unlock(mc_actor *actor, uint8_t mode)
{
    actor->mode = mode;
    actor->timer = 0;
    actor->way_x = actor->way_y = 0;
}

static inline const mc__gravity *mc__gravity_on(const mc_actor *actor,
                                                const mc_controller *controller)
{
    return actor->mode == MC_MODE_SWIM ? &controller->water_gravity : &controller->gravity;
}

/** Stands, is held, or starts to fall from either. */
static inline void mc__phase_reset(mc_actor *actor, uint8_t mode)
{
    mc__phase_set(actor, mode, 0);
    actor->air_jumps = actor->dashes = 0;
    actor->last_wall = 0;
}

static inline void mc__phase_enter(mc_actor *actor, const mc_controller *controller,
                                   const mc__transition *transition, mc_point way)
{
    if (transition->keeps_counts)
        mc__phase_set(actor, transition->mode, 0);
    else
        mc__phase_reset(actor, transition->mode);
    if (transition->enter)
        transition->enter(actor, controller, way);
}

/** An `enter` for a transition that is a jump like one from the ground. */
static inline void mc__enter_full_jump(mc_actor *actor, const mc_controller *controller,
                                       mc_point way)
{
    (void)way;
    actor->speed_y = -controller->jump_speed;
    actor->flags |= MC_FLAG_CUTTABLE;
}

static inline void mc__phase_bump(mc_actor *actor)
{
    mc__phase_set(actor, MC_MODE_FALL, 0);
}

static inline bool mc__phase_jumps_from_ground(const mc_actor *actor)
{
    return actor->mode == MC_MODE_WALK || actor->coyote > 0;
}

/** Under rules 2, whether it rises from a spring or the like, which no air jump cuts short. */
static inline bool mc__phase_is_thrown(const mc_actor *actor, const mc_controller *controller)
{
    return actor->speed_y < -controller->thrown_speed && !(actor->flags & MC_FLAG_CUTTABLE);
}

static inline bool mc__phase_can_jump(const mc_actor *actor, const mc_controller *controller,
                                      mc__wish wish)
{
    if (wish == MC_WISH_NONE || controller->jump_speed == 0)
        return false;
    if (mc__phase_jumps_from_ground(actor))
        return true;
    bool would_slow = mc__phase_is_thrown(actor, controller) &&
                      actor->speed_y <= controller->gravity.rising - controller->jump_speed;
    return wish == MC_WISH_PRESSED && actor->air_jumps < controller->tuning.air_jumps &&
           !would_slow;
}

/** Whether letting go of the button would slow the rise. */
static inline bool mc__phase_can_cut(const mc_actor *actor, const mc_controller *controller)
{
    return ((actor->flags & MC_FLAG_CUTTABLE) != 0) & (actor->speed_y < -controller->cut_speed);
}

/** Returns the events of the jump. */
static inline uint32_t mc__phase_launch(mc_actor *actor, const mc_controller *controller)
{
    bool from_ground = mc__phase_jumps_from_ground(actor);
    bool thrown = mc__phase_is_thrown(actor, controller);
    mc__phase_set(actor, MC_MODE_JUMP, -controller->jump_speed);
    if (!thrown)
        actor->flags |= MC_FLAG_CUTTABLE;
    actor->jump_buffer = 0;
    if (from_ground)
        return MC_EVENT_JUMPED;
    actor->air_jumps++;
    return MC_EVENT_JUMPED | MC_EVENT_AIR_JUMPED;
}

/** A tick of gravity, which acts up to the apex and then up to full speed. A rise goes at the speed
 *  that it had before the tick and a fall at the new one, so that an arc is symmetric. */
static inline int32_t mc__phase_coast(mc_actor *actor, const mc__gravity *gravity)
{
    mc_fixed before = actor->speed_y;
    bool rising = before < 0;
    mc_fixed limit = mc__choose(rising, 0, gravity->max_fall);
    mc_fixed speed = mc__min(before + mc__choose(rising, gravity->rising, gravity->falling), limit);
    if (before > limit) /* only an impulse gets past it, and that fades */
        speed = mc__max(before - before / 8 - 1, limit);
    mc_fixed travel = (uint16_t)actor->remainder_y + mc__choose(rising, -before, speed);
    actor->mode = (uint8_t)mc__choose(speed < 0, MC_MODE_JUMP, MC_MODE_FALL);
    actor->speed_y = speed;
    actor->remainder_y = (uint16_t)travel;
    if ((speed == limit) & (before != limit)) {
        actor->remainder_y = 0;
        actor->flags &= (uint8_t)~MC_FLAG_CUTTABLE;
    }
    return mc__direction(before) * (travel >> 16);
}

/** Advances the phase of a walker, a jump or a fall, and returns the pixels to move
 *  down: negative for a rise. Adds the events of a jump to `*events`. */
static inline int32_t mc__phase_step(mc_actor *actor, const mc_controller *controller,
                                     mc__wish wish, bool held, uint32_t *events)
{
    if (mc__phase_can_jump(actor, controller, wish)) {
        *events |= mc__phase_launch(actor, controller);
        return mc__phase_coast(actor, &controller->gravity);
    }
    if (actor->mode == MC_MODE_WALK)
        actor->coyote = (uint8_t)controller->tuning.coyote_ticks;
    else if (actor->coyote > 0)
        actor->coyote--;
    if (mc__choose(held, false, mc__phase_can_cut(actor, controller))) {
        if (controller->cut_speed == 0) { /* the tuning has lost its jump since the launch */
            mc__phase_bump(actor);
            return 0;
        }
        mc__phase_set(actor, MC_MODE_JUMP, -controller->cut_speed);
    }
    return mc__phase_coast(actor, &controller->gravity);
}

/** Whether the move of `distance` that led to this phase was a rise, perhaps of 0 pixels. */
static inline bool mc__phase_rose(const mc_actor *actor, int32_t distance)
{
    return (distance < 0) | (actor->mode == MC_MODE_JUMP);
}

#endif
