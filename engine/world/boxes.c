#include "world/boxes_avx.h"

void mc__plain_boxes(const uint64_t *upper, ptrdiff_t stride, int32_t shift, int32_t width,
                     int32_t height, uint32_t out[MC_BOX_COLUMNS])
{
    uint64_t high[MC_BOX_COLUMNS] = {0}, low[MC_BOX_COLUMNS] = {0};
    for (int32_t x = 0; x < width; x++) {
        for (int32_t i = 0; i < MC_BOX_COLUMNS; i++) {
            high[i] |= upper[x + i];
            low[i] |= upper[stride + x + i];
        }
    }
    for (int32_t i = 0; i < MC_BOX_COLUMNS; i++)
        out[i] = mc__smear(mc__join_rows(high[i], low[i], shift), height);
}

#if MC_KERNELS_X86
MC_AVX2 static void boxes_avx2(const uint64_t *upper, ptrdiff_t stride, int32_t shift,
                               int32_t width, int32_t height, uint32_t out[MC_BOX_COLUMNS])
{
    mc__boxes_store(out, width >= 4 ? mc__boxes_avx2(upper, stride, shift, width, height)
                                    : mc__narrow_boxes_avx2(upper, stride, shift, width, height));
}
#endif

mc__box_kernel *mc__box_kernel_for(const mc__kernels *kernels)
{
#if MC_KERNELS_X86
    if (kernels->avx2)
        return boxes_avx2;
#endif
    (void)kernels;
    return mc__plain_boxes;
}
