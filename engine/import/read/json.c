/* Reads JSON with Jansson, which allocates for every value. Nearly all of a large map is lists of
 * cells and of tiles, so those are first taken out of the text. Lines keep their numbers, and a
 * list that is at all unusual is left for Jansson to judge. */
#include "import/read/json.h"

/* The text is rewritten in place, and `to` never passes `from`. */
typedef struct text_trimmer {
    mc__job *job;
    char *to;
    const char *from;
} text_trimmer;

static bool text_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static const char *text_skip_blanks(const char *at)
{
    while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'))
        at++;
    return at;
}

/* Each of these takes something from `*at`, with the blanks before it, and says if it was there. */

static inline bool text_take(const char **at, char letter)
{
    *at = text_skip_blanks(*at);
    bool found = **at == letter;
    *at += found;
    return found;
}

static bool text_take_string(const char **at)
{
    if (!text_take(at, '"'))
        return false;
    const char *end = *at;
    for (; *end && *end != '"'; end++) {
        if (*end == '\\' && end[1])
            end++;
    }
    *at = end;
    return text_take(at, '"');
}

static bool text_take_digits(const char **at)
{
    const char *start = *at = text_skip_blanks(*at);
    while (text_is_digit(**at))
        ++*at;
    return *at > start;
}

static bool text_take_whole(const char **at, int32_t *number)
{
    int32_t sign = text_take(at, '-') ? -1 : 1;
    const char *start = *at, *end = start;
    int32_t size = 0;
    for (; text_is_digit(*end) && size <= MC_MAX_COORDINATE; end++)
        size = size * 10 + (*end - '0');
    *at = end;
    *number = sign * size;
    return end > start && size <= MC_MAX_COORDINATE;
}

static bool text_take_point(const char **at, mc_point *point)
{
    return text_take(at, '[') && text_take_whole(at, &point->x) && text_take(at, ',') &&
           text_take_whole(at, &point->y) && text_take(at, ']');
}

/* Any number, or a list of some. */
static bool text_take_numbers(const char **at)
{
    bool list = text_take(at, '[');
    do {
        const char *end = text_skip_blanks(*at);
        while (text_is_digit(*end) || *end == '.' || *end == '-' || *end == 'e' || *end == 'E')
            end++;
        *at = end;
    } while (list && text_take(at, ','));
    return !list || text_take(at, ']');
}

/* `key` points at the opening quote of a whole string. */
static inline bool text_is_key(const char *key, const char *name)
{
    size_t size = strlen(name);
    return key[1] == name[0] && strncmp(key + 1, name, size) == 0 && key[size + 1] == '"';
}

static bool text_take_tile(const char **at, mc__placed_tile *tile)
{
    bool good = text_take(at, '{'), has_place = false, has_source = false;
    for (bool more = good; more; more = good && text_take(at, ',')) {
        const char *key = text_skip_blanks(*at);
        if (!text_take_string(at) || !text_take(at, ':'))
            return false;
        if (text_is_key(key, "px"))
            good = has_place = text_take_point(at, &tile->at);
        else if (text_is_key(key, "src"))
            good = has_source = text_take_point(at, &tile->source);
        else if (text_is_key(key, "t"))
            good = text_take_whole(at, &tile->id);
        else if (text_is_key(key, "f"))
            good = text_take_whole(at, &tile->flips);
        else
            good = text_take_numbers(at);
    }
    return good && has_place && has_source && text_take(at, '}');
}

static size_t text_count(const char *at, const char *end, char letter)
{
    size_t count = 0;
    for (; (at = memchr(at, letter, (size_t)(end - at))) != NULL; at++)
        count++;
    return count;
}

static void text_keep_up_to(text_trimmer *trimmer, const char *end)
{
    const char *from = trimmer->from;
    size_t size = (size_t)(end - from);
    size_t nodes = text_count(from, end, '{') + text_count(from, end, '[');
    mc__count_memory(trimmer->job, MC_NODE_BYTES * (double)nodes +
                                       MC_VALUE_BYTES * (double)text_count(from, end, ','));
    trimmer->to = (char *)memmove(trimmer->to, from, size) + size;
    trimmer->from = end;
}

/* Drops a list that ends before `end`, but for its line breaks. */
static void text_drop(text_trimmer *trimmer, const char *end, size_t lines)
{
    trimmer->to = (char *)memset(trimmer->to, '\n', lines) + lines;
    trimmer->from = end;
}

/* These two return where to go on from. */

static const char *text_cut_cells(text_trimmer *trimmer, const char *start)
{
    const char *end = start + 1;
    do {
        if (!text_take_digits(&end))
            return start;
    } while (text_take(&end, ','));
    if (!text_take(&end, ']'))
        return start;

    size_t lines = text_count(start, end, '\n');
    text_keep_up_to(trimmer, start);
    char *to = trimmer->to;
    *to++ = '"';
    for (const char *at = start + 1; at < end - 1; at++) {
        if (*at > ' ')
            *to++ = *at;
    }
    *to++ = '"';
    trimmer->to = to;
    text_drop(trimmer, end, lines);
    return end;
}

static void **text_tiles_memo(mc__job *job, long long number)
{
    return mc__memo(job, "placed tiles %lld", number);
}

/* The list becomes the number of its memo, which is shorter than any tile. */
static const char *text_cut_tiles(text_trimmer *trimmer, const char *start)
{
    mc__job *job = trimmer->job;
    mc__placed_tile *first = NULL, **link = &first;
    const char *end = start + 1;
    do {
        mc__placed_tile tile = {0};
        if (!text_take_tile(&end, &tile))
            return start;
        *link = MC_NEW(job, mc__placed_tile);
        **link = tile;
        link = &(*link)->next;
    } while (text_take(&end, ','));
    if (!text_take(&end, ']'))
        return start;

    size_t lines = text_count(start, end, '\n');
    text_keep_up_to(trimmer, start);
    long long number = job->memo_count;
    *text_tiles_memo(job, number) = first;
    trimmer->to += snprintf(trimmer->to, 16, "%lld", number);
    text_drop(trimmer, end, lines);
    return end;
}

const mc__placed_tile *mc__placed_tiles(mc__job *job, const json_t *layer, const char *key)
{
    const json_t *list = json_object_get(layer, key);
    const mc__placed_tile *first =
        json_is_integer(list) ? *text_tiles_memo(job, json_integer_value(list)) : NULL;
    if (!first && json_array_size(mc__list(job, layer, key)) > 0)
        MC_DAMAGED(job, "layer '%.200s' has a tile without whole numbers for px, src, t or f",
                   mc__text(layer, "__identifier"));
    return first;
}

/* Returns the new size. */
static size_t text_trim(mc__job *job, char *text, size_t size)
{
    text_trimmer trimmer = {job, text, text};
    for (const char *at = text, *key; (key = at = strchr(at, '"')) && text_take_string(&at);) {
        if (!text_take(&at, ':') || *(at = text_skip_blanks(at)) != '[')
            continue;
        if (text_is_key(key, "data") || text_is_key(key, "intGridCsv"))
            at = text_cut_cells(&trimmer, at);
        else if (text_is_key(key, "gridTiles") || text_is_key(key, "autoLayerTiles"))
            at = text_cut_tiles(&trimmer, at);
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
    size = text_trim(job, text, size);
    json_error_t cause;
    json_t *tree = json_loadb(text, size, JSON_ALLOW_NUL, &cause);
    if (!tree && text_is_cut_off(&cause, text, size))
        MC_DAMAGED(job, "line %d: the file is cut off", cause.line);
    if (!tree && json_error_code(&cause) != json_error_out_of_memory)
        MC_DAMAGED(job, "line %d: not valid JSON in UTF-8: %s", cause.line, cause.text);
    return mc__own_json(job, tree);
}
