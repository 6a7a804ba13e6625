/* The `paint` kernel in plain C, a column at a time. */
#include "mask/stroke.h"

static MC_ALWAYS_INLINE uint64_t plain_shape(const mc__pass *pass, ptrdiff_t i)
{
    if (pass->kind.shape == MC_STROKE_WORDS)
        return mc__join_rows(pass->upper[i], pass->lower[i], pass->shift);
    if (pass->kind.shape == MC_STROKE_DISC)
        return mc__bits_between(pass->middle - pass->halves[i], pass->middle + pass->halves[i] + 1);
    return UINT64_MAX;
}

static MC_ALWAYS_INLINE uint64_t plain_flips(const mc__pass *pass, ptrdiff_t i)
{
    uint64_t flips = plain_shape(pass, i) & pass->rows;
    if (pass->kind.paint == MC_PAINT_SPARING)
        flips &= ~pass->spared[i];
    if (pass->kind.paint != MC_PAINT_TOGGLE)
        flips &= pass->kind.paint == MC_PAINT_FILL ? ~pass->words[i] : pass->words[i];
    return flips;
}

static MC_ALWAYS_INLINE void plain_paint_as(mc__brush *brush, const mc__stroke *stroke,
                                            mc__paint_kind kind)
{
    mc__pass pass = mc__pass_start(brush, stroke, kind, 1);
    int64_t pixels = 0;
    int32_t first = INT32_MAX, last = 0;
    uint64_t flipped;
    do {
        flipped = 0;
        if (!mc__pass_enter(&pass))
            continue;
        for (int32_t i = 0; i <= pass.last; i++) {
            uint64_t flips = plain_flips(&pass, i);
            if (!flips)
                continue;
            uint64_t word = pass.words[i] ^= flips;
            pass.occupied[i] = (pass.occupied[i] & ~pass.band_bit) | (word ? pass.band_bit : 0);
            flipped |= flips;
            pixels += mc__count_bits(flips);
            first = mc__min(first, i);
            last = mc__max(last, i);
        }
    } while (mc__pass_leave(&pass, flipped));
    mc__pass_finish(&pass, brush, pixels, first, last);
}

void mc__plain_paint(mc__brush *brush, const mc__stroke *stroke)
{
    MC_PAINT_BY_KIND(plain_paint_as);
}
