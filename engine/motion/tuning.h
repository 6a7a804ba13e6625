/* The [actor] rows of the table of settings. They live here because a controller is checked against
 * them without a level. */
#ifndef MC_TUNING_H
#define MC_TUNING_H

#include <maskcast/actor.h>

#include "base/fixed.h"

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

#endif
