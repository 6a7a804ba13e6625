/* How edits change pixels. A brush keeps the account of one edit, and hands each shape in it to the
 * mask's kernel as a stroke; stroke.h has the rest. */
#ifndef MC_BRUSH_H
#define MC_BRUSH_H

#include "mask/kernels.h"
#include "mask/layout.h"

typedef enum mc__brush_paint {
    MC_PAINT_FILL,
    MC_PAINT_CARVE,
    MC_PAINT_SPARING, /**< a carve where the spared mask lies; only strokes have it */
    MC_PAINT_TOGGLE   /**< only with MC_STROKE_WORDS */
} mc__brush_paint;

typedef struct mc__brush {
    mc_mask *mask;
    const mc_mask *spare; /**< NULL unless it carves */
    mc__brush_paint paint;
    bool uncounted; /**< `pixels` and `changed` are not wanted */
    int64_t pixels;
    mc__clip_rect changed;
} mc__brush;

typedef enum mc__stroke_shape {
    MC_STROKE_RECT,
    MC_STROKE_WORDS,
    MC_STROKE_DISC
} mc__stroke_shape;

/** A shape, of which the part within `clip` is painted. Its arrays start at the clip's left column.
 *  Kernels work on aligned groups of columns, so they read, and ignore, up to MC_PADDING items
 *  beyond either end. */
typedef struct mc__stroke {
    mc__clip_rect clip; /**< within the mask, and not empty */
    mc__brush_paint paint;
    mc__stroke_shape shape;
    /* Words: the clip's top band takes them as in kernels.h, and each band after it `stride` on. */
    const uint64_t *words;
    ptrdiff_t stride;
    int32_t shift;
    /* A disc: each column goes so many rows above and below the row `middle`. */
    int32_t middle;
    const uint16_t *halves;
} mc__stroke;

static inline mc__brush mc__brush_start(mc_mask *mask, mc__brush_paint paint, const mc_mask *spare)
{
    return (mc__brush){mask, spare, paint, false, 0, MC_EMPTY_CLIP};
}

/** Paints a stroke that goes beyond the spared mask. */
void mc__brush_past_spare(mc__brush *brush, const mc__stroke *stroke);

/** Paints a stroke whose clip and shape are set. */
static MC_ALWAYS_INLINE void mc__brush_stroke(mc__brush *brush, mc__stroke *stroke)
{
    const mc_mask *spare = brush->spare;
    stroke->paint = spare ? MC_PAINT_SPARING : brush->paint;
    if (spare && (stroke->clip.right > spare->width || stroke->clip.bottom > spare->height))
        mc__brush_past_spare(brush, stroke);
    else
        brush->mask->kernels->paint(brush, stroke);
}

static MC_ALWAYS_INLINE void mc__brush_rect(mc__brush *brush, int64_t x, int64_t y, int64_t w,
                                            int64_t h)
{
    mc__stroke stroke = {.shape = MC_STROKE_RECT};
    if (mc__clip(brush->mask, x, y, w, h, &stroke.clip))
        mc__brush_stroke(brush, &stroke);
}

/** Paints `count` columns of a band from column `x`, all within one tile. `shape` has a word for
 *  each column of that tile. */
void mc__brush_words(mc__brush *brush, int32_t band, int32_t x, int32_t count,
                     const uint64_t shape[64]);

/** Paints the pixels, or the gaps, of a mask whose corner is at (x, y). It goes through a copy, so
 *  `other` may be the brush's own mask. */
void mc__brush_copy(mc__brush *brush, const mc_mask *other, int64_t x, int64_t y, bool gaps);

/** Paints the pixels of a mask whose corner is at (x, y). */
static MC_ALWAYS_INLINE void mc__brush_mask(mc__brush *brush, const mc_mask *other, int64_t x,
                                            int64_t y)
{
    mc__stroke stroke = {.shape = MC_STROKE_WORDS, .stride = other->stride};
    if (other == brush->mask) {
        mc__brush_copy(brush, other, x, y, false);
    } else if (mc__clip(brush->mask, x, y, other->width, other->height, &stroke.clip)) {
        int32_t top = (stroke.clip.top & ~63) - (int32_t)y;
        stroke.words = mc__band(other, mc__band_of(top)) + (stroke.clip.left - x);
        stroke.shift = (top + 64) & 63;
        mc__brush_stroke(brush, &stroke);
    }
}

static inline int64_t mc__brush_finish(const mc__brush *brush, mc_rect *changed)
{
    if (changed)
        *changed = mc__clip_as_rect(brush->changed);
    return brush->pixels;
}

#endif
