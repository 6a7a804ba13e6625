/* Where an actor can stand. */
#include "motion/actor.h"
#include "motion/surfaces.h"

bool mc__can_stand(mc__probe *probe, mc_point at)
{
    const mc__style *style = probe->controller->style;
    if (!style->stands(probe, at) || mc__belt_side(mc__surfaces_at(probe, at)) != 0)
        return false;
    if (mc__probe_is_uneventful(probe) &&
        !mc__probe_may_meet(probe, at, probe->controller->triggers))
        return true;
    /* An idle tick, on a copy that reports to nobody. */
    mc__probe trial = *probe;
    trial.view.touch = NULL;
    trial.stops = MC_HAZARD;
    trial.ended = false;
    mc__probe_go(&trial, &at, at.x, at.y);
    return !trial.ended && (!style->settle || style->settle(&trial, &at) == MC_FOOTING_GROUND);
}

uint32_t mc__standable_column(mc__probe *probe, int32_t x, int32_t y)
{
    const mc__style *style = probe->controller->style;
    uint32_t standable = 0;
    uint32_t candidates = style->catches(probe, x, y);
    /* Callers go from left to right, so a new window lies mostly to the right. */
    if (candidates && !(mc__probe_sees(probe, (mc_point){x, y}) &&
                        mc__probe_sees(probe, (mc_point){x + 4, y + MC_WINDOW - 1})))
        mc__probe_look(probe, (mc_point){x + MC_WINDOW / 2 - 4, y + MC_WINDOW / 2});
    if (candidates && !mc__can(probe->controller, MC_ABILITY_FALL) &&
        mc__probe_is_uneventful(probe))
        return candidates;
    for (; candidates; candidates &= candidates - 1) {
        int32_t row = mc__lowest_bit(candidates);
        standable |= (uint32_t)mc__can_stand(probe, (mc_point){x, y + row}) << row;
    }
    return standable;
}

bool mc_controller_can_stand(const mc_controller *controller, const mc_world *world, int32_t x,
                             int32_t y)
{
    mc_point at = {mc__confine(x), mc__confine(y)};
    mc__probe probe;
    mc__probe_begin(&probe, &(mc__view){.world = world}, controller, at);
    return mc__can_stand(&probe, at);
}
