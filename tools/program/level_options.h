/* --solid, --empty, --spawn, --config and --set, as every program that reads a level takes them. */
#ifndef PROGRAM_LEVEL_OPTIONS_H
#define PROGRAM_LEVEL_OPTIONS_H

#include "program/map_load.h"
#include "program/string_list.h"

#include <limits.h>

/** One option of a program. */
typedef struct option_row {
    const char *name;
    const char *value; /**< such as "FILE"; NULL for a switch */
    const char *help;
} option_row;

/** Ends with a row of NULLs. */
extern const option_row level_option_rows[];

/** All zeroes is none given. */
typedef struct level_options {
    const char *config;
    mc_settings *piped;       /**< what `config` held, where it can be read only once */
    string_list assignments;  /**< "section.key=value", in the order given */
    mc_folder_cache *folders; /**< NULL where each search is to see the folders afresh */
} level_options;

/** Checks and records one option by its row's name. `value` must outlive `options`. */
mc_status level_options_take(level_options *options, const char *name, const char *value,
                             mc_error *error);
void level_options_release(level_options *options);

/** A map's settings: its level files, then the `set` lines of `replay`, which may be NULL, then the
 *  command line. With a NULL `map`, the only file is that of --config. */
mc_status level_options_settings(const level_options *options, const char *map,
                                 const mc_replay *replay, mc_settings **out, mc_error *error);
/** Loads a map with those settings. `listener` may be NULL. */
mc_status level_options_load(const level_options *options, const char *map, const mc_replay *replay,
                             const mc_import_listener *listener, mc_level **out, mc_error *error);
/** mc_level_file_path, which threads may call with the same options. */
mc_status level_options_file_path(const level_options *options, const char *map,
                                  char path[PATH_MAX], mc_error *error);

/** Writes the message and gives `status`. The arguments may point into `error`. */
PRINTF_LIKE(3, 4) mc_status fail_with(mc_error *error, mc_status status, const char *format, ...);

#endif
