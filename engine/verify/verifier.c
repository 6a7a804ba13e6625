/* A verifier: making one, cutting its work into steps, and filling in its report.
 *
 * Work is done in small pieces whose order is fixed, and only the budget cuts one short.
 * So the report depends on the budget, but not on how the caller cuts the work into steps. */
#include "verify/verifier.h"

#include "verify/lint/lint.h"

#define VERIFIER_BASE_BYTES (16 << 20)
#define VERIFIER_BYTES_A_STATE 4
/* In states. A piece that takes longer, as only one of an extreme level does, is cut short. */
#define VERIFIER_LONGEST_PIECE 2000000
/* The routes that were found must still be played, however little is left of the budget. */
#define VERIFIER_REPLAY_ALLOWANCE 64000000

void mc_verify_options_init(mc_verify_options *options, size_t size)
{
    mc_verify_options defaults = {.size = sizeof defaults, .budget = MC_DEFAULT_BUDGET};
    mc__init_sized(options, size, &defaults);
}

/* Lets go of all but the report. */
static void verifier_release_work(mc_verifier *verifier)
{
    mc__review_close(&verifier->review);
    mc__quest_destroy(verifier->quest);
    verifier->quest = NULL;
    mc__freedom_destroy(verifier->freedom);
    verifier->freedom = NULL;
    mc__traps_close(&verifier->traps);
    mc__stages_close(&verifier->stages);
    mc__places_close(&verifier->places);
    mc__explorer_close(&verifier->explorer);
    mc__bound_close(&verifier->bound);
    mc__tightening_close(&verifier->tightening, &verifier->task.budget);
    mc__spaces_close(&verifier->task);
    mc__task_close_phases(&verifier->task);
}

void mc_verifier_destroy(mc_verifier *verifier)
{
    if (!verifier)
        return;
    mc_allocator allocator = verifier->task.budget.allocator;
    verifier_release_work(verifier);
    for (int32_t i = 0; i < verifier->offered_count; i++)
        mc_replay_destroy(verifier->offered[i]);
    mc__release(&allocator, verifier->offered);
    mc__report_close(&verifier->report);
    mc_level_destroy(verifier->task.level);
    mc__release(&allocator, verifier);
}

/* Makes a verifier that has only its budget. Its options, with the defaults filled in, go in
 * `options`. */
static mc_status verifier_allocate(const mc_verify_options *given, const mc_allocator *allocator,
                                   mc_verify_options *options, mc_verifier **out)
{
    mc_verify_options_init(options, sizeof *options);
    if (given)
        mc__copy_sized(options, given);
    if (options->budget < 0)
        return MC_ERROR_ARGUMENT;
    if (!(*out = mc__allocate(allocator, 1, sizeof **out)))
        return MC_ERROR_MEMORY;
    mc__budget *budget = &(*out)->task.budget;
    budget->states = options->budget < INT64_MAX / 16 ? options->budget : INT64_MAX / 16;
    budget->allocator = mc__allocator(allocator);
    budget->limit = VERIFIER_BASE_BYTES + VERIFIER_BYTES_A_STATE * budget->states;
    return MC_OK;
}

/* Gives the verifier its report or, after a failure, destroys it. */
static mc_status verifier_finish_making(mc_status status, mc_verifier **out)
{
    if (status == MC_OK)
        status = mc__report_begin(&(*out)->report, &(*out)->task);
    if (status != MC_OK) {
        mc_verifier_destroy(*out);
        *out = NULL;
    }
    return status;
}

static mc_status verifier_create(const mc_level *level, const mc_play *play, const mc_rect *target,
                                 const mc_verify_options *given, const mc_allocator *allocator,
                                 mc_verifier **out)
{
    mc_verify_options options;
    *out = NULL;
    mc_status status = !level || (target && !play)
                           ? MC_ERROR_ARGUMENT
                           : verifier_allocate(given, allocator, &options, out);
    if (status != MC_OK)
        return status;
    (*out)->skip = target ? MC_SKIP_LINT | MC_SKIP_FLOOR : options.skip;
    (*out)->task.judges_floor = !((*out)->skip & MC_SKIP_FLOOR);
    (*out)->reviews = !target;
    (*out)->review =
        (mc__review){.task = &(*out)->task,
                     .report = &(*out)->report,
                     .explorer = &(*out)->explorer,
                     .stages = &(*out)->stages,
                     .traps = &(*out)->traps,
                     .advises = !(options.skip & MC_SKIP_ADVICE),
                     .times = options.measure & MC_MEASURE_TIMING ||
                              mc__settings_number(level->settings, "verify", "min_window") > 0};
    return verifier_finish_making(mc__task_begin(&(*out)->task, level, play, target), out);
}

static mc_status verifier_create_quest(const mc_game *game, const mc_level *level,
                                       const mc_verify_options *given,
                                       const mc_allocator *allocator, mc_verifier **out)
{
    mc_verify_options options;
    mc_status status = verifier_allocate(given, allocator, &options, out);
    if (status == MC_OK)
        status = mc__task_begin_quest(&(*out)->task, level);
    if (status == MC_OK && !((*out)->quest = mc__quest_create(&(*out)->task, game, &options)))
        status = MC_ERROR_MEMORY;
    return verifier_finish_making(status, out);
}

mc_status mc_verifier_create_game(const mc_game *game, const mc_level *level,
                                  const mc_verify_options *options, const mc_allocator *allocator,
                                  mc_verifier **out)
{
    mc_game own = {.size = sizeof own};
    *out = NULL;
    if (game)
        mc__copy_sized(&own, game);
    if (!own.save || !own.load || !own.step || !own.where || own.state_size == 0)
        return MC_ERROR_ARGUMENT;
    return own.state_size > MC_MAX_GAME_STATE
               ? MC_ERROR_LIMIT
               : verifier_create_quest(&own, level, options, allocator, out);
}

mc_status mc_verifier_create_patrols(const mc_level *level, const mc_verify_options *options,
                                     const mc_allocator *allocator, mc_verifier **out)
{
    *out = NULL;
    return level ? verifier_create_quest(NULL, level, options, allocator, out) : MC_ERROR_ARGUMENT;
}

mc_status mc_verifier_create(const mc_level *level, const mc_verify_options *options,
                             const mc_allocator *allocator, mc_verifier **out)
{
    return verifier_create(level, NULL, NULL, options, allocator, out);
}

mc_status mc_verifier_create_route(const mc_level *level, const mc_play *play, mc_rect target,
                                   const mc_verify_options *options, const mc_allocator *allocator,
                                   mc_verifier **out)
{
    return verifier_create(level, play, &target, options, allocator, out);
}

/* It is played later, when there is a bound to hold it against. */
mc_status mc_verifier_offer(mc_verifier *verifier, const mc_replay *replay)
{
    if (verifier->stage != MC_STAGE_START)
        return MC_ERROR_ARGUMENT;
    if (verifier->status != MC_OK)
        return verifier->status;
    const mc_allocator *allocator = &verifier->task.budget.allocator;
    mc_replay **offered = mc__grow(allocator, verifier->offered, &verifier->offered_capacity,
                                   verifier->offered_count + 1, sizeof(mc_replay *));
    if (!offered)
        return verifier->status = MC_ERROR_MEMORY;
    verifier->offered = offered;
    return verifier->status =
               mc__replay_copy_inputs(replay, (mc_replay_cursor){INT32_MAX, 0}, allocator,
                                      &offered[verifier->offered_count++]);
}

static void verifier_end_replays(mc_verifier *verifier)
{
    verifier->stage = verifier->reviews ? MC_STAGE_REVIEW : MC_STAGE_VERDICTS;
    verifier->review.cost = verifier->task.budget.spent;
    verifier->review.proved_free = verifier->proved_free;
    for (int32_t i = 0; i < verifier->traps.count; i++)
        mc__node_at(&verifier->explorer.search, verifier->traps.found[i].node)->fixed = true;
}

static mc_status verifier_review(mc_verifier *verifier)
{
    if (verifier->stopped || !mc__review_advance(&verifier->review)) {
        mc__review_close(&verifier->review);
        verifier->stage = MC_STAGE_VERDICTS;
    }
    return verifier->review.status;
}

static mc_status verifier_end_verdicts(mc_verifier *verifier)
{
    mc_report *report = &verifier->report;
    report->has_bound = mc__sound_bound(verifier) != NULL;
    if (report->has_bound && verifier->proved_free)
        report->traps = MC_TRAPS_NONE;
    if (!report->has_bound)
        mc__traps_close(&verifier->traps);
    verifier->stage = verifier->task.judges_floor ? MC_STAGE_FLOOR : MC_STAGE_LINT;
    return verifier->reviews ? mc__report_check_claims(report, verifier->review.advises) : MC_OK;
}

/* Both the replays and the verdicts go through the targets, and then the traps. */
static mc_status verifier_report_next(mc_verifier *verifier)
{
    mc__task *task = &verifier->task;
    mc_report *report = &verifier->report;
    mc__explorer *explorer = &verifier->explorer;
    const mc__bound *bound = mc__sound_bound(verifier);
    bool playing = verifier->stage == MC_STAGE_REPLAYS;
    int32_t target = verifier->cursor++ + (task->routing ? mc__route_target(task) : 0);
    int32_t trap = target - mc__route_target(task) - task->routing;
    task->budget.spent += playing ? 0 : task->tile_count / 8;
    if (trap < 0)
        return playing ? mc__report_route(report, explorer, target)
                       : mc__report_judge(report, &explorer->search, bound, target);
    if (trap < verifier->traps.count && bound)
        return playing ? mc__report_way_to(explorer, verifier->traps.found[trap].node,
                                           &report->trap_replays[trap])
                       : mc__report_trap(report, explorer, &verifier->traps, trap);
    verifier->cursor = 0;
    if (!playing)
        return verifier_end_verdicts(verifier);
    verifier_end_replays(verifier);
    return MC_OK;
}

static void verifier_judge_floor(mc_verifier *verifier)
{
    mc__task *task = &verifier->task;
    mc_rect area = mc__floor_area(task);
    mc_rect strip = {area.x + verifier->cursor, area.y, mc__min(MC_TILE, area.w - verifier->cursor),
                     area.h};
    mc__floor_judge(&verifier->report, &verifier->explorer, mc__sound_bound(verifier),
                    &verifier->traps, strip);
    task->budget.spent += (int64_t)strip.w * strip.h / MC_WINDOW;
    verifier->cursor += strip.w;
    if (verifier->cursor == area.w)
        verifier->stage = MC_STAGE_LINT;
}

static mc_status verifier_lint(mc_verifier *verifier)
{
    verifier->stage = MC_STAGE_DONE;
    return verifier->skip & MC_SKIP_LINT
               ? MC_OK
               : mc__lint(verifier->task.level, &verifier->report.findings);
}

static mc_status verifier_do_piece_of_quest(mc_verifier *verifier)
{
    if (verifier->stage == MC_STAGE_START)
        mc__quest_begin(verifier->quest, verifier->offered, verifier->offered_count);
    bool done = false;
    mc_status status =
        mc__quest_advance(verifier->quest, &verifier->report, verifier->stopped, &done);
    verifier->stage = done ? MC_STAGE_DONE : MC_STAGE_SEARCH;
    return done && status == MC_OK ? mc__report_check_claims(&verifier->report, false) : status;
}

static mc_status verifier_do_piece(mc_verifier *verifier)
{
    if (verifier->quest)
        return verifier_do_piece_of_quest(verifier);
    if (verifier->stage < MC_STAGE_REPLAYS)
        return mc__decide(verifier);
    switch (verifier->stage) {
    case MC_STAGE_REPLAYS:
    case MC_STAGE_VERDICTS:
        return verifier_report_next(verifier);
    case MC_STAGE_REVIEW:
        return verifier_review(verifier);
    case MC_STAGE_FLOOR:
        verifier_judge_floor(verifier);
        return MC_OK;
    default:
        return verifier_lint(verifier);
    }
}

/* The replays share one limit among them. */
static void verifier_limit_piece(mc_verifier *verifier)
{
    mc__budget *budget = &verifier->task.budget;
    if (verifier->stage < MC_STAGE_REPLAYS || verifier->stage == MC_STAGE_REVIEW)
        budget->pause_at = budget->spent + VERIFIER_LONGEST_PIECE;
    else if (verifier->stage == MC_STAGE_REPLAYS && verifier->cursor == 0)
        budget->pause_at = budget->spent + VERIFIER_REPLAY_ALLOWANCE;
    if (verifier->stopped && budget->pause_at > budget->spent + VERIFIER_LONGEST_PIECE)
        budget->pause_at = budget->spent + VERIFIER_LONGEST_PIECE;
}

mc_status mc_verifier_step(mc_verifier *verifier, int64_t states)
{
    mc__task *task = &verifier->task;
    if (verifier->quest)
        mc__quest_borrow_game(verifier->quest);
    for (int64_t before = task->budget.spent;
         verifier->status == MC_OK && verifier->stage != MC_STAGE_DONE;) {
        verifier_limit_piece(verifier);
        verifier->status = verifier_do_piece(verifier);
        (void)mc__budget_is_overdue(&task->budget);
        if (task->budget.failed)
            verifier->status = MC_ERROR_MEMORY;
        if (task->budget.spent - before >= states)
            break;
    }
    if (verifier->quest)
        mc__quest_return_game(verifier->quest);
    if (verifier->stage == MC_STAGE_DONE)
        verifier_release_work(verifier);
    return verifier->status;
}

void mc_verifier_stop(mc_verifier *verifier)
{
    verifier->stopped = true;
}

int64_t mc_verifier_states(const mc_verifier *verifier)
{
    return verifier->task.budget.spent;
}

const mc_report *mc_verifier_report(const mc_verifier *verifier)
{
    return verifier->stage == MC_STAGE_DONE && verifier->status == MC_OK ? &verifier->report : NULL;
}
