#include "query/scan.h"

static uint64_t scan_or(const mc_mask *mask, const uint64_t *words, const mc__window *window)
{
    return mask->kernels->gather(words + window->left, 0, window->right - window->left, 0);
}

/* Both row scans read the nearest 64 rows, and then only bands that the columns occupy. */
int32_t mc__first_row(const mc_mask *mask, const mc__window *window)
{
    uint64_t rows = mc__gather(mask, window->left, window->right, window->top);
    int32_t y = window->top, last_band = (window->bottom - 1) >> 6;
    if (!rows && y + 64 < window->bottom) {
        for (int32_t band = (y >> 6) + 1; !rows && band <= last_band; band = (band | 63) + 1) {
            uint64_t bands = scan_or(mask, mc__occupied(mask, band), window) >> (band & 63);
            if (bands) {
                y = (band + mc__lowest_bit(bands)) * 64;
                rows = scan_or(mask, mc__band(mask, y >> 6), window);
            }
        }
    }
    y = rows ? y + mc__lowest_bit(rows) : INT32_MAX;
    return y < window->bottom ? y : -1;
}

int32_t mc__last_row(const mc_mask *mask, const mc__window *window)
{
    int32_t y = window->bottom - 64, first_band = window->top >> 6;
    uint64_t rows = mc__gather(mask, window->left, window->right, y);
    if (!rows && y > window->top) {
        for (int32_t band = (y - 1) >> 6; !rows && band >= first_band; band = (band & ~63) - 1) {
            uint64_t bands = scan_or(mask, mc__occupied(mask, band), window) << (63 - (band & 63));
            if (bands) {
                y = (band - 63 + mc__highest_bit(bands)) * 64;
                rows = scan_or(mask, mc__band(mask, y >> 6), window);
            }
        }
    }
    y = rows ? y + mc__highest_bit(rows) : -1;
    return y >= window->top ? y : -1;
}

/* A bit for each of up to 64 columns from `x`: whether it has solid in the window's rows. */
static MC_ALWAYS_INLINE uint64_t scan_columns(const mc_mask *mask, const mc__window *window,
                                              int32_t x, int32_t count)
{
    uint64_t found = 0;
    for (int32_t y = window->top; y < window->bottom; y += 64) {
        uint64_t rows = mc__low_bits(window->bottom - y);
        if (mc__gather_tiles(mask, x, x + count, y) & rows)
            found |= mask->kernels->columns(mc__band(mask, y >> 6) + x, mask->stride, count, y & 63,
                                            rows);
    }
    return found & mc__low_bits(count);
}

int32_t mc__first_column(const mc_mask *mask, const mc__window *window)
{
    for (int32_t x = window->left, count; x < window->right; x += count) {
        count = window->right - x <= 64 ? window->right - x : 64 - (x & 63);
        uint64_t found = scan_columns(mask, window, x, count);
        if (found)
            return x + mc__lowest_bit(found);
    }
    return -1;
}

int32_t mc__last_column(const mc_mask *mask, const mc__window *window)
{
    for (int32_t end = window->right, x; end > window->left; end = x) {
        x = end - window->left <= 64 ? window->left : (end - 1) & ~63;
        uint64_t found = scan_columns(mask, window, x, end - x);
        if (found)
            return x + mc__highest_bit(found);
    }
    return -1;
}
