/* Thinning out the points of a closed polygon. */
#ifndef MC_SIMPLIFY_H
#define MC_SIMPLIFY_H

#include "query/corners.h"

/** Twice the area: positive for a polygon that runs clockwise on the screen. */
int64_t mc__polygon_area(const mc_point *points, int32_t count);

/** Sets a flag in `kept` for each point that stays, as the first always does. The polygon is an
 *  exact outline, and `corners` has the points of it and of all the others. */
void mc__polygon_simplify(const mc__corners *corners, const mc_point *points, int32_t count,
                          mc_fixed tolerance, bool *kept);

#endif
