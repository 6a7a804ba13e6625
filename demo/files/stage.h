/* A map as it was read from its files. */
#ifndef DEMO_STAGE_H
#define DEMO_STAGE_H

#include "files/watch.h"

typedef struct stage {
    char *path;
    mc_image *image; /**< kept, so that a save has the same colours; NULL for an editor's file */
    char *taken;     /**< for an editor's file, what was taken as what */
    mc_settings *settings; /**< as they were loaded; those of `level` follow the tuning */
    mc_level *level;
    char *art_path; /**< "" where it names none */
    mc_image *art;  /**< or NULL */
} stage;

/** Loads a map and its art, with copies of `path` and `settings`. The art, and the files that the
 * map names, are added to `w`. Art that cannot be read is left out, and `error` says why. */
mc_status stage_load(stage *s, const char *path, const mc_settings *settings, watch *w,
                     mc_error *error);
void stage_release(stage *s);
bool stage_lacks_art(const stage *s);

/** The assignment that swaps solid and empty, for the caller to free. */
char *stage_inversion(const stage *s);
/** The path of NAME.replay beside the map, or else of the first NAME.*.replay, for the caller to
 *  free; NULL where there is none. */
char *stage_find_replay(const stage *s);

#endif
