#include "io/folder_cache.h"

#include "base/support.h"
#include "io/file.h"

#include <errno.h>
#include <strings.h>

enum {
    CACHE_MOST_FOLDERS = 64 /* room for a map's folder and all those above it */
};

typedef struct cache_folder {
    char *path;              /* as the caller spelt it, and then "." */
    struct dirent **entries; /* sorted without regard to case */
    int count;
} cache_folder;

struct mc_folder_cache {
    cache_folder folders[CACHE_MOST_FOLDERS]; /* the latest to be used first; the rest are zeroes */
};

static int cache_mentions_ini(const struct dirent *entry)
{
    const char *dot = strchr(entry->d_name, '.');
    while (dot && strncasecmp(dot, ".ini", 4) != 0)
        dot = strchr(dot + 1, '.');
    return dot != NULL;
}

static int cache_compare(const struct dirent **a, const struct dirent **b)
{
    int order = strcasecmp((*a)->d_name, (*b)->d_name);
    return order ? order : strcmp((*a)->d_name, (*b)->d_name);
}

static void cache_forget(cache_folder *folder)
{
    for (int i = 0; i < folder->count; i++)
        free(folder->entries[i]);
    free(folder->entries);
    free(folder->path);
    *folder = (cache_folder){0};
}

/* The folder of `file`, listed now if it is not in the cache. NULL when out of memory. */
static const cache_folder *cache_folder_of(mc_folder_cache *cache, const char *file)
{
    size_t length = (size_t)mc__folder_length(file);
    char *path = malloc(length + sizeof ".");
    if (!path)
        return NULL;
    memcpy(path, file, length);
    memcpy(path + length, ".", sizeof ".");

    cache_folder *first = cache->folders, *at = first, *last = first + CACHE_MOST_FOLDERS - 1;
    while (at < last && at->path && strcmp(at->path, path) != 0)
        at++;
    if (!at->path || strcmp(at->path, path) != 0) {
        cache_forget(at);
        /* A folder may be open to us without being listed. */
        int count = scandir(path, &at->entries, cache_mentions_ini, cache_compare);
        if (count < 0 && errno == ENOMEM) {
            free(path);
            return NULL;
        }
        at->count = count < 0 ? 0 : count;
    }
    cache_folder used = {path, at->entries, at->count};
    free(at->path);
    memmove(first + 1, first, (size_t)(at - first) * sizeof *first);
    *first = used;
    return first;
}

int mc__folder_cache_find(mc_folder_cache *cache, const char *path, size_t end,
                          struct dirent *const **found)
{
    const cache_folder *folder = cache_folder_of(cache, path);
    if (!folder)
        return -1;
    const char *name = path + mc__folder_length(path);
    size_t length = (size_t)(path + end - name);
    int low = 0, high = folder->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strncasecmp(folder->entries[middle]->d_name, name, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < folder->count && strncasecmp(folder->entries[high]->d_name, name, length) == 0)
        high++;
    *found = high > low ? folder->entries + low : NULL;
    return high - low;
}

mc_status mc_folder_cache_create(mc_folder_cache **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = calloc(1, sizeof **out);
    return *out ? MC_OK : MC_ERROR_MEMORY;
}

void mc_folder_cache_destroy(mc_folder_cache *cache)
{
    for (int32_t i = 0; cache && i < CACHE_MOST_FOLDERS; i++)
        cache_forget(&cache->folders[i]);
    free(cache);
}
