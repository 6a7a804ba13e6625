/* The library's own copy of stb_image.
 *
 * stb_image checks no checksum, inflates without bound, reads zeroes past the end of a file and
 * trusts palette indices. So it never sees a user's file: png_decode.c and bmp.c give it a plain
 * one of exactly the size that they have checked. */
#ifndef MC_STB_H
#define MC_STB_H

#include <maskcast/base.h>

typedef struct mc__stb {
    /** Gives the next `wanted` bytes of the file, or as many as there are, and returns how many. */
    int (*read)(void *context, char *out, int wanted);
    void *context;
    const mc_allocator *allocator;
    bool out_of_memory;
} mc__stb;

/** Memory that is not zeroed, for mc__release. A failure sets `out_of_memory`. */
void *mc__stb_allocate(mc__stb *stb, size_t size);

/** Decodes to packed 8-bit samples, for mc__release; NULL on failure. `*channels` says how many are
 *  wanted, or is 0 and gets the file's own number. `wide` is for a file of 16-bit samples. */
uint8_t *mc__stb_load(mc__stb *stb, bool wide, int32_t *channels);

#endif
