/* Between masks and buffers of bytes or RGBA. */
#include "base/support.h"
#include "mask/layout.h"

enum {
    PIXELS_CHUNK = 512
};

/* Packs `rows` rows of `count` pixels into the words' bits from `shift` on. A pixel is `size` bytes
 * and is solid if its last reaches `threshold`. Eight rows are gathered in bytes before they are
 * widened, so that most of the work is on as many pixels as a vector holds. */
static MC_ALWAYS_INLINE void pixels_pack(uint64_t *words, int32_t shift, const uint8_t *pixels,
                                         ptrdiff_t stride, int32_t count, int32_t rows,
                                         ptrdiff_t size, uint8_t threshold)
{
    for (int32_t first = 0; first < rows; first += 8) {
        uint8_t eight[PIXELS_CHUNK] = {0};
        for (int32_t row = first; row < mc__min(first + 8, rows); row++) {
            const uint8_t *line = pixels + row * stride;
            uint8_t bit = (uint8_t)(1U << (row - first));
            for (ptrdiff_t x = 0; x < count; x++)
                eight[x] |= (uint8_t) - (line[x * size + size - 1] >= threshold) & bit;
        }
        for (int32_t x = 0; x < count; x++)
            words[x] |= (uint64_t)eight[x] << (shift + first);
    }
}

static MC_ALWAYS_INLINE void pixels_write(mc_mask *mask, mc_rect rect, const uint8_t *pixels,
                                          ptrdiff_t stride, ptrdiff_t size, uint8_t threshold)
{
    mc__clip_rect clip;
    if (!mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &clip))
        return;
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band++) {
        int32_t top = mc__max(clip.top, band * 64);
        int32_t rows = mc__min(clip.bottom, band * 64 + 64) - top;
        uint64_t *words = mc__band(mask, band);
        uint64_t kept = ~mc__rows_between(band, top, top + rows);
        for (int32_t x = clip.left; x < clip.right; x++)
            words[x] &= kept;
        for (int32_t x = clip.left; x < clip.right; x += PIXELS_CHUNK)
            pixels_pack(words + x, top & 63, pixels + (top - rect.y) * stride + (x - rect.x) * size,
                        stride, mc__min(PIXELS_CHUNK, clip.right - x), rows, size, threshold);
        mc__mask_refresh(mask, (mc_rect){rect.x, top, rect.w, rows});
    }
}

void mc_mask_write_bytes(mc_mask *mask, mc_rect rect, const uint8_t *bytes, ptrdiff_t stride)
{
    pixels_write(mask, rect, bytes, stride, 1, 1);
}

void mc_mask_write_rgba(mc_mask *mask, mc_rect rect, const uint8_t *rgba, ptrdiff_t stride,
                        uint8_t threshold)
{
    pixels_write(mask, rect, rgba, stride, 4, threshold);
}

/* Rows that overlap mean that the stride was given in pixels, or left out. */
static mc_status pixels_create(const uint8_t *pixels, int32_t width, int32_t height,
                               ptrdiff_t stride, int64_t size, const mc_allocator *allocator,
                               mc_mask **out)
{
    if (out)
        *out = NULL;
    if (!pixels || (stride < width * size && stride > -(width * size)))
        return MC_ERROR_ARGUMENT;
    return mc_mask_create(width, height, allocator, out);
}

mc_status mc_mask_from_bytes(const uint8_t *bytes, int32_t width, int32_t height, ptrdiff_t stride,
                             const mc_allocator *allocator, mc_mask **out)
{
    mc_status status = pixels_create(bytes, width, height, stride, 1, allocator, out);
    if (status == MC_OK)
        mc_mask_write_bytes(*out, mc__whole(*out), bytes, stride);
    return status;
}

mc_status mc_mask_from_rgba(const uint8_t *rgba, int32_t width, int32_t height, ptrdiff_t stride,
                            uint8_t threshold, const mc_allocator *allocator, mc_mask **out)
{
    mc_status status = pixels_create(rgba, width, height, stride, 4, allocator, out);
    if (status == MC_OK)
        mc_mask_write_rgba(*out, mc__whole(*out), rgba, stride, threshold);
    return status;
}

/* Writes `size` bytes of each pixel, and pixels are `step` apart. `values` holds the bytes for an
 * empty pixel and then those for a solid one. */
static MC_ALWAYS_INLINE void pixels_read(const mc_mask *mask, mc_rect rect, uint8_t *pixels,
                                         ptrdiff_t stride, size_t step, size_t size,
                                         const uint8_t *values)
{
    int32_t first = mc__clamp(-(int64_t)rect.x, 0, mc__max(rect.w, 0));
    int32_t last = mc__clamp((int64_t)mask->width - rect.x, 0, mc__max(rect.w, 0));
    for (int32_t row = 0; row < rect.h; row++) {
        int32_t y = mc__clamp((int64_t)rect.y + row, -1, mask->height);
        const uint64_t *words = mc__band(mask, mc__band_of(y));
        int32_t shift = (y + 64) & 63;
        uint8_t *line = pixels + row * stride;
        for (int32_t i = 0; i < first; i++)
            memcpy(line + (size_t)i * step, values, size);
        for (int32_t i = first; i < last; i++)
            memcpy(line + (size_t)i * step, values + (words[rect.x + i] >> shift & 1) * size, size);
        for (int32_t i = last; i < rect.w; i++)
            memcpy(line + (size_t)i * step, values, size);
    }
}

void mc_mask_read_bytes(const mc_mask *mask, mc_rect rect, uint8_t *bytes, ptrdiff_t stride,
                        uint8_t solid, uint8_t empty)
{
    pixels_read(mask, rect, bytes, stride, 1, 1, (const uint8_t[]){empty, solid});
}

void mc_mask_read_rgba(const mc_mask *mask, mc_rect rect, uint8_t *rgba, ptrdiff_t stride,
                       uint32_t solid, uint32_t empty)
{
    uint8_t values[8];
    for (int32_t i = 0; i < 4; i++) {
        values[i] = (uint8_t)(empty >> (24 - 8 * i));
        values[4 + i] = (uint8_t)(solid >> (24 - 8 * i));
    }
    pixels_read(mask, rect, rgba, stride, 4, 4, values);
}

void mc_mask_read_alpha(const mc_mask *mask, mc_rect rect, uint8_t *rgba, ptrdiff_t stride,
                        uint8_t solid, uint8_t empty)
{
    if (rect.w > 0 && rect.h > 0)
        pixels_read(mask, rect, rgba + 3, stride, 4, 1, (const uint8_t[]){empty, solid});
}
