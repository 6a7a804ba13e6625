/* The kernels in plain C. They are inline so that a vector set can take those that the compiler
 * vectorises well enough, and build them for its own instructions. */
#ifndef MC_KERNELS_PLAIN_H
#define MC_KERNELS_PLAIN_H

#include "mask/kernels.h"

static inline uint64_t mc__plain_gather(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                        int32_t shift)
{
    uint64_t first = 0, second = 0;
    for (int32_t i = 0; i < count; i++) {
        first |= upper[i];
        second |= upper[i + stride];
    }
    return mc__join_rows(first, second, shift);
}

static inline bool mc__plain_any(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                 int32_t shift, uint64_t rows)
{
    return (mc__plain_gather(upper, stride, count, shift) & rows) != 0;
}

static inline uint64_t mc__plain_row(const uint64_t *words, int32_t row)
{
    uint64_t bits = 0;
    for (int32_t i = 0; i < 64; i++)
        bits |= (words[i] >> row & 1) << i;
    return bits;
}

static inline uint64_t mc__plain_columns(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                         int32_t shift, uint64_t rows)
{
    uint64_t first = rows << shift, second = rows >> 1 >> (63 - shift), found = 0;
    for (int32_t i = count - 1; i >= 0; i--)
        found = found * 2 + (((upper[i] & first) | (upper[i + stride] & second)) != 0);
    return found;
}

static inline bool mc__plain_overlaps(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                      int32_t shift, const uint64_t *other)
{
    for (int32_t i = 0; i < count; i++)
        if (mc__join_rows(upper[i], upper[i + stride], shift) & other[i])
            return true;
    return false;
}

static inline int64_t mc__plain_area(const uint64_t *upper, ptrdiff_t stride, int32_t count,
                                     int32_t shift, const uint64_t *other)
{
    int64_t area = 0;
    for (int32_t i = 0; i < count; i++)
        area += mc__count_bits(mc__join_rows(upper[i], upper[i + stride], shift) & other[i]);
    return area;
}

static inline int64_t mc__plain_count(const uint64_t *words, int32_t count, uint64_t rows)
{
    int64_t total = 0;
    for (int32_t i = 0; i < count; i++)
        total += mc__count_bits(words[i] & rows);
    return total;
}

static inline void mc__plain_mark(uint64_t *occupied, const uint64_t *words, int32_t count,
                                  uint64_t bit)
{
    /* The top bit of w | -w says that w is not zero, without a compare that SSE2 lacks. */
    for (int32_t i = 0; i < count; i++)
        occupied[i] = (occupied[i] & ~bit) | (bit & (0 - ((words[i] | (0 - words[i])) >> 63)));
}

static inline int32_t mc__plain_paint(mc__stroke *stroke)
{
    const mc__stroke s = *stroke;
    uint64_t rows = 0, columns = 0;
    int32_t pixels = 0;
    for (int32_t i = s.count - 1; i >= 0; i--) {
        uint64_t word = s.words[i];
        uint64_t flips = mc__join_rows(s.upper[i], s.upper[i + s.stride], s.shift) ^ s.invert;
        flips &= s.rows & ((word & s.if_solid) | (~word & s.if_empty));
        if (s.spare)
            flips &= ~s.spare[i];
        s.words[i] = word ^ flips;
        rows |= flips;
        columns = columns * 2 + (flips != 0);
        pixels += mc__count_bits(flips);
    }
    mc__plain_mark(s.occupied, s.words, s.count, s.band_bit);
    stroke->flipped_rows = rows;
    stroke->flipped_columns = columns;
    return pixels;
}

/* For each column of a cut, how many rows the disc covers from its middle row down. The square
 * root is in 16 bits and has no branches, so that the compiler takes many columns at a time. */
static inline void mc__plain_disc_depths(const mc__cut *cut, int16_t depths[MC_CUT_COLUMNS])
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

/* The rows of a band that are less than `depth` from the row `middle`. */
static inline uint64_t mc__plain_disc_rows(int32_t middle, int32_t depth)
{
    int32_t above = mc__max(middle + 1 - depth, 0), below = mc__max(64 - middle - depth, 0);
    return UINT64_MAX << (above & 63) & UINT64_MAX >> (below & 63) &
           (0 - (uint64_t)((above | below) < 64));
}

/* Without `depths`, the shape is the sprite. */
static MC_ALWAYS_INLINE int32_t mc__plain_cut(mc__cut *cut, const int16_t *depths)
{
    uint64_t *words = cut->words, *below = words + cut->stride, upper_rows = 0, lower_rows = 0;
    int32_t count = cut->count, pixels = 0, first = count, last = 0;
    for (int32_t i = 0; i < count; i++) {
        uint64_t upper = words[i], lower = below[i];
        if (depths) {
            upper &= mc__plain_disc_rows(cut->y, depths[i]);
            lower &= mc__plain_disc_rows(cut->y - 64, depths[i]);
        } else {
            upper &= mc__join_rows(cut->sprite[0][i], cut->sprite[1][i], cut->shift);
            lower &= mc__join_rows(cut->sprite[1][i], cut->sprite[2][i], cut->shift);
        }
        if (!(upper | lower))
            continue;
        words[i] ^= upper;
        below[i] ^= lower;
        cut->occupied[i] &= ~(cut->band_bit * (uint64_t)(!words[i] + 2 * !below[i]));
        upper_rows |= upper;
        lower_rows |= lower;
        pixels += mc__count_bits(upper) + mc__count_bits(lower);
        first = mc__min(first, i);
        last = i;
    }
    cut->rows[0] = upper_rows;
    cut->rows[1] = lower_rows;
    cut->first = first;
    cut->last = last;
    return pixels;
}

static inline int32_t mc__plain_cut_sprite(mc__cut *cut)
{
    return mc__plain_cut(cut, NULL);
}

static inline int32_t mc__plain_cut_disc(mc__cut *cut)
{
    int16_t depths[MC_CUT_COLUMNS];
    mc__plain_disc_depths(cut, depths);
    return mc__plain_cut(cut, depths);
}

static inline void mc__plain_spread_sideways(uint64_t *words, int32_t count, int32_t offset)
{
    if (offset > 0) {
        for (int32_t i = 0; i < count; i++)
            words[i] |= words[i + offset];
    } else {
        for (int32_t i = count - 1; i >= 0; i--)
            words[i] |= words[i + offset];
    }
}

/* A row of the result is the OR of the up + down + 1 rows that start `down` above it. The reach
 * doubles with each pass over the 128 rows in `words` and `later`. */
static inline void mc__plain_spread_upright(uint64_t *restrict words, uint64_t *restrict above,
                                            const uint64_t *restrict below, int32_t count,
                                            int32_t up, int32_t down)
{
    uint64_t later[64];
    for (int32_t i = 0; i < count; i++) {
        uint64_t word = words[i];
        words[i] = word << down | above[i] >> 1 >> (63 - down);
        later[i] = below[i] << down | word >> 1 >> (63 - down);
        above[i] = word;
    }
    for (int32_t reach = 0, step; reach < up + down; reach += step) {
        step = mc__min(reach + 1, up + down - reach);
        for (int32_t i = 0; i < count; i++) {
            words[i] |= words[i] >> step | later[i] << (64 - step);
            later[i] |= later[i] >> step;
        }
    }
}

#endif
