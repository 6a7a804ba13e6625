#include "program/map_load.h"

#include "program/level_options.h"

bool path_is_from_editor(const char *path)
{
#if HAVE_IMPORT
    return mc_import_handles(path);
#else
    (void)path;
    return false;
#endif
}

bool path_is_map(const char *path)
{
    return path_is_image(path) || (path_is_from_editor(path) && !path_ends_with(path, ".json"));
}

mc_status map_load(const char *path, const mc_settings *settings,
                   const mc_import_listener *listener, mc_level **out, mc_error *error)
{
#if HAVE_IMPORT
    if (path_is_from_editor(path))
        return mc_level_import(path, settings, listener, NULL, out, error);
#else
    *out = NULL;
    if (path_ends_with(path, ".tmx") || path_ends_with(path, ".tmj") ||
        path_ends_with(path, ".world") || path_ends_with(path, ".ldtk"))
        return fail_with(error, MC_ERROR_FORMAT,
                         "%s: this program was built without libmaskcast-import", path);
#endif
    (void)listener;
    return mc_level_load(path, settings, NULL, out, error);
}
