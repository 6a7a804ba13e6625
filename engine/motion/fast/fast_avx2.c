/* The short cut's commonest ticks for AVX2, with no branch on the lie of the land or on the length
 * of the move. What they cannot settle goes to plain_contact.h. */
#include "motion/fast/contact.h"
#include "world/boxes_avx.h"

#if MC_KERNELS_X86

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
MC_AVX2 static inline __m256i lanes_rest(const mc__lanes *figures, __m256i columns)
{
    __m256i rests = _mm256_andnot_si256(columns, _mm256_srli_epi32(columns, 1)) &
                    lanes_all(figures->climb_rows);
    return rests & lanes_negative(rests);
}

/* The row that mc__column_ground finds from the bit `rest`, in the form of lanes_row. */
MC_AVX2 static inline __m256i lanes_ground(__m256i columns, __m256i rest)
{
    __m256i rest_down = lanes_negative(rest), under = columns & rest_down;
    __m256i below = _mm256_srli_epi32(under & lanes_negative(under), 1);
    __m256i above = ~(columns | rest_down);
    return lanes_row(_mm256_blendv_epi8(above, below, lanes_are_zero(columns & rest)));
}

/* As mc__column_slope. */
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

/* The lanes where mc__column_may_slide is false. */
MC_AVX2 static inline uint32_t lanes_firm(const mc__lanes *figures, mc__boxes boxes, __m256i rest)
{
    __m256i span = lanes_all(figures->hint_span);
    __m256i steep = _mm256_andnot_si256(_mm256_srlv_epi32(boxes.right, span), boxes.left) |
                    _mm256_andnot_si256(_mm256_srlv_epi32(boxes.left, span), boxes.right);
    return lanes_that_hold(
        lanes_are_zero(steep & _mm256_srlv_epi32(rest, lanes_all(figures->hint_rise))));
}

/* The lanes that are one step from the column to their left, in either direction: the two rests are
 * near enough, and both columns are free at the higher. Nothing blocks the rows in between, since
 * a pixel blocks as many rows as the box is tall, and no step is taller. */
MC_AVX2 static inline uint32_t lanes_joined(const mc__lanes *figures, mc__boxes boxes, __m256i rest)
{
    __m256i to_left = _mm256_alignr_epi8(boxes.middle, boxes.left, 12);
    __m256i other = lanes_rest(figures, to_left);
    __m256i top = _mm256_min_epu32(rest, other), bottom = _mm256_max_epu32(rest, other);
    __m256i near = _mm256_cmpgt_epi32(top, _mm256_srlv_epi32(bottom, lanes_all(figures->wall)));
    return lanes_that_hold(near & lanes_are_zero((boxes.middle | to_left) & top));
}

/* Whether flight_read_jump would give a wish. If not, all that it does is to note the button. */
static MC_ALWAYS_INLINE bool lanes_want_to_jump(const mc_actor *actor, uint32_t buttons)
{
    return (flight_jump_button(buttons) & ~actor->flags) | actor->jump_buffer;
}

MC_AVX2 static inline mc__boxes lanes_look(const mc_controller *controller, mc__plain_view view,
                                           int32_t lane)
{
    return mc__boxes_avx2(view.upper - MC_PLAIN_LOOK - lane, view.stride, view.shift,
                          controller->tuning.width, controller->tuning.height);
}

MC_AVX2 MC_NEVER_INLINE static uint32_t
lanes_walk_slowly(mc_actor *restrict actor, const mc_controller *controller,
                  const mc__plain_window *window, int32_t dx, uint32_t buttons, mc_events *events)
{
    return mc__plain_walk(actor, controller, window, dx, buttons, events);
}

MC_AVX2 static inline uint32_t lanes_walk_on(mc_actor *actor, const mc_controller *controller,
                                             mc__boxes boxes, int32_t lane, int32_t dx,
                                             uint32_t buttons, mc_events *events)
{
    mc__plain_window window;
    window.lane = lane;
    mc__boxes_store(window.columns, boxes);
    /* GCC leaves this out before a call within one file, and later SSE code is then slow. */
    _mm256_zeroupper();
    return lanes_walk_slowly(actor, controller, &window, dx, buttons, events);
}

MC_AVX2 uint32_t mc__plain_walk_avx2(mc_actor *restrict actor, const mc_controller *controller,
                                     mc__plain_view view, mc__plain_input input, mc_events *events)
{
    /* Nothing about the terrain waits for the move, which is worked out beside it. */
    int32_t start = mc__plain_lane(actor);
    mc__boxes boxes = lanes_look(controller, view, start);
    int32_t dx = mc__plain_pace(actor, controller, input);
    uint32_t end = (uint32_t)(start + dx);
    if (MC_UNLIKELY(end >= MC_PLAIN_LANES))
        return MC_DECLINED;
    if (MC_UNLIKELY(lanes_want_to_jump(actor, input.buttons)))
        return lanes_walk_on(actor, controller, boxes, start, dx, input.buttons, events);
    const mc__lanes *figures = &controller->lanes;
    __m256i rest = lanes_rest(figures, boxes.middle);
    int32_t rows[MC_PLAIN_LANES], slopes[MC_PLAIN_LANES];
    _mm256_storeu_si256((void *)rows, lanes_row(rest));
    _mm256_storeu_si256((void *)slopes, lanes_slope(controller, boxes, rest));
    /* A bit for each lane on the way but the leftmost, and then for all of them. */
    uint32_t steps = ((2U << start) - 1) ^ ((2U << end) - 1),
             way = steps | steps >> 1 | 1U << start;
    if (MC_UNLIKELY(rows[start] != LANES_BIAS + MC_PLAIN_ROW ||
                    (steps & ~lanes_joined(figures, boxes, rest)) ||
                    (way & ~lanes_firm(figures, boxes, rest))))
        return lanes_walk_on(actor, controller, boxes, start, dx, input.buttons, events);
    flight_note_jump_button(actor, input.buttons);
    flight_go(actor, dx);
    return mc__plain_stand(actor, controller, rows[end] - LANES_BIAS - MC_PLAIN_ROW, slopes[end], 0,
                           events);
}

/* Whether all that a flying box covers is empty, with the row under that and any ledge to grab. */
MC_AVX2 static inline bool lanes_are_open(const mc_controller *controller, mc__plain_view view,
                                          mc_point move)
{
    const mc_tuning *tuning = &controller->tuning;
    const uint64_t *words = view.upper + (mc__min(move.x, 0) - tuning->ledge_grab);
    const uint64_t *last =
        view.upper + (mc__max(move.x, 0) + tuning->ledge_grab + tuning->width - 4);
    const uint64_t *middle = words + tuning->width - 4;
    __m256i high = avx2_load(last) | avx2_load(middle);
    __m256i low = avx2_load(last + view.stride) | avx2_load(middle + view.stride);
    /* The first loop is as long in every tick, and only a fast move needs the second. */
    for (; words < middle; words += 4) {
        high |= avx2_load(words);
        low |= avx2_load(words + view.stride);
    }
    for (words = middle + 4; MC_UNLIKELY(words < last); words += 4) {
        high |= avx2_load(words);
        low |= avx2_load(words + view.stride);
    }
    uint64_t rows = ((uint64_t)2 << (MC_PLAIN_ROW + tuning->height + mc__max(move.y, 0))) -
                    ((uint64_t)1 << (MC_PLAIN_ROW + mc__min(move.y, 0)));
    return _mm256_testz_si256(avx2_join_words(high, low, view.shift), avx2_all(rows));
}

MC_AVX2 MC_NEVER_INLINE static uint32_t lanes_fly_near(mc_actor *restrict actor,
                                                       const mc_controller *controller,
                                                       mc__plain_view view, mc_point move,
                                                       mc_events *events)
{
    mc__plain_window window;
    window.lane = mc__plain_lane(actor);
    mc__boxes_store(window.columns, lanes_look(controller, view, window.lane));
    return mc__plain_fly(actor, controller, &window, move, 0, events);
}

MC_AVX2 uint32_t mc__plain_fly_avx2(mc_actor *restrict actor, const mc_controller *controller,
                                    mc__plain_view view, mc__plain_input input, mc_events *events)
{
    /* mc__plain_aim without a jump, which is then left to the full tick. */
    if (MC_UNLIKELY(actor->coyote > 0 || controller->tuning.air_jumps > 0) &&
        lanes_want_to_jump(actor, input.buttons))
        return MC_DECLINED;
    mc__plain_steer(actor, controller, input);
    (void)flight_read_jump(actor, controller, input.buttons);
    mc_point move = {mc__subpixel_advance(&actor->remainder_x, actor->speed_x),
                     mc__phase_coast(actor, controller, input.buttons & MC_JUMP)};
    if (MC_UNLIKELY(!mc__plain_is_short(move)))
        return MC_DECLINED;
    if (MC_UNLIKELY(!lanes_are_open(controller, view, move)))
        return lanes_fly_near(actor, controller, view, move, events);
    flight_go(actor, move.x);
    return mc__plain_hover(actor, move.y, 0, events);
}

#endif
