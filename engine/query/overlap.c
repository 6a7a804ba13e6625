/* Whether, where and how much shapes overlap a mask. */
#include <maskcast/query.h>

#include "mask/layout.h"

int64_t mc_mask_count_rect(const mc_mask *mask, mc_rect rect)
{
    mc__window window;
    int64_t count = 0;
    if (!mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &window))
        return 0;
    for (int32_t band = window.top >> 6; band * 64 < window.bottom; band++) {
        uint64_t rows = mc__rows_between(band, window.top, window.bottom);
        for (int32_t x = window.left; x < window.right; x++)
            count += mc__count_bits(mc__band(mask, band)[x] & rows);
    }
    return count;
}

int64_t mc_mask_count(const mc_mask *mask)
{
    return mc_mask_count_rect(mask, mc__whole(mask));
}

bool mc_mask_overlaps_rect(const mc_mask *mask, mc_rect rect)
{
    mc__window window;
    if (!mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &window))
        return false;
    for (int32_t band = window.top >> 6; band * 64 < window.bottom; band++) {
        uint64_t any = 0;
        for (int32_t x = window.left; x < window.right; x++)
            any |= mc__band(mask, band)[x];
        if (any & mc__rows_between(band, window.top, window.bottom))
            return true;
    }
    return false;
}

int64_t mc_mask_overlap_area(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y)
{
    mc__window window;
    int64_t count = 0;
    if (!mc__clip(mask, x, y, other->width, other->height, &window))
        return 0;
    for (int32_t band = window.top >> 6; band * 64 < window.bottom; band++)
        for (int32_t i = window.left; i < window.right; i++)
            count +=
                mc__count_bits(mc__band(mask, band)[i] & mc__rows_at(other, i - x, band * 64 - y));
    return count;
}

bool mc_mask_overlaps(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y)
{
    return mc_mask_overlap_area(mask, other, x, y) != 0;
}

int32_t mc_mask_run_length(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                           int32_t step_y, bool solid, int32_t limit)
{
    int32_t count = 0;
    for (int64_t u = x, v = y; (step_x || step_y) && count < limit && mc__inside(mask, u, v) &&
                               mc_mask_get(mask, (int32_t)u, (int32_t)v) == solid;
         u += step_x, v += step_y)
        count++;
    return count;
}
