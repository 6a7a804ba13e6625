/* The box kernel for AVX2, with its result in registers. */
#ifndef MC_BOXES_AVX_H
#define MC_BOXES_AVX_H

#include "mask/kernels_avx.h"
#include "world/boxes.h"

#if MC_KERNELS_X86
/** Eight of a box kernel's columns each: from 0, 4 and 8 on. */
typedef struct mc__boxes {
    __m256i left, middle, right;
} mc__boxes;

/* 20 neighbouring words. */
typedef struct boxes_words {
    __m256i a, b, c, d, e;
} boxes_words;

/* 16 words, in pairs that are 8 apart: `a` has the words 0 1 8 9, `b` has 2 3 10 11, and so on.
 * Neighbours then meet without crossing the middle of a vector, which is slow. */
typedef struct boxes_pairs {
    __m256i a, b, c, d;
} boxes_pairs;

MC_AVX2 static inline boxes_words boxes_add(boxes_words sum, const uint64_t *upper,
                                            ptrdiff_t stride, int32_t shift)
{
    return (boxes_words){
        sum.a | avx2_join(upper, stride, shift), sum.b | avx2_join(upper + 4, stride, shift),
        sum.c | avx2_join(upper + 8, stride, shift), sum.d | avx2_join(upper + 12, stride, shift),
        sum.e | avx2_join(upper + 16, stride, shift)};
}

MC_AVX2 static inline boxes_pairs boxes_pair_up(__m256i a, __m256i b, __m256i c, __m256i d)
{
    return (boxes_pairs){
        _mm256_permute2x128_si256(a, c, 0x20), _mm256_permute2x128_si256(a, c, 0x31),
        _mm256_permute2x128_si256(b, d, 0x20), _mm256_permute2x128_si256(b, d, 0x31)};
}

/* Each word of `pair` gets the OR of itself and the word after it. */
MC_AVX2 static inline __m256i boxes_with_next(__m256i pair, __m256i next)
{
    return pair | _mm256_alignr_epi8(next, pair, 8);
}

/* Word i becomes the OR of the words i to i + 3. */
MC_AVX2 static inline boxes_pairs boxes_fours(boxes_words w)
{
    boxes_pairs p = boxes_pair_up(w.a, w.b, w.c, w.d), q = boxes_pair_up(w.b, w.c, w.d, w.e);
    return (boxes_pairs){
        boxes_with_next(p.a | p.b, p.b | p.c), boxes_with_next(p.b | p.c, p.c | p.d),
        boxes_with_next(p.c | p.d, p.d | q.c), boxes_with_next(p.d | q.c, q.c | q.d)};
}

MC_AVX2 static inline boxes_pairs boxes_raise(boxes_pairs p, int32_t rows)
{
    return (boxes_pairs){p.a | _mm256_srli_epi64(p.a, rows), p.b | _mm256_srli_epi64(p.b, rows),
                         p.c | _mm256_srli_epi64(p.c, rows), p.d | _mm256_srli_epi64(p.d, rows)};
}

MC_AVX2 static inline __m256i boxes_low_halves(__m256i first, __m256i second)
{
    return _mm256_castps_si256(
        _mm256_shuffle_ps(_mm256_castsi256_ps(first), _mm256_castsi256_ps(second), 0x88));
}

/* mc__smear of each word. */
MC_AVX2 static inline mc__boxes boxes_smear(boxes_pairs p, int32_t height)
{
    int32_t span = 1;
    if (MC_LIKELY(height >= 16)) {
        p = boxes_raise(boxes_raise(boxes_raise(boxes_raise(p, 1), 2), 4), 8);
        span = 16;
    }
    for (; MC_UNLIKELY(2 * span < height); span *= 2)
        p = boxes_raise(p, span);
    p = boxes_raise(p, height - span);
    __m256i outer = boxes_low_halves(p.a, p.b), inner = boxes_low_halves(p.c, p.d);
    return (mc__boxes){_mm256_permute2x128_si256(outer, inner, 0x20),
                       _mm256_blend_epi32(inner, outer, 0xf0),
                       _mm256_permute2x128_si256(outer, inner, 0x31)};
}

/** An mc__box_kernel for a `width` of 4 or more. */
MC_AVX2 static inline mc__boxes mc__boxes_avx2(const uint64_t *upper, ptrdiff_t stride,
                                               int32_t shift, int32_t width, int32_t height)
{
    /* Word i gets the OR of every fourth column from i on, so that each is loaded once. */
    boxes_words w = boxes_add((boxes_words){0}, upper, stride, shift);
    const uint64_t *next = upper + 20;
    for (int32_t more = width >> 2; more > 1; more--, next += 4)
        w = (boxes_words){w.a | w.b, w.b | w.c, w.c | w.d, w.d | w.e,
                          w.e | avx2_join(next, stride, shift)};
    if (width % 4 != 0)
        w = boxes_add(w, upper + width - 4, stride, shift);
    return boxes_smear(boxes_fours(w), height);
}

/** And for less. */
MC_AVX2 static inline mc__boxes mc__narrow_boxes_avx2(const uint64_t *upper, ptrdiff_t stride,
                                                      int32_t shift, int32_t width, int32_t height)
{
    boxes_words w = {0};
    for (ptrdiff_t x = 0; x < width; x++)
        w = boxes_add(w, upper + x, stride, shift);
    return boxes_smear(boxes_pair_up(w.a, w.b, w.c, w.d), height);
}

MC_AVX2 static inline void mc__boxes_store(uint32_t out[MC_BOX_COLUMNS], mc__boxes boxes)
{
    _mm256_storeu_si256((void *)out, boxes.left);
    _mm256_storeu_si256((void *)(out + 8), boxes.right);
}
#endif

#endif
