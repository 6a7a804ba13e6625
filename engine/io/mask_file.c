#include "base/support.h"
#include "io/png.h"

/* A whole band of the mask is the fastest to read. */
#define MASK_FILE_STRIP 64

/** Packs pixels of 0 or 1, eight to a byte, with the leftmost in the top bit. */
static void mask_file_pack(const uint8_t *pixels, uint8_t *packed, size_t size)
{
    for (size_t i = 0; i < size; i++, pixels += 8)
        for (int bit = 0; bit < 8; bit++)
            packed[i] |= (uint8_t)(pixels[bit] << (7 - bit));
}

mc_status mc_file_set_add_mask(mc_file_set *set, const mc_mask *mask, const char *path,
                               mc_error *error)
{
    if (!mask || !path)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "no mask or no path was given");
    int32_t height = mc_mask_height(mask), row_size = (mc_mask_width(mask) + 7) / 8;
    size_t stride = (size_t)row_size;
    uint8_t *strip = mc__allocate(NULL, MASK_FILE_STRIP, 8 * stride);
    uint8_t *packed = strip ? mc__allocate(NULL, (size_t)height, stride) : NULL;

    for (int32_t y = 0; packed && y < height; y += MASK_FILE_STRIP) {
        mc_rect rect = {0, y, 8 * row_size,
                        height - y < MASK_FILE_STRIP ? height - y : MASK_FILE_STRIP};
        mc_mask_read_bytes(mask, rect, strip, rect.w, 0, 1);
        mask_file_pack(strip, packed + (size_t)y * stride, (size_t)rect.h * stride);
    }
    mc_pixels rows = {
        .bytes = packed, .stride = row_size, .width = row_size, .height = height, .channels = 1};
    mc_status status = mc__png_save(set, &rows, mc_mask_width(mask), path, error);
    free(packed);
    free(strip);
    return status;
}

mc_status mc_mask_save(const mc_mask *mask, const char *path, mc_error *error)
{
    return mc_file_set_add_mask(NULL, mask, path, error);
}

mc_status mc_mask_load(const char *path, const mc_settings *settings, const mc_allocator *allocator,
                       mc_mask **out, mc_error *error)
{
    if (!out)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no place for the mask");
    *out = NULL;
    mc_image *image;
    mc_status status = mc_image_load(path, allocator, &image, error);
    if (status != MC_OK)
        return status;
    mc_error cause;
    status = mc_mask_from_pixels(mc_image_pixels(image), settings, allocator, out, &cause);
    mc_image_destroy(image);
    return status == MC_OK ? MC_OK : MC_FAIL(error, status, "%s: %s", path, cause.message);
}
