/* Playing a replay, and holding the run to its expectations. */
#include <maskcast/replay.h>

#include "level/keys.h"

typedef enum playback_move {
    PLAYBACK_OVER,
    PLAYBACK_TICK,
    PLAYBACK_NEXT_STEP
} playback_move;

static playback_move playback_once(const mc_replay *replay, mc_replay_cursor *cursor, mc_play *play,
                                   mc_level *level, mc_events *events)
{
    const mc_replay_step *step = mc_replay_step_at(replay, cursor->step);
    if (!step || mc_play_over(play))
        return PLAYBACK_OVER;
    if (step->kind == MC_STEP_CARVE) {
        mc_world_dig(mc_level_edit_world(level), step->x, step->y, step->radius, NULL);
    } else if (step->kind == MC_STEP_IMPULSE) {
        mc_actor_impulse(&play->actor, mc_play_controller(play, level), step->x, step->y);
    } else if (step->kind == MC_STEP_SPEED) {
        mc_actor_set_speed(&play->actor, mc_play_controller(play, level), step->x, step->y);
    } else if (cursor->tick < step->ticks) {
        cursor->tick++;
        mc_play_tick(play, level, step->input, events);
        return PLAYBACK_TICK;
    }
    *cursor = (mc_replay_cursor){cursor->step + 1, 0};
    return PLAYBACK_NEXT_STEP;
}

bool mc_replay_advance(const mc_replay *replay, mc_replay_cursor *cursor, mc_play *play,
                       mc_level *level, mc_events *events)
{
    playback_move move;
    do
        move = playback_once(replay, cursor, play, level, events);
    while (move == PLAYBACK_NEXT_STEP);
    return move == PLAYBACK_TICK;
}

bool mc_replay_advance_once(const mc_replay *replay, mc_replay_cursor *cursor, mc_play *play,
                            mc_level *level)
{
    return playback_once(replay, cursor, play, level, NULL) != PLAYBACK_OVER;
}

static bool playback_holds(const mc_expectation *expected, const mc_play *play,
                           const mc_level *level, mc_error *error)
{
    const mc_object *goal = level ? mc_level_object(level, MC_OBJECT_GOAL, play->goal) : NULL;
    char wanted[MC_MAX_NAME + 32];
    if (expected->name) {
        const char *word = mc__object_word(expected->kind);
        int32_t index = level ? mc_level_find_object(level, expected->kind, expected->name) : -1;
        if (index < 0)
            return MC_FAIL(error, false, "expected the %s '%s', but the level has no such %s", word,
                           expected->name, word);
        if (expected->kind == MC_OBJECT_GOAL ? play->goal == index : mc_play_has_item(play, index))
            return true;
        (void)snprintf(wanted, sizeof wanted, "the %s '%s'", word, expected->name);
    } else if (expected->win) {
        if (play->goal >= 0)
            return true;
        (void)snprintf(wanted, sizeof wanted, "a win");
    } else {
        if (play->actor.x == expected->at.x && play->actor.y == expected->at.y)
            return true;
        (void)snprintf(wanted, sizeof wanted, "to end at %ld,%ld", (long)expected->at.x,
                       (long)expected->at.y);
    }
    return MC_FAIL(error, false, "expected %s, but the %s at %ld,%ld on tick %lu%s%s%s", wanted,
                   play->actor.mode == MC_MODE_DEAD ? "actor died" : "run ended",
                   (long)play->actor.x, (long)play->actor.y, (unsigned long)play->tick,
                   goal ? ", at the goal '" : "", goal ? goal->name : "", goal ? "'" : "");
}

bool mc_replay_check(const mc_replay *replay, const mc_play *play, const mc_level *level,
                     mc_error *error)
{
    const mc_expectation *expected;
    for (int32_t i = 0; (expected = mc_replay_expectation_at(replay, i)) != NULL; i++) {
        if (!playback_holds(expected, play, level, error))
            return false;
    }
    return true;
}
