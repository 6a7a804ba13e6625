/* Filling and carving polygons.
 *
 * Where an edge crosses the middle of a column, it toggles the bit of the first row below it. A
 * running XOR down the column then leaves the rows that are inside. */
#include <maskcast/edit.h>

#include "mask/brush.h"
#include "mask/wide.h"

enum {
    POLYGON_BANDS = 8
};

/* As much of the polygon as is worked on at once: within one tile's columns, and a few bands. */
typedef struct polygon_block {
    int32_t left, count, band;
    uint64_t inside[64]; /* all ones where the column is inside above the block */
    uint64_t toggles[POLYGON_BANDS][64];
} polygon_block;

static void polygon_add_edge(polygon_block *block, mc_point a, mc_point b)
{
    int32_t first = mc__max(a.x, block->left), end = mc__min(b.x, block->left + block->count);
    int64_t dx = (int64_t)b.x - a.x, dy = (int64_t)b.y - a.y;
    for (int32_t x = first; x < end; x++) {
        /* The edge is at a.y + (x + 1/2 - a.x) dy / dx; take away a half and round up. */
        int64_t rest;
        mc__wide twice = mc__wide_product(2 * ((int64_t)x - a.x) + 1, dy);
        int64_t row = a.y + mc__wide_divide(mc__wide_add(twice, mc__widen(dx - 1)), 2 * dx, &rest) -
                      (int64_t)block->band * 64;
        if (row < 0)
            block->inside[x & 63] ^= UINT64_MAX;
        else if (row >> 6 < POLYGON_BANDS)
            block->toggles[row >> 6][x & 63] ^= (uint64_t)1 << (row & 63);
    }
}

static void polygon_paint_block(mc__brush *brush, polygon_block *block, int32_t bottom)
{
    for (int32_t b = 0; b < POLYGON_BANDS && (block->band + b) * 64 < bottom; b++) {
        uint64_t *shape = block->toggles[b], rows = mc__rows_between(block->band + b, 0, bottom);
        for (int32_t i = block->left & 63, end = i + block->count; i < end; i++) {
            uint64_t word = shape[i];
            for (int32_t shift = 1; shift < 64; shift *= 2)
                word ^= word << shift;
            word ^= block->inside[i];
            block->inside[i] = 0 - (word >> 63);
            shape[i] = word & rows;
        }
        mc__brush_words(brush, block->band + b, block->left, block->count, shape);
    }
}

static void polygon_paint(mc__brush *brush, const mc_point *points, int32_t count)
{
    mc__clip_rect bounds = MC_EMPTY_CLIP;
    for (int32_t i = 0; i < count; i++) {
        int32_t x = mc__clamp(points[i].x, 0, brush->mask->width);
        int32_t y = mc__clamp(points[i].y, 0, brush->mask->height);
        mc__clip_add(&bounds, (mc__clip_rect){x, y, x, y});
    }
    for (int32_t left = bounds.left; left < bounds.right; left = (left | 63) + 1) {
        for (int32_t band = bounds.top >> 6; band * 64 < bounds.bottom; band += POLYGON_BANDS) {
            polygon_block block = {
                .left = left, .count = mc__tile_span(left, bounds.right), .band = band};
            for (int32_t i = 0, before = count - 1; i < count; before = i++) {
                bool rightwards = points[before].x < points[i].x;
                polygon_add_edge(&block, points[rightwards ? before : i],
                                 points[rightwards ? i : before]);
            }
            polygon_paint_block(brush, &block, bounds.bottom);
        }
    }
}

int64_t mc_mask_fill_polygon(mc_mask *mask, const mc_point *points, int32_t count, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_FILL, NULL);
    polygon_paint(&brush, points, count);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_carve_polygon(mc_mask *mask, const mc_point *points, int32_t count,
                              const mc_mask *spare, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, spare);
    polygon_paint(&brush, points, count);
    return mc__brush_finish(&brush, changed);
}
