/* The move call. */
#include "motion/move.h"

int32_t mc__move_along(const mc__view *view, mc_move *move, int32_t dx, int32_t dy,
                       uint32_t blocking)
{
    mc_point step = {mc__sign(dx), mc__sign(dy)};
    if (dx == 0 && dy == 0)
        return MC_ID_NONE;
    mc_world_hit hit;
    int32_t distance = mc__view_sweep(view, move->box, step, mc__abs(dx + dy), blocking, &hit);
    /* Steel and springs lie inside the terrain, so the pixel ahead tells which it was. */
    int32_t ahead = distance + (hit.id != MC_ID_NONE);
    uint32_t met = mc__view_overlap(view, mc__rect_swept(move->box, step.x * ahead, step.y * ahead),
                                    MC_STEEL | MC_SPRING, NULL);
    mc_rect path = mc__rect_swept(move->box, step.x * distance, step.y * distance);
    move->touched |=
        met | hit.categories | mc__view_overlap(view, path, ~blocking | MC_ONE_WAY, NULL);
    move->box = mc__rect_moved(move->box, step.x * distance, step.y * distance);
    if (hit.id != MC_ID_NONE && dx)
        move->sides |= dx < 0 ? MC_SIDE_LEFT : MC_SIDE_RIGHT;
    else if (hit.id != MC_ID_NONE)
        move->sides |= dy < 0 ? MC_SIDE_TOP : MC_SIDE_BOTTOM;
    return hit.id;
}

uint32_t mc_world_move_ignoring(const mc_world *world, mc_rect *box, int32_t dx, int32_t dy,
                                uint32_t blocking, int32_t ignored, mc_move *move)
{
    mc__view view = {.world = world, .ignored = ignored};
    mc_move result = {.box = mc__confine_rect(*box)};
    dx = mc__confine((int64_t)result.box.x + dx) - result.box.x;
    dy = mc__confine((int64_t)result.box.y + dy) - result.box.y;
    if (box->w <= 0 || box->h <= 0) {
        result.box = mc__rect_moved(result.box, dx, dy);
    } else {
        result.touched = mc__view_overlap(&view, result.box, MC_ANY_CATEGORY, NULL);
        result.buried = (result.touched & blocking & ~MC_ONE_WAY) != 0;
        if (!result.buried) {
            result.id_x = mc__move_along(&view, &result, dx, 0, blocking);
            result.id_y = mc__move_along(&view, &result, 0, dy, blocking);
        }
    }
    *box = result.box;
    if (move)
        *move = result;
    return result.sides;
}

uint32_t mc_world_move(const mc_world *world, mc_rect *box, int32_t dx, int32_t dy,
                       uint32_t blocking, mc_move *move)
{
    return mc_world_move_ignoring(world, box, dx, dy, blocking, MC_ID_NONE, move);
}

uint32_t mc_world_try_move(const mc_world *world, mc_rect box, int32_t dx, int32_t dy,
                           uint32_t blocking, mc_move *move)
{
    return mc_world_move(world, &box, dx, dy, blocking, move);
}
