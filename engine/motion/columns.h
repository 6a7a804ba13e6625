/* Reading plain ground from columns of 32 positions, in which a bit says that one is blocked. */
#ifndef MC_COLUMNS_H
#define MC_COLUMNS_H

#include "mask/bits.h"
#include "motion/controller.h"

/** How far below `row` the ground is: upwards if that row is blocked, and otherwise downwards.
 *  Without any, it is past the column's end. */
static MC_ALWAYS_INLINE int32_t mc__column_ground(uint64_t column, int32_t row)
{
    uint64_t rests = ~column & column >> 1, above = ((uint64_t)1 << row) - 1;
    int32_t up = mc__highest_bit((rests & above) << 1 | 1) - 1;
    int32_t down = mc__lowest_bit((rests & ~above) | (uint64_t)1 << 63);
    return (down ^ ((up ^ down) & -(int32_t)(column >> row & 1))) - row;
}

/** Whether a box can rise from `row` to `top`; true where that is no higher. */
static MC_ALWAYS_INLINE bool mc__column_has_headroom(uint32_t column, int32_t row, int32_t top)
{
    return !((column & ((1U << row) - 1)) >> top);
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
