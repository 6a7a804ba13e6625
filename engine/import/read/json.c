/* Reads JSON with Jansson, which allocates for every value. Nearly all of a large map is lists of
 * cells and of tiles, so those are first cut down in the text. Lines keep their numbers, and what
 * is at all unusual is left for Jansson to judge. */
#include "import/read/document.h"

/* The text is rewritten in place, and `to` never passes `from`. */
typedef struct text_trimmer {
    char *to;
    const char *from;
} text_trimmer;

static bool text_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static const char *text_skip_blanks(const char *at)
{
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')
        at++;
    return at;
}

/* The last quote of the string that starts at `at`, or else the end of the text. */
static const char *text_string_end(const char *at)
{
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at;
}

/* The value of the member that starts at `at`, if it has this key, in quotes; else "". */
static const char *text_member(const char *at, const char *key)
{
    if (strncmp(at, key, strlen(key)) != 0)
        return "";
    at = text_skip_blanks(at + strlen(key));
    return *at == ':' ? text_skip_blanks(at + 1) : "";
}

/* These two return the bracket that closes a list, or NULL. */

static const char *text_numbers_end(const char *at)
{
    do {
        at = text_skip_blanks(at + 1);
        if (!text_is_digit(*at))
            return NULL;
        while (text_is_digit(*at))
            at++;
        at = text_skip_blanks(at);
    } while (*at == ',');
    return *at == ']' ? at : NULL;
}

static const char *text_list_end(const char *at)
{
    for (int32_t depth = 0; *at; at++) {
        if (*at == '"' && !*(at = text_string_end(at)))
            break;
        depth += (*at == '[') - (*at == ']');
        if (depth == 0)
            return at;
    }
    return NULL;
}

static void text_keep_up_to(text_trimmer *trimmer, const char *end)
{
    size_t size = (size_t)(end - trimmer->from);
    trimmer->to = (char *)memmove(trimmer->to, trimmer->from, size) + size;
    trimmer->from = end;
}

/* Leaves a list as a string of its numbers, or else empty. Its line breaks follow it. */
static void text_cut_list(text_trimmer *trimmer, const char *start, const char *end, bool as_csv)
{
    text_keep_up_to(trimmer, start);
    char *to = trimmer->to;
    size_t lines = 0;
    *to++ = as_csv ? '"' : '[';
    for (const char *at = start + 1; at < end; at++) {
        lines += *at == '\n';
        if (as_csv && *at > ' ')
            *to++ = *at;
    }
    *to++ = as_csv ? '"' : ']';
    *trimmer = (text_trimmer){(char *)memset(to, '\n', lines) + lines, end + 1};
}

/* Returns the new size. The tiles of an IntGrid layer only dress its values, and are never read. */
static size_t text_trim(char *text, size_t size)
{
    text_trimmer trimmer = {text, text};
    bool in_int_grid = false;
    for (const char *at = text; *(at += strcspn(at, "\"{}"));) {
        if (*at != '"') {
            in_int_grid = false;
            at++;
            continue;
        }
        in_int_grid |= strncmp(text_member(at, "\"__type\""), "\"IntGrid\"", 9) == 0;
        const char *cells = text_member(at, at[1] == 'd' ? "\"data\"" : "\"intGridCsv\"");
        const char *tiles = in_int_grid ? text_member(at, "\"autoLayerTiles\"") : "";
        const char *end = *cells == '['   ? text_numbers_end(cells)
                          : *tiles == '[' ? text_list_end(tiles)
                                          : NULL;
        if (end)
            text_cut_list(&trimmer, *cells ? cells : tiles, end, *cells != '\0');
        else if (*tiles == '[' || !*(end = text_string_end(at)))
            break;
        at = end + 1;
    }
    text_keep_up_to(&trimmer, text + size + 1);
    return (size_t)(trimmer.to - 1 - text);
}

/* Jansson finds fault with a word or a character that is cut in two, and not with the end. */
static bool text_is_cut_off(const json_error_t *cause, const char *text, size_t size)
{
    size_t tail = size > 3 ? size - 3 : 0;
    return json_error_code(cause) == json_error_premature_end_of_input ||
           (text[0] == '{' && (size_t)cause->position >= tail && !strchr(text + tail, '}'));
}

json_t *mc__parse_json(mc__job *job, char *text, size_t size)
{
    size = text_trim(text, size);
    json_error_t cause;
    json_t *tree = json_loadb(text, size, JSON_ALLOW_NUL, &cause);
    if (!tree && text_is_cut_off(&cause, text, size))
        MC_DAMAGED(job, "line %d: the file is cut off", cause.line);
    if (!tree && json_error_code(&cause) != json_error_out_of_memory)
        MC_DAMAGED(job, "line %d: not valid JSON in UTF-8: %s", cause.line, cause.text);
    return mc__own_json(job, tree);
}
