/* Dilation, erosion and convolution. */
#include <maskcast/edit.h>

#include "mask/brush.h"
#include "mask/kernels.h"

#include <string.h>

static bool morph_is_full(const uint64_t *words, int32_t count)
{
    uint64_t rows = UINT64_MAX;
    for (int32_t i = 0; i < count; i++)
        rows &= words[i];
    return rows == UINT64_MAX;
}

/* Grows one tile's columns through every band, passing over tiles that stay empty or are full. Of
 * the summaries it keeps only the tiles. */
static void morph_grow_strip(mc_mask *mask, int32_t left, int32_t up, int32_t down)
{
    int32_t count = mc__tile_span(left, mask->width), tile = left >> 6;
    uint64_t above[64] = {0}, rows_above = 0;
    for (int32_t band = 0; band < mask->bands; band++) {
        uint64_t *words = mc__band(mask, band) + left, rows = mc__tiles(mask, band)[tile];
        if (rows == UINT64_MAX && morph_is_full(words, count)) {
            memset(above, 0xff, sizeof above);
        } else if (rows | rows_above | (mc__tiles(mask, band + 1)[tile] & mc__low_bits(up))) {
            mask->kernels->spread_upright(words, above, words + mask->stride, count, up, down);
            uint64_t inside = mc__rows_between(band, 0, mask->height);
            for (int32_t i = 0; inside != UINT64_MAX && i < count; i++)
                words[i] &= inside;
            mc__mask_refresh_tile(mask, band, tile);
        }
        rows_above = rows;
    }
}

/* Grows `count` words by `reach` columns towards one `side`, doubling the reach at each pass. */
static void morph_grow_words(const mc_mask *mask, uint64_t *words, int32_t count, int32_t reach,
                             int32_t side)
{
    reach = mc__min(reach, count - 1);
    for (int32_t done = 0, step; done < reach; done += step) {
        step = mc__min(done + 1, reach - done);
        mask->kernels->spread_sideways(side < 0 ? words : words + step, count - step, -side * step);
    }
}

/* Grows a band sideways, one stretch at a time: tiles with solid, and the air within their reach.
 * All that an edit can have changed is in some stretch, so this also mends the summaries. */
static void morph_grow_band(mc_mask *mask, int32_t band, int32_t left, int32_t right)
{
    const uint64_t *tiles = mc__tiles(mask, band);
    for (int32_t tile = 0; tile < mask->tile_stride; tile++) {
        if (!tiles[tile])
            continue;
        int32_t first = mc__max(tile * 64 - left, 0), end = tile * 64 + 64 + right;
        for (; tile + 1 < mask->tile_stride && (tile + 1) * 64 - left < end; tile++)
            end = tiles[tile + 1] ? (tile + 2) * 64 + right : end;
        int32_t count = mc__min(end, mask->width) - first;
        morph_grow_words(mask, mc__band(mask, band) + first, count, left, -1);
        morph_grow_words(mask, mc__band(mask, band) + first, count, right, 1);
        mc__mask_refresh(mask, (mc_rect){first, band * 64, count, 1});
    }
}

void mc_mask_dilate(mc_mask *mask, int32_t left, int32_t up, int32_t right, int32_t down)
{
    up = mc__clamp(up, 0, mask->height);
    down = mc__clamp(down, 0, mask->height);
    for (int32_t x = 0; x < mask->width; x += 64)
        for (int32_t done = 0; done < mc__max(up, down); done += MC_MAX_SPREAD)
            morph_grow_strip(mask, x, mc__clamp(up - done, 0, MC_MAX_SPREAD),
                             mc__clamp(down - done, 0, MC_MAX_SPREAD));
    for (int32_t band = 0; band < mask->bands; band++)
        morph_grow_band(mask, band, mc__clamp(left, 0, mask->width),
                        mc__clamp(right, 0, mask->width));
}

/* Wearing away the solid's left side is growing the air to the right, and outside is air too. */
void mc_mask_erode(mc_mask *mask, int32_t left, int32_t up, int32_t right, int32_t down)
{
    mc_mask_invert(mask);
    mc_mask_dilate(mask, right, down, left, up);
    mc_mask_invert(mask);
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, NULL);
    mc__brush_rect(&brush, 0, 0, left, mask->height);
    mc__brush_rect(&brush, 0, 0, mask->width, up);
    mc__brush_rect(&brush, (int64_t)mask->width - right, 0, right, mask->height);
    mc__brush_rect(&brush, 0, (int64_t)mask->height - down, mask->width, down);
}

/* Draws `grown` for each upright run of `other` that is `length` long, and returns the next greater
 * length, or INT32_MAX. */
static int32_t morph_draw_runs(mc_mask *result, const mc_mask *grown, const mc_mask *other,
                               int32_t length)
{
    int32_t next = INT32_MAX;
    for (int32_t x = 0; x < other->width; x++) {
        int32_t top = 0;
        uint64_t carry = 0;
        for (int32_t band = 0; band <= other->bands; band++) {
            uint64_t word = mc__band(other, band)[x];
            for (uint64_t ends = word ^ (word << 1 | carry); ends; ends &= ends - 1) {
                int32_t bit = mc__lowest_bit(ends), y = band * 64 + bit;
                if (word >> bit & 1)
                    top = y;
                else if (y - top == length)
                    mc_mask_draw_uncounted(result, grown, other->width - 1 - x, other->height - y);
                else if (y - top > length)
                    next = mc__min(next, y - top);
            }
            carry = word >> 63;
        }
    }
    return next;
}

/* A run of n pixels in `other` adds the mask grown downwards by n - 1. Taking the runs in order of
 * length, one copy of the mask grows to serve them all. */
mc_status mc_mask_convolve(const mc_mask *mask, const mc_mask *other, const mc_allocator *allocator,
                           mc_mask **out)
{
    int32_t height = mask->height + other->height - 1;
    mc_status status = mc_mask_create(mask->width + other->width - 1, height, allocator, out);
    if (status != MC_OK)
        return status;
    mc_mask *grown;
    status = mc_mask_crop(mask, (mc_rect){0, 0, mask->width, height}, allocator, &grown);
    if (status != MC_OK) {
        mc_mask_destroy(*out);
        *out = NULL;
        return status;
    }
    for (int32_t length = 1, done = 1; length != INT32_MAX;) {
        mc_mask_dilate(grown, 0, 0, 0, length - done);
        done = length;
        length = morph_draw_runs(*out, grown, other, length);
    }
    mc_mask_destroy(grown);
    return MC_OK;
}
