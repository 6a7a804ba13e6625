/* A scene made into a level, and a run of it. */
#ifndef TESTS_MOTION_GAME_H
#define TESTS_MOTION_GAME_H

#include "support/scene.h"

typedef struct game {
    mc_level *level;
    mc_play play;
} game;

/** Takes over the scene, and adds settings as "section.key=value". */
#define game_from(s, ...) game_from_list(s, (const char *const[]){__VA_ARGS__, NULL})
game game_from_list(scene s, const char *const *assignments);

/** Holds buttons, and returns the event flags of all the ticks together. */
uint32_t press(game *g, uint32_t buttons, int32_t ticks);

#endif
