/* Boxes: tests, and sweeps along an axis. */
#include <maskcast/query.h>

#include "query/scan.h"

mc_rect mc_rect_intersection(mc_rect a, mc_rect b)
{
    int32_t x = mc__max(a.x, b.x), y = mc__max(a.y, b.y);
    int32_t w = mc__min(mc__clamp((int64_t)a.x + a.w - x, 0, INT32_MAX),
                        mc__clamp((int64_t)b.x + b.w - x, 0, INT32_MAX));
    int32_t h = mc__min(mc__clamp((int64_t)a.y + a.h - y, 0, INT32_MAX),
                        mc__clamp((int64_t)b.y + b.h - y, 0, INT32_MAX));
    return w > 0 && h > 0 ? (mc_rect){x, y, w, h} : (mc_rect){0};
}

bool mc_rect_overlaps(mc_rect a, mc_rect b)
{
    return mc_rect_intersection(a, b).w > 0;
}

bool mc_mask_overlaps_rect(const mc_mask *mask, mc_rect rect)
{
    mc__window window;
    return mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &window) &&
           mc__first_row(mask, &window) >= 0;
}

/* A sweep scans the box and its path as one window. Solid within the box makes the distance
 * negative, which counts as 0. */

int32_t mc_mask_sweep_down(const mc_mask *mask, mc_rect box, int32_t limit)
{
    mc__window window;
    limit = mc__max(limit, 0);
    if (box.h < 1 || !mc__clip(mask, box.x, box.y, box.w, (int64_t)box.h + limit, &window))
        return limit;
    int64_t row = mc__first_row(mask, &window);
    return row < 0 ? limit : mc__clamp(row - box.y - box.h, 0, limit);
}

int32_t mc_mask_sweep_up(const mc_mask *mask, mc_rect box, int32_t limit)
{
    mc__window window;
    limit = mc__max(limit, 0);
    if (box.h < 1 ||
        !mc__clip(mask, box.x, (int64_t)box.y - limit, box.w, (int64_t)box.h + limit, &window))
        return limit;
    int64_t row = mc__last_row(mask, &window);
    return row < 0 ? limit : mc__clamp(box.y - row - 1, 0, limit);
}

int32_t mc_mask_sweep_right(const mc_mask *mask, mc_rect box, int32_t limit)
{
    mc__window window;
    limit = mc__max(limit, 0);
    if (box.w < 1 || !mc__clip(mask, box.x, box.y, (int64_t)box.w + limit, box.h, &window))
        return limit;
    int64_t column = mc__first_column(mask, &window);
    return column < 0 ? limit : mc__clamp(column - box.x - box.w, 0, limit);
}

int32_t mc_mask_sweep_left(const mc_mask *mask, mc_rect box, int32_t limit)
{
    mc__window window;
    limit = mc__max(limit, 0);
    if (box.w < 1 ||
        !mc__clip(mask, (int64_t)box.x - limit, box.y, (int64_t)box.w + limit, box.h, &window))
        return limit;
    int64_t column = mc__last_column(mask, &window);
    return column < 0 ? limit : mc__clamp(box.x - column - 1, 0, limit);
}
