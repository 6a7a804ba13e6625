#include "program/map_load.h"

#include "program/string_list.h"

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
#endif
    (void)listener;
    return mc_level_load(path, settings, NULL, out, error);
}
