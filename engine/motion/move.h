/* One axis of the move call, which free bodies share. */
#ifndef MC_MOVE_PRIVATE_H
#define MC_MOVE_PRIVATE_H

#include <maskcast/move.h>

#include "world/view.h"

/** Takes the free box of `move` along one axis, adds to its sides and to what it has touched, and
 *  returns what was hit. */
int32_t mc__move_along(const mc__view *view, mc_move *move, int32_t dx, int32_t dy,
                       uint32_t blocking);

#endif
