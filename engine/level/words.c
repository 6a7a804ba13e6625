#include "level/words.h"

#include "base/bits.h"
#include "level/unseen.h"

enum {
    WORD_LONGEST_GUESS = 32
};

static bool word_blank(char c)
{
    return c == ' ' || c == '\t';
}

static int word_fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

mc__word mc__word_between(const char *start, const char *end)
{
    while (start < end && word_blank(*start))
        start++;
    while (start < end && word_blank(end[-1]))
        end--;
    return (mc__word){start, (size_t)(end - start)};
}

mc__word mc__word_of(const char *text)
{
    return mc__word_between(text, text + strlen(text));
}

bool mc__word_next(mc__word *list, char separator, mc__word *piece)
{
    if (!list->text)
        return false;
    const char *end = list->text + list->size;
    const char *stop = memchr(list->text, separator, list->size);
    *piece = mc__word_between(list->text, stop ? stop : end);
    *list = stop ? (mc__word){stop + 1, (size_t)(end - stop - 1)} : (mc__word){NULL, 0};
    return true;
}

bool mc__word_same(mc__word a, mc__word b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++) {
        if (word_fold(a.text[i]) != word_fold(b.text[i]))
            return false;
    }
    return true;
}

bool mc__word_is(mc__word word, const char *text)
{
    return mc__word_same(word, (mc__word){text, strlen(text)});
}

/* Takes the next character that can be seen off a word, in lower case; -1 at its end. */
static int word_take_seen(mc__word *word)
{
    for (size_t size; (size = mc__unseen_at(word->text, word->size).size) > 0;)
        *word = (mc__word){word->text + size, word->size - size};
    if (word->size == 0)
        return -1;
    word->size--;
    return word_fold(*word->text++);
}

bool mc__word_looks_like(mc__word word, const char *text)
{
    mc__word other = {text, strlen(text)};
    for (int seen; (seen = word_take_seen(&word)) == word_take_seen(&other);) {
        if (seen < 0)
            return true;
    }
    return false;
}

int32_t mc__word_find(mc__word word, const char *choices)
{
    mc__word list = mc__word_of(choices), choice;
    for (int32_t index = 0; mc__word_next(&list, '|', &choice); index++) {
        if (mc__word_same(word, choice))
            return index;
    }
    return -1;
}

mc__word mc__word_choice(const char *choices, int32_t index)
{
    mc__word list = mc__word_of(choices), choice = list;
    while (index >= 0 && mc__word_next(&list, '|', &choice))
        index--;
    return choice;
}

uint32_t mc__word_hash(mc__word word)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < word.size; i++)
        hash = mc__mix(hash, (uint64_t)word_fold(word.text[i]));
    return (uint32_t)hash;
}

bool mc__word_has_control(mc__word word)
{
    for (size_t i = 0; i < word.size; i++) {
        unsigned char c = (unsigned char)word.text[i];
        if ((c < ' ' && c != '\t') || c == 0x7f ||
            (c == 0xa0 && i > 0 && word.text[i - 1] == '\xc2'))
            return true;
    }
    return false;
}

char *mc__word_copy(mc__word word, const mc_allocator *allocator)
{
    char *copy = mc__allocate(allocator, word.size + 1, 1);
    return copy ? memcpy(copy, word.text, word.size) : NULL;
}

/* How many letters have to be added, dropped or changed to turn one word into the other. */
static int32_t word_distance(mc__word a, mc__word b)
{
    int32_t costs[WORD_LONGEST_GUESS + 1] = {0};
    if (a.size > WORD_LONGEST_GUESS || b.size > WORD_LONGEST_GUESS)
        return WORD_LONGEST_GUESS;
    for (size_t j = 0; j <= b.size; j++)
        costs[j] = (int32_t)j;
    for (size_t i = 0; i < a.size; i++) {
        int32_t diagonal = costs[0]++;
        for (size_t j = 0; j < b.size; j++) {
            int32_t changed = diagonal + (word_fold(a.text[i]) != word_fold(b.text[j]));
            diagonal = costs[j + 1];
            costs[j + 1] = mc__min(changed, mc__min(costs[j], diagonal) + 1);
        }
    }
    return costs[b.size];
}

const char *mc__word_hint(mc__word word, const char *choices, char text[MC_HINT_TEXT])
{
    mc__word list = mc__word_of(choices), choice;
    int32_t least = word.size < 2 ? 1 : word.size < 5 ? 2 : 3;
    text[0] = '\0';
    while (mc__word_next(&list, '|', &choice)) {
        int32_t distance = word_distance(word, choice);
        if (distance < least) {
            least = distance;
            (void)snprintf(text, MC_HINT_TEXT, "did you mean '%.*s'?", MC_WORD(choice));
        }
    }
    if (text[0])
        return text;
    list = mc__word_of(choices);
    for (size_t used = 0; mc__word_next(&list, '|', &choice); used = strlen(text)) {
        const char *joint = used == 0 ? "use " : list.text ? ", " : " or ";
        (void)snprintf(text + used, MC_HINT_TEXT - used, "%s%.*s", joint, MC_WORD(choice));
    }
    return text;
}
