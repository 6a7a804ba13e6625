/* Between settings and the tuning. */
#ifndef MC_SETTINGS_TUNING_H
#define MC_SETTINGS_TUNING_H

#include "base/bits.h"
#include "level/keys.h"
#include "motion/tuning.h"

/** None of these changes the actor's size or its sideways speed, which all of a proof shares. */
#define MC_GRANTABLE                                                                               \
    "jump_height|air_jumps|ledge_grab|wall_slide_speed|wall_jump_height|wall_jump_lock_ticks|"     \
    "wall_jump_same_side|dash_distance|dash_ticks|dash_ways|dashes"

/** With the rules that apply, and with the abilities that colours turn on or that rules 1 leave
 *  inert. NULL settings are the defaults. */
mc__tuning mc__settings_whole_tuning(const mc_settings *settings);

/** Lays an item's `grants`, such as "air_jumps=1, dashes=2", over a tuning. */
mc_status mc__grants_apply(mc__word list, mc__tuning *tuning, mc_error *error);

#endif
