/* A level's controllers: one for each set of the items that grant abilities. */
#include "level/level.h"
#include "level/settings_tuning.h"

void mc__controllers_clear(mc__controllers *controllers)
{
    for (int32_t i = 0; i < MC_COUNT(controllers->all); i++)
        mc_controller_destroy(controllers->all[i]);
    *controllers = (mc__controllers){0};
}

/* Lists the granting items in the order of the settings, in which a later one wins. */
static mc_status controllers_find_grants(mc__controllers *controllers, const mc_level *level,
                                         const mc_settings *settings, mc__word *grants,
                                         mc_error *error)
{
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        if (strncmp(setting->section, "item ", 5) != 0 || strcmp(setting->key, "grants") != 0 ||
            !setting->value[0])
            continue;
        if (controllers->grant_count == MC_MAX_GRANTS)
            return MC_FAIL(error, MC_ERROR_LIMIT,
                           "with [%s], more than the limit of %d items grant abilities",
                           setting->section, MC_MAX_GRANTS);
        grants[controllers->grant_count] = mc__word_of(setting->value);
        controllers->items[controllers->grant_count++] =
            mc_level_find_object(level, MC_OBJECT_ITEM, setting->section + 5);
    }
    return MC_OK;
}

mc_status mc__controllers_make(mc__controllers *controllers, const mc_level *level,
                               const mc_settings *settings, mc_error *error)
{
    mc__word grants[MC_MAX_GRANTS] = {{0}};
    mc__tuning base = mc__settings_whole_tuning(settings);
    *controllers = (mc__controllers){0};
    mc_status status = base.basic.rules > 1
                           ? controllers_find_grants(controllers, level, settings, grants, error)
                           : MC_OK;
    for (int32_t set = 0; status == MC_OK && set < mc__controller_count(controllers); set++) {
        mc__tuning tuning = base;
        for (int32_t i = 0; i < controllers->grant_count; i++) {
            if (set >> i & 1) /* the list was checked when it was set */
                (void)mc__grants_apply(grants[i], &tuning, NULL);
        }
        status = mc_controller_create_with(&tuning.basic, &tuning.more, &level->allocator,
                                           &controllers->all[set], error);
    }
    if (status != MC_OK)
        mc__controllers_clear(controllers);
    return status;
}

/* Takes over `settings`, which are the level's own with a change that has given `status`. */
static mc_status controllers_retune(mc_level *level, mc_settings *settings, mc_status status,
                                    mc_error *error)
{
    mc__controllers made;
    if (status == MC_OK)
        status = mc__controllers_make(&made, level, settings, error);
    if (status == MC_OK) {
        mc__settings_swap(level->settings, settings);
        mc__controllers_clear(&level->controllers);
        level->controllers = made;
        level->controller = made.all[0];
    }
    mc_settings_destroy(settings);
    return status == MC_ERROR_MEMORY ? MC_FAIL(error, status, "out of memory") : status;
}

mc_status mc_level_set_tuning(mc_level *level, const mc_tuning *tuning, mc_error *error)
{
    mc_controller *checked;
    mc_settings *settings = NULL;
    mc_status status = mc_controller_create(tuning, &level->allocator, &checked, error);
    if (status == MC_OK)
        status = mc_settings_copy(level->settings, &level->allocator, &settings);
    if (status == MC_OK)
        status = mc_settings_set_tuning(settings, mc_controller_tuning(checked), error);
    mc_controller_destroy(checked);
    return controllers_retune(level, settings, status, error);
}

mc_status mc_level_set_abilities(mc_level *level, const mc_abilities *abilities, mc_error *error)
{
    mc_settings *settings;
    mc_status status = mc_settings_copy(level->settings, &level->allocator, &settings);
    if (status == MC_OK)
        status = mc_settings_set_abilities(settings, abilities, error);
    return controllers_retune(level, settings, status, error);
}

const mc_controller *mc_level_controller(const mc_level *level)
{
    return level->controller;
}
