/* The bound after an item. It starts from the states just before, so that the flood itself follows
 * all else that may happen in the same tick. */
#include "verify/bound/bound.h"

/* Where a tick can start that collects an item. */
static mc_rect after_approaches(const mc__task *task, int32_t item)
{
    mc_rect rect = mc__target_rect(task, task->goals + item);
    mc_rect around = mc__rect_grown(mc__footprint(task, rect), task->stride.x, task->stride.y);
    mc__pose pose = {.level = task->level};
    mc__view view = mc__pose_view(&pose);
    mc_rect in_sight =
        mc__rect_grown(mc__lift_zone(task, rect), task->stride.x + task->controller->tuning.width,
                       task->stride.y + task->controller->tuning.height);
    if (task->lift_count == 0 && !mc__view_overlap(&view, in_sight, MC_ONE_WAY, NULL)) {
        around.y += task->reach.hoist;
        around.h -= task->reach.hoist;
    }
    return around;
}

/* An actor that starts or arrives on something touches it without a move. */
static void after_feel(mc__flood *flood, const mc__flood *from, mc_rect positions)
{
    for (mc__tile_walk walk = {.task = flood->task, .rect = positions};
         mc__tile_walk_next(&walk);) {
        mc_point top = mc__tile_corner(flood->task, walk.tile);
        for (int32_t i = 0; from->tiles.index[walk.tile] && i < MC_TILE; i++, top.x++)
            mc__flood_feel_rows(flood, top, mc__flood_seen_within(from, walk.tile, i, positions));
    }
}

void mc__bound_begin_after(mc__bound *after, const mc__bound *bound, int32_t item,
                           const mc__tile_map *exits)
{
    mc_rect approaches = after_approaches(bound->task, item);
    *after = (mc__bound){.task = bound->task,
                         .care = {.fine = bound->care.fine, .key_order = bound->care.key_order}};
    for (const mc__bound_part *from = bound->parts; from < bound->parts + bound->count; from++) {
        after->broken |= from->flood->drops_far;
        if (!mc__flood_has_any(from->flood, approaches))
            continue;
        int32_t part = mc__bound_part_for(after, from->flood->space->items, NULL);
        if (part < 0)
            return;
        memcpy(after->parts[part].held, from->held, sizeof from->held);
        after->parts[part].flood->exits = exits;
        mc__flood_seed_from(after->parts[part].flood, from->flood, approaches);
        after_feel(after->parts[part].flood, from->flood, approaches);
    }
    after->broken |= after->count == 0;
    mc__bound_choose_part(after);
}
