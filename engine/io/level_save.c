/* Writing level files. */
#include "io/lines.h"

enum {
    SAVE_HELP_COLUMN = 28
};

static void save_line(FILE *file, const char *lead, const char *key, const char *value,
                      const char *help)
{
    int length = fprintf(file, "%s%s =%s%s", lead, key, value[0] ? " " : "", value);
    if (help)
        (void)fprintf(file, "%*s ; %s", length < SAVE_HELP_COLUMN ? SAVE_HELP_COLUMN - length : 0,
                      "", help);
    (void)fputc('\n', file);
}

static void save_heading(FILE *file, const char *lead, const char *section, const char *name)
{
    (void)fprintf(file, "%s%s[%s%s]\n", ftell(file) > 0 ? "\n" : "", lead, section, name);
}

static void save_given(FILE *file, const mc_settings *settings, bool objects_only)
{
    const char *section = "";
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        if (objects_only && !strchr(setting->section, ' '))
            continue;
        if (strcmp(section, setting->section) != 0)
            save_heading(file, "", setting->section, "");
        section = setting->section;
        if (setting->key[0])
            save_line(file, "", setting->key, setting->value, NULL);
    }
}

static void save_row(FILE *file, const mc_settings *settings, const mc_setting_info *row)
{
    char help[256], value[MC_MAX_VALUE + 1];
    bool listed = strcmp(row->choices, "no|yes") != 0 && row->choices[0];
    (void)snprintf(help, sizeof help, "%s%s%s", row->help, listed ? ": " : "",
                   listed ? row->choices : "");
    const mc_setting *given = NULL;
    for (int32_t i = 0; mc_settings_at(settings, i); i++) {
        const mc_setting *setting = mc_settings_at(settings, i);
        if (strcmp(setting->section, row->section) == 0 &&
            (row->named || strcmp(setting->key, row->key) == 0)) {
            given = setting;
            save_line(file, "", given->key, given->value, help);
        }
    }
    if (given)
        return;
    const char *shown = row->default_value[0] ? row->default_value : row->example;
    if (mc_settings_get(settings, row->section, row->key, value, sizeof value) == MC_OK && value[0])
        shown = value;
    save_line(file, "; ", row->key, shown, help);
}

static void save_comment(FILE *file, const char *comment)
{
    while (comment && *comment) {
        int size = (int)strcspn(comment, "\r\n");
        (void)fprintf(file, "; %.*s\n", size, comment);
        comment += size + (comment[size] != '\0');
    }
}

static bool save_has_section(const mc_settings *settings, const char *section)
{
    const mc_setting *setting;
    int32_t i = 0;
    while ((setting = mc_settings_at(settings, i++)) && strcmp(setting->section, section) != 0) {
    }
    return setting != NULL;
}

static void save_with_help(FILE *file, const mc_settings *settings, const char *comment)
{
    (void)fputs(
        "; A maskcast level file. To use a line, take away the ';' in front of it.\n"
        "; Lengths are in pixels and times in ticks, 60 a second; x goes right and y down.\n"
        "; Colours, places and objects are examples; the other values are the defaults.\n",
        file);
    save_comment(file, comment);
    const char *section = "";
    bool in_objects = false;
    mc_setting_info row;
    for (int32_t i = 0; mc_setting_describe(i, &row); i++) {
        if (strcmp(row.section, "import") == 0 && !save_has_section(settings, "import"))
            continue;
        bool object = row.named && strcmp(row.section, "sensors") != 0;
        if (object && !in_objects)
            save_given(file, settings, true);
        in_objects = object;
        /* The item is called what the example of a door opens on. */
        const char *name = strcmp(row.section, "item") == 0 ? " key" : " name";
        if (strcmp(section, row.section) != 0)
            save_heading(file, object ? "; " : "", row.section, object ? name : "");
        section = row.section;
        save_row(file, settings, &row);
    }
}

static mc_status save_file(mc_file_set *set, const mc_settings *settings, const char *comment,
                           const char *path, uint32_t flags, mc_error *error)
{
    mc__draft draft;
    mc_status status = mc__draft_open(&draft, path, error);
    if (status != MC_OK)
        return status;
    if (flags & MC_WITH_HELP) {
        save_with_help(draft.stream, settings, comment);
    } else {
        save_comment(draft.stream, comment);
        save_given(draft.stream, settings, false);
    }
    return mc__draft_save(&draft, set, path, MC_MAX_LEVEL_FILE, flags & MC_KEEP_EXISTING, error);
}

mc_status mc_file_set_add_settings(mc_file_set *set, const mc_settings *settings, const char *path,
                                   uint32_t flags, mc_error *error)
{
    return save_file(set, settings, NULL, path, flags, error);
}

mc_status mc_settings_save_commented(const mc_settings *settings, const char *comment,
                                     const char *path, uint32_t flags, mc_error *error)
{
    return save_file(NULL, settings, comment, path, flags, error);
}

mc_status mc_settings_save(const mc_settings *settings, const char *path, uint32_t flags,
                           mc_error *error)
{
    return save_file(NULL, settings, NULL, path, flags, error);
}
