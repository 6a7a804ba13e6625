/* A game's own code as a model. Its codes are the buttons, and its route's target is any win. */
#ifndef MC_GAME_MODEL_H
#define MC_GAME_MODEL_H

#include "level/game.h"
#include "verify/game/distances.h"
#include "verify/search/model.h"

/** What the model keeps in front of the game's own state; a multiple of 16 bytes. */
typedef struct mc__game_glimpse {
    mc_point at;
    uint64_t keys; /**< of the level's, a bit for each that it has touched; past 64 they share */
    uint64_t holdings; /**< a hash of those and the game's resources */
    uint64_t padding;
} mc__game_glimpse;

typedef struct mc__game_model {
    mc__model model;
    mc__task *task;
    mc_game game;
    mc_point size; /**< of the player's box at the start */
    int32_t shift; /**< the hash merges squares 2^this pixels wide */
    void *start;
    mc__game_glimpse now;
    mc__game_news news;
    uint8_t key_bits[MC_MAX_ITEMS]; /**< for each item that is a key, its bit in `keys` */
    mc__distances distances;
} mc__game_model;

/** Takes the game's present state as the start, in `start`. That has room for
 *  mc__game_state_size. */
void mc__game_model_begin(mc__game_model *model, mc__task *task, const mc_game *game, void *start);
size_t mc__game_state_size(const mc_game *game);
/** A number for the square that a position is in. */
uint64_t mc__game_square(const mc__game_model *model, mc_point at);

#endif
