/* Editing one mask with another. */
#include <maskcast/edit.h>

#include "mask/brush.h"

/* Paints with the pixels of `other`, or with its gaps if `invert` is all ones. Like memmove, it
 * works against the direction of the offset, so that a mask can be combined with itself. */
static void combine_paint(mc__brush *brush, const mc_mask *other, int32_t x, int32_t y,
                          uint64_t invert)
{
    mc__window window;
    if (!mc__clip(brush->mask, x, y, other->width, other->height, &window))
        return;
    int32_t first_band = window.top >> 6, last_band = (window.bottom - 1) >> 6;
    int32_t first_tile = window.left >> 6, last_tile = (window.right - 1) >> 6;
    for (int32_t b = first_band; b <= last_band; b++) {
        int32_t band = y > 0 ? first_band + last_band - b : b;
        uint64_t rows = mc__rows_between(band, window.top, window.bottom);
        for (int32_t t = first_tile; t <= last_tile; t++) {
            int32_t left = mc__max((x > 0 ? first_tile + last_tile - t : t) * 64, window.left);
            int32_t count = mc__tile_span(left, window.right);
            uint64_t shape[64];
            for (int32_t i = 0; i < count; i++)
                shape[i] = (mc__rows_at(other, left - x + i, band * 64 - y) ^ invert) & rows;
            mc__brush_paint(brush, band, left, count, shape);
        }
    }
}

int64_t mc_mask_draw(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_FILL, NULL);
    combine_paint(&brush, other, x, y, 0);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_erase(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                      const mc_mask *spare, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, spare);
    combine_paint(&brush, other, x, y, 0);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_xor(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_TOGGLE, NULL);
    combine_paint(&brush, other, x, y, 0);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_intersect(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                          mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, NULL);
    combine_paint(&brush, other, x, y, UINT64_MAX);
    mc__window kept;
    (void)mc__clip(mask, x, y, other->width, other->height, &kept);
    mc__brush_rect(&brush, 0, 0, mask->width, kept.top);
    mc__brush_rect(&brush, 0, kept.bottom, mask->width, mask->height);
    mc__brush_rect(&brush, 0, kept.top, kept.left, kept.bottom - kept.top);
    mc__brush_rect(&brush, kept.right, kept.top, mask->width, kept.bottom - kept.top);
    return mc__brush_finish(&brush, changed);
}
