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
                                 int32_t shift, int32_t height)
{
    return mc__plain_gather(upper, stride, count, shift) << (64 - height) != 0;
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
