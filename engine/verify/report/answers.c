/* A report's accessors for what it says beyond its verdicts. */
#include "verify/report/report.h"

static const mc__answers *answers_for(const mc_report *report, int32_t kind, int32_t index)
{
    static const mc__answers none = {0};
    const mc_result *result = mc_report_object(report, kind, index);
    return result ? &report->answers[result - report->results] : &none;
}

const mc_break *mc_report_break(const mc_report *report, int32_t kind, int32_t index)
{
    return answers_for(report, kind, index)->broken_at;
}

const char *mc_miss_name(int32_t miss)
{
    static const char *const names[] = {"retry", "death", "trap"};
    return miss >= 0 && miss < MC_COUNT(names) ? names[miss] : NULL;
}

const mc_timing *mc_report_timing(const mc_report *report, int32_t goal)
{
    const mc__answers *answers = answers_for(report, MC_OBJECT_GOAL, goal);
    return answers->timing.tightest ? &answers->timing : NULL;
}

const mc_leg *mc_report_leg(const mc_report *report, int32_t goal, int32_t index)
{
    const mc__answers *answers = answers_for(report, MC_OBJECT_GOAL, goal);
    return index >= 0 && index < answers->timing.leg_count ? &answers->legs[index] : NULL;
}

int32_t mc_report_then_goal(const mc_report *report, int32_t item)
{
    return answers_for(report, MC_OBJECT_ITEM, item)->then_goal;
}

const mc_result *mc_report_all_items(const mc_report *report)
{
    const mc__task *task = report->task;
    return !task->routing && mc__level_requires(task->level, "all-items") ? &report->all_items
                                                                          : NULL;
}

const mc_result *mc_report_without_needs(const mc_report *report, int32_t goal)
{
    return mc_report_object(report, MC_OBJECT_GOAL, goal) &&
                   mc__goal_has_needs(report->task->level, goal)
               ? &report->answers[goal].without_needs
               : NULL;
}

int32_t mc_report_note_count(const mc_report *report)
{
    return report->notes.count;
}

const mc_finding *mc_report_note(const mc_report *report, int32_t index)
{
    return index >= 0 && index < report->notes.count ? &report->notes.items[index] : NULL;
}

const mc_replay *mc_report_note_replay(const mc_report *report, int32_t index)
{
    return mc__report_evidence(report, &report->notes, index);
}
