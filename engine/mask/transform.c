/* Inverting, flipping, cropping and scaling. */
#include <maskcast/edit.h>

#include "mask/brush.h"

void mc_mask_invert(mc_mask *mask)
{
    for (int32_t band = 0; band < mask->bands; band++) {
        uint64_t *words = mc__band(mask, band), rows = mc__rows_between(band, 0, mask->height);
        for (int32_t x = 0, width = mask->width; x < width; x++)
            words[x] ^= rows;
        mc__mask_refresh(mask, (mc_rect){0, band * 64, mask->width, 1});
    }
}

/* Swaps the halves of the word, then the halves of each half, and so on. */
static uint64_t transform_reverse(uint64_t word)
{
    uint64_t low = UINT64_MAX;
    for (int32_t shift = 32; shift; shift /= 2) {
        low ^= low << shift;
        word = (word >> shift & low) | (word & low) << shift;
    }
    return word;
}

static void transform_flip_columns(mc_mask *mask)
{
    for (int32_t band = 0; band < mask->bands; band++) {
        uint64_t *words = mc__band(mask, band);
        for (int32_t left = 0, right = mask->width - 1; left < right; left++, right--) {
            uint64_t word = words[left];
            words[left] = words[right];
            words[right] = word;
        }
    }
}

/* Reversing whole bands brings the unused rows of the last to the top, so all then move up. */
static void transform_flip_rows(mc_mask *mask)
{
    int32_t width = mask->width, unused = mask->bands * 64 - mask->height;
    for (int32_t top = 0, bottom = mask->bands - 1; top <= bottom; top++, bottom--) {
        uint64_t *upper = mc__band(mask, top), *lower = mc__band(mask, bottom);
        for (int32_t x = 0; x < width; x++) {
            uint64_t word = transform_reverse(upper[x]);
            upper[x] = transform_reverse(lower[x]);
            lower[x] = word;
        }
    }
    for (int32_t band = 0; unused && band < mask->bands; band++) {
        uint64_t *upper = mc__band(mask, band), *lower = mc__band(mask, band + 1);
        for (int32_t x = 0; x < width; x++)
            upper[x] = mc__join_rows(upper[x], lower[x], unused);
    }
}

void mc_mask_flip(mc_mask *mask, bool left_to_right, bool top_to_bottom)
{
    if (left_to_right)
        transform_flip_columns(mask);
    if (top_to_bottom)
        transform_flip_rows(mask);
    mc__mask_refresh(mask, mc__whole(mask));
}

mc_status mc_mask_crop(const mc_mask *mask, mc_rect rect, const mc_allocator *allocator,
                       mc_mask **out)
{
    mc_status status = mc_mask_create(rect.w, rect.h, allocator, out);
    if (status != MC_OK)
        return status;
    mc__brush brush = mc__brush_start(*out, MC_PAINT_FILL, NULL);
    mc__brush_mask(&brush, mask, -(int64_t)rect.x, -(int64_t)rect.y);
    return MC_OK;
}

static int32_t transform_source(int32_t index, int32_t new_size, int32_t old_size)
{
    return (int32_t)((2 * (int64_t)index + 1) * old_size / (2 * (int64_t)new_size));
}

static void transform_scale_band(mc_mask *scaled, const mc_mask *mask, int32_t band)
{
    int32_t rows = mc__min(64, scaled->height - band * 64), source_rows[64];
    for (int32_t row = 0; row < rows; row++)
        source_rows[row] = transform_source(band * 64 + row, scaled->height, mask->height);
    uint64_t *words = mc__band(scaled, band), word = 0;
    for (int32_t x = 0, previous = -1; x < scaled->width; x++) {
        int32_t source = transform_source(x, scaled->width, mask->width);
        if (source != previous) {
            word = 0;
            for (int32_t row = 0; row < rows; row++) {
                int32_t y = source_rows[row];
                word |= (mc__band(mask, y >> 6)[source] >> (y & 63) & 1) << row;
            }
        }
        words[x] = word;
        previous = source;
    }
}

mc_status mc_mask_scale(const mc_mask *mask, int32_t width, int32_t height,
                        const mc_allocator *allocator, mc_mask **out)
{
    mc_status status = mc_mask_create(width, height, allocator, out);
    if (status != MC_OK)
        return status;
    for (int32_t band = 0; band < (*out)->bands; band++)
        transform_scale_band(*out, mask, band);
    mc__mask_refresh(*out, mc__whole(*out));
    return MC_OK;
}
