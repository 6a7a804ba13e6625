/* Questions about a mask: rays, sweeps, overlap and measures. None changes the mask, and only
 * those that return an mc_status allocate.
 *
 * Solid pixels that touch only at a corner are sealed: no cast or sweep passes between them. */
#ifndef MASKCAST_QUERY_H
#define MASKCAST_QUERY_H

#include <maskcast/mask.h>

MC_BEGIN_DECLS

/** Counts the samples (x, y), (x + step_x, y + step_y), ... that equal `solid`, up to the first
 *  that differs, the mask's edge or `limit`. It is 0 for a start outside the mask, a zero step or
 *  a limit below 1. It only samples, so it does not seal corners. */
MC_API int32_t mc_mask_run_length(const mc_mask *mask, int32_t x, int32_t y, int32_t step_x,
                                  int32_t step_y, bool solid, int32_t limit);

/** Where a cast or a sweep ended. Every `mc_hit *` for a single result may be NULL. */
typedef struct mc_hit {
    mc_point pixel; /**< the solid pixel that was met; after a miss, the same as `last_free` */
    /** The last free pixel of a ray, or the last free place of a swept shape's top left corner.
     *  It is the start if that is in solid. */
    mc_point last_free;
    /** The side that was struck, as -1, 0 or 1 on each axis: (0, -1) is a floor. It is (0, 0) after
     *  a miss or a start in solid. mc_mask_hit_surface gives the smooth normal. */
    mc_point normal;
    /** From the start to the first blocked place, or to the end after a miss, in pixels: rounded
     *  to the nearest, and at most INT32_MAX. */
    int32_t distance;
    bool hit;
    uint8_t reserved[19];
} mc_hit;

/** These look at (x, y) and up to `limit` pixels beyond it, and say whether one is solid. The start
 *  may be outside the mask. A negative limit counts as 0. */
MC_API bool mc_mask_cast_down(const mc_mask *mask, int32_t x, int32_t y, int32_t limit,
                              mc_hit *hit);
MC_API bool mc_mask_cast_up(const mc_mask *mask, int32_t x, int32_t y, int32_t limit, mc_hit *hit);
MC_API bool mc_mask_cast_left(const mc_mask *mask, int32_t x, int32_t y, int32_t limit,
                              mc_hit *hit);
MC_API bool mc_mask_cast_right(const mc_mask *mask, int32_t x, int32_t y, int32_t limit,
                               mc_hit *hit);

/** Casts from the centre of one pixel to the centre of another, through exactly the pixels that the
 *  line crosses, both ends included. Where it passes exactly through a corner, it is stopped by the
 *  pixel across the corner, or by the two beside it if both are solid. */
MC_API bool mc_mask_cast(const mc_mask *mask, mc_point from, mc_point to, mc_hit *hit);
/** Whether a cast would miss. The answer is the same from either end. */
MC_API bool mc_mask_line_of_sight(const mc_mask *mask, mc_point from, mc_point to);

typedef struct mc_ray {
    mc_point from, to;
} mc_ray;

/** Casts `count` rays, fills as many `hits` unless that is NULL, and returns how many hit. */
MC_API int32_t mc_mask_cast_many(const mc_mask *mask, const mc_ray *rays, int32_t count,
                                 mc_hit *hits);

/** These move `box` by at most `limit` pixels and return how far it gets before it rests on solid.
 *  A box that starts inside solid does not move, and one without area meets nothing. */
MC_API int32_t mc_mask_sweep_down(const mc_mask *mask, mc_rect box, int32_t limit);
MC_API int32_t mc_mask_sweep_up(const mc_mask *mask, mc_rect box, int32_t limit);
MC_API int32_t mc_mask_sweep_left(const mc_mask *mask, mc_rect box, int32_t limit);
MC_API int32_t mc_mask_sweep_right(const mc_mask *mask, mc_rect box, int32_t limit);

/** These move a shape until its top left corner is at `to`, along the path of mc_mask_cast, and say
 *  whether it meets solid on the way. */
MC_API bool mc_mask_sweep_rect(const mc_mask *mask, mc_rect box, mc_point to, mc_hit *hit);
MC_API bool mc_mask_sweep(const mc_mask *mask, const mc_mask *other, mc_point from, mc_point to,
                          mc_hit *hit);

/** Whether two rectangles share a pixel. */
MC_API bool mc_rect_overlaps(mc_rect a, mc_rect b);
/** The pixels that they share, or all zeroes. Its shorter side is the shortest way apart. */
MC_API mc_rect mc_rect_intersection(mc_rect a, mc_rect b);

MC_API bool mc_mask_overlaps_rect(const mc_mask *mask, mc_rect rect);
/** A circle is the pixels no further than `radius` from (x, y), so a radius of 0 is one pixel. */
MC_API bool mc_mask_overlaps_circle(const mc_mask *mask, int32_t x, int32_t y, int32_t radius);

/** In these, `other` has its top left corner at (x, y) of `mask`, and may be `mask` itself. */
MC_API bool mc_mask_overlaps(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y);
MC_API int64_t mc_mask_overlap_area(const mc_mask *mask, const mc_mask *other, int32_t x,
                                    int32_t y);
/** Finds the first shared pixel in reading order, as a point of `mask`; false if there is none. */
MC_API bool mc_mask_overlap_point(const mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                                  mc_point *point);
/** Makes a mask of the shared pixels, with the size and the place of `other`. */
MC_API mc_status mc_mask_overlap_mask(const mc_mask *mask, const mc_mask *other, int32_t x,
                                      int32_t y, const mc_allocator *allocator, mc_mask **out);

#define MC_MAX_SURFACE_RADIUS 31

typedef struct mc_surface {
    mc_fixed normal_x, normal_y; /**< of length 1, pointing out of the solid */
    /** In degrees, over -180 and up to 180: 0 is a floor, 45 rises to the right, 90 is a wall on
     *  the right and 180 a ceiling. */
    mc_fixed angle;
    int32_t reserved[5];
} mc_surface;

/** Measures the surface near (x, y) from the pixels within `radius`, which is held between 1 and
 *  MC_MAX_SURFACE_RADIUS; 8 suits most terrain. Where they favour no direction, as in open air or
 *  deep rock, it gives false and zeroes. Of thin terrain, it measures the side whose air is
 *  nearest. In a line one pixel thick both are as near, and it favours the upper. */
MC_API bool mc_mask_surface(const mc_mask *mask, int32_t x, int32_t y, int32_t radius,
                            mc_surface *surface);
/** The same at the pixel that a cast or a sweep met, and for the side that it struck. */
MC_API bool mc_mask_hit_surface(const mc_mask *mask, const mc_hit *hit, int32_t radius,
                                mc_surface *surface);

/** Finds the top left corner of the nearest free place for `box`, at most `limit` pixels away in a
 *  straight line, or gives false. Ties go to the highest place and then the leftmost. The place may
 *  be outside the mask, where all is free. */
MC_API bool mc_mask_nearest_fit(const mc_mask *mask, mc_rect box, int32_t limit, mc_point *place);

/** How many pixels are solid. */
MC_API int64_t mc_mask_count(const mc_mask *mask);
MC_API int64_t mc_mask_count_rect(const mc_mask *mask, mc_rect rect);
/** The smallest rectangle around the solid pixels, or all zeroes. */
MC_API mc_rect mc_mask_bounds(const mc_mask *mask);
/** The mean of the solid pixels' coordinates, rounded down; false if there are none. */
MC_API bool mc_mask_centroid(const mc_mask *mask, mc_point *centroid);

MC_END_DECLS

#endif
