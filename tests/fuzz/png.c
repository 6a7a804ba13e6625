/* PNG files: decode one and build its level.
 *
 * An input is a PNG whose chunk checksums are mended first. It may have chunks of the type ROWS,
 * which are compressed to IDAT, so that changes reach the filters and the pixels. */
#include "fuzz/fuzz.h"

#include "io/png.h"

#include <zlib.h>

static uint8_t *put_chunk(uint8_t *at, const void *type, const uint8_t *data, size_t size)
{
    mc__png_put_number(at, (uint32_t)size);
    memcpy(at + 4, type, 4);
    memmove(at + 8, data, size);
    mc__png_put_number(at + 8 + size, (uint32_t)crc32(0, at + 4, (uInt)size + 4));
    return at + size + MC_PNG_CHUNK_FRAME;
}

/* Images of 8 by 8 pixels, in every colour type and depth, plain and interlaced. */
size_t fuzz_seed(int32_t index, uint8_t bytes[FUZZ_MAX_SEED])
{
    static const struct {
        uint8_t colour, samples, depth;
    } kinds[] = {{0, 1, 1}, {0, 1, 2},  {0, 1, 4},  {0, 1, 8}, {0, 1, 16},
                 {2, 3, 8}, {2, 3, 16}, {3, 1, 1},  {3, 1, 2}, {3, 1, 4},
                 {3, 1, 8}, {4, 2, 8},  {4, 2, 16}, {6, 4, 8}, {6, 4, 16}};
    /* The widths of the rows, without and with interlacing. */
    static const char *const widths[] = {"88888888", "112224444448888"};
    static const uint8_t zeroes[1024];
    if (index == 2 * sizeof kinds / sizeof *kinds)
        return 0;
    uint8_t colour = kinds[index / 2].colour, depth = kinds[index / 2].depth;
    size_t row_bytes = 0;
    for (const char *width = widths[index % 2]; *width; width++)
        row_bytes += 1 + ((*width - '0') * kinds[index / 2].samples * depth + 7) / 8;

    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    uint8_t header[13] = {0, 0, 0, 8, 0, 0, 0, 8, depth, colour, 0, 0, index % 2};
    memcpy(bytes, signature, sizeof signature);
    uint8_t *at = put_chunk(bytes + sizeof signature, "IHDR", header, sizeof header);
    if (colour == MC_PNG_INDEXED)
        at = put_chunk(at, "PLTE", zeroes, 6);
    if (index % 3 == 0)
        at = put_chunk(at, "tRNS", zeroes, colour == MC_PNG_RGB ? 6 : 2);
    at = put_chunk(at, "ROWS", zeroes, row_bytes);
    return (size_t)(put_chunk(at, "IEND", zeroes, 0) - bytes);
}

/* One stored deflate block, which is far quicker to make than a call to compress. */
static size_t wrap_in_zlib(uint8_t *to, const uint8_t *rows, uint16_t size)
{
    uint8_t head[] = {0x78, 1, 1, size, size >> 8, ~size, ~size >> 8};
    memcpy(to, head, sizeof head);
    memcpy(to + sizeof head, rows, size);
    mc__png_put_number(to + sizeof head + size, (uint32_t)adler32(1, rows, size));
    return sizeof head + size + 4;
}

/* `file` has room for twice `size`. Returns its length. */
static size_t mend(const uint8_t *data, size_t size, uint8_t *file)
{
    size_t at = size < MC_PNG_AT_IHDR ? size : MC_PNG_AT_IHDR;
    memcpy(file, data, at);
    uint8_t *end = file + at;
    while (size - at >= MC_PNG_CHUNK_FRAME &&
           mc__png_number(data + at) <= size - at - MC_PNG_CHUNK_FRAME) {
        const uint8_t *type = data + at + 4;
        size_t length = mc__png_number(data + at);
        if (memcmp(type, "ROWS", 4) == 0)
            end = put_chunk(end, "IDAT", end + 8, wrap_in_zlib(end + 8, type + 4, length));
        else
            end = put_chunk(end, type, type + 4, length);
        at += length + MC_PNG_CHUNK_FRAME;
    }
    memcpy(end, data + at, size - at);
    return (size_t)(end - file) + size - at;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *roomy = malloc(2 * size + 1);
    require(roomy);
    size = mend(data, size, roomy);
    uint8_t *file = fuzz_copy(roomy, size);
    free(roomy);
    fuzz_image(file, size);
    free(file);
    return 0;
}
