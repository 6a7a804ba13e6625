/* The nearest solid row or column in a clip, seen from each of its sides. Box tests, sweeps and
 * bounds are all made of these. The clip must not be empty, and -1 means that it has no solid. */
#ifndef MC_SCAN_H
#define MC_SCAN_H

#include "mask/kernels.h"
#include "mask/layout.h"

/** The stride to read up to 64 rows from `y` with: none if they are in one band, which spares the
 *  cache. The bits after those rows are then junk. */
static inline ptrdiff_t mc__stride_for(const mc_mask *mask, int32_t y, int32_t rows)
{
    return mask->stride * (ptrdiff_t)((uint32_t)((y & 63) + rows - 1) >> 6);
}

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

/** The first row from `y` down with solid in `count` columns from `x`, or -1. It reads the band of
 *  `y`, and then only one that the columns occupy. It may give up after the row `last`. */
static MC_ALWAYS_INLINE int32_t mc__row_below(const mc_mask *mask, int32_t x, int32_t count,
                                              int32_t y, int32_t last)
{
    uint64_t (*gather)(const uint64_t *, ptrdiff_t, int32_t, int32_t) = mask->kernels->gather;
    int32_t band = y >> 6, last_band = mc__min(last >> 6, mask->bands - 1);
    uint64_t rows = gather(mc__band(mask, band) + x, 0, count, 0) >> (y & 63);
    if (rows)
        return y + mc__lowest_bit(rows);
    for (band++; band <= last_band; band = (band | 63) + 1) {
        uint64_t bands = gather(mc__occupied(mask, band) + x, 0, count, 0) >> (band & 63);
        if (bands) {
            band += mc__lowest_bit(bands);
            return band > last_band
                       ? -1
                       : band * 64 + mc__lowest_bit(gather(mc__band(mask, band) + x, 0, count, 0));
        }
    }
    return -1;
}

/** The same, going up. */
static MC_ALWAYS_INLINE int32_t mc__row_above(const mc_mask *mask, int32_t x, int32_t count,
                                              int32_t y, int32_t last)
{
    uint64_t (*gather)(const uint64_t *, ptrdiff_t, int32_t, int32_t) = mask->kernels->gather;
    int32_t band = y >> 6, last_band = mc__max(last, 0) >> 6;
    uint64_t rows = gather(mc__band(mask, band) + x, 0, count, 0) << (63 - (y & 63));
    if (rows)
        return y - 63 + mc__highest_bit(rows);
    for (band--; band >= last_band; band = (band & ~63) - 1) {
        uint64_t bands = gather(mc__occupied(mask, band) + x, 0, count, 0) << (63 - (band & 63));
        if (bands) {
            band -= 63 - mc__highest_bit(bands);
            return band < last_band
                       ? -1
                       : band * 64 + mc__highest_bit(gather(mc__band(mask, band) + x, 0, count, 0));
        }
    }
    return -1;
}

/** The sum of the row numbers of the words' bits. Plane k has the rows whose number has bit k. */
static inline int64_t mc__row_sum(const mc__kernels *kernels, const uint64_t *words, int32_t count)
{
    static const uint64_t planes[6] = {0xaaaaaaaaaaaaaaaaU, 0xccccccccccccccccU,
                                       0xf0f0f0f0f0f0f0f0U, 0xff00ff00ff00ff00U,
                                       0xffff0000ffff0000U, 0xffffffff00000000U};
    int64_t sum = 0;
    for (int32_t k = 0; k < 6; k++)
        sum += kernels->count(words, count, planes[k]) << k;
    return sum;
}

int32_t mc__first_row(const mc_mask *mask, const mc__clip_rect *clip);
int32_t mc__last_row(const mc_mask *mask, const mc__clip_rect *clip);
int32_t mc__first_column(const mc_mask *mask, const mc__clip_rect *clip);
int32_t mc__last_column(const mc_mask *mask, const mc__clip_rect *clip);

#endif
