/* The [actor] rows of the table of settings. They live here because a controller is checked against
 * them without a level. */
#ifndef MC_TUNING_H
#define MC_TUNING_H

#include <maskcast/actor.h>

#include "base/fixed.h"

/** The value of every row. mc_tuning cannot grow, since programs copy a controller's into 76 bytes
 *  and pass it back. */
typedef struct mc__tuning {
    mc_tuning basic;
    mc_abilities more;
} mc__tuning;

typedef struct mc__tuning_key {
    const char *name;
    size_t offset;       /**< of its int32_t in mc__tuning */
    bool decimal;        /**< an mc_fixed */
    int32_t low, high;   /**< the range */
    const char *initial; /**< the default, as a level file spells it; "" is 0, whatever the range */
    /** NULL, or words joined by '|'. They stand for 0, 1, ...; or, if `low` is not 0, they are the
     *  two ends of the range. */
    const char *choices;
    const char *help;
} mc__tuning_key;

int32_t mc__tuning_key_count(void);
/** The row `index`, from 0; NULL past the last. */
const mc__tuning_key *mc__tuning_key_at(int32_t index);

static inline int32_t *mc__tuning_field(mc__tuning *tuning, const mc__tuning_key *key)
{
    return (int32_t *)((char *)tuning + key->offset);
}

mc__tuning mc__default_tuning(void);
/** Whether any of them differs from its default. */
bool mc__has_abilities(const mc_abilities *abilities);
/** Refuses a value out of range with the name of its key. */
mc_status mc__tuning_check(mc__tuning tuning, mc_error *error);

#endif
