#include "base/support.h"
#include "io/png.h"

#include <zlib.h>

/* stb_image_write loses the compressed rows if its last allocation fails, so they are noted
 * here. */
static _Thread_local unsigned char *encode_packed;

static unsigned char *encode_compress(const unsigned char *rows, int size, int *out_size, int level)
{
    (void)level;
    uLongf capacity = compressBound((uLong)size);
    unsigned char *packed = malloc(capacity);
    if (packed && compress(packed, &capacity, rows, (uLong)size) != Z_OK) {
        free(packed);
        return NULL;
    }
    *out_size = (int)capacity;
    encode_packed = packed;
    return packed;
}

#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#define STBIW_ZLIB_COMPRESS encode_compress
#define STBIW_CRC32(bytes, size) ((unsigned)crc32(0, bytes, (uInt)(size)))
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

typedef struct encode_target {
    mc_file_set *set;
    const char *path;
    mc_error *error;
    int32_t bit_width; /**< above 0, each byte of a row is eight pixels */
    mc_status status;
} encode_target;

/** stb_image_write hands over the whole file at once. */
static void encode_write(void *context, void *data, int size)
{
    encode_target *target = context;
    uint8_t *file = data;
    if (target->bit_width > 0) {
        /* Filters work on whole bytes at any depth up to 8, so only the header differs. */
        mc__png_put_number(file + MC_PNG_AT_WIDTH, (uint32_t)target->bit_width);
        file[MC_PNG_AT_DEPTH] = 1;
        const uint8_t *checked = file + MC_PNG_AT_IHDR + 4;
        uint8_t *checksum = file + MC_PNG_AT_CHECKSUM;
        mc__png_put_number(checksum, (uint32_t)crc32(0, checked, (uInt)(checksum - checked)));
    }
    target->status =
        mc_file_set_add(target->set, target->path, file, (size_t)size, 0, target->error);
}

mc_status mc__png_save(mc_file_set *set, const mc_pixels *rows, int32_t bit_width, const char *path,
                       mc_error *error)
{
    encode_target target = {set, path, error, bit_width, MC_OK};
    encode_packed = NULL;
    if (rows->bytes && stbi_write_png_to_func(encode_write, &target, rows->width, rows->height,
                                              rows->channels, rows->bytes, (int)rows->stride))
        return target.status;
    free(encode_packed);
    return MC_FAIL(error, MC_ERROR_MEMORY, "%s: cannot write: out of memory", path);
}

/** Copies the rows close together, with a palette's colours in place of its indices. */
static void encode_flatten(const mc_pixels *from, uint8_t *to, size_t row_size)
{
    for (int32_t y = 0; y < from->height; y++, to += row_size) {
        const uint8_t *row = from->bytes + y * from->stride;
        if (!from->palette)
            memcpy(to, row, row_size);
        else
            for (size_t x = 0; x < (size_t)from->width; x++)
                memcpy(to + 4 * x, from->palette + (size_t)4 * row[x], 4);
    }
}

mc_status mc_file_set_add_pixels(mc_file_set *set, const mc_pixels *pixels, const char *path,
                                 mc_error *error)
{
    if (!path || !pixels || !pixels->bytes || pixels->width < 1 || pixels->height < 1 ||
        pixels->channels < 1 || pixels->channels > (pixels->palette ? 1 : 4) ||
        llabs(pixels->stride) < (int64_t)pixels->width * pixels->channels)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "%s: the pixels to save are not valid",
                       path ? path : "no path");
    if (pixels->width > MC_MAX_SIDE || pixels->height > MC_MAX_SIDE ||
        (int64_t)pixels->width * pixels->height > MC_MAX_PIXELS)
        return MC_FAIL(error, MC_ERROR_LIMIT,
                       "%s: %dx%d is past the limit of %d pixels a side and %d in all", path,
                       pixels->width, pixels->height, MC_MAX_SIDE, MC_MAX_PIXELS);

    mc_pixels flat = *pixels;
    flat.channels = pixels->palette ? 4 : pixels->channels;
    flat.stride = (ptrdiff_t)flat.width * flat.channels;
    /* stb_image_write knows no palette, and a wide stride would overflow its int offsets. */
    uint8_t *copy = NULL;
    if (pixels->palette || pixels->stride != flat.stride) {
        flat.bytes = copy = mc__allocate(NULL, (size_t)flat.height, (size_t)flat.stride);
        if (copy)
            encode_flatten(pixels, copy, (size_t)flat.stride);
    }
    mc_status status = mc__png_save(set, &flat, 0, path, error);
    free(copy);
    return status;
}

mc_status mc_pixels_save(const mc_pixels *pixels, const char *path, mc_error *error)
{
    return mc_file_set_add_pixels(NULL, pixels, path, error);
}
