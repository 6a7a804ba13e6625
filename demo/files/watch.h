/* Noticing that files have been saved. */
#ifndef DEMO_WATCH_H
#define DEMO_WATCH_H

#include "util.h"

typedef struct watch {
    string_list paths; /**< the map, its own level file, and then the rest */
    uint64_t loaded;   /**< a hash of the files' times and sizes when they were read */
    uint64_t seen;     /**< the same at the last poll */
} watch;

/** Watches a file, which need not exist yet. Add it before reading it, so that no save is
 *  missed. */
void watch_add(watch *w, const char *path);
/** Watches a map, and every place where a level file for it may appear. Call it first. */
void watch_add_map(watch *w, const char *map, const char *config);
void watch_clear(watch *w);

/** Whether some file has changed, and has then stayed the same from one poll to the next. */
bool watch_poll(watch *w);

#endif
