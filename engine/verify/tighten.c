#include "verify/tighten.h"

#include "verify/actor/lacking.h"
#include "verify/bound/refine.h"

bool mc__tightening_begin(mc__tightening *tightening, const mc__explorer *explorer, bool whole)
{
    mc__task *task = explorer->task;
    const mc_controller *controller = task->controller;
    bool falls = mc__can(controller, MC_ABILITY_FALL);
    bool loose = falls && (controller->in_air.gain < controller->top_speed ||
                           task->phases->rough_cells != task->phases->cells);
    bool refines = loose && !tightening->refined && mc__can_refine(explorer->bound);
    if (tightening->remade || !(refines || (loose && whole) || !explorer->bound->care.key_order))
        return false;
    mc__budget_give(&task->budget, tightening->tiles);
    if (!(tightening->tiles = mc__tiles_in_doubt(explorer)))
        return false;
    tightening->refined = true;
    tightening->remade = !refines;
    tightening->begun = false;
    if (refines && explorer->key_set_count == 1 && task->style->has_body &&
        !mc__corridor_begin(&tightening->corridor, explorer, 0, true))
        mc__corridor_close(&tightening->corridor);
    return true;
}

bool mc__tightening_advance(mc__tightening *tightening, const mc__explorer *explorer)
{
    mc__task *task = explorer->task;
    mc__corridor *corridor = &tightening->corridor;
    if (tightening->begun)
        return mc__bound_advance(&tightening->bound);
    if (corridor->explorer && mc__corridor_advance(corridor))
        return true;
    tightening->begun = true;
    if (tightening->remade)
        mc__bound_begin(&tightening->bound, task, &task->start,
                        (mc__care){.fine = true, .key_order = true, .tiles = tightening->tiles},
                        NULL);
    else
        mc__refine_begin(&tightening->bound, explorer->bound, tightening->tiles,
                         corridor->explorer ? &corridor->air : NULL);
    return true;
}

void mc__tightening_end(mc__tightening *tightening, mc__explorer *explorer, mc__bound *bound)
{
    mc__bound *tighter = &tightening->bound;
    mc__corridor_close(&tightening->corridor);
    if (tightening->begun && !tighter->broken && tighter->current < 0) {
        mc__explorer_rebound(explorer, NULL);
        if (tighter->care.confined) {
            mc__refine_finish(bound, tighter);
        } else {
            mc__bound_close(bound);
            *bound = *tighter;
            *tighter = (mc__bound){0};
        }
        mc__explorer_rebound(explorer, bound);
        mc__list_lacking(explorer);
    }
    mc__bound_close(tighter);
}

void mc__tightening_close(mc__tightening *tightening, mc__budget *budget)
{
    mc__corridor_close(&tightening->corridor);
    mc__bound_close(&tightening->bound);
    mc__budget_give(budget, tightening->tiles);
    tightening->tiles = NULL;
}
