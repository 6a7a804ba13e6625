/* What the demo writes. It never writes over a file. */
#ifndef DEMO_SAVE_H
#define DEMO_SAVE_H

#include "util.h"

/** The first FOLDER/NAME.KIND-N`extension` that is free, and whose level file is too. NAME is the
 *  map's. It makes the folder if need be. The caller frees the path. */
char *save_free_path(const char *folder, const char *map, const char *kind, const char *extension);

/** Writes a level as it is now: a PNG, and beside it the level file that it needs. */
mc_status save_level(const mc_level *level, const char *path, mc_error *error);

#endif
