/* Refining a bound where something is in doubt, without going over the whole level again.
 *
 * A second bound starts from all that the first has in a ring of tiles round that region, and is
 * followed with every care inside it. Whatever gets into the region has come through the ring, by a
 * link or from the start. So what the second bound lacks there can be taken out of the first. */
#ifndef MC_REFINE_H
#define MC_REFINE_H

#include "verify/bound/bound.h"

/** Whether a complete bound can be refined. */
bool mc__can_refine(const mc__bound *bound);
/** Starts `second` for the tiles that are MC_TILE_IN_DOUBT, and marks their ring in `tiles`.
 *  See mc__care for `worth`. */
void mc__refine_begin(mc__bound *second, const mc__bound *bound, uint8_t *tiles,
                      const mc__air_sets *worth);
/** Once `second` is complete. The states in the air stay as they are. */
void mc__refine_finish(mc__bound *bound, const mc__bound *second);

#endif
