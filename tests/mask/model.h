/* A byte-per-pixel model of a mask, to test every operation against, and random cases for both. */
#ifndef TESTS_MASK_MODEL_H
#define TESTS_MASK_MODEL_H

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "support/check.h"

/** Room for exact products of any coordinates. Without it the tests keep to nearer points. */
#ifdef __SIZEOF_INT128__
__extension__ typedef __int128 exact;
#define EXACT_IS_WIDE 1
#else
typedef int64_t exact;
#define EXACT_IS_WIDE 0
#endif

/** A mask and its model, which are meant to hold the same pixels. */
typedef struct twin {
    int32_t w, h;
    uint8_t *pixels;
    mc_mask *mask;
} twin;

/** Each twin takes one of the processor's kernel sets by `seed`, so many twins cover them all. */
twin twin_blank(uint64_t *seed, int32_t w, int32_t h);
/** Empty, full, speckled, noisy or blocky. */
twin twin_sized(uint64_t *seed, int32_t w, int32_t h);
/** Mostly near a multiple of 64 in size, and now and then very tall or very wide. */
twin twin_random(uint64_t *seed);
/** From rows of '#' and '.', ending in NULL. */
twin twin_from_rows(const char *const *rows);
#define twin_from_art(...) twin_from_rows((const char *const[]){__VA_ARGS__, NULL})
/** Brings the mask up to date with the model. */
void twin_load(twin *t);
void twin_free(twin *t);

static inline bool model_get(const twin *t, int64_t x, int64_t y)
{
    return x >= 0 && y >= 0 && x < t->w && y < t->h && t->pixels[y * t->w + x];
}

/** Loops over the model's pixels in reading order. */
#define each_pixel(t, x, y)                                                                        \
    for (int64_t y = 0; (y) < (t)->h; (y)++)                                                       \
        for (int64_t x = 0; (x) < (t)->w; (x)++)

/** Finds the first solid pixel of a rectangle in reading order; `first` may be NULL. */
bool model_find(const twin *t, int64_t x, int64_t y, int64_t w, int64_t h, mc_point *first);

/** For each pixel, the number in reading order of its region, or -1. The caller frees it. */
int32_t *model_label(const twin *t, bool solid, int32_t neighbours);

/** Mostly in or near 0 to `size`, and sometimes at an end of int32_t or anywhere between. */
int32_t random_coordinate(uint64_t *seed, int32_t size);
/** Mostly from -1 to `usual`, and sometimes huge or hugely negative. */
int32_t random_length(uint64_t *seed, int32_t usual);
mc_point random_point(uint64_t *seed, const twin *t);
mc_rect random_rect(uint64_t *seed, const twin *t);

/** Grows `bounds`, which starts as zeroes, to hold a pixel. */
void bounds_add(mc_rect *bounds, int64_t x, int64_t y);

/** Checks the pixels, and that the padding is zero and the summaries are exact. */
void assert_matches(const mc_mask *mask, const twin *model);

#define assert_point_equal(a, b)                                                                   \
    do {                                                                                           \
        mc_point got_ = (a), wanted_ = (b);                                                        \
        assert_int_equal(got_.x, wanted_.x);                                                       \
        assert_int_equal(got_.y, wanted_.y);                                                       \
    } while (0)

#define assert_rect_equal(a, b)                                                                    \
    do {                                                                                           \
        mc_rect got_ = (a), wanted_ = (b);                                                         \
        assert_memory_equal(&got_, &wanted_, sizeof got_);                                         \
    } while (0)

#endif
