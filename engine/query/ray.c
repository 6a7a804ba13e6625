/* Rays at any angle. A ray is the sweep of one pixel; this file is a faster way to its answer. */
#include "query/path.h"

bool mc_mask_cast(const mc_mask *mask, mc_point from, mc_point to, mc_hit *hit)
{
    return mc_mask_sweep_rect(mask, (mc_rect){from.x, from.y, 1, 1}, to, hit);
}

bool mc_mask_line_of_sight(const mc_mask *mask, mc_point from, mc_point to)
{
    return !mc_mask_cast(mask, from, to, NULL);
}

int32_t mc_mask_cast_many(const mc_mask *mask, const mc_ray *rays, int32_t count, mc_hit *hits)
{
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++)
        found += mc_mask_cast(mask, rays[i].from, rays[i].to, hits ? hits + i : NULL);
    return found;
}
