/* Saving the level and recordings. */
#include <stdlib.h>

#include "app.h"
#include "files/save.h"

void saves_level(app *a)
{
    char *path = save_free_path(a->options->out, a->stage.path, "edit", ".png");
    mc_error error;
    bool altered;
    char *beside = save_level_file_path(path);
    if (save_level(&a->stage, a->game.level, path, &altered, &error) != MC_OK)
        app_warn(a, "%s", error.message);
    else if (altered)
        app_warn(a,
                 "Saved %s, but a maskcast.ini in or above its folder changes it. Open it with "
                 "--config %s, or move both files.",
                 path, beside);
    else
        app_say(a, "Saved %s and its level file", path);
    free(beside);
    free(path);
}

static mc_status save_recording(app *a, const char *path, mc_error *error)
{
    const string_list *given = &a->options->level.assignments;
    string_list settings = {0};
    for (int32_t i = 0; i < given->count; i++)
        list_add(&settings, given->items[i]);
    if (a->inversion)
        list_add(&settings, a->inversion);
    tuner_assignments(&a->tuner, &settings);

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

void saves_end_recording(app *a)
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
