#include "io/lines.h"

void mc__lines_open(mc__lines *lines, const char *text, size_t size, size_t limit, const char *name,
                    mc_error *error)
{
    lines->rest = text ? text : "";
    lines->end = lines->rest + (text ? size : 0);
    lines->name = name ? name : "text";
    lines->error = error;
    lines->status = MC_OK;
    lines->number = 0;
    lines->unseen = (mc__unseen){0};
    if (size > limit)
        lines->status = MC_FAIL(error, MC_ERROR_LIMIT, "%s: longer than the limit of %zu bytes",
                                lines->name, limit);
    else if (text && memchr(text, '\0', size))
        lines->status =
            MC_FAIL(error, MC_ERROR_FORMAT, "%s: not UTF-8 text; if it is UTF-16, save it as UTF-8",
                    lines->name);
}

void mc__lines_fail(mc__lines *lines, mc_status status, const char *format, ...)
{
    if (status == MC_OK || lines->status != MC_OK)
        return;
    mc_error cause;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    for (char *at = cause.message; *at; at++) {
        if ((unsigned char)*at < ' ')
            *at = *at == '\t' ? ' ' : '?';
    }
    char hint[96] = "";
    if (lines->unseen.size)
        (void)snprintf(hint, sizeof hint, "; the line holds %s (U+%04X), so type it afresh",
                       lines->unseen.what, (unsigned)lines->unseen.code);
    lines->status = MC_FAIL(lines->error, status, "%s:%ld: %s%s", lines->name,
                            lines->number ? lines->number : 1, cause.message, hint);
}

char *mc__trim(char *text)
{
    text += strspn(text, " \t\v\f");
    for (size_t size = strlen(text); size > 0 && strchr(" \t\v\f", text[size - 1]); size--)
        text[size - 1] = '\0';
    return text;
}

char *mc__take_word(char **text)
{
    char *word = *text, *end = word + strcspn(word, " \t");
    *text = mc__trim(end);
    *end = '\0';
    return word;
}

/* Text that was copied from a web page has no-break spaces, which look like any other. */
static char *lines_with_plain_spaces(char *line)
{
    char *to = line;
    for (const char *from = line; *from; from++) {
        bool no_break = from[0] == '\xc2' && from[1] == '\xa0';
        *to++ = (char)(no_break ? ' ' : *from);
        from += no_break;
    }
    *to = '\0';
    return line;
}

/* Drops the unseen characters that lead a line, such as a byte-order mark, and notes the first of
 * the others. Those stay, since a name may need them. */
static char *lines_drop_unseen(mc__lines *lines, char *line)
{
    const char *end = line + strlen(line);
    for (size_t size; (size = mc__unseen_at(line, (size_t)(end - line)).size) > 0;)
        line += size + strspn(line + size, " \t");
    lines->unseen = (mc__unseen){0};
    for (const char *at = line; at < end && !lines->unseen.size; at++)
        lines->unseen = mc__unseen_at(at, (size_t)(end - at));
    return line;
}

char *mc__lines_next(mc__lines *lines)
{
    while (lines->status == MC_OK && lines->rest < lines->end) {
        const char *start = lines->rest, *end = lines->end;
        const char *stop = start;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        bool pair = end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n';
        lines->rest = stop + (stop < end) + pair;
        lines->number++;
        size_t size = (size_t)(stop - start), kept = size < MC_MAX_LINE ? size : MC_MAX_LINE;
        memcpy(lines->line, start, kept);
        lines->line[kept] = '\0';
        char *line = lines_drop_unseen(lines, mc__trim(lines_with_plain_spaces(lines->line)));
        if (line[0] == '#' || line[0] == ';')
            continue;
        if (size > kept)
            mc__lines_fail(lines, MC_ERROR_LIMIT, "the line is longer than the limit of %d bytes",
                           MC_MAX_LINE);
        else if (line[0])
            return line;
    }
    return NULL;
}

mc_status mc__draft_open(mc__draft *draft, const char *path, mc_error *error)
{
    *draft = (mc__draft){0};
    if (!path)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no path to save to");
    draft->stream = open_memstream(&draft->text, &draft->size);
    return draft->stream ? MC_OK : MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory", path);
}

mc_status mc__draft_save(mc__draft *draft, mc_file_set *set, const char *path, size_t limit,
                         uint32_t flags, mc_error *error)
{
    bool failed = ferror(draft->stream) != 0;
    mc_status status;
    if (fclose(draft->stream) != 0 || failed || !draft->text)
        status = MC_FAIL(error, MC_ERROR_MEMORY, "%s: out of memory", path);
    else if (draft->size > limit)
        status = MC_FAIL(error, MC_ERROR_LIMIT, "%s: would be longer than the limit of %zu bytes",
                         path, limit);
    else
        status = mc_file_set_add(set, path, draft->text, draft->size, flags, error);
    free(draft->text);
    return status;
}
