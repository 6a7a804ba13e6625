/* Small things that the whole demo uses. */
#ifndef DEMO_UTIL_H
#define DEMO_UTIL_H

#include <maskcast/maskcast.h>

#include "program/level_facts.h"
#include "program/level_options.h"
#include "program/text.h"

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

/** A world may have a layer for each bit of a category. */
#define CATEGORY_BITS 32

typedef struct vec {
    float x, y;
} vec;

/** Ends the program with a message unless the status is MC_OK. For calls that can fail only for
 *  want of memory. */
void need_ok(mc_status status);

/** Returns `array` with room for the element `count`; `*capacity` is in elements. */
void *grow(void *array, int *capacity, int count, size_t size);

/** Appends a copy of `text`. */
void list_add(string_list *list, const char *text);
/** The length of a path without its file's extension. */
int path_stem_length(const char *path);

/** Well mixed bits that depend only on the arguments. */
uint32_t noise(int32_t x, int32_t y);
/** The same as a number from 0 to below 1. */
float noise_unit(int32_t x, int32_t y);

static inline float clampf(float value, float low, float high)
{
    return value < low ? low : value > high ? high : value;
}

static inline int clampi(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static inline float lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

static inline float from_fixed(mc_fixed number)
{
    return (float)number / MC_ONE;
}

static inline mc_fixed to_fixed(float number)
{
    return (mc_fixed)(number * MC_ONE);
}

static inline vec rect_middle(mc_rect rect)
{
    return (vec){(float)rect.x + (float)rect.w / 2, (float)rect.y + (float)rect.h / 2};
}

static inline mc_rect rect_grown(mc_rect rect, int32_t margin)
{
    return (mc_rect){rect.x - margin, rect.y - margin, rect.w + 2 * margin, rect.h + 2 * margin};
}

#endif
