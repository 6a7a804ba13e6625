/* What the `paint` kernels share: the walk down a stroke's bands, the tiles' summaries and the
 * account. A kernel adds the loop along one band, which stroke_plain.c has in its plainest form. */
#ifndef MC_STROKE_H
#define MC_STROKE_H

#include "mask/brush.h"

/** What a loop is compiled for: a stroke's paint and shape, and whether its brush is uncounted. */
typedef struct mc__paint_kind {
    mc__brush_paint paint;
    mc__stroke_shape shape;
    bool uncounted;
} mc__paint_kind;

/* There are four paints and three shapes. */
#define MC_PAINT_NUMBER(paint, shape, uncounted)                                                   \
    ((int32_t)(paint) + 4 * (int32_t)(shape) + 12 * (uncounted))

#define MC_PAINT_CASE(loop, paint, shape, uncounted)                                               \
    case MC_PAINT_NUMBER(MC_PAINT_##paint, MC_STROKE_##shape, uncounted):                          \
        loop(brush, stroke, (mc__paint_kind){MC_PAINT_##paint, MC_STROKE_##shape, uncounted});     \
        break;

#define MC_PAINT_CASES(loop, shape, uncounted)                                                     \
    MC_PAINT_CASE(loop, FILL, shape, uncounted)                                                    \
    MC_PAINT_CASE(loop, CARVE, shape, uncounted)                                                   \
    MC_PAINT_CASE(loop, SPARING, shape, uncounted)

/** The body of a kernel, whose parameters are `brush` and `stroke`. It inlines `loop` once for each
 *  kind of stroke that the edits make. */
#define MC_PAINT_BY_KIND(loop)                                                                     \
    do {                                                                                           \
        switch (MC_PAINT_NUMBER(stroke->paint, stroke->shape, brush->uncounted)) {                 \
            MC_PAINT_CASES(loop, RECT, false)                                                      \
            MC_PAINT_CASES(loop, WORDS, false)                                                     \
            MC_PAINT_CASES(loop, DISC, false)                                                      \
            MC_PAINT_CASE(loop, TOGGLE, WORDS, false)                                              \
            MC_PAINT_CASES(loop, WORDS, true)                                                      \
            MC_PAINT_CASE(loop, FILL, RECT, true)                                                  \
        }                                                                                          \
    } while (0)

/** One band of a stroke. Its arrays start at the column `left`. */
typedef struct mc__pass {
    const mc_mask *mask, *spare;
    const mc__stroke *stroke;
    mc__paint_kind kind;
    ptrdiff_t left; /**< the clip's left, rounded down to a whole group of columns */
    ptrdiff_t last; /**< how far the last group is from there */
    int32_t band;
    uint64_t rows;     /**< those in the clip */
    uint64_t band_bit; /**< the band's bit in `occupied` */
    uint64_t *words, *occupied;
    const uint64_t *spared, *upper, *lower;
    int32_t shift;
    const uint16_t *halves;
    int32_t middle;      /**< the disc's, from the band's top */
    int32_t top, bottom; /**< of the pixels that have flipped so far */
} mc__pass;

/** Prepares for a kernel that takes `group` columns at a time, a power of two up to MC_PADDING. */
static MC_ALWAYS_INLINE mc__pass mc__pass_start(const mc__brush *brush, const mc__stroke *stroke,
                                                mc__paint_kind kind, ptrdiff_t group)
{
    ptrdiff_t before = stroke->clip.left & (group - 1), left = stroke->clip.left - before;
    return (mc__pass){.mask = brush->mask,
                      .spare = brush->spare,
                      .stroke = stroke,
                      .kind = kind,
                      .left = left,
                      .last = ((stroke->clip.right - 1) & -group) - left,
                      .band = stroke->clip.top >> 6,
                      .rows = UINT64_MAX << (stroke->clip.top & 63),
                      .lower = kind.shape == MC_STROKE_WORDS ? stroke->words - before : NULL,
                      .shift = stroke->shift,
                      .halves = kind.shape == MC_STROKE_DISC ? stroke->halves - before : NULL,
                      .top = INT32_MAX};
}

/** Sets the pass to its next band. False means that the band is all air, with nothing to carve. */
static MC_ALWAYS_INLINE bool mc__pass_enter(mc__pass *pass)
{
    int32_t band = pass->band;
    pass->rows &= UINT64_MAX >> mc__max(band * 64 + 64 - pass->stroke->clip.bottom, 0);
    pass->band_bit = (uint64_t)1 << (band & 63);
    pass->words = mc__band(pass->mask, band) + pass->left;
    pass->occupied = mc__occupied(pass->mask, band) + pass->left;
    pass->middle = pass->stroke->middle - band * 64;
    if (pass->kind.paint == MC_PAINT_SPARING)
        pass->spared = mc__band(pass->spare, band) + pass->left;
    if (pass->kind.shape == MC_STROKE_WORDS) {
        pass->upper = pass->lower;
        pass->lower += pass->stroke->stride;
    }
    /* Across a tile or two, asking the summaries costs more than it saves. */
    if (pass->kind.paint == MC_PAINT_FILL || pass->kind.paint == MC_PAINT_TOGGLE ||
        pass->last <= 128)
        return true;
    uint64_t solid = 0;
    for (ptrdiff_t tile = pass->left >> 6; tile * 64 <= pass->left + pass->last; tile++)
        solid |= mc__tiles(pass->mask, band)[tile];
    pass->rows &= solid;
    return pass->rows != 0;
}

/* The OR of a tile, with `columns` left in the mask. A fixed count becomes straight vector code. */
static MC_ALWAYS_INLINE uint64_t mc__pass_tile(const mc_mask *mask, const uint64_t *words,
                                               ptrdiff_t columns)
{
    if (MC_UNLIKELY(columns < 64))
        return mask->kernels->gather(words, 0, (int32_t)columns, 0);
    uint64_t rows = 0;
    for (ptrdiff_t i = 0; i < 64; i++)
        rows |= words[i];
    return rows;
}

/** Takes the rows in which the band's pixels flipped, and says whether another band follows.
 *  Uncounted, any row may have. */
static MC_ALWAYS_INLINE bool mc__pass_leave(mc__pass *pass, uint64_t flipped)
{
    const mc_mask *mask = pass->mask;
    if (pass->kind.uncounted)
        flipped = pass->rows;
    if (flipped) {
        pass->top = mc__min(pass->top, pass->band * 64 + mc__lowest_bit(flipped));
        pass->bottom = pass->band * 64 + mc__highest_bit(flipped) + 1;
        uint64_t *tiles = mc__tiles(mask, pass->band);
        uint8_t *pristine = mask->pristine + (ptrdiff_t)pass->band * mask->tile_stride;
        ptrdiff_t tile = pass->left >> 6, width = mask->width;
        do {
            if (pass->kind.paint == MC_PAINT_FILL && pass->kind.shape == MC_STROKE_RECT)
                tiles[tile] |= pass->rows;
            else
                tiles[tile] =
                    mc__pass_tile(mask, pass->words - pass->left + tile * 64, width - tile * 64);
            pristine[tile] = 0;
        } while (++tile * 64 <= pass->left + pass->last);
    }
    pass->rows = UINT64_MAX;
    return ++pass->band * 64 < pass->stroke->clip.bottom;
}

/** Adds to the brush's account, unless it is uncounted: the compiler then drops the kernel's sums.
 *  `first` and `last` are the outermost columns that flipped, from `left`, if any did. */
static MC_ALWAYS_INLINE void mc__pass_finish(const mc__pass *pass, mc__brush *brush, int64_t pixels,
                                             int32_t first, int32_t last)
{
    int32_t left = (int32_t)pass->left;
    if (pass->kind.uncounted || pixels == 0)
        return;
    brush->pixels += pixels;
    mc__clip_add(&brush->changed,
                 (mc__clip_rect){left + first, pass->top, left + last + 1, pass->bottom});
}

#endif
