/* The answers to a designer's questions, in a report's fields and in its text. */
#include "verify/verify.h"

#include <string.h>

static json_t *describe_point(mc_point at)
{
    return json_pack("[ii]", at.x, at.y);
}

static void describe_break(json_t *entry, const mc_break *move)
{
    if (move)
        json_put(entry, "break",
                 json_pack("{so so si si}", "from", describe_point(move->from), "to",
                           describe_point(move->to), "short", move->shortfall, "further",
                           move->further));
}

static json_t *describe_timing(const mc_timing *timing)
{
    if (!timing)
        return json_null();
    const mc_leg *leg = timing->tightest;
    return json_pack("{si si si ss}", "window", leg->window, "x", leg->at.x, "y", leg->at.y, "miss",
                     mc_miss_name(leg->miss));
}

static json_t *describe_verdict(int32_t verdict)
{
    return json_string(mc_verdict_name(verdict));
}

void describe_answers(const verified_map *map)
{
    const mc_report *proof = map->proof;
    json_t *goals = json_object_get(map->report, "goals");
    json_t *items = json_object_get(map->report, "items");
    for (int32_t i = 0; i < (int32_t)json_array_size(goals); i++) {
        json_t *entry = json_array_get(goals, (size_t)i);
        const mc_result *without = mc_report_without_needs(proof, i);
        describe_break(entry, mc_report_break(proof, MC_OBJECT_GOAL, i));
        if (measures_timing(map))
            json_put(entry, "timing", describe_timing(mc_report_timing(proof, i)));
        if (without)
            json_put(entry, "without_needs", describe_verdict(without->verdict));
    }
    for (int32_t i = 0; i < (int32_t)json_array_size(items); i++) {
        json_t *entry = json_array_get(items, (size_t)i);
        describe_break(entry, mc_report_break(proof, MC_OBJECT_ITEM, i));
        if (result_of(map, MC_OBJECT_ITEM, i)->replay)
            json_put(entry, "then_goal", describe_verdict(mc_report_then_goal(proof, i)));
    }
    if (mc_report_all_items(proof))
        json_put(map->report, "all_items",
                 describe_result(json_object(), mc_report_all_items(proof)));
    for (int32_t i = 0; i < mc_report_note_count(proof); i++)
        report_add_note(map->report, mc_report_note(proof, i));
}

bool measures_timing(const verified_map *map)
{
    char window[MC_MAX_VALUE + 1] = "0";
    (void)mc_settings_get(mc_level_settings(map->level), "verify", "min_window", window,
                          sizeof window);
    return map->plan->options.measure & MC_MEASURE_TIMING || strcmp(window, "0") != 0;
}

static void print_timing(FILE *to, const json_t *goal)
{
    const json_t *timing = json_object_get(goal, "timing");
    long long window = member_number(timing, "window");
    const char *miss = member_text(timing, "miss");
    if (!timing || !json_object_get(goal, "ticks"))
        return;
    if (window == 0)
        (void)fputs("    timing: not measured\n", to);
    else if (window == MC_WIDEST_WINDOW)
        (void)fprintf(to, "    timing: every window is %lld ticks or more\n", window);
    else
        (void)fprintf(
            to, "    timing: the tightest window is %lld tick%s, at %lld,%lld; a miss %s\n", window,
            plural(window), member_number(timing, "x"), member_number(timing, "y"),
            strcmp(miss, "retry") == 0   ? "can be tried again"
            : strcmp(miss, "death") == 0 ? "is death"
                                         : "ends in a trap");
}

static void print_break(FILE *to, const json_t *move)
{
    mc_point from, missed;
    if (!member_point(move, "from", &from) || !member_point(move, "to", &missed))
        return;
    long long further = member_number(move, "further");
    (void)fprintf(to, "    break: the move from %d,%d to %d,%d is %lld px short", from.x, from.y,
                  missed.x, missed.y, member_number(move, "short"));
    if (further > 0)
        (void)fprintf(to, ", with %lld more break%s after it", further, plural(further));
    print_replay(to, move);
    (void)fputc('\n', to);
}

void print_answers(FILE *to, const json_t *object)
{
    print_break(to, json_object_get(object, "break"));
    print_timing(to, object);
    if (json_object_get(object, "without_needs"))
        (void)fprintf(to, "    without what it needs: %s\n", member_text(object, "without_needs"));
    if (strcmp(member_text(object, "then_goal"), "unreachable") == 0)
        (void)fputs("    then a goal: unreachable\n", to);
}
