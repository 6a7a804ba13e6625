/* Filling and carving circles and capsules. */
#include <maskcast/edit.h>

#include "mask/brush.h"
#include "mask/wide.h"

enum {
    /* A larger circle is painted as a capsule, which needs no room for its columns. */
    ROUND_MOST_RADIUS = 511
};

/* The rows that a convex shape covers in one column, both ends included. */
typedef struct round_span {
    int64_t top, bottom;
} round_span;

typedef struct round_capsule {
    mc_point from, to;
    int64_t radius, dx, dy;
    int64_t from_half, to_half; /* see round_add_disc */
    mc__wide length_squared;
    mc__wide reach; /* radius times length, rounded down */
} round_capsule;

/* Along an eighth of the rim the height falls by at most 1 a column, and symmetry gives the
 * rest. */
static void round_measure_disc(uint16_t *centre, ptrdiff_t radius)
{
    for (ptrdiff_t across = 0, half = radius, room = 0; across <= half; across++) {
        centre[half] = centre[-half] = (uint16_t)across;
        centre[across] = centre[-across] = (uint16_t)half;
        /* room = radius^2 - across^2 - half^2 */
        room -= 2 * across + 1;
        ptrdiff_t falls = -(room < 0);
        room += (2 * half - 1) & falls;
        half += falls;
    }
}

static MC_ALWAYS_INLINE void round_paint_disc(mc__brush *brush, int64_t x, int32_t y,
                                              int64_t radius)
{
    uint16_t halves[2 * (ROUND_MOST_RADIUS + MC_PADDING) + 1];
    uint16_t *centre = halves + ROUND_MOST_RADIUS + MC_PADDING;
    mc__stroke stroke = {.shape = MC_STROKE_DISC, .middle = y};
    if (!mc__clip(brush->mask, x - radius, y - radius, 2 * radius + 1, 2 * radius + 1,
                  &stroke.clip))
        return;
    round_measure_disc(centre, (ptrdiff_t)radius);
    stroke.halves = centre + (stroke.clip.left - x);
    mc__brush_stroke(brush, &stroke);
}

/* `*previous` carries the disc's half height from one column to the next, since along most of the
 * rim a few steps from there are quicker than a square root. */
static void round_add_disc(round_span *span, mc_point centre, int64_t radius, int64_t x,
                           int64_t *previous)
{
    int64_t across = x - centre.x, half = *previous;
    if (across < -radius || across > radius)
        return;
    int64_t room = radius * radius - across * across;
    if (half <= radius / 8)
        half = mc__square_root((uint64_t)room);
    while (half * half > room)
        half--;
    while ((half + 1) * (half + 1) <= room)
        half++;
    *previous = half;
    span->top = centre.y - half < span->top ? centre.y - half : span->top;
    span->bottom = centre.y + half > span->bottom ? centre.y + half : span->bottom;
}

/* Keeps the rows y for which slope * (y - origin) + offset >= 0. */
static void round_keep_side(round_span *span, int64_t origin, int64_t slope, mc__wide offset)
{
    int64_t rest;
    if (slope > 0) {
        int64_t top = origin - mc__wide_divide(offset, slope, &rest);
        span->top = top > span->top ? top : span->top;
    } else if (slope < 0) {
        int64_t bottom = origin + mc__wide_divide(offset, -slope, &rest);
        span->bottom = bottom < span->bottom ? bottom : span->bottom;
    } else if (offset.high >> 63) {
        span->top = INT64_MAX;
    }
}

/* A capsule is a slanted rectangle, which four sides bound, and a disc at either end. */
static round_span round_column(round_capsule *c, int64_t x)
{
    round_span span = {INT64_MAX, INT64_MIN};
    if (c->dx || c->dy) {
        round_span body = {INT32_MIN, INT32_MAX};
        mc__wide along = mc__wide_product(c->dx, x - c->from.x);
        mc__wide aside = mc__wide_product(c->dy, x - c->from.x);
        round_keep_side(&body, c->from.y, c->dy, along);
        round_keep_side(&body, c->from.y, -c->dy,
                        mc__wide_add(c->length_squared, mc__wide_negate(along)));
        round_keep_side(&body, c->from.y, -c->dx, mc__wide_add(c->reach, aside));
        round_keep_side(&body, c->from.y, c->dx, mc__wide_add(c->reach, mc__wide_negate(aside)));
        span = body.top <= body.bottom ? body : span;
        round_add_disc(&span, c->to, c->radius, x, &c->to_half);
    }
    round_add_disc(&span, c->from, c->radius, x, &c->from_half);
    return span;
}

static void round_paint_strip(mc__brush *brush, round_capsule *capsule, int32_t left, int32_t count)
{
    int32_t height = brush->mask->height, top[64], bottom[64], first = height, end = 0;
    for (int32_t i = 0; i < count; i++) {
        round_span span = round_column(capsule, left + i);
        top[i] = mc__clamp(span.top, 0, height);
        bottom[i] = mc__clamp(span.bottom + 1, 0, height);
        first = mc__min(first, top[i]);
        end = mc__max(end, bottom[i]);
    }
    uint64_t shape[64] = {0};
    for (int32_t band = first >> 6; band * 64 < end; band++) {
        for (int32_t i = 0; i < count; i++)
            shape[(left & 63) + i] = mc__rows_between(band, top[i], bottom[i]);
        mc__brush_words(brush, band, left, count, shape);
    }
}

static void round_paint_capsule(mc__brush *brush, mc_point from, mc_point to, int64_t radius)
{
    round_capsule c = {.from = from,
                       .to = to,
                       .radius = radius,
                       .dx = (int64_t)to.x - from.x,
                       .dy = (int64_t)to.y - from.y};
    c.length_squared = mc__wide_add(mc__wide_product(c.dx, c.dx), mc__wide_product(c.dy, c.dy));
    c.reach = mc__wide_square_root(mc__wide_multiply(c.length_squared, mc__widen(radius * radius)));
    int32_t left = mc__clamp(mc__min(from.x, to.x) - radius, 0, brush->mask->width);
    int32_t right = mc__clamp(mc__max(from.x, to.x) + radius + 1, 0, brush->mask->width);
    for (; left < right; left = (left | 63) + 1)
        round_paint_strip(brush, &c, left, mc__tile_span(left, right));
}

static MC_ALWAYS_INLINE void round_paint(mc__brush *brush, mc_point from, mc_point to,
                                         int32_t radius)
{
    if (radius < 0)
        return;
    if (from.x == to.x && from.y == to.y && radius <= ROUND_MOST_RADIUS)
        round_paint_disc(brush, from.x, from.y, radius);
    else
        round_paint_capsule(brush, from, to, radius);
}

int64_t mc_mask_fill_capsule(mc_mask *mask, mc_point from, mc_point to, int32_t radius,
                             mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_FILL, NULL);
    round_paint(&brush, from, to, radius);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_carve_capsule(mc_mask *mask, mc_point from, mc_point to, int32_t radius,
                              const mc_mask *spare, mc_rect *changed)
{
    mc__brush brush = mc__brush_start(mask, MC_PAINT_CARVE, spare);
    round_paint(&brush, from, to, radius);
    return mc__brush_finish(&brush, changed);
}

int64_t mc_mask_fill_circle(mc_mask *mask, int32_t x, int32_t y, int32_t radius, mc_rect *changed)
{
    return mc_mask_fill_capsule(mask, (mc_point){x, y}, (mc_point){x, y}, radius, changed);
}

int64_t mc_mask_carve_circle(mc_mask *mask, int32_t x, int32_t y, int32_t radius,
                             const mc_mask *spare, mc_rect *changed)
{
    return mc_mask_carve_capsule(mask, (mc_point){x, y}, (mc_point){x, y}, radius, spare, changed);
}
