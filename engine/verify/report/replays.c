/* The replays of a report. */
#include "verify/report/report.h"

/* States that tidying may take for one route: more for a goal than for each of many items. */
#define REPLAYS_GOAL_EFFORT 400000
#define REPLAYS_ITEM_EFFORT 20000

/* Says what a replay needs and what it shows. The explorer has just played it. */
static mc_status replays_label(const mc__explorer *explorer, mc_replay *replay, int32_t target)
{
    const mc__task *task = explorer->task;
    mc_status status = mc_replay_set_rules(replay, task->controller->tuning.rules);
    if (status == MC_OK && task->level->object_count[MC_OBJECT_PATROL] > 0)
        status = mc_replay_add_setting(replay, "level.patrols=no");
    if (status != MC_OK)
        return status;
    if (target < 0 || target == mc__route_target(task))
        return mc_replay_expect_at(replay, explorer->play.actor.x, explorer->play.actor.y);
    int32_t kind;
    const mc_object *object = mc__target_object(task, target, &kind);
    return mc_replay_expect_object(replay, kind, object->name);
}

/* The replay to a target or, with -1 for that, to a node. */
static mc_status replays_make(mc__explorer *explorer, const mc__witness *end, int32_t target,
                              int64_t effort, mc_replay **out)
{
    mc__actor_state room;
    mc__route route = {.model = &explorer->model,
                       .budget = &explorer->task->budget,
                       .target = target,
                       .end = mc__node_at(&explorer->search, end->node)->state,
                       .state = &room};
    mc_status status = MC_ERROR_MEMORY;
    if (mc__search_route(&explorer->search, end->node, end->macro, &route.list)) {
        mc__route_tidy(&route, effort);
        status = mc__route_write(&route, out);
    }
    mc__release(&route.budget->allocator, route.list.runs);
    return status;
}

mc_status mc__report_route(mc_report *report, mc__explorer *explorer, int32_t target)
{
    const mc__task *task = report->task;
    bool item = target >= task->goals && target < mc__route_target(task);
    int64_t effort = item ? REPLAYS_ITEM_EFFORT : REPLAYS_GOAL_EFFORT / mc__max(task->goals, 1);
    mc_replay *found = NULL;
    const mc__witness *end = &explorer->search.witnesses[target];
    mc_status status = end->found ? replays_make(explorer, end, target, effort, &found) : MC_OK;
    if (!found)
        return status;
    mc_replay_destroy(report->replays[target]);
    report->replays[target] = found;
    return replays_label(explorer, found, target);
}

mc_status mc__report_way_to(mc__explorer *explorer, int32_t node, mc_replay **out)
{
    mc_status status = replays_make(explorer, &(mc__witness){.node = node}, -1, 0, out);
    return *out ? replays_label(explorer, *out, -1) : status;
}

mc_status mc__report_runs(mc__explorer *explorer, const mc__run_list *runs, mc_replay **out)
{
    mc__model *model = &explorer->model;
    mc_status status = mc_replay_create(&explorer->task->budget.allocator, out);
    model->load(model, NULL);
    for (int32_t i = 0; i < runs->count && status == MC_OK; i++) {
        for (int32_t tick = 0; tick < runs->runs[i].ticks; tick++)
            model->step(model, runs->runs[i].code);
        status =
            mc_replay_add_input(*out, model->input(model, runs->runs[i].code), runs->runs[i].ticks);
    }
    if (status == MC_OK)
        status = replays_label(explorer, *out, explorer->play.goal);
    if (status != MC_OK) {
        mc_replay_destroy(*out);
        *out = NULL;
    }
    /* A route too long for a replay is not shown, which is no failure. */
    return status == MC_ERROR_LIMIT ? MC_OK : status;
}

mc_status mc__report_adopt(mc_report *report, mc__explorer *explorer, const mc_replay *replay)
{
    const mc__model *model = &explorer->model;
    mc_status status = MC_OK;
    const mc_replay_step *step;
    model->load(&explorer->model, NULL);
    for (int32_t i = 0; (step = mc_replay_step_at(replay, i)); i++) {
        for (int32_t tick = 1;
             tick <= step->ticks && status == MC_OK && !mc_play_over(&explorer->play); tick++) {
            mc__explorer_play(explorer, step->input);
            for (int32_t j = 0; j < model->touches.count && status == MC_OK; j++) {
                mc_replay **kept = &report->replays[model->touches.list[j]];
                if (*kept)
                    continue;
                status = mc__replay_copy_inputs(replay, (mc_replay_cursor){i, tick},
                                                &report->task->budget.allocator, kept);
                if (status == MC_OK)
                    status = replays_label(explorer, *kept, model->touches.list[j]);
            }
        }
    }
    return status;
}
