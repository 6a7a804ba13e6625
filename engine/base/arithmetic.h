/* Fixed-point products, lengths and angles, which give the same bits on every machine. */
#ifndef MC_ARITHMETIC_H
#define MC_ARITHMETIC_H

#include <maskcast/base.h>

#include "base/bits.h"

/** A product that rounds towards zero, and so alike in both directions. */
static inline mc_fixed mc__times(mc_fixed a, mc_fixed b)
{
    return (mc_fixed)((int64_t)a * b / MC_ONE);
}

static inline mc_fixed mc__length(mc_fixed x, mc_fixed y)
{
    if (x == 0 || y == 0)
        return mc__abs(x + y);
    return (mc_fixed)mc__square_root((uint64_t)((int64_t)x * x + (int64_t)y * y));
}

/** Shortens a vector that is longer than `limit`. */
static inline mc_point mc__shorten(mc_point vector, mc_fixed limit)
{
    if ((int64_t)vector.x * vector.x + (int64_t)vector.y * vector.y <= (int64_t)limit * limit)
        return vector;
    mc_fixed length = mc__max(mc__length(vector.x, vector.y), 1);
    return (mc_point){(mc_fixed)((int64_t)vector.x * limit / length),
                      (mc_fixed)((int64_t)vector.y * limit / length)};
}

/** In units of 2^-30, by its series, for at most a right angle either way. */
static inline int64_t mc__fixed_sine(mc_fixed degrees)
{
    const int64_t one = 1 << 30, one_degree = 18740330;
    int64_t angle = degrees * one_degree / MC_ONE, term = angle, sum = 0;
    for (int64_t n = 2; term != 0; n += 2) {
        sum += term;
        term = -(term * angle / one * angle / one) / (n * (n + 1));
    }
    return sum;
}

static inline int64_t mc__sine(int32_t degrees)
{
    return mc__fixed_sine(degrees * MC_ONE);
}

#endif
