/* The proof that there is no softlock.
 *
 * From any state, the player can drop from a ledge or a ladder and let go of the buttons. The run
 * then ends, or the actor comes to stand on quiet ground, or it goes round a loop. All of that lies
 * inside the bound. So it is enough to play a way out from each piece of the bound's quiet ground
 * and from each loop. A way may end at rest on ground that has had its own.
 *
 * It takes an analogue stick to step one pixel, and to face right without moving, as the actor does
 * in all the states that are played from. */
#ifndef MC_FREEDOM_H
#define MC_FREEDOM_H

#include "verify/traps/escape.h"

typedef enum {
    MC_FREEDOM_GROUND,
    MC_FREEDOM_LISTING, /**< the loops */
    MC_FREEDOM_LOOPS,
    MC_FREEDOM_PROVED,
    MC_FREEDOM_NO_WAY,  /**< none was found from somewhere, which may be a trap */
    MC_FREEDOM_UNPROVED /**< for any other cause */
} mc__freedom_stage;

typedef struct mc__freedom {
    mc__freedom_stage stage;
    mc__havens havens;
    mc__loops loops;
    mc__escape escape;
    bool escaping;
    int32_t column; /**< the next one of the case's ground, counted through all the tiles */
    mc__pool hints; /**< ground that is near a way out, and so is tried first */
    int32_t hint_count;
    int32_t crept, loop; /**< the next loop to creep from, and to escape from */
} mc__freedom;

/** NULL without memory. */
mc__freedom *mc__freedom_create(const mc__bound *bound);
/** Does a piece of the work; false once the stage is one of the last three. */
bool mc__freedom_advance(mc__freedom *freedom);
void mc__freedom_destroy(mc__freedom *freedom);

#endif
