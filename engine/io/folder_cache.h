/* Looking up the files in a folder that may be level files. */
#ifndef MC_FOLDER_CACHE_H
#define MC_FOLDER_CACHE_H

#include <maskcast/io_level.h>

/** Finds the files beside `path` whose names hold ".ini" and start as its own name does up to the
 *  offset `end`, both in any case. Returns their number, or -1 when out of memory. A folder that
 *  cannot be listed has none. `names` lasts until the next call. */
int32_t mc__folder_cache_find(mc_folder_cache *cache, const char *path, size_t end,
                              char *const **names);

#endif
