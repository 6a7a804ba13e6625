/* Integer and bit arithmetic. MC_PLAIN_C builds it without compiler extensions. */
#ifndef MC_BITS_H
#define MC_BITS_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(MC_PLAIN_C)
#define MC_EXTENSIONS 1
#define MC_ALWAYS_INLINE inline __attribute__((always_inline))
#define MC_NEVER_INLINE __attribute__((noinline))
#define MC_UNROLL _Pragma("GCC unroll 8")
#define MC_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define MC_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define MC_PREFETCH(address) __builtin_prefetch(address)
#else
#define MC_EXTENSIONS 0
#define MC_ALWAYS_INLINE inline
#define MC_NEVER_INLINE
#define MC_UNROLL
#define MC_LIKELY(condition) (condition)
#define MC_UNLIKELY(condition) (condition)
#define MC_PREFETCH(address) ((void)(address))
#endif

static inline int32_t mc__min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t mc__max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t mc__clamp(int64_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : (int32_t)value;
}

static inline int32_t mc__sign(int64_t value)
{
    return (value > 0) - (value < 0);
}

/** -1 or 1; 0 counts as positive. */
static inline int32_t mc__direction(int32_t value)
{
    return value >> 31 | 1;
}

/** `condition ? yes : no` with no branch, for a condition that the processor cannot guess. */
static inline int32_t mc__choose(int32_t condition, int32_t yes, int32_t no)
{
#if MC_EXTENSIONS && defined(__x86_64__)
    __asm__("test %1, %1\n\tcmovnz {%2, %0|%0, %2}" : "+r"(no) : "r"(condition), "rm"(yes) : "cc");
    return no;
#else
    return condition ? yes : no;
#endif
}

/** `value` must not be INT32_MIN. */
static inline int32_t mc__abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t mc__count_bits(uint64_t word)
{
    /* Without the instruction, the builtin is a call that is slower than the sums below. */
#if MC_EXTENSIONS && (defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__))
    return __builtin_popcountll(word);
#else
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int32_t)(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
#endif
}

/** The index of the lowest set bit; `word` must not be 0. */
static inline int32_t mc__lowest_bit(uint64_t word)
{
#if MC_EXTENSIONS
    return __builtin_ctzll(word);
#else
    return mc__count_bits(~word & (word - 1));
#endif
}

/** The index of the highest set bit; `word` must not be 0. */
static inline int32_t mc__highest_bit(uint64_t word)
{
#if MC_EXTENSIONS
    return 63 - __builtin_clzll(word);
#else
    for (int32_t shift = 1; shift < 64; shift *= 2)
        word |= word >> shift;
    return mc__count_bits(word) - 1;
#endif
}

/** The lowest `count` bits: none below 1, and all from 64. */
static inline uint64_t mc__low_bits(int64_t count)
{
    return count <= 0 ? 0 : count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/** The bits from `first` up to, but not including, `end`. */
static inline uint64_t mc__bits_between(int64_t first, int64_t end)
{
    return mc__low_bits(end) & ~mc__low_bits(first);
}

/** 64 rows that start `shift` (0 to 63) rows into the word `upper` and go on into `lower`. */
static inline uint64_t mc__join_rows(uint64_t upper, uint64_t lower, int32_t shift)
{
    return upper >> shift | lower << 1 << (63 - shift);
}

static inline bool mc__has_bit(const uint32_t *words, int32_t index)
{
    return words[index / 32] >> index % 32 & 1;
}

static inline void mc__set_bit(uint32_t *words, int32_t index)
{
    words[index / 32] |= 1U << index % 32;
}

/** Adds one set of `count` words to another. */
static inline void mc__add_bits(uint32_t *words, const uint32_t *more, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        words[i] |= more[i];
}

static inline int32_t mc__count_set(const uint32_t *words, int32_t count)
{
    int32_t bits = 0;
    for (int32_t i = 0; i < count; i++)
        bits += mc__count_bits(words[i]);
    return bits;
}

/** The square root, rounded down. */
static inline uint32_t mc__square_root(uint64_t value)
{
    uint64_t root = 0;
    if (value == 0)
        return 0;
    for (uint64_t bit = (uint64_t)1 << (mc__highest_bit(value) & ~1); bit; bit >>= 2) {
        bool fits = value >= root + bit;
        value -= fits ? root + bit : 0;
        root = (root >> 1) + (fits ? bit : 0);
    }
    return (uint32_t)root;
}

/** Stirs `value` into a running hash. */
static inline uint64_t mc__mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93U;
    return hash ^ hash >> 29;
}

#endif
