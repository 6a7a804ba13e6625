/* Seeded random numbers that are the same on every platform. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

static inline uint64_t random_next(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

/** A number from `low` to `high`, both included. */
static inline int32_t random_between(uint64_t *seed, int32_t low, int32_t high)
{
    return (int32_t)(low + (int64_t)(random_next(seed) % (uint64_t)((int64_t)high - low + 1)));
}

#endif
