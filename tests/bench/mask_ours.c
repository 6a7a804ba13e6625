/* The library's side of the mask benchmark, through the public API alone. */
#include <maskcast/regions.h>

#include "bench/mask_job.h"

uint64_t ours_run(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        int32_t way = i < j.count / 2 ? 1 : -1;
        mc_point at = j.starts[i];
        sum +=
            mc_mask_run_length(j.mask, at.x, at.y, way * j.step.x, way * j.step.y, false, j.limit);
    }
    return sum;
}

uint64_t ours_ray(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        mc_hit hit;
        if (mc_mask_cast(j.mask, j.starts[i], j.ends[i], &hit))
            sum += digest_point(hit.pixel.x, hit.pixel.y);
    }
    return sum;
}

uint64_t ours_box(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        mc_point at = j.starts[i];
        sum += (uint64_t)i *
               j.calls.mc_mask_overlaps_rect(j.mask, (mc_rect){at.x, at.y, BOX_W, BOX_H});
    }
    return sum;
}

static int32_t within(int32_t limit, int32_t room)
{
    return limit < room ? limit : room;
}

/* Like the byte loop, a sweep stops at the map's edge. */
uint64_t ours_sweep(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++) {
        mc_rect box = {j.starts[i].x, j.starts[i].y, BOX_W, BOX_H};
        if (i < j.count / 2)
            sum += j.step.y ? j.calls.mc_mask_sweep_down(j.mask, box,
                                                         within(j.limit, j.h - box.y - BOX_H))
                            : j.calls.mc_mask_sweep_right(j.mask, box,
                                                          within(j.limit, j.w - box.x - BOX_W));
        else
            sum += j.step.y ? j.calls.mc_mask_sweep_up(j.mask, box, within(j.limit, box.y))
                            : j.calls.mc_mask_sweep_left(j.mask, box, within(j.limit, box.x));
    }
    return sum;
}

uint64_t ours_overlap(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++)
        sum += (uint64_t)i * mc_mask_overlaps(j.mask, j.sprite, j.starts[i].x, j.starts[i].y);
    return sum;
}

uint64_t ours_area(void *context)
{
    const job j = *(job *)context;
    uint64_t sum = 0;
    for (int32_t i = 0; i < j.count; i++)
        sum += mc_mask_overlap_area(j.mask, j.sprite, j.starts[i].x, j.starts[i].y);
    return sum;
}

uint64_t ours_regions(void *context)
{
    mc_regions *regions;
    if (mc_regions_find(((job *)context)->mask, true, 8, NULL, &regions) != MC_OK)
        return 0;
    uint64_t sum = 0;
    for (int32_t i = 0; i < mc_regions_count(regions); i++) {
        mc_rect bounds = mc_regions_bounds(regions, i);
        sum += digest_point(bounds.x, bounds.y) * digest_point(bounds.w, bounds.h);
    }
    mc_regions_destroy(regions);
    return sum;
}

void ours_reset(void *context)
{
    job *j = context;
    (void)j->calls.mc_mask_assign(j->scratch, j->mask);
}

uint64_t ours_draw(void *context)
{
    const job j = *(job *)context;
    mc_rect changed;
    for (int32_t i = 0; i < j.count; i++)
        j.calls.mc_mask_draw(j.scratch, j.sprite, j.starts[i].x, j.starts[i].y, &changed);
    return 0;
}

static uint64_t erase(const job *j, const mc_mask *spare)
{
    mc_rect changed;
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        j->calls.mc_mask_erase(j->scratch, j->sprite, at->x, at->y, spare, &changed);
    return 0;
}

uint64_t ours_erase(void *context)
{
    return erase(context, NULL);
}

uint64_t ours_erase_sparing(void *context)
{
    return erase(context, ((job *)context)->steel);
}

static uint64_t carve(const job *j, const mc_mask *spare)
{
    int32_t radius = j->size / 2;
    mc_rect changed;
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        j->calls.mc_mask_carve_circle(j->scratch, at->x + radius, at->y + radius, radius, spare,
                                      &changed);
    return 0;
}

uint64_t ours_carve(void *context)
{
    return carve(context, NULL);
}

uint64_t ours_carve_sparing(void *context)
{
    return carve(context, ((job *)context)->steel);
}

uint64_t ours_fill(void *context)
{
    const job j = *(job *)context;
    mc_rect changed;
    for (int32_t i = 0; i < j.count; i++)
        j.calls.mc_mask_fill_rect(
            j.scratch, (mc_rect){j.starts[i].x, j.starts[i].y, j.size, j.size}, &changed);
    return 0;
}

uint64_t uncounted_draw(void *context)
{
    const job *j = context;
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        mc_mask_draw_uncounted(j->scratch, j->sprite, at->x, at->y);
    return 0;
}

static uint64_t erase_uncounted(const job *j, const mc_mask *spare)
{
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        mc_mask_erase_uncounted(j->scratch, j->sprite, at->x, at->y, spare);
    return 0;
}

uint64_t uncounted_erase(void *context)
{
    return erase_uncounted(context, NULL);
}

uint64_t uncounted_erase_sparing(void *context)
{
    return erase_uncounted(context, ((job *)context)->steel);
}

uint64_t uncounted_fill(void *context)
{
    const job *j = context;
    for (const mc_point *at = j->starts; at < j->starts + j->count; at++)
        mc_mask_fill_rect_uncounted(j->scratch, (mc_rect){at->x, at->y, j->size, j->size});
    return 0;
}

uint64_t ours_dilate(void *context)
{
    mc_mask_dilate(((job *)context)->scratch, BOX_W / 2, BOX_H / 2, BOX_W / 2 - 1, BOX_H / 2 - 1);
    return 0;
}
