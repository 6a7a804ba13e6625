/* An edited level as a picture with settings, to be played or saved. No file is written over. */
#ifndef DEMO_SAVE_H
#define DEMO_SAVE_H

#include "files/stage.h"
#include "sim/brush.h"

/** The first FOLDER/NAME.KIND-N`extension` that is free, and whose level file is too. NAME is the
 *  map's. It makes the folder if need be. The caller frees the path. */
char *save_free_path(const char *folder, const char *map, const char *kind, const char *extension);

/** NAME.ini for NAME.png, for the caller to free. */
char *save_level_file_path(const char *path);

/** Makes the level and the marks that `count` dabs make of the stage's. Where they need it, that is
 *  the level that its saved picture would load as, which may be refused. */
mc_status build_level(const stage *s, const dab *dabs, int count, mc_level **level, marks *m,
                      mc_error *error);

/** Writes `played`, an edited copy of the stage's level, as a PNG and a level file: both or
 *  neither. `*altered` says whether a maskcast.ini that applies to `path` changes the level in a
 *  way that its own file cannot undo, as by adding an object. */
mc_status save_level(const stage *s, const mc_level *played, const marks *m, const char *path,
                     bool *altered, mc_error *error);

#endif
