/* A step of a game's own code, and what a level makes of it. */
#ifndef MC_GAME_PRIVATE_H
#define MC_GAME_PRIVATE_H

#include <maskcast/game.h>

/** What has come of a step. */
typedef struct mc__game_news {
    mc_point at;  /**< the middle of the player's soles */
    int32_t goal; /**< as mc_play's */
    bool lost;
    int32_t item_count,
        items[MC_MAX_ITEMS]; /**< those that the box touches, also if it has before */
} mc__game_news;

/** The player's box, within the range that queries take. */
mc_rect mc__game_box(const mc_game *game);

/** `level` may be NULL. */
void mc__game_step(const mc_game *game, const mc_level *level, uint32_t buttons,
                   mc__game_news *news);

#endif
