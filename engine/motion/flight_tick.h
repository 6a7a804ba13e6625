/* The tick of a style with gravity: sideways first, then the jump, then up or down.
 *
 * It is inline so that each style compiles it around its own contact moves. */
#ifndef MC_FLIGHT_TICK_H
#define MC_FLIGHT_TICK_H

#include "motion/flight.h"
#include "motion/phase.h"
#include "motion/subpixel.h"

typedef struct flight {
    mc_actor *actor;
    mc__probe *probe;
    const mc_controller *controller;
    const mc__style *style;
    mc_point at;
    mc_fixed steer;
    bool up, down, held;
    bool
        grounded; /**< a walker that has lost its ground keeps its phase until it may have jumped */
    mc__wish wish;
    uint32_t flags;
    mc_fixed impact;
} flight;

static MC_ALWAYS_INLINE void flight_read_input(flight *f, mc_input input)
{
    mc_actor *actor = f->actor;
    mc_fixed lean = mc__input_axis(input.stick_y, input.buttons & MC_UP, input.buttons & MC_DOWN);
    f->steer = mc__input_axis(input.stick_x, input.buttons & MC_LEFT, input.buttons & MC_RIGHT);
    f->up = lean < -MC_ONE / 2;
    f->down = lean > MC_ONE / 2;
    f->held = input.buttons & MC_JUMP;
    bool pressed = f->held & !(actor->flags & MC_FLAG_JUMP_HELD), waiting = actor->jump_buffer > 0;
    f->wish = (mc__wish)mc__max(pressed * MC_WISH_PRESSED, waiting * MC_WISH_BUFFERED);
    actor->jump_buffer = (uint8_t)mc__pick(pressed, f->controller->tuning.jump_buffer_ticks,
                                           actor->jump_buffer - waiting);
    actor->flags = (uint8_t)((actor->flags & ~MC_FLAG_JUMP_HELD) | f->held * MC_FLAG_JUMP_HELD);
}

static MC_ALWAYS_INLINE void flight_take_footing(flight *f, mc__footing footing)
{
    f->grounded = footing == MC_FOOTING_GROUND;
    if (footing == MC_FOOTING_SPRING && !f->probe->ended) {
        mc__phase_spring(f->actor, f->controller);
        f->flags |= MC_EVENT_SPRUNG;
    }
}

static MC_ALWAYS_INLINE void flight_steer(flight *f)
{
    const mc_tuning *tuning = &f->controller->tuning;
    mc_actor *actor = f->actor;
    mc_fixed speed = actor->speed_x, target = mc__times(f->steer, tuning->run_speed);
    /* Turning round brakes by the stronger of the two, and gains no more than a start does. */
    mc_fixed gain = f->controller->gain;
    mc_fixed turning = mc__max(gain, mc__min(tuning->friction, mc__abs(speed)));
    mc_fixed up = mc__pick(speed < 0, mc__pick(target > 0, turning, tuning->friction), gain);
    mc_fixed down = mc__pick(speed > 0, mc__pick(target < 0, turning, tuning->friction), gain);
    actor->speed_x = mc__max(mc__min(target, speed + up), speed - down);
    actor->facing = (int8_t)mc__pick(f->steer != 0, mc__sign(f->steer), actor->facing);
}

/* In the air there is no stepping up, but what could be stepped onto is `low` and costs no speed.
 */
static MC_ALWAYS_INLINE void flight_stop(flight *f, int32_t side, bool low)
{
    mc_actor *actor = f->actor;
    actor->remainder_x = mc__subpixel_flush(side);
    if (low)
        return;
    actor->speed_x = actor->push_x = 0;
    f->flags |= actor->flags & MC_FLAG_AT_WALL ? 0 : MC_EVENT_HIT_WALL;
    actor->flags |= MC_FLAG_AT_WALL;
}

static MC_ALWAYS_INLINE void flight_meet_wall(flight *f, int32_t side)
{
    int32_t step = f->controller->tuning.step_height;
    flight_stop(f, side,
                !f->grounded &&
                    mc__probe_run(f->probe, f->at.x + side, f->at.y, -1, true, step + 1) <= step);
}

/* The pixels to go sideways in this tick. On the ground, `speed` is along the surface. */
static MC_ALWAYS_INLINE int32_t flight_pace(flight *f, mc_fixed speed)
{
    mc_actor *actor = f->actor;
    if (f->grounded) {
        speed =
            mc__times(speed, f->controller->cosine[mc__min(mc__abs(actor->slope), MC_SLOPE_MAX)]);
        actor->remainder_x = mc__pick(speed != 0, actor->remainder_x, 0);
    }
    return mc__subpixel_advance(&actor->remainder_x, speed);
}

static MC_ALWAYS_INLINE void flight_move_sideways(flight *f)
{
    mc_actor *actor = f->actor;
    mc__probe *probe = f->probe;
    int32_t pixels = flight_pace(f, actor->speed_x + actor->push_x), side = mc__sign(pixels);
    if (actor->push_x)
        actor->push_x = mc__fade(actor->push_x);
    if (!f->grounded && mc__probe_is_clear_across(probe, f->at, pixels)) {
        f->at.x += pixels;
        actor->flags &= (uint8_t) ~((pixels != 0) * MC_FLAG_AT_WALL);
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
        actor->flags &= (uint8_t)~MC_FLAG_AT_WALL;
    }
}

static MC_ALWAYS_INLINE void flight_hold_on(flight *f, mc_point ledge)
{
    uint32_t categories;
    mc_rect box = mc__probe_box(f->probe, ledge);
    f->actor->ground = mc__scene_ground(&f->probe->scene, box, &categories);
}

static MC_ALWAYS_INLINE void flight_try_to_grab(flight *f)
{
    mc_actor *actor = f->actor;
    mc_point ledge;
    if (f->steer == 0 || f->down || f->probe->ended ||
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
    if (f->down || mc__sign(f->steer) == -actor->facing ||
        !f->style->grab(f->probe, f->at, actor->facing, &ledge)) {
        mc__phase_reset(actor, MC_MODE_FALL);
        f->flags |= MC_EVENT_DROPPED;
    } else if (f->up || f->wish == MC_WISH_PRESSED) {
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
    if (f->grounded && f->down && f->style->drop_through(f->probe, &f->at)) {
        mc__phase_reset(actor, MC_MODE_FALL);
        actor->jump_buffer = 0;
        f->flags |= MC_EVENT_DROPPED;
        return;
    }
    if (f->grounded && f->controller->jump_speed == 0)
        return;
    bool was_walking = actor->mode == MC_MODE_WALK;
    int32_t distance = mc__phase_step(actor, f->controller, f->wish, f->held, &f->flags);
    if (f->flags & MC_EVENT_JUMPED)
        actor->jump_buffer = 0;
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
                .at = {actor->x, actor->y}};
    flight_read_input(&f, input);
    if (actor->mode == MC_MODE_HANG) {
        flight_hang(&f);
    } else {
        if (actor->mode == MC_MODE_WALK)
            flight_take_footing(&f, style->settle(probe, &f.at));
        flight_steer(&f);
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
