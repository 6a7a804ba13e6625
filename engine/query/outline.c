/* Outlines, by walking along the sides of pixels with solid on the right. Every loop passes along
 * the top of some solid pixel, so those are where walks start and what they mark as done. */
#include <maskcast/outline.h>
#include <maskcast/regions.h>

#include "base/support.h"
#include "mask/layout.h"
#include "query/simplify.h"

typedef struct outline_loop {
    int32_t first, count, region;
    mc_point start;
    bool hole;
} outline_loop;

struct mc_outlines {
    mc_allocator allocator;
    mc_point *points;
    outline_loop *loops;
    int32_t point_count, point_capacity, count, capacity;
};

typedef struct outline_tracer {
    mc_outlines *outlines;
    const mc_mask *mask;
    mc_mask *done; /* only its words are used */
    mc_regions *regions;
    bool corners;
} outline_tracer;

/* The pixel ahead of a corner and on the right of `way`, or on its left for a `side` of -1. */
static bool outline_ahead(const mc_mask *mask, mc_point at, mc_point way, int32_t side)
{
    return mc_mask_get(mask, at.x - (way.x - side * way.y < 0), at.y - (way.y + side * way.x < 0));
}

/* Adds the turning points of the loop that runs along the top of pixel `start`. */
static bool outline_walk(outline_tracer *tracer, mc_point start)
{
    mc_outlines *outlines = tracer->outlines;
    mc_point at = start, way = {1, 0};
    do {
        if (way.x == 1)
            mc__band(tracer->done, at.y >> 6)[at.x] |= (uint64_t)1 << (at.y & 63);
        at = (mc_point){at.x + way.x, at.y + way.y};
        bool left = outline_ahead(tracer->mask, at, way, -1);
        bool right = outline_ahead(tracer->mask, at, way, 1);
        if (right && !left)
            continue;
        way = left && (right || tracer->corners) ? (mc_point){way.y, -way.x}
                                                 : (mc_point){-way.y, way.x};
        mc_point *points =
            mc__grow(&outlines->allocator, outlines->points, &outlines->point_capacity,
                     (int64_t)outlines->point_count + 1, sizeof *points);
        if (!points)
            return false;
        outlines->points = points;
        points[outlines->point_count++] = at;
    } while (at.x != start.x || at.y != start.y || way.x != 1);
    return true;
}

static void outline_reverse(mc_point *points, int32_t count)
{
    for (int32_t i = 0, j = count - 1; i < j; i++, j--) {
        mc_point point = points[i];
        points[i] = points[j];
        points[j] = point;
    }
}

/* Rotates a loop so that it starts at its first point in reading order. */
static void outline_rotate(mc_point *points, int32_t count)
{
    int32_t first = 0;
    for (int32_t i = 1; i < count; i++)
        first = mc__point_order(points[i], points[first]) < 0 ? i : first;
    outline_reverse(points, first);
    outline_reverse(points + first, count - first);
    outline_reverse(points, count);
}

static bool outline_add(outline_tracer *tracer, mc_point pixel)
{
    mc_outlines *outlines = tracer->outlines;
    int32_t first = outlines->point_count;
    outline_loop *loops = mc__grow(&outlines->allocator, outlines->loops, &outlines->capacity,
                                   (int64_t)outlines->count + 1, sizeof *loops);
    if (!loops)
        return false;
    outlines->loops = loops;
    if (!outline_walk(tracer, pixel))
        return false;
    int32_t count = outlines->point_count - first;
    mc_point *points = outlines->points + first;
    outline_rotate(points, count);
    loops[outlines->count++] =
        (outline_loop){first, count, mc_regions_at(tracer->regions, pixel.x, pixel.y), points[0],
                       mc__polygon_area(points, count) < 0};
    return true;
}

static int outline_compare(const void *first, const void *second)
{
    const outline_loop *a = first, *b = second;
    if (a->region != b->region)
        return a->region - b->region;
    return a->hole != b->hole ? a->hole - b->hole : mc__point_order(a->start, b->start);
}

static bool outline_trace_all(outline_tracer *tracer)
{
    const mc_mask *mask = tracer->mask;
    for (int32_t band = 0; band < mask->bands; band++) {
        const uint64_t *words = mc__band(mask, band), *done = mc__band(tracer->done, band);
        for (int32_t x = 0; x < mask->width; x++) {
            uint64_t tops = words[x] & ~mc__rows_at(mask, x, band * 64 - 1);
            while (tops & ~done[x])
                if (!outline_add(tracer,
                                 (mc_point){x, band * 64 + mc__lowest_bit(tops & ~done[x])}))
                    return false;
        }
    }
    return true;
}

/* Packs the points that are kept. The loops must still be in the order of their points. */
static void outline_keep(mc_outlines *outlines, const bool *kept)
{
    outlines->point_count = 0;
    for (outline_loop *loop = outlines->loops; loop < outlines->loops + outlines->count; loop++) {
        int32_t first = outlines->point_count;
        for (int32_t i = loop->first; i < loop->first + loop->count; i++)
            if (kept[i])
                outlines->points[outlines->point_count++] = outlines->points[i];
        loop->first = first;
        loop->count = outlines->point_count - first;
    }
}

static bool outline_simplify_all(mc_outlines *outlines, mc_fixed tolerance)
{
    size_t total = (size_t)outlines->point_count;
    mc__corners corners = {mc__allocate(&outlines->allocator, total, sizeof(mc__corner)), 0};
    bool *kept = mc__allocate(&outlines->allocator, total, sizeof *kept);
    bool has_room = corners.items && kept;
    if (has_room) {
        const outline_loop *loops = outlines->loops;
        for (int32_t i = 0; i < outlines->count; i++)
            mc__corners_add(&corners, outlines->points + loops[i].first, loops[i].count);
        mc__corners_sort(&corners);
        for (int32_t i = 0; i < outlines->count; i++)
            mc__polygon_simplify(&corners, outlines->points + loops[i].first, loops[i].count,
                                 tolerance, kept + loops[i].first);
        outline_keep(outlines, kept);
    }
    mc__release(&outlines->allocator, corners.items);
    mc__release(&outlines->allocator, kept);
    return has_room;
}

static bool outline_finish(mc_outlines *outlines, mc_fixed tolerance)
{
    if (outlines->count == 0)
        return true;
    if (tolerance > 0 && !outline_simplify_all(outlines, tolerance))
        return false;
    qsort(outlines->loops, (size_t)outlines->count, sizeof(outline_loop), outline_compare);
    return true;
}

mc_status mc_outlines_trace(const mc_mask *mask, int32_t neighbours, mc_fixed tolerance,
                            const mc_allocator *allocator, mc_outlines **out)
{
    if (out)
        *out = NULL;
    if (!out || tolerance < 0)
        return MC_ERROR_ARGUMENT;
    mc_outlines *outlines = mc__allocate(allocator, 1, sizeof *outlines);
    if (!outlines)
        return MC_ERROR_MEMORY;
    outlines->allocator = mc__allocator(allocator);

    outline_tracer tracer = {.outlines = outlines, .mask = mask, .corners = neighbours == 8};
    mc_status status = mc_regions_find(mask, true, neighbours, allocator, &tracer.regions);
    if (status == MC_OK)
        status = mc_mask_create(mask->width, mask->height, allocator, &tracer.done);
    if (status == MC_OK && !(outline_trace_all(&tracer) && outline_finish(outlines, tolerance)))
        status = MC_ERROR_MEMORY;
    mc_regions_destroy(tracer.regions);
    mc_mask_destroy(tracer.done);
    if (status == MC_OK)
        *out = outlines;
    else
        mc_outlines_destroy(outlines);
    return status;
}

void mc_outlines_destroy(mc_outlines *outlines)
{
    if (!outlines)
        return;
    mc_allocator allocator = outlines->allocator;
    mc__release(&allocator, outlines->points);
    mc__release(&allocator, outlines->loops);
    mc__release(&allocator, outlines);
}

int32_t mc_outlines_count(const mc_outlines *outlines)
{
    return outlines->count;
}

const mc_point *mc_outlines_points(const mc_outlines *outlines, int32_t index, int32_t *count)
{
    bool exists = index >= 0 && index < outlines->count;
    if (count)
        *count = exists ? outlines->loops[index].count : 0;
    return exists ? outlines->points + outlines->loops[index].first : NULL;
}

bool mc_outlines_is_hole(const mc_outlines *outlines, int32_t index)
{
    return index >= 0 && index < outlines->count && outlines->loops[index].hole;
}
