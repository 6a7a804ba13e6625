/* The order in which the explorer tries things. Each stage runs only while something is undecided,
 * and whatever it gains goes back to the first. */
#ifndef MC_STAGES_H
#define MC_STAGES_H

#include "verify/actor/exhaustive.h"
#include "verify/actor/pixel_walk.h"

typedef struct mc__stages {
    mc__pixel_walk pixel_walk;
    mc__exhaustive exhaustive;
} mc__stages;

/** Does a piece of the work; false when none is left in this round. All zeroes is the start. */
bool mc__stages_advance(mc__stages *stages, mc__explorer *explorer);
/** Starts the next round; false if there is none. */
bool mc__stages_widen(mc__stages *stages, mc__explorer *explorer);
void mc__stages_close(mc__stages *stages);

#endif
