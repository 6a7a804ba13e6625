/* Tightening: bounds that take more care, for what the search cannot reach. The first is quick and
 * leaves little, so these are made only when they are needed. */
#ifndef MC_TIGHTEN_H
#define MC_TIGHTEN_H

#include "verify/actor/corridor.h"

typedef struct mc__tightening {
    mc__bound bound;
    uint8_t *tiles;
    mc__corridor corridor; /**< made first, to show where speed matters */
    bool begun;            /**< the bound */
    bool refined, remade;  /**< what has been tried */
} mc__tightening;

/** Starts the next that may help; false if there is none. All zeroes is the start. With `whole`, it
 *  is worth going over the whole level again. */
bool mc__tightening_begin(mc__tightening *tightening, const mc__explorer *explorer, bool whole);
/** Does a piece of the work; false when none is left. */
bool mc__tightening_advance(mc__tightening *tightening, const mc__explorer *explorer);
/** Puts a complete one to use, and drops any other. `bound` is the explorer's. */
void mc__tightening_end(mc__tightening *tightening, mc__explorer *explorer, mc__bound *bound);
void mc__tightening_close(mc__tightening *tightening, mc__budget *budget);

#endif
