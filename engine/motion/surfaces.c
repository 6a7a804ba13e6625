#include "motion/surfaces.h"

#include "motion/subpixel.h"

uint32_t mc__find_surfaces(const mc__probe *probe, mc_point at)
{
    uint32_t surfaces = probe->controller->surfaces;
    uint32_t underfoot = mc__can(probe->controller, MC_ABILITY_FALL) ? surfaces & ~MC_WATER : 0;
    return mc__view_overlap(&probe->view, mc__rect_moved(mc__probe_feet(probe, at), 0, 1),
                            underfoot, NULL) |
           mc__view_overlap(&probe->view, mc__probe_middle(probe, at), surfaces & ~underfoot, NULL);
}

int32_t mc__belt_travel(mc_actor *actor, const mc_controller *controller, uint32_t surfaces)
{
    int32_t side = mc__belt_side(surfaces);
    mc_fixed remainder = side ? actor->belt_remainder : 0;
    int32_t pixels = mc__subpixel_advance(&remainder, side * controller->more.belt_speed);
    actor->belt_remainder = (int16_t)remainder;
    return pixels;
}

static bool surfaces_have_ice(const mc_controller *controller)
{
    return controller->more.ice;
}

static bool surfaces_have_belts(const mc_controller *controller)
{
    return controller->more.belts;
}

static void surfaces_extend_by_belts(const mc_controller *controller, mc__reach *reach)
{
    mc__reach_add_steps(reach, controller->more.belt_speed / MC_ONE + 1);
}

const mc__ability mc__ice = {.bit = MC_ABILITY_ICE, .surfaces = MC_ICE, .is_on = surfaces_have_ice};

const mc__ability mc__belts = {.bit = MC_ABILITY_BELTS,
                               .surfaces = MC_BELTS,
                               .is_on = surfaces_have_belts,
                               .extend = surfaces_extend_by_belts};
