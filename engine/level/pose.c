#include "level/pose.h"

static void pose_move_platform(const mc__object *platform, uint32_t tick, mc_rect *rect,
                               mc_point *motion)
{
    if (platform->period == 1 || tick == 0)
        return;
    uint32_t last = (tick - 1) % platform->period;
    mc_point before = mc__platform_offset(platform, last),
             now = mc__platform_offset(platform, last + 1);
    *rect = mc__rect_moved(*rect, now.x, now.y);
    *motion = mc__minus(now, before);
}

bool mc__door_is_open(const mc__object *door, const uint32_t *items)
{
    uint32_t needed = 0, missing = 0;
    for (int32_t i = 0; items && i < MC_ITEM_WORDS; i++) {
        needed |= door->keys[i];
        missing |= door->keys[i] & ~items[i];
    }
    return needed && !missing;
}

bool mc__pose_object(const mc__pose *pose, int32_t kind, int32_t index, mc_rect *rect,
                     mc_point *motion)
{
    const mc__object *object = &pose->level->objects[kind][index];
    *rect = object->shown.rect;
    *motion = (mc_point){0, 0};
    if (pose->hidden >> kind & 1)
        return false;
    if (kind == MC_OBJECT_PLATFORM)
        pose_move_platform(object, pose->tick, rect, motion);
    if (kind == MC_OBJECT_LINK)
        return !mc__link_is_spent(pose->level, index, pose->entered);
    if (kind == MC_OBJECT_ITEM)
        return !pose->items || !mc__has_bit(pose->items, index);
    return kind != MC_OBJECT_DOOR || !mc__door_is_open(object, pose->items);
}

static bool pose_place(void *context, mc__piece *piece)
{
    return mc__pose_object(context, piece->solid->kind, piece->solid->index, &piece->rect,
                           &piece->motion);
}

mc__view mc__pose_view(mc__pose *pose)
{
    return (mc__view){.world = pose->level->world, .place = pose_place, .context = pose};
}

mc_status mc__level_add_solids(mc_level *level)
{
    mc_status status = MC_OK;
    for (int32_t kind = 0; kind < MC_OBJECT_KINDS; kind++) {
        for (int32_t i = 0;
             kind != MC_OBJECT_PATROL && i < level->object_count[kind] && status == MC_OK; i++) {
            mc__object *object = &level->objects[kind][i];
            mc_object *shown = &object->shown;
            mc_rect rect = shown->rect;
            if (kind == MC_OBJECT_PLATFORM)
                mc__platform_measure(object);
            status = shown->shape
                         ? mc_world_add_mask(level->world, shown->shape, rect.x, rect.y,
                                             shown->categories, &shown->solid)
                         : mc_world_add_rect(level->world, rect, shown->categories, &shown->solid);
            if (status == MC_OK)
                status = mc__world_script_solid(
                    level->world, shown->solid, kind, i,
                    kind == MC_OBJECT_PLATFORM ? mc__platform_track(object) : rect);
        }
    }
    return status;
}
