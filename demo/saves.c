/* Saving the level and recordings, when asked and before work would be lost. */
#include <stdlib.h>

#include "app.h"
#include "files/save.h"

static void mark_saved(app *a)
{
    a->game.saved_dabs = a->game.now.dab_count;
    a->tuner.adjusted = false;
}

/* Saves the level as NAME.KIND-N.png, and says how that went. */
static bool save_as(app *a, const char *kind)
{
    painting_end_stroke(a);
    char *path = save_free_path(a->options->out, a->stage.path, kind, ".png");
    char *beside = save_level_file_path(path);
    mc_error error;
    bool altered, saved = save_level(&a->stage, a->game.level, &a->game.marks, path, &altered,
                                     &error) == MC_OK;
    if (!saved)
        app_warn(a, "%s", error.message);
    else if (altered)
        app_warn(a,
                 "Saved %s, but a maskcast.ini in or above its folder changes it. Open it with "
                 "--config %s, or move both files.",
                 path, beside);
    else
        app_say(a, "Saved %s and its level file", path);
    if (saved)
        mark_saved(a);
    file_table_add(&a->used, path);
    file_table_add(&a->used, beside);
    free(beside);
    free(path);
    return saved;
}

void saves_level(app *a)
{
    save_as(a, "edit");
}

bool saves_pending(const app *a, int work)
{
    int dabs = a->game.now.dab_count;
    return (work & WORK_BRUSH && dabs > 0 && dabs != a->game.saved_dabs) ||
           (work & WORK_TUNING && tuner_unsaved(&a->tuner));
}

bool saves_rescue(app *a, int work)
{
    if (!saves_pending(a, work))
        return true;
    bool told = a->refused_revision == a->game.revision, saved = save_as(a, "unsaved");
    app_hold_notice(a);
    if (saved)
        return true;
    a->refused_revision = a->game.revision;
    a->helping = false; /* the help would hide the warning */
    app_warn(a, "Your changes could not be saved%s",
             told ? ", and were dropped" : ". Do that again to drop them.");
    return told;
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
    need_ok(mc_replay_set_rules(replay, level_rules(a->game.level)));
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
    mark_saved(a);
    file_table_add(&a->used, path);
    app_say(a, "Saved %s. F6 plays it.", path);
    free(a->last_replay);
    a->last_replay = path;
}
