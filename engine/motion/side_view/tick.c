/* The order of a tick with gravity: any turns, sideways, the jump, and then up or down. */
#include "motion/side_view/tick.h"

#include "motion/side_view/flight.h"
#include "motion/side_view/steering.h"
#include "motion/surfaces.h"

typedef struct side_tick {
    mc_actor *actor;
    mc__probe *probe;
    const mc_controller *controller;
    const mc_input *input;
    mc_point at;
    mc__intent intent;
    /** A walker that has lost its ground keeps its mode until it has had the chance to jump. */
    bool grounded;
    uint32_t flags;
    mc_fixed impact;
} side_tick;

static void side_enter(side_tick *t, const mc__transition *transition, mc_point way)
{
    mc__phase_enter(t->actor, t->controller, transition, way);
    t->flags |= transition->event;
}

static bool side_try_transition(side_tick *t, const mc__transition *row, mc_point way)
{
    mc__attempt attempt = {.at = t->at, .way = way};
    if ((row->wanted && !row->wanted(&t->intent, way)) ||
        !mc__transition_applies(row, t->actor, t->controller, way) ||
        (mc__is_turn(row->moment) && row->ground &&
         !mc__probe_may_meet(t->probe, t->at, row->ground)) ||
        !mc__transition_move(row, t->probe, &attempt))
        return false;
    t->at = attempt.at;
    /* A turn that leads on through the air keeps a jump that it has no use for. */
    if (!mc__is_turn(row->moment) || row->buttons & MC_JUMP || row->holder) {
        t->actor->jump_buffer = 0;
        t->intent.jump = MC_WISH_NONE;
    }
    side_enter(t, row, way);
    if (row->holder)
        t->actor->ground = row->holder(t->probe, &attempt);
    return true;
}

/* Takes the moment's first transition that is wanted and possible; false if there is none. Of left
 * and right, the way that the actor faces comes first. */
static bool side_try_transitions(side_tick *t, mc__moment moment)
{
    t->intent.facing = (int32_t)t->actor->facing;
    for (const mc__transition *const *row = t->controller->transitions[moment]; *row; row++)
        for (int32_t i = 0; i < mc__way_count(*row); i++)
            if (side_try_transition(t, *row,
                                    (mc_point){-t->intent.facing * mc__way(i).x, mc__way(i).y}))
                return true;
    return false;
}

static void side_take_forced_turns(side_tick *t)
{
    while (side_try_transitions(t, MC_FORCED_TURN)) {
    }
}

static void side_take_turns(side_tick *t)
{
    side_take_forced_turns(t);
    if (side_try_transitions(t, MC_CHOSEN_TURN))
        side_take_forced_turns(t);
}

int32_t mc__trigger_at(const mc__probe *probe, mc_point at)
{
    const mc__transition *const *rows = probe->controller->transitions[MC_ON_TRIGGER];
    int32_t index = 0;
    while (rows[index + 1] && !mc__probe_rests_on(probe, at, rows[index]->ground))
        index++;
    return index;
}

static void side_take_footing(side_tick *t, mc__footing footing)
{
    t->grounded = footing == MC_FOOTING_GROUND;
    if (footing == MC_FOOTING_TRIGGER && !t->probe->ended)
        side_enter(t, t->controller->transitions[MC_ON_TRIGGER][mc__trigger_at(t->probe, t->at)],
                   mc__way(0));
}

/* There is no stepping up in the air, but what could be stepped onto costs no speed. */
static void side_meet_wall(side_tick *t, int32_t side)
{
    int32_t step = t->controller->tuning.step_height;
    if (!t->grounded && mc__probe_depth(t->probe, t->at.x + side, t->at.y, step + 1) <= step)
        t->actor->remainder_x = mc__subpixel_flush(side);
    else
        t->flags |= mc__stop_at_wall(t->actor, side);
}

static void side_move_sideways(side_tick *t)
{
    int32_t pixels = mc__pace(t->actor, t->controller, t->grounded), side = mc__sign(pixels);
    for (; pixels != 0 && !t->probe->ended; pixels -= side) {
        mc__meter(t->probe->view.world, t->grounded ? 30 : 8);
        mc__footing footing = MC_FOOTING_AIR;
        if (t->grounded)
            footing = t->controller->style->step(t->probe, &t->at, (mc_point){side, 0});
        else if (!mc__probe_step(t->probe, &t->at, (mc_point){side, 0}))
            footing = MC_FOOTING_BLOCKED;
        if (footing == MC_FOOTING_BLOCKED) {
            side_meet_wall(t, side);
            return;
        }
        side_take_footing(t, footing);
        mc__note_move(t->actor, side);
    }
}

/* It comes after the actor's own move, and ends with the ground. So one that is carried over an
 * edge is where a walker's step would have left it. */
static void side_ride_belt(side_tick *t)
{
    int32_t pixels = mc__belt_travel(t->actor, t->controller,
                                     t->grounded ? mc__surfaces_at(t->probe, t->at) : 0);
    for (int32_t side = mc__sign(pixels); pixels != 0 && t->grounded && !t->probe->ended;
         pixels -= side) {
        mc__footing footing = t->controller->style->step(t->probe, &t->at, (mc_point){side, 0});
        if (footing == MC_FOOTING_BLOCKED)
            return;
        side_take_footing(t, footing);
        if (!t->grounded)
            t->actor->remainder_x = mc__subpixel_flush(-side);
    }
}

static void side_be_carried(side_tick *t, mc__carry carry)
{
    if (!mc__carry_move(t->probe, &t->at, carry)) {
        mc__note_move(t->actor, carry.pixels);
        return;
    }
    mc_fixed remainder = t->actor->remainder_x; /* which no carry changes */
    t->flags |= mc__stop_at_wall(t->actor, mc__sign(carry.pixels));
    t->actor->remainder_x = remainder;
}

static void side_go_sideways(side_tick *t)
{
    const mc_controller *controller = t->controller;
    const mc__flight_rules *flight = mc__flight_of(t->actor);
    if (flight && flight->carry) {
        side_be_carried(t, flight->carry(t->actor, controller));
        return;
    }
    const mc__grip *grip = t->grounded ? mc__grip_on(controller, mc__surfaces_at(t->probe, t->at))
                                       : mc__flight_grip(t->actor, controller);
    mc__steer(t->actor, grip, mc__input_x(t->input));
    side_move_sideways(t);
    if (mc__can(controller, MC_ABILITY_BELTS))
        side_ride_belt(t);
}

static void side_fall(side_tick *t, int32_t distance, bool was_walking)
{
    mc__footing footing = t->controller->style->fall(t->probe, &t->at, distance);
    if (t->probe->ended)
        return;
    if (footing == MC_FOOTING_AIR) {
        t->flags |= was_walking ? MC_EVENT_LEFT_GROUND : 0;
        side_try_transitions(t, MC_AFTER_FALL);
        return;
    }
    if (!was_walking) {
        t->flags |= MC_EVENT_LANDED;
        t->impact = t->actor->speed_y;
    }
    mc__phase_reset(t->actor, MC_MODE_WALK);
    side_take_footing(t, footing);
}

static void side_move_vertically(side_tick *t)
{
    mc_actor *actor = t->actor;
    if (t->grounded && (side_try_transitions(t, MC_ON_GROUND) ||
                        !mc__phase_can_jump(actor, t->controller, t->intent.jump)))
        return;
    bool was_walking = actor->mode == MC_MODE_WALK;
    mc__vertical move = mc__flight_advance(actor, t->controller, t->intent.jump,
                                           t->input->buttons & MC_JUMP, &t->flags);
    if (!move.rises) {
        side_fall(t, move.distance, was_walking);
    } else if (mc__rise(t->probe, &t->at, -move.distance)) {
        mc__flight_bump(actor);
        t->flags |= MC_EVENT_HIT_CEILING;
    }
}

/* Steps along one axis for as long as the actor stays in its mode. Returns the new remainder. */
static mc_fixed side_clamber_along(side_tick *t, mc_point axis, mc_fixed speed, mc_fixed remainder)
{
    uint8_t mode = t->actor->mode;
    remainder = speed ? remainder : 0;
    int32_t pixels = mc__subpixel_advance(&remainder, speed), sign = mc__sign(pixels);
    t->intent.step = (mc_point){axis.x * sign, axis.y * sign};
    while (pixels != 0 && t->actor->mode == mode && !t->probe->ended &&
           side_try_transitions(t, MC_ON_STEP))
        pixels -= sign;
    return pixels != 0 ? mc__subpixel_flush(sign) : remainder;
}

/* A held actor that no transition takes is steered at the climbing speed. */
static void side_clamber(side_tick *t)
{
    mc_actor *actor = t->actor;
    mc_fixed pace = t->controller->more.climb_speed, remainder_y = actor->remainder_y;
    mc_fixed speed_y = mc__times(mc__input_y(t->input), pace);
    actor->speed_x = mc__times(mc__input_x(t->input), mc__min(pace, t->controller->top_speed));
    actor->facing = (int8_t)(t->intent.across ? t->intent.across : actor->facing);
    actor->remainder_x =
        side_clamber_along(t, (mc_point){1, 0}, actor->speed_x, actor->remainder_x);
    if (mc__is_held(actor))
        remainder_y = side_clamber_along(t, (mc_point){0, 1}, speed_y, remainder_y);
    if (!mc__is_held(actor))
        return;
    actor->speed_y = speed_y;
    actor->remainder_y = remainder_y;
}

static mc__intent side_read_intent(mc_actor *actor, const mc_controller *controller,
                                   const mc_input *input)
{
    mc__intent intent = {.across = mc__sign(mc__input_x(input)),
                         .down = mc__input_lean(input),
                         .jump = mc__read_jump(actor, controller, input->buttons)};
    if (mc__read_dash(actor, controller, input->buttons))
        intent.dash = mc__dash_way(actor, controller, input);
    /* With up still held, a jump off a ladder takes hold again at its apex. */
    if (intent.down == 0 || !mc__is_flying(actor) || (intent.down < 0 && actor->speed_y >= 0))
        actor->flags &= (uint8_t)~MC_FLAG_LET_GO;
    intent.lets_go = actor->flags & MC_FLAG_LET_GO;
    return intent;
}

/* After a dash, a wall jump's lock or a jump off a ladder, the actor sets off at once where it is
 * steered. Turning round by degrees would leave it well short of what the bound allows for. */
static void side_set_off(side_tick *t)
{
    mc_fixed axis = mc__input_x(t->input);
    if (axis && MC_MODE_BIT(t->actor->mode) & MC_PLAIN_FLIGHT)
        t->actor->speed_x = mc__times(axis, t->controller->in_air.top);
}

/* A walker that leaves the ground under water swims at once, and has not entered it. */
static void side_stay_under_water(side_tick *t)
{
    side_take_forced_turns(t);
    t->flags &= ~MC_EVENT_ENTERED_WATER;
}

static void side_move(side_tick *t)
{
    bool wading = mc__can(t->controller, MC_ABILITY_SWIMMING) && t->actor->mode == MC_MODE_WALK &&
                  mc__surfaces_at(t->probe, t->at) & MC_WATER;
    if (t->actor->mode == MC_MODE_WALK)
        side_take_footing(t, t->controller->style->settle(t->probe, &t->at));
    if (t->controller->modes_with_turns >> (t->actor->mode & 31) & 1 && !t->probe->ended)
        side_take_turns(t);
    if (mc__is_held(t->actor))
        return;
    bool locked = t->actor->timer > 0;
    side_go_sideways(t);
    if (!t->probe->ended)
        side_move_vertically(t);
    if (locked)
        side_set_off(t);
    if (wading && !t->probe->ended)
        side_stay_under_water(t);
}

static void side_hold_on(side_tick *t)
{
    bool climbing = t->actor->mode == MC_MODE_CLIMB;
    if (!side_try_transitions(t, MC_WHILE_HELD))
        side_clamber(t);
    if (climbing && t->flags & MC_EVENT_JUMPED)
        side_set_off(t);
}

uint32_t mc__side_view_tick(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events)
{
    side_tick t = {.actor = actor,
                   .probe = probe,
                   .controller = probe->controller,
                   .input = &input,
                   .at = mc__at(actor),
                   .intent = side_read_intent(actor, probe->controller, &input)};
    if (mc__is_held(actor))
        side_hold_on(&t);
    else
        side_move(&t);
    actor->x = t.at.x;
    actor->y = t.at.y;
    if (events)
        events->impact_speed = t.impact;
    return t.flags;
}

mc__reach mc__side_view_reach(const mc_controller *controller, mc_point sight, int32_t climb,
                              int32_t aside)
{
    const mc_tuning *tuning = &controller->tuning;
    int32_t run = mc__longest_run(controller);
    return (mc__reach){
        .sight = sight,
        /* rise.c goes round a corner only with this much room above it. */
        .overhead = 2 * tuning->corner_nudge + 1,
        /* Sideways: a run, a slide as long, and a move `aside` or round a corner. Up or down:
         * settling and each step of the run may climb. Then the actor is lifted onto ground within
         * its height, or goes into or out of a one-way platform within sight. */
        .stride = {2 * run + mc__max(aside, tuning->corner_nudge),
                   (run + 1) * climb + mc__max(tuning->height, sight.y)},
        .hoist = mc__max(tuning->height, sight.y),
        /* Every jump at the top of the last, and room to be lifted onto something at both ends. */
        .ascent = tuning->jump_height * (tuning->air_jumps + 1) + 2 * tuning->height +
                  tuning->step_height,
        .run = run,
        .climb = climb};
}
