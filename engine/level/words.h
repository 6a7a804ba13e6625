/* Pieces of users' text. Only ASCII letters have a case, whatever the locale. */
#ifndef MC_WORDS_H
#define MC_WORDS_H

#include "base/support.h"

typedef struct mc__word {
    const char *text;
    size_t size;
} mc__word;

/** The arguments for "%.*s", cut short enough to leave room for the rest of a message. */
#define MC_WORD(word) (int)((word).size < 200 ? (word).size : 200), (word).text

/** These give their text without the blanks around it. */
mc__word mc__word_between(const char *start, const char *end);
mc__word mc__word_of(const char *text);

/** Takes the next piece off a list such as "a, b". False once it is used up. */
bool mc__word_next(mc__word *list, char separator, mc__word *piece);

bool mc__word_same(mc__word a, mc__word b);
bool mc__word_is(mc__word word, const char *text);
/** The same, but for any characters of level/unseen.h. */
bool mc__word_looks_like(mc__word word, const char *text);
/** The place of `word` among choices such as "no|yes", or -1. */
int32_t mc__word_find(mc__word word, const char *choices);
mc__word mc__word_choice(const char *choices, int32_t index);
uint32_t mc__word_hash(mc__word word);

/** Whether it holds a control character other than a tab, or a no-break space. */
bool mc__word_has_control(mc__word word);

/** A terminated copy, or NULL. */
char *mc__word_copy(mc__word word, const mc_allocator *allocator);

/** Writes "did you mean ...?" for a near miss among `choices`, or else lists them all. */
#define MC_HINT_TEXT 400
const char *mc__word_hint(mc__word word, const char *choices, char text[MC_HINT_TEXT]);

#endif
