#include <maskcast/io_image.h>

#include "base/support.h"
#include "io/file.h"
#include "io/png.h"

struct mc_image {
    mc_pixels pixels;
    uint8_t *samples;
    uint8_t palette[256][4];
    mc_allocator allocator;
};

/** Turns stretched samples back into indices, and returns the highest. */
static uint32_t image_restore_indices(mc_image *image, int32_t depth)
{
    size_t count = (size_t)image->pixels.stride * (size_t)image->pixels.height;
    uint8_t *samples = image->samples;
    uint8_t highest = 0;
    /* Stretching repeats a sample's bits, so the low ones are the index. */
    uint8_t index_bits = (uint8_t)((1U << depth) - 1);
    for (size_t i = 0; i < count; i++) {
        samples[i] &= index_bits;
        highest = samples[i] > highest ? samples[i] : highest;
    }
    return highest;
}

static mc_status image_take_palette(mc_image *image, const mc__png *png, const char *name,
                                    mc_error *error)
{
    uint32_t colours = png->palette.size / 3;
    uint32_t highest = image_restore_indices(image, png->depth);
    if (highest >= colours)
        return MC_FAIL(error, MC_ERROR_FORMAT,
                       "%s: damaged PNG: a pixel has index %u in a palette of %u colours", name,
                       highest, colours);
    for (size_t i = 0; i < 256; i++) {
        size_t entry = i < colours ? i : 0;
        memcpy(image->palette[i], png->palette.data + 3 * entry, 3);
        image->palette[i][3] = entry < png->transparency.size ? png->transparency.data[entry] : 255;
    }
    image->pixels.palette = (const uint8_t *)image->palette;
    return MC_OK;
}

/** A palette keeps grey with one transparent shade at a byte a pixel. */
static void image_take_transparent_grey(mc_image *image, const mc__png *png)
{
    uint32_t brightest = (1U << png->depth) - 1;
    uint32_t clear = (png->transparency.data[1] & brightest) * (255 / brightest);
    for (uint32_t i = 0; i < 256; i++) {
        memset(image->palette[i], (int)i, 3);
        image->palette[i][3] = i == clear ? 0 : 255;
    }
    image->pixels.palette = (const uint8_t *)image->palette;
}

static mc_status image_fill(mc_image *image, const mc__png *png, const char *name, mc_error *error)
{
    int32_t channels;
    mc_status status =
        mc__png_decode(png, name, &image->allocator, &image->samples, &channels, error);
    if (status != MC_OK)
        return status;
    image->pixels = (mc_pixels){.bytes = image->samples,
                                .stride = (ptrdiff_t)png->width * channels,
                                .width = png->width,
                                .height = png->height,
                                .channels = channels};
    if (png->colour == MC_PNG_INDEXED)
        return image_take_palette(image, png, name, error);
    if (channels == 1 && png->transparency.data)
        image_take_transparent_grey(image, png);
    return MC_OK;
}

mc_status mc_image_decode(const void *bytes, size_t size, const char *name,
                          const mc_allocator *allocator, mc_image **out, mc_error *error)
{
    name = name ? name : "image";
    if (out)
        *out = NULL;
    if (!out || (!bytes && size > 0))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s: no bytes, or nowhere to put the image", name);
    if (size > MC_MAX_IMAGE_FILE)
        return MC_FAIL(error, MC_ERROR_LIMIT, "%s: the file is larger than the limit of %d MiB",
                       name, MC_MAX_IMAGE_FILE >> 20);
    mc__png png;
    mc_status status = mc__png_check(bytes, size, name, &png, error);
    if (status != MC_OK)
        return status;

    mc_image *image = mc__allocate(allocator, 1, sizeof *image);
    if (!image)
        return MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory", name);
    image->allocator = mc__allocator(allocator);
    status = image_fill(image, &png, name, error);
    if (status == MC_OK)
        *out = image;
    else
        mc_image_destroy(image);
    return status;
}

mc_status mc_image_load(const char *path, const mc_allocator *allocator, mc_image **out,
                        mc_error *error)
{
    if (out)
        *out = NULL;
    char *bytes;
    size_t size;
    mc_status status = mc__file_read(path, MC_MAX_IMAGE_FILE, allocator, &bytes, &size, error);
    if (status == MC_OK)
        status = mc_image_decode(bytes, size, path, allocator, out, error);
    mc__release(allocator, bytes);
    return status;
}

void mc_image_destroy(mc_image *image)
{
    if (!image)
        return;
    mc_allocator allocator = image->allocator;
    mc__release(&allocator, image->samples);
    mc__release(&allocator, image);
}

const mc_pixels *mc_image_pixels(const mc_image *image)
{
    return &image->pixels;
}
