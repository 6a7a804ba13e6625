/* From the input to a sideways move and a wish to jump. None of it reads the map. */
#ifndef MC_STEERING_H
#define MC_STEERING_H

#include "motion/intent.h"

/** A press is kept for `jump_buffer_ticks`, until a jump or a transition uses it. */
static inline mc__wish mc__read_jump(mc_actor *actor, const mc_controller *controller,
                                     uint32_t buttons)
{
    uint32_t held = buttons & MC_JUMP ? MC_FLAG_JUMP_HELD : 0;
    bool pressed = held & ~actor->flags;
    actor->flags = (uint8_t)((actor->flags & ~MC_FLAG_JUMP_HELD) | held);
    if (pressed) {
        actor->jump_buffer = (uint8_t)controller->tuning.jump_buffer_ticks;
        return MC_WISH_PRESSED;
    }
    if (actor->jump_buffer == 0)
        return MC_WISH_NONE;
    actor->jump_buffer--;
    return MC_WISH_BUFFERED;
}

/** Brings the speed nearer to `axis` times the top speed. */
static inline void mc__steer(mc_actor *actor, const mc__grip *grip, mc_fixed axis)
{
    actor->facing = (int8_t)mc__choose(axis, mc__direction(axis), actor->facing);
    /* Both are measured in the direction of travel, so the speed is not negative. */
    int32_t way = mc__direction(actor->speed_x);
    mc_fixed speed = way * actor->speed_x;
    mc_fixed target = way * mc__times(axis, grip->top);
    /* Turning round brakes by the stronger of the two, and gains no more than a start does. */
    mc_fixed friction = grip->friction;
    mc_fixed turning = mc__max(grip->gain, mc__min(friction, speed));
    mc_fixed slowest = speed - mc__choose(target < 0, turning, friction);
    actor->speed_x = way * mc__max(mc__min(target, speed + grip->gain), slowest);
}

/** The pixels to go sideways in this tick. A walker's speed is along the surface. */
static inline int32_t mc__pace(mc_actor *actor, const mc_controller *controller, bool grounded)
{
    mc_fixed speed = actor->speed_x + actor->push_x;
    if (actor->push_x) {
        actor->push_x =
            mc__fade(actor, actor->push_x,
                     grounded ? controller->ground_drag : controller->more.impulse_drag);
        actor->flags &= (uint8_t)~MC_FLAG_PUSHED;
    }
    if (grounded) {
        speed = mc__times(speed, -mc__normal(controller, actor->slope)->y);
        actor->remainder_x = mc__choose(speed, actor->remainder_x, 0);
    }
    return mc__subpixel_advance(&actor->remainder_x, speed);
}

/** Notes that the actor has gone `dx` sideways. */
static inline void mc__note_move(mc_actor *actor, int32_t dx)
{
    actor->flags &= (uint8_t)~mc__choose(dx, MC_FLAG_AT_WALL, 0);
}

/** Stops at a wall on `side`, and returns the events. */
static inline uint32_t mc__stop_at_wall(mc_actor *actor, int32_t side)
{
    uint32_t flags = actor->flags & MC_FLAG_AT_WALL ? 0 : MC_EVENT_HIT_WALL;
    actor->remainder_x = mc__subpixel_flush(side);
    actor->speed_x = actor->push_x = 0;
    actor->flags |= MC_FLAG_AT_WALL;
    return flags;
}

#endif
