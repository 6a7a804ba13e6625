/* Thinning out the points of a closed polygon. */
#ifndef MC_SIMPLIFY_H
#define MC_SIMPLIFY_H

#include <maskcast/base.h>

/** Twice the area: positive for a polygon that runs clockwise on the screen. */
int64_t mc__polygon_area(const mc_point *points, int32_t count);

/** Drops points in place, but not the first, and returns how many are left. Coordinates are from 0
 *  to MC_MAX_SIDE, and the area is not zero. `kept` is working space for `count` + 1 flags. */
int32_t mc__polygon_simplify(mc_point *points, int32_t count, mc_fixed tolerance, bool *kept);

#endif
