#include "files/watch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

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

void watch_add(watch *w, const char *path)
{
    list_add(&w->paths, path);
    w->seen = w->loaded = sign(w->loaded, path);
}

static void add_joined(watch *w, const char *start, int length, const char *ending)
{
    char *path = text_format("%.*s%s", length, start, ending);
    watch_add(w, path);
    free(path);
}

void watch_add_map(watch *w, const char *map, const char *config)
{
    watch_add(w, map);
    add_joined(w, map, path_stem_length(map), ".ini");
    if (config) {
        watch_add(w, config);
        return;
    }
    char *folder = text_format("%.*s.", (int)(path_base(map) - map), map);
    char *real = realpath(folder, NULL);
    for (int end = real ? (int)strlen(real) : -1; end >= 0; end--)
        if (real[end] == '/' || real[end] == '\0')
            add_joined(w, real, end, "/maskcast.ini");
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
    for (int32_t i = 0; i < w->paths.count; i++)
        now = sign(now, w->paths.items[i]);
    bool settled = now == w->seen;
    w->seen = now;
    return settled && now != w->loaded;
}
