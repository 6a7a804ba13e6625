#include "verify/task.h"

#include "motion/fast/fast.h"
#include "motion/probe/ride.h"

/* Nothing higher above the map is bounded. */
#define TASK_CEILING (-(1 << 17))

const mc_object *mc__target_object(const mc__task *task, int32_t target, int32_t *kind)
{
    *kind = target < task->goals ? MC_OBJECT_GOAL : MC_OBJECT_ITEM;
    return mc_level_object(task->level, *kind,
                           target < task->goals ? target : target - task->goals);
}

bool mc__is_meant_unreachable(const mc__task *task, int32_t target)
{
    bool goal = target < task->goals;
    return task->level
        ->objects[goal ? MC_OBJECT_GOAL : MC_OBJECT_ITEM][goal ? target : target - task->goals]
        .meant_unreachable;
}

mc_rect mc__target_rect(const mc__task *task, int32_t target)
{
    int32_t kind;
    if (target > mc__route_target(task))
        return mc__link_at(task, target - mc__link_target(task, 0))->rect;
    return target == mc__route_target(task) ? task->route_rect
                                            : mc__target_object(task, target, &kind)->rect;
}

mc_rect mc__footprint(const mc__task *task, mc_rect rect)
{
    return mc__positions_over(rect, task->controller->tuning.width,
                              task->controller->tuning.height);
}

bool mc__positions_meet(const mc__task *task, mc_rect a, mc_rect b)
{
    const mc_world *world = task->level->world;
    if (world->sides != MC_EDGE_WRAP)
        return mc__rects_meet(a, b);
    /* Two stretches meet if either starts within the other. */
    return mc__rects_meet(a, mc__rect_moved(b, a.x + mc__wrapped(world, b.x - a.x) - b.x, 0)) ||
           mc__rects_meet(b, mc__rect_moved(a, b.x + mc__wrapped(world, a.x - b.x) - a.x, 0));
}

/* It has every position from which the rules can see the solid, and both ends of every move that
 * passes one of those: a run and a slide sideways, and the longest rise or fall. */
mc_rect mc__lift_zone(const mc__task *task, mc_rect rect)
{
    const mc__reach *reach = &task->reach;
    mc_rect zone = mc__rect_grown(mc__footprint(task, rect), reach->sight.x + 2 * reach->run,
                                  reach->sight.y + task->most);
    zone.h += reach->overhead;
    return zone;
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
    bool sides = world->sides == MC_EDGE_WALL || world->sides == MC_EDGE_WRAP;
    int32_t left = sides ? 0 : probe.alive.x, right = sides ? world->width : left + probe.alive.w;
    int32_t top = probe.alive.y;
    int32_t bottom = world->bottom == MC_EDGE_WALL ? world->height : top + probe.alive.h;
    int32_t highest = mc__min(task->start.actor.y, 0);
    for (int32_t i = 0; i < world->solid_count; i++)
        highest = mc__min(highest, world->solids[i].reach.y);
    for (int32_t i = 0; i < task->lift_count; i++)
        highest = mc__min(highest, task->lifts[i].zone.y);
    for (int32_t i = 0; i < task->links; i++)
        highest = mc__min(highest, mc__link_arrival(task, i).y);
    highest -= ascent + MC_TILE;
    top = world->top == MC_EDGE_WALL ? 0 : mc__max(top, mc__max(highest, TASK_CEILING));
    left = (left - MC_TILE) & -MC_TILE;
    top = (top - MC_TILE) & -MC_TILE;
    task->area = (mc_rect){left, top, (right - left + 2 * MC_TILE) & -MC_TILE,
                           (bottom - top + 2 * MC_TILE) & -MC_TILE};
    task->columns = task->area.w / MC_TILE;
    task->tile_count = task->columns * (task->area.h / MC_TILE);
}

static void task_add_lift(mc__task *task, int32_t index)
{
    const mc__object *platform = &task->level->objects[MC_OBJECT_PLATFORM][index];
    mc__lift lift = {.index = index, .solid = platform->shown.solid, .period = platform->period};
    if (lift.period == 1)
        return;
    lift.zone = mc__lift_zone(task, mc__platform_track(platform));
    lift.pushes = platform->shown.categories & MC_SOLID;
    lift.range = mc__rect_grown(lift.zone, task->leap.x, task->leap.y);
    lift.range = mc__rect_swept(lift.range, 0, -task->plunge);
    /* A beat is about 12 pixels of its travel. */
    lift.beat =
        (uint32_t)mc__max(12 * MC_ONE / platform->speed, mc__max((int32_t)(lift.period / 256), 2));
    /* It carries or pushes the actor as far as it moves; each pixel of a push may be up a step,
     * or ease it aside. */
    int32_t carried = platform->speed / MC_ONE + 1;
    lift.carry = (mc_point){carried * (1 + mc__ease_of(task->controller)),
                            carried * (task->controller->tuning.step_height + 1)};
    task->stride = (mc_point){task->stride.x + lift.carry.x, task->stride.y + lift.carry.y};
    task->crushers |= lift.pushes;
    task->lifts[task->lift_count++] = lift;
}

static mc_point task_estimate_leap(const mc_controller *controller)
{
    const mc_tuning *tuning = &controller->tuning;
    const mc_abilities *more = &controller->more;
    int32_t run = mc__longest_run(controller), jumps = tuning->air_jumps + 1;
    if (!mc__can(controller, MC_ABILITY_FALL))
        return (mc_point){8 * run + 16, 8 * run + 16};
    int32_t further = more->dash_distance * more->dashes + more->wall_jump_height + 16;
    return (mc_point){
        mc__clamp((int64_t)run * mc__rise_ticks(controller) * 2 * jumps + further, 0, MC_MAX_SIDE),
        tuning->jump_height * jumps + tuning->height + further};
}

static mc_point task_larger(mc_point a, mc_point b)
{
    return (mc_point){mc__max(a.x, b.x), mc__max(a.y, b.y)};
}

static mc__reach task_measure_reach(mc__task *task)
{
    const mc_level *level = task->level;
    bool one_way = (level->world->layer_bits | level->world->solid_bits) & MC_ONE_WAY;
    mc__reach most = {.hoist = INT32_MAX};
    for (int32_t i = 0; i < mc__controller_count(&level->controllers); i++) {
        mc__reach reach = mc__controller_reach(level->controllers.all[i], one_way);
        most = (mc__reach){.sight = task_larger(most.sight, reach.sight),
                           .overhead = mc__max(most.overhead, reach.overhead),
                           .stride = task_larger(most.stride, reach.stride),
                           .hoist = mc__min(most.hoist, reach.hoist),
                           .snap = reach.snap,
                           .ascent = mc__max(most.ascent, reach.ascent),
                           .run = mc__max(most.run, reach.run),
                           .climb = reach.climb};
        task->leap = task_larger(task->leap, task_estimate_leap(level->controllers.all[i]));
    }
    task->plunge = mc__can(task->controller, MC_ABILITY_FALL) ? 2 * task->leap.y : 0;
    return most;
}

/* Each controller's come after those of the controllers with one granting item less. */
static void task_list_phases(mc__task *task)
{
    const mc__controllers *controllers = &task->level->controllers;
    int32_t count = mc__controller_count(controllers);
    task->phases = mc__allocate(&task->budget.allocator, (size_t)count, sizeof *task->phases);
    task->budget.failed |= !task->phases;
    task->has_phases = task->phases != NULL;
    for (int32_t set = 0; task->phases && set < count; set++) {
        const mc__phases *earlier[MC_MAX_GRANTS];
        int32_t earlier_count = 0;
        for (int32_t rest = set; task->has_phases && rest; rest &= rest - 1)
            earlier[earlier_count++] = &task->phases[set & ~(rest & -rest)];
        task->has_phases &=
            mc__phases_list(&task->phases[set], &task->budget, controllers->all[set],
                            &task->start.actor, earlier, earlier_count);
        task->most = mc__max(task->most, task->phases[set].most);
    }
}

void mc__task_close_phases(mc__task *task)
{
    for (int32_t i = 0; task->phases && i < mc__controller_count(&task->level->controllers); i++)
        mc__phases_close(&task->phases[i]);
    mc__release(&task->budget.allocator, task->phases);
    task->phases = NULL;
}

static void task_find_passable_links(mc__task *task)
{
    for (int32_t from = -1; from < task->links; from++) {
        mc_point at = from < 0 ? mc__at(&task->start.actor) : mc__link_arrival(task, from);
        mc_rect box = mc_controller_box(task->controller, at.x, at.y);
        for (int32_t link = 0; link < task->links; link++)
            if (mc__link_is_spent(task->level, link, box))
                mc__set_bit(task->passable, link);
    }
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
    for (int32_t i = 0; i < level->controllers.grant_count; i++)
        mc__set_bit(task->grants, level->controllers.items[i]);
    mc__add_bits(task->keys, task->grants, MC_ITEM_WORDS);
}

/* Works out all that follows from `level` and `start`. */
static void task_prepare(mc__task *task)
{
    const mc_level *level = task->level;
    task_list_targets(task);
    task->links = level->object_count[MC_OBJECT_LINK];
    task_find_passable_links(task);
    task_list_phases(task);
    mc__reach reach = task->reach = task_measure_reach(task);
    task->stride = (mc_point){reach.stride.x, reach.stride.y + task->most};
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_PLATFORM]; i++)
        task_add_lift(task, i);
    /* Lifts move the actor first, and so perhaps into sight of a door. */
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++)
        task->door_zones[i] = mc__rect_grown(
            mc__lift_zone(task, level->objects[MC_OBJECT_DOOR][i].shown.rect),
            task->stride.x - reach.stride.x, task->stride.y - reach.stride.y - task->most);
    bool minds_drops =
        task->lift_count + level->object_count[MC_OBJECT_DOOR] + level->controllers.grant_count > 0;
    task->longest_drop = minds_drops ? reach.sight.y + task->most : INT32_MAX;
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
    for (int32_t i = 0; i < mc__controller_count(&task->level->controllers); i++)
        mc__choose_fast_ticks(task->level->controllers.all[i], false);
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
