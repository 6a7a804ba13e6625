/* Builds PNG files chunk by chunk, so that a test can make any one thing about them wrong. */
#ifndef TESTS_PNG_BUILDER_H
#define TESTS_PNG_BUILDER_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

typedef struct png_file {
    uint8_t bytes[1 << 17];
    size_t size;
} png_file;

static inline void add_bytes(png_file *file, const void *bytes, size_t size)
{
    if (size > sizeof file->bytes - file->size)
        abort();
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static inline void put_number(uint8_t *at, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> (24 - 8 * i));
}

static inline void add_chunk(png_file *file, const char *type, const void *data, size_t size)
{
    uint8_t number[4];
    put_number(number, (uint32_t)size);
    add_bytes(file, number, 4);
    add_bytes(file, type, 4);
    add_bytes(file, data, size);
    put_number(number, (uint32_t)crc32(0, file->bytes + file->size - size - 4, (uInt)size + 4));
    add_bytes(file, number, 4);
}

static inline void begin_png(png_file *file, uint32_t width, uint32_t height, uint8_t depth,
                             uint8_t colour_type)
{
    uint8_t header[13] = {[8] = depth, [9] = colour_type};
    put_number(header, width);
    put_number(header + 4, height);
    file->size = 0;
    add_bytes(file, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(file, "IHDR", header, sizeof header);
}

/** Adds the pixel data, in which each row starts with its filter byte, and the last chunk. */
static inline void end_png(png_file *file, const void *rows, size_t size)
{
    uint8_t packed[sizeof file->bytes];
    uLongf packed_size = sizeof packed;
    if (compress(packed, &packed_size, rows, size) != Z_OK)
        abort();
    add_chunk(file, "IDAT", packed, packed_size);
    add_chunk(file, "IEND", "", 0);
}

#endif
