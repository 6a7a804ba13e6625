/* A walk over terrain in AVX2: the twin of platformer_step and platformer_slope, with no branch on
 * the lie of the land or on the length of the move.
 *
 * It sees 16 columns of 32 positions, a bit for each that is blocked. The middle eight are the
 * lanes of a vector, and the actor starts in row LANES_ROW of one of them. It may come to rest up
 * to LANES_CLIMB rows from there, in any lane: all that the rules then look at is in sight too.
 *
 *     . . . . 0 1 2 3 4 5 6 7 . . . .
 *     look    lanes           look     */
#ifndef MC_LANES_H
#define MC_LANES_H

#include "mask/layout.h"
#include "motion/controller.h"
#include "world/boxes_avx.h"
#include "world/world.h"

#define LANES_ROW 16
#define LANES_CLIMB 7
#define LANES_DEPTH (LANES_ROW - LANES_CLIMB) /**< rows in sight over and under every rest */
#define LANES_LOOK (MC_SLOPE_RUN / 2)
#define LANES (MC_BOX_COLUMNS - 2 * LANES_LOOK)

/** What a walk comes to. */
typedef struct lanes_walk {
    int32_t dx, dy, slope;
    bool stopped; /**< by a wall */
} lanes_walk;

static inline bool lanes_suit(const mc_controller *controller)
{
    const mc_tuning *tuning = &controller->tuning;
    return controller->slope_look == LANES_LOOK && controller->slope_far < LANES_DEPTH &&
           tuning->step_height <= mc__min(LANES_DEPTH, tuning->height) &&
           tuning->width > MC_PADDING / 2;
}

#if MC_KERNELS_X86

/** The lane to start in, so that a move at about this speed ends in one too. Near a side of the map
 *  it keeps the sight within a mask's padding, and past that it is no lane. */
static inline int32_t lanes_start(const mc_world *world, mc_rect box, mc_fixed speed)
{
    int32_t lane = (LANES / 2 - 1 - (speed >> 17)) & (LANES - 1);
    int32_t left = MC_PADDING - LANES_LOOK + box.x,
            right = LANES - 1 + LANES_LOOK - MC_PADDING - (world->width - box.x - box.w);
    return mc__max(mc__min(lane, left), right);
}

/* A float's exponent is the index of its highest bit, plus this. */
#define LANES_BIAS 127

MC_AVX2 static inline __m256i lanes_all(int32_t value)
{
    return _mm256_set1_epi32(value);
}

MC_AVX2 static inline __m256i lanes_negative(__m256i lanes)
{
    return _mm256_sub_epi32(_mm256_setzero_si256(), lanes);
}

MC_AVX2 static inline __m256i lanes_are_zero(__m256i lanes)
{
    return _mm256_cmpeq_epi32(lanes, _mm256_setzero_si256());
}

MC_AVX2 static inline uint32_t lanes_that_hold(__m256i conditions)
{
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(conditions));
}

/* The highest bit's index plus LANES_BIAS, and 0 for no bit. At most 24 bits may lie between the
 * highest and the lowest, or the float is rounded. */
MC_AVX2 static inline __m256i lanes_row(__m256i bits)
{
    return _mm256_srli_epi32(_mm256_castps_si256(_mm256_cvtepi32_ps(bits)), 23);
}

/* The bit of the first row within the climb that rests on solid, or none. */
MC_AVX2 static inline __m256i lanes_rest(__m256i columns)
{
    __m256i rests = _mm256_andnot_si256(columns, _mm256_srli_epi32(columns, 1)) &
                    lanes_all(((2 << 2 * LANES_CLIMB) - 1) << (LANES_ROW - LANES_CLIMB));
    return rests & lanes_negative(rests);
}

/* The row of the ground, in the form of lanes_row: upwards from the bit `rest` if that is blocked,
 * and otherwise downwards. */
MC_AVX2 static inline __m256i lanes_ground(__m256i columns, __m256i rest)
{
    __m256i rest_down = lanes_negative(rest), under = columns & rest_down;
    __m256i below = _mm256_srli_epi32(under & lanes_negative(under), 1);
    __m256i above = ~(columns | rest_down);
    return lanes_row(_mm256_blendv_epi8(above, below, lanes_are_zero(columns & rest)));
}

/* As platformer_slope. */
MC_AVX2 static inline __m256i lanes_slope(const mc_controller *controller, mc__boxes boxes,
                                          __m256i rest)
{
    __m256i row = lanes_row(rest), far = lanes_all(controller->slope_far);
    __m256i left = _mm256_sub_epi32(lanes_ground(boxes.left, rest), row);
    __m256i right = _mm256_sub_epi32(lanes_ground(boxes.right, rest), row);
    __m256i has_left = _mm256_cmpgt_epi32(far, _mm256_abs_epi32(left));
    __m256i has_right = _mm256_cmpgt_epi32(far, _mm256_abs_epi32(right));
    __m256i slope = _mm256_sub_epi32(right & has_right, left & has_left);
    return _mm256_add_epi32(slope, _mm256_andnot_si256(has_left & has_right, slope));
}

/* The lanes that surely do not slide. To be steep, the ground must rise by half of `steep` within
 * LANES_LOOK on one side, and drop by as much on the other. */
MC_AVX2 static inline uint32_t lanes_firm(const mc_controller *controller, mc__boxes boxes,
                                          __m256i rest)
{
    int32_t half = (controller->steep + 1) >> 1;
    __m256i span = lanes_all(2 * half - 1);
    __m256i steep = _mm256_andnot_si256(_mm256_srlv_epi32(boxes.right, span), boxes.left) |
                    _mm256_andnot_si256(_mm256_srlv_epi32(boxes.left, span), boxes.right);
    return lanes_that_hold(lanes_are_zero(steep & _mm256_srlv_epi32(rest, lanes_all(half - 1))));
}

/* The lanes that are one step from the column to their left, in either direction: the two rests are
 * near enough, and both columns are free at the higher. Nothing blocks the rows in between, since
 * a pixel blocks as many rows as the box is tall, and no step is taller. */
MC_AVX2 static inline uint32_t lanes_joined(const mc_controller *controller, mc__boxes boxes,
                                            __m256i rest)
{
    __m256i to_left = _mm256_alignr_epi8(boxes.middle, boxes.left, 12);
    __m256i other = lanes_rest(to_left);
    __m256i top = _mm256_min_epu32(rest, other), bottom = _mm256_max_epu32(rest, other);
    __m256i near = _mm256_cmpgt_epi32(
        top, _mm256_srlv_epi32(bottom, lanes_all(controller->tuning.step_height + 1)));
    return lanes_that_hold(near & lanes_are_zero((boxes.middle | to_left) & top));
}

/** Whether a mask has pixels in a rectangle that is at most 64 rows tall. */
MC_AVX2 static inline bool lanes_meet(const mc_mask *mask, int32_t x, int32_t y, int32_t w,
                                      int32_t h)
{
    __m256i rows = avx2_or_columns(mc__band(mask, y >> 6) + x, mask->stride, w, y & 63);
    return !_mm256_testz_si256(rows, avx2_all(UINT64_MAX >> (-h & 63)));
}

MC_AVX2 MC_NEVER_INLINE static bool lanes_meet_tall(const mc_mask *mask, int32_t x, int32_t y,
                                                    int32_t w, int32_t h)
{
    for (; h > 0; y += 64, h -= 64)
        if (lanes_meet(mask, x, y, w, mc__min(h, 64)))
            return true;
    return false;
}

MC_AVX2 static inline mc__boxes lanes_slice(const mc_mask *terrain, int32_t left, int32_t top,
                                            int32_t width, int32_t height)
{
    return mc__boxes_avx2(mc__band(terrain, top >> 6) + left, terrain->stride, top & 63, width,
                          mc__min(height, MC_BOX_TALLEST));
}

/* All ones in each of eight columns from `left` on that is not from 0 to `last`. */
MC_AVX2 static inline __m256i lanes_walled(int32_t left, int32_t last)
{
    __m256i x = _mm256_add_epi32(lanes_all(left), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    return _mm256_srai_epi32(x | _mm256_sub_epi32(lanes_all(last), x), 31);
}

/* The columns in sight, a slice of the box's height at a time, and the map's side walls. */
MC_AVX2 static inline mc__boxes lanes_look(const mc_world *world, mc_rect sight, int32_t width,
                                           int32_t height)
{
    const mc_mask *terrain = world->layers[0];
    int32_t upper = mc__max(height - MC_BOX_TALLEST, 0);
    mc__boxes all = lanes_slice(terrain, sight.x, sight.y + upper, width, height);
    /* The upper part of a tall box is mostly in the open. */
    if (MC_UNLIKELY(upper > 0) &&
        lanes_meet_tall(terrain, sight.x, sight.y, sight.w, upper + 2 * LANES_ROW - 1)) {
        for (int32_t done = 0; done < upper; done += MC_BOX_TALLEST) {
            mc__boxes slice = lanes_slice(terrain, sight.x, sight.y + done, width, upper - done);
            all = (mc__boxes){all.left | slice.left, all.middle | slice.middle,
                              all.right | slice.right};
        }
    }
    if (MC_LIKELY((sight.x | (world->width - sight.x - sight.w)) >= 0) ||
        world->sides != MC_EDGE_WALL)
        return all;
    return (mc__boxes){all.left | lanes_walled(sight.x, world->width - width),
                       all.middle | lanes_walled(sight.x + 4, world->width - width),
                       all.right | lanes_walled(sight.x + 8, world->width - width)};
}

/* A bit for each lane that a walk from `start` to `end` steps into or out of on its left. */
static inline uint32_t lanes_steps(int32_t start, int32_t end)
{
    return ((2U << start) - 1) ^ ((2U << end) - 1);
}

/** Walks `walk->dx` from the lane `start` to another. False if the walker may slide or leave the
 *  ground. */
MC_AVX2 static inline bool lanes_go(const mc_controller *controller, const mc_world *world,
                                    mc_rect sight, int32_t start, lanes_walk *walk)
{
    mc__boxes boxes = lanes_look(world, sight, controller->tuning.width, controller->tuning.height);
    __m256i rest = lanes_rest(boxes.middle);
    int32_t rows[LANES], slopes[LANES], end = start + walk->dx;
    _mm256_storeu_si256((void *)rows, lanes_row(rest));
    _mm256_storeu_si256((void *)slopes, lanes_slope(controller, boxes, rest));
    if (MC_UNLIKELY(rows[start] != LANES_BIAS + LANES_ROW))
        return false;
    uint32_t gaps = lanes_steps(start, end) & ~lanes_joined(controller, boxes, rest);
    if (MC_UNLIKELY(gaps)) {
        /* The walk ends before the first gap, which must be a wall: blocked for a step and more. */
        uint32_t columns[LANES];
        _mm256_storeu_si256((void *)columns, boxes.middle);
        end = walk->dx > 0 ? mc__lowest_bit(gaps) - 1 : mc__highest_bit(gaps);
        int32_t row = rows[end] - LANES_BIAS;
        if (row < 0 || mc__bits_between(row - controller->tuning.step_height, row + 1) &
                           ~columns[end + mc__sign(walk->dx)])
            return false;
        walk->stopped = true;
    }
    uint32_t steps = lanes_steps(start, end);
    walk->dx = end - start;
    walk->dy = rows[end] - LANES_BIAS - LANES_ROW;
    walk->slope = slopes[end];
    return !((steps | steps >> 1 | 1U << start) & ~lanes_firm(controller, boxes, rest));
}
#endif

#endif
