/* Filling and carving circles and capsules. */
#include <maskcast/edit.h>

#include "mask/brush.h"

static void round_circle(mc__brush *brush, int32_t x, int32_t y, int64_t radius)
{
    mc__window window;
    if (!mc__clip(brush->mask, x - radius, y - radius, 2 * radius + 1, 2 * radius + 1, &window))
        return;
    for (int32_t left = window.left; left < window.right; left = (left | 63) + 1) {
        int32_t count = mc__tile_span(left, window.right), top[64], bottom[64];
        for (int32_t i = 0; i < count; i++) {
            int64_t across = (int64_t)left + i - x;
            int64_t half = mc__square_root((uint64_t)(radius * radius - across * across));
            top[i] = mc__clamp(y - half, window.top, window.bottom);
            bottom[i] = mc__clamp(y + half + 1, window.top, window.bottom);
        }
        for (int32_t band = window.top >> 6; band * 64 < window.bottom; band++) {
            uint64_t shape[64];
            for (int32_t i = 0; i < count; i++)
                shape[i] = mc__rows_between(band, top[i], bottom[i]);
            mc__brush_paint(brush, band, left, count, shape);
        }
    }
}

int64_t mc_mask_fill_circle(mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_FILL, NULL);
    round_circle(&brush, x, y, radius);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_carve_circle(mc_mask *mask, int32_t x, int32_t y, int32_t radius,
                             const mc_mask *spare, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, spare);
    round_circle(&brush, x, y, radius);
    return mc__brush_finish(&brush, changed);
}
