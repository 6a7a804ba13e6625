#include "files/watch.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* The first places in a watch's `paths`. */
enum {
    AT_MAP,
    AT_OWN_LEVEL_FILE
};

/* Mixes a file's time, size and mode into `signature`. The inode goes in too: an editor that saves
 * by renaming changes it even when the time stays the same. */
static uint64_t sign(uint64_t signature, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0)
        file = (struct stat){0};
    const uint64_t facts[] = {(uint64_t)file.st_mtim.tv_sec, (uint64_t)file.st_mtim.tv_nsec,
                              (uint64_t)file.st_size, file.st_ino, file.st_mode};
    for (int i = 0; i < LENGTH(facts); i++)
        signature = (signature ^ facts[i]) * 0x100000001b3U;
    return signature;
}

/* NAME.ini for NAME or NAME.png, in whichever letter case it has. "" where there are several. */
static const char *level_file(const char *named, char path[PATH_MAX])
{
    return mc_level_file_path(named, NULL, path, PATH_MAX, NULL) == MC_OK ? path : "";
}

void watch_add(watch *w, const char *path)
{
    list_add(&w->paths, path);
    w->seen = w->loaded = sign(w->loaded, path);
}

void watch_add_map(watch *w, const char *map, const char *config)
{
    watch_add(w, map);
    char path[PATH_MAX];
    watch_add(w, level_file(map, path));
    if (config) {
        watch_add(w, config);
        return;
    }
    char *folder = text_format("%.*s.", (int)(path_base(map) - map), map);
    char *real = realpath(folder, NULL);
    for (int end = real ? (int)strlen(real) : -1; end >= 0; end--) {
        if (real[end] != '/' && real[end] != '\0')
            continue;
        char *shared = text_format("%.*s/maskcast", end, real);
        watch_add(w, level_file(shared, path));
        free(shared);
    }
    free(real);
    free(folder);
}

void watch_clear(watch *w)
{
    string_list_release(&w->paths);
    *w = (watch){0};
}

bool watch_poll(watch *w)
{
    uint64_t now = 0;
    /* The map's level file is looked up anew, since it may appear in another letter case. */
    char path[PATH_MAX];
    for (int32_t i = 0; i < w->paths.count; i++)
        now = sign(now, i == AT_OWN_LEVEL_FILE ? level_file(w->paths.items[AT_MAP], path)
                                               : w->paths.items[i]);
    bool settled = now == w->seen;
    w->seen = now;
    return settled && now != w->loaded;
}
