/* Run lengths, and casts along an axis. */
#include <maskcast/query.h>

#include "query/scan.h"

#include <string.h>

/* Each of these starts inside the mask and returns the distance to the first pixel that ends the
 * run. Where the mask's edge or the `limit` comes first, it may return any distance from there
 * on. */

/* For a limit below 64. It has no branches. */
static MC_ALWAYS_INLINE int32_t run_air_near(const mc_mask *mask, int32_t x, int32_t y, bool down)
{
    const uint64_t *word = mc__band(mask, y >> 6) + x;
    int32_t behind = (down ? y : ~y) & 63;
    uint64_t next = word[down ? mask->stride : -mask->stride];
    if (down)
        return mc__lowest_bit(mc__join_rows(*word, next, behind) | (uint64_t)1 << 63);
    return 63 - mc__highest_bit(*word << behind | next >> 1 >> (63 - behind) | 1);
}

static MC_ALWAYS_INLINE int32_t run_air_down(const mc_mask *mask, int32_t x, int32_t y)
{
    int32_t band = y >> 6;
    uint64_t rows = mc__band(mask, band)[x] >> (y & 63);
    if (rows)
        return mc__lowest_bit(rows);
    for (band++; band < mask->bands; band = (band | 63) + 1) {
        uint64_t bands = mc__occupied(mask, band)[x] >> (band & 63);
        if (bands) {
            band += mc__lowest_bit(bands);
            return band * 64 + mc__lowest_bit(mc__band(mask, band)[x]) - y;
        }
    }
    return INT32_MAX;
}

static MC_ALWAYS_INLINE int32_t run_air_up(const mc_mask *mask, int32_t x, int32_t y)
{
    int32_t band = y >> 6;
    uint64_t rows = mc__band(mask, band)[x] << (63 - (y & 63));
    if (rows)
        return 63 - mc__highest_bit(rows);
    for (band--; band >= 0; band = (band & ~63) - 1) {
        uint64_t bands = mc__occupied(mask, band)[x] << (63 - (band & 63));
        if (bands) {
            band -= 63 - mc__highest_bit(bands);
            return y - band * 64 - mc__highest_bit(mc__band(mask, band)[x]);
        }
    }
    return INT32_MAX;
}

static MC_ALWAYS_INLINE int32_t run_air_upright(const mc_mask *mask, int32_t x, int32_t y,
                                                int32_t limit, bool down)
{
    if (limit < 64)
        return run_air_near(mask, x, y, down);
    return down ? run_air_down(mask, x, y) : run_air_up(mask, x, y);
}

static int32_t run_solid_upright(const mc_mask *mask, int32_t x, int32_t y, bool down,
                                 int32_t limit)
{
    int32_t length = 0;
    for (; length < limit; length += 64) {
        uint64_t air = ~mc__rows_at(mask, x, down ? y + length : y - length - 63);
        if (air)
            return length + (down ? mc__lowest_bit(air) : 63 - mc__highest_bit(air));
    }
    return length;
}

/* A bit for each pixel of a tile's row, set where the run ends. */
static MC_ALWAYS_INLINE uint64_t run_ends(const mc_mask *mask, int32_t tile, int32_t y, bool solid)
{
    uint64_t found = mask->kernels->row(mc__band(mask, y >> 6) + (ptrdiff_t)tile * 64, y & 63);
    return solid ? ~found : found;
}

/* A bit for each of the 64 tiles from `first` on, set where the run may end. */
static MC_ALWAYS_INLINE uint64_t run_tiles(const mc_mask *mask, int32_t first, int32_t last,
                                           int32_t y, bool solid)
{
    uint64_t wanted = UINT64_MAX >> (63 - (last - first));
    if (solid || last - first < 2)
        return wanted;
    return mask->kernels->row(mc__tiles(mask, y >> 6) + first, y & 63) & wanted;
}

/* `limit` must keep these two within the mask. */
static MC_ALWAYS_INLINE int32_t run_right(const mc_mask *mask, int32_t x, int32_t y, bool solid,
                                          int32_t limit)
{
    for (int32_t first = x >> 6, last = (x + limit - 1) >> 6; first <= last; first += 64) {
        uint64_t tiles = run_tiles(mask, first, mc__min(first + 63, last), y, solid);
        for (; tiles; tiles &= tiles - 1) {
            int32_t tile = first + mc__lowest_bit(tiles);
            uint64_t ends = run_ends(mask, tile, y, solid) & UINT64_MAX
                                                                 << mc__max(x - tile * 64, 0);
            if (ends)
                return tile * 64 + mc__lowest_bit(ends) - x;
        }
    }
    return limit;
}

static MC_ALWAYS_INLINE int32_t run_left(const mc_mask *mask, int32_t x, int32_t y, bool solid,
                                         int32_t limit)
{
    for (int32_t last = x >> 6, least = (x - limit + 1) >> 6; last >= least; last -= 64) {
        int32_t first = mc__max(last - 63, least);
        for (uint64_t tiles = run_tiles(mask, first, last, y, solid); tiles;) {
            int32_t tile = first + mc__highest_bit(tiles);
            uint64_t ends =
                run_ends(mask, tile, y, solid) & UINT64_MAX >> mc__max(tile * 64 + 63 - x, 0);
            if (ends)
                return x - tile * 64 - mc__highest_bit(ends);
            tiles ^= (uint64_t)1 << (tile - first);
        }
    }
    return limit;
}

static MC_NEVER_INLINE int32_t run_other(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                                         int32_t step_y, bool solid, int32_t limit)
{
    if (step_y == 0 && (step_x == 1 || step_x == -1)) {
        limit = mc__min(limit, step_x == 1 ? mask->width - x : x + 1);
        return mc__min(limit, step_x == 1 ? run_right(mask, x, y, solid, limit)
                                          : run_left(mask, x, y, solid, limit));
    }
    if (step_x == 0 && step_y == 0)
        return 0;
    if (step_x == 0 && (step_y == 1 || step_y == -1)) {
        limit = mc__min(limit, step_y == 1 ? mask->height - y : y + 1);
        return mc__min(limit, run_solid_upright(mask, x, y, step_y == 1, limit));
    }
    int32_t count = 0;
    for (int64_t u = x, v = y; count < limit && mc__inside(mask, u, v); u += step_x, v += step_y) {
        if ((mc__band(mask, (int32_t)(v >> 6))[u] >> (v & 63) & 1) != solid)
            break;
        count++;
    }
    return count;
}

static MC_NEVER_INLINE int32_t run_length_down(const mc_mask *mask, int32_t x, int32_t y,
                                               int32_t limit)
{
    return mc__min(run_air_upright(mask, x, y, limit, true), mc__min(limit, mask->height - y));
}

static MC_NEVER_INLINE int32_t run_length_up(const mc_mask *mask, int32_t x, int32_t y,
                                             int32_t limit)
{
    return mc__min(run_air_upright(mask, x, y, limit, false), mc__min(limit, y + 1));
}

/* Each case is a function of its own, so that the commonest does not pay for the others'
 * registers. */
int32_t mc_mask_run_length(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                           int32_t step_y, bool solid, int32_t limit)
{
    if ((uint32_t)x >= (uint32_t)mask->width || (uint32_t)y >= (uint32_t)mask->height || limit < 1)
        return 0;
    if ((step_x | solid) == 0) {
        if (step_y == 1)
            return run_length_down(mask, x, y, limit);
        if (step_y == -1)
            return run_length_up(mask, x, y, limit);
    }
    return run_other(mask, x, y, step_x, step_y, solid, limit);
}

static int32_t run_advance(int32_t from, int32_t step, int32_t distance)
{
    return step == 0 ? from : mc__clamp(from + (int64_t)step * distance, INT32_MIN, INT32_MAX);
}

/* The distance to solid along an axis, or more than `limit`. A start outside first comes in. */
static MC_ALWAYS_INLINE int64_t run_to_solid(const mc_mask *mask, int32_t x, int32_t y,
                                             int32_t step_x, int32_t step_y, int32_t limit)
{
    int32_t u = step_x ? mc__clamp(x, 0, mask->width - 1) : x;
    int32_t v = step_y ? mc__clamp(y, 0, mask->height - 1) : y;
    int64_t outside = ((int64_t)u - x) * step_x + ((int64_t)v - y) * step_y;
    if (outside < 0 || outside > limit || !mc__inside(mask, u, v))
        return INT64_MAX;
    int32_t edge = step_x > 0 ? mask->width - u : step_x < 0 ? u + 1 : MC_MAX_SIDE;
    int32_t room = mc__min((int32_t)(limit - outside), edge - 1) + 1;
    int32_t run = step_y > 0   ? run_air_upright(mask, u, v, room, true)
                  : step_y < 0 ? run_air_upright(mask, u, v, room, false)
                  : step_x > 0 ? run_right(mask, u, v, false, room)
                               : run_left(mask, u, v, false, room);
    return run < room ? outside + run : INT64_MAX;
}

static MC_ALWAYS_INLINE bool run_cast(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                                      int32_t step_y, int32_t limit, mc_hit *hit)
{
    limit = mc__max(limit, 0);
    int64_t to_solid = run_to_solid(mask, x, y, step_x, step_y, limit);
    bool found = to_solid <= limit;
    if (!hit)
        return found;
    int32_t distance = found ? (int32_t)to_solid : limit, back = found && distance > 0;
    mc_point pixel = {run_advance(x, step_x, distance), run_advance(y, step_y, distance)};
    hit->pixel = pixel;
    hit->last_free = (mc_point){pixel.x - back * step_x, pixel.y - back * step_y};
    hit->normal = (mc_point){-back * step_x, -back * step_y};
    hit->distance = distance;
    hit->hit = found;
    memset(hit->reserved, 0, sizeof hit->reserved);
    return found;
}

bool mc_mask_cast_down(const mc_mask *mask, int32_t x, int32_t y, int32_t limit, mc_hit *hit)
{
    return run_cast(mask, x, y, 0, 1, limit, hit);
}

bool mc_mask_cast_up(const mc_mask *mask, int32_t x, int32_t y, int32_t limit, mc_hit *hit)
{
    return run_cast(mask, x, y, 0, -1, limit, hit);
}

bool mc_mask_cast_left(const mc_mask *mask, int32_t x, int32_t y, int32_t limit, mc_hit *hit)
{
    return run_cast(mask, x, y, -1, 0, limit, hit);
}

bool mc_mask_cast_right(const mc_mask *mask, int32_t x, int32_t y, int32_t limit, mc_hit *hit)
{
    return run_cast(mask, x, y, 1, 0, limit, hit);
}
