/* A Tiled world: maps that are listed, or found by a pattern in their names. */
#include "import/tiled/tiled.h"

#include "import/wording.h"
#include "io/system/system.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <regex.h>

enum {
    WORLD_LONGEST_PATTERN = 200,
    WORLD_MOST_PATTERNS = 64
};

static void world_add_map(mc__scene *scene, const char *file, mc_point origin)
{
    mc__job *job = scene->job;
    const char *world = job->file, *path = mc__named_file(job, file);
    const char *base = path + mc__folder_length(path), *dot = strrchr(base, '.');
    const char *name = dot ? mc__print(job, "%.*s", (int)(dot - base), base) : base;
    if (!mc__wants_level(scene, name, file))
        return;
    mc__area *area = mc__add_area(scene, name, origin, scene);
    job->advice = "; to leave a map out, list the others as `level` in [import]";
    const json_t *map = mc__open_document(job, path);
    job->advice = NULL;
    mc__read_tiled_map(scene, map, area);
    job->file = world;
}

/* What follows a backslash, as POSIX spells it; NULL where it has no spelling. */
static const char *world_escape(mc__job *job, char letter, bool in_brackets)
{
    if (letter == 'd' || letter == 'w')
        return mc__print(job, in_brackets ? "%s" : "[%s]", letter == 'd' ? "0-9" : "0-9A-Za-z_");
    if (!letter || isalnum((uint8_t)letter))
        return NULL;
    if (!in_brackets)
        return mc__print(job, letter == '^' ? "\\%c" : "[%c]", letter);
    return mc__print(job, strchr("-^[]", letter) ? "[.%c.]" : "%c", letter);
}

/* The C library can take without end over long counts, repeats of repeats and anchors
 * in the middle, and it would take a lazy repeat for a greedy one. */
static bool world_is_plain(const char *pattern, const char *at, bool after_character)
{
    switch (*at) {
    case '{':
        return after_character && at[strspn(at + 1, "0123456789,") + 1] == '}' &&
               strcspn(at, ",}") <= 2 && strcspn(at, "}") <= 4;
    case '*':
    case '+':
    case '?':
        return after_character;
    case '^':
        return at == pattern;
    case '$':
        return !at[1];
    default:
        return true;
    }
}

/* Tiled's patterns are Perl's, and the C library's are POSIX's. */
static const char *world_translate(mc__job *job, const char *pattern)
{
    const char *posix = "";
    bool in_brackets = false, after_character = false, owes_dash = false;
    for (const char *at = pattern; *at; at++) {
        const char *start = at, *piece = mc__print(job, "%c", *at);
        if (!MC_REGEX_HAS_SYMBOLS && in_brackets && at[0] == '\\' && at[1] == '-') {
            /* Only the first or the last dash of a set is a plain one. */
            owes_dash |= at[-1] != '[';
            piece = at[-1] == '-' || at[2] == '-' ? NULL : at[-1] == '[' ? "-" : "";
            at++;
        } else if (owes_dash && *at == ']') {
            piece = at[-1] == '-' && at[-2] != '\\' ? "]" : "-]";
            in_brackets = owes_dash = false;
            after_character = true;
        } else if (*at == '\\') {
            piece = world_escape(job, *++at, in_brackets);
            after_character = true;
        } else {
            piece = in_brackets || world_is_plain(pattern, at, after_character) ? piece : NULL;
            in_brackets = *at == '[' || (in_brackets && *at != ']');
            after_character = !strchr("()*+?}^|", *at);
        }
        if (!piece || at - pattern >= WORLD_LONGEST_PATTERN)
            MC_DAMAGED(job, "the pattern '%.200s' is not understood from '%.20s' on", pattern,
                       start);
        posix = mc__print(job, "%s%s", posix, piece);
    }
    return posix;
}

static void world_release_pattern(void *pattern)
{
    regfree(pattern);
}

/* The names in the world's folder, sorted. */
static const json_t *world_list_folder(mc__job *job)
{
    const char *folder = mc__print(job, "%.*s.", mc__folder_length(job->file), job->file);
    json_t *names = mc__own_json(job, json_array());
    struct dirent **entries;
    int count = scandir(folder, &entries, NULL, alphasort), failures = 0;
    if (count < 0)
        mc__refuse(job, MC_ERROR_FILE, "cannot list its folder: %s", strerror(errno));
    for (int i = 0; i < count; i++) {
        failures += json_array_append_new(names, json_string_nocheck(entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    mc__need(job, failures == 0);
    return names;
}

static int32_t world_position(mc__job *job, const json_t *rule, char axis, const char *digits)
{
    return mc__snap((double)strtoll(digits, NULL, 10) *
                        mc__number(job, rule, mc__print(job, "multiplier%c", axis), 1) +
                    mc__number(job, rule, mc__print(job, "offset%c", axis), 0));
}

static bool world_may_be_map(const char *name)
{
    return mc_import_handles(name) && !mc__fits_pattern("*.world", name);
}

static void world_add_matches(mc__scene *scene, const json_t *rule, const json_t *names)
{
    mc__job *job = scene->job;
    const char *text = mc__text(rule, "regexp");
    regex_t *pattern = MC_NEW(job, regex_t);
    if (regcomp(pattern, world_translate(job, text), REG_EXTENDED) != 0)
        MC_DAMAGED(job, "the pattern '%.200s' is not understood", text);
    mc__own(job, pattern, world_release_pattern);
    if (pattern->re_nsub != 2)
        MC_DAMAGED(job, "the pattern '%.200s' should capture two numbers", text);

    const json_t *entry;
    MC_EACH (entry, names) {
        const char *name = json_string_value(entry);
        regmatch_t found[3];
        if (!world_may_be_map(name) || regexec(pattern, name, 3, found, 0) != 0)
            continue;
        const char *numbers[2];
        for (int i = 1; i <= 2; i++)
            numbers[i - 1] = mc__print(job, "%.*s", (int)(found[i].rm_eo - found[i].rm_so),
                                       found[i].rm_so < 0 ? "" : name + found[i].rm_so);
        world_add_map(scene, name,
                      (mc_point){world_position(job, rule, 'X', numbers[0]),
                                 world_position(job, rule, 'Y', numbers[1])});
    }
}

void mc__read_tiled_world(mc__scene *scene, const json_t *world)
{
    mc__job *job = scene->job;
    const json_t *entry, *patterns = mc__list(job, world, "patterns");
    MC_EACH (entry, mc__list(job, world, "maps"))
        world_add_map(scene, mc__text(entry, "fileName"),
                      (mc_point){mc__whole(job, entry, "x", 0), mc__whole(job, entry, "y", 0)});
    if (json_array_size(patterns) > WORLD_MOST_PATTERNS)
        mc__refuse(job, MC_ERROR_LIMIT, "it has more than the limit of %d patterns",
                   WORLD_MOST_PATTERNS);
    const json_t *names = json_array_size(patterns) > 0 ? world_list_folder(job) : NULL;
    MC_EACH (entry, patterns)
        world_add_matches(scene, entry, names);
}
