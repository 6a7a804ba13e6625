/* Starting a recording, and playing replay files. */
#include <stdlib.h>

#include "app.h"

void replays_record(app *a)
{
    if (a->game.history.recording) {
        saves_end_recording(a);
        return;
    }
    /* Load the map again, so that the recording starts from the state that playback will. */
    if (!maps_start(a, NULL))
        return;
    a->paused = false;
    a->game.history.recording = true;
    app_say(a, "Recording from the spawn. F5 stops and saves.");
}

static bool is_as_on_disk(const app *a)
{
    return !tuner_first_change(&a->tuner) && !a->from_replay && !a->problem.message[0];
}

bool replays_play(app *a, const char *path)
{
    mc_replay *replay = NULL;
    mc_error error;
    if (mc_replay_load(path, NULL, &replay, &error) != MC_OK) {
        app_warn(a, "%s", error.message);
        return false;
    }
    if (mc_replay_is_for_game(replay)) {
        app_warn(a, "%s is for a game's own code, which the demo cannot play", path);
        mc_replay_destroy(replay);
        return false;
    }
    file_table_add(&a->used, path);
    saves_end_recording(a);
    char *kept = text_format("%s", path);
    /* A level that is held to a replay's rules cannot be tuned out of them, so do not hold one that
     * has them anyway. */
    if (is_as_on_disk(a) && !replay_needs_own_level(replay, a->stage.level))
        mc_replay_follow_level(replay);
    if (!maps_start(a, replay)) {
        mc_replay_destroy(replay);
        free(kept);
        return false;
    }
    free(a->last_replay);
    a->last_replay = kept;
    game_play(&a->game, replay, false);
    a->checks_script = true;
    a->paused = a->camera.panned = a->guide.to_target = a->guide.pauses_at_end = false;
    return true;
}

void replays_play_last(app *a)
{
    saves_end_recording(a);
    char *path = a->last_replay ? text_format("%s", a->last_replay) : stage_find_replay(&a->stage);
    if (path)
        replays_play(a, path);
    else
        app_say(a, "This map has no replay yet. F5 records one.");
    free(path);
}

void replays_finished(app *a)
{
    mc_error error;
    a->paused |= a->guide.pauses_at_end;
    if (!a->checks_script)
        return;
    if (mc_replay_check(a->game.script, &a->game.now.play, a->game.level, &error)) {
        app_say(a, "The replay has ended");
        return;
    }
    app_warn(a, "%s: %s", path_base(a->last_replay), error.message);
    if (a->options->replay)
        a->status = EXIT_REPLAY_BROKEN;
}
