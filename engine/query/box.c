/* Boxes: tests, and sweeps along an axis. */
#include <maskcast/query.h>

#include "mask/kernels_avx.h"
#include "query/scan.h"

mc_rect mc_rect_intersection(mc_rect a, mc_rect b)
{
    int32_t x = mc__max(a.x, b.x), y = mc__max(a.y, b.y);
    int32_t w = mc__min(mc__clamp((int64_t)a.x + a.w - x, 0, INT32_MAX),
                        mc__clamp((int64_t)b.x + b.w - x, 0, INT32_MAX));
    int32_t h = mc__min(mc__clamp((int64_t)a.y + a.h - y, 0, INT32_MAX),
                        mc__clamp((int64_t)b.y + b.h - y, 0, INT32_MAX));
    return w > 0 && h > 0 ? (mc_rect){x, y, w, h} : (mc_rect){0};
}

bool mc_rect_overlaps(mc_rect a, mc_rect b)
{
    return mc_rect_intersection(a, b).w > 0;
}

/* Whether an area is one read of the kernels, as an actor and its move nearly always are. Taken as
 * unsigned, a negative number fails the same comparison as one that is too large. */
static MC_ALWAYS_INLINE bool box_is_one_read(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                             int32_t h)
{
    return (uint32_t)h - 1 < 64 && (uint32_t)y < (uint32_t)mask->height &&
           (uint64_t)(uint32_t)x + ((uint32_t)w - 1) < (uint32_t)mask->width;
}

/* The word of a pixel in the mask. As unsigned numbers, the coordinates need no widening. */
static MC_ALWAYS_INLINE const uint64_t *box_word(const mc_mask *mask, int32_t x, int32_t y)
{
    return mask->words + (ptrdiff_t)((uint32_t)y >> 6) * mask->stride + (uint32_t)x;
}

static MC_ALWAYS_INLINE uint64_t box_rows(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                          int32_t h)
{
    return mask->kernels->gather(box_word(mask, x, y), mc__stride_for(mask, y, h), w, y & 63);
}

static MC_ALWAYS_INLINE uint64_t box_columns(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                             int32_t h)
{
    return mask->kernels->columns(box_word(mask, x, y), mc__stride_for(mask, y, h), w, y & 63,
                                  UINT64_MAX >> (-h & 63));
}

static MC_NEVER_INLINE bool box_overlaps_anywhere(const mc_mask *mask, mc_rect rect)
{
    mc__clip_rect clip;
    return mc__clip(mask, rect.x, rect.y, rect.w, rect.h, &clip) && mc__first_row(mask, &clip) >= 0;
}

bool mc_mask_overlaps_rect(const mc_mask *mask, mc_rect rect)
{
    if (!box_is_one_read(mask, rect.x, rect.y, rect.w, rect.h))
        return box_overlaps_anywhere(mask, rect);
    return mask->kernels->any(box_word(mask, rect.x, rect.y), mc__stride_for(mask, rect.y, rect.h),
                              rect.w, rect.y & 63, rect.h);
}

/* A sweep scans the box and its path as one area. Solid within the box makes the distance negative,
 * which counts as 0. */
typedef enum box_way {
    BOX_DOWN,
    BOX_UP,
    BOX_RIGHT,
    BOX_LEFT
} box_way;

/* The box comes in parts because GCC passes a struct on through memory, and stalls on it. */
static MC_NEVER_INLINE int32_t box_sweep_anywhere(const mc_mask *mask, int32_t x, int32_t y,
                                                  int32_t w, int32_t h, int32_t limit, box_way way)
{
    limit = mc__max(limit, 0);
    bool upright = way == BOX_DOWN || way == BOX_UP, forward = way == BOX_DOWN || way == BOX_RIGHT;
    int64_t wider = upright ? 0 : limit, taller = upright ? limit : 0;
    mc__clip_rect clip;
    if (w < 1 || h < 1 ||
        !mc__clip(mask, x - (forward ? 0 : wider), y - (forward ? 0 : taller), w + wider,
                  h + taller, &clip))
        return limit;
    int64_t solid = upright
                        ? (forward ? mc__first_row(mask, &clip) : mc__last_row(mask, &clip))
                        : (forward ? mc__first_column(mask, &clip) : mc__last_column(mask, &clip));
    int64_t start = upright ? y : x, size = upright ? h : w;
    return solid < 0 ? limit
                     : mc__clamp(forward ? solid - start - size : start - solid - 1, 0, limit);
}

#if MC_KERNELS_X86
MC_AVX2 static inline uint64_t box_or(const uint64_t *words, int32_t w)
{
    return avx2_or_lanes(avx2_or_words(words, w));
}

/* The next two are long sweeps of a box that is one read, in a mask of under 64 bands. Where the
 * solid lies cannot be guessed, so they have no branch on it: they read both the box's band and the
 * next that its columns occupy, or else the empty band past the edge. */
MC_AVX2 static inline int32_t box_drop(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                       int32_t h, int32_t limit)
{
    uint64_t bands = box_or(mask->occupied + x, w) & ~(uint64_t)1 << (y >> 6);
    int32_t next = mc__lowest_bit(bands | (uint64_t)1 << mask->bands);
    uint64_t near = box_or(mc__band(mask, y >> 6) + x, w) >> (y & 63);
    uint64_t far = box_or(mc__band(mask, next) + x, w), beyond = 0 - (uint64_t)!near;
    uint64_t rows = near | (far & beyond);
    int32_t gap =
        ((next * 64 - y) & (int32_t)beyond) + mc__lowest_bit(rows | (uint64_t)1 << 63) - h;
    return mc__min(mc__max(gap, 0) | (INT32_MAX & -(int32_t)!rows), limit);
}

MC_AVX2 static inline int32_t box_rise(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                       int32_t h, int32_t limit)
{
    int32_t last = mc__min(y + h, mask->height) - 1;
    uint64_t bands = box_or(mask->occupied + x, w) & ~(UINT64_MAX << (last >> 6));
    int32_t next = mc__highest_bit(bands * 2 + 1) - 1;
    uint64_t near = box_or(mc__band(mask, last >> 6) + x, w) << (~last & 63);
    uint64_t far = box_or(mc__band(mask, next) + x, w), beyond = 0 - (uint64_t)!near;
    uint64_t rows = near | (far & beyond);
    int32_t row =
        last - 63 + ((next * 64 + 63 - last) & (int32_t)beyond) + mc__highest_bit(rows | 1);
    return mc__min(mc__max(y - row - 1, 0) | (INT32_MAX & -(int32_t)!rows), limit);
}

MC_AVX2 static int32_t box_drop_avx2(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                     int32_t h, int32_t limit)
{
    return box_drop(mask, x, y, w, h, limit);
}

MC_AVX2 static int32_t box_rise_avx2(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                     int32_t h, int32_t limit)
{
    return box_rise(mask, x, y, w, h, limit);
}
#endif

/* A long sweep up or down, of a box that is one read. */
static MC_NEVER_INLINE int32_t box_sweep_far(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                             int32_t h, int32_t limit, bool down)
{
    int32_t row = down ? mc__row_below(mask, x, w, y, mc__min(limit, MC_MAX_SIDE) + y + h - 1)
                       : mc__row_above(mask, x, w, mc__min(y + h, mask->height) - 1, y - limit);
    return row < 0 ? limit : mc__min(mc__max(down ? row - y - h : y - row - 1, 0), limit);
}

static MC_ALWAYS_INLINE int32_t box_sweep(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                          int32_t h, int32_t limit, box_way way)
{
    bool upright = way == BOX_DOWN || way == BOX_UP, forward = way == BOX_DOWN || way == BOX_RIGHT;
    int32_t size = upright ? h : w;
    if (limit < 0 || !box_is_one_read(mask, x, y, w, h))
        return box_sweep_anywhere(mask, x, y, w, h, limit, way);
    if (upright && (limit > 63 - h || (!forward && limit > y))) {
#if MC_KERNELS_X86
        if (mask->bands < 64 && mask->kernels->avx2)
            return (forward ? box_drop_avx2 : box_rise_avx2)(mask, x, y, w, h, limit);
#endif
        return box_sweep_far(mask, x, y, w, h, limit, forward);
    }
    if (!upright && (limit > 63 - w || limit > (forward ? mask->width - x - w : x)))
        return box_sweep_anywhere(mask, x, y, w, h, limit, way);
    int32_t length = size + limit, back = forward ? 0 : limit;
    uint64_t solid = upright ? box_rows(mask, x, y - back, w, length)
                             : box_columns(mask, x - back, y, length, h);
    /* A made-up solid line just past the end of the path stands for the limit. */
    if (forward)
        return mc__max(mc__lowest_bit(solid | (uint64_t)1 << length) - size, 0);
    return mc__max(63 - mc__highest_bit((solid * 2 + 1) << (63 - length)) - size, 0);
}

int32_t mc_mask_sweep_down(const mc_mask *mask, mc_rect box, int32_t limit)
{
    return box_sweep(mask, box.x, box.y, box.w, box.h, limit, BOX_DOWN);
}

int32_t mc_mask_sweep_up(const mc_mask *mask, mc_rect box, int32_t limit)
{
    return box_sweep(mask, box.x, box.y, box.w, box.h, limit, BOX_UP);
}

int32_t mc_mask_sweep_right(const mc_mask *mask, mc_rect box, int32_t limit)
{
    return box_sweep(mask, box.x, box.y, box.w, box.h, limit, BOX_RIGHT);
}

int32_t mc_mask_sweep_left(const mc_mask *mask, mc_rect box, int32_t limit)
{
    return box_sweep(mask, box.x, box.y, box.w, box.h, limit, BOX_LEFT);
}
