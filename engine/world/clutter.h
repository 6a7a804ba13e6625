/* The clutter: a small, coarse map of where a world has anything but terrain. A few reads of it
 * tell a tick that nothing special is near. It may say too much, since digging leaves it as it is.
 *
 * A bit stands for 4 rows of pixels, and a word for 256 rows and 24 columns. The words overlap: one
 * begins every 128 rows and every 8 columns. So any area of up to 128 rows is within one row of
 * words, and three of those span 64 columns wherever they start. */
#ifndef MC_CLUTTER_H
#define MC_CLUTTER_H

#include "base/rect.h"

#include <maskcast/world.h>

typedef struct mc__clutter_word {
    uint64_t layers, solids;
} mc__clutter_word;

typedef struct mc__clutter {
    mc__clutter_word *words; /**< NULL while it is empty */
    int32_t columns, rows;
} mc__clutter;

/** Makes the words for a map, unless they are there. */
mc_status mc__clutter_open(mc__clutter *clutter, int32_t width, int32_t height,
                           const mc_allocator *allocator);
/** `rect` is in the map. */
void mc__clutter_add_solid(mc__clutter *clutter, mc_rect rect);
/** Notes the pixels of a layer in `area`, which is in the map, and perhaps more. */
void mc__clutter_add_layer(mc__clutter *clutter, const mc_mask *layer, mc_rect area);
void mc__clutter_forget_layers(mc__clutter *clutter);
/** Both are open, for maps of one size. */
void mc__clutter_copy(mc__clutter *copy, const mc__clutter *clutter);

/** For an area that starts in the map or at most 8 pixels left of it: MC_SOLID if a solid may be
 *  there, and every other bit if a layer may. */
static MC_ALWAYS_INLINE uint32_t mc__clutter_in(const mc__clutter *clutter, mc_rect area)
{
    if (!clutter->words)
        return 0;
    if (area.w > 64 || area.h > 128)
        return MC_ANY_CATEGORY;
    const mc__clutter_word *row = clutter->words + (ptrdiff_t)(area.y >> 7) * clutter->columns + 1;
    int32_t first = area.x >> 3, last = mc__max(((area.x + area.w - 1) >> 3) - 2, first),
            middle = (first + last) >> 1;
    int32_t top = area.y & 127;
    uint64_t rows = ((uint64_t)2 << ((top + area.h - 1) >> 2)) - ((uint64_t)1 << (top >> 2));
    bool layers = (row[first].layers | row[middle].layers | row[last].layers) & rows;
    bool solids = (row[first].solids | row[middle].solids | row[last].solids) & rows;
    return (uint32_t)solids * MC_SOLID | (uint32_t)layers * ~MC_SOLID;
}

#endif
