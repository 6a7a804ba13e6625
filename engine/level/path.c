/* Where a platform is along its path. Lengths are in 256ths of a pixel. */
#include "level/pose.h"

/* The path's corners are where it starts, its `points`, and for a loop where it starts again. */
static int32_t path_legs(const mc__object *platform)
{
    return platform->shown.point_count + (platform->shown.loops != 0);
}

static mc_point path_corner(const mc__object *platform, int32_t index)
{
    const mc_object *shown = &platform->shown;
    mc_point start = {shown->rect.x, shown->rect.y};
    if (index == 0 || index > shown->point_count)
        return (mc_point){0, 0};
    return mc__minus(platform->points[index - 1].at, start);
}

mc_rect mc__platform_track(const mc__object *platform)
{
    mc_rect rect = platform->shown.rect, track = rect;
    for (int32_t i = 1; i <= platform->shown.point_count; i++)
        track = mc__rect_union(
            track, mc__rect_moved(rect, path_corner(platform, i).x, path_corner(platform, i).y));
    return track;
}

static int64_t path_leg_length(mc_point leg)
{
    int64_t dx = leg.x, dy = leg.y;
    if (dx == 0 || dy == 0)
        return (dx + dy) * mc__sign(dx + dy) * 256;
    return mc__square_root((uint64_t)(dx * dx + dy * dy) << 16);
}

void mc__platform_measure(mc__object *platform)
{
    int64_t length = 0, speed = platform->speed;
    for (int32_t i = 0; i < path_legs(platform); i++) {
        length +=
            path_leg_length(mc__minus(path_corner(platform, i + 1), path_corner(platform, i)));
        if (i < platform->shown.point_count)
            platform->points[i].along = length;
    }
    platform->path_length = length;
    platform->period = 1;
    if (length > 0 && speed > 0) {
        uint32_t ticks = (uint32_t)mc__clamp((length * 256 + speed - 1) / speed, 1, INT32_MAX / 2);
        platform->period = platform->shown.loops ? (uint32_t)mc__max((int32_t)ticks, 2) : 2 * ticks;
    }
}

mc_point mc__platform_offset(const mc__object *platform, uint32_t moment)
{
    bool outward = platform->shown.loops || moment <= platform->period / 2;
    int64_t ticks = outward ? moment : platform->period - moment;
    int64_t travel = ticks * platform->speed / 256, begin = 0, end = platform->path_length;
    if (travel >= end || moment == platform->period)
        return path_corner(platform, moment == platform->period ? 0 : path_legs(platform));
    int32_t leg = 0;
    for (; leg < platform->shown.point_count && platform->points[leg].along <= travel; leg++)
        begin = platform->points[leg].along;
    end = leg < platform->shown.point_count ? platform->points[leg].along : end;
    mc_point from = path_corner(platform, leg),
             way = mc__minus(path_corner(platform, leg + 1), from);
    return (mc_point){from.x + (int32_t)(way.x * (travel - begin) / (end - begin)),
                      from.y + (int32_t)(way.y * (travel - begin) / (end - begin))};
}

bool mc_level_platform_point(const mc_level *level, int32_t platform, int32_t index,
                             mc_point *point)
{
    const mc_object *shown = mc_level_object(level, MC_OBJECT_PLATFORM, platform);
    if (!shown || index < 0 || index >= shown->point_count)
        return false;
    *point = level->objects[MC_OBJECT_PLATFORM][platform].points[index].at;
    return true;
}
