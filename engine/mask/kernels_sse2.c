/* The kernels for SSE2, which every x86-64 processor has: two columns at a time. */
#include "mask/kernels_plain.h"

#if MC_KERNELS_X86
#include <emmintrin.h>

static inline __m128i sse2_load(const uint64_t *words)
{
    return _mm_loadu_si128((const void *)words);
}

/* A vector shift by 64 gives zero, so a shift of 0 needs no care. */
static inline __m128i sse2_join(__m128i upper, __m128i lower, int32_t shift)
{
    return _mm_srl_epi64(upper, _mm_cvtsi32_si128(shift)) |
           _mm_sll_epi64(lower, _mm_cvtsi32_si128(64 - shift));
}

static inline __m128i sse2_shared(const uint64_t *upper, ptrdiff_t stride, int32_t shift,
                                  const uint64_t *other)
{
    return sse2_join(sse2_load(upper), sse2_load(upper + stride), shift) & sse2_load(other);
}

static inline uint64_t sse2_or_lanes(__m128i lanes)
{
    return (uint64_t)_mm_cvtsi128_si64(lanes | _mm_unpackhi_epi64(lanes, lanes));
}

/* The number of bits in each nibble. */
static inline __m128i sse2_nibble_counts(__m128i words)
{
    words = _mm_sub_epi8(words, _mm_srli_epi64(words, 1) & _mm_set1_epi8(0x55));
    return _mm_add_epi8(words & _mm_set1_epi8(0x33),
                        _mm_srli_epi64(words, 2) & _mm_set1_epi8(0x33));
}

static inline uint64_t sse2_gather(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                   int32_t shift)
{
    if (count < 4)
        return mc__plain_gather(upper, stride, count, shift);
    /* An OR does not mind seeing a column twice, so the last four overlap the others. */
    const uint64_t *lower = upper + stride;
    __m128i first = sse2_load(upper + count - 4) | sse2_load(upper + count - 2);
    __m128i second = sse2_load(lower + count - 4) | sse2_load(lower + count - 2);
    for (ptrdiff_t i = 0; i < count - 4; i += 4) {
        first |= sse2_load(upper + i) | sse2_load(upper + i + 2);
        second |= sse2_load(lower + i) | sse2_load(lower + i + 2);
    }
    return sse2_or_lanes(sse2_join(first, second, shift));
}

static bool sse2_any(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                     int32_t height)
{
    return sse2_gather(upper, stride, count, shift) << (64 - height) != 0;
}

static uint64_t sse2_row(const uint64_t *words, int32_t row)
{
    __m128i to_sign = _mm_cvtsi32_si128(63 - row);
    uint64_t bits = 0;
#pragma GCC unroll 32
    for (ptrdiff_t i = 0; i < 64; i += 2)
        bits |= (uint64_t)_mm_movemask_pd(
                    _mm_castsi128_pd(_mm_sll_epi64(sse2_load(words + i), to_sign)))
                << i;
    return bits;
}

static bool sse2_overlaps(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                          const uint64_t *other)
{
    __m128i shared = _mm_setzero_si128();
    for (ptrdiff_t i = 0; i < count; i += 4)
        shared |= sse2_shared(upper + i, stride, shift, other + i) |
                  sse2_shared(upper + i + 2, stride, shift, other + i + 2);
    return sse2_or_lanes(shared) != 0;
}

static int64_t sse2_area(const uint64_t *upper, ptrdiff_t stride, int32_t count, int32_t shift,
                         const uint64_t *other)
{
    __m128i total = _mm_setzero_si128(), nibble = _mm_set1_epi8(15);
    for (ptrdiff_t i = 0; i < count; i += 4) {
        __m128i counts = _mm_add_epi8(
            sse2_nibble_counts(sse2_shared(upper + i, stride, shift, other + i)),
            sse2_nibble_counts(sse2_shared(upper + i + 2, stride, shift, other + i + 2)));
        total += _mm_sad_epu8((counts & nibble) + (_mm_srli_epi64(counts, 4) & nibble),
                              _mm_setzero_si128());
    }
    return _mm_cvtsi128_si64(total + _mm_unpackhi_epi64(total, total));
}

const mc__kernels *mc__kernels_sse2(void)
{
    static const mc__kernels set = {
        .name = "SSE2",
        .gather = sse2_gather,
        .any = sse2_any,
        .row = sse2_row,
        .columns = mc__plain_columns,
        .overlaps = sse2_overlaps,
        .area = sse2_area,
        .count = mc__plain_count,
        .paint = mc__plain_paint,
        .mark = mc__plain_mark,
        .spread_sideways = mc__plain_spread_sideways,
        .spread_upright = mc__plain_spread_upright,
    };
    return &set;
}
#endif
