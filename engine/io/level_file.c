/* Reading level files. */
#include "io/level_file.h"

#include "io/file.h"
#include "io/lines.h"

#include <strings.h>

enum {
    LEVEL_MOST_REPEATS = 16 /* that one file is warned of */
};

typedef struct level_reader {
    mc__lines lines;
    mc_settings *settings;
    char section[MC_MAX_LINE + 1]; /* spelt as mc_settings_at does, but for case */
    char earlier_keys[256];        /* that other headings gave this object, as in "rect\0to\0" */
    int32_t repeats;
    mc__level_visitor *visit;
    void *context;
} level_reader;

/* A comment starts at a ';' that follows a blank, or the end of a heading. */
static char *level_cut_comment(char *line)
{
    for (char *at = line; (at = strchr(at + 1, ';')) != NULL;) {
        if (strchr(line[0] == '[' ? " \t]" : " \t", at[-1])) {
            *at = '\0';
            break;
        }
    }
    return mc__trim(line);
}

static void level_set(level_reader *reader, const char *key, const char *value)
{
    mc_error cause;
    mc_status status = mc_settings_set(reader->settings, reader->section, key, value, &cause);
    if (status != MC_OK)
        mc__lines_fail(&reader->lines, status, "%s", cause.message);
    else if (reader->visit)
        reader->visit(reader->context, reader->section, key, reader->lines.rest);
}

static void level_note_earlier_keys(level_reader *reader)
{
    char *keys = reader->earlier_keys;
    size_t used = 0;
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(reader->settings, i)) != NULL; i++) {
        size_t size = strcasecmp(setting->section, reader->section) ? 0 : strlen(setting->key);
        if (size > 0 && used + size + 1 < sizeof reader->earlier_keys) {
            memcpy(keys + used, setting->key, size + 1);
            used += size + 1;
        }
    }
    keys[used] = '\0';
}

/* A section that was copied to make a second object, and not renamed, replaces the first. */
static void level_check_repeat(level_reader *reader, const char *key)
{
    const char *earlier = reader->earlier_keys;
    while (earlier[0] && strcasecmp(earlier, key) != 0)
        earlier += strlen(earlier) + 1;
    if (!earlier[0] || reader->repeats++ >= LEVEL_MOST_REPEATS)
        return;
    mc_error warning;
    mc__explain(&warning,
                "%s:%ld: another [%s] above already gives %s, which this replaces; for two "
                "objects, use two names",
                reader->lines.name, reader->lines.number, reader->section, earlier);
    mc__lines_fail(&reader->lines,
                   mc_settings_add_warning(reader->settings, "repeated-section", warning.message),
                   "out of memory");
    reader->earlier_keys[0] = '\0';
}

static void level_read_heading(level_reader *reader, char *line)
{
    char *close = strrchr(line, ']');
    const char *after = close ? mc__trim(close + 1) : NULL;
    if (!after || (*after && *after != '#')) {
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT, "a heading ends with ']', as in [actor]");
        return;
    }
    *close = '\0';
    char *name = mc__trim(line + 1);
    const char *kind = mc__take_word(&name);
    (void)snprintf(reader->section, sizeof reader->section, "%s%s%s", kind, name[0] ? " " : "",
                   name);
    level_set(reader, NULL, NULL);
    reader->earlier_keys[0] = '\0';
    if (name[0])
        level_note_earlier_keys(reader);
}

static void level_read_pair(level_reader *reader, char *line)
{
    char *sign = strpbrk(line, "=:");
    if (!sign) {
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT,
                       "expected key = value or a [section], not '%.200s'", line);
        return;
    }
    *sign = '\0';
    const char *key = mc__trim(line);
    if (!reader->section[0])
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT,
                       "'%.200s' comes before any section, such as [actor]", key);
    level_set(reader, key, sign + 1);
    level_check_repeat(reader, key);
}

/* Leaves the text's own settings in the reader, for the caller to destroy. */
static mc_status level_read_text(level_reader *reader, const char *text, size_t size,
                                 const char *name, mc_error *error)
{
    mc__lines_open(&reader->lines, text, size, MC_MAX_LEVEL_FILE, name, error);
    mc__lines_fail(&reader->lines, mc_settings_create(NULL, &reader->settings), "out of memory");
    for (char *line; (line = mc__lines_next(&reader->lines)) != NULL;) {
        line = level_cut_comment(line);
        if (line[0] == '[')
            level_read_heading(reader, line);
        else
            level_read_pair(reader, line);
    }
    return reader->lines.status;
}

mc_status mc__level_file_visit(const char *text, size_t size, const char *name,
                               mc__level_visitor *visit, void *context, mc_error *error)
{
    level_reader reader = {.visit = visit, .context = context};
    mc_status status = level_read_text(&reader, text, size, name, error);
    mc_settings_destroy(reader.settings);
    return status;
}

mc_status mc_settings_parse(mc_settings *settings, const char *text, size_t size, const char *name,
                            mc_error *error)
{
    level_reader reader = {0};
    mc_status status = level_read_text(&reader, text, size, name, error);
    if (status == MC_OK) {
        mc_error cause;
        status = mc_settings_merge(settings, reader.settings, name, &cause);
        if (status != MC_OK)
            mc__explain(error, "%s: %s", reader.lines.name, cause.message);
    }
    mc_settings_destroy(reader.settings);
    return status;
}

mc_status mc_settings_load(mc_settings *settings, const char *path, mc_error *error)
{
    char *text;
    size_t size;
    mc_status status = mc__file_read(path, MC_MAX_LEVEL_FILE, NULL, &text, &size, error);
    if (status != MC_OK)
        return status;
    status = mc_settings_parse(settings, text, size, path, error);
    mc__release(NULL, text);
    return status;
}
