/* The second stage of the search: the pixels that were passed over.
 *
 * From rest, a slight push of the stick takes one ground step at a time and can stop after each.
 * So all the ground that such steps lead to is reachable. With gravity, each new pixel is played.
 * Without, there are millions, so steps are played only where they lead to something new for the
 * search, to make a node. */
#ifndef MC_CREEP_H
#define MC_CREEP_H

#include "verify/search.h"

typedef struct mc__creep {
    int32_t node; /**< the next one to start from */
    mc__pool steps;
    int32_t step; /**< the next one to go on from */
} mc__creep;

/** Does a piece of the work; false when none is left. All zeroes is the start. */
bool mc__creep_advance(mc__creep *creep, mc__search *search);
void mc__creep_close(mc__creep *creep);

#endif
