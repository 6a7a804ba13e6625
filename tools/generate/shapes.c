#include "generate/shapes.h"

#include <stdlib.h>

/* The SplitMix64 finaliser. */
static uint32_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

uint32_t roll(dice *d)
{
    d->state += 0x9e3779b97f4a7c15U;
    return scramble(d->state);
}

int32_t roll_between(dice *d, int32_t low, int32_t high)
{
    return low + (int32_t)(roll(d) % (uint32_t)(most(high - low, 0) + 1));
}

bool roll_chance(dice *d, int32_t percent)
{
    return roll_between(d, 0, 99) < percent;
}

/* From 0 to MC_ONE. */
static int32_t knot(uint32_t seed, uint32_t index)
{
    return (int32_t)(scramble((uint64_t)seed << 32 | index) % (MC_ONE + 1));
}

int32_t wave(uint32_t seed, int32_t at, int32_t length, int32_t height)
{
    /* The shift keeps places left of the map positive, and the knots of two waves apart. */
    uint32_t span = (uint32_t)most(length, 1);
    uint32_t place = (uint32_t)(at + MC_MAX_SIDE) + scramble(seed) % span;
    int32_t level = ease(knot(seed, place / span), knot(seed, place / span + 1),
                         (int32_t)(place % span), (int32_t)span);
    return blend(-height, height, level, MC_ONE);
}

int32_t spikes(uint32_t seed, int32_t at, int32_t length, int32_t height)
{
    int32_t span = most(length, 2), place = at + MC_MAX_SIDE + wave(seed, at, 2 * span, span / 2);
    int64_t size = knot(seed + 1, (uint32_t)(place / span)) / 256;
    int64_t near = span - abs(2 * (place % span) - span);
    return (int32_t)(height * size * size / 65536 * near * (near + span) / (2LL * span * span));
}

int32_t blend(int32_t from, int32_t to, int32_t at, int32_t length)
{
    return at >= length ? to
                        : from + (int32_t)((int64_t)(to - from) * most(at, 0) / most(length, 1));
}

int32_t ease(int32_t from, int32_t to, int32_t at, int32_t length)
{
    const int64_t one = MC_ONE, t = blend(0, MC_ONE, at, length);
    return blend(from, to, (int32_t)(t * t * (3 * one - 2 * t) / (one * one)), MC_ONE);
}

int32_t hump(int32_t at, int32_t length, int32_t height)
{
    if (at <= 0 || at >= length)
        return 0;
    return (int32_t)(4LL * at * (length - at) * height / length / length);
}

int32_t dome(int32_t at, int32_t length, int32_t height)
{
    int32_t square = hump(at, length, 1 << 24), root = 0;
    for (int32_t bit = 1 << 12; bit > 0; bit /= 2)
        root += (root + bit) * (root + bit) <= square ? bit : 0;
    return blend(0, height, root, 1 << 12);
}
