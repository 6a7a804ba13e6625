/* Freeing a box from terrain that was drawn over it. */
#include "motion/probe/ride.h"

uint32_t mc__unbury(mc__probe *probe, mc_point *at, int32_t facing)
{
    int32_t reach = mc__clamp(mc__max(probe->width, probe->height), 8, 1024);
    int32_t best = reach * reach + 1;
    mc_point place = *at;
    for (int32_t offset = 0; offset * offset < best; offset++) {
        for (int32_t i = 0; i < 4; i++) {
            int32_t x = at->x + (i & 1 ? -offset : offset) * facing, down = i & 2 ? 1 : -1;
            int32_t depth = mc__probe_run(probe, x, at->y, down, true, reach + 1);
            if (offset * offset + depth * depth < best) {
                best = offset * offset + depth * depth;
                place = (mc_point){x, at->y + down * depth};
            }
        }
    }
    if (best > reach * reach)
        return MC_EVENT_STUCK;
    *at = place;
    mc__probe_look(probe, place);
    return MC_EVENT_FREED;
}
