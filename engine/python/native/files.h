/* The calls that read and write files. Those of a library that is left out say so. */
#ifndef MC_PYTHON_FILES_H
#define MC_PYTHON_FILES_H

#include <maskcast/import.h>
#include <maskcast/maskcast.h>
#include <stdio.h>

#if !HAVE_IO || !HAVE_IMPORT
static mc_status left_out(mc_error *error, const char *message)
{
    (void)snprintf(error->message, sizeof error->message, "%s", message);
    return MC_ERROR_FORMAT;
}
#endif

#if !HAVE_IO
#define NO_IO(error) left_out(error, "maskcast was built with -Dio=disabled, so it has no files")
#define mc_mask_load(path, settings, allocator, out, error) NO_IO(error)
#define mc_mask_save(mask, path, error) NO_IO(error)
#define mc_settings_load_for_map(settings, path, config, error) NO_IO(error)
#define mc_level_load(path, settings, allocator, out, error) NO_IO(error)
#define mc_replay_load(path, allocator, out, error) NO_IO(error)
#define mc_replay_save(replay, assignments, count, path, error) NO_IO(error)
#endif

#if !HAVE_IMPORT
#define mc_level_import(path, settings, listener, allocator, out, error)                           \
    left_out(error, "maskcast was built without Tiled and LDtk, since " WHY_NO_IMPORT)
#endif

#endif
