/* The tick of a style with gravity: sideways first, then the jump, then up or down. */
#include "motion/flight.h"

#include "motion/phase.h"
#include "motion/subpixel.h"

typedef struct flight {
    mc_actor *actor;
    mc__probe *probe;
    const mc_controller *controller;
    mc_point at;
    mc_fixed steer;
    bool up, down, held;
    bool
        grounded; /**< a walker that has lost its ground keeps its phase until it may have jumped */
    mc__wish wish;
    uint32_t flags;
    mc_fixed impact;
} flight;

/* Looks for a way past a corner just overhead. It has to be a real one, with room above it, or the
 * actor would glide along a sloped ceiling. */
static int32_t flight_nudge(mc__probe *probe, mc_point at, int32_t rest)
{
    int32_t limit = probe->controller->tuning.corner_nudge, room = mc__max(rest, 2 * limit + 1);
    bool open_left = true, open_right = true;
    for (int32_t offset = 1; offset <= limit; offset++) {
        open_left = open_left && mc__probe_fits(probe, at.x - offset, at.y);
        open_right = open_right && mc__probe_fits(probe, at.x + offset, at.y);
        bool left = open_left && mc__probe_fits(probe, at.x - offset, at.y - 1);
        bool right = open_right && mc__probe_fits(probe, at.x + offset, at.y - 1);
        if (left || right) {
            int32_t shift = (right - left) * offset;
            return mc__probe_headroom(probe, at.x + shift, at.y, room) == room ? shift : 0;
        }
    }
    return 0;
}

bool mc__flight_rise(mc__probe *probe, mc_point *at, int32_t distance)
{
    int32_t room = mc__probe_headroom(probe, at->x, at->y, distance);
    mc__probe_go(probe, at, at->x, at->y - room);
    if (room == distance || probe->ended)
        return false;
    int32_t shift = flight_nudge(probe, *at, distance - room);
    if (shift == 0)
        return true;
    mc__probe_go(probe, at, at->x + shift, at->y);
    mc__probe_go(probe, at, at->x, at->y - (distance - room));
    return false;
}

void mc__flight_climb(mc__probe *probe, mc_point *at, mc_point ledge)
{
    mc__probe_go(probe, at, at->x, ledge.y);
    mc__probe_go(probe, at, ledge.x, at->y);
}

static void flight_read_input(flight *f, mc_input input)
{
    mc_actor *actor = f->actor;
    mc_fixed lean = mc__input_axis(input.stick_y, input.buttons & MC_UP, input.buttons & MC_DOWN);
    f->steer = mc__input_axis(input.stick_x, input.buttons & MC_LEFT, input.buttons & MC_RIGHT);
    f->up = lean < -MC_ONE / 2;
    f->down = lean > MC_ONE / 2;
    f->held = input.buttons & MC_JUMP;
    if (f->held && !(actor->flags & MC_FLAG_JUMP_HELD)) {
        f->wish = MC_WISH_PRESSED;
        actor->jump_buffer = (uint8_t)f->controller->tuning.jump_buffer_ticks;
    } else if (actor->jump_buffer > 0) {
        f->wish = MC_WISH_BUFFERED;
        actor->jump_buffer--;
    }
    actor->flags =
        (uint8_t)((actor->flags & ~MC_FLAG_JUMP_HELD) | (f->held ? MC_FLAG_JUMP_HELD : 0));
}

static void flight_take_footing(flight *f, mc__footing footing)
{
    f->grounded = footing == MC_FOOTING_GROUND;
    if (footing == MC_FOOTING_SPRING && !f->probe->ended) {
        mc__phase_spring(f->actor, f->controller);
        f->flags |= MC_EVENT_SPRUNG;
    }
}

static void flight_steer(flight *f)
{
    const mc_tuning *tuning = &f->controller->tuning;
    mc_actor *actor = f->actor;
    mc_fixed speed = actor->speed_x, target = mc__times(f->steer, tuning->run_speed);
    mc_fixed rate = tuning->acceleration;
    if ((int64_t)speed * target < 0) {
        /* Turning round brakes by the stronger of the two, and gains no more than a start does. */
        rate = mc__max(rate, mc__min(tuning->friction, mc__abs(speed)));
    } else if (mc__abs(target) < mc__abs(speed)) {
        rate = tuning->friction;
    }
    if (rate >= tuning->run_speed && rate == tuning->acceleration)
        actor->speed_x = target;
    else
        actor->speed_x += mc__clamp((int64_t)target - speed, -rate, rate);
    if (f->steer)
        actor->facing = (int8_t)mc__sign(f->steer);
}

static void flight_meet_wall(flight *f, int32_t side)
{
    mc_actor *actor = f->actor;
    actor->remainder_x = mc__subpixel_flush(side);
    /* In the air there is no stepping up, but what could be stepped onto costs no speed. */
    int32_t step = f->controller->tuning.step_height;
    if (!f->grounded &&
        mc__probe_run(f->probe, f->at.x + side, f->at.y, -1, true, step + 1) <= step)
        return;
    actor->speed_x = actor->push_x = 0;
    f->flags |= actor->flags & MC_FLAG_AT_WALL ? 0 : MC_EVENT_HIT_WALL;
    actor->flags |= MC_FLAG_AT_WALL;
}

static void flight_move_sideways(flight *f)
{
    mc_actor *actor = f->actor;
    mc__probe *probe = f->probe;
    mc_fixed speed = actor->speed_x + actor->push_x;
    actor->push_x = mc__fade(actor->push_x);
    if (f->grounded) {
        speed =
            mc__times(speed, f->controller->cosine[mc__min(mc__abs(actor->slope), MC_SLOPE_MAX)]);
        if (speed == 0)
            actor->remainder_x = 0;
    }
    int32_t pixels = mc__subpixel_advance(&actor->remainder_x, speed), side = mc__sign(pixels);
    for (; pixels != 0 && !probe->ended; pixels -= side) {
        mc__footing footing = MC_FOOTING_BLOCKED;
        if (f->grounded) {
            footing = f->controller->style->step(probe, &f->at, (mc_point){side, 0});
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

static void flight_hold_on(flight *f, mc_point ledge)
{
    uint32_t categories;
    mc_rect box = mc__probe_box(f->probe, ledge);
    f->actor->ground = mc__scene_ground(&f->probe->scene, box, &categories);
}

static void flight_try_to_grab(flight *f)
{
    mc_actor *actor = f->actor;
    mc_point ledge;
    if (f->steer == 0 || f->down || f->probe->ended ||
        !f->controller->style->grab(f->probe, f->at, actor->facing, &ledge))
        return;
    mc__phase_reset(actor, MC_MODE_HANG);
    actor->speed_x = actor->push_x = actor->remainder_x = 0;
    actor->jump_buffer = 0;
    flight_hold_on(f, ledge);
    f->flags |= MC_EVENT_GRABBED;
}

static void flight_hang(flight *f)
{
    mc_actor *actor = f->actor;
    mc_point ledge;
    if (f->down || mc__sign(f->steer) == -actor->facing ||
        !f->controller->style->grab(f->probe, f->at, actor->facing, &ledge)) {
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

static void flight_fall(flight *f, int32_t distance, bool was_walking)
{
    mc__footing footing = f->controller->style->fall(f->probe, &f->at, distance);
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

static void flight_move_vertically(flight *f)
{
    mc_actor *actor = f->actor;
    if (f->grounded && f->wish == MC_WISH_NONE)
        return;
    if (f->grounded && f->down && f->controller->style->drop_through(f->probe, &f->at)) {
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

uint32_t mc__flight_tick(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events)
{
    flight f = {.actor = actor,
                .probe = probe,
                .controller = probe->controller,
                .at = {actor->x, actor->y}};
    flight_read_input(&f, input);
    if (actor->mode == MC_MODE_HANG) {
        flight_hang(&f);
    } else {
        if (actor->mode == MC_MODE_WALK)
            flight_take_footing(&f, f.controller->style->settle(probe, &f.at));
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
