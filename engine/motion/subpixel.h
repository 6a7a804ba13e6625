/* Fractional speeds on whole-pixel positions.
 *
 * A remainder is the offset from the middle of the pixel. It is odd, or 0 at rest, and speeds are
 * made even. So a position never lies on the border between two pixels, or between halves or
 * quarters of one, and left and right round alike with no tie to break. */
#ifndef MC_SUBPIXEL_H
#define MC_SUBPIXEL_H

#include <maskcast/base.h>

#include "mask/bits.h"

/** A choice without a branch, for conditions that the processor cannot guess. */
static inline int32_t mc__pick(bool condition, int32_t yes, int32_t no)
{
    return no ^ ((yes ^ no) & -(int32_t)condition);
}

/** Adds a tick's travel to `*remainder` and returns the whole pixels to move. */
static inline int32_t mc__subpixel_advance(mc_fixed *remainder, mc_fixed speed)
{
    speed = speed / 2 * 2;
    mc_fixed travel = (*remainder | (((speed > 0) - (speed < 0)) & -(*remainder == 0))) + speed;
    int32_t pixels = (travel + MC_ONE / 2) >> 16;
    *remainder = travel - pixels * MC_ONE;
    return pixels;
}

/** The remainder of something that is flush against an obstacle on `side`. */
static inline mc_fixed mc__subpixel_flush(int32_t side)
{
    return side * (MC_ONE / 2 - 1);
}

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

/** One axis of the input, from -MC_ONE to MC_ONE. */
static inline mc_fixed mc__input_axis(mc_fixed stick, bool less, bool more)
{
    return mc__clamp((int64_t)stick + (int64_t)(more - less) * MC_ONE, -MC_ONE, MC_ONE);
}

/** What is left of an impulse a tick later. */
static inline mc_fixed mc__fade(mc_fixed push)
{
    return mc__abs(push) < MC_ONE / 8 ? 0 : push - push / 8;
}

#endif
