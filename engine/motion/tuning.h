/* The [actor] rows of the table of settings. They live here because a controller is checked against
 * them without a level. */
#ifndef MC_TUNING_H
#define MC_TUNING_H

#include <maskcast/actor.h>

typedef struct mc__tuning_key {
    const char *name;
    size_t offset;       /**< of its int32_t in mc_tuning */
    bool decimal;        /**< an mc_fixed */
    int32_t low, high;   /**< the range */
    const char *initial; /**< the default, as a level file spells it */
    const char *choices; /**< NULL, or the words for 0, 1, ... joined by '|' */
    const char *help;
} mc__tuning_key;

/** The row `index`, from 0; NULL past the last. */
const mc__tuning_key *mc__tuning_key_at(int32_t index);

/** Refuses a value out of range with the name of its key. */
mc_status mc__tuning_check(const mc_tuning *tuning, mc_error *error);

/** Reads a decimal such as "-2.5" at `*text` and moves past it. False for no number or one past
 *  32767. */
bool mc__fixed_parse(const char **text, mc_fixed *value);

/** Writes the shortest decimal that reads back as `value`, and returns `text`. */
#define MC_FIXED_TEXT 16
const char *mc__fixed_format(mc_fixed value, char text[MC_FIXED_TEXT]);

#endif
