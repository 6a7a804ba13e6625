#include "verify/verify.h"

#include <stdlib.h>

static json_t *describe_objects(const verified_map *map, int32_t kind)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < mc_level_object_count(map->level, kind); i++) {
        const mc_result *result = mc_report_object(map->proof, kind, i);
        json_t *entry =
            json_pack("{so ss}", "name", json_text(mc_level_object(map->level, kind, i)->name),
                      "verdict", mc_verdict_name(result->verdict));
        json_push(list, entry);
        if (result->replay) {
            json_put(entry, "ticks", json_integer(mc_replay_ticks(result->replay)));
        } else if (result->gap >= 0) {
            json_put(entry, "gap", json_integer(result->gap));
            json_put(entry, "nearest", json_pack("[ii]", result->nearest.x, result->nearest.y));
        }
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

static void describe_proof(const verified_map *map, bool strict)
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
    if (mc_level_object_count(map->level, MC_OBJECT_PATROL) > 0)
        json_put(report, "ignores", json_pack("[s]", "patrols"));
    if (mc_report_out_of_budget(map->proof))
        json_put(report, "out_of_budget", json_true());
    if (spawned && !mc_report_has_bound(map->proof))
        json_put(report, "no_bound", json_true());

    int32_t outcome = mc_report_outcome(map->proof, strict);
    report_set_status(report, outcome == MC_OUTCOME_PASS   ? STATUS_PASSED
                              : outcome == MC_OUTCOME_FAIL ? STATUS_FAILED
                                                           : STATUS_UNDECIDED);
}

static void verify_level(const verify_plan *plan, int32_t index, verified_map *map)
{
    mc_error error;
    mc_verifier *verifier = NULL;
    json_t *played = need_memory(json_array());
    mc_status status = mc_verifier_create(map->level, &plan->options, NULL, &verifier);
    if (status == MC_OK) {
        /* The map still gets its verdicts beside a replay that cannot be read. */
        if (!play_siblings(plan, map->path, map->level, verifier, played, &error))
            report_set_error(map->report, error.message);
        status = mc_verifier_step(verifier, INT64_MAX);
    }
    if (status == MC_OK) {
        map->proof = mc_verifier_report(verifier);
        describe_proof(map, plan->strict);
        report_siblings(map, played);
        if (plan->stems.count > 0)
            write_map_files(map, plan->level, plan->stems.items[index]);
    } else {
        fail_with(&error, status, "%s: cannot verify: %s%s", map->path, mc_status_text(status),
                  status == MC_ERROR_MEMORY ? "; a lower --budget or --jobs needs less" : "");
        report_set_error(map->report, error.message);
    }
    json_decref(played);
    mc_verifier_destroy(verifier);
}

json_t *verify_map(const verify_plan *plan, int32_t index)
{
    const char *path = plan->maps.paths.items[index];
    json_t *report = report_create(path);
    mc_level *level;
    mc_error error;
    if (level_options_load(plan->level, path, NULL, &level, &error) != MC_OK) {
        report_set_error(report, error.message);
        return report;
    }
    report_add_level(report, level);
    verify_level(plan, index, &(verified_map){.path = path, .level = level, .report = report});
    mc_level_destroy(level);
    return report;
}
