#include "program/level_options.h"

#include "program/file_table.h"
#include "program/text.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const option_row level_option_rows[] = {
    {"solid", "RULE", "auto, dark, light, opaque, transparent, or RRGGBB[,...]"},
    {"empty", "COLOURS", "RRGGBB[,...]: every other opaque pixel is solid"},
    {"spawn", "X,Y", "where the middle of the actor's soles starts"},
    {"config", "FILE", "a level file to use in place of the nearest maskcast.ini"},
    {"set", "SECTION.KEY=VALUE", "any key of a level file; may be repeated"},
    {NULL, NULL, NULL},
};

/* The threads of a batch share one folder cache. */
static pthread_mutex_t folders_lock = PTHREAD_MUTEX_INITIALIZER;

mc_status fail_with(mc_error *error, mc_status status, const char *format, ...)
{
    mc_error made;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    if (error)
        *error = made;
    return status;
}

static mc_status assign_all(mc_settings *settings, const level_options *options, mc_error *error)
{
    mc_status status = MC_OK;
    for (int32_t i = 0; i < options->assignments.count && status == MC_OK; i++)
        status = mc_settings_assign(settings, options->assignments.items[i], error);
    return status;
}

static mc_status take_config(level_options *options, const char *path, mc_error *error)
{
    options->config = path;
    mc_settings_destroy(options->piped);
    options->piped = NULL;
    if (!path_is_special(path))
        return MC_OK;
    need_allocated(mc_settings_create(NULL, &options->piped) == MC_OK);
    return mc_settings_load(options->piped, path, error);
}

mc_status level_options_take(level_options *options, const char *name, const char *value,
                             mc_error *error)
{
    if (strcmp(name, "config") == 0)
        return take_config(options, value, error);
    const char *section = strcmp(name, "spawn") == 0 ? "level" : "image";
    bool added = strcmp(name, "set") == 0
                     ? string_list_add(&options->assignments, "%s", value)
                     : string_list_add(&options->assignments, "%s.%s=%s", section, name, value);
    mc_settings *trial = NULL;
    if (!added || mc_settings_create(NULL, &trial) != MC_OK)
        return fail_with(error, MC_ERROR_MEMORY, "out of memory");

    mc_error cause;
    mc_status status = mc_settings_assign(
        trial, options->assignments.items[options->assignments.count - 1], &cause);
    mc_settings_destroy(trial);
    return status == MC_OK ? MC_OK : fail_with(error, status, "--%s: %s", name, cause.message);
}

void level_options_release(level_options *options)
{
    mc_settings_destroy(options->piped);
    mc_folder_cache_destroy(options->folders);
    string_list_release(&options->assignments);
}

mc_status level_options_file_path(const level_options *options, const char *map,
                                  char path[PATH_MAX], mc_error *error)
{
    (void)pthread_mutex_lock(&folders_lock);
    mc_status status = mc_level_file_path(map, options->folders, path, PATH_MAX, error);
    (void)pthread_mutex_unlock(&folders_lock);
    return status;
}

/** Lays the level files over `settings`, which hold a piped --config already. */
static mc_status load_files(const level_options *options, const char *map, mc_settings *settings,
                            mc_error *error)
{
    if (!map)
        return options->config && !options->piped
                   ? mc_settings_load(settings, options->config, error)
                   : MC_OK;
    (void)pthread_mutex_lock(&folders_lock);
    mc_status status = mc_settings_load_for_map_cached(
        settings, map, options->piped ? "" : options->config, options->folders, error);
    (void)pthread_mutex_unlock(&folders_lock);
    return status;
}

mc_status level_options_settings(const level_options *options, const char *map,
                                 const mc_replay *replay, mc_settings **out, mc_error *error)
{
    mc_status status = mc_settings_copy(options->piped, NULL, out);
    if (status != MC_OK)
        return fail_with(error, status, "%s", mc_status_text(status));
    status = load_files(options, map, *out, error);
    if (status == MC_OK && replay)
        status = mc_replay_apply_settings(replay, *out, error);
    if (status == MC_OK)
        status = assign_all(*out, options, error);
    if (status != MC_OK) {
        mc_settings_destroy(*out);
        *out = NULL;
    }
    return status;
}

mc_status level_options_load(const level_options *options, const char *map, const mc_replay *replay,
                             const mc_import_listener *listener, mc_level **out, mc_error *error)
{
    *out = NULL;
    mc_settings *settings = NULL;
    mc_status status = level_options_settings(options, map, replay, &settings, error);
    if (status == MC_OK)
        status = map_load(map, settings, listener, out, error);
    mc_settings_destroy(settings);
    return status;
}
