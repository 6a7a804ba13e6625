/* Making, copying and comparing masks, and single pixels. */
#include <maskcast/edit.h>

#include "base/support.h"
#include "mask/kernels.h"
#include "mask/layout.h"

enum {
    MASK_ALIGNMENT = 64,
    MASK_SLACK = 64 /* words after the last, for kernels that read a whole tile */
};

static size_t mask_band_words(const mc_mask *mask)
{
    return (size_t)(mask->bands + 2) * (size_t)mask->stride;
}

static size_t mask_occupied_words(const mc_mask *mask)
{
    return (size_t)((mask->bands + 63) / 64) * (size_t)mask->stride;
}

/* The bands and both summaries are one block, which starts at band -1. */
static size_t mask_block_bytes(const mc_mask *mask)
{
    size_t tile_words = (size_t)(mask->bands + 2) * (size_t)mask->tile_stride + MASK_SLACK;
    return (mask_band_words(mask) + mask_occupied_words(mask) + tile_words) * sizeof(uint64_t);
}

static size_t mask_tile_count(const mc_mask *mask)
{
    return (size_t)mask->bands * (size_t)mask->tile_stride;
}

mc_status mc_mask_create(int32_t width, int32_t height, const mc_allocator *allocator,
                         mc_mask **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = NULL;
    if (width < 1 || height < 1)
        return MC_ERROR_ARGUMENT;
    if (width > MC_MAX_SIDE || height > MC_MAX_SIDE || (int64_t)width * height > MC_MAX_PIXELS)
        return MC_ERROR_LIMIT;

    mc_mask shape = {.stride = (width + 7) / 8 * 8 + MC_PADDING,
                     .width = width,
                     .height = height,
                     .bands = (height + 63) / 64,
                     .tile_stride = (width + 63) / 64,
                     .kernels = mc__fastest_kernels(),
                     .allocator = mc__allocator(allocator)};
    size_t head = sizeof shape + MC_PADDING * sizeof(uint64_t) + MASK_ALIGNMENT;
    shape.memory_size = head + mask_block_bytes(&shape) + mask_tile_count(&shape);
    char *memory = mc__allocate(allocator, shape.memory_size, 1);
    if (!memory)
        return MC_ERROR_MEMORY;

    uint64_t *block = (void *)(memory + head - (uintptr_t)(memory + head) % MASK_ALIGNMENT);
    shape.words = block + shape.stride;
    shape.occupied = block + mask_band_words(&shape);
    shape.tiles = shape.occupied + mask_occupied_words(&shape) + shape.tile_stride;
    shape.pristine = (uint8_t *)block + mask_block_bytes(&shape);
    *out = memcpy(memory, &shape, sizeof shape);
    return MC_OK;
}

mc_status mc_mask_copy(const mc_mask *mask, const mc_allocator *allocator, mc_mask **out)
{
    mc_status status = mc_mask_create(mask->width, mask->height, allocator, out);
    return status == MC_OK ? mc_mask_assign(*out, mask) : status;
}

void mc_mask_destroy(mc_mask *mask)
{
    if (!mask)
        return;
    mc_allocator allocator = mask->allocator;
    mc__release(&allocator, mask);
}

int32_t mc_mask_width(const mc_mask *mask)
{
    return mask->width;
}

int32_t mc_mask_height(const mc_mask *mask)
{
    return mask->height;
}

size_t mc_mask_memory_size(const mc_mask *mask)
{
    return mask->memory_size;
}

bool mc_mask_get(const mc_mask *mask, int32_t x, int32_t y)
{
    return mc__inside(mask, x, y) && (mc__band(mask, y >> 6)[x] >> (y & 63) & 1);
}

void mc__mask_refresh_tile(mc_mask *mask, int32_t band, int32_t tile)
{
    int32_t x = tile * 64;
    mask->pristine[band * mask->tile_stride + tile] = 0;
    mc__tiles(mask, band)[tile] =
        mask->kernels->gather(mc__band(mask, band) + x, 0, mc__min(64, mask->width - x), 0);
}

void mc_mask_set(mc_mask *mask, int32_t x, int32_t y, bool solid)
{
    if (!mc__inside(mask, x, y) || mc_mask_get(mask, x, y) == solid)
        return;
    int32_t band = y >> 6;
    uint64_t row = (uint64_t)1 << (y & 63);
    uint64_t *word = mc__band(mask, band) + x;
    if (*word == 0 || *word == row)
        mc__occupied(mask, band)[x] ^= (uint64_t)1 << (band & 63);
    *word ^= row;
    mask->pristine[band * mask->tile_stride + (x >> 6)] = 0;
    if (solid)
        mc__tiles(mask, band)[x >> 6] |= row;
    else
        mc__mask_refresh_tile(mask, band, x >> 6);
}

void mc__mask_refresh(mc_mask *mask, mc_rect rect)
{
    mc__clip_rect clip;
    if (!mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &clip))
        return;
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band++) {
        mask->kernels->mark(mc__occupied(mask, band) + clip.left, mc__band(mask, band) + clip.left,
                            clip.right - clip.left, (uint64_t)1 << (band & 63));
        for (int32_t tile = clip.left >> 6; tile * 64 < clip.right; tile++)
            mc__mask_refresh_tile(mask, band, tile);
    }
}

void mc_mask_clear(mc_mask *mask)
{
    memset(mc__band(mask, -1), 0, mask_block_bytes(mask));
    memset(mask->pristine, 0, mask_tile_count(mask));
}

mc_status mc_mask_assign(mc_mask *mask, const mc_mask *other)
{
    if (mask->width != other->width || mask->height != other->height)
        return MC_ERROR_ARGUMENT;
    memmove(mc__band(mask, -1), mc__band(other, -1), mask_block_bytes(mask));
    memset(mask->pristine, 0, mask_tile_count(mask));
    return MC_OK;
}

bool mc_mask_equals(const mc_mask *mask, const mc_mask *other)
{
    size_t bytes = (size_t)mask->bands * (size_t)mask->stride * sizeof(uint64_t);
    return mask->width == other->width && mask->height == other->height &&
           memcmp(mask->words, other->words, bytes) == 0;
}

/* Four chains keep the multiplier busy. The last group of four may run into the zero padding. */
static uint64_t mask_hash_words(uint64_t hash, const uint64_t *words, int32_t count)
{
    uint64_t lanes[4] = {1, 2, 3, 4};
    for (int32_t x = 0; x < count; x += 4)
        for (int32_t i = 0; i < 4; i++)
            lanes[i] = mc__mix(lanes[i], words[x + i]);
    for (int32_t i = 0; i < 4; i++)
        hash = mc__mix(hash, lanes[i]);
    return hash;
}

uint64_t mc_mask_hash(const mc_mask *mask)
{
    uint64_t hash = mc__mix(0, (uint64_t)mask->width << 32 | (uint64_t)mask->height);
    for (int32_t band = 0; band < mask->bands; band++) {
        for (int32_t x = 0; x < mask->width; x += 64) {
            if (!mc__tiles(mask, band)[x >> 6])
                continue;
            hash = mc__mix(hash, (uint64_t)band << 32 | (uint64_t)x);
            hash = mask_hash_words(hash, mc__band(mask, band) + x, mc__min(64, mask->width - x));
        }
    }
    return hash;
}
