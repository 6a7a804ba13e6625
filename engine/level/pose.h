/* A level at one moment. Platforms follow from the tick and doors from the items, so play state
 * holds nothing of either. */
#ifndef MC_POSE_H
#define MC_POSE_H

#include "level/level.h"
#include "world/view.h"

#define MC_ITEM_WORDS (MC_MAX_ITEMS / 32)

typedef struct mc__pose {
    const mc_level *level;
    const uint32_t *items; /**< those collected; NULL for none */
    uint32_t tick;
    uint32_t hidden; /**< 1 << kind for each kind of object to leave out */
    mc_rect entered; /**< the actor's box as a tick starts, or all zeroes; see mc__link_is_spent */
} mc__pose;

/** A view that shows the pose, which must outlive it and is its context. */
mc__view mc__pose_view(mc__pose *pose);

/** Where an object other than a patrol is, and how it moved in this tick; false if it is
 *  absent. */
bool mc__pose_object(const mc__pose *pose, int32_t kind, int32_t index, mc_rect *rect,
                     mc_point *motion);

bool mc__door_is_open(const mc__object *door, const uint32_t *items);

/** A link by touch is taken on entering it, and so not by an actor that has arrived in it. */
static inline bool mc__link_is_spent(const mc_level *level, int32_t index, mc_rect entered)
{
    const mc_object *link = &level->objects[MC_OBJECT_LINK][index].shown;
    return !link->button && entered.w > 0 &&
           mc__rects_meet(mc__copy_nearest(level->world, link->rect, entered), entered);
}

/* path.c */

/** All that a platform ever covers. */
mc_rect mc__platform_track(const mc__object *platform);
/** Sets its `period` and lengths. */
void mc__platform_measure(mc__object *platform);
/** From its start, at a `moment` from 0 to the period, which is not 1. */
mc_point mc__platform_offset(const mc__object *platform, uint32_t moment);

#endif
