#include "program/inputs.h"

#include <limits.h>

void inputs_add_settings(file_table *inputs, const mc_settings *settings)
{
    const char *file;
    for (int32_t i = 0; (file = mc_settings_file_at(settings, i)) != NULL; i++)
        file_table_add(inputs, file);
    char art[PATH_MAX];
    if (mc_settings_art_path(settings, art, sizeof art) == MC_OK)
        file_table_add(inputs, art);
}

static void add_named_file(void *inputs, const mc_import_note *note)
{
    if (note->kind == MC_IMPORT_FILE)
        file_table_add(inputs, note->text);
}

static bool add_named_files(file_table *inputs, const char *map, const mc_settings *settings)
{
    mc_level *level;
    mc_import_listener listener = {add_named_file, inputs};
    mc_status status = map_load(map, settings, &listener, &level, NULL);
    mc_level_destroy(level);
    return status == MC_OK;
}

/* A mistake in the settings must not leave a map's tilesets unknown. */
static void add_editor_files(file_table *inputs, const char *map, const mc_settings *settings)
{
    mc_settings *plain;
    if (add_named_files(inputs, map, settings) || mc_settings_create(NULL, &plain) != MC_OK)
        return;
    add_named_files(inputs, map, plain);
    mc_settings_destroy(plain);
}

void inputs_add_map(file_table *inputs, const level_options *options, const char *map)
{
    file_table_add(inputs, map);
    if (options->config)
        file_table_add(inputs, options->config);
    /* A faulty level file is left for the loading of its map to report. */
    mc_settings *settings;
    if (level_options_settings(options, map, NULL, &settings, NULL) == MC_OK)
        inputs_add_settings(inputs, settings);
    if (path_is_from_editor(map))
        add_editor_files(inputs, map, settings);
    mc_settings_destroy(settings);
}

bool inputs_allow(const file_table *inputs, const char *output, mc_error *error)
{
    /* A terminal or a pipe is written to, and not replaced. */
    if (!file_table_has(inputs, output) || path_is_special(output))
        return true;
    fail_with(error, MC_ERROR_FILE,
              "%s is an input of this run, and was left as it is; give the output another name",
              output);
    return false;
}
