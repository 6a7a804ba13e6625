/* Traps: places that the search has reached, and from which a bound reaches no goal.
 *
 * Softlocks, where not even death is a way out, are looked for first, since one may lie inside a
 * dead end. If there is none on the ground, places in the air and on lifts are tried too, as the
 * actor may never land again. */
#ifndef MC_TRAPS_H
#define MC_TRAPS_H

#include "verify/actor/explorer.h"

/** Of each kind. */
#define MC_MAX_TRAPS 32

typedef struct mc__trap {
    bool softlock;
    int32_t node;   /**< a state inside it */
    mc_rect ground; /**< the bounds of the positions where the actor can then walk */
    int32_t door;   /**< one that stays shut in its way, or -1 */
} mc__trap;

typedef struct mc__traps {
    mc__trap found[2 * MC_MAX_TRAPS];
    int32_t count;
    mc__tile_map ground; /**< of them all */

    enum {
        MC_PASS_SOFTLOCKS,
        MC_PASS_ALOFT,
        MC_PASS_DEAD_ENDS,
        MC_PASSES
    } pass;
    int32_t count_before;
    int32_t key_set, place;
    /** For the set of keys at hand: ground with a way out, and ground in a known trap. */
    mc__tile_map exits, inside;
    /** NULL, or where no way out was found. The places may show one there by mistake, so the first
     *  one near it is followed to a goal, for each set of keys. */
    const mc_point *suspect;
    bool suspect_tried, at_suspect;
    bool flooding;
    mc__bound bound;
} mc__traps;

/** Does a piece of the work; false when none is left. All zeroes is the start. */
bool mc__traps_advance(mc__traps *traps, mc__explorer *explorer);
bool mc__traps_have_softlock(const mc__traps *traps);
void mc__traps_close(mc__traps *traps);

#endif
