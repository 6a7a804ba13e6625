/* Pits for small levels. Each is about as deep as what is in it can get the actor out of, so that a
 * pixel decides whether it is a trap. */
#ifndef TESTS_PITS_H
#define TESTS_PITS_H

#include "verify/draft.h"

/** Digs a pit `width` wide from the column `x`. It may use 5 columns more on its right. */
typedef void pit_maker(draft *d, int32_t x, int32_t width);

pit_maker pit_plain, pit_with_slopes, pit_with_spring, pit_with_lift, pit_with_lifts,
    pit_under_ferry, pit_with_door, pit_with_ladder, pit_with_water, pit_with_ice, pit_with_belts,
    pit_with_links, pit_with_walls, pit_with_roof, pit_with_grant;

#endif
