#include "verify/actor/stages.h"

bool mc__stages_advance(mc__stages *stages, mc__explorer *explorer)
{
    mc__search *search = &explorer->search;
    if (mc__search_advance(search, MC_RANK_FURTHER - 1))
        return true;
    if (mc__explorer_decided(explorer))
        return false;
    return mc__pixel_walk_advance(&stages->pixel_walk, explorer) ||
           mc__search_advance(search, explorer->round > MC_ROUND_NEAR ? MC_RANK_PUT_OFF
                                                                      : MC_RANK_PUT_OFF - 1) ||
           mc__exhaustive_advance(&stages->exhaustive, explorer);
}

bool mc__stages_widen(mc__stages *stages, mc__explorer *explorer)
{
    if (explorer->round == MC_ROUND_FINE)
        return false;
    explorer->round++;
    for (int32_t i = MC_POOL_FIRST;
         explorer->round == MC_ROUND_FINE && i < explorer->search.nodes.count; i++) {
        mc__node *node = mc__node_at(&explorer->search, i);
        if (node->grain < 0)
            continue;
        node->expanded = false;
        mc__search_put_off(&explorer->search, i, MC_RANK_PUT_OFF);
    }
    mc__exhaustive_restart(&stages->exhaustive, explorer);
    return true;
}

void mc__stages_close(mc__stages *stages)
{
    mc__exhaustive_close(&stages->exhaustive);
    mc__pixel_walk_close(&stages->pixel_walk);
}
