/* The tick of a style with gravity: sideways first, then the jump, then up or down.
 *
 * It is inline so that each style compiles it around its own contact moves. */
#ifndef MC_FLIGHT_TICK_H
#define MC_FLIGHT_TICK_H

#include "motion/side_view/phase.h"
#include "motion/side_view/rise.h"
#include "motion/subpixel.h"

typedef struct flight {
    mc_actor *actor;
    mc__probe *probe;
    const mc_controller *controller;
    const mc__style *style;
    mc_point at;
    mc_input input;
    bool
        grounded; /**< a walker that has lost its ground keeps its phase until it may have jumped */
    mc__wish wish;
    uint32_t flags;
    mc_fixed impact;
} flight;

/* From -MC_ONE for left to MC_ONE for right. */
static MC_ALWAYS_INLINE mc_fixed flight_axis(mc_input input)
{
    return mc__input_axis(input.stick_x, input.buttons & MC_LEFT, input.buttons & MC_RIGHT);
}

/* Whether the input leans more than half way up (-1) or down (1). */
static MC_ALWAYS_INLINE bool flight_leans(mc_input input, int32_t down)
{
    return down * mc__input_axis(input.stick_y, input.buttons & MC_UP, input.buttons & MC_DOWN) >
           MC_ONE / 2;
}

/* MC_FLAG_JUMP_HELD or 0. */
static MC_ALWAYS_INLINE uint32_t flight_jump_button(uint32_t buttons)
{
    _Static_assert(MC_JUMP % MC_FLAG_JUMP_HELD == 0, "the button shifts down to the flag");
    return buttons / (MC_JUMP / MC_FLAG_JUMP_HELD) & MC_FLAG_JUMP_HELD;
}

static MC_ALWAYS_INLINE void flight_note_jump_button(mc_actor *actor, uint32_t buttons)
{
    actor->flags = (uint8_t)((actor->flags & ~MC_FLAG_JUMP_HELD) | flight_jump_button(buttons));
}

static MC_ALWAYS_INLINE mc__wish flight_read_jump(mc_actor *actor, const mc_controller *controller,
                                                  uint32_t buttons)
{
    int32_t pressed = (int32_t)(flight_jump_button(buttons) & ~actor->flags),
            left = actor->jump_buffer;
    actor->jump_buffer =
        (uint8_t)mc__pick(pressed, controller->tuning.jump_buffer_ticks, left - (left > 0));
    flight_note_jump_button(actor, buttons);
    return pressed ? MC_WISH_PRESSED : left > 0 ? MC_WISH_BUFFERED : MC_WISH_NONE;
}

static MC_ALWAYS_INLINE int32_t flight_phase_step(mc_actor *actor, const mc_controller *controller,
                                                  mc__wish wish, uint32_t buttons, uint32_t *flags)
{
    int32_t distance = mc__phase_step(actor, controller, wish, buttons & MC_JUMP, flags);
    if (*flags & MC_EVENT_JUMPED)
        actor->jump_buffer = 0;
    return distance;
}

static MC_ALWAYS_INLINE void flight_take_footing(flight *f, mc__footing footing)
{
    f->grounded = footing == MC_FOOTING_GROUND;
    if (footing == MC_FOOTING_SPRING && !f->probe->ended) {
        mc__phase_spring(f->actor, f->controller);
        f->flags |= MC_EVENT_SPRUNG;
    }
}

static MC_ALWAYS_INLINE void flight_steer(mc_actor *actor, const mc_controller *controller,
                                          mc_input input)
{
    static const int32_t sides[] = {[MC_LEFT] = -1, [MC_RIGHT] = 1, [MC_LEFT | MC_RIGHT] = 0};
    int32_t side = sides[input.buttons & (MC_LEFT | MC_RIGHT)];
    mc_fixed target = side * controller->tuning.run_speed, friction = controller->tuning.friction;
    if (MC_UNLIKELY(input.stick_x)) {
        side = mc__sign(flight_axis(input));
        target = mc__times(flight_axis(input), controller->tuning.run_speed);
    }
    actor->facing = (int8_t)mc__pick(side, side, actor->facing);
    /* Mirrored, so that the actor is moving to the right. */
    int32_t mirror = actor->speed_x >> 31;
    mc_fixed speed = mc__mirror(actor->speed_x, mirror);
    target = mc__mirror(target, mirror);
    /* Turning round brakes by the stronger of the two, and gains no more than a start does. */
    mc_fixed turning = mc__max(controller->gain, mc__min(friction, speed));
    mc_fixed slowest = speed - mc__pick(target >> 31, turning, friction);
    actor->speed_x =
        mc__mirror(mc__max(mc__min(target, speed + controller->gain), slowest), mirror);
}

/* Notes a sideways move that nothing stopped. */
static MC_ALWAYS_INLINE void flight_note_move(mc_actor *actor, int32_t dx)
{
    actor->flags &= (uint8_t) ~((dx != 0) * MC_FLAG_AT_WALL);
}

static MC_ALWAYS_INLINE void flight_go(mc_actor *actor, int32_t dx)
{
    actor->x += dx;
    flight_note_move(actor, dx);
}

/* Returns the events of a move that is stopped. In the air there is no stepping up, but what could
 * be stepped onto is `low` and costs no speed. */
static MC_ALWAYS_INLINE uint32_t flight_stop(mc_actor *actor, int32_t side, bool low)
{
    actor->remainder_x = mc__subpixel_flush(side);
    if (low)
        return 0;
    uint32_t flags = actor->flags & MC_FLAG_AT_WALL ? 0 : MC_EVENT_HIT_WALL;
    actor->speed_x = actor->push_x = 0;
    actor->flags |= MC_FLAG_AT_WALL;
    return flags;
}

static MC_ALWAYS_INLINE void flight_meet_wall(flight *f, int32_t side)
{
    int32_t step = f->controller->tuning.step_height;
    bool low = !f->grounded &&
               mc__probe_run(f->probe, f->at.x + side, f->at.y, -1, true, step + 1) <= step;
    f->flags |= flight_stop(f->actor, side, low);
}

/* The pixels that a walker goes sideways in this tick, at `speed` along the surface. */
static MC_ALWAYS_INLINE int32_t flight_walking_pace(mc_actor *actor,
                                                    const mc_controller *controller, mc_fixed speed)
{
    speed = mc__times(speed, -mc__normal(controller, actor->slope)->y);
    actor->remainder_x = mc__pick(speed, actor->remainder_x, 0);
    return mc__subpixel_advance(&actor->remainder_x, speed);
}

static MC_ALWAYS_INLINE void flight_move_sideways(flight *f)
{
    mc_actor *actor = f->actor;
    mc__probe *probe = f->probe;
    mc_fixed speed = actor->speed_x + actor->push_x;
    int32_t pixels = f->grounded ? flight_walking_pace(actor, f->controller, speed)
                                 : mc__subpixel_advance(&actor->remainder_x, speed);
    int32_t side = mc__sign(pixels);
    if (actor->push_x)
        actor->push_x = mc__fade(actor->push_x);
    if (!f->grounded && mc__probe_is_clear_across(probe, f->at, pixels)) {
        f->at.x += pixels;
        flight_note_move(actor, pixels);
        return;
    }
    for (; pixels != 0 && !probe->ended; pixels -= side) {
        mc__footing footing = MC_FOOTING_BLOCKED;
        if (f->grounded) {
            footing = f->style->step(probe, &f->at, (mc_point){side, 0});
        } else if (mc__probe_fits(probe, f->at.x + side, f->at.y)) {
            mc__probe_go(probe, &f->at, f->at.x + side, f->at.y);
            footing = MC_FOOTING_AIR;
        }
        if (footing == MC_FOOTING_BLOCKED) {
            flight_meet_wall(f, side);
            return;
        }
        flight_take_footing(f, footing);
        flight_note_move(actor, side);
    }
}

static MC_ALWAYS_INLINE void flight_hold_on(flight *f, mc_point ledge)
{
    uint32_t categories;
    mc_rect box = mc__probe_box(f->probe, ledge);
    f->actor->ground = mc__view_ground(&f->probe->view, box, &categories);
}

static MC_ALWAYS_INLINE void flight_try_to_grab(flight *f)
{
    mc_actor *actor = f->actor;
    mc_point ledge;
    if (flight_axis(f->input) == 0 || flight_leans(f->input, 1) || f->probe->ended ||
        !f->style->grab(f->probe, f->at, actor->facing, &ledge))
        return;
    mc__phase_reset(actor, MC_MODE_HANG);
    actor->speed_x = actor->push_x = actor->remainder_x = 0;
    actor->jump_buffer = 0;
    flight_hold_on(f, ledge);
    f->flags |= MC_EVENT_GRABBED;
}

static MC_ALWAYS_INLINE void flight_hang(flight *f)
{
    mc_actor *actor = f->actor;
    mc_point ledge;
    if (flight_leans(f->input, 1) || mc__sign(flight_axis(f->input)) == -actor->facing ||
        !f->style->grab(f->probe, f->at, actor->facing, &ledge)) {
        mc__phase_reset(actor, MC_MODE_FALL);
        f->flags |= MC_EVENT_DROPPED;
    } else if (flight_leans(f->input, -1) || f->wish == MC_WISH_PRESSED) {
        mc__flight_climb(f->probe, &f->at, ledge);
        mc__phase_reset(actor, MC_MODE_WALK);
        f->flags |= MC_EVENT_CLIMBED;
    } else {
        flight_hold_on(f, ledge);
    }
    actor->jump_buffer = 0;
}

static MC_ALWAYS_INLINE void flight_fall(flight *f, int32_t distance, bool was_walking)
{
    mc__footing footing = f->style->fall(f->probe, &f->at, distance);
    if (f->probe->ended)
        return;
    if (footing == MC_FOOTING_AIR) {
        f->flags |= was_walking ? MC_EVENT_LEFT_GROUND : 0;
        if (f->controller->tuning.ledge_grab)
            flight_try_to_grab(f);
        return;
    }
    if (!was_walking) {
        f->flags |= MC_EVENT_LANDED;
        f->impact = f->actor->speed_y;
    }
    mc__phase_reset(f->actor, MC_MODE_WALK);
    flight_take_footing(f, footing);
}

static MC_ALWAYS_INLINE void flight_move_vertically(flight *f)
{
    mc_actor *actor = f->actor;
    if (f->grounded && f->wish == MC_WISH_NONE)
        return;
    if (f->grounded && flight_leans(f->input, 1) && f->style->drop_through(f->probe, &f->at)) {
        mc__phase_reset(actor, MC_MODE_FALL);
        actor->jump_buffer = 0;
        f->flags |= MC_EVENT_DROPPED;
        return;
    }
    if (f->grounded && f->controller->jump_speed == 0)
        return;
    bool was_walking = actor->mode == MC_MODE_WALK;
    int32_t distance =
        flight_phase_step(actor, f->controller, f->wish, f->input.buttons, &f->flags);
    if (!mc__phase_rose(actor, distance)) {
        flight_fall(f, distance, was_walking);
    } else if (mc__flight_rise(f->probe, &f->at, -distance)) {
        mc__phase_bump(actor);
        f->flags |= MC_EVENT_HIT_CEILING;
    }
}

static MC_ALWAYS_INLINE uint32_t mc__flight_tick(const mc__style *style, mc_actor *restrict actor,
                                                 mc__probe *probe, mc_input input,
                                                 mc_events *events)
{
    flight f = {.actor = actor,
                .probe = probe,
                .controller = probe->controller,
                .style = style,
                .at = {actor->x, actor->y},
                .input = input};
    f.wish = flight_read_jump(actor, f.controller, input.buttons);
    if (actor->mode == MC_MODE_HANG) {
        flight_hang(&f);
    } else {
        if (actor->mode == MC_MODE_WALK)
            flight_take_footing(&f, style->settle(probe, &f.at));
        flight_steer(actor, f.controller, input);
        flight_move_sideways(&f);
        if (!probe->ended)
            flight_move_vertically(&f);
    }
    actor->x = f.at.x;
    actor->y = f.at.y;
    if (events)
        events->impact_speed = f.impact;
    return f.flags;
}

#endif
