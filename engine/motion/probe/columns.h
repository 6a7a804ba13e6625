/* Reading plain ground from columns of 32 positions, in which a bit says that one is blocked. */
#ifndef MC_COLUMNS_H
#define MC_COLUMNS_H

#include "base/bits.h"
#include "motion/controller.h"

/** How many positions from `row` downwards (1) or upwards (-1) are `blocked` or free; at most
 *  `limit`, and that many must be in the column. */
static MC_ALWAYS_INLINE int32_t mc__column_run(uint32_t column, int32_t row, int32_t down,
                                               bool blocked, int32_t limit)
{
    uint64_t ends = column ^ (blocked ? UINT32_MAX : 0);
    if (down > 0)
        return mc__lowest_bit(ends >> row | (uint64_t)1 << (limit & 63));
    return 63 - mc__highest_bit(ends << (63 - row) | (uint64_t)1 << ((63 - limit) & 63));
}

/** How far below `row` the ground is: upwards if that row is blocked, and otherwise downwards.
 *  Without any, it is past the column's end. */
static MC_ALWAYS_INLINE int32_t mc__column_ground(uint64_t column, int32_t row)
{
    int32_t free = mc__lowest_bit((column | (uint64_t)1 << 63) >> row);
    int32_t blocked = 63 - mc__highest_bit(~(column << (63 - row)) | 1);
    return free - blocked - (blocked == 0);
}

/** Whether a box can rise from `row` to `top`; true where that is no higher. */
static MC_ALWAYS_INLINE bool mc__column_has_headroom(uint32_t column, int32_t row, int32_t top)
{
    return !((column & ((1U << row) - 1)) >> top);
}

/** A slope from the depths of the ground to the left and to the right, which count when they are
 *  less than `far`. Beside a wall or a cliff, the other side speaks for both. */
static inline int32_t mc__slope_between(int32_t left, int32_t right, int32_t far)
{
    int32_t has_left = mc__abs(left) < far, has_right = mc__abs(right) < far;
    return (right * has_right - left * has_left) * (2 - (has_left & has_right));
}

static MC_ALWAYS_INLINE int32_t mc__column_slope(const mc_controller *controller,
                                                 const uint32_t *column, int32_t row)
{
    return mc__slope_between(mc__column_ground(column[-MC_SLOPE_RUN / 2], row),
                             mc__column_ground(column[MC_SLOPE_RUN / 2], row),
                             controller->slope_far);
}

/** False if a box that rests on `row` of `*column` surely does not slide off. */
static MC_ALWAYS_INLINE bool mc__column_may_slide(const mc_controller *controller,
                                                  const uint32_t *column, int32_t row)
{
    uint32_t left = column[-controller->reach], right = column[controller->reach];
    int32_t span = 2 * controller->hint - 1;
    return ((left & ~right >> span) | (right & ~left >> span)) >> (row - controller->hint + 1) & 1;
}

#endif
