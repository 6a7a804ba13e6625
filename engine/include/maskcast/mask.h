/* A mask: one bit a pixel, solid or not. Everything outside it is empty, and every call takes any
 * coordinates and clips them. query.h asks questions of a mask and edit.h changes it.
 *
 * A call that makes an object leaves NULL in `*out` when it fails. */
#ifndef MASKCAST_MASK_H
#define MASKCAST_MASK_H

#include <maskcast/base.h>

MC_BEGIN_DECLS

typedef struct mc_mask mc_mask;

/** Makes an empty mask, at least 1 by 1 and within MC_MAX_SIDE and MC_MAX_PIXELS. */
MC_API mc_status mc_mask_create(int32_t width, int32_t height, const mc_allocator *allocator,
                                mc_mask **out);
MC_API mc_status mc_mask_copy(const mc_mask *mask, const mc_allocator *allocator, mc_mask **out);
/** Does nothing with NULL, like every destroy function. */
MC_API void mc_mask_destroy(mc_mask *mask);

MC_API int32_t mc_mask_width(const mc_mask *mask);
MC_API int32_t mc_mask_height(const mc_mask *mask);
/** How many bytes the mask took from its allocator. */
MC_API size_t mc_mask_memory_size(const mc_mask *mask);
MC_API bool mc_mask_get(const mc_mask *mask, int32_t x, int32_t y);
MC_API void mc_mask_set(mc_mask *mask, int32_t x, int32_t y, bool solid);

/** Gives `mask` the pixels of `other` without allocating; MC_ERROR_ARGUMENT if sizes differ. */
MC_API mc_status mc_mask_assign(mc_mask *mask, const mc_mask *other);
/** Whether the sizes and all the pixels are the same. */
MC_API bool mc_mask_equals(const mc_mask *mask, const mc_mask *other);
/** A hash of the size and the pixels: the same on every platform and in every release. */
MC_API uint64_t mc_mask_hash(const mc_mask *mask);

/* Pixel buffers. `stride` is the distance in bytes from one row to the next, and is negative for an
 * image stored bottom up. RGBA is four bytes a pixel with alpha last; BGRA reads just as well. */

/** Makes a mask from one byte a pixel: any but 0 is solid. */
MC_API mc_status mc_mask_from_bytes(const uint8_t *bytes, int32_t width, int32_t height,
                                    ptrdiff_t stride, const mc_allocator *allocator, mc_mask **out);
/** Makes a mask of the pixels whose alpha is `threshold` or more; 128 is the usual choice. */
MC_API mc_status mc_mask_from_rgba(const uint8_t *rgba, int32_t width, int32_t height,
                                   ptrdiff_t stride, uint8_t threshold,
                                   const mc_allocator *allocator, mc_mask **out);

/** These replace the pixels of `rect` with a buffer of that size. A large image can arrive in
 *  strips; those that start and end at multiples of 64 rows are the fastest. */
MC_API void mc_mask_write_bytes(mc_mask *mask, mc_rect rect, const uint8_t *bytes,
                                ptrdiff_t stride);
MC_API void mc_mask_write_rgba(mc_mask *mask, mc_rect rect, const uint8_t *rgba, ptrdiff_t stride,
                               uint8_t threshold);

/** These fill a buffer the size of `rect` with the values `solid` and `empty`. A colour is given as
 *  0xRRGGBBAA and stored as the bytes R, G, B, A. */
MC_API void mc_mask_read_bytes(const mc_mask *mask, mc_rect rect, uint8_t *bytes, ptrdiff_t stride,
                               uint8_t solid, uint8_t empty);
MC_API void mc_mask_read_rgba(const mc_mask *mask, mc_rect rect, uint8_t *rgba, ptrdiff_t stride,
                              uint32_t solid, uint32_t empty);
/** Writes only the last byte of each pixel, so painted terrain keeps its colours and shows its
 *  craters. As above, `rgba` points at the pixel for the corner of `rect`. */
MC_API void mc_mask_read_alpha(const mc_mask *mask, mc_rect rect, uint8_t *rgba, ptrdiff_t stride,
                               uint8_t solid, uint8_t empty);

/** Writes the mask in a compact, portable form for save games, and its length to `*size`. If that
 *  is over `capacity` the result is MC_ERROR_CAPACITY, so NULL and 0 ask for the length. */
MC_API mc_status mc_mask_encode(const mc_mask *mask, void *bytes, size_t capacity, size_t *size);
/** Reads exactly what mc_mask_encode wrote. Anything else is MC_ERROR_FORMAT, or MC_ERROR_VERSION
 *  if it comes from a later release. */
MC_API mc_status mc_mask_decode(const void *bytes, size_t size, const mc_allocator *allocator,
                                mc_mask **out);

MC_END_DECLS

#endif
