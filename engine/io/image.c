#include "io/image.h"

#include "io/file.h"

mc_status mc__image_check_size(const mc__image_file *file, uint32_t width, uint32_t height)
{
    if (width == 0 || height == 0)
        return mc__image_damaged(file, "its width or height is 0");
    if (width > MC_MAX_SIDE || height > MC_MAX_SIDE)
        return MC_FAIL(file->error, MC_ERROR_LIMIT,
                       "%s: the image is %ux%u, past the limit of %d pixels a side", file->name,
                       width, height, MC_MAX_SIDE);
    if ((uint64_t)width * height > MC_MAX_PIXELS)
        return MC_FAIL(file->error, MC_ERROR_LIMIT,
                       "%s: the image is %ux%u, past the limit of %d pixels in all", file->name,
                       width, height, MC_MAX_PIXELS);
    return MC_OK;
}

mc_status mc__image_set_pixels(const mc__image_file *file, mc_image *image, int32_t width,
                               int32_t height, int32_t channels)
{
    if (!image->samples)
        return MC_FAIL(file->error, MC_ERROR_MEMORY, "%s: out of memory for an image of %dx%d",
                       file->name, width, height);
    image->pixels = (mc_pixels){.bytes = image->samples,
                                .stride = (ptrdiff_t)width * channels,
                                .width = width,
                                .height = height,
                                .channels = channels};
    return MC_OK;
}

mc_status mc__image_use_palette(const mc__image_file *file, mc_image *image, int32_t depth,
                                uint32_t colours)
{
    size_t count = (size_t)image->pixels.stride * (size_t)image->pixels.height;
    uint8_t *samples = image->samples;
    uint8_t highest = 0, index_bits = (uint8_t)((1U << depth) - 1);
    for (size_t i = 0; i < count; i++) {
        samples[i] &= index_bits;
        highest = samples[i] > highest ? samples[i] : highest;
    }
    if (highest >= colours)
        return MC_FAIL(file->error, MC_ERROR_FORMAT,
                       "%s: damaged %s: a pixel has index %u in a palette of %u colours",
                       file->name, file->format, highest, colours);
    for (uint32_t i = colours; i < 256; i++)
        memcpy(image->palette[i], image->palette[0], sizeof image->palette[i]);
    image->pixels.palette = (const uint8_t *)image->palette;
    return MC_OK;
}

/** Also true of a file that is cut off within the signature. */
static bool image_starts_with(const mc__image_file *file, const char *signature)
{
    size_t size = strlen(signature) < file->size ? strlen(signature) : file->size;
    return size > 0 && memcmp(file->bytes, signature, size) == 0;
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
    mc__image_file file = {.bytes = bytes, .size = size, .name = name, .error = error};
    bool png = image_starts_with(&file, "\x89PNG\r\n\x1a\n");
    if (!png && !image_starts_with(&file, "BM"))
        return mc__image_refuse(&file);
    file.format = png ? "PNG" : "BMP";

    mc_image *image = mc__allocate(allocator, 1, sizeof *image);
    if (!image)
        return MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory", name);
    image->allocator = mc__allocator(allocator);
    mc_status status = png ? mc__png_read(&file, image) : mc__bmp_read(&file, image);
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
