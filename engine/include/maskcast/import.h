/* libmaskcast-import: levels from the files of the editors Tiled and LDtk. */
#ifndef MASKCAST_IMPORT_H
#define MASKCAST_IMPORT_H

#include <maskcast/io.h>

MC_BEGIN_DECLS

/* Limits on one import, over all its files, levels and layers. */
#define MC_MAX_IMPORT_BYTES (256 << 20)
#define MC_MAX_IMPORT_CELLS (1 << 26)
#define MC_MAX_IMPORT_LEVELS 4096

/** Whether a path ends in .tmx, .tmj, .json, .world or .ldtk, in any letter case. */
MC_API bool mc_import_handles(const char *path);

/** The kinds of note. Later releases may add more. */
enum {
    MC_IMPORT_FILE = 0,   /**< `text` is a file that the map names; told before it is opened */
    MC_IMPORT_LEVEL = 1,  /**< the level `text` has the editor's 0,0 at `origin` */
    MC_IMPORT_TAKEN = 2,  /**< the selector `text` gave `count` cells and objects their `role` */
    MC_IMPORT_NAME = 3,   /**< `text` is a selector for something that the file has */
    MC_IMPORT_REMARK = 4, /**< `text` says how the level may differ from what was meant */
    MC_IMPORT_NOTHING_SOLID = 5 /**< the file is sound, but the import fails for want of terrain */
};

/** It lasts for the call to the listener. */
typedef struct mc_import_note {
    const char *text;
    const char *role; /**< a key of [import], or "" */
    int64_t count;
    mc_point origin;
    int32_t kind;
    uint32_t reserved[7];
} mc_import_note;

typedef struct mc_import_listener {
    void (*hear)(void *context, const mc_import_note *note);
    void *context;
} mc_import_listener;

/** mc_level_load for an editor's file, whose parts get their roles from the [import] section of the
 *  settings. The editor's spawn and objects become settings of the level, under those that are
 *  given. `listener` may be NULL. The XML and JSON parsers do not use `allocator`. */
MC_API mc_status mc_level_import(const char *path, const mc_settings *settings,
                                 const mc_import_listener *listener, const mc_allocator *allocator,
                                 mc_level **out, mc_error *error);

MC_END_DECLS

#endif
