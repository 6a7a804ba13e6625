#include "verify/actor/aim.h"

static bool aim_is_free(mc__space *space, mc_point at)
{
    return !mc__words_have(mc__space_at(space, mc__tile_of(space->task, at))->wall, at);
}

void mc__aim_measure(mc__aim *aim, mc_point from, mc_point at)
{
    /* A tick goes sideways first, so it has been at all the rows between in its last column. */
    mc_point to = aim->to, nearest = {at.x, mc__max(mc__min(from.y, at.y), to.y)};
    int32_t miss = mc__miss_length(mc__abs(at.x - to.x), nearest.y - to.y);
    aim->last = 0;
    if (miss >= aim->best || nearest.y > mc__max(from.y, at.y))
        return;
    while (!mc__same_point(to, nearest)) {
        if (to.x != nearest.x)
            to.x += mc__sign(nearest.x - to.x);
        else
            to.y++;
        if (!aim_is_free(aim->space, to))
            return;
    }
    aim->last = miss;
}
