#include "mask/brush.h"

#include "mask/kernels.h"

#include <string.h>

static const uint64_t brush_zeroes[64] = {0};

/* Starts a stroke with no shape. Field by field, since clearing the whole costs a tenth of a carve.
 */
static MC_ALWAYS_INLINE void brush_prepare(const mc__brush *brush, mc__stroke *stroke)
{
    stroke->upper = brush_zeroes;
    stroke->spare = NULL;
    stroke->stride = 0;
    stroke->shift = 0;
    stroke->invert = 0;
    stroke->rows = UINT64_MAX;
    stroke->if_solid = brush->paint == MC_PAINT_FILL ? 0 : UINT64_MAX;
    stroke->if_empty = brush->paint == MC_PAINT_CARVE ? 0 : UINT64_MAX;
}

/* The spared words for a stroke. A spare that ends within it is copied to `copy` and padded. */
static const uint64_t *brush_spared(const mc_mask *spare, int32_t band, int32_t x, int32_t count,
                                    uint64_t copy[64])
{
    if (band >= spare->bands || x >= spare->width)
        return NULL;
    if (x + count <= spare->width)
        return mc__band(spare, band) + x;
    memset(copy, 0, sizeof brush_zeroes);
    return memcpy(copy, mc__band(spare, band) + x, (size_t)(spare->width - x) * sizeof *copy);
}

/* Applies a stroke whose shape is set to `count` columns from `x`, all within one tile. */
static MC_ALWAYS_INLINE void brush_apply(mc__brush *brush, mc__stroke *stroke, int32_t band,
                                         int32_t x, int32_t count)
{
    mc_mask *mask = brush->mask;
    uint64_t *tile = mc__tiles(mask, band) + (x >> 6), *words = mc__band(mask, band), copy[64];
    if (brush->paint == MC_PAINT_CARVE && !(*tile & stroke->rows))
        return;
    stroke->words = words + x;
    stroke->occupied = mc__occupied(mask, band) + x;
    stroke->band_bit = (uint64_t)1 << (band & 63);
    stroke->count = count;
    if (brush->spare)
        stroke->spare = brush_spared(brush->spare, band, x, count, copy);
    int32_t pixels = mask->kernels->paint(stroke);
    stroke->spare = NULL;
    if (pixels == 0)
        return;

    uint64_t rows = stroke->flipped_rows, columns = stroke->flipped_columns;
    brush->pixels += pixels;
    mask->pristine[band * mask->tile_stride + (x >> 6)] = 0;
    mc__clip_add(&brush->changed,
                 (mc__clip_rect){x + mc__lowest_bit(columns), band * 64 + mc__lowest_bit(rows),
                                 x + mc__highest_bit(columns) + 1,
                                 band * 64 + mc__highest_bit(rows) + 1});
    /* In rock the tile's outer columns still have the rows, which saves reading the rest. */
    *tile |= rows;
    if (brush->paint != MC_PAINT_FILL &&
        (rows & ~(words[x & ~63] | words[mc__min(x | 63, mask->width - 1)])))
        mc__mask_refresh_tile(mask, band, x >> 6);
}

void mc__brush_words(mc__brush *brush, int32_t band, int32_t x, int32_t count,
                     const uint64_t shape[64])
{
    mc__stroke stroke;
    brush_prepare(brush, &stroke);
    stroke.upper = shape;
    brush_apply(brush, &stroke, band, x, count);
}

void mc__brush_rect(mc__brush *brush, int64_t x, int64_t y, int64_t w, int64_t h)
{
    mc__clip_rect clip;
    if (!mc__clip(brush->mask, x, y, w, h, &clip))
        return;
    mc__stroke stroke;
    brush_prepare(brush, &stroke);
    stroke.invert = UINT64_MAX;
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band++) {
        stroke.rows = mc__rows_between(band, clip.top, clip.bottom);
        for (int32_t left = clip.left; left < clip.right; left = (left | 63) + 1)
            brush_apply(brush, &stroke, band, left, mc__tile_span(left, clip.right));
    }
}

/* Like memmove, this works against the direction of the offset and through a copy, so that a mask
 * can be painted on itself. */
void mc__brush_part(mc__brush *brush, const mc_mask *other, int64_t x, int64_t y, mc_rect part,
                    bool gaps)
{
    mc__clip_rect clip;
    if (!mc__clip(brush->mask, x + part.x, y + part.y, part.w, part.h, &clip))
        return;
    bool itself = other == brush->mask;
    int32_t first_band = clip.top >> 6, last_band = (clip.bottom - 1) >> 6;
    int32_t first_tile = clip.left >> 6, last_tile = (clip.right - 1) >> 6;
    uint64_t copy[2][64];
    mc__stroke stroke;
    brush_prepare(brush, &stroke);
    stroke.invert = gaps ? UINT64_MAX : 0;
    stroke.shift = (int32_t)((uint64_t)-y & 63);
    stroke.stride = itself ? 64 : other->stride;
    for (int32_t b = first_band; b <= last_band; b++) {
        int32_t band = itself && y > 0 ? first_band + last_band - b : b;
        const uint64_t *upper = mc__band(other, mc__band_of(band * 64 - (int32_t)y));
        stroke.rows = mc__rows_between(band, clip.top, clip.bottom);
        for (int32_t t = first_tile; t <= last_tile; t++) {
            int32_t tile = itself && x > 0 ? first_tile + last_tile - t : t;
            int32_t left = mc__max(tile * 64, clip.left);
            int32_t count = mc__tile_span(left, clip.right);
            stroke.upper = upper + (left - x);
            if (itself) {
                size_t bytes = (size_t)((count + 7) & ~7) * sizeof(uint64_t);
                memcpy(copy[1], stroke.upper + other->stride, bytes);
                stroke.upper = memcpy(copy, stroke.upper, bytes);
            }
            brush_apply(brush, &stroke, band, left, count);
        }
    }
}
