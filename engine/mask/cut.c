/* A cut takes two bands at a time, across the tiles' borders. It needs no exact clipping, since it
 * only removes: what it covers beyond the shape or the mask is padding on one side or the other. */
#include "mask/cut.h"

/* Brings a band's summaries up to date after `rows` were cut between two columns. */
static MC_ALWAYS_INLINE void cut_refresh(mc_mask *mask, int32_t band, uint64_t rows, int32_t first,
                                         int32_t last)
{
    if (!rows)
        return;
    const uint64_t *words = mc__band(mask, band);
    uint64_t *tiles = mc__tiles(mask, band);
    uint8_t *pristine = mask->pristine + (ptrdiff_t)band * mask->tile_stride;
    for (int32_t x = first & ~63; x <= last; x += 64) {
        int32_t count = mc__min(64, mask->width - x);
        pristine[x >> 6] = 0;
        /* In rock the tile's outer columns still have the rows, which saves reading the rest. */
        if (rows & tiles[x >> 6] & ~(words[x] | words[x + count - 1]))
            tiles[x >> 6] = mask->kernels->gather(words + x, 0, count, 0);
    }
}

/* Whether two bands have any solid in the window's tiles, of which there are at most three. */
static MC_ALWAYS_INLINE bool cut_may_meet(const mc_mask *mask, mc__window window, int32_t band)
{
    const uint64_t *upper = mc__tiles(mask, band), *lower = upper + mask->tile_stride;
    int32_t first = window.left >> 6, last = (window.right - 1) >> 6, middle = (first + last) >> 1;
    return upper[first] | upper[middle] | upper[last] | lower[first] | lower[middle] | lower[last];
}

/* Cuts the sprite with its corner at (x, y), or without one, the disc with its centre there. */
static MC_ALWAYS_INLINE int64_t cut_shape(mc_mask *mask, mc__window window, const mc_mask *sprite,
                                          int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    int32_t left = window.left & ~3;
    int64_t total = 0;
    mc__window all = MC_NO_WINDOW;
    mc__cut cut;
    cut.stride = mask->stride;
    cut.count = (window.right - left + 3) & ~3;
    for (int32_t band = window.top >> 6; band * 64 < window.bottom; band += 2) {
        if (!cut_may_meet(mask, window, band))
            continue;
        cut.words = mc__band(mask, band) + left;
        cut.occupied = mc__occupied(mask, band) + left;
        cut.band_bit = (uint64_t)1 << (band & 63);
        if (sprite) {
            int32_t from = mc__band_of(band * 64 - y);
            for (int32_t i = 0; i < 3; i++)
                cut.sprite[i] = mc__band(sprite, mc__min(from + i, sprite->bands)) + (left - x);
            cut.shift = -y & 63;
        } else {
            cut.x = x - left;
            cut.y = y - band * 64;
            cut.radius = radius;
        }
        int32_t pixels = sprite ? mask->kernels->cut_sprite(&cut) : mask->kernels->cut_disc(&cut);
        if (pixels == 0)
            continue;
        total += pixels;
        uint64_t upper = cut.rows[0], lower = cut.rows[1];
        int32_t first = left + cut.first, last = left + cut.last;
        int32_t top = (band + !upper) * 64 + mc__lowest_bit(upper ? upper : lower);
        int32_t bottom = (band + !!lower) * 64 + mc__highest_bit(lower ? lower : upper);
        mc__window_add(&all, (mc__window){first, top, last + 1, bottom + 1});
        cut_refresh(mask, band, upper, first, last);
        cut_refresh(mask, band + 1, lower, first, last);
        if ((band & 63) == 63 && lower)
            mask->kernels->mark(mc__occupied(mask, band + 1) + left, cut.words + cut.stride,
                                cut.count, 1);
    }
    if (changed)
        *changed = mc__window_rect(all);
    return total;
}

static int64_t cut_nothing(mc_rect *changed)
{
    if (changed)
        *changed = (mc_rect){0};
    return 0;
}

int64_t mc__cut_sprite(mc_mask *mask, const mc_mask *sprite, int32_t x, int32_t y, mc_rect *changed)
{
    mc__window window;
    if (!mc__clip(mask, x, y, sprite->width, sprite->height, &window))
        return cut_nothing(changed);
    return cut_shape(mask, window, sprite, x, y, 0, changed);
}

int64_t mc__cut_disc(mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    int64_t r = radius;
    mc__window window;
    if (!mc__clip(mask, x - r, y - r, 2 * r + 1, 2 * r + 1, &window))
        return cut_nothing(changed);
    return cut_shape(mask, window, NULL, x, y, radius, changed);
}
