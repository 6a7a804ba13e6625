/* Rectangles whose coordinates are small enough for no sum to overflow. */
#ifndef MC_RECT_H
#define MC_RECT_H

#include <maskcast/base.h>

#include "base/bits.h"

/** For rectangles with an area. */
static inline bool mc__rects_meet(mc_rect a, mc_rect b)
{
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static inline bool mc__same_point(mc_point a, mc_point b)
{
    return a.x == b.x && a.y == b.y;
}

/** The bounds of both. `a` may be all zeroes, for none. */
static inline mc_rect mc__rect_union(mc_rect a, mc_rect b)
{
    if (a.w == 0)
        return b;
    int32_t left = mc__min(a.x, b.x), top = mc__min(a.y, b.y);
    return (mc_rect){left, top, mc__max(a.x + a.w, b.x + b.w) - left,
                     mc__max(a.y + a.h, b.y + b.h) - top};
}

static inline mc_rect mc__rect_moved(mc_rect rect, int32_t dx, int32_t dy)
{
    return (mc_rect){rect.x + dx, rect.y + dy, rect.w, rect.h};
}

/** The bounds of a rectangle before and after a move. */
static inline mc_rect mc__rect_swept(mc_rect rect, int32_t dx, int32_t dy)
{
    return (mc_rect){rect.x + mc__min(dx, 0), rect.y + mc__min(dy, 0), rect.w + mc__abs(dx),
                     rect.h + mc__abs(dy)};
}

static inline mc_rect mc__rect_grown(mc_rect rect, int32_t x, int32_t y)
{
    return (mc_rect){rect.x - x, rect.y - y, rect.w + 2 * x, rect.h + 2 * y};
}

static inline bool mc__rect_holds(mc_rect rect, mc_point at)
{
    return at.x >= rect.x && at.x < rect.x + rect.w && at.y >= rect.y && at.y < rect.y + rect.h;
}

static inline bool mc__rect_encloses(mc_rect outer, mc_rect inner)
{
    return inner.x >= outer.x && inner.x + inner.w <= outer.x + outer.w && inner.y >= outer.y &&
           inner.y + inner.h <= outer.y + outer.h;
}

/** The pixels of a box whose position, the middle of its soles, is `at`. */
static inline mc_rect mc__box_at(mc_point at, int32_t width, int32_t height)
{
    return (mc_rect){at.x - (width >> 1), at.y - height, width, height};
}

static inline mc_point mc__soles_of(mc_rect box)
{
    return (mc_point){box.x + box.w / 2, box.y + box.h};
}

/** The positions at which such a box overlaps `rect`. */
static inline mc_rect mc__positions_over(mc_rect rect, int32_t width, int32_t height)
{
    return (mc_rect){rect.x + width / 2 - width + 1, rect.y + 1, rect.w + width - 1,
                     rect.h + height - 1};
}

/** The square of the distance from a position to a rectangle of them. */
static inline int64_t mc__gap_squared(mc_rect positions, mc_point at)
{
    int64_t dx = at.x - mc__clamp(at.x, positions.x, positions.x + positions.w - 1);
    int64_t dy = at.y - mc__clamp(at.y, positions.y, positions.y + positions.h - 1);
    return dx * dx + dy * dy;
}

/** Finds which of many points is nearest to a rectangle. Start with `squared` at INT64_MAX. */
typedef struct mc__nearest {
    mc_rect rect;
    int64_t squared;
    mc_point at;
} mc__nearest;

static inline void mc__nearest_try(mc__nearest *nearest, mc_point at)
{
    int64_t squared = mc__gap_squared(nearest->rect, at);
    if (squared < nearest->squared)
        *nearest = (mc__nearest){nearest->rect, squared, at};
}

/** In whole pixels; -1 if no point was tried. */
static inline int32_t mc__nearest_gap(mc__nearest nearest)
{
    return nearest.squared == INT64_MAX ? -1 : (int32_t)mc__square_root((uint64_t)nearest.squared);
}

static inline mc_point mc__minus(mc_point a, mc_point b)
{
    return (mc_point){a.x - b.x, a.y - b.y};
}

static inline int64_t mc__point_dot(mc_point a, mc_point b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t mc__point_cross(mc_point a, mc_point b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

#endif
