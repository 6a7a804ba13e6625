/* What a level holds. */
#ifndef MC_LEVEL_PRIVATE_H
#define MC_LEVEL_PRIVATE_H

#include <maskcast/level.h>

#include "level/findings.h"
#include "level/paint.h"
#include "world/world.h"

typedef struct mc__waypoint {
    mc_point at;
    int64_t along; /**< how far it is from the start */
} mc__waypoint;

typedef struct mc__object {
    mc_object shown;
    mc_fixed speed;       /**< of a platform along its path, or of a patrol */
    uint32_t period;      /**< the ticks of a platform's trip there and back, or round; 1 at rest */
    int64_t path_length;  /**< in 256ths of a pixel */
    mc__waypoint *points; /**< `shown.point_count` of them */
    /** A door opens once all these items are collected. A goal is meant to need each. */
    uint32_t keys[MC_MAX_ITEMS / 32];
    bool meant_unreachable;
} mc__object;

typedef struct mc__controllers {
    /** By the granting items that are held: bit i of the index stands for `items[i]`. */
    mc_controller *all[1 << MC_MAX_GRANTS];
    int32_t items[MC_MAX_GRANTS], grant_count;
} mc__controllers;

static inline int32_t mc__controller_count(const mc__controllers *controllers)
{
    return 1 << controllers->grant_count;
}

/** The index for an actor that has these items. */
static inline int32_t mc__controller_index(const mc__controllers *controllers,
                                           const uint32_t *items)
{
    int32_t index = 0;
    for (int32_t i = 0; i < controllers->grant_count; i++)
        index |= mc__has_bit(items, controllers->items[i]) << i;
    return index;
}

struct mc_level {
    mc_allocator allocator;
    mc_world *world;
    mc_controller *controller; /**< the first of `controllers` */
    mc_settings *settings;
    mc__object *objects[MC_OBJECT_KINDS];
    int32_t object_count[MC_OBJECT_KINDS];
    mc_point spawn;
    bool has_spawn;
    bool patrols; /**< `patrols = no` leaves them listed, but out of play */
    mc__findings findings;
    char solid_rule[MC_RULE_TEXT];
    char sensors[MC_MAX_SENSORS][MC_MAX_NAME + 1];
    /** Each layer as it was built, by its category's bit: what a snapshot is the difference
     *  from. */
    mc_mask *built[MC_CATEGORIES];
    uint64_t built_hashes[MC_CATEGORIES];
    uint64_t identity; /**< a hash of those layers and the objects */
    mc__controllers controllers;
};

/** Whether `require` in [verify] lists a check. */
static inline bool mc__level_requires(const mc_level *level, const char *check)
{
    return mc__settings_lists(level->settings, "verify", "require", check);
}

static inline bool mc__goal_has_needs(const mc_level *level, int32_t goal)
{
    return mc__count_set(level->objects[MC_OBJECT_GOAL][goal].keys, MC_MAX_ITEMS / 32) > 0;
}

/** The first door that asks for an item, or NULL. */
static inline const mc_object *mc__door_of_key(const mc_level *level, int32_t item)
{
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++)
        if (mc__has_bit(level->objects[MC_OBJECT_DOOR][i].keys, item))
            return &level->objects[MC_OBJECT_DOOR][i].shown;
    return NULL;
}

/** Makes them by `settings`, for a level that has its items. */
mc_status mc__controllers_make(mc__controllers *controllers, const mc_level *level,
                               const mc_settings *settings, mc_error *error);
void mc__controllers_clear(mc__controllers *controllers);

/** Lists the painted objects, if there is a painting, and then those of the settings. */
mc_status mc__level_add_objects(mc_level *level, const mc__painting *painting, mc_error *error);
mc_status mc__level_copy_objects(mc_level *level, const mc_level *from);
void mc__level_clear_objects(mc_level *level);

/** Keeps the layers as they are now in `built`, or copies those of `from` unless that is NULL. */
mc_status mc__level_keep_built(mc_level *level, const mc_level *from);

/** Adds each object but the patrols to the world as a solid, and sets `shown.solid` and a
 * platform's `period` and lengths. Call it once; a copy of the world keeps them. */
mc_status mc__level_add_solids(mc_level *level);

/** Sets `spawn` and `has_spawn` to the middle of the longest walkable stretch inside the image. */
mc_status mc__level_choose_spawn(mc_level *level);

/** Whether the actor can stand anywhere. */
bool mc__level_has_floor(const mc_level *level);

/** Whether the actor at a position is inside something that stops it. */
bool mc__level_buries(const mc_level *level, mc_point at);

#endif
