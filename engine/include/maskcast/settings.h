/* Settings: what a level file says, held apart from any file. */
#ifndef MASKCAST_SETTINGS_H
#define MASKCAST_SETTINGS_H

#include <maskcast/actor.h>

MC_BEGIN_DECLS

typedef struct mc_settings mc_settings;

/** In bytes: the name of an object or a sensor, and any value. */
#define MC_MAX_NAME 120
#define MC_MAX_VALUE 16000
/** In one key's list. */
#define MC_MAX_COLOURS 64

/** Makes settings that hold the defaults. */
MC_API mc_status mc_settings_create(const mc_allocator *allocator, mc_settings **out);
MC_API mc_status mc_settings_copy(const mc_settings *settings, const mc_allocator *allocator,
                                  mc_settings **out);
MC_API void mc_settings_destroy(mc_settings *settings);

/** Sets one key as a level file would. A section is "actor", or "goal exit" for an object, which
 *  its first key creates; a NULL key gives the section's heading alone. An empty value clears a key
 *  that has no default. A failure changes nothing. */
MC_API mc_status mc_settings_set(mc_settings *settings, const char *section, const char *key,
                                 const char *value, mc_error *error);
/** The same from "section.key=value". */
MC_API mc_status mc_settings_assign(mc_settings *settings, const char *assignment, mc_error *error);
/** Writes a key's value as text that mc_settings_set takes; empty where it has none. A capacity
 *  above MC_MAX_VALUE is always enough. */
MC_API mc_status mc_settings_get(const mc_settings *settings, const char *section, const char *key,
                                 char *text, size_t capacity);
/** Fills `tuning`, which mc_tuning_init has prepared, from the [actor] section. Its rules are 2
 *  where any setting needs them. */
MC_API void mc_settings_tuning(const mc_settings *settings, mc_tuning *tuning);
/** Sets those keys of [actor] in which `tuning` differs. A failure changes nothing. */
MC_API mc_status mc_settings_set_tuning(mc_settings *settings, const mc_tuning *tuning,
                                        mc_error *error);
/** The same two for the abilities, of which naming a colour turns some on. */
MC_API void mc_settings_abilities(const mc_settings *settings, mc_abilities *abilities);
MC_API mc_status mc_settings_set_abilities(mc_settings *settings, const mc_abilities *abilities,
                                           mc_error *error);

/** Lays `over` on `settings`, noting that it came from `file` unless that is NULL. A failure
 *  changes nothing. */
MC_API mc_status mc_settings_merge(mc_settings *settings, const mc_settings *over, const char *file,
                                   mc_error *error);
/** The path of the file `index` that was laid over `settings`, from 0; NULL past the last. */
MC_API const char *mc_settings_file_at(const mc_settings *settings, int32_t index);
/** Notes a flaw of the level files, which becomes a finding of each level that is built from these
 *  settings, a copy or a merge. The code is "stray-level-file", "repeated-section" or
 * "extra-spawn". */
MC_API mc_status mc_settings_add_warning(mc_settings *settings, const char *code,
                                         const char *message);

/** A key that has been set, in its usual spelling. It lasts until the settings change. */
typedef struct mc_setting {
    const char *section;
    const char *key; /**< empty for an object that has only its heading */
    const char *value;
    int32_t file; /**< for mc_settings_file_at; -1 where it came from no file */
    uint32_t reserved[5];
} mc_setting;

/** The key `index`, from 0; NULL past the last. The keys of one section are neighbours. */
MC_API const mc_setting *mc_settings_at(const mc_settings *settings, int32_t index);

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
    const char *example;       /**< a value for a key without a default */
    const char *choices;       /**< words joined by '|', for MC_SETTING_CHOICE */
    int32_t kind;
    int32_t low, high; /**< the range; mc_fixed for MC_SETTING_DECIMAL */
    /** 1 where the user gives a name: after the section, or as the key of a sensor. */
    int32_t named;
    uint32_t reserved[4];
} mc_setting_info;

/** Describes the row `index`, from 0; false past the last. */
MC_API bool mc_setting_describe(int32_t index, mc_setting_info *info);

#define MC_DECIMAL_TEXT 16

/** Reads a whole string such as "-2.5". False for anything else, or a number past 32767. */
MC_API bool mc_fixed_from_text(const char *text, mc_fixed *value);
/** Writes the shortest decimal that reads back as `value`, and returns `text`. */
MC_API const char *mc_fixed_to_text(mc_fixed value, char text[MC_DECIMAL_TEXT]);

MC_END_DECLS

#endif
