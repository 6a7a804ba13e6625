/* The kernels for AVX2, four columns at a time, and those that gain from AVX-512. */
#include "mask/kernels_avx.h"
#include "mask/kernels_plain.h"

#if MC_KERNELS_X86

MC_AVX2 static inline uint64_t avx2_lane_bits(__m256i lanes)
{
    return (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(lanes));
}

MC_AVX2 static uint64_t avx2_gather(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                    int32_t shift)
{
    return avx2_or_lanes(avx2_or_columns(upper, stride, count, shift));
}

MC_AVX2 static bool avx2_any(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                             int32_t height)
{
    __m256i rows = avx2_all(_bzhi_u64(UINT64_MAX, (uint32_t)height));
    return !_mm256_testz_si256(avx2_or_columns(upper, stride, count, shift), rows);
}

MC_AVX2 static uint64_t avx2_row(const uint64_t *words, int32_t row)
{
    __m256i to_sign = avx2_all((uint64_t)(63 - row));
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (ptrdiff_t i = 0; i < 64; i += 4)
        bits |= avx2_lane_bits(_mm256_sllv_epi64(avx2_load(words + i), to_sign)) << i;
    return bits;
}

MC_AVX2 static uint64_t avx2_columns(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                     int32_t shift, uint64_t rows)
{
    __m256i first = avx2_all(rows << shift), second = avx2_all(rows >> 1 >> (63 - shift));
    const uint64_t *lower = upper + stride;
    uint64_t clear = 0;
    MC_UNROLL
    for (ptrdiff_t i = 0; i < 64; i += 8) {
        __m256i left = (avx2_load(upper + i) & first) | (avx2_load(lower + i) & second);
        __m256i right = (avx2_load(upper + i + 4) & first) | (avx2_load(lower + i + 4) & second);
        clear |= (avx2_lane_bits(avx2_is_zero(left)) + 16 * avx2_lane_bits(avx2_is_zero(right)))
                 << i;
        if (i + 8 >= count)
            break;
    }
    return ~clear;
}

/* Leaving early would cost more in mispredicted branches than it saves. */
MC_AVX2 static bool avx2_overlaps(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                  int32_t shift, const uint64_t *other)
{
    __m256i shared = _mm256_setzero_si256();
    for (ptrdiff_t i = 0; i < count; i += 8)
        shared |= (avx2_join(upper + i, stride, shift) & avx2_load(other + i)) |
                  (avx2_join(upper + i + 4, stride, shift) & avx2_load(other + i + 4));
    return !_mm256_testz_si256(shared, shared);
}

MC_AVX2 static int64_t avx2_area(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                 int32_t shift, const uint64_t *other)
{
    __m256i total = _mm256_setzero_si256();
    for (ptrdiff_t i = 0; i < count; i += 8) {
        __m256i first = avx2_join(upper + i, stride, shift) & avx2_load(other + i);
        __m256i second = avx2_join(upper + i + 4, stride, shift) & avx2_load(other + i + 4);
        total += avx2_count_bits(first) + avx2_count_bits(second);
    }
    return avx2_add_lanes(total);
}

MC_AVX2 static int64_t avx2_count(const uint64_t *words, int32_t count, uint64_t rows)
{
    __m256i total = _mm256_setzero_si256();
    int32_t i = 0;
    for (; i + 4 <= count; i += 4)
        total += avx2_count_bits(avx2_load(words + i) & avx2_all(rows));
    return avx2_add_lanes(total) + mc__plain_count(words + i, count - i, rows);
}

MC_AVX2 static void avx2_mark(uint64_t *occupied, const uint64_t *words, int32_t count,
                              uint64_t bit)
{
    mc__plain_mark(occupied, words, count, bit);
}

MC_AVX2 static void avx2_spread_sideways(uint64_t *words, int32_t count, int32_t offset)
{
    int32_t whole = count & ~3;
    if (offset > 0) {
        for (ptrdiff_t i = 0; i < whole; i += 4)
            avx2_store(words + i, avx2_load(words + i) | avx2_load(words + i + offset));
        mc__plain_spread_sideways(words + whole, count - whole, offset);
    } else {
        for (ptrdiff_t i = count - 4; i >= 0; i -= 4)
            avx2_store(words + i, avx2_load(words + i) | avx2_load(words + i + offset));
        mc__plain_spread_sideways(words, count - whole, offset);
    }
}

MC_AVX2 static void avx2_spread_upright(uint64_t *words, uint64_t *above, const uint64_t *below,
                                        int32_t count, int32_t up, int32_t down)
{
    mc__plain_spread_upright(words, above, below, count, up, down);
}

const mc__kernels *mc__kernels_avx2(void)
{
    static const mc__kernels set = {
        .name = "AVX2",
        .avx2 = true,
        .gather = avx2_gather,
        .any = avx2_any,
        .row = avx2_row,
        .columns = avx2_columns,
        .overlaps = avx2_overlaps,
        .area = avx2_area,
        .count = avx2_count,
        .paint = mc__avx2_paint,
        .mark = avx2_mark,
        .spread_sideways = avx2_spread_sideways,
        .spread_upright = avx2_spread_upright,
    };
    return &set;
}

MC_AVX512 static int64_t avx512_area(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                     int32_t shift, const uint64_t *other)
{
    __m512i total = _mm512_setzero_si512();
    for (ptrdiff_t i = 0; i < count; i += 8)
        total += _mm512_popcnt_epi64(avx512_join(upper + i, upper + i + stride, shift) &
                                     _mm512_loadu_si512(other + i));
    return _mm512_reduce_add_epi64(total);
}

/* Most actors are at most 16 columns wide, which is two loads from each band. */
MC_AVX512 static bool avx512_any(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                 int32_t shift, int32_t height)
{
    if (MC_UNLIKELY(count > 16))
        return avx2_any(upper, stride, count, shift, height);
    uint32_t lanes = _bzhi_u32(UINT32_MAX, (uint32_t)count);
    __mmask8 left = (__mmask8)lanes, right = (__mmask8)(lanes >> 8);
    const uint64_t *lower = upper + stride;
    __m512i rows = _mm512_shrdv_epi64(
        _mm512_maskz_loadu_epi64(left, upper) | _mm512_maskz_loadu_epi64(right, upper + 8),
        _mm512_maskz_loadu_epi64(left, lower) | _mm512_maskz_loadu_epi64(right, lower + 8),
        avx512_all((uint64_t)shift));
    return _mm512_test_epi64_mask(rows, avx512_all(_bzhi_u64(UINT64_MAX, (uint32_t)height))) != 0;
}

MC_AVX512 static uint64_t avx512_columns(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                         int32_t shift, uint64_t rows)
{
    uint64_t found = 0;
    MC_UNROLL
    for (ptrdiff_t i = 0; i < 64; i += 8) {
        __m512i words = avx512_join(upper + i, upper + i + stride, shift);
        found |= (uint64_t)_mm512_test_epi64_mask(words, avx512_all(rows)) << i;
        if (i + 8 >= count)
            break;
    }
    return found;
}

const mc__kernels *mc__kernels_avx512(void)
{
    static const mc__kernels set = {
        .name = "AVX-512",
        .avx2 = true,
        .gather = avx2_gather,
        .any = avx512_any,
        .row = avx2_row,
        .columns = avx512_columns,
        .overlaps = avx2_overlaps,
        .area = avx512_area,
        .count = avx2_count,
        .paint = mc__avx512_paint,
        .mark = avx2_mark,
        .spread_sideways = avx2_spread_sideways,
        .spread_upright = avx2_spread_upright,
    };
    return &set;
}
#endif
