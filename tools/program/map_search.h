/* From the files and folders on a command line to a list of maps. */
#ifndef PROGRAM_MAP_SEARCH_H
#define PROGRAM_MAP_SEARCH_H

#include "program/level_options.h"

/** How the pictures that `maskcast verify` draws end. A search never takes one for a map. */
#define REPORT_PICTURE_ENDING ".report.png"

#define INCLUDE_OPTION_ROW                                                                         \
    {                                                                                              \
        "include", "GLOB", "search folders for these, not PNGs; may be repeated"                   \
    }

typedef struct map_search {
    const char *const *paths;
    int32_t path_count;
    const level_options *options; /**< to learn which images are art */
    const char *skipped_folder;   /**< or NULL */
    const string_list *excluded;  /**< shell patterns, or NULL */
    const string_list *included;  /**< likewise; if there are any, they take the place of *.png */
} map_search;

typedef struct map_list {
    /** A path that cannot be read is listed too, so that loading it reports why. */
    string_list paths;
    /** For each: its path below the folder that was searched, or the base name of a named file. */
    string_list names;
    /** Pipes and the like that are named as maps are. Reading one might never end. */
    string_list passed_over;
} map_list;

/** Lists named files as they are. Folders are searched recursively in sorted order,
 *  passing over hidden names, art, and folders already seen through a link. Finding nothing is an
 *  error. `out` needs map_list_release either way. */
mc_status map_list_find(const map_search *search, map_list *out, mc_error *error);
void map_list_release(map_list *list);

/** Lists the names in a folder, sorted, without hidden ones. Returns 0 or an errno value. */
int folder_list(const char *folder, string_list *names);

#endif
