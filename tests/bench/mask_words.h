/* The peer for edits: masks that keep 64 pixels of a row in a word, as pygame's do. */
#ifndef TESTS_BENCH_MASK_WORDS_H
#define TESTS_BENCH_MASK_WORDS_H

#include <limits.h>

enum {
    STRIP = sizeof(unsigned long) * CHAR_BIT
};

/** pygame's layout: strips one word wide, each with a word for every row. Bit 0 is on the left. */
typedef struct bitmask {
    int w, h;
    unsigned long bits[];
} bitmask;

/* The shape must lie within the map, and `spare` must have the map's size. */
void words_draw(bitmask *map, const bitmask *sprite, int x, int y);
void words_erase(bitmask *map, const bitmask *sprite, int x, int y);
void words_erase_sparing(bitmask *map, const bitmask *sprite, int x, int y, const bitmask *spare);
void words_fill(bitmask *map, int x, int y, int w, int h);

#endif
