#include "verify/task.h"

#include "motion/fast/fast.h"
#include "motion/probe/probe.h"

/* Nothing higher above the map is bounded. */
#define TASK_CEILING (-(1 << 17))

const mc_object *mc__target_object(const mc__task *task, int32_t target, int32_t *kind)
{
    *kind = target < task->goals ? MC_OBJECT_GOAL : MC_OBJECT_ITEM;
    return mc_level_object(task->level, *kind,
                           target < task->goals ? target : target - task->goals);
}

mc_rect mc__target_rect(const mc__task *task, int32_t target)
{
    int32_t kind;
    return target == mc__route_target(task) ? task->route_rect
                                            : mc__target_object(task, target, &kind)->rect;
}

mc_rect mc__footprint(const mc__task *task, mc_rect rect)
{
    return mc__positions_over(rect, task->controller->tuning.width,
                              task->controller->tuning.height);
}

void mc__floor_probe(const mc__task *task, mc__pose *pose, mc__probe *probe)
{
    *pose =
        (mc__pose){.level = task->level, .hidden = 1U << MC_OBJECT_DOOR | 1U << MC_OBJECT_PLATFORM};
    mc__view view = mc__pose_view(pose);
    mc__probe_begin(probe, &view, task->controller, (mc_point){0, 0});
}

/* No proof rests on the area, since a bound that leaves it is set aside. */
static void task_lay_out_tiles(mc__task *task, int32_t ascent)
{
    const mc_world *world = task->level->world;
    mc__probe probe;
    mc__probe_begin(&probe, &(mc__view){.world = world}, task->controller, (mc_point){0, 0});
    bool sides = world->sides == MC_EDGE_WALL;
    int32_t left = sides ? 0 : probe.alive.x, right = sides ? world->width : left + probe.alive.w;
    int32_t top = probe.alive.y;
    int32_t bottom = world->bottom == MC_EDGE_WALL ? world->height : top + probe.alive.h;
    int32_t highest = mc__min(task->start.actor.y, 0);
    for (int32_t i = 0; i < world->solid_count; i++)
        highest = mc__min(highest, world->solids[i].reach.y);
    for (int32_t i = 0; i < task->lift_count; i++)
        highest = mc__min(highest, task->lifts[i].zone.y);
    highest -= ascent + MC_TILE;
    top = world->top == MC_EDGE_WALL ? 0 : mc__max(top, mc__max(highest, TASK_CEILING));
    left = (left - MC_TILE) & -MC_TILE;
    top = (top - MC_TILE) & -MC_TILE;
    task->area = (mc_rect){left, top, (right - left + 2 * MC_TILE) & -MC_TILE,
                           (bottom - top + 2 * MC_TILE) & -MC_TILE};
    task->columns = task->area.w / MC_TILE;
    task->tile_count = task->columns * (task->area.h / MC_TILE);
}

static void task_add_lift(mc__task *task, int32_t index, mc__reach reach)
{
    const mc__object *platform = &task->level->objects[MC_OBJECT_PLATFORM][index];
    mc__lift lift = {.index = index, .solid = platform->shown.solid, .period = platform->period};
    if (lift.period == 1)
        return;
    /* The zone has every position from which the rules can see the track, and both ends of every
     * move that passes one of those: a run and a slide sideways, and the longest rise or fall. */
    mc_rect touching = mc__footprint(task, mc__platform_track(platform));
    lift.zone = mc__rect_grown(touching, reach.sight.x + 2 * mc__longest_run(task->controller),
                               reach.sight.y + task->phases.most);
    lift.zone.h += reach.overhead;
    lift.range = mc__rect_grown(lift.zone, task->leap.x, task->leap.y);
    lift.range = mc__rect_swept(lift.range, 0, -task->plunge);
    /* A beat is about 12 pixels of its travel. */
    lift.beat =
        (uint32_t)mc__max(12 * MC_ONE / platform->speed, mc__max((int32_t)(lift.period / 256), 2));
    task->lifts[task->lift_count++] = lift;
    task->crushers |= platform->shown.categories & MC_SOLID;
    /* It carries or pushes the actor as far as it moves; each pixel of a push may be up a step. */
    int32_t carried = platform->speed / MC_ONE + 1;
    task->stride.x += carried;
    task->stride.y += carried * (task->controller->tuning.step_height + 1);
}

static void task_estimate_leap(mc__task *task)
{
    const mc_controller *controller = task->controller;
    const mc_tuning *tuning = &controller->tuning;
    int32_t run = mc__longest_run(controller), jumps = tuning->air_jumps + 1;
    task->rise_ticks = mc__max((controller->jump_speed + tuning->gravity - 1) / tuning->gravity, 1);
    task->leap = (mc_point){8 * run + 16, 8 * run + 16};
    if (!mc__can(controller, MC_ABILITY_FALL))
        return;
    task->leap.x = mc__clamp((int64_t)run * task->rise_ticks * 2 * jumps + 16, 0, MC_MAX_SIDE);
    task->leap.y = tuning->jump_height * jumps + tuning->height + 16;
    task->plunge = 2 * task->leap.y;
}

static void task_list_targets(mc__task *task)
{
    const mc_level *level = task->level;
    task->controller = level->controller;
    task->style = level->controller->style;
    task->goals = level->object_count[MC_OBJECT_GOAL];
    task->items = level->object_count[MC_OBJECT_ITEM];
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++)
        mc__add_bits(task->keys, level->objects[MC_OBJECT_DOOR][i].keys, MC_ITEM_WORDS);
}

/* Works out all that follows from `level` and `start`. */
static void task_prepare(mc__task *task)
{
    const mc_level *level = task->level;
    const mc_controller *controller = level->controller;
    task_list_targets(task);
    task->has_phases =
        mc__phases_list(&task->phases, &task->budget, controller, &task->start.actor);
    mc__reach reach = mc__controller_reach(
        controller, (level->world->layer_bits | level->world->solid_bits) & MC_ONE_WAY);
    task->stride = (mc_point){reach.stride.x, reach.stride.y + task->phases.most};
    task->snap = reach.snap;
    task_estimate_leap(task);
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_PLATFORM]; i++)
        task_add_lift(task, i, reach);
    bool minds_drops = task->lift_count + level->object_count[MC_OBJECT_DOOR] > 0;
    task->longest_drop = minds_drops ? reach.sight.y + task->phases.most : INT32_MAX;
    task_lay_out_tiles(task, reach.ascent);
}

static void task_start_at_spawn(mc__task *task)
{
    mc_play_start(&task->start, task->level);
    /* A level without a spawn has no run to speak of. */
    if (!task->level->has_spawn)
        task->start.actor.mode = MC_MODE_DEAD;
}

mc_status mc__task_begin(mc__task *task, const mc_level *level, const mc_play *play,
                         const mc_rect *target)
{
    mc_status status = mc_level_copy(level, &task->budget.allocator, &task->level);
    if (status != MC_OK)
        return status;
    mc_world *world = task->level->world;
    task->level->patrols = false;
    mc__world_simplify(world);
    world->meter = &task->budget.work;
    /* The metered work must not depend on the processor. */
    mc__choose_fast_ticks(task->level->controller, false);
    mc_world_begin_tick(world); /* the game's own solids stay where they are */
    if (play)
        task->start = *play;
    else
        task_start_at_spawn(task);
    task->routing = target != NULL;
    if (target) {
        task->route_rect = mc__confine_rect(*target);
        task->route_rect.w = mc__min(task->route_rect.w, MC_MAX_COORDINATE);
        task->route_rect.h = mc__min(task->route_rect.h, MC_MAX_COORDINATE);
        status = mc_world_add_rect(world, task->route_rect, MC_ROUTE_CATEGORY, NULL);
    }
    task_prepare(task);
    return task->budget.failed ? MC_ERROR_MEMORY : status;
}

static mc_status task_make_empty_level(const mc_allocator *allocator, mc_level **out)
{
    static const uint8_t white = 255;
    mc_pixels pixel = {.bytes = &white, .stride = 1, .width = 1, .height = 1, .channels = 1};
    mc_status status = mc_level_create(&pixel, NULL, allocator, out, NULL);
    if (status == MC_OK)
        mc__findings_clear(&(*out)->findings, *out);
    return status;
}

mc_status mc__task_begin_quest(mc__task *task, const mc_level *level)
{
    const mc_allocator *allocator = &task->budget.allocator;
    mc_status status = level ? mc_level_copy(level, allocator, &task->level)
                             : task_make_empty_level(allocator, &task->level);
    if (status != MC_OK)
        return status;
    task->questing = true;
    task_start_at_spawn(task);
    task_list_targets(task);
    return MC_OK;
}
