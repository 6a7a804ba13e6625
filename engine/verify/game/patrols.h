/* maskcast's own actor as a game, so that a quest can play it with the patrols on. */
#ifndef MC_PATROLLED_H
#define MC_PATROLLED_H

#include <maskcast/game.h>

#include "verify/task.h"

typedef struct mc__patrolled {
    const mc_level *level;
    mc_play play;
    size_t size; /**< of the part of `play` that the level uses */
} mc__patrolled;

/** A game at the spawn of the task's level, with `patrolled` as its context. */
mc_game mc__patrolled_game(mc__patrolled *patrolled, const mc__task *task);

#endif
