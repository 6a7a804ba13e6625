/* A cut takes two bands at a time, across the tiles' borders. It needs no exact clipping, since it
 * only removes: what it covers beyond the shape or the mask is padding on one side or the other. */
#include "mask/cut.h"

#include "mask/kernels_avx.h"

#if MC_KERNELS_X86
#define CUT_COLUMNS 144

/** Two bands of a carve, over a multiple of 4 columns up to CUT_COLUMNS. */
typedef struct cut_pair {
    uint64_t *words, *occupied;
    ptrdiff_t stride;
    int32_t count;
    uint64_t band_bit; /**< the upper band's bit in `occupied`; the lower's is the next, if any */
    /* A sprite: three of its bands, and how many rows into the first the cut starts. */
    const uint64_t *sprite[3];
    int32_t shift;
    /* A disc, of at most MC_CUT_RADIUS, that reaches the upper band. Its centre is measured from
     * the cut's corner. */
    int32_t x, y, radius;
    /* Results, if any pixel went: the rows of each band, and the first and last column. */
    uint64_t rows[2];
    int32_t first, last;
} cut_pair;

/* For each column of a cut, how many rows the disc covers from its middle row down. The square
 * root is in 16 bits and has no branches, so that the compiler takes many columns at a time.
 * Inlined, it slows the carve by a tenth. */
MC_AVX2 static MC_NEVER_INLINE void cut_disc_depths(const cut_pair *cut,
                                                    int16_t depths[CUT_COLUMNS])
{
    int16_t squared = (int16_t)(cut->radius * cut->radius), across = (int16_t)-cut->x;
    for (int32_t i = 0, count = (cut->count + 15) & ~15; i < count; i++, across++) {
        int16_t room = (int16_t)(squared - across * across), root = 0;
        MC_UNROLL
        for (int32_t bit = 5; bit >= 0; bit--) {
            int16_t guess = (int16_t)(root + (1 << bit));
            root = (int16_t)(guess - (-((int16_t)(guess * guess) > room) & 1 << bit));
        }
        depths[i] = (int16_t)(root + (room >= 0));
    }
}

/* The rows of a band that are less than `depths` from the row `middle`. */
MC_AVX2 static inline __m256i cut_disc_rows(int32_t middle, __m256i depths)
{
    __m256i above = _mm256_subs_epu16(avx2_all((uint64_t)mc__max(middle + 1, 0)), depths);
    __m256i below = _mm256_subs_epu16(avx2_all((uint64_t)mc__max(64 - middle, 0)), depths);
    return _mm256_sllv_epi64(avx2_all(UINT64_MAX), above) &
           _mm256_srlv_epi64(avx2_all(UINT64_MAX), below);
}

/* A lane of `places` holds its column's distance from either end of the cut, so one running maximum
 * finds both the first and the last column that changed. */
MC_AVX2 static inline int32_t cut_apply(cut_pair *cut, const int16_t *depths)
{
    const ptrdiff_t count = cut->count;
    const int32_t y = depths ? cut->y : 0, shift = depths ? 0 : cut->shift;
    const uint64_t *top = depths ? NULL : cut->sprite[0], *middle = depths ? NULL : cut->sprite[1];
    const uint64_t *bottom = depths ? NULL : cut->sprite[2];
    uint64_t *words = cut->words, *below = words + cut->stride, *occupied = cut->occupied;
    __m256i bit = avx2_all(cut->band_bit), next_bit = avx2_all(cut->band_bit << 1);
    __m256i places = _mm256_setr_epi32(0, 255, 1, 254, 2, 253, 3, 252);
    __m256i pixels = _mm256_setzero_si256(), ends = pixels, upper_rows = ends, lower_rows = ends;
    for (ptrdiff_t i = 0; i < count; i += 4) {
        __m256i upper, lower, word = avx2_load(words + i), next = avx2_load(below + i);
        if (depths) {
            __m256i depth = _mm256_cvtepu16_epi64(_mm_loadl_epi64((const void *)(depths + i)));
            upper = cut_disc_rows(y, depth);
            lower = cut_disc_rows(y - 64, depth);
        } else {
            upper = avx2_join_words(avx2_load(top + i), avx2_load(middle + i), shift);
            lower = avx2_join_words(avx2_load(middle + i), avx2_load(bottom + i), shift);
        }
        /* Where the shape is at most 64 rows tall, its two parts fit in one word to be counted. */
        bool tall = !_mm256_testz_si256(upper, lower);
        upper &= word;
        lower &= next;
        if (tall)
            pixels += avx2_add_bytes(avx2_byte_counts(upper & lower));
        pixels += avx2_add_bytes(avx2_byte_counts(upper | lower));
        word ^= upper;
        next ^= lower;
        avx2_store(words + i, word);
        avx2_store(below + i, next);
        __m256i emptied = (avx2_is_zero(word) & bit) | (avx2_is_zero(next) & next_bit);
        avx2_store(occupied + i, _mm256_andnot_si256(emptied, avx2_load(occupied + i)));
        upper_rows |= upper;
        lower_rows |= lower;
        ends = _mm256_max_epi32(ends, _mm256_andnot_si256(avx2_is_zero(upper | lower), places));
        places = _mm256_add_epi32(places, _mm256_setr_epi32(4, -4, 4, -4, 4, -4, 4, -4));
    }
    cut->rows[0] = avx2_or_lanes(upper_rows);
    cut->rows[1] = avx2_or_lanes(lower_rows);
    __m128i half = _mm_max_epi32(_mm256_castsi256_si128(ends), _mm256_extracti128_si256(ends, 1));
    half = _mm_max_epi32(half, _mm_unpackhi_epi64(half, half));
    cut->first = 255 - _mm_extract_epi32(half, 1);
    cut->last = _mm_cvtsi128_si32(half);
    return (int32_t)avx2_add_lanes(pixels);
}

/* Brings a band's summaries up to date after `rows` were cut between two columns. */
MC_AVX2 static inline void cut_refresh(mc_mask *mask, int32_t band, uint64_t rows, int32_t first,
                                       int32_t last)
{
    if (!rows)
        return;
    const uint64_t *words = mc__band(mask, band);
    uint64_t *tiles = mc__tiles(mask, band);
    uint8_t *pristine = mask->pristine + (ptrdiff_t)band * mask->tile_stride;
    for (int32_t x = first & ~63; x <= last; x += 64) {
        int32_t count = mc__min(64, mask->width - x);
        pristine[x >> 6] = 0;
        /* In rock the tile's outer columns still have the rows, which saves reading the rest. */
        if (rows & tiles[x >> 6] & ~(words[x] | words[x + count - 1]))
            tiles[x >> 6] = avx2_or_lanes(avx2_or_words(words + x, count));
    }
}

/* Whether two bands have any solid in the clip's tiles, of which there are at most three. */
MC_AVX2 static inline bool cut_may_meet(const mc_mask *mask, mc__clip_rect clip, int32_t band)
{
    const uint64_t *upper = mc__tiles(mask, band), *lower = upper + mask->tile_stride;
    int32_t first = clip.left >> 6, last = (clip.right - 1) >> 6, middle = (first + last) >> 1;
    return upper[first] | upper[middle] | upper[last] | lower[first] | lower[middle] | lower[last];
}

/* Cuts the sprite with its corner at (x, y), or without one, the disc with its centre there. */
MC_AVX2 static inline int64_t cut_shape(mc_mask *mask, mc__clip_rect clip, const mc_mask *sprite,
                                        int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    int32_t left = clip.left & ~3;
    int64_t total = 0;
    mc__clip_rect all = MC_EMPTY_CLIP;
    cut_pair cut;
    cut.stride = mask->stride;
    cut.count = (clip.right - left + 3) & ~3;
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band += 2) {
        if (!cut_may_meet(mask, clip, band))
            continue;
        cut.words = mc__band(mask, band) + left;
        cut.occupied = mc__occupied(mask, band) + left;
        cut.band_bit = (uint64_t)1 << (band & 63);
        int32_t pixels;
        if (sprite) {
            int32_t from = mc__band_of(band * 64 - y);
            for (int32_t i = 0; i < 3; i++)
                cut.sprite[i] = mc__band(sprite, mc__min(from + i, sprite->bands)) + (left - x);
            cut.shift = -y & 63;
            pixels = cut_apply(&cut, NULL);
        } else {
            cut.x = x - left;
            cut.y = y - band * 64;
            cut.radius = radius;
            int16_t depths[CUT_COLUMNS];
            cut_disc_depths(&cut, depths);
            pixels = cut_apply(&cut, depths);
        }
        if (pixels == 0)
            continue;
        total += pixels;
        uint64_t upper = cut.rows[0], lower = cut.rows[1];
        int32_t first = left + cut.first, last = left + cut.last;
        int32_t top = (band + !upper) * 64 + mc__lowest_bit(upper ? upper : lower);
        int32_t bottom = (band + !!lower) * 64 + mc__highest_bit(lower ? lower : upper);
        mc__clip_add(&all, (mc__clip_rect){first, top, last + 1, bottom + 1});
        cut_refresh(mask, band, upper, first, last);
        cut_refresh(mask, band + 1, lower, first, last);
        if ((band & 63) == 63 && lower)
            mask->kernels->mark(mc__occupied(mask, band + 1) + left, cut.words + cut.stride,
                                cut.count, 1);
    }
    if (changed)
        *changed = mc__clip_as_rect(all);
    return total;
}

static int64_t cut_nothing(mc_rect *changed)
{
    if (changed)
        *changed = (mc_rect){0};
    return 0;
}

MC_AVX2 int64_t mc__cut_sprite(mc_mask *mask, const mc_mask *sprite, int32_t x, int32_t y,
                               mc_rect *changed)
{
    mc__clip_rect clip;
    if (!mc__clip(mask, x, y, sprite->width, sprite->height, &clip))
        return cut_nothing(changed);
    return cut_shape(mask, clip, sprite, x, y, 0, changed);
}

MC_AVX2 int64_t mc__cut_disc(mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    int64_t r = radius;
    mc__clip_rect clip;
    if (!mc__clip(mask, x - r, y - r, 2 * r + 1, 2 * r + 1, &clip))
        return cut_nothing(changed);
    return cut_shape(mask, clip, NULL, x, y, radius, changed);
}
#endif
