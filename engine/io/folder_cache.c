#include "io/folder_cache.h"

#include "base/support.h"
#include "io/file.h"

#include <dirent.h>
#include <strings.h>

enum {
    CACHE_MOST_FOLDERS = 64 /* room for a map's folder and all those above it */
};

typedef struct cache_folder {
    char *path;   /* as the caller spelt it, with its last slash */
    char **names; /* sorted without regard to case */
    int32_t count, capacity;
} cache_folder;

struct mc_folder_cache {
    mc_allocator allocator;
    cache_folder folders[CACHE_MOST_FOLDERS]; /* the latest to be used first; the rest are zeroes */
};

static bool cache_mentions_ini(const char *name)
{
    const char *dot = strchr(name, '.');
    while (dot && strncasecmp(dot, ".ini", 4) != 0)
        dot = strchr(dot + 1, '.');
    return dot != NULL;
}

static int cache_compare(const void *first, const void *second)
{
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    int order = strcasecmp(a, b);
    return order ? order : strcmp(a, b);
}

static char *cache_copy(const mc_allocator *allocator, const char *text, size_t length)
{
    char *copy = mc__allocate(allocator, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

static void cache_forget(const mc_allocator *allocator, cache_folder *folder)
{
    for (int32_t i = 0; i < folder->count; i++)
        mc__release(allocator, folder->names[i]);
    mc__release(allocator, folder->names);
    mc__release(allocator, folder->path);
    *folder = (cache_folder){0};
}

static bool cache_add_name(const mc_allocator *allocator, cache_folder *folder, const char *name)
{
    char **names =
        mc__grow(allocator, folder->names, &folder->capacity, folder->count + 1, sizeof *names);
    if (!names)
        return false;
    folder->names = names;
    names[folder->count] = cache_copy(allocator, name, strlen(name));
    return names[folder->count++] != NULL;
}

/* Fills in the names. False when out of memory. */
static bool cache_list(const mc_allocator *allocator, cache_folder *folder)
{
    /* A folder may be open to us without being listed. */
    DIR *stream = opendir(folder->path[0] ? folder->path : ".");
    if (!stream)
        return true;
    bool listed = true;
    for (const struct dirent *entry; listed && (entry = readdir(stream)) != NULL;)
        listed =
            !cache_mentions_ini(entry->d_name) || cache_add_name(allocator, folder, entry->d_name);
    (void)closedir(stream);
    if (listed && folder->count > 1)
        qsort(folder->names, (size_t)folder->count, sizeof *folder->names, cache_compare);
    return listed;
}

static bool cache_holds(const cache_folder *folder, const char *path, size_t length)
{
    return folder->path && strlen(folder->path) == length &&
           memcmp(folder->path, path, length) == 0;
}

/* The folder of `file`, listed now if it is not in the cache. NULL when out of memory. */
static const cache_folder *cache_folder_of(mc_folder_cache *cache, const char *file)
{
    size_t length = (size_t)mc__folder_length(file), at = 0;
    while (at < CACHE_MOST_FOLDERS - 1 && !cache_holds(&cache->folders[at], file, length))
        at++;
    cache_folder folder = cache->folders[at];
    if (!cache_holds(&folder, file, length)) {
        folder = (cache_folder){.path = cache_copy(&cache->allocator, file, length)};
        if (!folder.path || !cache_list(&cache->allocator, &folder)) {
            cache_forget(&cache->allocator, &folder);
            return NULL;
        }
        cache_forget(&cache->allocator, &cache->folders[at]);
    }
    memmove(cache->folders + 1, cache->folders, at * sizeof folder);
    cache->folders[0] = folder;
    return cache->folders;
}

int32_t mc__folder_cache_find(mc_folder_cache *cache, const char *path, size_t end,
                              char *const **names)
{
    const cache_folder *folder = cache_folder_of(cache, path);
    if (!folder)
        return -1;
    const char *start = path + mc__folder_length(path);
    size_t length = (size_t)(path + end - start);
    int32_t low = 0, high = folder->count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        if (strncasecmp(folder->names[middle], start, length) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < folder->count && strncasecmp(folder->names[high], start, length) == 0)
        high++;
    *names = high > low ? folder->names + low : NULL;
    return high - low;
}

mc_status mc_folder_cache_create(const mc_allocator *allocator, mc_folder_cache **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = mc__allocate(allocator, 1, sizeof **out);
    if (!*out)
        return MC_ERROR_MEMORY;
    (*out)->allocator = mc__allocator(allocator);
    return MC_OK;
}

void mc_folder_cache_destroy(mc_folder_cache *cache)
{
    if (!cache)
        return;
    mc_allocator allocator = cache->allocator;
    for (int32_t i = 0; i < CACHE_MOST_FOLDERS; i++)
        cache_forget(&allocator, &cache->folders[i]);
    mc__release(&allocator, cache);
}
