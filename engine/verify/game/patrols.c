#include "verify/game/patrols.h"

static void patrolled_save(void *context, void *state)
{
    const mc__patrolled *game = context;
    memcpy(state, &game->play, game->size);
}

static void patrolled_load(void *context, const void *state)
{
    mc__patrolled *game = context;
    memcpy(&game->play, state, game->size);
}

static int32_t patrolled_step(void *context, uint32_t buttons)
{
    mc__patrolled *game = context;
    mc_play_tick(&game->play, game->level, (mc_input){.buttons = buttons}, NULL);
    return game->play.goal >= 0        ? MC_GAME_WON
           : mc_play_over(&game->play) ? MC_GAME_LOST
                                       : MC_GAME_GOING;
}

static mc_rect patrolled_where(void *context)
{
    const mc__patrolled *game = context;
    return mc_controller_box(game->level->controller, game->play.actor.x, game->play.actor.y);
}

static uint64_t patrolled_resources(void *context)
{
    return ((const mc__patrolled *)context)->play.actor.air_jumps;
}

mc_game mc__patrolled_game(mc__patrolled *patrolled, const mc__task *task)
{
    patrolled->level = task->level;
    patrolled->play = task->start;
    patrolled->size = offsetof(mc_play, patrols) +
                      (size_t)task->level->object_count[MC_OBJECT_PATROL] * sizeof(mc_patrol);
    return (mc_game){.size = sizeof(mc_game),
                     .buttons = MC_LEFT | MC_RIGHT | MC_UP | MC_DOWN | MC_JUMP,
                     .state_size = patrolled->size,
                     .context = patrolled,
                     .save = patrolled_save,
                     .load = patrolled_load,
                     .step = patrolled_step,
                     .where = patrolled_where,
                     .resources = patrolled_resources};
}
