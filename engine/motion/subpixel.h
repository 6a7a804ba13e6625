/* Fractional speeds on whole-pixel positions.
 *
 * A remainder is the offset from the middle of the pixel. It is odd, or 0 at rest, and speeds are
 * made even. So a position never lies on the border between two pixels, or between halves or
 * quarters of one, and left and right round alike with no tie to break. */
#ifndef MC_SUBPIXEL_H
#define MC_SUBPIXEL_H

#include <maskcast/base.h>

#include "base/bits.h"

/** `yes` unless `condition` is 0. It has no branch, for conditions that the processor cannot guess;
 *  given `?:`, compilers often make one. */
static inline int32_t mc__pick(int32_t condition, int32_t yes, int32_t no)
{
#if MC_EXTENSIONS && defined(__x86_64__)
    __asm__("test %1, %1\n\tcmovnz {%2, %0|%0, %2}" : "+r"(no) : "r"(condition), "r"(yes) : "cc");
    return no;
#else
    return no ^ ((yes ^ no) & -(int32_t)(condition != 0));
#endif
}

/** `value` if `mirror` is 0, and its negative if that is -1. */
static inline int32_t mc__mirror(int32_t value, int32_t mirror)
{
    return (value ^ mirror) - mirror;
}

/** Adds a tick's travel to `*remainder` and returns the whole pixels to move. */
static inline int32_t mc__subpixel_advance(mc_fixed *remainder, mc_fixed speed)
{
    speed = speed / 2 * 2;
    mc_fixed travel = mc__pick(*remainder, *remainder, mc__pick(speed, speed >> 31 | 1, 0)) + speed;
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
