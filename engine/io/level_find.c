/* Finding the level files that apply to a map, and the art that they name. */
#include <maskcast/io_level.h>

#include "base/support.h"
#include "io/file.h"
#include "io/folder_cache.h"

#include <errno.h>
#include <limits.h>
#include <strings.h>
#include <sys/stat.h>

typedef struct find_job {
    const char *map, *config;
    mc_folder_cache *cache; /* may be NULL */
    mc_settings *found;     /* takes the warnings; may be NULL */
    mc_error *error;
} find_job;

/* The last dot of a path's last part, or else its end. */
static const char *find_extension(const char *path)
{
    const char *dot = strrchr(path + mc__folder_length(path), '.');
    return dot ? dot : path + strlen(path);
}

/* A broken link counts, so that it is reported and not passed over. */
static bool find_exists(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

static bool find_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* Cave.png does not get CAVE.INI where there is a CAVE.PNG too. */
static bool find_is_for_another_map(const find_job *job, const char *path)
{
    const char *const extensions[] = {find_extension(job->map), ".png", ".PNG", ".bmp", ".BMP"};
    int stem = (int)(find_extension(path) - path);
    if (stem == extensions[0] - job->map && strncmp(path, job->map, (size_t)stem) == 0)
        return false;
    for (int32_t i = 0; i < MC_COUNT(extensions); i++) {
        char map[PATH_MAX];
        if (snprintf(map, sizeof map, "%.*s%s", stem, path, extensions[i]) < PATH_MAX &&
            find_exists(map) && !find_same_file(map, job->map))
            return true;
    }
    return false;
}

/* Whether a name that goes on with `rest` after a map's stem looks like its level file. Editors add
 * an extension of their own, and people leave the map's in, or a space. A backup, such as
 * cave.ini.bak, is meant to be left alone. */
static bool find_looks_meant(const char *rest, const char *map_extension)
{
    static const char *const endings[] = {".ini",     ".ini ",    ".ini.ini",
                                          ".ini.txt", ".ini.rtf", ".txt.ini"};
    if (strncasecmp(rest, map_extension, strlen(map_extension)) == 0)
        rest += strlen(map_extension);
    rest += strspn(rest, " ");
    for (int32_t i = 0; i < MC_COUNT(endings); i++) {
        if (strcasecmp(rest, endings[i]) == 0)
            return true;
    }
    return false;
}

/* Writes the path of a file beside `wanted`, and tells whether it looks meant to be that one. */
static bool find_is_candidate(const find_job *job, const char *wanted, const char *name,
                              char path[PATH_MAX])
{
    size_t stem = (size_t)(find_extension(wanted) - wanted);
    int size = snprintf(path, PATH_MAX, "%.*s%s", mc__folder_length(wanted), wanted, name);
    return size < PATH_MAX && find_looks_meant(path + stem, find_extension(job->map)) &&
           !find_is_for_another_map(job, path);
}

static mc_status find_warn_of_stray(const find_job *job, const char *path, const char *wanted,
                                    const char *chosen)
{
    if (!job->found || find_same_file(path, chosen) || find_same_file(path, job->config))
        return MC_OK;
    mc_error warning;
    mc__explain(&warning, "%s looks like a level file for this map, but is not read; %s %s", path,
                chosen[0] ? "move what it says into" : "rename it to",
                chosen[0] ? chosen : wanted + mc__folder_length(wanted));
    if (mc_settings_add_warning(job->found, "stray-level-file", warning.message) != MC_OK)
        return mc__file_failure(path, "read", ENOMEM, job->error);
    return MC_OK;
}

/* Writes `wanted` if it exists, else the one file that differs from it only in case, else "". */
static mc_status find_in_folder(const find_job *job, const char *wanted, char chosen[PATH_MAX])
{
    mc_folder_cache *cache = job->cache;
    char *const *names = NULL;
    size_t stem = (size_t)(find_extension(wanted) - wanted);
    int32_t count = cache || mc_folder_cache_create(NULL, &cache) == MC_OK
                        ? mc__folder_cache_find(cache, wanted, stem, &names)
                        : -1;
    mc_status status = count < 0 ? mc__file_failure(wanted, "read", ENOMEM, job->error) : MC_OK;

    char path[PATH_MAX];
    bool exact = find_exists(wanted);
    (void)snprintf(chosen, PATH_MAX, "%s", exact ? wanted : "");
    for (int32_t i = 0; !exact && status == MC_OK && i < count; i++) {
        if (!find_is_candidate(job, wanted, names[i], path) || strcasecmp(path, wanted) != 0)
            continue;
        if (chosen[0])
            status = MC_FAIL(job->error, MC_ERROR_FILE,
                             "%s and %s differ only in case; rename the one that is meant to %s",
                             chosen, path, wanted + mc__folder_length(wanted));
        memcpy(chosen, path, sizeof path);
    }
    for (int32_t i = 0; status == MC_OK && i < count; i++) {
        if (find_is_candidate(job, wanted, names[i], path))
            status = find_warn_of_stray(job, path, wanted, chosen);
    }
    if (!job->cache)
        mc_folder_cache_destroy(cache);
    return status;
}

/* Writes the path of maskcast.ini in the folder `real`, spelt as the map's is where it can be. */
static bool find_spell_shared_file(const char *map, const char *real, char path[PATH_MAX])
{
    char folder[PATH_MAX], found[PATH_MAX];
    for (int size = mc__folder_length(map); size >= 0; size--) {
        if (size > 0 && !mc__is_separator(map[size - 1]))
            continue;
        (void)snprintf(folder, sizeof folder, "%.*s.", size, map);
        if (realpath(folder, found) && strcmp(found, real) == 0)
            return snprintf(path, PATH_MAX, "%.*smaskcast.ini", size, map) < PATH_MAX;
    }
    return snprintf(path, PATH_MAX, "%s/maskcast.ini", real) < PATH_MAX;
}

static mc_status find_shared_file(const find_job *job, char chosen[PATH_MAX])
{
    char wanted[PATH_MAX], real[PATH_MAX];
    (void)snprintf(wanted, sizeof wanted, "%.*s.", mc__folder_length(job->map), job->map);
    mc_status status = MC_OK;
    for (char *end = realpath(wanted, real) ? real + strlen(real) : NULL;
         end && status == MC_OK && !chosen[0]; end = strrchr(real, '/')) {
        *end = '\0';
        /* The root comes last, as "". Nothing lies above the //server of a shared folder. */
        if (real[0] == '/' && real[1] == '/' && !strchr(real + 2, '/'))
            break;
        if (strcmp(real, "/") != 0 && find_spell_shared_file(job->map, real, wanted))
            status = find_in_folder(job, wanted, chosen);
    }
    return status;
}

/* Writes NAME.ini as `wanted`, whether or not there is a file for it. */
static mc_status find_own_file(const find_job *job, char wanted[PATH_MAX], char chosen[PATH_MAX])
{
    const char *map = job->map;
    if (!map)
        return MC_FAIL(job->error, MC_ERROR_ARGUMENT, "there is no path to a map");
    if (snprintf(wanted, PATH_MAX, "%.*s.ini", (int)(find_extension(map) - map), map) >= PATH_MAX)
        return mc__file_failure(map, "read", ENAMETOOLONG, job->error);
    return find_in_folder(job, wanted, chosen);
}

mc_status mc_level_file_path(const char *map_path, mc_folder_cache *cache, char *path,
                             size_t capacity, mc_error *error)
{
    char wanted[PATH_MAX], own[PATH_MAX] = "";
    find_job job = {.map = map_path, .cache = cache, .error = error};
    mc_status status = find_own_file(&job, wanted, own);
    if (status == MC_OK &&
        (size_t)snprintf(path, capacity, "%s", own[0] ? own : wanted) >= capacity)
        return MC_FAIL(error, MC_ERROR_CAPACITY, "%s: the path is too long", map_path);
    return status;
}

/* A pipe that the user did not name has no writer, so opening it would wait for ever. */
static mc_status find_load(const find_job *job, const char *path)
{
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISFIFO(facts.st_mode))
        return MC_FAIL(job->error, MC_ERROR_FILE, "%s: a pipe, not a level file; rename it", path);
    return mc_settings_load(job->found, path, job->error);
}

static mc_status find_and_lay(mc_settings *settings, find_job job, bool with_shared_file)
{
    char wanted[PATH_MAX], own[PATH_MAX] = "", shared[PATH_MAX] = "";
    if (mc_settings_create(NULL, &job.found) != MC_OK)
        return MC_FAIL(job.error, MC_ERROR_MEMORY, "out of memory");
    mc_status status = find_own_file(&job, wanted, own);
    if (status == MC_OK && with_shared_file)
        status = find_shared_file(&job, shared);
    if (status == MC_OK && shared[0])
        status = find_load(&job, shared);
    if (status == MC_OK && job.config)
        status = mc_settings_load(job.found, job.config, job.error);
    if (status == MC_OK && own[0] && strcmp(job.config ? job.config : shared, own) != 0)
        status = find_load(&job, own);
    if (status == MC_OK)
        status = mc_settings_merge(settings, job.found, NULL, job.error);
    mc_settings_destroy(job.found);
    return status;
}

mc_status mc_settings_load_for_map(mc_settings *settings, const char *map_path, const char *config,
                                   mc_error *error)
{
    find_job job = {.map = map_path, .config = config, .error = error};
    return find_and_lay(settings, job, config == NULL);
}

mc_status mc_settings_load_for_map_cached(mc_settings *settings, const char *map_path,
                                          const char *config, mc_folder_cache *cache,
                                          mc_error *error)
{
    find_job job = {.map = map_path, .cache = cache, .error = error};
    job.config = config && config[0] ? config : NULL;
    return find_and_lay(settings, job, config == NULL);
}

mc_status mc_settings_art_path(const mc_settings *settings, char *path, size_t capacity)
{
    const char *art = "", *file = NULL;
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        if (strcmp(setting->section, "image") == 0 && strcmp(setting->key, "art") == 0) {
            art = setting->value;
            file =
                art[0] && !mc__is_rooted(art) ? mc_settings_file_at(settings, setting->file) : NULL;
        }
    }
    int size = snprintf(path, capacity, "%.*s%s", file ? mc__folder_length(file) : 0,
                        file ? file : "", art);
    return size >= 0 && (size_t)size < capacity ? MC_OK : MC_ERROR_CAPACITY;
}
