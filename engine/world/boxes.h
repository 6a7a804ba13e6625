/* Where a box overlaps a mask, for 16 columns of 32 positions at once. */
#ifndef MC_BOXES_H
#define MC_BOXES_H

#include "mask/kernels.h"

#define MC_BOX_COLUMNS 16
/** 64 rows answer for 32 positions of a box this tall. */
#define MC_BOX_TALLEST 33

/** Bit i becomes the OR of the `height` bits from i on, doubling the span at each step. */
static inline uint32_t mc__smear(uint64_t rows, int32_t height)
{
    int32_t span = 1;
    for (; span * 2 <= height; span *= 2)
        rows |= rows >> span;
    return (uint32_t)(rows | rows >> (height - span));
}

/** Reads columns as the kernels of mask/kernels.h do, `width` + 15 of them and up to four
 *  more that do not count. Bit j of `out[i]` says whether a box with its top left corner in column
 *  i and row j has solid in it. */
typedef void mc__box_kernel(const uint64_t *upper, ptrdiff_t stride, int32_t shift, int32_t width,
                            int32_t height, uint32_t out[MC_BOX_COLUMNS]);

mc__box_kernel mc__plain_boxes;

/** The fastest that goes with a mask's own set of kernels. */
mc__box_kernel *mc__box_kernel_for(const mc__kernels *kernels);

#endif
