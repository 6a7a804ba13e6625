#include <maskcast/io_image.h>
#include <maskcast/io_level.h>

#include "base/support.h"

mc_status mc_level_load(const char *path, const mc_settings *settings,
                        const mc_allocator *allocator, mc_level **out, mc_error *error)
{
    if (!out)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no place for the level");
    *out = NULL;
    mc_image *image;
    mc_settings *found = NULL;
    mc_status status = mc_image_load(path, allocator, &image, error);
    if (status != MC_OK)
        return status;
    if (!settings && mc_settings_create(allocator, &found) != MC_OK)
        status = MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory", path);
    if (found)
        status = mc_settings_load_for_map(found, path, NULL, error);
    if (status == MC_OK) {
        mc_error cause;
        status = mc_level_create(mc_image_pixels(image), found ? found : settings, allocator, out,
                                 &cause);
        if (status != MC_OK)
            mc__explain(error, "%s: %s", path, cause.message);
    }
    mc_settings_destroy(found);
    mc_image_destroy(image);
    return status;
}
