/* Which earlier report is a map's, when the two runs spell its path differently.
 *
 * The baseline may come from another working directory, checkout or machine. So its maps are known
 * by their paths below the folder that all of them share, and a map's whole path must end in that:
 *
 *     baseline   /ci/job-17/maps/ caves/1.png
 *                /ci/job-17/maps/ hills/1.png
 *     this run    /home/game/maps/hills/1.png
 *
 * Where several fit, the longest common ending wins, and a tie pairs nothing. */
#include "verify/baseline/baseline.h"

#include <stdlib.h>
#include <string.h>

/* Better than any common ending. */
#define SAME_SPELLING INT32_MAX

char *plain_path(const char *path)
{
    char *plain = need_memory(malloc(strlen(path) + 2));
    size_t size = 0, fixed = 0; /* what comes before `fixed` is the root, or "../" */
    if (strspn(path, "/\\") > 0)
        plain[size++] = '/', fixed = size;
    while (*(path += strspn(path, "/\\"))) {
        size_t length = strcspn(path, "/\\");
        bool up = length == 2 && strncmp(path, "..", 2) == 0;
        if (up && size > fixed) {
            for (size--; size > fixed && plain[size - 1] != '/';)
                size--;
        } else if (length > 1 || *path != '.') {
            memcpy(plain + size, path, length);
            size += length;
            plain[size++] = '/';
            fixed = up ? size : fixed;
        }
        path += length;
    }
    plain[size > 1 ? size - 1 : size] = '\0';
    return plain;
}

/** How many bytes at the ends of two paths are the same whole names. */
static size_t common_ending(const char *a, const char *b)
{
    size_t i = strlen(a), j = strlen(b), whole = 0;
    for (size_t same = 1; i > 0 && j > 0 && a[--i] == b[--j]; same++)
        if ((i == 0 || a[i - 1] == '/') && (j == 0 || b[j - 1] == '/'))
            whole = same;
    return whole;
}

typedef struct earlier_map {
    const char *path;
    const char *name; /**< its end, below the shared folder */
    const json_t *report;
    int32_t best_fit; /**< with any map of the run */
    int32_t rivals;   /**< how many fit it that well */
    bool used;
} earlier_map;

/** Lists the baseline's maps. `*shared` gets their folder's own name, as "/maps/", or NULL. */
static earlier_map *list_earlier(json_t *reports, char **shared)
{
    earlier_map *list = need_memory(calloc(json_object_size(reports), sizeof *list));
    size_t count = 0, folder = SIZE_MAX;
    for (void *at = json_object_iter(reports); at; at = json_object_iter_next(reports, at)) {
        const char *path = json_object_iter_key(at);
        list[count++] = (earlier_map){.path = path, .report = json_object_iter_value(at)};
        folder = path_shared_folder(list[0].path, path, folder);
    }
    for (size_t i = 0; i < count; i++)
        for (list[i].name = list[i].path + folder; strncmp(list[i].name, "../", 3) == 0;)
            list[i].name += 3;
    *shared = NULL;
    if (count > 0 && folder > 1) {
        char *whole = text_format("%.*s", (int)folder - 1, list[0].path);
        *shared = text_format("/%s/", path_base(whole));
        free(whole);
    }
    return list;
}

typedef struct present_map {
    char *spelled, *whole;
} present_map;

/** Higher for a likelier pair; 0 where they are not the same map. */
static int32_t fit(const earlier_map *earlier, const present_map *map, const char *shared)
{
    if (strcmp(earlier->path, map->spelled) == 0)
        return SAME_SPELLING;
    size_t ending = common_ending(earlier->path, map->whole), needed = strlen(earlier->name);
    /* maps/new/1.png is not the baseline's maps/1.png. */
    bool deeper = ending == needed && shared && strstr(map->whole, shared);
    return ending < needed || deeper ? 0 : (int32_t)ending;
}

static present_map present(const char *path, const char *folder)
{
    json_t *text = json_text(path); /* as a report spells it */
    char *spelled = plain_path(json_string_value(text));
    char *joined = text_format("%s/%s", spelled[0] == '/' ? "" : folder, spelled);
    present_map map = {spelled, plain_path(joined)};
    free(joined);
    json_decref(text);
    return map;
}

void baseline_find_maps(baseline *base, const string_list *maps, const char *folder)
{
    size_t count = json_object_size(base->reports);
    char *shared;
    earlier_map *list = list_earlier(base->reports, &shared);
    struct choice {
        earlier_map *earlier;
        int32_t fit;
    } *choices = need_memory(calloc((size_t)maps->count, sizeof *choices));
    for (int32_t i = 0; i < maps->count; i++) {
        present_map map = present(maps->items[i], folder);
        for (earlier_map *each = list; each < list + count; each++) {
            int32_t how_well = fit(each, &map, shared);
            if (how_well >= choices[i].fit)
                choices[i] = (struct choice){how_well > choices[i].fit ? each : NULL, how_well};
        }
        earlier_map *chosen = choices[i].earlier;
        if (chosen && choices[i].fit >= chosen->best_fit) {
            chosen->rivals = choices[i].fit > chosen->best_fit ? 1 : chosen->rivals + 1;
            chosen->best_fit = choices[i].fit;
        }
        free(map.spelled);
        free(map.whole);
    }

    base->earlier = need_memory(calloc((size_t)maps->count, sizeof(const json_t *)));
    base->unused = (int32_t)count;
    for (int32_t i = 0; i < maps->count; i++) {
        earlier_map *chosen = choices[i].earlier;
        if (!chosen || choices[i].fit < chosen->best_fit ||
            (chosen->rivals > 1 && chosen->best_fit != SAME_SPELLING))
            continue;
        base->earlier[i] = chosen->report;
        base->unused -= !chosen->used;
        chosen->used = true;
    }
    if (base->unused == (int32_t)count)
        complain("%s has none of these maps, so all are judged as new; its first is %s", base->path,
                 list[0].path);
    free(choices);
    free(shared);
    free(list);
}
