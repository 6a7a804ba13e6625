/* Builds one small picture as a BMP file of each kind. */
#ifndef TESTS_BMP_BUILDER_H
#define TESTS_BMP_BUILDER_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    BMP_WIDTH = 37,
    BMP_HEIGHT = 5,
    BMP_MAX_FILE = 2048
};

typedef struct bmp_kind {
    uint32_t info, depth, compression; /* `info` is the size of the info header */
    uint32_t masks[4];
    uint32_t red, blue; /* as they are stored */
    uint32_t gap;       /* before the rows */
    bool top_down;
    bool clear_blue; /* whether blue has an alpha of 0 */
} bmp_kind;

static const bmp_kind bmp_kinds[] = {
    {40, 8, .red = 1},
    {40, 1, .red = 1},
    {12, 1, .red = 1},
    {124, 4, .red = 1, .gap = 6, .top_down = true},
    {12, 24, .red = 0xff0000, .blue = 0xff},
    {40, 24, .red = 0xff0000, .blue = 0xff, .gap = 2},
    {40, 16, .red = 0x7c00, .blue = 0x1f},
    {40, 16, 3, {0xf800, 0x7e0, 0x1f}, .red = 0xf800, .blue = 0x1f},
    {52, 16, 3, {0x1f, 0x7e0, 0xf800}, .red = 0x1f, .blue = 0xf800},
    {56, 16, 3, {0xf00, 0xf0, 0xf, 0xf000}, .red = 0xff00, .blue = 0xf, .clear_blue = true},
    {40, 32, .red = 0xff0000, .blue = 0xff, .top_down = true},
    {40, 32, .red = 0xffff0000, .blue = 0xff, .clear_blue = true},
    {40, 32, 6, {0xff, 0xff00, 0xff0000, 0xff000000}, 0xff0000ff, 0xff0000, .clear_blue = true},
    {108, 32, 3, {0xff000000, 0xff0000, 0xff00}, .red = 0xff000000, .blue = 0xff00},
};

/** The other pixels are blue. */
static inline bool bmp_is_red(int32_t x, int32_t y)
{
    return x % 7 <= y;
}

static inline void bmp_put(uint8_t *at, uint32_t number, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

/** Returns the file's size. */
static inline size_t build_bmp(const bmp_kind *kind, uint8_t file[BMP_MAX_FILE])
{
    uint32_t side = kind->info == 12 ? 2 : 4, entry = kind->info == 12 ? 3 : 4;
    uint32_t at = 14 + kind->info, stride = (BMP_WIDTH * kind->depth + 31) / 32 * 4;
    memset(file, 0, BMP_MAX_FILE);
    bmp_put(file, 'B' | 'M' << 8, 2);
    bmp_put(file + 14, kind->info, 4);
    bmp_put(file + 18, BMP_WIDTH, side);
    bmp_put(file + 18 + side, kind->top_down ? -BMP_HEIGHT : BMP_HEIGHT, side);
    bmp_put(file + 18 + side + side, 1 | kind->depth << 16, 4);
    bmp_put(file + 30, kind->compression, 4);
    for (uint32_t i = 0, end = 58; i < 4 && kind->masks[i]; i++, end += 4) {
        bmp_put(file + end - 4, kind->masks[i], 4);
        at = at < end ? end : at;
    }
    if (kind->depth <= 8) {
        bmp_put(file + at, 0xff, 3);
        bmp_put(file + at + entry, 0xff0000, 3);
        at += 2 * entry;
    }
    at += kind->gap;
    bmp_put(file + 10, at, 4);
    for (int32_t row = 0; row < BMP_HEIGHT; row++, at += stride) {
        for (uint32_t x = 0, bit = 0; x < BMP_WIDTH; x++, bit += kind->depth) {
            int32_t y = kind->top_down ? row : BMP_HEIGHT - 1 - row;
            uint32_t value = bmp_is_red((int32_t)x, y) ? kind->red : kind->blue;
            if (kind->depth < 8)
                file[at + bit / 8] |= value << (8 - kind->depth - bit % 8);
            else
                bmp_put(file + at + bit / 8, value, kind->depth / 8);
        }
    }
    bmp_put(file + 2, at, 4);
    return at;
}

#endif
