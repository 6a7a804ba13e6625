#include "verify/task.h"

#include "motion/probe/probe.h"

/* Nothing higher above the map is bounded. */
#define TASK_CEILING (-(1 << 17))

mc_rect mc__target_rect(const mc__task *task, int32_t target)
{
    if (target == mc__route_target(task))
        return task->route_rect;
    if (target < task->goals)
        return task->level->objects[MC_OBJECT_GOAL][target].shown.rect;
    return task->level->objects[MC_OBJECT_ITEM][target - task->goals].shown.rect;
}

mc_rect mc__footprint(const mc__task *task, mc_rect rect)
{
    int32_t w = task->controller->tuning.width, h = task->controller->tuning.height;
    return (mc_rect){rect.x + w / 2 - w + 1, rect.y + 1, rect.w + w - 1, rect.h + h - 1};
}

void mc__floor_probe(const mc__task *task, mc__pose *pose, mc__probe *probe)
{
    *pose =
        (mc__pose){.level = task->level, .hidden = 1U << MC_OBJECT_DOOR | 1U << MC_OBJECT_PLATFORM};
    mc__view view = mc__pose_view(pose);
    mc__probe_begin(probe, &view, task->controller, (mc_point){0, 0});
}

static void task_lay_out_tiles(mc__task *task)
{
    const mc_world *world = task->level->world;
    const mc_tuning *tuning = &task->controller->tuning;
    mc__probe probe;
    mc__probe_begin(&probe, &(mc__view){.world = world}, task->controller, (mc_point){0, 0});
    int32_t left = probe.alive.x, right = left + probe.alive.w;
    int32_t top = probe.alive.y, bottom = top + probe.alive.h;
    if (world->sides == MC_EDGE_WALL) {
        left = 0;
        right = world->width;
    }
    if (world->bottom == MC_EDGE_WALL)
        bottom = world->height;
    int32_t highest = mc__min(task->start.actor.y, 0);
    for (int32_t i = 0; i < world->solid_count; i++)
        highest = mc__min(highest, world->solids[i].reach.y);
    highest -= tuning->spring_height + tuning->jump_height * (tuning->air_jumps + 1) +
               2 * tuning->height + tuning->step_height + MC_TILE;
    top = world->top == MC_EDGE_WALL ? 0 : mc__max(top, mc__max(highest, TASK_CEILING));
    left = (left - MC_TILE) & -MC_TILE;
    top = (top - MC_TILE) & -MC_TILE;
    task->area = (mc_rect){left, top, (right - left + 2 * MC_TILE) & -MC_TILE,
                           (bottom - top + 2 * MC_TILE) & -MC_TILE};
    task->columns = task->area.w / MC_TILE;
    task->tile_count = task->columns * (task->area.h / MC_TILE);
}

/* How far from the box the contact rules look, sideways and under the soles. */
static mc_point task_sight(const mc__task *task)
{
    const mc_controller *controller = task->controller;
    const mc_tuning *tuning = &controller->tuning;
    if (!task->style->has_body)
        return (mc_point){tuning->width / 2 + 2, tuning->height + 1};
    if (!task->style->flight)
        return (mc_point){tuning->corner_nudge + 2, tuning->corner_nudge + 2};
    int32_t below = mc__max(tuning->step_height, controller->steep / 2 + 1) + 1;
    /* A corner that has sunk into a one-way slope is lifted out of it. */
    if (task->level->world->layer_bits & MC_ONE_WAY)
        below += mc__min(tuning->width + 2 * (controller->top_speed / MC_ONE + 1), 63);
    return (mc_point){controller->reach + controller->ledge_width + tuning->corner_nudge + 1,
                      below};
}

static void task_add_lift(mc__task *task, int32_t index, int32_t run)
{
    const mc_tuning *tuning = &task->controller->tuning;
    const mc__object *platform = &task->level->objects[MC_OBJECT_PLATFORM][index];
    mc__lift lift = {
        .index = index, .solid = platform->shown.solid, .period = mc__platform_period(platform)};
    if (lift.period == 1)
        return;
    mc_rect touching = mc__footprint(task, mc__platform_track(platform));
    mc_point sight = task_sight(task);
    /* The zone also takes in where the rest of a tick can lead, and is too large to be passed in
     * one. Under the platform, that includes what looks for room over the actor's head. */
    lift.zone =
        mc__rect_grown(touching, sight.x + 2 * run, sight.y + (task->style->flight ? 0 : run));
    lift.zone.h += task->phases.most + 2 * tuning->corner_nudge + 1 +
                   (tuning->ledge_grab ? tuning->height : 0);
    lift.range = mc__rect_grown(lift.zone, task->leap.x, task->leap.y);
    lift.range = mc__rect_swept(lift.range, 0, task->style->flight ? -2 * task->leap.y : 0);
    /* A beat is about 12 pixels of its travel. */
    lift.beat =
        (uint32_t)mc__max(12 * MC_ONE / platform->speed, mc__max((int32_t)(lift.period / 256), 2));
    task->lifts[task->lift_count++] = lift;
    task->crushers |= platform->shown.categories & MC_SOLID;
    int32_t carried = platform->speed / MC_ONE + 1;
    task->stride.x += carried;
    task->stride.y += carried * (tuning->step_height + 1);
}

void mc__task_prepare(mc__task *task)
{
    const mc_level *level = task->level;
    const mc_controller *controller = task->controller = level->controller;
    const mc_tuning *tuning = &controller->tuning;
    task->style = controller->style;
    task->goals = level->object_count[MC_OBJECT_GOAL];
    task->items = level->object_count[MC_OBJECT_ITEM];
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++)
        for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
            task->keys[word] |= level->objects[MC_OBJECT_DOOR][i].keys[word];
    task_lay_out_tiles(task);
    task->has_phases =
        mc__phases_list(&task->phases, &task->budget, controller, &task->start.actor);
    task->rise_ticks = mc__max((controller->jump_speed + tuning->gravity - 1) / tuning->gravity, 1);

    int32_t run = controller->top_speed / MC_ONE + 1;
    mc_point sight = task_sight(task);
    task->stride = (mc_point){2 * run + sight.x, 2 * run};
    task->leap = (mc_point){8 * run + 16, 8 * run + 16};
    if (task->style->flight) {
        int32_t step = task->style->has_body ? tuning->step_height : tuning->height;
        task->stride.y = task->phases.most + (run + 1) * step + tuning->height + sight.y;
        int32_t jumps = tuning->air_jumps + 1;
        task->leap =
            (mc_point){mc__clamp((int64_t)run * task->rise_ticks * 2 * jumps + 16, 0, MC_MAX_SIDE),
                       tuning->jump_height * jumps + tuning->height + 16};
    }
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_PLATFORM]; i++)
        task_add_lift(task, i, run);
}

bool mc__tile_map_open(mc__tile_map *map, mc__task *task, size_t size)
{
    *map = (mc__tile_map){.task = task};
    if (!mc__pool_open(&map->pool, &task->budget, size))
        return false;
    map->index = mc__budget_take(&task->budget, (int64_t)task->tile_count * 4);
    return map->index != NULL;
}

void mc__tile_map_close(mc__tile_map *map)
{
    if (map->index)
        mc__budget_give(map->pool.budget, map->index, (int64_t)map->task->tile_count * 4);
    mc__pool_close(&map->pool);
    *map = (mc__tile_map){0};
}
