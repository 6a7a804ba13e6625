/* Flood fill, a word at a time. The queue keeps every flip, so a failure can undo them. */
#include <maskcast/edit.h>

#include "base/support.h"
#include "mask/brush.h"

typedef struct flood_flip {
    uint64_t rows;
    int32_t x, band;
} flood_flip;

typedef struct flood_state {
    mc__brush brush;
    bool solid;
    flood_flip *flips;
    int32_t count, capacity;
    uint64_t shape[64];
} flood_state;

static void flood_toggle(flood_state *flood, flood_flip flip)
{
    flood->shape[flip.x & 63] = flip.rows;
    mc__brush_words(&flood->brush, flip.band, flip.x, 1, flood->shape);
}

/* Fills the runs of one word that hold `seeds`. False means that memory ran out. */
static bool flood_enter(flood_state *flood, int32_t x, int32_t band, uint64_t seeds)
{
    mc_mask *mask = flood->brush.mask;
    if (!seeds || !mc__inside(mask, x, (int64_t)band * 64))
        return true;
    uint64_t word = mc__band(mask, band)[x];
    uint64_t open = flood->solid ? ~word & mc__rows_between(band, 0, mask->height) : word;
    if (!(seeds & open))
        return true;
    flood_flip *flips = mc__grow(&mask->allocator, flood->flips, &flood->capacity,
                                 (int64_t)flood->count + 1, sizeof *flips);
    if (!flips)
        return false;
    flood->flips = flips;
    flips[flood->count] = (flood_flip){mc__spread_bits(seeds & open, open, open), x, band};
    flood_toggle(flood, flips[flood->count++]);
    return true;
}

static bool flood_spread(flood_state *flood, flood_flip from, bool corners)
{
    uint64_t beside = corners ? from.rows | from.rows << 1 | from.rows >> 1 : from.rows;
    for (int32_t side = -1; side <= 1; side++) {
        int32_t x = from.x + side;
        if (side != 0 && !flood_enter(flood, x, from.band, beside))
            return false;
        if ((side == 0 || corners) && !(flood_enter(flood, x, from.band - 1, from.rows << 63) &&
                                        flood_enter(flood, x, from.band + 1, from.rows >> 63)))
            return false;
    }
    return true;
}

mc_status mc_mask_flood_fill(mc_mask *mask, int32_t x, int32_t y, bool solid, int32_t neighbours,
                             int64_t *pixels, mc_rect *changed)
{
    const mc__brush unused = mc__brush_start(mask, MC_PAINT_TOGGLE, NULL);
    flood_state flood = {.brush = unused, .solid = solid};
    mc_status status = neighbours == 4 || neighbours == 8 ? MC_OK : MC_ERROR_ARGUMENT;
    if (status == MC_OK && mc__inside(mask, x, y) &&
        !flood_enter(&flood, x, y >> 6, (uint64_t)1 << (y & 63)))
        status = MC_ERROR_MEMORY;
    for (int32_t i = 0; status == MC_OK && i < flood.count; i++)
        if (!flood_spread(&flood, flood.flips[i], neighbours == 8))
            status = MC_ERROR_MEMORY;
    for (int32_t i = 0; status != MC_OK && i < flood.count; i++)
        flood_toggle(&flood, flood.flips[i]);
    mc__release(&mask->allocator, flood.flips);

    int64_t total = mc__brush_finish(status == MC_OK ? &flood.brush : &unused, changed);
    if (pixels)
        *pixels = total;
    return status;
}
