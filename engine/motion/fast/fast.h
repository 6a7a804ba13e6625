/* The fast tick: the platformer's twin for the ticks in which little happens.
 *
 * It takes a move through open air and, with AVX2, a walk over terrain or along a level one-way
 * platform. It gives the same bits as the full tick, or else MC_DECLINED, having changed
 * nothing but the actor. */
#ifndef MC_FAST_H
#define MC_FAST_H

#include "motion/controller.h"

/** Sets `fast_ticks`, to NULL for a controller that they do not support. */
void mc__choose_fast_ticks(mc_controller *controller, bool avx2);

#endif
