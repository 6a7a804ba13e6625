/* The connected regions of a mask: its islands, or its caves. They are numbered from 0 in the
 * reading order of their first pixels, and do not follow later changes to the mask. An index that
 * names no region gives zeroes, or MC_ERROR_ARGUMENT. */
#ifndef MASKCAST_REGIONS_H
#define MASKCAST_REGIONS_H

#include <maskcast/mask.h>

MC_BEGIN_DECLS

typedef struct mc_regions mc_regions;

/** Groups the pixels that equal `solid`. With 4 `neighbours` they join along sides, and with 8 at
 *  corners too. Since corners are sealed, 8 suits solid and 4 suits air. */
MC_API mc_status mc_regions_find(const mc_mask *mask, bool solid, int32_t neighbours,
                                 const mc_allocator *allocator, mc_regions **out);
MC_API void mc_regions_destroy(mc_regions *regions);

MC_API int32_t mc_regions_count(const mc_regions *regions);
/** In pixels. */
MC_API int64_t mc_regions_area(const mc_regions *regions, int32_t index);
MC_API mc_rect mc_regions_bounds(const mc_regions *regions, int32_t index);
/** The leftmost pixel of the region's top row. */
MC_API mc_point mc_regions_first_pixel(const mc_regions *regions, int32_t index);
/** The region that holds a pixel, or -1. */
MC_API int32_t mc_regions_at(const mc_regions *regions, int32_t x, int32_t y);

/** Makes a mask the size of the region's bounds, in which that region alone is solid. */
MC_API mc_status mc_regions_crop(const mc_regions *regions, int32_t index,
                                 const mc_allocator *allocator, mc_mask **out);

MC_END_DECLS

#endif
