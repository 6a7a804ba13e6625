/* Plain loops down each strip, which the compiler turns into vectors for the processor at hand.
 * They change pixels and do nothing else: no clipping, count, rectangle or summary. */
#include "bench/mask_words.h"

#include <stdbool.h>
#include <stddef.h>

typedef unsigned long word;

static inline word painted(word old, word shape, bool draw, const word *spared, int row)
{
    return draw ? old | shape : old & ~(spared ? shape & ~spared[row] : shape);
}

/* A strip of the map takes its shape from one strip of the sprite, or from two neighbours. */
static inline void paint(bitmask *map, const bitmask *sprite, int x, int y, bool draw,
                         const bitmask *spare)
{
    const int shift = x % STRIP, rows = sprite->h, strips = (sprite->w + STRIP - 1) / STRIP;
    for (int i = 0, count = (shift + sprite->w + STRIP - 1) / STRIP; i < count; i++) {
        ptrdiff_t corner = (ptrdiff_t)(x / STRIP + i) * map->h + y;
        word *restrict words = map->bits + corner;
        const word *own = sprite->bits + (ptrdiff_t)i * rows;
        const word *spared = spare ? spare->bits + corner : NULL;
        if (i == 0 || shift == 0) {
            for (int row = 0; row < rows; row++)
                words[row] = painted(words[row], own[row] << shift, draw, spared, row);
        } else if (i == strips) {
            for (int row = 0; row < rows; row++)
                words[row] =
                    painted(words[row], own[row - rows] >> (STRIP - shift), draw, spared, row);
        } else {
            for (int row = 0; row < rows; row++)
                words[row] =
                    painted(words[row], own[row] << shift | own[row - rows] >> (STRIP - shift),
                            draw, spared, row);
        }
    }
}

__attribute__((flatten)) void words_draw(bitmask *map, const bitmask *sprite, int x, int y)
{
    paint(map, sprite, x, y, true, NULL);
}

__attribute__((flatten)) void words_erase(bitmask *map, const bitmask *sprite, int x, int y)
{
    paint(map, sprite, x, y, false, NULL);
}

__attribute__((flatten, nonnull)) void words_erase_sparing(bitmask *map, const bitmask *sprite,
                                                           int x, int y, const bitmask *spare)
{
    paint(map, sprite, x, y, false, spare);
}

void words_fill(bitmask *map, int x, int y, int w, int h)
{
    for (int left = x / STRIP * STRIP; left < x + w; left += STRIP) {
        word columns = ~0UL << (x > left ? x - left : 0);
        if (x + w < left + STRIP)
            columns &= ~(~0UL << (x + w - left));
        word *words = map->bits + (ptrdiff_t)(left / STRIP) * map->h + y;
        for (int row = 0; row < h; row++)
            words[row] |= columns;
    }
}
