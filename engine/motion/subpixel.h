/* Fractional speeds on whole-pixel positions.
 *
 * A remainder is the offset from the middle of the pixel. It is odd, or 0 at rest, and speeds are
 * made even. So a position never lies on the border between two pixels, or between halves or
 * quarters of one, and left and right round alike with no tie to break. */
#ifndef MC_SUBPIXEL_H
#define MC_SUBPIXEL_H

#include <maskcast/actor.h>

#include "base/arithmetic.h"

/** Adds a tick's travel to `*remainder` and returns the whole pixels to move. */
static inline int32_t mc__subpixel_advance(mc_fixed *remainder, mc_fixed speed)
{
    speed = speed / 2 * 2;
    mc_fixed travel =
        mc__choose(*remainder, *remainder, mc__choose(speed, mc__direction(speed), 0)) + speed;
    int32_t pixels = (travel + MC_ONE / 2) >> 16;
    *remainder = travel - pixels * MC_ONE;
    return pixels;
}

/** The remainder of something that is flush against an obstacle on `side`. */
static inline mc_fixed mc__subpixel_flush(int32_t side)
{
    return side * (MC_ONE / 2 - 1);
}

/* An axis of the input is from -MC_ONE (left, up) to MC_ONE. Buttons add to the stick. */

static inline mc_fixed mc__input_axis(mc_fixed stick, bool less, bool more)
{
    mc_fixed buttons = (more - less) * MC_ONE;
    return stick ? mc__clamp((int64_t)stick + buttons, -MC_ONE, MC_ONE) : buttons;
}

static inline mc_fixed mc__input_x(const mc_input *input)
{
    return mc__input_axis(input->stick_x, input->buttons & MC_LEFT, input->buttons & MC_RIGHT);
}

static inline mc_fixed mc__input_y(const mc_input *input)
{
    return mc__input_axis(input->stick_y, input->buttons & MC_UP, input->buttons & MC_DOWN);
}

/** Leaning more than half way down (1) or up (-1), or not. */
static inline int32_t mc__input_lean(const mc_input *input)
{
    mc_fixed down = mc__input_y(input);
    return mc__abs(down) > MC_ONE / 2 ? mc__sign(down) : 0;
}

#endif
