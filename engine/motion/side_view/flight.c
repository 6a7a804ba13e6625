#include "motion/side_view/flight.h"

/* From the air, a step is got up only where its top can be stood on. */
static bool flight_step_up(mc__probe *probe, mc_point *at, int32_t side)
{
    const mc_controller *controller = probe->controller;
    int32_t step = controller->tuning.step_height;
    int32_t rise = mc__probe_depth(probe, at->x + side, at->y, step + 1);
    mc_point to = {at->x + side, at->y - rise};
    if (rise > step || mc__probe_headroom(probe, at->x, at->y, rise) < rise ||
        !controller->style->stands(probe, to))
        return false;
    mc__probe_go(probe, at, at->x, to.y);
    mc__probe_go(probe, at, to.x, at->y);
    return true;
}

bool mc__carry_move(mc__probe *probe, mc_point *at, mc__carry carry)
{
    const mc__style *style = probe->controller->style;
    mc_point way = {mc__sign(carry.pixels), 0};
    for (int32_t left = mc__abs(carry.pixels); left > 0 && !probe->ended; left--) {
        mc__meter(probe->view.world, carry.level ? 30 : 8);
        bool moved = carry.level && style->stands(probe, *at)
                         ? style->step(probe, at, way) != MC_FOOTING_BLOCKED
                         : mc__probe_step(probe, at, way) ||
                               (carry.level && flight_step_up(probe, at, way.x));
        if (!moved)
            return true;
    }
    return false;
}
