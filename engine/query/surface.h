/* The measure behind mc_mask_surface, for ground that is not all in one mask. */
#ifndef MC_SURFACE_H
#define MC_SURFACE_H

#include <maskcast/query.h>

#include "mask/kernels.h"

#define MC_SURFACE_SIDE (2 * MC_MAX_SURFACE_RADIUS + 1)

/** Measures the surface at the centre of a square of 2 * `radius` + 1 pixels a side. `solid` has a
 *  word for each of its columns, whose bit 0 is the top row. `side` points from the centre to the
 *  air that is meant, as a hit's normal does; (0, 0) means the nearest air. */
bool mc__surface_measure(const mc__kernels *kernels, const uint64_t *solid, int32_t radius,
                         mc_point side, mc_surface *surface);

#endif
