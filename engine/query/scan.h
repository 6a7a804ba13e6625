/* The nearest solid row or column in a window, seen from each of its sides. Box tests, sweeps and
 * bounds are all made of these. The window must not be empty, and -1 means that it has no solid. */
#ifndef MC_SCAN_H
#define MC_SCAN_H

#include "mask/kernels.h"
#include "mask/layout.h"

/** The OR of the columns from `left` to `right` over the 64 rows from `y`, which is from -64 to the
 *  last row. */
static inline uint64_t mc__gather(const mc_mask *mask, int32_t left, int32_t right, int32_t y)
{
    return mask->kernels->gather(mc__band(mask, mc__band_of(y)) + left, mask->stride, right - left,
                                 (y + 64) & 63);
}

/** Like mc__gather for at most 64 columns, but from the summaries: quick, and it may give more. */
static inline uint64_t mc__gather_tiles(const mc_mask *mask, int32_t left, int32_t right, int32_t y)
{
    const uint64_t *upper = mc__tiles(mask, mc__band_of(y)), *lower = upper + mask->tile_stride;
    int32_t first = left >> 6, last = (right - 1) >> 6;
    return mc__join_rows(upper[first] | upper[last], lower[first] | lower[last], (y + 64) & 63);
}

int32_t mc__first_row(const mc_mask *mask, const mc__window *window);
int32_t mc__last_row(const mc_mask *mask, const mc__window *window);
int32_t mc__first_column(const mc_mask *mask, const mc__window *window);
int32_t mc__last_column(const mc_mask *mask, const mc__window *window);

#endif
