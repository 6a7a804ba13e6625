#include "import/wording.h"

#include <ctype.h>

enum {
    WORDING_LONGEST = 48 /* no longer name is a usual one */
};

char *mc__trimmed(mc__job *job, const char *text, size_t size)
{
    for (; size > 0 && isspace((uint8_t)*text); size--)
        text++;
    while (size > 0 && isspace((uint8_t)text[size - 1]))
        size--;
    return memcpy(mc__take(job, size + 1, 1), text, size);
}

char *mc__next_in_list(mc__job *job, const char **list)
{
    *list += strspn(*list, ", \t\r\n");
    size_t size = strcspn(*list, ",");
    *list += size;
    return size ? mc__trimmed(job, *list - size, size) : NULL;
}

const char *mc__joined(mc__job *job, const char *list, const char *item)
{
    return mc__print(job, "%s%s%s", list, list[0] ? ", " : "", item);
}

bool mc__fits_pattern(const char *pattern, const char *text)
{
    /* Where the last `*` was met. On a mismatch it takes one more character. */
    const char *after_star = NULL, *resume = NULL;
    while (*text) {
        if (strcmp(pattern, "#") == 0 && !text[strspn(text, "0123456789")])
            return true;
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = text;
        } else if (tolower((uint8_t)*pattern) == tolower((uint8_t)*text)) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++resume;
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

char *mc__fit_for_level_file(mc__job *job, const char *text, size_t limit, char stand_in)
{
    char *fit = mc__take(job, limit + 1, 1), *end = fit;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        size_t size = 1;
        while ((at[size] & 0xc0) == 0x80)
            size++;
        bool full = (size_t)(end - fit) + size >= limit;
        bool control = *at < ' ' || *at == 0x7f || (*at == 0xc2 && at[1] <= 0xa0);
        if (full || control || strchr(",;=&", *at))
            *end++ = stand_in;
        else
            end = (char *)memcpy(end, at, size) + size;
        if (full)
            break;
        at += size;
    }
    return fit;
}

static int32_t wording_place(const char *word, size_t size, const char *words)
{
    for (int32_t place = 0; *words; place++) {
        size_t length = strcspn(words, "|");
        if (length == size && memcmp(word, words, size) == 0)
            return place;
        words += length + (words[length] == '|');
    }
    return -1;
}

int32_t mc__usual_place(const char *name, const char *words)
{
    char plain[WORDING_LONGEST] = "";
    size_t size = 0, word = 0;
    if (strnlen(name, sizeof plain) == sizeof plain)
        return -1;
    for (const uint8_t *at = (const uint8_t *)name; *at; at++) {
        if (!isalpha(*at) && *at < 0x80)
            continue;
        plain[size++] = (char)tolower(*at);
        if (islower(at[1]) || at[1] >= 0x80 || (isupper(at[0]) && isupper(at[1])))
            continue;
        if (wording_place(plain + word, size - word,
                          "main|entity|layer|tile|tiles|object|objects|is") >= 0)
            size = word;
        word = size;
    }
    int32_t place = wording_place(plain, size, words);
    if (place >= 0 || size < 2 || plain[size - 1] != 's')
        return place;
    bool long_ending = size > 4 && memcmp(plain + size - 4, "ches", 4) == 0; /* as in "switches" */
    return wording_place(plain, size - (long_ending ? 2 : 1), words);
}
