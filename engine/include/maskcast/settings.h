/* Settings: what a level file says, held apart from any file. */
#ifndef MASKCAST_SETTINGS_H
#define MASKCAST_SETTINGS_H

#include <maskcast/actor.h>

MC_BEGIN_DECLS

typedef struct mc_settings mc_settings;

/** Makes settings that hold the defaults. */
MC_API mc_status mc_settings_create(const mc_allocator *allocator, mc_settings **out);
MC_API mc_status mc_settings_copy(const mc_settings *settings, const mc_allocator *allocator,
                                  mc_settings **out);
MC_API void mc_settings_destroy(mc_settings *settings);

/** Sets one key as a level file would. A section is "actor", or "goal exit" for an object, which
 *  its first key creates. A failure changes nothing. */
MC_API mc_status mc_settings_set(mc_settings *settings, const char *section, const char *key,
                                 const char *value, mc_error *error);
/** The same from "section.key=value". */
MC_API mc_status mc_settings_assign(mc_settings *settings, const char *assignment, mc_error *error);
/** Writes a key's value as text that mc_settings_set takes; empty where it has none. */
MC_API mc_status mc_settings_get(const mc_settings *settings, const char *section, const char *key,
                                 char *text, size_t capacity);
/** Fills `tuning`, which mc_tuning_init has prepared, from the [actor] section. */
MC_API void mc_settings_tuning(const mc_settings *settings, mc_tuning *tuning);

enum {
    MC_SETTING_TEXT = 0,
    MC_SETTING_INTEGER = 1,
    MC_SETTING_DECIMAL = 2,
    MC_SETTING_CHOICE = 3
};

/** One row of the table of settings. The strings last for ever. */
typedef struct mc_setting_info {
    const char *section, *key, *help;
    const char *default_value; /**< empty where there is none */
    const char *choices;       /**< words joined by '|', for MC_SETTING_CHOICE */
    int32_t kind;
    int32_t low, high; /**< the range; mc_fixed for MC_SETTING_DECIMAL */
    uint32_t reserved[5];
} mc_setting_info;

/** Describes the row `index`, from 0; false past the last. */
MC_API bool mc_setting_describe(int32_t index, mc_setting_info *info);

MC_END_DECLS

#endif
