#include "motion/real.h"

#include <maskcast/io.h>

#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const data_maps[] = {"hw_blox",        "hw_castle",
                                        "hw_cave",        "hw_climbhome",
                                        "hw_hogville",    "hw_mushrooms",
                                        "hw_trophyrace",  "lix_earth04",
                                        "luola_valley",   "lw6_artland",
                                        "lw6_grey1bit",   "lw6_grey_antialiased",
                                        "surge_sunshine", "surge_waterworks_zone"};
static const char *const own_maps[] = {"01-meadow", "02-classic", "03-treetops", "04-canyon",
                                       "05-vault",  "06-volcano", "07-quarry",   "08-garden"};

/* NULL where it is not set. */
static const char *data_folder(void)
{
    const char *folder = getenv("MASKCAST_DATA");
    return folder && *folder ? folder : NULL;
}

int32_t real_map_count(void)
{
    return data_folder() ? COUNT(data_maps) : COUNT(own_maps);
}

static mc_world *world_from_data(const char *folder, const char *name)
{
    char path[4096];
    mc_mask *mask;
    mc_world *world;
    (void)snprintf(path, sizeof path, "%s/terrain/%s.png", folder, name);
    assert_ok(mc_mask_load(path, NULL, NULL, &mask, NULL));
    assert_ok(mc_world_create(mask, NULL, &world));
    mc_mask_destroy(mask);
    return world;
}

/* It is loaded as a level, since its level file says which colours are not solid. */
static mc_world *world_from_own_map(const char *name)
{
    char path[4096];
    mc_level *level;
    mc_world *world;
    (void)snprintf(path, sizeof path, "%s/%s.png", OWN_MAPS, name);
    assert_ok(mc_level_load(path, NULL, NULL, &level, NULL));
    assert_ok(mc_world_create(mc_world_layer(mc_level_world(level), MC_SOLID), NULL, &world));
    mc_level_destroy(level);
    return world;
}

mc_world *real_world(int32_t index)
{
    const char *folder = data_folder();
    return folder ? world_from_data(folder, data_maps[index]) : world_from_own_map(own_maps[index]);
}
