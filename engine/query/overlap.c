/* A mask against a circle or another mask. */
#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "query/scan.h"

bool mc_mask_overlaps_circle(const mc_mask *mask, int32_t x, int32_t y, int32_t radius)
{
    int64_t r = radius;
    mc__clip_rect clip;
    if (!mc__clip(mask, x - r, y - r, 2 * r + 1, 2 * r + 1, &clip) ||
        mc__first_row(mask, &clip) < 0)
        return false;
    /* In each word, only the solid rows nearest to the centre's row need measuring. */
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band++) {
        const uint64_t *words = mc__band(mask, band);
        int64_t centre = (int64_t)y - (int64_t)band * 64;
        uint64_t rows = mc__rows_between(band, clip.top, clip.bottom);
        uint64_t above = rows & mc__low_bits(centre), below = rows & ~above;
        for (int32_t column = clip.left; column < clip.right; column++) {
            int64_t across = (int64_t)column - x, room = r * r - across * across;
            uint64_t higher = words[column] & above, lower = words[column] & below;
            int64_t up = higher ? centre - mc__highest_bit(higher) : r + 1;
            int64_t down = lower ? mc__lowest_bit(lower) - centre : r + 1;
            if (up * up <= room || down * down <= room)
                return true;
        }
    }
    return false;
}

/* A sprite that overlaps at all mostly does so in its middle column. */
static MC_ALWAYS_INLINE bool overlap_test_piece(const mc_mask *mask, const uint64_t *upper,
                                                ptrdiff_t stride, int32_t count, int32_t shift,
                                                const uint64_t *words)
{
    int32_t middle = count >> 1;
    if (mc__join_rows(upper[middle], upper[middle + stride], shift) & words[middle])
        return true;
    return mask->kernels->overlaps(upper, stride, count, shift, words);
}

/* Walks the tiles of `other` that lie over the mask, and passes over those where the summaries
 * share no row. A piece ends at a tile's end or at the edge of one of the masks, so what a kernel
 * reads past it is padding on one side. */
static MC_ALWAYS_INLINE int64_t overlap_measure(const mc_mask *mask, const mc_mask *other,
                                                int32_t x, int32_t y, bool whole_area)
{
    mc__clip_rect clip;
    if (!mc__clip(other, -(int64_t)x, -(int64_t)y, mask->width, mask->height, &clip))
        return 0;
    int64_t area = 0;
    int32_t shift = (int32_t)((uint32_t)y & 63);
    for (int32_t band = clip.top >> 6; band * 64 < clip.bottom; band++) {
        const uint64_t *upper = mc__band(mask, mc__band_of(y + band * 64));
        const uint64_t *words = mc__band(other, band), *tiles = mc__tiles(other, band);
        for (int32_t left = clip.left; left < clip.right; left = (left | 63) + 1) {
            int32_t end = left + mc__tile_span(left, clip.right);
            if (!(mc__gather_tiles(mask, x + left, x + end, y + band * 64) & tiles[left >> 6]))
                continue;
            /* Starting on a multiple of 8 keeps a kernel from reading into the next piece. */
            int32_t from = left & ~7;
            if (whole_area)
                area += mask->kernels->area(upper + (x + from), mask->stride, end - from, shift,
                                            words + from);
            else if (overlap_test_piece(mask, upper + (x + from), mask->stride, end - from, shift,
                                        words + from))
                return 1;
        }
    }
    return area;
}

static MC_NEVER_INLINE bool overlap_test_anywhere(const mc_mask *mask, const mc_mask *other,
                                                  int32_t x, int32_t y)
{
    return overlap_measure(mask, other, x, y, false) != 0;
}

static MC_NEVER_INLINE int64_t overlap_area_anywhere(const mc_mask *mask, const mc_mask *other,
                                                     int32_t x, int32_t y)
{
    return overlap_measure(mask, other, x, y, true);
}

/* Most sprites are one tile, and need no clipping. */
static MC_ALWAYS_INLINE bool overlap_is_one_read(const mc_mask *mask, const mc_mask *other,
                                                 int32_t x, int32_t y)
{
    return other->width <= 64 && other->height <= 64 && (uint32_t)y < (uint32_t)mask->height &&
           x >= 0 && x <= mask->width - other->width;
}

bool mc_mask_overlaps(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y)
{
    if (!overlap_is_one_read(mask, other, x, y))
        return overlap_test_anywhere(mask, other, x, y);
    if (!(mc__gather_tiles(mask, x, x + other->width, y) & other->tiles[0]))
        return false;
    return overlap_test_piece(mask, mc__band(mask, y >> 6) + x,
                              mc__stride_for(mask, y, other->height), other->width, y & 63,
                              other->words);
}

int64_t mc_mask_overlap_area(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y)
{
    if (!overlap_is_one_read(mask, other, x, y))
        return overlap_area_anywhere(mask, other, x, y);
    if (!(mc__gather_tiles(mask, x, x + other->width, y) & other->tiles[0]))
        return 0;
    return mask->kernels->area(mc__band(mask, y >> 6) + x, mask->stride, other->width, y & 63,
                               other->words);
}

bool mc_mask_overlap_point(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                           mc_point *point)
{
    mc__clip_rect clip;
    if (!mc_mask_overlaps(mask, other, x, y) ||
        !mc__clip(mask, x, y, other->width, other->height, &clip))
        return false;
    for (int32_t band = clip.top >> 6;; band++) {
        const uint64_t *words = mc__band(mask, band), *tiles = mc__tiles(mask, band);
        int32_t top = band * 64 - y, row = 64, first = 0;
        /* Once a tile has a shared pixel, only the rows above that one matter in the others. */
        for (int32_t left = clip.left; left < clip.right; left = (left | 63) + 1) {
            int32_t end = left + mc__tile_span(left, clip.right);
            uint64_t shared = 0, possible = tiles[left >> 6] & mc__low_bits(row) &
                                            mc__gather_tiles(other, left - x, end - x, top);
            for (int32_t column = left; possible && column < end; column++)
                shared |= words[column] & mc__rows_at(other, column - x, top);
            if (shared & possible) {
                row = mc__lowest_bit(shared);
                first = left;
            }
        }
        if (row == 64)
            continue;
        while (!((words[first] & mc__rows_at(other, first - x, top)) >> row & 1))
            first++;
        if (point)
            *point = (mc_point){first, band * 64 + row};
        return true;
    }
}

mc_status mc_mask_overlap_mask(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                               const mc_allocator *allocator, mc_mask **out)
{
    mc_status status =
        mc_mask_crop(mask, (mc_rect){x, y, other->width, other->height}, allocator, out);
    if (status == MC_OK)
        (void)mc_mask_intersect(*out, other, 0, 0, NULL);
    return status;
}
