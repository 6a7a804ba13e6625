/* Grenades: free bodies that bounce, and then blast a crater. */
#ifndef DEMO_GRENADES_H
#define DEMO_GRENADES_H

#include "sim/game.h"

#define GRENADE_FUSE 100

/** Lobs a grenade from the actor towards `target`; false when too many are in the air. */
bool grenades_throw(game *g, vec target);
void grenades_tick(game *g);

#endif
