/* The edges of a mask as closed polygons, for a physics engine or a drawing.
 *
 * Points are pixel corners: a lone pixel at (0, 0) gives (0, 0), (1, 0), (1, 1), (0, 1). The first
 * point is not repeated. Solid is on the right of every edge, so on the screen an outer outline
 * runs clockwise and a hole anticlockwise. Outer outlines come in reading order, each followed by
 * its holes; an island within a hole is an outer outline of its own. */
#ifndef MASKCAST_OUTLINE_H
#define MASKCAST_OUTLINE_H

#include <maskcast/mask.h>

MC_BEGIN_DECLS

typedef struct mc_outlines mc_outlines;

/** Traces the solid regions, joined through 4 or 8 `neighbours`. A `tolerance` of 0 follows the
 *  pixels exactly; a larger one drops points while each stays within that many pixels of the
 *  result. An outline always keeps its direction and at least three points. None crosses
 *  itself or another, and they touch only at points where solid pixels meet diagonally. */
MC_API mc_status mc_outlines_trace(const mc_mask *mask, int32_t neighbours, mc_fixed tolerance,
                                   const mc_allocator *allocator, mc_outlines **out);
MC_API void mc_outlines_destroy(mc_outlines *outlines);

/** Outer outlines and holes together. */
MC_API int32_t mc_outlines_count(const mc_outlines *outlines);
/** The points, which belong to `outlines`; NULL and 0 for an index that names no outline. */
MC_API const mc_point *mc_outlines_points(const mc_outlines *outlines, int32_t index,
                                          int32_t *count);
MC_API bool mc_outlines_is_hole(const mc_outlines *outlines, int32_t index);

MC_END_DECLS

#endif
