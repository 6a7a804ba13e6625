#include "verify/verify.h"

#include <stdlib.h>
#include <time.h>

/* Between two looks at the clock. A game's own step may take any time, so it gets the fewest. */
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

/** Offers the replays, and steps the verifier to its end or until the time is up. */
static mc_status finish_in_time(const verified_map *map, mc_verifier *verifier, const offers *list)
{
    mc_status status = MC_OK;
    for (int32_t i = 0; i < list->count && status == MC_OK; i++)
        status = mc_verifier_offer(verifier, list->replays[i]);
    while (status == MC_OK && !mc_verifier_report(verifier)) {
        if (runs_out_of_time(map))
            mc_verifier_stop(verifier);
        status = mc_verifier_step(verifier, map->plan->plugin ? 1 : STATES_A_STEP);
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
    if (map->quick)
        options.skip |= MC_SKIP_FLOOR | MC_SKIP_LINT | MC_SKIP_ADVICE;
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
        describe_distrust(map, &parted);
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
        if (!map->quick)
            note_old_rules(map);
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

static bool load_level(const verified_map *map, mc_level **level, mc_error *error)
{
    const verify_plan *plan = map->plan;
    mc_import_listener listener = import_listener(map->report);
    mc_settings *settings;
    mc_status status = level_options_settings(plan->level, map->path, NULL, &settings, error);
    for (int32_t i = 0; status == MC_OK && i < plan->required->count; i++)
        status = require_also(settings, plan->required->items[i], error);
    if (status == MC_OK)
        status = map_load(map->path, settings, &listener, level, error);
    mc_settings_destroy(settings);
    return status == MC_OK;
}

json_t *verify_map(const verify_plan *plan, int32_t index, json_t **view)
{
    const char *path = plan->maps.paths.items[index];
    verified_map map = {plan, index, path, clock_seconds(), .report = report_create(path)};
    mc_level *level = NULL;
    mc_error error;
    if (load_level(&map, &level, &error))
        report_add_level(map.report, level);
    else
        report_set_error(map.report, error.message);
    json_put(map.report, "notes", json_array());
    json_put(map.report, "traps", json_string(mc_traps_name(MC_TRAPS_UNKNOWN)));
    map.level = level;
    map.quick = level && plan->quick && !why_not_quick(&map);
    if (level)
        verify_level(&map);
    mc_level_destroy(level);
    *view = map.view;
    return map.report;
}
