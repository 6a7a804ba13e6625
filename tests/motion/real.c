#include "motion/real.h"

#include <maskcast/io.h>

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

mc_world *real_world(int32_t index)
{
    static const char *const names[REAL_MAPS] = {"hw_blox",        "hw_castle",
                                                 "hw_cave",        "hw_climbhome",
                                                 "hw_hogville",    "hw_mushrooms",
                                                 "hw_trophyrace",  "lix_earth04",
                                                 "luola_valley",   "lw6_artland",
                                                 "lw6_grey1bit",   "lw6_grey_antialiased",
                                                 "surge_sunshine", "surge_waterworks_zone"};
    const char *data = getenv("MASKCAST_DATA");
    char path[4096];
    mc_mask *mask;
    mc_world *world;
    if (!data || !*data)
        skip();
    (void)snprintf(path, sizeof path, "%s/terrain/%s.png", data, names[index]);
    assert_ok(mc_mask_load(path, NULL, NULL, &mask, NULL));
    assert_ok(mc_world_create(mask, NULL, &world));
    mc_mask_destroy(mask);
    return world;
}
