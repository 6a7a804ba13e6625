/* What a level holds. */
#ifndef MC_LEVEL_PRIVATE_H
#define MC_LEVEL_PRIVATE_H

#include <maskcast/level.h>

#include "level/findings.h"
#include "level/paint.h"
#include "world/world.h"

typedef struct mc__object {
    mc_object shown;
    mc_fixed speed;      /**< of a platform along its path, or of a patrol */
    uint32_t period;     /**< the ticks of a platform's trip there and back; 1 at rest */
    int64_t path_length; /**< in 256ths of a pixel */
    uint32_t keys[MC_MAX_ITEMS / 32]; /**< a door opens once all these items are collected */
} mc__object;

struct mc_level {
    mc_allocator allocator;
    mc_world *world;
    mc_controller *controller;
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
};

/** Lists the painted objects, if there is a painting, and then those of the settings. */
mc_status mc__level_add_objects(mc_level *level, const mc__painting *painting, mc_error *error);
mc_status mc__level_copy_objects(mc_level *level, const mc_level *from);
void mc__level_clear_objects(mc_level *level);

/** Keeps the layers as they are now in `built`, or copies those of `from` unless that is NULL. */
mc_status mc__level_keep_built(mc_level *level, const mc_level *from);

/** Adds each goal, item, door and platform to the world as a solid, from its `shown.rect`, `shape`,
 *  `to` and `categories` (MC_GOAL, MC_ITEM, MC_SOLID or MC_ONE_WAY), and sets `shown.solid` and a
 *  platform's `period` and `path_length`. Call it once; a copy of the world keeps them. */
mc_status mc__level_add_solids(mc_level *level);

/** Sets `spawn` and `has_spawn` to the middle of the longest walkable stretch inside the image. */
mc_status mc__level_choose_spawn(mc_level *level);

/** Whether the actor can stand anywhere. */
bool mc__level_has_floor(const mc_level *level);

/** Whether the actor at the spawn is inside something that stops it. */
bool mc__level_spawn_buried(const mc_level *level);

#endif
