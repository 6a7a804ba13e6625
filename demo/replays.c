/* Recording and playing replay files. */
#include <stdlib.h>

#include "app.h"
#include "files/save.h"

void replays_record(app *a)
{
    if (a->game.history.recording) {
        replays_stop(a);
        return;
    }
    /* Read afresh, the level is what the replay's `set` lines will make of it. */
    if (!maps_start(a, NULL))
        return;
    a->paused = false;
    a->game.history.recording = true;
    app_say(a, "Recording from the spawn. F5 stops and saves.");
}

static mc_status save_recording(app *a, const char *path, mc_error *error)
{
    const string_list *given = &a->options->level.assignments;
    string_list settings = {0};
    for (int32_t i = 0; i < given->count; i++)
        list_add(&settings, given->items[i]);
    maps_changes(a, &settings);

    mc_replay *replay = NULL;
    need_ok(mc_replay_create(NULL, &replay));
    mc_status status = history_take_log(&a->game.history, replay);
    const mc_object *goal = mc_level_object(a->game.level, MC_OBJECT_GOAL, a->game.now.play.goal);
    if (status == MC_OK && goal)
        status = mc_replay_expect_object(replay, MC_OBJECT_GOAL, goal->name);
    if (status == MC_OK)
        status = mc_replay_save(replay, (const char *const *)settings.items, settings.count, path,
                                error);
    else
        fail_with(error, status, "%s: %s", path, mc_status_text(status));
    mc_replay_destroy(replay);
    string_list_release(&settings);
    return status;
}

void replays_stop(app *a)
{
    if (!a->game.history.recording)
        return;
    char *path = save_free_path(a->options->out, a->stage.path, "take", ".replay");
    mc_error error;
    if (save_recording(a, path, &error) != MC_OK) {
        app_warn(a, "%s", error.message);
        free(path);
        return;
    }
    app_say(a, "Saved %s. F6 plays it.", path);
    free(a->last_replay);
    a->last_replay = path;
}

bool replays_play(app *a, const char *path)
{
    mc_replay *replay = NULL;
    mc_error error;
    if (mc_replay_load(path, NULL, &replay, &error) != MC_OK) {
        app_warn(a, "%s", error.message);
        return false;
    }
    replays_stop(a);
    char *kept = text_format("%s", path);
    if (!maps_start(a, replay)) {
        mc_replay_destroy(replay);
        free(kept);
        return false;
    }
    free(a->last_replay);
    a->last_replay = kept;
    game_play(&a->game, replay, false);
    a->checks_script = true;
    a->paused = a->camera.panned = a->guide.to_target = false;
    return true;
}

void replays_play_last(app *a)
{
    replays_stop(a);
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
