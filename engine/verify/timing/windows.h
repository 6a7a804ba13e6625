/* Windows. A move has the window w if a whole w by w square of its two times ends well: at the
 * goal, or on a ledge that is known to lead there. */
#ifndef MC_WINDOWS_H
#define MC_WINDOWS_H

#include "verify/timing/moves.h"

/** Looks for the widest window of a move from `least` to `most`, where `least` is a power of two.
 *  It is 0 if there is none, and otherwise the move's `corner` is set. */
int32_t mc__widest_window(mc__timed_moves *moves, int32_t index, int32_t goal, int32_t least,
                          int32_t most);
/** The times in the middle of a move's window. */
mc_point mc__window_middle(const mc__timed_moves *moves, const mc__timed_move *move);
/** The MC_MISS_ value of a move's window. `trapped` is a bit map of ground, or all zeroes. */
int32_t mc__window_miss(mc__timed_moves *moves, int32_t index, const mc__tile_map *trapped);

#endif
