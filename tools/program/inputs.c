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

void inputs_add_map(file_table *inputs, const level_options *options, const char *map)
{
    file_table_add(inputs, map);
    if (options->config)
        file_table_add(inputs, options->config);
    /* A faulty level file is left for the loading of its map to report. */
    mc_settings *settings;
    if (level_options_settings(options, map, NULL, &settings, NULL) == MC_OK)
        inputs_add_settings(inputs, settings);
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
