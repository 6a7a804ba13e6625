/* Run lengths, and casts along an axis. */
#include <maskcast/query.h>

#include "query/scan.h"

/* Each of these starts inside the mask and returns the distance to the first pixel that ends the
 * run. Where the mask's edge or the `limit` comes first, it may return any distance from there on.
 */

static MC_ALWAYS_INLINE int32_t run_air_down(const mc_mask *mask, int32_t x, int32_t y,
                                             int32_t limit)
{
    if (limit <= 64) {
        uint64_t rows = mc__rows_at(mask, x, y);
        return mc__lowest_bit(rows | (uint64_t)1 << 63) + (rows == 0);
    }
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

static MC_ALWAYS_INLINE int32_t run_air_up(const mc_mask *mask, int32_t x, int32_t y, int32_t limit)
{
    if (limit <= 64) {
        uint64_t rows = mc__rows_at(mask, x, y - 63);
        return 63 - mc__highest_bit(rows | 1) + (rows == 0);
    }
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

/* A bit for each of `count` pixels from `x`, set where the run ends. */
static MC_ALWAYS_INLINE uint64_t run_ends(const mc_mask *mask, int32_t x, int32_t y, int32_t count,
                                          bool solid)
{
    uint64_t found =
        mask->kernels->columns(mc__band(mask, y >> 6) + x, 0, count, 0, (uint64_t)1 << (y & 63));
    return (solid ? ~found : found) & UINT64_MAX >> (64 - count);
}

static int32_t run_right(const mc_mask *mask, int32_t x, int32_t y, bool solid, int32_t limit)
{
    const uint64_t *tiles = mc__tiles(mask, y >> 6);
    for (int32_t left = x, right = x + limit; left < right; left = (left | 63) + 1) {
        if (!solid && !(tiles[left >> 6] >> (y & 63) & 1))
            continue;
        uint64_t ends = run_ends(mask, left, y, mc__tile_span(left, right), solid);
        if (ends)
            return left + mc__lowest_bit(ends) - x;
    }
    return limit;
}

static int32_t run_left(const mc_mask *mask, int32_t x, int32_t y, bool solid, int32_t limit)
{
    const uint64_t *tiles = mc__tiles(mask, y >> 6);
    for (int32_t last = x, first = x - limit + 1; last >= first; last = (last & ~63) - 1) {
        if (!solid && !(tiles[last >> 6] >> (y & 63) & 1))
            continue;
        int32_t left = mc__max(last & ~63, first);
        uint64_t ends = run_ends(mask, left, y, last - left + 1, solid);
        if (ends)
            return x - left - mc__highest_bit(ends);
    }
    return limit;
}

static MC_NEVER_INLINE int32_t run_other(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                                         int32_t step_y, bool solid, int32_t limit)
{
    if (step_y == 0 && step_x == 1)
        return run_right(mask, x, y, solid, mc__min(limit, mask->width - x));
    if (step_y == 0 && step_x == -1)
        return run_left(mask, x, y, solid, mc__min(limit, x + 1));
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

int32_t mc_mask_run_length(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                           int32_t step_y, bool solid, int32_t limit)
{
    if (!mc__inside(mask, x, y) || limit < 1)
        return 0;
    if (step_x == 0 && step_y == 1 && !solid)
        return mc__min(run_air_down(mask, x, y, limit), mc__min(limit, mask->height - y));
    if (step_x == 0 && step_y == -1 && !solid)
        return mc__min(run_air_up(mask, x, y, limit), mc__min(limit, y + 1));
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
    int32_t run = step_y > 0   ? run_air_down(mask, u, v, room)
                  : step_y < 0 ? run_air_up(mask, u, v, room)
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
    *hit = (mc_hit){.pixel = pixel,
                    .last_free = {pixel.x - back * step_x, pixel.y - back * step_y},
                    .normal = {-back * step_x, -back * step_y},
                    .distance = distance,
                    .hit = found};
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
