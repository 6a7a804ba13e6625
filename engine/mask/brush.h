/* How edits change pixels, keeping the summaries and the account of the change. See also cut.h. */
#ifndef MC_BRUSH_H
#define MC_BRUSH_H

#include "mask/layout.h"

typedef enum mc__brush_paint {
    MC_PAINT_FILL,
    MC_PAINT_CARVE,
    MC_PAINT_TOGGLE
} mc__brush_paint;

typedef struct mc__brush {
    mc_mask *mask;
    const mc_mask *spare;
    mc__brush_paint paint;
    int64_t pixels;
    mc__clip_rect changed;
} mc__brush;

static inline mc__brush mc__brush_start(mc_mask *mask, mc__brush_paint paint, const mc_mask *spare)
{
    return (mc__brush){mask, spare, paint, 0, MC_EMPTY_CLIP};
}

/** Paints the first `count` words of `shape` on a band from column `x`, all within one tile. */
void mc__brush_words(mc__brush *brush, int32_t band, int32_t x, int32_t count,
                     const uint64_t shape[64]);

void mc__brush_rect(mc__brush *brush, int64_t x, int64_t y, int64_t w, int64_t h);

/** Paints the pixels, or the gaps, of a part of `other`, whose corner is at (x, y). It uses only
 * the words and the stride of `other`, and what lies outside the part makes no difference. */
void mc__brush_part(mc__brush *brush, const mc_mask *other, int64_t x, int64_t y, mc_rect part,
                    bool gaps);

static inline void mc__brush_mask(mc__brush *brush, const mc_mask *other, int64_t x, int64_t y,
                                  bool gaps)
{
    mc__brush_part(brush, other, x, y, mc__whole(other), gaps);
}

static inline int64_t mc__brush_finish(const mc__brush *brush, mc_rect *changed)
{
    if (changed)
        *changed = mc__clip_as_rect(brush->changed);
    return brush->pixels;
}

#endif
