/* What a verifier found, as the fields of a map's report. */
#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const win_kind win_kinds[] = {
    {"win", "a win"},
    {"with_patrols", "a win with the patrols on"},
    {"all_items", "every item and then a goal"},
    {NULL, NULL},
};

json_t *describe_result(json_t *entry, const mc_result *result)
{
    json_put(need_memory(entry), "verdict", json_string(mc_verdict_name(result->verdict)));
    if (result->replay) {
        json_put(entry, "ticks", json_integer(mc_replay_ticks(result->replay)));
    } else if (result->gap >= 0) {
        json_put(entry, "gap", json_integer(result->gap));
        json_put(entry, "nearest", json_pack("[ii]", result->nearest.x, result->nearest.y));
    }
    return entry;
}

static json_t *describe_objects(const verified_map *map, int32_t kind)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < mc_level_object_count(map->level, kind); i++) {
        const mc_object *object = mc_level_object(map->level, kind, i);
        json_t *entry = json_pack("{so}", "name", json_text(object->name));
        json_push(list, describe_result(entry, result_of(map, kind, i)));
        put_rect(entry, object->rect);
    }
    return list;
}

static json_t *describe_floor(const mc_report *proof)
{
    json_int_t reachable = mc_report_floor_count(proof, MC_VERDICT_REACHABLE);
    json_int_t unreachable = mc_report_floor_count(proof, MC_VERDICT_UNREACHABLE);
    json_int_t unknown = mc_report_floor_count(proof, MC_VERDICT_UNKNOWN);
    return json_pack("{sI sI sI sI}", "total", reachable + unreachable + unknown, "reachable",
                     reachable, "unreachable", unreachable, "unknown", unknown);
}

static void describe_game(const verified_map *map)
{
    int32_t places;
    (void)mc_report_places(map->proof, &places);
    json_put(map->report, "game", json_text(map->plan->plugin));
    json_put(map->report, "win", describe_result(json_object(), result_of(map, 0, -1)));
    json_put(map->report, "places", json_integer(places));
}

static void describe_patrols(const verified_map *map)
{
    const mc_result *result = mc_report_route(map->with_patrols);
    json_put(map->report, "with_patrols", describe_result(json_object(), result));
    if (!result->replay)
        report_set_status(map->report, STATUS_UNDECIDED);
}

/** A game never has a bound, and a quick run needs one only for what it has not reached. */
static bool misses_bound(const verified_map *map)
{
    if (map->plan->plugin || mc_report_has_bound(map->proof))
        return false;
    return !map->quick || first_with(json_object_get(map->report, "goals"), "verdict", "unknown") ||
           first_with(json_object_get(map->report, "items"), "verdict", "unknown");
}

void describe_proof(const verified_map *map)
{
    json_t *report = map->report;
    for (int32_t i = 0; i < mc_report_finding_count(map->proof); i++)
        report_add_finding(report, mc_report_finding(map->proof, i));
    mc_point spawn;
    bool spawned = mc_level_spawn(map->level, &spawn);
    json_put(report, "spawn", spawned ? json_pack("[ii]", spawn.x, spawn.y) : json_null());
    json_put(report, "goals", describe_objects(map, MC_OBJECT_GOAL));
    json_put(report, "items", describe_objects(map, MC_OBJECT_ITEM));
    json_put(report, "floor", describe_floor(map->proof));
    json_put(report, "traps", json_string(mc_traps_name(mc_report_traps(map->proof))));
    if (map->quick)
        json_put(report, "quick", json_true());
    if (map->plan->plugin)
        describe_game(map);
    else if (mc_level_object_count(map->level, MC_OBJECT_PATROL) > 0)
        json_put(report, "ignores", json_pack("[s]", "patrols"));
    if (mc_report_out_of_budget(map->proof))
        json_put(report, "out_of_budget", json_true());
    if (spawned && misses_bound(map))
        json_put(report, "no_bound", json_true());
    describe_answers(map);
    explain_traps(map);

    int32_t outcome = mc_report_outcome(map->proof, map->plan->strict);
    report_set_status(report, outcome == MC_OUTCOME_PASS   ? STATUS_PASSED
                              : outcome == MC_OUTCOME_FAIL ? STATUS_FAILED
                                                           : STATUS_UNDECIDED);
    if (map->with_patrols)
        describe_patrols(map);
}

bool level_lists(const mc_level *level, const char *key, const char *wanted)
{
    char words[MC_MAX_VALUE + 1];
    if (mc_settings_get(mc_level_settings(level), "verify", key, words, sizeof words) != MC_OK)
        return false;
    char *rest;
    for (char *word = strtok_r(words, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest))
        if (strcasecmp(word, wanted) == 0)
            return true;
    return false;
}

void describe_distrust(const verified_map *map, const mc_play *parted)
{
    if (level_lists(map->level, "ignore", "not-repeatable")) {
        report_set_status(map->report, STATUS_UNDECIDED);
        return;
    }
    char *message =
        text_format("a route parted from itself at tick %u when the game was started anew: its "
                    "save and load miss some state, or its start differs each time",
                    parted->tick);
    report_add_finding(
        map->report,
        &(mc_finding){.code = "not-repeatable",
                      .message = message,
                      .severity = MC_SEVERITY_ERROR,
                      .count = 1,
                      .rect = box_at(map, (mc_point){parted->actor.x, parted->actor.y})});
    report_set_status(map->report, STATUS_FAILED);
    free(message);
}
