/* Names and lists as people write them. Only ASCII letters have a case. */
#ifndef MC_IMPORT_WORDING_H
#define MC_IMPORT_WORDING_H

#include "import/job.h"

/** A copy of `size` bytes without the blanks around them. */
char *mc__trimmed(mc__job *job, const char *text, size_t size);
/** Takes the next piece off a list such as "a, b", passing over empty ones. NULL at its end. */
char *mc__next_in_list(mc__job *job, const char **list);
/** "list, item", or just the item after an empty list. */
const char *mc__joined(mc__job *job, const char *list, const char *item);

/** In any letter case. In a pattern, `*` is any text, and a `#` at the end is any number too. */
bool mc__fits_pattern(const char *pattern, const char *text);
/** A copy of at most `limit` bytes that a level file can hold in a list, with `stand_in` for each
 *  character that it cannot, and for what is cut off. */
char *mc__fit_for_level_file(mc__job *job, const char *text, size_t limit, char stand_in);

/** The place of a name among words such as "coin|gem", or -1. Case, punctuation, numbers, a plural
 *  and words such as "entity" do not count, so "CoinEntity" and "coins 2" are both "coin". */
int32_t mc__usual_place(const char *name, const char *words);

#endif
