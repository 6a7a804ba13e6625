/* The corners of all of a mask's exact outlines, to tell which short cuts are safe.
 *
 * A chord may stand for a stretch of outline if no other corner lies between the two. That is
 * enough for no two chords to cross, and for every hole and island to stay where it belongs. */
#ifndef MC_CORNERS_H
#define MC_CORNERS_H

#include <maskcast/base.h>

/** Outlines touch where pixels meet diagonally. To tell the two corners there apart, each is taken
 *  to lie a hair's breadth `inwards`, between its own two sides. */
typedef struct mc__corner {
    mc_point at, inwards;
    const mc_point *source; /**< its place in its outline */
} mc__corner;

typedef struct mc__corners {
    mc__corner *items;
    int32_t count;
} mc__corners;

/** Adds an outline's points, for which `items` must have room. Sort after adding the last. */
void mc__corners_add(mc__corners *corners, const mc_point *points, int32_t count);
void mc__corners_sort(mc__corners *corners);

/** Whether a chord is safe from point `first` to point `last` of an outline that was added. `last`
 *  may be `count`, which is point 0 again. */
bool mc__corners_allow(const mc__corners *corners, const mc_point *points, int32_t count,
                       int32_t first, int32_t last);

/** Negative if `a` comes first in reading order, and positive if `b` does. */
static inline int32_t mc__point_order(mc_point a, mc_point b)
{
    return a.y != b.y ? a.y - b.y : a.x - b.x;
}

#endif
