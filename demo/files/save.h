/* What the demo writes. It never writes over a file. */
#ifndef DEMO_SAVE_H
#define DEMO_SAVE_H

#include "files/stage.h"

/** The first FOLDER/NAME.KIND-N`extension` that is free, and whose level file is too. NAME is the
 *  map's. It makes the folder if need be. The caller frees the path. */
char *save_free_path(const char *folder, const char *map, const char *kind, const char *extension);

/** NAME.ini for NAME.png, for the caller to free. */
char *save_level_file_path(const char *path);

/** Writes `played`, an edited copy of the stage's level, as a PNG and a level file: both or
 *  neither. `*altered` says whether a maskcast.ini that applies to `path` changes the level in a
 *  way that its own file cannot undo, as by adding an object. */
mc_status save_level(const stage *s, const mc_level *played, const char *path, bool *altered,
                     mc_error *error);

#endif
