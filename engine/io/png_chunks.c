#include "io/png.h"

#include <zlib.h>

/* Deflate cannot shrink data by more than this. */
#define PNG_BEST_RATIO 1032
/* stb_image counts bytes in an int. Only 16-bit colour can pass this within MC_MAX_PIXELS. */
#define PNG_MAX_SAMPLE_BYTES (1 << 30)

typedef struct png_walk {
    mc__png *png;
    const mc__image_file *file;
    uint64_t data_bytes;
    bool past_data;
} png_walk;

/** Samples a pixel, or 0 where the format has no such pair of colour type and depth. */
static int32_t png_samples(int32_t colour, int32_t depth)
{
    bool packed = depth == 1 || depth == 2 || depth == 4;
    bool whole = depth == 8 || depth == 16;
    switch (colour) {
    case MC_PNG_GREY:
        return packed || whole;
    case MC_PNG_INDEXED:
        return packed || depth == 8;
    case MC_PNG_GREY_ALPHA:
        return whole ? 2 : 0;
    case MC_PNG_RGB:
        return whole ? 3 : 0;
    case MC_PNG_RGBA:
        return whole ? 4 : 0;
    default:
        return 0;
    }
}

static uint32_t png_row_bytes(uint32_t width, uint32_t height, uint32_t pixel_bits, bool interlaced)
{
    /* The first column and row of each Adam7 pass, and its steps. */
    static const uint8_t passes[7][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                         {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    if (!interlaced)
        return width == 0 ? 0 : ((width * pixel_bits + 7) / 8 + 1) * height;
    uint32_t total = 0;
    for (int i = 0; i < MC_COUNT(passes); i++) {
        const uint8_t *pass = passes[i];
        total += png_row_bytes((width + pass[2] - 1 - pass[0]) / pass[2],
                               (height + pass[3] - 1 - pass[1]) / pass[3], pixel_bits, false);
    }
    return total;
}

static mc_status png_read_header(png_walk *walk, const uint8_t *type, mc__png_chunk chunk)
{
    if (memcmp(type, "IHDR", 4) != 0 || chunk.size != 13)
        return mc__image_damaged(walk->file, "it does not begin with a header chunk");
    uint32_t width = mc__png_number(chunk.data), height = mc__png_number(chunk.data + 4);
    uint8_t depth = chunk.data[8], colour = chunk.data[9], interlace = chunk.data[12];
    uint32_t pixel_bits = (uint32_t)png_samples(colour, depth) * depth;
    uint64_t pixels = (uint64_t)width * height;

    if (pixel_bits == 0)
        return mc__image_damaged(walk->file, "its colour type or bit depth is not valid");
    if (chunk.data[10] != 0 || chunk.data[11] != 0 || interlace > 1)
        return mc__image_damaged(walk->file,
                                 "its compression, filter or interlace method is not valid");
    mc_status status = mc__image_check_size(walk->file, width, height);
    if (status != MC_OK)
        return status;
    /* Transparency may add a fourth sample to RGB. */
    if (pixels * (colour == MC_PNG_RGB ? 4U * depth : pixel_bits) / 8 > PNG_MAX_SAMPLE_BYTES)
        return MC_FAIL(walk->file->error, MC_ERROR_LIMIT,
                       "%s: the image is %ux%u, past the limit of %d pixels for 16-bit colour; "
                       "save it with 8 bits a channel",
                       walk->file->name, width, height, PNG_MAX_SAMPLE_BYTES / 8);

    walk->png->width = (int32_t)width;
    walk->png->height = (int32_t)height;
    walk->png->depth = depth;
    walk->png->colour = colour;
    walk->png->interlaced = interlace == 1;
    walk->png->row_bytes = png_row_bytes(width, height, pixel_bits, interlace == 1);
    return MC_OK;
}

static mc_status png_read_chunk(png_walk *walk, const uint8_t *type, mc__png_chunk chunk)
{
    mc__png *png = walk->png;
    if (memcmp(type, "IDAT", 4) == 0) {
        if (walk->past_data)
            return mc__image_damaged(walk->file, "another chunk interrupts its pixel data");
        if (!png->first_data.data)
            png->first_data = chunk;
        walk->data_bytes += chunk.size;
        return MC_OK;
    }
    walk->past_data = png->first_data.data != NULL;

    mc__png_chunk *slot = memcmp(type, "PLTE", 4) == 0   ? &png->palette
                          : memcmp(type, "tRNS", 4) == 0 ? &png->transparency
                                                         : NULL;
    if (slot && (slot->data || walk->past_data))
        return mc__image_damaged(walk->file,
                                 "its palette or transparency is repeated or out of place");
    if (slot)
        *slot = chunk;
    else if ((type[0] & 0x20) == 0) /* a capital marks a chunk that a reader may not skip */
        return mc__image_damaged(walk->file, "it has an unknown or repeated critical chunk");
    return MC_OK;
}

static mc_status png_check_whole(const png_walk *walk)
{
    mc__png *png = walk->png;
    if (!png->first_data.data)
        return mc__image_damaged(walk->file, "it has no pixel data");
    if (walk->data_bytes * PNG_BEST_RATIO < png->row_bytes)
        return mc__image_damaged(walk->file, "it has too little pixel data for its size");
    if (png->colour == MC_PNG_INDEXED) {
        uint32_t size = png->palette.size;
        if (size == 0 || size % 3 != 0 || size > 256 * 3)
            return mc__image_damaged(walk->file, "its palette is missing or not valid");
    } else if (png->colour == MC_PNG_GREY_ALPHA || png->colour == MC_PNG_RGBA) {
        png->transparency = (mc__png_chunk){0};
    } else if (png->transparency.data &&
               png->transparency.size != (png->colour == MC_PNG_RGB ? 6U : 2U)) {
        return mc__image_damaged(walk->file, "its transparent colour is not valid");
    }
    return MC_OK;
}

mc_status mc__png_check(const mc__image_file *file, mc__png *png)
{
    const uint8_t *bytes = file->bytes;
    size_t size = file->size;
    *png = (mc__png){.file = bytes};
    png_walk walk = {.png = png, .file = file};
    for (size_t at = MC_PNG_AT_IHDR;;) {
        if (size < at + MC_PNG_CHUNK_FRAME ||
            mc__png_number(bytes + at) > size - at - MC_PNG_CHUNK_FRAME)
            return mc__image_damaged(file, "the file is cut off");
        const uint8_t *type = bytes + at + 4;
        mc__png_chunk chunk = {type + 4, mc__png_number(bytes + at)};
        if (crc32(0, type, chunk.size + 4) != mc__png_number(chunk.data + chunk.size))
            return MC_FAIL(file->error, MC_ERROR_FORMAT,
                           "%s: damaged PNG: the chunk at byte %zu fails its checksum", file->name,
                           at);
        if (memcmp(type, "IEND", 4) == 0)
            return png_check_whole(&walk);
        mc_status status = at == MC_PNG_AT_IHDR ? png_read_header(&walk, type, chunk)
                                                : png_read_chunk(&walk, type, chunk);
        if (status != MC_OK)
            return status;
        at += (size_t)chunk.size + MC_PNG_CHUNK_FRAME;
    }
}
