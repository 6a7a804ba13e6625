/* How a mask is stored.
 *
 * The image is cut into bands 64 rows tall. A band holds one word per column, side by side, and bit
 * 0 of a word is its top row:
 *
 *              column 0   column 1  ...
 *     band 0   rows 0-63  rows 0-63        a vertical run is a shift and a count of zeros;
 *     band 1   64-127     64-127           a box test is an OR over neighbouring words
 *
 * Bands -1 and `bands` exist and are zero, as are the rows past `height` and the padding columns. */
#ifndef MC_LAYOUT_H
#define MC_LAYOUT_H

#include <maskcast/base.h>

struct mc_mask {
    uint64_t *words; /**< column 0 of band 0 */
    ptrdiff_t stride;
    int32_t width, height, bands;
    mc_allocator allocator;
};

/** The words of a band from -1 to `bands`, indexed by column. */
static inline uint64_t *mc__band(const struct mc_mask *mask, int32_t band)
{
    return mask->words + band * mask->stride;
}

#endif
