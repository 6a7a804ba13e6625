/* Verdicts for targets, findings, and a report's accessors. */
#include "verify/report/report.h"

#include <maskcast/game.h>

mc_status mc__report_begin(mc_report *report, const mc__task *task)
{
    const mc_world *world = task->level->world;
    mc_status status = MC_OK;
    report->task = task;
    if (task->routing)
        return status;
    report->answers = mc__allocate(&task->budget.allocator, (size_t)mc__route_target(task) + 1,
                                   sizeof *report->answers);
    if (!report->answers)
        return MC_ERROR_MEMORY;
    for (int32_t i = 0; i < task->goals; i++)
        if (mc__goal_has_needs(task->level, i) &&
            !(report->answers[i].skipping =
                  mc__allocate(&task->budget.allocator, (size_t)task->items, sizeof(mc_replay *))))
            return MC_ERROR_MEMORY;
    for (int32_t i = 0; i <= MC_VERDICTS && task->judges_floor && status == MC_OK; i++)
        status = mc_mask_create(world->width, world->height, &task->budget.allocator,
                                i < MC_VERDICTS ? &report->floors[i] : &report->trapped);
    return status == MC_OK
               ? mc__findings_append(&report->findings, task->level, &task->level->findings)
               : status;
}

void mc__report_close(mc_report *report)
{
    const mc__task *task = report->task;
    if (!task)
        return;
    for (int32_t i = 0; i < MC_MAX_TARGETS; i++)
        mc_replay_destroy(report->replays[i]);
    for (int32_t i = 0; i < MC_COUNT(report->trap_replays); i++)
        mc_replay_destroy(report->trap_replays[i]);
    for (int32_t i = 0; i < MC_VERDICTS; i++)
        mc_mask_destroy(report->floors[i]);
    mc_mask_destroy(report->trapped);
    mc__release(&task->budget.allocator, report->places);
    mc__findings_clear(&report->findings, task->level);
    mc__findings_clear(&report->notes, task->level);
    for (int32_t i = 0; i < report->kept_count; i++)
        mc_replay_destroy(report->kept[i]);
    for (int32_t i = 0; report->answers && i < task->goals; i++) {
        mc__release(&task->budget.allocator, report->answers[i].legs);
        mc__release(&task->budget.allocator, (void *)report->answers[i].skipping);
    }
    mc__release(&task->budget.allocator, report->answers);
    mc__release(&task->budget.allocator, report->kept);
    mc__release(&task->budget.allocator, report->evidence);
}

mc_status mc__report_keep(mc_report *report, mc_replay *replay)
{
    mc_replay **kept =
        mc__grow(&report->task->budget.allocator, report->kept, &report->kept_capacity,
                 report->kept_count + 1, sizeof(mc_replay *));
    if (!kept) {
        mc_replay_destroy(replay);
        return MC_ERROR_MEMORY;
    }
    report->kept = kept;
    kept[report->kept_count++] = replay;
    return MC_OK;
}

mc_status mc__report_say(mc_report *report, const char *code, mc_rect rect, const mc_replay *replay,
                         const char *format, ...)
{
    const mc__task *task = report->task;
    mc_error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    mc__findings *list =
        mc__word_find(mc__word_of(code), MC_NOTE_CODES) >= 0 ? &report->notes : &report->findings;
    int32_t index = list->count;
    mc_status status = mc__findings_add(list, task->level, code, rect, 1, "%s", text.message);
    if (!replay || list->count == index)
        return status;
    mc__evidence *evidence =
        mc__grow(&task->budget.allocator, report->evidence, &report->evidence_capacity,
                 report->evidence_count + 1, sizeof *evidence);
    if (!evidence)
        return MC_ERROR_MEMORY;
    report->evidence = evidence;
    evidence[report->evidence_count++] = (mc__evidence){list, index, replay};
    return MC_OK;
}

const mc_replay *mc__report_evidence(const mc_report *report, const mc__findings *list,
                                     int32_t index)
{
    for (int32_t i = 0; i < report->evidence_count; i++)
        if (report->evidence[i].list == list && report->evidence[i].index == index)
            return report->evidence[i].replay;
    return NULL;
}

/* The nearest that the search has been to some positions, of the states that it kept. */
static mc__nearest report_nearest_seen(const mc__search *search, mc_rect positions)
{
    mc__nearest nearest = {.rect = positions, .squared = INT64_MAX};
    /* A sample of them, since there may be many targets. */
    for (int32_t i = MC_POOL_FIRST; i < search->nodes.count; i += 1 + search->nodes.count / 65536)
        mc__nearest_try(&nearest, search->model->position(mc__node_at(search, i)->state));
    return nearest;
}

static mc_status report_unreachable(mc_report *report, int32_t target)
{
    const mc__task *task = report->task;
    const mc_result *result = &report->results[target];
    int32_t object_kind;
    const mc_object *object = mc__target_object(task, target, &object_kind);
    bool goal = object_kind == MC_OBJECT_GOAL;
    const char *code = goal ? "goal-unreachable" : "item-unreachable",
               *kind = goal ? "goal" : "item";
    const mc__answers *answers = &report->answers[target];
    const mc_break *broken = answers->broken_at;
    if (broken) {
        mc_error more = {""};
        if (answers->further_breaks > 0)
            mc__explain(&more, "; past that, %ld more %s too", (long)answers->further_breaks,
                        answers->further_breaks == 1 ? "misses" : "miss");
        return mc__report_say(
            report, code, object->rect, NULL,
            "%s '%s' cannot be reached: the move from %ld,%ld comes %ld px short of %ld,%ld%s",
            kind, object->name, (long)broken->from.x, (long)broken->from.y, (long)broken->shortfall,
            (long)broken->to.x, (long)broken->to.y, more.message);
    }
    if (result->gap < 0)
        return mc__findings_add(&report->findings, task->level, code, object->rect, 1,
                                "%s '%s' cannot be reached: the run ends at the spawn", kind,
                                object->name);
    return mc__findings_add(
        &report->findings, task->level, code, object->rect, 1,
        "%s '%s' cannot be reached: at best the actor comes %ld px short of it, at %ld,%ld", kind,
        object->name, (long)result->gap, (long)result->nearest.x, (long)result->nearest.y);
}

mc_status mc__report_judge(mc_report *report, const mc__search *search, const mc__bound *bound,
                           int32_t target)
{
    const mc__task *task = report->task;
    mc_result *result = &report->results[target];
    *result = (mc_result){.replay = report->replays[target], .verdict = MC_VERDICT_REACHABLE};
    if (result->replay)
        return MC_OK;
    mc_rect positions = mc__footprint(task, mc__target_rect(task, target));
    bool proved = bound && !mc__has_bit(bound->touched, target);
    mc__nearest nearest =
        proved ? mc__bound_nearest(bound, positions) : report_nearest_seen(search, positions);
    result->verdict = proved ? MC_VERDICT_UNREACHABLE : MC_VERDICT_UNKNOWN;
    result->nearest = nearest.at;
    /* It may be inside the bounds of a painted shape, and yet not touch it. */
    result->gap = mc__nearest_gap(nearest) + (proved && nearest.squared == 0);
    return proved && !task->routing && !mc__is_meant_unreachable(task, target)
               ? report_unreachable(report, target)
               : MC_OK;
}

/* The first of a door's keys that a set of keys lacks. */
static const char *report_missing_key(const mc__task *task, const mc__object *door,
                                      const mc__key_set *key_set)
{
    for (int32_t item = 0; item < task->items; item++)
        if (mc__has_bit(door->keys, item) && !mc__has_bit(key_set->items, item))
            return task->level->objects[MC_OBJECT_ITEM][item].shown.name;
    return NULL;
}

mc_status mc__report_trap(mc_report *report, const mc__explorer *explorer, const mc__traps *traps,
                          int32_t index)
{
    const mc__task *task = report->task;
    const mc__trap *trap = &traps->found[index];
    const mc__node *node = mc__node_at(&explorer->search, trap->node);
    mc_actor actor = mc__node_actor(node);
    if (!report->trap_replays[index])
        return MC_OK;
    report->traps = trap->softlock ? MC_TRAPS_FOUND : report->traps;
    mc_error reason = {""};
    const mc__object *door =
        trap->door < 0 ? NULL : &task->level->objects[MC_OBJECT_DOOR][trap->door];
    const char *key =
        door ? report_missing_key(task, door, &explorer->key_sets[mc__node_state(node)->key_set])
             : NULL;
    if (key)
        mc__explain(&reason, " without '%s', which door '%s' needs", key, door->shown.name);
    return mc__report_say(report, trap->softlock ? "softlock" : "dead-end", trap->ground,
                          report->trap_replays[index],
                          "the actor can get to %ld,%ld%s, and from there %s", (long)actor.x,
                          (long)actor.y, reason.message,
                          trap->softlock ? "can neither reach a goal nor die"
                                         : "cannot reach a goal; dying may be the only way out");
}

const char *mc_verdict_name(int32_t verdict)
{
    static const char *const names[] = {"unknown", "reachable", "unreachable"};
    return verdict >= 0 && verdict < MC_VERDICTS ? names[verdict] : NULL;
}

int32_t mc_report_outcome(const mc_report *report, bool strict)
{
    const mc__task *task = report->task;
    if (task->routing) {
        int32_t verdict = mc_report_route(report)->verdict;
        return verdict == MC_VERDICT_REACHABLE ? MC_OUTCOME_PASS
               : verdict == MC_VERDICT_UNKNOWN ? MC_OUTCOME_UNKNOWN
                                               : MC_OUTCOME_FAIL;
    }
    for (int32_t i = 0; i < report->findings.count; i++)
        if (strict || report->findings.items[i].severity == MC_SEVERITY_ERROR)
            return MC_OUTCOME_FAIL;
    if (report->traps != MC_TRAPS_NONE && mc__level_requires(task->level, "no-traps"))
        return report->traps == MC_TRAPS_FOUND ? MC_OUTCOME_FAIL : MC_OUTCOME_UNKNOWN;
    for (int32_t target = 0; target < mc__route_target(task) + task->questing; target++)
        if (report->results[target].verdict == MC_VERDICT_UNKNOWN)
            return MC_OUTCOME_UNKNOWN;
    return report->undecided ? MC_OUTCOME_UNKNOWN : MC_OUTCOME_PASS;
}

const mc_result *mc_report_object(const mc_report *report, int32_t kind, int32_t index)
{
    const mc__task *task = report->task;
    if (task->routing || (kind != MC_OBJECT_GOAL && kind != MC_OBJECT_ITEM) || index < 0 ||
        index >= task->level->object_count[kind])
        return NULL;
    return &report->results[kind == MC_OBJECT_GOAL ? index : task->goals + index];
}

const mc_result *mc_report_route(const mc_report *report)
{
    const mc__task *task = report->task;
    return task->routing || task->questing ? &report->results[mc__route_target(task)] : NULL;
}

int32_t mc_report_finding_count(const mc_report *report)
{
    return report->findings.count;
}

const mc_finding *mc_report_finding(const mc_report *report, int32_t index)
{
    return index >= 0 && index < report->findings.count ? &report->findings.items[index] : NULL;
}

const mc_replay *mc_report_finding_replay(const mc_report *report, int32_t index)
{
    return mc__report_evidence(report, &report->findings, index);
}

int32_t mc_report_traps(const mc_report *report)
{
    return report->traps;
}

bool mc_report_doubtful_place(const mc_report *report, mc_point *at)
{
    bool known = report->has_doubt && report->traps == MC_TRAPS_UNKNOWN;
    *at = known ? report->doubt : (mc_point){0, 0};
    return known;
}

const char *mc_traps_name(int32_t traps)
{
    static const char *const names[] = {"unknown", "found", "none"};
    return traps >= 0 && traps < MC_COUNT(names) ? names[traps] : NULL;
}

int64_t mc_report_floor_count(const mc_report *report, int32_t verdict)
{
    return verdict >= 0 && verdict < MC_VERDICTS ? report->floor_counts[verdict] : 0;
}

const mc_mask *mc_report_floor(const mc_report *report, int32_t verdict)
{
    return verdict >= 0 && verdict < MC_VERDICTS ? report->floors[verdict] : NULL;
}

const mc_mask *mc_report_trapped_floor(const mc_report *report)
{
    return report->trapped;
}

const mc_point *mc_report_places(const mc_report *report, int32_t *count)
{
    *count = report->place_count;
    return report->places;
}

bool mc_report_out_of_budget(const mc_report *report)
{
    return report->out_of_budget;
}

bool mc_report_has_bound(const mc_report *report)
{
    return report->has_bound;
}
