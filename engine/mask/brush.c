#include "mask/brush.h"

/* Paints the part of a stroke that is within `window`. */
static void brush_within(mc__brush *brush, mc__stroke stroke, mc__clip_rect window,
                         mc__brush_paint paint)
{
    mc__clip_rect whole = stroke.clip;
    mc__clip_rect part = {mc__max(whole.left, window.left), mc__max(whole.top, window.top),
                          mc__min(whole.right, window.right), mc__min(whole.bottom, window.bottom)};
    if (part.left >= part.right || part.top >= part.bottom)
        return;
    if (stroke.shape == MC_STROKE_WORDS)
        stroke.words +=
            ((part.top >> 6) - (whole.top >> 6)) * stroke.stride + part.left - whole.left;
    if (stroke.shape == MC_STROKE_DISC)
        stroke.halves += part.left - whole.left;
    stroke.clip = part;
    stroke.paint = paint;
    brush->mask->kernels->paint(brush, &stroke);
}

/* To the right of the spared mask and below it, nothing is spared. */
void mc__brush_past_spare(mc__brush *brush, const mc__stroke *stroke)
{
    int32_t w = brush->spare->width, h = brush->spare->height;
    brush_within(brush, *stroke, (mc__clip_rect){0, 0, w, h}, MC_PAINT_SPARING);
    brush_within(brush, *stroke, (mc__clip_rect){w, 0, MC_MAX_SIDE, h}, MC_PAINT_CARVE);
    brush_within(brush, *stroke, (mc__clip_rect){0, h, MC_MAX_SIDE, MC_MAX_SIDE}, MC_PAINT_CARVE);
}

void mc__brush_words(mc__brush *brush, int32_t band, int32_t x, int32_t count,
                     const uint64_t shape[64])
{
    mc__stroke stroke = {
        .clip = {x, band * 64, x + count, mc__min(band * 64 + 64, brush->mask->height)},
        .shape = MC_STROKE_WORDS,
        .words = shape + (x & 63)};
    mc__brush_stroke(brush, &stroke);
}

/* Like memmove, this works against the direction of the offset. */
void mc__brush_copy(mc__brush *brush, const mc_mask *other, int64_t x, int64_t y, bool gaps)
{
    mc__clip_rect clip;
    if (!mc__clip(brush->mask, x, y, other->width, other->height, &clip))
        return;
    int32_t first_band = clip.top >> 6, last_band = (clip.bottom - 1) >> 6;
    int32_t first_tile = clip.left >> 6, last_tile = (clip.right - 1) >> 6;
    int32_t shift = (int32_t)((uint64_t)-y & 63);
    uint64_t copy[64] = {0}, invert = gaps ? UINT64_MAX : 0;
    for (int32_t b = first_band; b <= last_band; b++) {
        int32_t band = y > 0 ? first_band + last_band - b : b;
        const uint64_t *source = mc__band(other, mc__band_of(band * 64 - (int32_t)y));
        uint64_t rows = mc__rows_between(band, clip.top, clip.bottom);
        for (int32_t t = first_tile; t <= last_tile; t++) {
            int32_t tile = x > 0 ? first_tile + last_tile - t : t;
            if (brush->paint == MC_PAINT_CARVE && !mc__tiles(brush->mask, band)[tile])
                continue;
            int32_t left = mc__max(tile * 64, clip.left), count = mc__tile_span(left, clip.right);
            const uint64_t *upper = source + (left - x), *lower = upper + other->stride;
            uint64_t *shape = copy + (left & 63);
            for (ptrdiff_t i = 0; i < count; i++)
                shape[i] = (mc__join_rows(upper[i], lower[i], shift) ^ invert) & rows;
            mc__brush_words(brush, band, left, count, copy);
        }
    }
}
