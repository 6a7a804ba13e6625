/* Changing keys of a level file that somebody has written, and leaving all other bytes alone. */
#include "io/file.h"
#include "io/level_file.h"
#include "io/lines.h"

#include <errno.h>
#include <strings.h>

#define UPDATE_SECTION "actor"

/* Places in a file's text, each the end of a line, or NULL where there is no such line. */
typedef struct update_search {
    const char *key;
    const char *given; /* the last line that gives the key, which is the one that counts */
    const char *last;  /* the section's last key, or its heading */
} update_search;

static void update_see_line(void *context, const char *section, const char *key, const char *end)
{
    update_search *search = context;
    if (strcasecmp(section, UPDATE_SECTION) != 0)
        return;
    end -= end[-1] == '\n';
    end -= end[-1] == '\r';
    search->last = end;
    if (key && strcasecmp(key, search->key) == 0)
        search->given = end;
}

/* The line break that the text uses first. */
static const char *update_line_break(const char *text)
{
    text += strcspn(text, "\r\n");
    return text[0] != '\r' ? "\n" : text[1] == '\n' ? "\r\n" : "\r";
}

/* The bytes in a blank, which may be a no-break space; 0 for any other character. */
static size_t update_blank_size(const char *at)
{
    return at[0] == '\xc2' && at[1] == '\xa0' ? 2 : at[0] && strchr(" \t\v\f", at[0]);
}

typedef struct update_splice {
    const char *start, *end; /* what goes */
    char text[160];          /* what comes in its place */
} update_splice;

/* A value of [actor] is one word or none, and after it there can only be a comment. */
static update_splice update_replace(const char *text, const char *line_end, const char *value)
{
    const char *line = line_end;
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    const char *after_sign = strpbrk(line, "=:") + 1, *start = after_sign;
    while (update_blank_size(start))
        start += update_blank_size(start);
    const char *end = start;
    while (end < line_end && *end != ';' && !update_blank_size(end))
        end++;
    bool blank = start == end;
    update_splice splice = {blank ? after_sign : start, blank ? after_sign : end, ""};
    (void)snprintf(splice.text, sizeof splice.text, "%s%s", blank && value[0] ? " " : "", value);
    return splice;
}

/* Adds a line after the one that ends at `last`; without that, in a new section. */
static update_splice update_add(const char *text, const char *last, const mc_setting *setting)
{
    const char *line_break = update_line_break(text), *end = text + strlen(text);
    const char *space = setting->value[0] ? " " : "";
    update_splice splice = {last ? last : end, last ? last : end, ""};
    if (last) {
        (void)snprintf(splice.text, sizeof splice.text, "%s%s =%s%s", line_break, setting->key,
                       space, setting->value);
        return splice;
    }
    bool unfinished = end > text && !strchr("\r\n", end[-1]);
    (void)snprintf(splice.text, sizeof splice.text, "%s%s[" UPDATE_SECTION "]%s%s =%s%s%s",
                   unfinished ? line_break : "", end > text ? line_break : "", line_break,
                   setting->key, space, setting->value, line_break);
    return splice;
}

/* Replaces `*text`, where NULL is empty, with a text that has the setting. */
static mc_status update_text(char **text, const mc_setting *setting, const char *path,
                             mc_error *error)
{
    const char *old = *text ? *text : "";
    update_search search = {.key = setting->key};
    mc_status status =
        mc__level_file_visit(old, strlen(old), path, update_see_line, &search, error);
    if (status != MC_OK)
        return status;
    update_splice splice = search.given ? update_replace(old, search.given, setting->value)
                                        : update_add(old, search.last, setting);
    size_t room = strlen(old) + sizeof splice.text;
    char *changed = mc__allocate(NULL, room, 1);
    if (!changed)
        return mc__file_failure(path, "write", ENOMEM, error);
    (void)snprintf(changed, room, "%.*s%s%s", (int)(splice.start - old), old, splice.text,
                   splice.end);
    mc__release(NULL, *text);
    *text = changed;
    return MC_OK;
}

mc_status mc_settings_save_actor(const mc_settings *settings, const char *path, mc_error *error)
{
    if (!settings || !path)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there are no settings, or no path to save to");
    char *text = NULL;
    size_t size = 0;
    mc_status status = mc__file_is_missing(path)
                           ? MC_OK
                           : mc__file_read(path, MC_MAX_LEVEL_FILE, NULL, &text, &size, error);
    /* Only a file that reads is changed. That also shows that it holds no zero byte. */
    if (status == MC_OK)
        status = mc__level_file_visit(text, size, path, NULL, NULL, error);
    const mc_setting *setting;
    for (int32_t i = 0; status == MC_OK && (setting = mc_settings_at(settings, i)) != NULL; i++) {
        if (strcmp(setting->section, UPDATE_SECTION) == 0)
            status = update_text(&text, setting, path, error);
    }
    /* A line or the whole may have grown past its limit. */
    size = text ? strlen(text) : 0;
    if (status == MC_OK)
        status = mc__level_file_visit(text, size, path, NULL, NULL, error);
    if (status == MC_OK)
        status = mc_file_write(path, text, size, 0, error);
    mc__release(NULL, text);
    return status;
}
