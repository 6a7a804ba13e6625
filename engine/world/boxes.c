#include "world/boxes.h"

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
#include <immintrin.h>

#define BOXES_AVX2 __attribute__((target("avx2")))

/* Each lane gets the OR of `count` columns from its own on. A vector shift by 64 gives zero. */
BOXES_AVX2 static MC_ALWAYS_INLINE __m256i boxes_span(const uint64_t *upper, ptrdiff_t stride,
                                                      __m256i shift, int32_t count)
{
    __m256i high = _mm256_setzero_si256(), low = high;
    for (int32_t x = 0; x < count; x++) {
        high |= _mm256_loadu_si256((const void *)(upper + x));
        low |= _mm256_loadu_si256((const void *)(upper + stride + x));
    }
    return _mm256_srlv_epi64(high, shift) | _mm256_sllv_epi64(low, _mm256_set1_epi64x(64) - shift);
}

/* The low halves of eight lanes. */
BOXES_AVX2 static MC_ALWAYS_INLINE void boxes_store(uint32_t *out, __m256i first, __m256i second)
{
    __m256 halves =
        _mm256_shuffle_ps(_mm256_castsi256_ps(first), _mm256_castsi256_ps(second), 0x88);
    _mm256_storeu_si256((void *)out, _mm256_permute4x64_epi64(_mm256_castps_si256(halves), 0xd8));
}

BOXES_AVX2 static void boxes_avx2(const uint64_t *upper, ptrdiff_t stride, int32_t shift,
                                  int32_t width, int32_t height, uint32_t out[MC_BOX_COLUMNS])
{
    __m256i by = _mm256_set1_epi64x(shift), a = _mm256_setzero_si256(), b = a, c = a, d = a;
    int32_t x = 0;
    if (width >= 4) {
        /* The four vectors are four columns apart, so each span of four serves them all in turn. */
        __m256i first = boxes_span(upper, stride, by, 4);
        __m256i second = boxes_span(upper + 4, stride, by, 4);
        __m256i third = boxes_span(upper + 8, stride, by, 4);
        for (; x + 4 <= width; x += 4) {
            a |= first;
            b |= first = second;
            c |= second = third;
            d |= third = boxes_span(upper + x + 12, stride, by, 4);
        }
    }
    for (; x < width; x++) {
        a |= boxes_span(upper + x, stride, by, 1);
        b |= boxes_span(upper + x + 4, stride, by, 1);
        c |= boxes_span(upper + x + 8, stride, by, 1);
        d |= boxes_span(upper + x + 12, stride, by, 1);
    }
    /* Five doublings reach 32 rows; the later ones may shift by nothing. */
    __m256i rest = _mm256_set1_epi64x(height - 1), span = _mm256_set1_epi64x(1);
    for (int32_t i = 0; i < 6; i++, span += span) {
        if (i == 5 && height <= 32)
            break;
        by = _mm256_min_epu32(rest, span);
        rest -= by;
        a |= _mm256_srlv_epi64(a, by);
        b |= _mm256_srlv_epi64(b, by);
        c |= _mm256_srlv_epi64(c, by);
        d |= _mm256_srlv_epi64(d, by);
    }
    boxes_store(out, a, b);
    boxes_store(out + 8, c, d);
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
