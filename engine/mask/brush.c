#include "mask/brush.h"

#include <maskcast/edit.h>

void mc__brush_paint(mc__brush *brush, int32_t band, int32_t x, int32_t count,
                     const uint64_t *shape)
{
    uint64_t *words = mc__band(brush->mask, band) + x;
    const mc_mask *spare = brush->spare;
    for (int32_t i = 0; i < count; i++) {
        uint64_t flips = shape[i];
        if (brush->paint != MC_PAINT_TOGGLE)
            flips &= brush->paint == MC_PAINT_FILL ? ~words[i] : words[i];
        if (spare && band < spare->bands && x + i < spare->width)
            flips &= ~mc__band(spare, band)[x + i];
        if (!flips)
            continue;
        words[i] ^= flips;
        brush->pixels += mc__count_bits(flips);
        mc__window_add(&brush->changed,
                       (mc__window){x + i, band * 64 + mc__lowest_bit(flips), x + i + 1,
                                    band * 64 + mc__highest_bit(flips) + 1});
    }
    mc__mask_refresh(brush->mask, (mc_rect){x, band * 64, count, 1});
}

void mc__brush_rect(mc__brush *brush, int64_t x, int64_t y, int64_t w, int64_t h)
{
    mc__window window;
    if (!mc__clip(brush->mask, x, y, w, h, &window))
        return;
    for (int32_t band = window.top >> 6; band * 64 < window.bottom; band++) {
        uint64_t shape[64], rows = mc__rows_between(band, window.top, window.bottom);
        for (int32_t i = 0; i < 64; i++)
            shape[i] = rows;
        for (int32_t left = window.left; left < window.right; left = (left | 63) + 1)
            mc__brush_paint(brush, band, left, mc__tile_span(left, window.right), shape);
    }
}

int64_t mc_mask_fill_rect(mc_mask *mask, mc_rect rect, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_FILL, NULL);
    mc__brush_rect(&brush, rect.x, rect.y, rect.w, rect.h);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_carve_rect(mc_mask *mask, mc_rect rect, const mc_mask *spare, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, spare);
    mc__brush_rect(&brush, rect.x, rect.y, rect.w, rect.h);
    return mc__brush_finish(&brush, changed);
}
