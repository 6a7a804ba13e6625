/* What every stage of a verification shares. */
#ifndef MC_TASK_H
#define MC_TASK_H

#include <maskcast/verify.h>

#include "level/pose.h"
#include "verify/bound/phases.h"
#include "verify/targets.h"

/** The category of a route's target. The task's own world has no other sensor. */
#define MC_ROUTE_CATEGORY MC_SENSOR(0)

/** A space is kept for each set of open doors and granted abilities, up to this many. */
#define MC_MAX_DOOR_SETS 1024

/** Positions are kept in tiles of 64 by 64, a word for each column. */
#define MC_TILE 64

/** A platform that moves. */
typedef struct mc__lift {
    int32_t index, solid;
    mc_rect zone;          /**< the positions where a tick may go otherwise because of it */
    mc_rect range;         /**< those from which a jump or a fall may get to it */
    uint32_t period, beat; /**< the search tells its moments apart by `beat` ticks */
    mc_point carry;        /**< it moves the actor no further in a tick */
    bool pushes;           /**< it is solid, and not one-way */
} mc__lift;

typedef struct mc__task {
    mc__budget budget;
    mc_level *level;                 /**< a copy, without patrols and sensors */
    const mc_controller *controller; /**< without items; all of them have its size, style and run */
    const mc__style *style;
    mc_play start;

    int32_t goals, items, links;
    bool routing, judges_floor;
    bool questing; /**< it is for a game's own code, and has nothing past `grants` */
    mc_rect route_rect;
    uint32_t ignored[MC_TARGET_WORDS]; /**< the targets that are not looked for */
    uint32_t keys[MC_ITEM_WORDS]; /**< the items that some door asks for, or that grant abilities */
    uint32_t grants[MC_ITEM_WORDS]; /**< the latter */

    mc_rect area; /**< whole tiles, around every position that a living actor can have */
    int32_t columns, tile_count;
    /** Links by touch that an actor may arrive in, and so walk through. The others end its move. */
    uint32_t passable[MC_MAX_LINKS / 32];
    mc__phases *phases; /**< for each of the level's controllers */
    bool has_phases;
    int32_t most;    /**< the longest vertical move of any phase */
    mc_point stride; /**< no tick moves the actor further */
    /** A longer transition might pass a zone or a key unseen. Only a drop through dithered or
     *  stacked one-way platforms is that long. Without lifts and doors, there is no limit. */
    int32_t longest_drop;
    mc__reach reach; /**< the widest of each figure, over all the controllers */
    mc_point leap;   /**< about how far a jump goes; no proof rests on it */
    int32_t plunge;  /**< likewise, how far above a lift a fall to it is worth timing */

    mc__lift lifts[MC_MAX_PLATFORMS];
    int32_t lift_count;
    /** The positions from which a tick may go otherwise because of each door. */
    mc_rect door_zones[MC_MAX_DOORS];
    bool crushers; /**< some lift pushes */

    struct mc__space *spaces[MC_MAX_DOOR_SETS];
    int32_t space_count;
} mc__task;

/** Fills in a task that has its budget. With a `target`, it finds a route there from `play`. */
mc_status mc__task_begin(mc__task *task, const mc_level *level, const mc_play *play,
                         const mc_rect *target);
/** Likewise for a game. Without a `level`, the task has one with nothing in it. */
mc_status mc__task_begin_quest(mc__task *task, const mc_level *level);
/** Lets go of the phases. It also takes a task that has none. */
void mc__task_close_phases(mc__task *task);

static inline int32_t mc__route_target(const mc__task *task)
{
    return task->goals + task->items;
}

static inline int32_t mc__link_target(const mc__task *task, int32_t link)
{
    return mc__route_target(task) + 1 + link;
}

static inline const mc_object *mc__link_at(const mc__task *task, int32_t link)
{
    return &task->level->objects[MC_OBJECT_LINK][link].shown;
}

static inline mc_point mc__link_arrival(const mc__task *task, int32_t link)
{
    mc_point to = mc__link_at(task, link)->to;
    return (mc_point){mc__wrapped(task->level->world, to.x), to.y};
}

/** Those of an actor that has these items. Even where `has_phases` is false, they have their
 *  controller and cells. */
static inline const mc__phases *mc__phases_for(const mc__task *task, const uint32_t *items)
{
    return &task->phases[mc__controller_index(&task->level->controllers, items)];
}

/** A goal's or an item's object, and its kind. */
const mc_object *mc__target_object(const mc__task *task, int32_t target, int32_t *kind);
bool mc__is_meant_unreachable(const mc__task *task, int32_t target);
/** The rectangle of a target. */
mc_rect mc__target_rect(const mc__task *task, int32_t target);
/** The positions at which the actor's box overlaps a rectangle. */
mc_rect mc__footprint(const mc__task *task, mc_rect rect);
/** Whether two rectangles meet, or where the sides wrap, any copies of them. */
bool mc__positions_meet(const mc__task *task, mc_rect a, mc_rect b);
/** The positions from which a tick may go otherwise because of a solid that stays within `rect`. */
mc_rect mc__lift_zone(const mc__task *task, mc_rect rect);

/** Sets up a probe for the floor, which leaves doors and platforms aside. */
void mc__floor_probe(const mc__task *task, mc__pose *pose, mc__probe *probe);

#endif
