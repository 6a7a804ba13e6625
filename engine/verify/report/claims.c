/* Holds what a level's author has stated against the answers, and gives the advice. */
#include "verify/report/report.h"

/* A level with many side rooms would have a note for each. */
#define CLAIMS_MOST_KEY_NOTES 8

static const mc_object *claims_item(const mc_report *report, int32_t item)
{
    return mc_level_object(report->task->level, MC_OBJECT_ITEM, item);
}

static mc_status claims_check_needs(mc_report *report, int32_t index)
{
    const mc__object *goal = &report->task->level->objects[MC_OBJECT_GOAL][index];
    mc__answers *answers = &report->answers[index];
    mc_result *without = &answers->without_needs;
    if (!mc__goal_has_needs(report->task->level, index))
        return MC_OK;
    mc_status status = MC_OK;
    for (int32_t item = 0; item < report->task->items && status == MC_OK; item++) {
        const mc_replay *replay = answers->skipping[item];
        if (!replay)
            continue;
        *without = (mc_result){.verdict = MC_VERDICT_REACHABLE, .replay = replay};
        status = mc__report_say(report, "sequence-break", goal->shown.rect, replay,
                                "goal '%s' can be reached without '%s', which it needs",
                                goal->shown.name, claims_item(report, item)->name);
    }
    if (without->replay)
        return status;
    without->gap = -1;
    if (report->results[index].verdict == MC_VERDICT_UNREACHABLE ||
        answers->needs_proved == mc__count_set(goal->keys, MC_ITEM_WORDS)) {
        without->verdict = MC_VERDICT_UNREACHABLE;
        return MC_OK;
    }
    report->undecided = true;
    return mc__report_say(report, "undecided", goal->shown.rect, NULL,
                          "it is not known whether goal '%s' can be reached without what it needs",
                          goal->shown.name);
}

static mc_status claims_check_window(mc_report *report, int32_t index)
{
    const mc_level *level = report->task->level;
    const mc__object *goal = &level->objects[MC_OBJECT_GOAL][index];
    const mc_leg *tightest = report->answers[index].timing.tightest;
    int32_t least = mc__settings_number(level->settings, "verify", "min_window");
    if (least == 0 || !report->results[index].replay || goal->meant_unreachable ||
        (tightest && tightest->window >= least))
        return MC_OK;
    /* Where the actor cannot rest, there may be an easy way that is not measured. */
    const char *doubt =
        report->task->lift_count > 0 ? "routes by lifts are not measured"
        : !tightest                  ? "its timing was not measured"
        : level->controller->surfaces & level->world->layer_bits & (MC_BELT_LEFT | MC_BELT_RIGHT)
            ? "jumps from far along a belt are not measured"
            : NULL;
    if (!doubt)
        return mc__report_say(report, "too-tight",
                              mc_controller_box(level->controller, tightest->at.x, tightest->at.y),
                              report->results[index].replay,
                              "the most forgiving route found to goal '%s' leaves %ld tick%s for "
                              "the move at %ld,%ld, "
                              "and min_window is %ld",
                              goal->shown.name, (long)tightest->window,
                              tightest->window == 1 ? "" : "s", (long)tightest->at.x,
                              (long)tightest->at.y, (long)least);
    report->undecided = true;
    return mc__report_say(report, "undecided", goal->shown.rect, NULL,
                          "min_window is not known to hold for goal '%s': %s", goal->shown.name,
                          doubt);
}

static mc_status claims_check_all_items(mc_report *report)
{
    const char *const code = "items-not-in-one-run";
    const mc_object *first = claims_item(report, report->clash[0]),
                    *second = claims_item(report, report->clash[1]);
    if (!mc_report_all_items(report) || report->all_items.replay)
        return MC_OK;
    report->all_items.gap = -1;
    if (report->all_items.verdict == MC_VERDICT_UNKNOWN) {
        report->undecided = true;
        return mc__report_say(report, "undecided", (mc_rect){0}, NULL,
                              "it is not known whether every item can be had in one run");
    }
    if (!first)
        return mc__report_say(report, code, (mc_rect){0}, NULL,
                              "no run has every item and wins, as no goal can be reached");
    if (!second || second == first)
        return mc__report_say(report, code, first->rect, NULL,
                              "no run has every item and wins, as %s '%s'%s",
                              second ? "item" : "no goal can be reached with", first->name,
                              second ? " cannot be reached" : "");
    return mc__report_say(report, code, mc__rect_union(first->rect, second->rect), NULL,
                          "items '%s' and '%s' cannot both be had in one run", first->name,
                          second->name);
}

static mc_status claims_advise_on_item(mc_report *report, int32_t index, int32_t *key_notes)
{
    const mc__task *task = report->task;
    const mc__answers *answers = &report->answers[task->goals + index];
    const mc_object *item = claims_item(report, index), *door = mc__door_of_key(task->level, index);
    bool winnable = false;
    for (int32_t goal = 0; goal < task->goals; goal++)
        winnable |= report->results[goal].replay != NULL;
    if (winnable && answers->then_goal == MC_VERDICT_UNREACHABLE)
        return mc__report_say(report, "item-then-stuck", item->rect,
                              report->results[task->goals + index].replay,
                              "once the actor has item '%s', it can reach no goal", item->name);
    if (!door || !answers->won_without || ++*key_notes > CLAIMS_MOST_KEY_NOTES)
        return MC_OK;
    return mc__report_say(report, "key-not-needed", door->rect, answers->won_without,
                          "a goal can be reached without '%s', which door '%s' needs", item->name,
                          door->name);
}

/* Without a sound bound, nothing that rests on it is proved. */
static void claims_drop_proofs(mc_report *report)
{
    for (int32_t target = 0; target < mc__route_target(report->task); target++) {
        mc__answers *answers = &report->answers[target];
        answers->broken_at = NULL;
        answers->then_goal = answers->won_with ? MC_VERDICT_REACHABLE : MC_VERDICT_UNKNOWN;
    }
    if (!report->all_items.replay)
        report->all_items.verdict = MC_VERDICT_UNKNOWN;
}

mc_status mc__report_check_claims(mc_report *report, bool advises)
{
    const mc__task *task = report->task;
    mc_status status = MC_OK;
    if (!report->has_bound)
        claims_drop_proofs(report);
    for (int32_t target = 0; target < mc__route_target(task) && status == MC_OK; target++) {
        int32_t kind;
        const mc_object *object = mc__target_object(task, target, &kind);
        if (mc__is_meant_unreachable(task, target) && report->results[target].replay)
            status = mc__report_say(report, "meant-unreachable", object->rect,
                                    report->results[target].replay,
                                    "%s '%s' is meant to be out of reach, but can be reached",
                                    mc__object_word(kind), object->name);
    }
    for (int32_t goal = 0; goal < task->goals && status == MC_OK; goal++)
        if ((status = claims_check_needs(report, goal)) == MC_OK)
            status = claims_check_window(report, goal);
    for (int32_t item = 0, key_notes = 0; advises && item < task->items && status == MC_OK; item++)
        status = claims_advise_on_item(report, item, &key_notes);
    return status == MC_OK ? claims_check_all_items(report) : status;
}
