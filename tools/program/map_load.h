/* Loading a map of either kind: an image, or an editor's file. */
#ifndef PROGRAM_MAP_LOAD_H
#define PROGRAM_MAP_LOAD_H

#include <maskcast/import.h>

/** What stands for the solid rule of an editor's file. */
#define IMPORTED_RULE "imported"

/** By its ending. Never, in a program that was built without libmaskcast-import. */
bool path_is_from_editor(const char *path);
/** Whether it ends as only maps do, which .json does not. */
bool path_is_map(const char *path);

/** `listener`, which may be NULL, hears nothing of an image. */
mc_status map_load(const char *path, const mc_settings *settings,
                   const mc_import_listener *listener, mc_level **out, mc_error *error);

#endif
