/* Changing a mask.
 *
 * The calls that return int64_t never allocate or fail, and take time in proportion to the area
 * that they cover. They return how many pixels changed, and put the smallest rectangle around those
 * (or all zeroes) in `*changed`, so that a game can update just that part of its texture. `spare`
 * lies over the mask, corner to corner, and its solid pixels are not carved. Both may be NULL. */
#ifndef MASKCAST_EDIT_H
#define MASKCAST_EDIT_H

#include <maskcast/mask.h>

MC_BEGIN_DECLS

MC_API int64_t mc_mask_fill_rect(mc_mask *mask, mc_rect rect, mc_rect *changed);
MC_API int64_t mc_mask_carve_rect(mc_mask *mask, mc_rect rect, const mc_mask *spare,
                                  mc_rect *changed);

/** A circle is the pixels no further than `radius` from (x, y), so a radius of 0 is one pixel. */
MC_API int64_t mc_mask_fill_circle(mc_mask *mask, int32_t x, int32_t y, int32_t radius,
                                   mc_rect *changed);
MC_API int64_t mc_mask_carve_circle(mc_mask *mask, int32_t x, int32_t y, int32_t radius,
                                    const mc_mask *spare, mc_rect *changed);

/** A capsule is the pixels no further than `radius` from the line between two pixels. */
MC_API int64_t mc_mask_fill_capsule(mc_mask *mask, mc_point from, mc_point to, int32_t radius,
                                    mc_rect *changed);
MC_API int64_t mc_mask_carve_capsule(mc_mask *mask, mc_point from, mc_point to, int32_t radius,
                                     const mc_mask *spare, mc_rect *changed);

/** A polygon's points are pixel corners, as a rectangle's are. It holds the pixels whose centres
 *  are inside by the even-odd rule; a centre on an edge belongs to the side below the edge. */
MC_API int64_t mc_mask_fill_polygon(mc_mask *mask, const mc_point *points, int32_t count,
                                    mc_rect *changed);
MC_API int64_t mc_mask_carve_polygon(mc_mask *mask, const mc_point *points, int32_t count,
                                     const mc_mask *spare, mc_rect *changed);

/** In these, `other` has its top left corner at (x, y) of `mask`, and may be `mask` itself. */
MC_API int64_t mc_mask_draw(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                            mc_rect *changed);
MC_API int64_t mc_mask_erase(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                             const mc_mask *spare, mc_rect *changed);
MC_API int64_t mc_mask_xor(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                           mc_rect *changed);
/** Keeps only the shared pixels, so it also clears everything beyond `other`. */
MC_API int64_t mc_mask_intersect(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                                 mc_rect *changed);

/** These change the same pixels as the calls that they are named after, and are quicker because
 *  they neither count them nor find their rectangle. */
MC_API void mc_mask_draw_uncounted(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y);
MC_API void mc_mask_erase_uncounted(mc_mask *mask, const mc_mask *other, int32_t x, int32_t y,
                                    const mc_mask *spare);
MC_API void mc_mask_fill_rect_uncounted(mc_mask *mask, mc_rect rect);

/** Makes (x, y) `solid`, along with all that is joined to it through 4 or 8 `neighbours` and was
 *  like it. `pixels` and `changed` may be NULL. On failure the mask is as it was. */
MC_API mc_status mc_mask_flood_fill(mc_mask *mask, int32_t x, int32_t y, bool solid,
                                    int32_t neighbours, int64_t *pixels, mc_rect *changed);

/* The whole mask, in place and without allocating. */

MC_API void mc_mask_clear(mc_mask *mask);
MC_API void mc_mask_invert(mc_mask *mask);
MC_API void mc_mask_flip(mc_mask *mask, bool left_to_right, bool top_to_bottom);
/** Grows the solid by so many pixels towards each side. A negative amount counts as 0. */
MC_API void mc_mask_dilate(mc_mask *mask, int32_t left, int32_t up, int32_t right, int32_t down);
/** Wears so many pixels off each side of the solid, at the mask's own edges too. */
MC_API void mc_mask_erode(mc_mask *mask, int32_t left, int32_t up, int32_t right, int32_t down);

/* New masks from old. */

/** `rect` may reach outside the mask, which pads the result with empty pixels. */
MC_API mc_status mc_mask_crop(const mc_mask *mask, mc_rect rect, const mc_allocator *allocator,
                              mc_mask **out);
/** Each new pixel takes the old one under its centre. */
MC_API mc_status mc_mask_scale(const mc_mask *mask, int32_t width, int32_t height,
                               const mc_allocator *allocator, mc_mask **out);
/** Turns a mask anticlockwise about its centre, so that a level girder comes to have a surface
 *  angle of `degrees`. The result has the same centre, and is large enough to lose nothing. Each
 *  new pixel takes the old one under its centre, so right angles are exact. */
MC_API mc_status mc_mask_rotate(const mc_mask *mask, mc_fixed degrees,
                                const mc_allocator *allocator, mc_mask **out);
/** Maps every place where `other` would overlap `mask`: pixel (x, y) of the result says so for
 *  `other` with its bottom right pixel at (x, y). With a disc, this is a round dilation. */
MC_API mc_status mc_mask_convolve(const mc_mask *mask, const mc_mask *other,
                                  const mc_allocator *allocator, mc_mask **out);

MC_END_DECLS

#endif
