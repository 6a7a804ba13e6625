/* The upward move, which is the same in both styles with gravity. */
#include "motion/side_view/tick.h"

/* Looks for a way past a corner just overhead. It has to be a real one, with room above it, or the
 * actor would glide along a sloped ceiling. */
static int32_t rise_nudge(mc__probe *probe, mc_point at, int32_t rest)
{
    int32_t limit = probe->controller->tuning.corner_nudge, room = mc__max(rest, 2 * limit + 1);
    bool open_left = true, open_right = true;
    for (int32_t offset = 1; offset <= limit; offset++) {
        open_left = open_left && mc__probe_fits(probe, at.x - offset, at.y);
        open_right = open_right && mc__probe_fits(probe, at.x + offset, at.y);
        bool left = open_left && mc__probe_fits(probe, at.x - offset, at.y - 1);
        bool right = open_right && mc__probe_fits(probe, at.x + offset, at.y - 1);
        if (left || right) {
            int32_t shift = (right - left) * offset;
            return mc__probe_headroom(probe, at.x + shift, at.y, room) == room ? shift : 0;
        }
    }
    return 0;
}

bool mc__rise(mc__probe *probe, mc_point *at, int32_t distance)
{
    int32_t room = mc__probe_headroom(probe, at->x, at->y, distance);
    mc__probe_go(probe, at, at->x, at->y - room);
    if (room == distance || probe->ended)
        return false;
    int32_t shift = rise_nudge(probe, *at, distance - room);
    if (shift == 0)
        return true;
    mc__probe_go(probe, at, at->x + shift, at->y);
    mc__probe_go(probe, at, at->x, at->y - (distance - room));
    return false;
}
