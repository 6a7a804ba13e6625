/* The words for modes and events. */
#include <maskcast/actor.h>

#include "base/support.h"

const char *mc_mode_name(int32_t mode)
{
    static const char *const names[] = {"walk",  "jump",       "fall",      "hang", "dead",
                                        "climb", "wall_slide", "wall_jump", "dash", "swim"};
    return mode >= 0 && mode < MC_COUNT(names) ? names[mode] : NULL;
}

const char *mc_event_name(uint32_t event)
{
    static const char *const names[] = {
        "jumped",    "landed",  "hit_wall",      "hit_ceiling", "left_ground", "air_jumped",
        "sprung",    "dropped", "grabbed",       "climbed",     "slid",        "pushed",
        "crushed",   "freed",   "stuck",         "died",        "goal",        "item",
        "door",      "knocked", "bounced",       "rested",      "left_map",    "wall_jumped",
        "wall_slid", "dashed",  "entered_water", "left_water",  "linked",      "wrapped",
        "granted"};
    for (int32_t bit = 0; bit < MC_COUNT(names); bit++)
        if (event == 1U << bit)
            return names[bit];
    return NULL;
}
