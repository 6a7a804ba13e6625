/* Memory, error messages and sized option structs, for every part of the engine. */
#ifndef MC_SUPPORT_H
#define MC_SUPPORT_H

#include <maskcast/base.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define MC_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define MC_PRINTF(string, first)
#endif

#define MC_COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/** The copy of an allocator that an object keeps. All zeroes stands for the C library. */
static inline mc_allocator mc__allocator(const mc_allocator *given)
{
    return given ? *given : (mc_allocator){0};
}

/** `count` zeroed items, or NULL. */
static inline void *mc__allocate(const mc_allocator *allocator, size_t count, size_t size)
{
    if (count == 0 || size == 0)
        count = size = 1;
    if (count > SIZE_MAX / size)
        return NULL;
    if (!allocator || !allocator->allocate)
        return calloc(count, size);
    void *memory = allocator->allocate(allocator->context, count * size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

static inline void mc__release(const mc_allocator *allocator, void *memory)
{
    if (!allocator || !allocator->allocate)
        free(memory);
    else if (memory)
        allocator->release(allocator->context, memory);
}

/** Makes room for `needed` items in a growing array and returns it, perhaps moved. On failure it
 *  returns NULL and leaves the array as it was. */
static inline void *mc__grow(const mc_allocator *allocator, void *items, int32_t *capacity,
                             int64_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    int64_t room = (int64_t)*capacity * 2 + 8;
    room = room < needed ? needed : room;
    void *grown = room > INT32_MAX ? NULL : mc__allocate(allocator, (size_t)room, size);
    if (!grown)
        return NULL;
    if (items)
        memcpy(grown, items, (size_t)*capacity * size);
    mc__release(allocator, items);
    *capacity = (int32_t)room;
    return grown;
}

MC_PRINTF(2, 3) static inline void mc__explain(mc_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

/** Writes the message and gives `status`: `return MC_FAIL(error, MC_ERROR_LIMIT, "...");` */
#define MC_FAIL(error, status, ...) (mc__explain((error), __VA_ARGS__), (status))

/** Copies between two option structs, each of which begins with its own uint32_t size, as many
 *  fields as both have. */
static inline void mc__copy_sized(void *to, const void *from)
{
    uint32_t to_size, from_size;
    memcpy(&to_size, to, sizeof to_size);
    memcpy(&from_size, from, sizeof from_size);
    size_t shared = to_size < from_size ? to_size : from_size;
    if (shared > sizeof to_size)
        memcpy((char *)to + sizeof to_size, (const char *)from + sizeof to_size,
               shared - sizeof to_size);
}

/** The body of an init function: fills a caller's option struct of `size` bytes. */
static inline void mc__init_sized(void *options, size_t size, const void *defaults)
{
    uint32_t stated = (uint32_t)size;
    if (size < sizeof stated)
        return;
    memset(options, 0, size);
    memcpy(options, &stated, sizeof stated);
    mc__copy_sized(options, defaults);
}

#endif
