/* What a level holds. */
#ifndef MC_LEVEL_PRIVATE_H
#define MC_LEVEL_PRIVATE_H

#include <maskcast/level.h>

#include "level/findings.h"

#define MC_OBJECT_KINDS 5

typedef struct mc__object {
    mc_object shown;
    mc_fixed speed;                   /**< of a platform along its path, or of a patrol */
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
};

/** Adds each goal, item, door and platform to the world as a solid, from its `shown.rect`, `shape`,
 *  `to` and `categories` (MC_GOAL, MC_ITEM, MC_SOLID or MC_ONE_WAY), and sets `shown.solid`. Call
 * it once; a copy of the world keeps them. */
mc_status mc__level_add_solids(mc_level *level);

/** Sets `spawn` and `has_spawn` to the middle of the longest walkable stretch inside the image. */
mc_status mc__level_choose_spawn(mc_level *level);

/** Whether the actor can stand anywhere. */
bool mc__level_has_floor(const mc_level *level);

/** Whether the actor at the spawn is inside something that stops it. */
bool mc__level_spawn_buried(const mc_level *level);

#endif
