/* A mask: one bit a pixel, solid or not. Everything outside it is empty, and every call takes any
 * coordinates and clips them. */
#ifndef MASKCAST_MASK_H
#define MASKCAST_MASK_H

#include <maskcast/base.h>

MC_BEGIN_DECLS

typedef struct mc_mask mc_mask;

/** Makes an empty mask, within MC_MAX_SIDE and MC_MAX_PIXELS. */
MC_API mc_status mc_mask_create(int32_t width, int32_t height, const mc_allocator *allocator,
                                mc_mask **out);
MC_API mc_status mc_mask_copy(const mc_mask *mask, const mc_allocator *allocator, mc_mask **out);
/** Does nothing with NULL, like every destroy function. */
MC_API void mc_mask_destroy(mc_mask *mask);

MC_API int32_t mc_mask_width(const mc_mask *mask);
MC_API int32_t mc_mask_height(const mc_mask *mask);
MC_API bool mc_mask_get(const mc_mask *mask, int32_t x, int32_t y);
MC_API void mc_mask_set(mc_mask *mask, int32_t x, int32_t y, bool solid);

MC_END_DECLS

#endif
