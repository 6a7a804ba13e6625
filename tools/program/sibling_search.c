#include "program/sibling_search.h"

#include "program/file_table.h"
#include "program/map_search.h"
#include "program/text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/** The paths in the maps' folders, sorted without regard to case. */
typedef struct listing {
    string_list replays, others;
} listing;

static int compare_in_any_case(const void *a, const void *b)
{
    return strcasecmp(*(char *const *)a, *(char *const *)b);
}

static void sort_in_any_case(string_list *list)
{
    if (list->count > 1)
        qsort(list->items, (size_t)list->count, sizeof *list->items, compare_in_any_case);
}

/* Each folder is read once, and not once for each of its thousands of maps. */
static listing list_folders(const string_list *maps)
{
    listing all = {0};
    string_list folders = {0};
    for (int32_t i = 0; i < maps->count; i++) {
        const char *map = maps->items[i];
        need_allocated(string_list_add(&folders, "%.*s", (int)(path_base(map) - map), map));
    }
    string_list_sort(&folders);
    for (int32_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        if (i > 0 && strcmp(folder, folders.items[i - 1]) == 0)
            continue;
        string_list names = {0};
        (void)folder_list(folder[0] ? folder : ".", &names);
        for (int32_t n = 0; n < names.count; n++) {
            bool replay = path_ends_with(names.items[n], ".replay");
            need_allocated(string_list_add(replay ? &all.replays : &all.others, "%s%s", folder,
                                           names.items[n]));
        }
        string_list_release(&names);
    }
    string_list_release(&folders);
    sort_in_any_case(&all.replays);
    sort_in_any_case(&all.others);
    return all;
}

/** The length of a map's path up to and with the dot that ends its NAME. */
static size_t prefix_length(const char *map)
{
    return (size_t)(path_extension(map) - map) + 1;
}

/** The paths in the map's folder whose names start with "NAME." in any case, in byte order. */
static string_list named_after(const string_list *sorted, const char *map)
{
    size_t length = prefix_length(map), folder = (size_t)(path_base(map) - map);
    char *prefix = text_format("%.*s.", (int)length - 1, map);
    int32_t low = 0, high = sorted->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (strcasecmp(sorted->items[middle], prefix) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    string_list found = {0};
    for (; low < sorted->count && strncasecmp(sorted->items[low], prefix, length) == 0; low++) {
        const char *path = sorted->items[low];
        if (strncmp(path, map, folder) == 0 && !strchr(path + folder, '/'))
            need_allocated(string_list_add(&found, "%s", path));
    }
    free(prefix);
    string_list_sort(&found);
    return found;
}

static bool matches_exactly(const char *replay, const char *map)
{
    return strncmp(replay, map, prefix_length(map) - 1) == 0;
}

/** cave.2.replay is for cave.2.png before cave.png, and cave.replay for that before Cave.png. */
static bool has_nearer_map(const char *replay, const char *map, const string_list *others)
{
    for (int32_t i = 0; i < others->count; i++) {
        const char *other = others->items[i];
        bool is_map = path_is_map(other) || strcmp(path_extension(other), path_extension(map)) == 0;
        if (is_map && strncasecmp(replay, other, prefix_length(other)) == 0 &&
            (prefix_length(other) > prefix_length(map) ||
             (matches_exactly(replay, other) && !matches_exactly(replay, map))))
            return true;
    }
    return false;
}

/** Another path that differs from `replay` only in case, if possible the map's exact match. */
static const char *find_twin(const string_list *replays, const char *replay, const char *map)
{
    const char *twin = NULL;
    for (int32_t i = 0; i < replays->count; i++) {
        const char *other = replays->items[i];
        if (other != replay && strcasecmp(other, replay) == 0 &&
            (!twin || matches_exactly(other, map)))
            twin = other;
    }
    return twin;
}

static siblings find_for_map(const listing *all, const char *map)
{
    string_list named = named_after(&all->replays, map), others = named_after(&all->others, map);
    string_list own = {0};
    siblings found = {0};
    for (int32_t i = 0; i < named.count; i++) {
        if (has_nearer_map(named.items[i], map, &others))
            continue;
        string_list *list = path_is_special(named.items[i]) ? &found.passed_over : &own;
        need_allocated(string_list_add(list, "%s", named.items[i]));
    }
    for (int32_t i = 0; i < own.count; i++) {
        const char *replay = own.items[i];
        const char *twin = matches_exactly(replay, map) ? NULL : find_twin(&own, replay, map);
        if (!twin)
            need_allocated(string_list_add(&found.paths, "%s", replay));
        else if (!matches_exactly(twin, map) && !found.clash)
            found.clash = text_format("%s: both %s and %s could be its replay; rename one", map,
                                      path_base(replay), path_base(twin));
    }
    string_list_release(&named);
    string_list_release(&others);
    string_list_release(&own);
    return found;
}

siblings *siblings_find(const string_list *maps)
{
    listing all = list_folders(maps);
    siblings *each = need_memory(calloc((size_t)maps->count, sizeof *each));
    for (int32_t i = 0; i < maps->count; i++)
        each[i] = find_for_map(&all, maps->items[i]);
    string_list_release(&all.replays);
    string_list_release(&all.others);
    return each;
}

void siblings_release(siblings *each, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        string_list_release(&each[i].paths);
        string_list_release(&each[i].passed_over);
        free(each[i].clash);
    }
    free(each);
}

const char *siblings_main(const siblings *own, const char *map)
{
    for (int32_t i = own->paths.count; i-- > 0;)
        if (prefix_length(own->paths.items[i]) == prefix_length(map))
            return own->paths.items[i];
    return NULL;
}
