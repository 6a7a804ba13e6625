/* How a mask is stored.
 *
 * The image is cut into bands 64 rows tall. A band holds one word per column, side by side, and bit
 * 0 of a word is its top row:
 *
 *              column 0   column 1  ...
 *     band 0   rows 0-63  rows 0-63        a vertical run is a shift and a count of zeros;
 *     band 1   64-127     64-127           a box test is an OR over neighbouring words
 *
 * Bands -1 and `bands` exist and are zero, as are the rows past `height` and the padding columns,
 * of which MC_PADDING or more lie on either side of every band.
 *
 * Two exact summaries let queries skip air. Code that writes words, other than through
 * a brush, calls mc__mask_refresh. */
#ifndef MC_LAYOUT_H
#define MC_LAYOUT_H

#include <maskcast/mask.h>

#include "base/bits.h"

#define MC_PADDING 8

struct mc_mask {
    uint64_t *words; /**< column 0 of band 0 */
    ptrdiff_t stride;
    int32_t width, height, bands;
    int32_t tile_stride;
    uint64_t *tiles;    /**< see mc__tiles */
    uint64_t *occupied; /**< see mc__occupied */
    const struct mc__kernels *kernels;
    /** A flag for each tile, at band * tile_stride + x / 64. Snapshots set it for a tile that they
     *  need not look at; it starts as 0, and whatever may change the tile's pixels clears it. */
    uint8_t *pristine;
    size_t memory_size;
    mc_allocator allocator;
};

/** The words of a band from -1 to `bands`, indexed by column. */
static inline uint64_t *mc__band(const struct mc_mask *mask, int32_t band)
{
    return mask->words + band * mask->stride;
}

/** For a band from -1 to `bands`, the OR of each 64 columns, indexed by column / 64. */
static inline uint64_t *mc__tiles(const struct mc_mask *mask, int32_t band)
{
    return mask->tiles + (ptrdiff_t)band * mask->tile_stride;
}

/** Indexed by column: bit `band % 64` is set if the column has solid in that band. */
static inline uint64_t *mc__occupied(const struct mc_mask *mask, int32_t band)
{
    return mask->occupied + (band >> 6) * mask->stride;
}

/** The band of a row from -64 on. */
static inline int32_t mc__band_of(int32_t y)
{
    return ((y + 64) >> 6) - 1;
}

/** The 64 rows of a column from `y` down; `y` is from -64 to the last row. */
static inline uint64_t mc__rows_at(const struct mc_mask *mask, int32_t x, int32_t y)
{
    const uint64_t *upper = mc__band(mask, mc__band_of(y)) + x;
    return mc__join_rows(upper[0], upper[mask->stride], (y + 64) & 63);
}

/** The bits of `band` for the rows from `top` up to, but not including, `bottom`. */
static inline uint64_t mc__rows_between(int32_t band, int32_t top, int32_t bottom)
{
    return mc__bits_between(top - band * 64, bottom - band * 64);
}

/** Grows `seeds` upwards through the rows of `up` and downwards through those of `down`, by twice
 *  as far at each step. */
static inline uint64_t mc__spread_bits(uint64_t seeds, uint64_t up, uint64_t down)
{
    for (int32_t shift = 1; shift < 64; shift *= 2) {
        seeds |= (seeds << shift & down) | (seeds >> shift & up);
        down &= down << shift;
        up &= up >> shift;
    }
    return seeds;
}

static inline bool mc__inside(const struct mc_mask *mask, int64_t x, int64_t y)
{
    return (uint64_t)x < (uint64_t)mask->width && (uint64_t)y < (uint64_t)mask->height;
}

/** How many columns from `x` are in its tile and before `right`. */
static inline int32_t mc__tile_span(int32_t x, int32_t right)
{
    return mc__min((x | 63) + 1, right) - x;
}

/** A half-open part of a mask. */
typedef struct mc__clip_rect {
    int32_t left, top, right, bottom;
} mc__clip_rect;

/** Finds the part of a rectangle that is in the mask, and says whether there is any. */
static inline bool mc__clip(const struct mc_mask *mask, int64_t x, int64_t y, int64_t w, int64_t h,
                            mc__clip_rect *clip)
{
    *clip = (mc__clip_rect){mc__clamp(x, 0, mask->width), mc__clamp(y, 0, mask->height),
                            mc__clamp(x + w, 0, mask->width), mc__clamp(y + h, 0, mask->height)};
    return clip->left < clip->right && clip->top < clip->bottom;
}

/** All zeroes for an empty clip. */
static inline mc_rect mc__clip_as_rect(mc__clip_rect clip)
{
    if (clip.left >= clip.right || clip.top >= clip.bottom)
        return (mc_rect){0};
    return (mc_rect){clip.left, clip.top, clip.right - clip.left, clip.bottom - clip.top};
}

/** A clip that mc__clip_add can grow from nothing. */
#define MC_EMPTY_CLIP ((mc__clip_rect){INT32_MAX, INT32_MAX, 0, 0})

static inline void mc__clip_add(mc__clip_rect *clip, mc__clip_rect part)
{
    clip->left = mc__min(clip->left, part.left);
    clip->top = mc__min(clip->top, part.top);
    clip->right = mc__max(clip->right, part.right);
    clip->bottom = mc__max(clip->bottom, part.bottom);
}

static inline mc_rect mc__whole(const struct mc_mask *mask)
{
    return (mc_rect){0, 0, mask->width, mask->height};
}

/** Rebuilds the summaries after words within `rect` were written directly. */
void mc__mask_refresh(struct mc_mask *mask, mc_rect rect);
void mc__mask_refresh_tile(struct mc_mask *mask, int32_t band, int32_t tile);

#endif
