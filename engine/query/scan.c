#include "query/scan.h"

int32_t mc__first_row(const mc_mask *mask, const mc__clip_rect *clip)
{
    int32_t row =
        mc__row_below(mask, clip->left, clip->right - clip->left, clip->top, clip->bottom - 1);
    return row < clip->bottom ? row : -1;
}

int32_t mc__last_row(const mc_mask *mask, const mc__clip_rect *clip)
{
    int32_t row =
        mc__row_above(mask, clip->left, clip->right - clip->left, clip->bottom - 1, clip->top);
    return row >= clip->top ? row : -1;
}

/* A bit for each of up to 64 words from `x`: whether it has any of the clip's rows. The words are
 * columns or tiles, and `words` is those of band 0. */
static MC_ALWAYS_INLINE uint64_t scan_words(const mc_mask *mask, const mc__clip_rect *clip,
                                            const uint64_t *words, ptrdiff_t stride, int32_t x,
                                            int32_t count)
{
    uint64_t found = 0;
    for (int32_t y = clip->top; y < clip->bottom; y += 64) {
        int32_t h = mc__min(clip->bottom - y, 64);
        found |= mask->kernels->columns(words + (y >> 6) * stride + x,
                                        stride & -(ptrdiff_t)((y & 63) + h > 64), count, y & 63,
                                        UINT64_MAX >> (64 - h));
    }
    return found & UINT64_MAX >> (64 - count);
}

/* A bit for each of a tile's columns that has solid in the clip. */
static MC_ALWAYS_INLINE uint64_t scan_tile(const mc_mask *mask, const mc__clip_rect *clip,
                                           int32_t tile)
{
    int32_t x = tile * 64;
    return scan_words(mask, clip, mask->words, mask->stride, x, 64) &
           UINT64_MAX << mc__max(clip->left - x, 0) &
           UINT64_MAX >> mc__max(x + 64 - clip->right, 0);
}

/* Both column scans ask the summaries which tiles to read, 64 tiles at a time. */
int32_t mc__first_column(const mc_mask *mask, const mc__clip_rect *clip)
{
    for (int32_t first = clip->left >> 6, last = (clip->right - 1) >> 6; first <= last;
         first += 64) {
        uint64_t tiles = scan_words(mask, clip, mask->tiles, mask->tile_stride, first,
                                    mc__min(last - first + 1, 64));
        for (; tiles; tiles &= tiles - 1) {
            int32_t tile = first + mc__lowest_bit(tiles);
            uint64_t found = scan_tile(mask, clip, tile);
            if (found)
                return tile * 64 + mc__lowest_bit(found);
        }
    }
    return -1;
}

int32_t mc__last_column(const mc_mask *mask, const mc__clip_rect *clip)
{
    for (int32_t last = (clip->right - 1) >> 6, least = clip->left >> 6; last >= least;
         last -= 64) {
        int32_t first = mc__max(last - 63, least);
        uint64_t tiles =
            scan_words(mask, clip, mask->tiles, mask->tile_stride, first, last - first + 1);
        while (tiles) {
            int32_t tile = first + mc__highest_bit(tiles);
            uint64_t found = scan_tile(mask, clip, tile);
            if (found)
                return tile * 64 + mc__highest_bit(found);
            tiles ^= (uint64_t)1 << (tile - first);
        }
    }
    return -1;
}
