/* The upward move, which is the same in both styles with gravity. */
#include "motion/side_view/tick.h"

bool mc__rise(mc__probe *probe, mc_point *at, int32_t distance)
{
    int32_t lift = mc__rise_lift(probe, *at);
    if (lift > 0)
        mc__probe_go(probe, at, at->x, at->y - lift);
    int32_t room = mc__probe_headroom(probe, at->x, at->y, distance);
    mc__probe_go(probe, at, at->x, at->y - room);
    if (room == distance || probe->ended)
        return false;
    /* It slips past a corner just overhead. That has to be a real one, with room above it, or the
     * actor would glide along a sloped ceiling. */
    int32_t limit = probe->controller->tuning.corner_nudge, rest = distance - room;
    int32_t shift = mc__probe_way_round(probe, *at, (mc_point){0, -1}, limit, 0);
    int32_t needed = mc__max(rest, 2 * limit + 1);
    if (shift == 0 || mc__probe_headroom(probe, at->x + shift, at->y, needed) < needed)
        return true;
    mc__probe_go(probe, at, at->x + shift, at->y);
    mc__probe_go(probe, at, at->x, at->y - rest);
    return false;
}
