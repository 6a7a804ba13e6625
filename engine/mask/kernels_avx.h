/* For functions that are built for AVX2. They may run where a mask's kernels say `avx2`. */
#ifndef MC_KERNELS_AVX_H
#define MC_KERNELS_AVX_H

#include "mask/kernels.h"

#if MC_KERNELS_X86
#include <immintrin.h>

/* mc__kernel_sets checks for each of these. LZCNT is left out, as not every compiler can ask for
 * it. */
#define MC_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt"), flatten))
#define MC_AVX512                                                                                  \
    __attribute__((target("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vbmi2,avx512vpopcntdq"),    \
                   flatten))

MC_AVX2 static inline __m256i avx2_load(const uint64_t *words)
{
    return _mm256_loadu_si256((const void *)words);
}

MC_AVX2 static inline __m256i avx2_all(uint64_t word)
{
    return _mm256_set1_epi64x((long long)word);
}

MC_AVX2 static inline uint64_t avx2_or_lanes(__m256i lanes)
{
    __m128i half = _mm256_castsi256_si128(lanes) | _mm256_extracti128_si256(lanes, 1);
    return (uint64_t)_mm_cvtsi128_si64(half | _mm_unpackhi_epi64(half, half));
}

MC_AVX2 static inline void avx2_store(uint64_t *words, __m256i value)
{
    _mm256_storeu_si256((void *)words, value);
}

/* A vector shift by 64 gives zero, so a shift of 0 needs no care. */
MC_AVX2 static inline __m256i avx2_join_words(__m256i upper, __m256i lower, int32_t shift)
{
    return _mm256_srlv_epi64(upper, avx2_all((uint64_t)shift)) |
           _mm256_sllv_epi64(lower, avx2_all((uint64_t)(64 - shift)));
}

MC_AVX2 static inline __m256i avx2_is_zero(__m256i words)
{
    return _mm256_cmpeq_epi64(words, _mm256_setzero_si256());
}

MC_AVX2 static inline int64_t avx2_add_lanes(__m256i lanes)
{
    __m128i half = _mm256_castsi256_si128(lanes) + _mm256_extracti128_si256(lanes, 1);
    return _mm_cvtsi128_si64(half + _mm_unpackhi_epi64(half, half));
}

/* The number of bits in each word. One table gives 4 plus a nibble's count and the other 4 less it,
 * so the sum of their differences adds both nibbles of every byte. */
MC_AVX2 static inline __m256i avx2_count_bits(__m256i words)
{
    __m256i table =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i nibble = _mm256_set1_epi8(15), four = _mm256_set1_epi8(4);
    return _mm256_sad_epu8(
        _mm256_shuffle_epi8(_mm256_add_epi8(four, table), words & nibble),
        _mm256_shuffle_epi8(_mm256_sub_epi8(four, table), _mm256_srli_epi64(words, 4) & nibble));
}

/* An OR does not mind seeing a column twice, so loads overlap instead of leaving a remainder. */
MC_AVX2 static inline __m256i avx2_or_words(const uint64_t *words, int32_t count)
{
    const uint64_t *end = words + count;
    if (count < 4)
        return avx2_all(words[0] | words[count >> 1] | end[-1]);
    __m256i all = avx2_load(words) | avx2_load(end - 4);
    if (count > 8)
        all |= avx2_load(words + 4) | avx2_load(end - 8);
    for (ptrdiff_t i = 8; i < count - 8; i += 8)
        all |= avx2_load(words + i) | avx2_load(words + i + 4);
    return all;
}

MC_AVX2 static inline __m256i avx2_join(const uint64_t *upper, ptrdiff_t stride, int32_t shift)
{
    return avx2_join_words(avx2_load(upper), avx2_load(upper + stride), shift);
}

MC_AVX2 static inline __m256i avx2_or_columns(const uint64_t *upper, ptrdiff_t stride,
                                              int32_t count, int32_t shift)
{
    const uint64_t *lower = upper + stride;
    __m256i first, second;
    /* Actors are mostly this wide, and the compiler makes straight code of the case. */
    if (count > 8 && count <= 16) {
        first = avx2_or_words(upper, count);
        second = avx2_or_words(lower, count);
    } else {
        first = avx2_or_words(upper, count);
        second = stride ? avx2_or_words(lower, count) : first;
    }
    return _mm256_srl_epi64(first, _mm_cvtsi32_si128(shift)) |
           _mm256_sll_epi64(second, _mm_cvtsi32_si128(64 - shift));
}

MC_AVX512 static inline __m512i avx512_all(uint64_t word)
{
    return _mm512_set1_epi64((long long)word);
}

MC_AVX512 static inline __m512i avx512_join(const uint64_t *upper, const uint64_t *lower,
                                            int32_t shift)
{
    return _mm512_shrdv_epi64(_mm512_loadu_si512(upper), _mm512_loadu_si512(lower),
                              avx512_all((uint64_t)shift));
}

#endif

#endif
