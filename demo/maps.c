/* Opening, reloading and changing maps. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "app.h"
#include "program/map_search.h"

#define POLL_SECONDS 0.12F
/* Heights on screen, in units of the interface, between which a new map shows its actor. */
#define SMALL_ACTOR 56.0F
#define LARGE_ACTOR 100.0F

typedef enum load_kind {
    LOAD_OTHER,  /**< another map, to which no change made here applies */
    LOAD_AFRESH, /**< the same map, from its spawn */
    LOAD_IN_PLACE
} load_kind;

static mc_status apply_changes(const tuner *t, const char *inversion, mc_settings *settings,
                               mc_error *error)
{
    string_list changes = {0};
    tuner_assignments(t, &changes);
    mc_status status = inversion ? mc_settings_assign(settings, inversion, error) : MC_OK;
    for (int32_t i = 0; i < changes.count && status == MC_OK; i++)
        status = mc_settings_assign(settings, changes.items[i], error);
    string_list_release(&changes);
    return status;
}

static void set_inversion(app *a, char *inversion)
{
    free(a->inversion);
    a->inversion = inversion;
}

static void show_finding(app *a)
{
    const mc_finding *worst = mc_level_finding(a->stage.level, 0);
    for (int32_t i = 1; i < mc_level_finding_count(a->stage.level); i++)
        if (mc_level_finding(a->stage.level, i)->severity > worst->severity)
            worst = mc_level_finding(a->stage.level, i);
    if (worst)
        app_warn(a, "%s: %s", worst->code, worst->message);
}

/* Picks a zoom at which the map fills the window, as far as that keeps the actor easy to see. */
static void frame_new_map(app *a)
{
    mc_rect map = mc_world_map_rect(mc_level_world(a->stage.level));
    float fit = fminf(a->screen.x / (float)map.w, a->screen.y / (float)map.h) / a->unit;
    float height = (float)game_tuning(&a->game)->height;
    float zoom = clampf(fit, fminf(SMALL_ACTOR / height, 4), fminf(LARGE_ACTOR / height, 16));
    a->camera.zoom = zoom < 1 ? zoom : floorf(zoom);
    a->camera.placed = a->camera.panned = false;
}

/* Releases `loaded` where it fails. */
static mc_status take_stage(app *a, stage loaded, load_kind kind, mc_error *error)
{
    saves_end_recording(a);
    guide_cancel(a);
    int role = role_carried_over(a->game.level, loaded.level, a->role);
    if (kind == LOAD_IN_PLACE) {
        mc_status status = painting_carry_over(a, &loaded, error);
        if (status != MC_OK) {
            stage_release(&loaded);
            return status;
        }
    } else {
        game_start(&a->game, loaded.level);
    }
    a->role = role == ROLE_GONE ? ROLE_SOLID : role;
    stage_release(&a->stage);
    a->stage = loaded;
    a->generation++;
    a->problem.message[0] = '\0';
    if (kind != LOAD_OTHER)
        return MC_OK;
    free(a->last_replay);
    a->last_replay = NULL;
    a->notice.left = 0;
    guide_reset(&a->guide);
    frame_new_map(a);
    return MC_OK;
}

/* Whether the map that is watched is the one in play, which it is not until it has loaded. */
static bool map_is_in_play(const app *a)
{
    return a->stage.path && strcmp(a->maps.items[a->map], a->stage.path) == 0;
}

/* False where work of these kinds would be lost. A recording is saved first, as it may hold it. */
static bool may_leave(app *a, int work)
{
    saves_end_recording(a);
    return saves_rescue(a, work);
}

/* Where it fails, all that is in play stays as it was. */
static bool load(app *a, load_kind kind, const mc_replay *replay)
{
    const char *path = a->maps.items[a->map];
    if (!map_is_in_play(a))
        kind = LOAD_OTHER;
    watch_clear(&a->watch);
    watch_add_map(&a->watch, path, a->options->level.config);

    bool keep = kind != LOAD_OTHER && replay == NULL;
    tuner tuned = a->tuner;
    mc_settings *settings = NULL;
    stage loaded;
    mc_error error;
    mc_status status = level_options_settings(&a->options->level, path, replay, &settings, &error);
    if (status == MC_OK) {
        tuner_load(&tuned, settings, keep);
        status = apply_changes(&tuned, keep ? a->inversion : NULL, settings, &error);
    }
    if (status == MC_OK)
        status = stage_load(&loaded, path, settings, &a->watch, &error);
    mc_settings_destroy(settings);
    for (int32_t i = 0; i < a->watch.paths.count; i++)
        file_table_add(&a->used, a->watch.paths.items[i]);
    /* Art that was good a moment ago is probably half written. */
    if (status == MC_OK && kind == LOAD_IN_PLACE && a->stage.art && stage_lacks_art(&loaded)) {
        stage_release(&loaded);
        status = MC_ERROR_FILE;
    }
    if (status == MC_OK)
        status = take_stage(a, loaded, kind, &error);
    if (status != MC_OK) {
        app_warn(a, "%s", error.message);
        a->problem = error;
        a->notice.left = 0;
        return false;
    }

    a->tuner = tuned;
    tuner_observe(&a->tuner, a->game.level);
    a->from_replay =
        replay && (mc_replay_setting_at(replay, 0) || !mc_replay_follows_level(replay));
    if (!keep)
        set_inversion(a, NULL);
    if (kind == LOAD_IN_PLACE)
        app_say(a, "Reloaded %s%s", path_base(path),
                a->game.now.dab_count ? ", with your brushwork over it. R removes that." : "");
    else if (kind == LOAD_OTHER && a->stage.taken)
        app_say(a, "Took %s", a->stage.taken);
    if (stage_lacks_art(&a->stage))
        app_warn(a, "%s; the map is shown without art", error.message);
    show_finding(a);
    return true;
}

bool maps_open(app *a, const string_list *paths)
{
    map_search search = {.paths = (const char *const *)paths->items,
                         .path_count = paths->count,
                         .options = &a->options->level,
                         .included = &a->options->included};
    map_list found = {0};
    mc_error error;
    bool opened = false;
    if (map_list_find(&search, &found, &error) != MC_OK) {
        app_warn(a, "%s", error.message);
    } else if (may_leave(a, WORK_ALL)) {
        string_list old = a->maps;
        a->maps = found.paths;
        found.paths = old;
        for (int i = 0; i < a->maps.count && !opened; i++) {
            a->map = i;
            opened = load(a, LOAD_OTHER, NULL);
        }
    }
    map_list_release(&found);
    return opened;
}

/* Lists the PNGs of `folder` that are maps, and the files that are of the same format as `map`.
 * Beside an editor's file, PNGs are its tiles. */
static void list_folder(const app *a, const char *folder, const char *map, string_list *names)
{
    string_list nested = {0}, all = {0};
    list_add(&nested, "*/");
    map_search search = {
        .paths = &folder, .path_count = 1, .options = &a->options->level, .excluded = &nested};
    map_list found = {0};
    if (!path_is_from_editor(map) && map_list_find(&search, &found, NULL) == MC_OK)
        for (int32_t i = 0; i < found.names.count; i++)
            list_add(names, found.names.items[i]);
    if (path_is_map(map) && !path_ends_with(map, ".png"))
        folder_list(folder, &all);
    for (int32_t i = 0; i < all.count; i++)
        if (path_ends_with(all.items[i], path_extension(map)))
            list_add(names, all.items[i]);
    string_list_sort(names);
    map_list_release(&found);
    string_list_release(&all);
    string_list_release(&nested);
}

/* A map that was opened alone pages through the others of its folder. */
static void list_neighbours(app *a)
{
    const char *path = a->maps.items[0], *base = path_base(path);
    char *folder = text_format("%.*s", (int)(base - path), path);
    string_list names = {0}, maps = {0};
    list_folder(a, *folder ? folder : ".", base, &names);
    int place = -1;
    for (int32_t i = 0; i < names.count; i++) {
        if (strcmp(names.items[i], base) == 0)
            place = i;
        need_allocated(string_list_add(&maps, "%s%s", folder, names.items[i]));
    }
    if (place >= 0) {
        string_list alone = a->maps;
        a->maps = maps;
        a->map = place;
        maps = alone;
    }
    string_list_release(&maps);
    string_list_release(&names);
    free(folder);
}

void maps_page(app *a, int step)
{
    if (a->maps.count == 1)
        list_neighbours(a);
    if (a->maps.count == 1) {
        app_say(a, "There is no other map in this folder");
        return;
    }
    if (!may_leave(a, WORK_ALL))
        return;
    a->map = (a->map + a->maps.count + step) % a->maps.count;
    load(a, LOAD_OTHER, NULL);
}

bool maps_start(app *a, const mc_replay *replay)
{
    bool keeps_tuning = map_is_in_play(a) && replay == NULL && !a->from_replay;
    return may_leave(a, keeps_tuning ? WORK_BRUSH : WORK_ALL) && load(a, LOAD_AFRESH, replay);
}

void maps_restart(app *a)
{
    if (!may_leave(a, a->from_replay ? WORK_ALL : WORK_BRUSH))
        return;
    guide_cancel(a);
    a->camera.panned = false;
    if (a->from_replay && load(a, LOAD_AFRESH, NULL))
        return;
    game_start(&a->game, a->stage.level);
    tuner_observe(&a->tuner, a->game.level);
    a->generation++;
}

void maps_invert(app *a)
{
    if (!a->stage.image) {
        app_say(a, "Only an image can be inverted. What is solid here is up to [import].");
        return;
    }
    saves_end_recording(a);
    char *before = a->inversion;
    a->inversion = before ? NULL : stage_inversion(&a->stage);
    if (!maps_start(a, NULL)) {
        set_inversion(a, before);
        return;
    }
    free(before);
    guide_reset(&a->guide);
    game_refit(&a->game);
    if (a->inversion)
        app_say(a, "Inverted. To keep it so: --set %s", a->inversion);
    else
        app_say(a, "No longer inverted");
}

void maps_poll(app *a, float seconds)
{
    a->since_poll += seconds;
    if (a->since_poll < POLL_SECONDS)
        return;
    a->since_poll = 0;
    /* Only the user leaves a map that has unsaved work. */
    if ((map_is_in_play(a) || !saves_pending(a, WORK_ALL)) && watch_poll(&a->watch))
        load(a, LOAD_IN_PLACE, NULL);
}

bool maps_retune(app *a)
{
    mc_tuning old = *game_tuning(&a->game);
    mc_error error;
    if (tuner_apply(&a->tuner, a->game.level, &error) != MC_OK) {
        app_warn(a, "%s", error.message);
        return false;
    }
    need_ok(tuner_apply(&a->tuner, a->stage.level, NULL));
    tuner_observe(&a->tuner, a->game.level);
    a->game.revision++;
    const mc_tuning *now = game_tuning(&a->game);
    if (now->style != old.style || now->width != old.width || now->height != old.height)
        game_refit(&a->game);
    return true;
}

static mc_status write_tuning(const app *a, char path[PATH_MAX], mc_error *error)
{
    mc_settings *changes = NULL;
    need_ok(mc_settings_create(NULL, &changes));
    mc_status status = apply_changes(&a->tuner, NULL, changes, error);
    if (status == MC_OK)
        status = mc_level_file_path(a->stage.path, NULL, path, PATH_MAX, error);
    if (status == MC_OK)
        status = mc_settings_save_actor(changes, path, error);
    mc_settings_destroy(changes);
    return status;
}

void maps_save_tuning(app *a)
{
    char path[PATH_MAX];
    mc_error error;
    if (tuner_first_change(&a->tuner) == NULL) {
        app_say(a, "The tuning has no changes to save");
        return;
    }
    if (write_tuning(a, path, &error) != MC_OK) {
        app_warn(a, "The tuning was not saved: %s. F2 saves it in a copy of the level.",
                 error.message);
        return;
    }
    file_table_add(&a->used, path);
    a->tuner.adjusted = false;
    /* What is still a change once the file has been read is one that the file does not decide. */
    const tuner_row *row =
        map_is_in_play(a) && load(a, LOAD_IN_PLACE, NULL) ? tuner_first_change(&a->tuner) : NULL;
    if (row)
        app_warn(a, "Saved the tuning in %s, but --set overrides its %s", path, row->info.key);
    else
        app_say(a, "Saved the tuning in %s", path);
}
