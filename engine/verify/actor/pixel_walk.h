/* The second stage of the search: the pixels that were passed over.
 *
 * From rest, a slight push of the stick takes one ground step at a time and can stop after each.
 * So all the ground that such steps lead to is reachable. With gravity, each new pixel is played.
 * Without, there are millions, so steps are played only where they lead to something new for the
 * search, to make a node. */
#ifndef MC_PIXEL_WALK_H
#define MC_PIXEL_WALK_H

#include "verify/actor/explorer.h"

typedef struct mc__pixel_walk {
    int32_t node;   /**< the next one to start from */
    int32_t moving; /**< the same for those that must first stop, which come last */
    mc__pool steps;
    int32_t step; /**< the next one to go on from */
} mc__pixel_walk;

/** Does a piece of the work; false when none is left. All zeroes is the start. */
bool mc__pixel_walk_advance(mc__pixel_walk *walk, mc__explorer *explorer);
void mc__pixel_walk_close(mc__pixel_walk *walk);

#endif
