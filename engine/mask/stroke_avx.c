/* The twins of stroke_plain.c for AVX2 and AVX-512, four and eight columns at a time.
 *
 * Lanes outside the clip flip nothing, so their words are stored as they were. Each lane of
 * `places` holds its column in 16 bits, and the complement of that in the next 16, so one running
 * maximum finds both the last and the first column that flipped. */
#include "mask/kernels_avx.h"
#include "mask/stroke.h"

#if MC_KERNELS_X86
#define PAINT_PLACE(column) ((long long)(UINT16_MAX - (column)) << 16 | (column))

/* The stroke's totals so far, lane by lane. `flipped` is for this band only. */
typedef struct avx2_account {
    __m256i pixels, ends, places, flipped;
} avx2_account;

typedef struct avx512_account {
    __m512i pixels, ends, places, flipped;
} avx512_account;

MC_AVX2 static MC_ALWAYS_INLINE void avx2_paint_finish(const mc__pass *pass, mc__brush *brush,
                                                       __m256i pixels, __m256i ends)
{
    __m128i half = _mm_max_epu16(_mm256_castsi256_si128(ends), _mm256_extracti128_si256(ends, 1));
    half = _mm_max_epu16(half, _mm_unpackhi_epi64(half, half));
    mc__pass_finish(pass, brush, avx2_add_lanes(pixels), UINT16_MAX - _mm_extract_epi16(half, 1),
                    _mm_extract_epi16(half, 0));
}

/* A disc leaves out the rows above and below it, counted by a subtraction that stops at 0. */
MC_AVX2 static MC_ALWAYS_INLINE __m256i avx2_shape(const mc__pass *pass, ptrdiff_t i)
{
    __m256i all = avx2_all(UINT64_MAX);
    if (pass->kind.shape == MC_STROKE_RECT)
        return all;
    if (pass->kind.shape == MC_STROKE_WORDS)
        return avx2_join_words(avx2_load(pass->upper + i), avx2_load(pass->lower + i), pass->shift);
    __m256i halves = _mm256_cvtepu16_epi64(_mm_loadl_epi64((const void *)(pass->halves + i)));
    __m256i above = _mm256_subs_epu16(avx2_all((uint64_t)mc__max(pass->middle, 0)), halves);
    __m256i below = _mm256_subs_epu16(avx2_all((uint64_t)mc__max(63 - pass->middle, 0)), halves);
    return _mm256_sllv_epi64(all, above) & _mm256_srlv_epi64(all, below);
}

MC_AVX2 static MC_ALWAYS_INLINE void avx2_paint_group(const mc__pass *pass, ptrdiff_t i,
                                                      __m256i rows, avx2_account *account)
{
    __m256i words = avx2_load(pass->words + i), flips = avx2_shape(pass, i) & rows;
    if (pass->kind.paint == MC_PAINT_SPARING)
        flips = _mm256_andnot_si256(avx2_load(pass->spared + i), flips);
    if (pass->kind.paint == MC_PAINT_FILL)
        flips = _mm256_andnot_si256(words, flips);
    else if (pass->kind.paint != MC_PAINT_TOGGLE)
        flips &= words;
    words ^= flips;
    avx2_store(pass->words + i, words);

    __m256i marks = avx2_load(pass->occupied + i), bit = avx2_all(pass->band_bit);
    if (pass->kind.paint == MC_PAINT_FILL || pass->kind.paint == MC_PAINT_TOGGLE)
        marks |= _mm256_andnot_si256(avx2_is_zero(flips), bit);
    if (pass->kind.paint != MC_PAINT_FILL)
        marks = _mm256_andnot_si256(avx2_is_zero(words) & bit, marks);
    avx2_store(pass->occupied + i, marks);

    __m256i pixels = avx2_count_bits(flips);
    account->flipped |= flips;
    account->pixels += pixels;
    account->ends = _mm256_max_epu16(account->ends, _mm256_sign_epi32(account->places, pixels));
    account->places += _mm256_set1_epi64x(PAINT_PLACE(4) - PAINT_PLACE(0));
}

MC_AVX2 static MC_ALWAYS_INLINE void avx2_paint_as(mc__brush *brush, const mc__stroke *stroke,
                                                   mc__paint_kind kind)
{
    mc__pass pass = mc__pass_start(brush, stroke, kind, 4);
    const __m256i lanes = _mm256_setr_epi64x(0, 1, 2, 3), none = _mm256_setzero_si256();
    __m256i before = _mm256_cmpgt_epi64(avx2_all((uint64_t)stroke->clip.left & 3), lanes);
    __m256i after = _mm256_cmpgt_epi64(lanes, avx2_all((uint64_t)(stroke->clip.right - 1) & 3));
    avx2_account account = {none, none, none, none};
    do {
        account.flipped = none;
        if (!mc__pass_enter(&pass))
            continue;
        account.places =
            _mm256_setr_epi64x(PAINT_PLACE(0), PAINT_PLACE(1), PAINT_PLACE(2), PAINT_PLACE(3));
        __m256i rows = _mm256_andnot_si256(before, avx2_all(pass.rows));
        for (ptrdiff_t i = 0; i < pass.last; i += 4, rows = avx2_all(pass.rows))
            avx2_paint_group(&pass, i, rows, &account);
        avx2_paint_group(&pass, pass.last, _mm256_andnot_si256(after, rows), &account);
    } while (mc__pass_leave(&pass, avx2_or_lanes(account.flipped)));
    avx2_paint_finish(&pass, brush, account.pixels, account.ends);
}

MC_AVX2 void mc__avx2_paint(mc__brush *brush, const mc__stroke *stroke)
{
    MC_PAINT_BY_KIND(avx2_paint_as);
}

MC_AVX512 static MC_ALWAYS_INLINE __m512i avx512_shape(const mc__pass *pass, ptrdiff_t i)
{
    __m512i all = avx512_all(UINT64_MAX);
    if (pass->kind.shape == MC_STROKE_RECT)
        return all;
    if (pass->kind.shape == MC_STROKE_WORDS)
        return avx512_join(pass->upper + i, pass->lower + i, pass->shift);
    __m512i halves = _mm512_cvtepu16_epi64(_mm_loadu_si128((const void *)(pass->halves + i)));
    __m512i above = _mm512_subs_epu16(avx512_all((uint64_t)mc__max(pass->middle, 0)), halves);
    __m512i below = _mm512_subs_epu16(avx512_all((uint64_t)mc__max(63 - pass->middle, 0)), halves);
    return _mm512_sllv_epi64(all, above) & _mm512_srlv_epi64(all, below);
}

MC_AVX512 static MC_ALWAYS_INLINE void avx512_paint_group(const mc__pass *pass, ptrdiff_t i,
                                                          __m512i rows, avx512_account *account)
{
    __m512i words = _mm512_loadu_si512(pass->words + i), flips = avx512_shape(pass, i) & rows;
    if (pass->kind.paint == MC_PAINT_SPARING)
        flips &= ~_mm512_loadu_si512(pass->spared + i);
    if (pass->kind.paint == MC_PAINT_FILL)
        flips &= ~words;
    else if (pass->kind.paint != MC_PAINT_TOGGLE)
        flips &= words;
    words ^= flips;
    _mm512_storeu_si512(pass->words + i, words);

    __m512i marks = _mm512_loadu_si512(pass->occupied + i), bit = avx512_all(pass->band_bit);
    __mmask8 changed = _mm512_test_epi64_mask(flips, flips);
    if (pass->kind.paint == MC_PAINT_FILL || pass->kind.paint == MC_PAINT_TOGGLE)
        marks = _mm512_mask_or_epi64(marks, changed, marks, bit);
    if (pass->kind.paint != MC_PAINT_FILL)
        marks = _mm512_mask_andnot_epi64(marks, _mm512_testn_epi64_mask(words, words), bit, marks);
    _mm512_storeu_si512(pass->occupied + i, marks);

    account->flipped |= flips;
    account->pixels += _mm512_popcnt_epi64(flips);
    account->ends =
        _mm512_max_epu16(account->ends, _mm512_maskz_mov_epi64(changed, account->places));
    account->places += _mm512_set1_epi64(PAINT_PLACE(8) - PAINT_PLACE(0));
}

MC_AVX512 static inline __m256i avx512_low(__m512i lanes)
{
    return _mm512_castsi512_si256(lanes);
}

MC_AVX512 static inline __m256i avx512_high(__m512i lanes)
{
    return _mm512_extracti64x4_epi64(lanes, 1);
}

MC_AVX512 static MC_ALWAYS_INLINE void avx512_paint_as(mc__brush *brush, const mc__stroke *stroke,
                                                       mc__paint_kind kind)
{
    mc__pass pass = mc__pass_start(brush, stroke, kind, 8);
    const __m512i none = _mm512_setzero_si512();
    __mmask8 first_lanes = (__mmask8)(0xff << (stroke->clip.left & 7));
    __mmask8 last_lanes = (__mmask8)(0xff >> (-stroke->clip.right & 7));
    avx512_account account = {none, none, none, none};
    do {
        account.flipped = none;
        if (!mc__pass_enter(&pass))
            continue;
        account.places =
            _mm512_setr_epi64(PAINT_PLACE(0), PAINT_PLACE(1), PAINT_PLACE(2), PAINT_PLACE(3),
                              PAINT_PLACE(4), PAINT_PLACE(5), PAINT_PLACE(6), PAINT_PLACE(7));
        __m512i rows = _mm512_maskz_mov_epi64(first_lanes, avx512_all(pass.rows));
        for (ptrdiff_t i = 0; i < pass.last; i += 8, rows = avx512_all(pass.rows))
            avx512_paint_group(&pass, i, rows, &account);
        avx512_paint_group(&pass, pass.last, _mm512_maskz_mov_epi64(last_lanes, rows), &account);
    } while (mc__pass_leave(
        &pass, avx2_or_lanes(avx512_low(account.flipped) | avx512_high(account.flipped))));
    avx2_paint_finish(&pass, brush, avx512_low(account.pixels) + avx512_high(account.pixels),
                      _mm256_max_epu16(avx512_low(account.ends), avx512_high(account.ends)));
}

MC_AVX512 void mc__avx512_paint(mc__brush *brush, const mc__stroke *stroke)
{
    MC_PAINT_BY_KIND(avx512_paint_as);
}
#endif
