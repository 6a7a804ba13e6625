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

const mc_result *result_of(const verified_map *map, int32_t kind, int32_t index)
{
    static const mc_result unknown = {.gap = -1};
    return map->distrusted ? &unknown
           : index < 0     ? mc_report_route(map->proof)
                           : mc_report_object(map->proof, kind, index);
}

mc_rect box_at(const verified_map *map, mc_point at)
{
    return (mc_rect){at.x - map->size.x / 2, at.y - map->size.y, map->size.x, map->size.y};
}

/** Adds a result to `entry`, and returns that. */
static json_t *describe_result(json_t *entry, const mc_result *result)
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
        json_t *entry =
            json_pack("{so}", "name", json_text(mc_level_object(map->level, kind, i)->name));
        json_push(list, describe_result(entry, result_of(map, kind, i)));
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
    if (map->plan->plugin)
        describe_game(map);
    else if (mc_level_object_count(map->level, MC_OBJECT_PATROL) > 0)
        json_put(report, "ignores", json_pack("[s]", "patrols"));
    if (mc_report_out_of_budget(map->proof))
        json_put(report, "out_of_budget", json_true());
    if (spawned && !map->plan->plugin && !mc_report_has_bound(map->proof))
        json_put(report, "no_bound", json_true());

    int32_t outcome = mc_report_outcome(map->proof, map->plan->strict);
    report_set_status(report, outcome == MC_OUTCOME_PASS   ? STATUS_PASSED
                              : outcome == MC_OUTCOME_FAIL ? STATUS_FAILED
                                                           : STATUS_UNDECIDED);
    if (map->with_patrols)
        describe_patrols(map);
}

/** Offers the replays, and steps the verifier to its end or until the time is up. */
static mc_status finish_in_time(const verified_map *map, mc_verifier *verifier, const offers *list)
{
    mc_status status = MC_OK;
    for (int32_t i = 0; i < list->count && status == MC_OK; i++)
        status = mc_verifier_offer(verifier, list->replays[i]);
    while (status == MC_OK && !mc_verifier_report(verifier)) {
        if (runs_out_of_time(map))
            mc_verifier_stop(verifier);
        status = mc_verifier_step(verifier, STATES_A_STEP);
    }
    return status;
}

/** Whether --patrols has anything to do. */
static bool wants_patrols(const verified_map *map, const mc_play *start)
{
    mc_rect box;
    return map->plan->patrols && mc_level_object_count(map->level, MC_OBJECT_GOAL) > 0 &&
           mc_play_object_rect(start, map->level, MC_OBJECT_PATROL, 0, &box);
}

/** Runs the map's own verifier, and any for its patrols. */
static mc_status run_verifiers(verified_map *map, const player *p, const offers *list,
                               mc_verifier *verifiers[2])
{
    mc_verify_options options = map->plan->options;
    mc_status status =
        p->library ? mc_verifier_create_game(&p->game, map->level, &options, NULL, &verifiers[0])
                   : mc_verifier_create(map->level, &options, NULL, &verifiers[0]);
    if (status == MC_OK && (status = finish_in_time(map, verifiers[0], list)) == MC_OK)
        map->proof = mc_verifier_report(verifiers[0]);
    if (status != MC_OK || !wants_patrols(map, &p->play))
        return status;
    options.skip |= MC_SKIP_AFTER_WIN;
    status = mc_verifier_create_patrols(map->level, &options, NULL, &verifiers[1]);
    if (status == MC_OK && (status = finish_in_time(map, verifiers[1], list)) == MC_OK)
        map->with_patrols = mc_verifier_report(verifiers[1]);
    return status;
}

static void report_distrust(const verified_map *map, const mc_play *parted)
{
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

/** Gives the report its verdicts. The player is closed by the end, since a plug-in may have room
 *  for only one. */
static bool judge_level(verified_map *map, const offers *list, mc_verifier *verifiers[2],
                        mc_error *error)
{
    player p;
    mc_play parted;
    bool fine = player_open(&p, map->plan->plugin, map->level, error);
    if (fine) {
        mc_rect box = player_box(&p);
        map->size = (mc_point){box.w, box.h};
        mc_status status = run_verifiers(map, &p, list, verifiers);
        if (status != MC_OK)
            fail_with(error, status, "cannot verify: %s%s", mc_status_text(status),
                      status == MC_ERROR_MEMORY ? "; a lower --budget or --jobs needs less" : "");
        fine = status == MC_OK && (!p.library || confirm_routes(map, &p, &parted, error));
    }
    player_close(&p);
    if (fine)
        describe_proof(map);
    if (fine && map->distrusted)
        report_distrust(map, &parted);
    return fine;
}

static void verify_level(verified_map *map)
{
    mc_verifier *verifiers[2] = {NULL, NULL};
    offers list;
    json_t *played = play_siblings(map, &list);
    mc_error error;
    if (judge_level(map, &list, verifiers, &error)) {
        report_siblings(map, played);
        if (map->plan->stems.count > 0)
            write_map_files(map);
    } else {
        fail_with(&error, MC_ERROR_ARGUMENT, "%s: %s", map->path, error.message);
        report_set_error(map->report, error.message);
    }
    json_decref(played);
    offers_release(&list);
    mc_verifier_destroy(verifiers[0]);
    mc_verifier_destroy(verifiers[1]);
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
