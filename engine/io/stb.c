#include "io/stb.h"

#include "base/support.h"

/* stb_image's allocation macros take no context. This is set only during a call into it. */
static _Thread_local mc__stb *stb_in_use;

void *mc__stb_allocate(mc__stb *stb, size_t size)
{
    const mc_allocator *allocator = stb->allocator;
    void *memory =
        allocator->allocate ? allocator->allocate(allocator->context, size) : malloc(size);
    stb->out_of_memory |= !memory;
    return memory;
}

static void *stb_reallocate(void *old, size_t old_size, size_t size)
{
    void *memory = mc__stb_allocate(stb_in_use, size);
    if (memory && old) {
        memcpy(memory, old, old_size < size ? old_size : size);
        mc__release(stb_in_use->allocator, old);
    }
    return memory;
}

/* Static, so that a game's own copy and its flip switch are not ours. */
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC(size) mc__stb_allocate(stb_in_use, size)
#define STBI_REALLOC_SIZED(old, old_size, size) stb_reallocate(old, old_size, size)
#define STBI_FREE(memory) mc__release(stb_in_use->allocator, memory)
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

/* All that is ever skipped is the padding of a BMP's row. */
static void stb_skip(void *context, int count)
{
    for (char byte; count > 0; count--)
        (void)stb_in_use->read(context, &byte, 1);
}

uint8_t *mc__stb_load(mc__stb *stb, bool wide, int32_t *channels)
{
    /* Only the readers of other formats ask whether the file has ended. */
    stbi_io_callbacks callbacks = {stb->read, stb_skip, NULL};
    int width, height, own = 0;
    mc__stb *outer = stb_in_use;
    stb_in_use = stb;
    void *samples =
        wide ? (void *)stbi_load_16_from_callbacks(&callbacks, stb->context, &width, &height, &own,
                                                   *channels)
             : stbi_load_from_callbacks(&callbacks, stb->context, &width, &height, &own, *channels);
    stb_in_use = outer;
    *channels = *channels ? *channels : own;

    /* stb_image's own narrowing takes a second buffer, and leaks when it cannot get one. */
    size_t count = samples && wide ? (size_t)width * (size_t)height * (size_t)*channels : 0;
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)samples)[i] = (uint8_t)(((const stbi_us *)samples)[i] >> 8);
    return samples;
}
