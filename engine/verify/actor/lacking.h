/* What the search lacks: the targets and the floor that the bound allows and play has not shown. */
#ifndef MC_LACKING_H
#define MC_LACKING_H

#include "verify/actor/explorer.h"

/** Lists it, anew if the explorer has been given another bound. */
void mc__list_lacking(mc__explorer *explorer);

/** In the column that holds a position: the ground that a set of keys has not stood on. Where a
 *  lift is in sight, only floor counts until the last round. */
uint64_t mc__lacking_ground(const mc__explorer *explorer, int32_t key_set, mc_point at);
/** The targets that it lacks, with the keys that it does not hold and links that it has not taken.
 */
void mc__lacking_targets(const mc__explorer *explorer, int32_t key_set, uint32_t *targets);
/** Whether any of that, or a lift that it has not been on, is about a leap from a position. */
bool mc__lacks_anything_near(mc__explorer *explorer, int32_t key_set, mc_point at);

/** MC_TILE_ bits for each tile: all near what is lacking is in doubt, and has inertia where it is
 *  near what has been stood on too. Give it back to the budget. NULL without memory. */
uint8_t *mc__tiles_in_doubt(const mc__explorer *explorer);

#endif
