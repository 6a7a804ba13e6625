/* What a report says of traps, and why a map falls short of `require = no-traps`. */
#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>

#define UNPROVED_CODE "traps-unproved"

const char *why_not_quick(const verified_map *map)
{
    return level_lists(map->level, "require", "no-traps")    ? "no-traps is required"
           : level_lists(map->level, "require", "all-items") ? "all-items is required"
           : measures_timing(map)                            ? "timing is measured"
                                                             : NULL;
}

static const char *why_unproved(const json_t *report)
{
    const json_t *goals = json_object_get(report, "goals");
    if (json_object_get(report, "game"))
        return "it cannot be proved for a game's own code";
    if (json_array_size(goals) == 0)
        return "it cannot be proved for a map without a goal";
    if (count_with(goals, "verdict", "unreachable") == json_array_size(goals))
        return "it cannot be proved where no goal is reachable";
    if (json_object_get(report, "out_of_time"))
        return "the time ran out";
    if (json_object_get(report, "out_of_budget"))
        return "the budget ran out";
    return "the verifier found neither a proof nor a softlock";
}

static void add_note(const verified_map *map, const char *code, const char *message)
{
    report_add_note(map->report, &(mc_finding){.code = code, .message = message, .count = 1});
}

void explain_traps(const verified_map *map)
{
    mc_point at;
    if (mc_report_doubtful_place(map->proof, &at)) {
        char *message =
            text_format("no way out was found from %ld,%ld; that may be a trap, or out of reach",
                        (long)at.x, (long)at.y);
        report_add_note(map->report, &(mc_finding){.code = "possible-trap",
                                                   .message = message,
                                                   .count = 1,
                                                   .rect = {at.x, at.y, 1, 1}});
        free(message);
    }
    if (map->plan->quick && !map->quick) {
        char *message =
            text_format("%s, so --quick does not apply to this map", why_not_quick(map));
        add_note(map, "not-quick", message);
        free(message);
    }
    if (!level_lists(map->level, "require", "no-traps"))
        return;
    int32_t traps = mc_report_traps(map->proof);
    if (traps == MC_TRAPS_UNKNOWN) {
        char *message = text_format("no-traps is required, but %s", why_unproved(map->report));
        add_note(map, UNPROVED_CODE, message);
        free(message);
    }
    if (traps == MC_TRAPS_FOUND && level_lists(map->level, "ignore", "softlock"))
        report_add_finding(
            map->report, &(mc_finding){.code = "ignored-softlock",
                                       .message = "no-traps is required, but there is a softlock; "
                                                  "take it out of `ignore` to see where",
                                       .severity = MC_SEVERITY_ERROR,
                                       .count = 1,
                                       .rect = mc_world_map_rect(mc_level_world(map->level))});
}

const char *unproved_traps(const json_t *report)
{
    const json_t *note = first_with(json_object_get(report, "notes"), "code", UNPROVED_CODE);
    return note ? member_text(note, "message") : NULL;
}

const char *meaning_of_traps(const json_t *report)
{
    const char *traps = member_text(report, "traps");
    if (json_object_get(report, "game"))
        return " (a game is not checked for them)";
    if (json_object_get(report, "quick"))
        return " (--quick does not check traps, the floor or flaws in the shapes)";
    if (strcmp(traps, "none") == 0)
        return " (proved: with a stick, a goal or death always stays within reach)";
    const json_t *goals = json_object_get(report, "goals");
    if (count_with(goals, "verdict", "unreachable") == json_array_size(goals))
        return " (they are not looked for without a goal that may be reached)";
    return strcmp(traps, "unknown") == 0 ? " (none was found, but there may be some)" : "";
}
