/* Handing an actor from one controller to another between ticks. */
#include "motion/actor.h"
#include "motion/side_view/phase.h"

/* See mc_actor's `last_gravity`. */
#define CHANGE_WEIGHTLESS (-1)

static mc_fixed change_gravity_of(const mc_actor *actor, const mc_controller *controller)
{
    if (!mc__can(controller, MC_ABILITY_FALL))
        return CHANGE_WEIGHTLESS;
    bool rises = actor->speed_y < 0 && mc__is_flying(actor);
    return rises ? mc__gravity_on(actor, controller)->rising : 0;
}

/* A speed that was right for one gravity would rise too far, or not far enough, under another. */
static void change_keep_rise(mc_actor *actor, mc_fixed from, mc_fixed to)
{
    if (from == to)
        return;
    int64_t left = (mc__rise_of(-(int64_t)actor->speed_y, from) + actor->remainder_y) / MC_ONE;
    int64_t goal = (int64_t)mc__clamp(left, 0, MC_MAX_RISE) * MC_ONE - actor->remainder_y;
    actor->speed_y = -mc__speed_to_rise(goal, to);
}

/* `before` is what change_gravity_of gave with the last controller. */
static void change_adopt(mc_actor *actor, mc_fixed before, const mc_controller *controller,
                         const mc__view *view)
{
    if (actor->mode == MC_MODE_DEAD)
        return;
    /* Without gravity it walks in mid-air, and would get a jump from there. */
    if (before == CHANGE_WEIGHTLESS && mc__can(controller, MC_ABILITY_FALL))
        mc__actor_put_at_rest(actor, controller, view, mc__at(actor));
    if (before <= 0 || change_gravity_of(actor, controller) <= 0)
        return;
    /* Otherwise the stroke would count as leaving the water, which is a full jump. */
    if (actor->mode == MC_MODE_SWIM && !mc__can(controller, MC_ABILITY_SWIMMING))
        actor->mode = MC_MODE_JUMP;
    change_keep_rise(actor, before, change_gravity_of(actor, controller));
}

uint32_t mc__watchful_tick(mc_actor *actor, const mc_controller *controller, const mc__view *view,
                           const mc_input *input, mc_events *events)
{
    change_adopt(actor, actor->last_gravity, controller, view);
    uint32_t flags = mc__actor_tick(actor, controller, view, input, events);
    actor->last_gravity = mc__is_corrected(controller) ? change_gravity_of(actor, controller) : 0;
    return flags;
}

bool mc_actor_change_controller(mc_actor *actor, const mc_controller *from, const mc_controller *to,
                                const mc_world *world)
{
    mc__view view = {.world = world};
    mc__probe probe;
    mc__probe_begin(&probe, &view, to, mc__at(actor));
    if (!mc__probe_fits(&probe, actor->x, actor->y))
        return false;
    if (from->style != to->style && actor->mode != MC_MODE_DEAD)
        mc__actor_put_at_rest(actor, to, &view, mc__at(actor));
    else
        change_adopt(actor, change_gravity_of(actor, from), to, &view);
    actor->last_gravity = 0;
    actor->coyote = (uint8_t)mc__min(actor->coyote, to->tuning.coyote_ticks);
    return true;
}
