/* Reading level files, and finding those that apply to a map. */
#include <maskcast/io_level.h>

#include "io/file.h"
#include "io/lines.h"

#include <ini.h>
#include <limits.h>
#include <sys/stat.h>

typedef struct level_reader {
    mc__lines lines;
    mc_settings *settings;
    char section[MC_MAX_LINE + 1];
    char *pending; /* the line that inih has been given, until it calls back */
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
}

/* inih would cut a long heading short, and say nothing of one without keys. */
static void level_read_heading(level_reader *reader, char *line)
{
    char *close = strrchr(line, ']');
    const char *after = close ? mc__trim(close + 1) : NULL;
    if (!after || (*after && *after != '#')) {
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT, "a heading ends with ']', as in [actor]");
        return;
    }
    *close = '\0';
    memcpy(reader->section, line + 1, (size_t)(close - line));
    level_set(reader, NULL, NULL);
}

/* Hands inih one whole, unindented `key = value` line at a time, or as much as it has room for. */
static char *level_next_line(char *buffer, int capacity, void *context)
{
    level_reader *reader = context;
    if (reader->pending)
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT,
                       "expected key = value or a [section], not '%.200s'", reader->pending);
    for (char *line; (line = mc__lines_next(&reader->lines)) != NULL;) {
        line = level_cut_comment(line);
        if (line[0] == '[') {
            level_read_heading(reader, line);
            continue;
        }
        reader->pending = line;
        (void)snprintf(buffer, (size_t)capacity, "%s", line);
        return buffer;
    }
    return NULL;
}

static int level_take_pair(void *context, const char *section, const char *key, const char *value)
{
    level_reader *reader = context;
    const char *sign = strpbrk(reader->pending, "=:");
    (void)section;
    if (!sign || !value)
        return 1;
    reader->pending = NULL;
    if (!reader->section[0])
        mc__lines_fail(&reader->lines, MC_ERROR_FORMAT,
                       "'%s' comes before any section, such as [actor]", key);
    else /* `value` may have been cut short */
        level_set(reader, key, sign + 1);
    return 1;
}

mc_status mc_settings_parse(mc_settings *settings, const char *text, size_t size, const char *name,
                            mc_error *error)
{
    level_reader reader = {0};
    mc__lines_open(&reader.lines, text, size, MC_MAX_LEVEL_FILE, name, error);
    if (reader.lines.status != MC_OK)
        return reader.lines.status;
    if (mc_settings_create(NULL, &reader.settings) != MC_OK ||
        ini_parse_stream(level_next_line, &reader, level_take_pair, &reader) < 0)
        mc__lines_fail(&reader.lines, MC_ERROR_MEMORY, "out of memory");
    mc_status status = reader.lines.status;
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

/* A broken link counts, so that it is reported and not passed over. */
static bool level_file_exists(const char *path)
{
    struct stat facts;
    return lstat(path, &facts) == 0;
}

/* Writes the path of the nearest maskcast.ini, spelt as `map_path` is where it can be. */
static bool level_find_shared_file(const char *map_path, char path[PATH_MAX])
{
    char folder[PATH_MAX], real[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", mc__folder_length(map_path), map_path);
    if (!realpath(folder, real))
        return false;
    for (char *slash = real + strlen(real); slash; slash = strrchr(real, '/')) {
        *slash = '\0';
        if (snprintf(path, PATH_MAX, "%s/maskcast.ini", strcmp(real, "/") == 0 ? "" : real) >=
                PATH_MAX ||
            !level_file_exists(path))
            continue;
        for (size_t size = strlen(folder); size-- > 0;) {
            char found[PATH_MAX];
            if (size > 0 && folder[size - 1] != '/')
                continue;
            memcpy(folder + size, ".", 2);
            if (realpath(folder, found) && strcmp(found, real) == 0)
                return snprintf(path, PATH_MAX, "%.*smaskcast.ini", (int)size, folder) < PATH_MAX;
        }
        return true;
    }
    return false;
}

static bool level_find_own_file(const char *map_path, char path[PATH_MAX])
{
    const char *dot = strrchr(map_path + mc__folder_length(map_path), '.');
    int stem = (int)(dot ? (size_t)(dot - map_path) : strlen(map_path));
    return snprintf(path, PATH_MAX, "%.*s.ini", stem, map_path) < PATH_MAX &&
           level_file_exists(path);
}

mc_status mc_settings_load_for_map(mc_settings *settings, const char *map_path, const char *config,
                                   mc_error *error)
{
    char shared[PATH_MAX], own[PATH_MAX];
    mc_settings *found;
    if (!map_path)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no path to a map");
    if (mc_settings_create(NULL, &found) != MC_OK)
        return MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory", map_path);
    if (!config && level_find_shared_file(map_path, shared))
        config = shared;
    mc_status status = config ? mc_settings_load(found, config, error) : MC_OK;
    if (status == MC_OK && level_find_own_file(map_path, own) &&
        !(config && strcmp(config, own) == 0))
        status = mc_settings_load(found, own, error);
    if (status == MC_OK)
        status = mc_settings_merge(settings, found, NULL, error);
    mc_settings_destroy(found);
    return status;
}

mc_status mc_settings_art_path(const mc_settings *settings, char *path, size_t capacity)
{
    const char *art = "", *file = NULL;
    const mc_setting *setting;
    for (int32_t i = 0; (setting = mc_settings_at(settings, i)) != NULL; i++) {
        if (strcmp(setting->section, "image") == 0 && strcmp(setting->key, "art") == 0) {
            art = setting->value;
            file = art[0] && art[0] != '/' ? mc_settings_file_at(settings, setting->file) : NULL;
        }
    }
    int size = snprintf(path, capacity, "%.*s%s", file ? mc__folder_length(file) : 0,
                        file ? file : "", art);
    return size >= 0 && (size_t)size < capacity ? MC_OK : MC_ERROR_CAPACITY;
}
