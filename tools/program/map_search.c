#include "program/map_search.h"

#include "program/file_table.h"
#include "program/text.h"
#include "system.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct walk {
    const map_search *search;
    level_options options; /**< the search's, with a folder cache that lasts for the walk */
    map_list *out;
    map_list found;  /**< in one searched folder, before the art is taken out */
    file_table seen; /**< folders */
    file_table art;
    size_t root_length;
    char other_ending[16]; /**< of some editor's file that was not searched for */
} walk;

static void add_map(map_list *list, const char *path, const char *name)
{
    need_allocated(string_list_add(&list->paths, "%s", path) &&
                   string_list_add(&list->names, "%s", name));
}

/** A pattern may match the whole path or any tail of it that starts at a name. */
static bool matches_any(const string_list *patterns, const char *path, bool folder)
{
    char slashed[PATH_MAX + 2];
    (void)snprintf(slashed, sizeof slashed, "%s/", path);
    for (int32_t i = 0; patterns && i < patterns->count; i++) {
        const char *pattern = patterns->items[i];
        const char *tail = folder && path_ends_with(pattern, "/") ? slashed : path;
        for (; tail; tail = strchr(tail, '/'), tail = tail ? tail + 1 : NULL)
            if (fnmatch(pattern, tail, 0) == 0)
                return true;
    }
    return false;
}

int folder_list(const char *folder, string_list *names)
{
    DIR *stream = opendir(folder);
    if (!stream)
        return errno;
    const struct dirent *entry;
    while (errno = 0, (entry = readdir(stream)) != NULL)
        if (entry->d_name[0] != '.')
            need_allocated(string_list_add(names, "%s", entry->d_name));
    int code = errno;
    (void)closedir(stream);
    string_list_sort(names);
    return code;
}

/** A faulty level file is left for the loading of its map to report. */
static void note_art(walk *w, const char *map)
{
    mc_settings *settings;
    if (level_options_settings(&w->options, map, NULL, &settings, NULL) != MC_OK)
        return;
    char art[PATH_MAX];
    if (mc_settings_art_path(settings, art, sizeof art) == MC_OK)
        file_table_add(&w->art, art);
    mc_settings_destroy(settings);
}

static bool has_includes(const map_search *search)
{
    return search->included && search->included->count > 0;
}

static bool is_searched_for(const map_search *search, const char *path)
{
    return !path_ends_with(path, REPORT_PICTURE_ENDING) &&
           (has_includes(search) ? matches_any(search->included, path, false)
                                 : path_ends_with(path, ".png"));
}

static void visit_folder(walk *w, const char *folder);

static void visit_entry(walk *w, const char *path)
{
    struct stat facts;
    int code = stat(path, &facts) == 0 ? 0 : errno;
    bool folder = code == 0 && S_ISDIR(facts.st_mode);
    if (matches_any(w->search->excluded, path, folder))
        return;
    if (folder) {
        if (!file_table_has(&w->seen, path))
            visit_folder(w, path);
        return;
    }
    bool map = is_searched_for(w->search, path);
    bool may_hide_maps = code == EACCES || code == ENAMETOOLONG;
    if (map && path_is_special(path)) {
        need_allocated(string_list_add(&w->out->passed_over, "%s", path));
    } else if (map || may_hide_maps) {
        add_map(&w->found, path, path + w->root_length);
        note_art(w, path);
    } else if (path_is_map(path) && !path_is_image(path)) {
        (void)snprintf(w->other_ending, sizeof w->other_ending, "%s", path_extension(path));
    }
}

static void visit_folder(walk *w, const char *folder)
{
    file_table_add(&w->seen, folder);
    string_list names = {0};
    if (folder_list(folder, &names) != 0)
        add_map(&w->found, folder, "folder");
    for (int32_t i = 0; i < names.count; i++) {
        const char *slash = path_ends_with(folder, "/") ? "" : "/";
        char *path = text_format("%s%s%s", folder, slash, names.items[i]);
        visit_entry(w, path);
        free(path);
    }
    string_list_release(&names);
}

static void search_folder(walk *w, const char *folder)
{
    w->root_length = strlen(folder) + !path_ends_with(folder, "/");
    if (w->search->skipped_folder)
        file_table_add(&w->seen, w->search->skipped_folder);
    visit_folder(w, folder);

    for (int32_t i = 0; i < w->found.paths.count; i++)
        if (!file_table_has(&w->art, w->found.paths.items[i]))
            add_map(w->out, w->found.paths.items[i], w->found.names.items[i]);
    map_list_release(&w->found);
    file_table_release(&w->seen);
}

mc_status map_list_find(const map_search *search, map_list *out, mc_error *error)
{
    *out = (map_list){0};
    walk w = {.search = search, .options = *search->options, .out = out};
    need_allocated(mc_folder_cache_create(NULL, &w.options.folders) == MC_OK);
    for (int32_t i = 0; i < search->path_count; i++) {
        const char *path = search->paths[i];
        struct stat facts;
        if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))
            search_folder(&w, path);
        else if (!matches_any(search->excluded, path, false))
            add_map(out, path, path_base(path));
    }
    file_table_release(&w.art);
    mc_folder_cache_destroy(w.options.folders);
    if (out->paths.count > 0)
        return MC_OK;
    fail_with(error, MC_ERROR_FILE, "found no map in %s%s",
              search->path_count > 0 ? search->paths[0] : "no path",
              search->path_count > 1 ? " or the other paths" : "");
    if (error && w.other_ending[0] && !has_includes(search))
        fail_with(error, MC_ERROR_FILE, "%s; to search for an editor's files, add --include '*%s'",
                  error->message, w.other_ending);
    return MC_ERROR_FILE;
}

void map_list_release(map_list *list)
{
    string_list_release(&list->paths);
    string_list_release(&list->names);
    string_list_release(&list->passed_over);
}
