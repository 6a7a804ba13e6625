/* The order of a tick with gravity: sideways first, then the jump, then up or down. */
#include "motion/side_view/tick.h"

#include "motion/side_view/phase.h"
#include "motion/side_view/steering.h"

typedef struct side_tick {
    mc_actor *actor;
    mc__probe *probe;
    const mc_controller *controller;
    const mc_input *input;
    mc_point at;
    mc__wish wish;
    /** A walker that has lost its ground keeps its mode until it has had the chance to jump. */
    bool grounded;
    uint32_t flags;
    mc_fixed impact;
} side_tick;

static void side_enter(side_tick *t, const mc__transition *transition)
{
    mc__phase_enter(t->actor, t->controller, transition);
    t->flags |= transition->event;
}

/* Takes the moment's first transition that is wanted and possible; false if there is none. */
static bool side_try_transitions(side_tick *t, mc__moment moment)
{
    for (const mc__transition *const *row = t->controller->transitions[moment]; *row; row++) {
        mc__attempt attempt = {.at = t->at, .side = t->actor->facing};
        if ((moment == MC_WHILE_HELD && (*row)->from != t->actor->mode) ||
            ((*row)->wanted && !(*row)->wanted(mc__intent_of(t->actor, t->input, t->wish))) ||
            !mc__transition_move(*row, t->probe, &attempt))
            continue;
        t->at = attempt.at;
        t->actor->jump_buffer = 0;
        side_enter(t, *row);
        uint32_t categories;
        if (mc__is_held(t->actor))
            t->actor->ground = mc__view_ground(&t->probe->view,
                                               mc__probe_box(t->probe, attempt.grip), &categories);
        return true;
    }
    return false;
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
        side_enter(t, t->controller->transitions[MC_ON_TRIGGER][mc__trigger_at(t->probe, t->at)]);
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
                        !mc__phase_can_jump(actor, t->controller, t->wish)))
        return;
    bool was_walking = actor->mode == MC_MODE_WALK;
    int32_t distance =
        mc__phase_step(actor, t->controller, t->wish, t->input->buttons & MC_JUMP, &t->flags);
    if (!mc__phase_rose(actor, distance)) {
        side_fall(t, distance, was_walking);
    } else if (mc__rise(t->probe, &t->at, -distance)) {
        mc__phase_bump(actor);
        t->flags |= MC_EVENT_HIT_CEILING;
    }
}

uint32_t mc__side_view_tick(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events)
{
    side_tick t = {.actor = actor,
                   .probe = probe,
                   .controller = probe->controller,
                   .input = &input,
                   .at = mc__at(actor),
                   .wish = mc__read_jump(actor, probe->controller, input.buttons)};
    if (mc__is_held(actor)) {
        side_try_transitions(&t, MC_WHILE_HELD);
    } else {
        if (actor->mode == MC_MODE_WALK)
            side_take_footing(&t, t.controller->style->settle(probe, &t.at));
        mc__steer(actor, t.controller, mc__input_x(&input));
        side_move_sideways(&t);
        if (!probe->ended)
            side_move_vertically(&t);
    }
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
        /* Every jump at the top of the last, and room to be lifted onto something at both ends. */
        .ascent = tuning->jump_height * (tuning->air_jumps + 1) + 2 * tuning->height +
                  tuning->step_height};
}
