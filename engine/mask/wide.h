/* Signed 128-bit integers, for exact geometry between points at the ends of int32_t. */
#ifndef MC_WIDE_H
#define MC_WIDE_H

#include "base/bits.h"

typedef struct mc__wide {
    uint64_t high, low;
} mc__wide;

static inline mc__wide mc__widen(int64_t value)
{
    return (mc__wide){value < 0 ? UINT64_MAX : 0, (uint64_t)value};
}

static inline mc__wide mc__wide_add(mc__wide a, mc__wide b)
{
    return (mc__wide){a.high + b.high + (a.low + b.low < a.low), a.low + b.low};
}

static inline mc__wide mc__wide_negate(mc__wide a)
{
    return (mc__wide){~a.high + (a.low == 0), 0 - a.low};
}

/** The product modulo 2^128. */
static inline mc__wide mc__wide_multiply(mc__wide a, mc__wide b)
{
    uint64_t a0 = a.low & UINT32_MAX, a1 = a.low >> 32, b0 = b.low & UINT32_MAX, b1 = b.low >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32), other = a0 * b1 + (middle & UINT32_MAX);
    return (mc__wide){a1 * b1 + (middle >> 32) + (other >> 32) + a.high * b.low + a.low * b.high,
                      a.low * b.low};
}

static inline mc__wide mc__wide_product(int64_t a, int64_t b)
{
    return mc__wide_multiply(mc__widen(a), mc__widen(b));
}

/** Divides by a number from 1 to 2^40, rounding down, and leaves the remainder in `*rest`. The
 *  quotient is held within 2^40 either way, which is far outside any mask. */
static inline int64_t mc__wide_divide(mc__wide value, int64_t divisor, int64_t *rest)
{
    const uint64_t most = (uint64_t)1 << 40, by = (uint64_t)divisor;
    /* floor(n / d) = -1 - floor((-1 - n) / d), and -1 - n is ~n. */
    bool negative = value.high >> 63;
    uint64_t high = negative ? ~value.high : value.high, low = negative ? ~value.low : value.low;
    uint64_t quotient = most, remainder = 0;
    if (high == 0) {
        quotient = low / by;
        remainder = low % by;
    } else if (high >> 20 == 0) {
        uint64_t head = high << 44 | low >> 20, tail = head % by << 20 | (low & 0xfffff);
        quotient = head / by > most ? most : (head / by << 20) + tail / by;
        remainder = tail % by;
    }
    quotient = quotient < most ? quotient : most;
    *rest = (int64_t)(negative ? by - 1 - remainder : remainder);
    return negative ? -1 - (int64_t)quotient : (int64_t)quotient;
}

/** The square root of an unsigned value, rounded down. */
static inline mc__wide mc__wide_square_root(mc__wide value)
{
    if (value.high == 0)
        return mc__widen(mc__square_root(value.low));
    mc__wide root = {0, 0};
    for (uint64_t bit = (uint64_t)1 << 63; bit; bit >>= 1) {
        mc__wide guess = {0, root.low | bit}, square = mc__wide_multiply(guess, guess);
        if (square.high != value.high ? square.high < value.high : square.low <= value.low)
            root = guess;
    }
    return root;
}

#endif
