#include "verify/verify.h"

#include <stdlib.h>
#include <time.h>

/* Between two looks at the clock. */
#define STATES_A_STEP 1024

double clock_seconds(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bool runs_out_of_time(const verified_map *map)
{
    bool late = map->plan->timeout > 0 && clock_seconds() - map->started >= map->plan->timeout;
    if (late)
        json_put(map->report, "out_of_time", json_true());
    return late;
}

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

static void describe_proof(const verified_map *map)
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
    if (mc_level_object_count(map->level, MC_OBJECT_PATROL) > 0)
        json_put(report, "ignores", json_pack("[s]", "patrols"));
    if (mc_report_out_of_budget(map->proof))
        json_put(report, "out_of_budget", json_true());
    if (spawned && !mc_report_has_bound(map->proof))
        json_put(report, "no_bound", json_true());

    int32_t outcome = mc_report_outcome(map->proof, map->plan->strict);
    report_set_status(report, outcome == MC_OUTCOME_PASS   ? STATUS_PASSED
                              : outcome == MC_OUTCOME_FAIL ? STATUS_FAILED
                                                           : STATUS_UNDECIDED);
}

static mc_status finish_in_time(const verified_map *map, mc_verifier *verifier)
{
    mc_status status = MC_OK;
    while (status == MC_OK && !mc_verifier_report(verifier)) {
        if (runs_out_of_time(map))
            mc_verifier_stop(verifier);
        status = mc_verifier_step(verifier, STATES_A_STEP);
    }
    return status;
}

static void verify_level(verified_map *map)
{
    mc_verifier *verifier = NULL;
    json_t *played = NULL;
    mc_status status = mc_verifier_create(map->level, &map->plan->options, NULL, &verifier);
    if (status == MC_OK) {
        played = play_siblings(map, verifier);
        status = finish_in_time(map, verifier);
    }
    if (status == MC_OK) {
        map->proof = mc_verifier_report(verifier);
        describe_proof(map);
        report_siblings(map, played);
        if (map->plan->stems.count > 0)
            write_map_files(map);
    } else {
        mc_error error;
        fail_with(&error, status, "%s: cannot verify: %s%s", map->path, mc_status_text(status),
                  status == MC_ERROR_MEMORY ? "; a lower --budget or --jobs needs less" : "");
        report_set_error(map->report, error.message);
    }
    json_decref(played);
    mc_verifier_destroy(verifier);
}

/** --require adds to what the level files require, so that it can never weaken a check. */
static mc_status require_also(mc_settings *settings, const char *checks, mc_error *error)
{
    char old[MC_MAX_VALUE + 1] = "";
    (void)mc_settings_get(settings, "verify", "require", old, sizeof old);
    char *both = text_format("%s%s%s", old, old[0] ? ", " : "", checks);
    mc_status status = mc_settings_set(settings, "verify", "require", both, error);
    free(both);
    return status;
}

static bool load_level(const verify_plan *plan, const char *path, mc_level **level, mc_error *error)
{
    mc_settings *settings;
    mc_status status = level_options_settings(plan->level, path, NULL, &settings, error);
    for (int32_t i = 0; status == MC_OK && i < plan->required->count; i++)
        status = require_also(settings, plan->required->items[i], error);
    if (status == MC_OK)
        status = mc_level_load(path, settings, NULL, level, error);
    mc_settings_destroy(settings);
    return status == MC_OK;
}

json_t *verify_map(const verify_plan *plan, int32_t index)
{
    const char *path = plan->maps.paths.items[index];
    verified_map map = {plan, index, path, clock_seconds(), .report = report_create(path)};
    mc_level *level = NULL;
    mc_error error;
    if (load_level(plan, path, &level, &error))
        report_add_level(map.report, level);
    else
        report_set_error(map.report, error.message);
    json_put(map.report, "notes", json_array());
    json_put(map.report, "traps", json_string(mc_traps_name(MC_TRAPS_UNKNOWN)));
    map.level = level;
    if (level)
        verify_level(&map);
    mc_level_destroy(level);
    return map.report;
}
