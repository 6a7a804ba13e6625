/* The inside of a PNG file. png_chunks.c checks the file, and png_decode.c inflates the rows with
 * zlib before stb_image gets them. */
#ifndef MC_PNG_H
#define MC_PNG_H

#include <maskcast/io.h>

#include "io/image.h"

enum {
    MC_PNG_GREY = 0,
    MC_PNG_RGB = 2,
    MC_PNG_INDEXED = 3,
    MC_PNG_GREY_ALPHA = 4,
    MC_PNG_RGBA = 6
};

/* Offsets in a file: the signature, then IHDR with its length, type, data and checksum. */
enum {
    MC_PNG_AT_IHDR = 8,
    MC_PNG_AT_WIDTH = 16,
    MC_PNG_AT_HEIGHT = 20,
    MC_PNG_AT_DEPTH = 24,
    MC_PNG_AT_COLOUR = 25,
    MC_PNG_AT_CHECKSUM = 29,
    MC_PNG_HEADER_SIZE = 33,
    MC_PNG_CHUNK_FRAME = 12
};

typedef struct mc__png_chunk {
    const uint8_t *data; /**< NULL where the file has no such chunk */
    uint32_t size;
} mc__png_chunk;

/** A file whose chunks are whole, in order and within the limits. It points into that file. */
typedef struct mc__png {
    const uint8_t *file;
    int32_t width, height, depth, colour;
    bool interlaced;
    uint32_t row_bytes; /**< of all rows once inflated, with their filter bytes */
    mc__png_chunk palette, transparency;
    mc__png_chunk first_data; /**< the other IDAT chunks follow it directly */
} mc__png;

mc_status mc__png_check(const mc__image_file *file, mc__png *png);

/** Writes rows without gaps or a palette; NULL bytes stand for a failed allocation. With a
 *  `bit_width` above 0 they are that many pixels wide, at one bit each. */
mc_status mc__png_save(mc_file_set *set, const mc_pixels *rows, int32_t bit_width, const char *path,
                       mc_error *error);

static inline uint32_t mc__png_number(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static inline void mc__png_put_number(uint8_t *at, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(number >> (24 - 8 * i));
}

#endif
