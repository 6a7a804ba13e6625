/* Editing a mask with a rectangle or with another mask. */
#include <maskcast/edit.h>

#include "mask/brush.h"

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

int64_t mc_mask_draw(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_FILL, NULL);
    mc__brush_mask(&brush, other, x, y);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_erase(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                      const mc_mask *spare, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, spare);
    mc__brush_mask(&brush, other, x, y);
    return mc__brush_finish(&brush, changed);
}

void mc_mask_draw_uncounted(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y)
{
    mc__brush brush = {.mask = mask, .paint = MC_PAINT_FILL, .uncounted = true};
    mc__brush_mask(&brush, other, x, y);
}

void mc_mask_erase_uncounted(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                             const mc_mask *spare)
{
    mc__brush brush = {.mask = mask, .spare = spare, .paint = MC_PAINT_CARVE, .uncounted = true};
    mc__brush_mask(&brush, other, x, y);
}

void mc_mask_fill_rect_uncounted(mc_mask *mask, mc_rect rect)
{
    mc__brush brush = {.mask = mask, .paint = MC_PAINT_FILL, .uncounted = true};
    mc__brush_rect(&brush, rect.x, rect.y, rect.w, rect.h);
}

int64_t mc_mask_xor(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_TOGGLE, NULL);
    mc__brush_mask(&brush, other, x, y);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_intersect(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                          mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, NULL);
    mc__brush_copy(&brush, other, x, y, true);
    mc__clip_rect kept;
    (void)mc__clip(mask, x, y, other->width, other->height, &kept);
    mc__brush_rect(&brush, 0, 0, mask->width, kept.top);
    mc__brush_rect(&brush, 0, kept.bottom, mask->width, mask->height);
    mc__brush_rect(&brush, 0, kept.top, kept.left, kept.bottom - kept.top);
    mc__brush_rect(&brush, kept.right, kept.top, mask->width, kept.bottom - kept.top);
    return mc__brush_finish(&brush, changed);
}
