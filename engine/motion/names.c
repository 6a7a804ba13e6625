/* The words for modes and events. */
#include <maskcast/actor.h>

#include "base/support.h"

const char *mc_mode_name(int32_t mode)
{
    static const char *const names[] = {"walk", "jump", "fall", "hang", "dead"};
    return mode >= 0 && mode < MC_COUNT(names) ? names[mode] : NULL;
}

const char *mc_event_name(uint32_t event)
{
    static const char *const names[] = {
        "jumped",  "landed",  "hit_wall", "hit_ceiling", "left_ground", "air_jumped",
        "sprung",  "dropped", "grabbed",  "climbed",     "slid",        "pushed",
        "crushed", "freed",   "stuck",    "died",        "goal",        "item",
        "door",    "knocked", "bounced",  "rested",      "left_map"};
    for (int32_t bit = 0; bit < MC_COUNT(names); bit++)
        if (event == 1U << bit)
            return names[bit];
    return NULL;
}
