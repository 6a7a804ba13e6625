#include "program/map_search.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct walk {
    const map_search *search;
    map_list found;
    string_list seen; /**< the identities of folders */
    string_list art;  /**< the identities of art images */
    size_t root_length;
    bool out_of_memory;
} walk;

/** The same for every path to one file. */
typedef struct identity {
    char text[40];
} identity;

static identity identify(const struct stat *facts)
{
    identity made;
    (void)snprintf(made.text, sizeof made.text, "%llx:%llx", (unsigned long long)facts->st_dev,
                   (unsigned long long)facts->st_ino);
    return made;
}

static bool is_listed(const string_list *list, const struct stat *facts)
{
    identity wanted = identify(facts);
    for (int32_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i], wanted.text) == 0)
            return true;
    return false;
}

static void note_file(walk *w, string_list *list, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0)
        w->out_of_memory |= !string_list_add(list, "%s", identify(&facts).text);
}

static bool add_map(map_list *list, const char *path, const char *name)
{
    return string_list_add(&list->paths, "%s", path) && string_list_add(&list->names, "%s", name);
}

/** A pattern may match the whole path or any tail of it that starts at a name. */
static bool is_excluded(const walk *w, const char *path, bool folder)
{
    const string_list *patterns = w->search->excluded;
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
        if (entry->d_name[0] != '.' && !string_list_add(names, "%s", entry->d_name))
            break;
    int code = errno;
    (void)closedir(stream);
    string_list_sort(names);
    return code;
}

/** A faulty level file is left for the loading of its map to report. */
static void note_art(walk *w, const char *map)
{
    mc_settings *settings;
    if (level_options_settings(w->search->options, map, NULL, &settings, NULL) != MC_OK)
        return;
    char art[PATH_MAX];
    if (mc_settings_art_path(settings, art, sizeof art) == MC_OK)
        note_file(w, &w->art, art);
    mc_settings_destroy(settings);
}

static void visit_folder(walk *w, const char *folder);

static void visit_entry(walk *w, const char *path)
{
    struct stat facts;
    int code = stat(path, &facts) == 0 ? 0 : errno;
    bool folder = code == 0 && S_ISDIR(facts.st_mode);
    if (is_excluded(w, path, folder))
        return;
    if (folder) {
        if (!is_listed(&w->seen, &facts))
            visit_folder(w, path);
        return;
    }
    bool image = path_ends_with(path, ".png") && !path_ends_with(path, REPORT_PICTURE_ENDING);
    bool may_hide_maps = code == EACCES || code == ENAMETOOLONG;
    if (may_hide_maps || (image && (code != 0 || S_ISREG(facts.st_mode)))) {
        w->out_of_memory |= !add_map(&w->found, path, path + w->root_length);
        note_art(w, path);
    }
}

static void visit_folder(walk *w, const char *folder)
{
    note_file(w, &w->seen, folder);
    string_list names = {0};
    int code = folder_list(folder, &names);
    if (code != 0)
        w->out_of_memory |= code == ENOMEM || !add_map(&w->found, folder, "folder");
    for (int32_t i = 0; i < names.count && !w->out_of_memory; i++) {
        char *path;
        const char *slash = path_ends_with(folder, "/") ? "" : "/";
        if (asprintf(&path, "%s%s%s", folder, slash, names.items[i]) < 0) {
            w->out_of_memory = true;
        } else {
            visit_entry(w, path);
            free(path);
        }
    }
    string_list_release(&names);
}

static void search_folder(walk *w, const char *folder, map_list *out)
{
    w->root_length = strlen(folder) + !path_ends_with(folder, "/");
    if (w->search->skipped_folder)
        note_file(w, &w->seen, w->search->skipped_folder);
    visit_folder(w, folder);

    for (int32_t i = 0; i < w->found.names.count && !w->out_of_memory; i++) {
        const char *path = w->found.paths.items[i];
        struct stat facts;
        if (w->art.count == 0 || stat(path, &facts) != 0 || !is_listed(&w->art, &facts))
            w->out_of_memory = !add_map(out, path, w->found.names.items[i]);
    }
    map_list_release(&w->found);
    string_list_release(&w->seen);
}

mc_status map_list_find(const map_search *search, map_list *out, mc_error *error)
{
    *out = (map_list){0};
    walk w = {.search = search};
    for (int32_t i = 0; i < search->path_count && !w.out_of_memory; i++) {
        const char *path = search->paths[i];
        struct stat facts;
        if (stat(path, &facts) == 0 && S_ISDIR(facts.st_mode))
            search_folder(&w, path, out);
        else if (!is_excluded(&w, path, false))
            w.out_of_memory = !add_map(out, path, path_base(path));
    }
    string_list_release(&w.art);
    if (w.out_of_memory)
        return fail_with(error, MC_ERROR_MEMORY, "out of memory");
    if (out->paths.count == 0)
        return fail_with(error, MC_ERROR_FILE, "found no map in %s%s",
                         search->path_count > 0 ? search->paths[0] : "no path",
                         search->path_count > 1 ? " or the other paths" : "");
    return MC_OK;
}

void map_list_release(map_list *list)
{
    string_list_release(&list->paths);
    string_list_release(&list->names);
}

bool path_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
