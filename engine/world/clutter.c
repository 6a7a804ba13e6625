#include "world/clutter.h"

#include "base/support.h"
#include "mask/layout.h"

mc_status mc__clutter_open(mc__clutter *clutter, int32_t width, int32_t height,
                           const mc_allocator *allocator)
{
    if (clutter->words)
        return MC_OK;
    /* The first column of words begins 8 pixels left of the map. */
    clutter->columns = ((width - 1) >> 3) + 2;
    clutter->rows = ((height - 1) >> 7) + 1;
    clutter->words = mc__allocate(allocator, (size_t)clutter->columns * (size_t)clutter->rows,
                                  sizeof *clutter->words);
    return clutter->words ? MC_OK : MC_ERROR_MEMORY;
}

/* Marks `rows` of a band, in the 8 columns from `x` on, in each of the words that cover them. */
static void clutter_mark(mc__clutter *clutter, bool solid, int32_t x, int32_t band, uint64_t rows)
{
    uint64_t bits = 0;
    for (int32_t i = 0; rows; i++, rows >>= 4)
        bits |= (uint64_t)((rows & 15) != 0) << i;
    for (int32_t row = mc__max(band / 2 - 1, 0); row <= band / 2; row++) {
        for (int32_t column = mc__max((x >> 3) - 1, 0); column <= (x >> 3) + 1; column++) {
            mc__clutter_word *word = &clutter->words[row * clutter->columns + column];
            *(solid ? &word->solids : &word->layers) |= bits << 16 * (band - 2 * row);
        }
    }
}

void mc__clutter_add_solid(mc__clutter *clutter, mc_rect rect)
{
    for (int32_t band = rect.y >> 6; band * 64 < rect.y + rect.h; band++)
        for (int32_t x = rect.x & -8; x < rect.x + rect.w; x += 8)
            clutter_mark(clutter, true, x, band, mc__rows_between(band, rect.y, rect.y + rect.h));
}

void mc__clutter_add_layer(mc__clutter *clutter, const mc_mask *layer, mc_rect area)
{
    for (int32_t band = area.y >> 6; band * 64 < area.y + area.h; band++) {
        for (int32_t x = area.x & -8; x < area.x + area.w; x += 8) {
            uint64_t rows = 0;
            for (int32_t i = 0; mc__tiles(layer, band)[x >> 6] && i < 8; i++)
                rows |= mc__band(layer, band)[x + i];
            if (rows)
                clutter_mark(clutter, false, x, band, rows);
        }
    }
}

void mc__clutter_forget_layers(mc__clutter *clutter)
{
    for (int32_t i = 0; clutter->words && i < clutter->columns * clutter->rows; i++)
        clutter->words[i].layers = 0;
}

void mc__clutter_copy(mc__clutter *copy, const mc__clutter *clutter)
{
    memcpy(copy->words, clutter->words,
           (size_t)clutter->columns * (size_t)clutter->rows * sizeof *clutter->words);
}
