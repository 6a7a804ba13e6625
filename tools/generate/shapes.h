/* Chance and curves in whole numbers, so that a seed draws the same pixels everywhere.
 *
 * C leaves the order of operands open, so no expression may roll the dice twice. */
#ifndef GENERATE_SHAPES_H
#define GENERATE_SHAPES_H

#include <maskcast/base.h>

typedef struct dice {
    uint64_t state;
} dice;

uint32_t roll(dice *d);
/** From `low` to `high`, both included; `low` where that is the greater. */
int32_t roll_between(dice *d, int32_t low, int32_t high);
bool roll_chance(dice *d, int32_t percent);

/** Smooth noise within `height` of 0 that turns about once in `length`. */
int32_t wave(uint32_t seed, int32_t at, int32_t length, int32_t height);
/** Noise from 0 to `height` with sharp peaks, like a row of stalactites. */
int32_t spikes(uint32_t seed, int32_t at, int32_t length, int32_t height);

/** These go from `from` at 0 to `to` at `length`, and stay there. `ease` starts and ends flat. */
int32_t blend(int32_t from, int32_t to, int32_t at, int32_t length);
int32_t ease(int32_t from, int32_t to, int32_t at, int32_t length);
/** Half an ellipse and a parabola: 0 at both ends of `length` and beyond, `height` between. */
int32_t dome(int32_t at, int32_t length, int32_t height);
int32_t hump(int32_t at, int32_t length, int32_t height);

static inline int32_t least(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t most(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t within(int32_t value, int32_t low, int32_t high)
{
    return most(low, least(value, high));
}

#endif
