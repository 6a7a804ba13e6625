/* The stages of a verification.
 *
 * Work is done in small pieces whose order is fixed, and the budget is looked at only between them.
 * So the report depends on the budget, but not on how the caller cuts the work into steps. */
#include "verify/verifier.h"

#include "verify/lint/lint.h"
#include "verify/search/route.h"

#define VERIFIER_BASE_BYTES (16 << 20)
#define VERIFIER_BYTES_A_STATE 4

void mc_verify_options_init(mc_verify_options *options, size_t size)
{
    mc_verify_options defaults = {.size = sizeof defaults, .budget = MC_DEFAULT_BUDGET};
    mc__init_sized(options, size, &defaults);
}

/* The share of the budget, in eighths, that may be gone by the end of a stage. */
static bool verifier_exhausted(mc_verifier *verifier, int32_t eighths)
{
    const mc__task *task = &verifier->task;
    bool exhausted =
        task->budget.exhausted ||
        task->budget.spent >= task->budget.states / 8 * eighths + task->budget.states % 8;
    verifier->report.out_of_budget |= exhausted;
    return exhausted || verifier->stopped;
}

/* Lets go of all but the report. */
static void verifier_release_work(mc_verifier *verifier)
{
    mc__traps_close(&verifier->traps);
    mc__exhaustive_close(&verifier->exhaustive);
    mc__pixel_walk_close(&verifier->pixel_walk);
    mc__places_close(&verifier->places);
    mc__search_close(&verifier->search);
    mc__bound_close(&verifier->bound);
    mc__spaces_close(&verifier->task);
    mc__phases_close(&verifier->task.phases);
}

void mc_verifier_destroy(mc_verifier *verifier)
{
    if (!verifier)
        return;
    mc_allocator allocator = verifier->task.budget.allocator;
    verifier_release_work(verifier);
    mc__report_close(&verifier->report);
    mc_level_destroy(verifier->task.level);
    mc__release(&allocator, verifier);
}

static mc_status verifier_set_up(mc_verifier *verifier, const mc_level *level, const mc_play *play,
                                 const mc_rect *target)
{
    mc__task *task = &verifier->task;
    mc_status status = mc_level_copy(level, &task->budget.allocator, &task->level);
    if (status != MC_OK)
        return status;
    task->level->patrols = false;
    mc_world_begin_tick(task->level->world); /* the game's own solids stay where they are */
    if (play)
        task->start = *play;
    else
        mc_play_start(&task->start, task->level);
    /* A level without a spawn has no run to speak of. */
    if (!play && !level->has_spawn)
        task->start.actor.mode = MC_MODE_DEAD;
    task->routing = target != NULL;
    if (target) {
        task->route_rect = mc__confine_rect(*target);
        task->route_rect.w = mc__min(task->route_rect.w, MC_MAX_COORDINATE);
        task->route_rect.h = mc__min(task->route_rect.h, MC_MAX_COORDINATE);
        status = mc_world_add_rect(task->level->world, task->route_rect, MC_ROUTE_CATEGORY, NULL);
        if (status != MC_OK)
            return status;
    }
    mc__task_prepare(task);
    return task->budget.failed ? MC_ERROR_MEMORY : mc__report_begin(&verifier->report, task);
}

static mc_status verifier_create(const mc_level *level, const mc_play *play, const mc_rect *target,
                                 const mc_verify_options *given, const mc_allocator *allocator,
                                 mc_verifier **out)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    if (given)
        mc__copy_sized(&options, given);
    *out = NULL;
    if (!level || options.budget < 0 || (target && !play))
        return MC_ERROR_ARGUMENT;
    mc_verifier *verifier = mc__allocate(allocator, 1, sizeof *verifier);
    if (!verifier)
        return MC_ERROR_MEMORY;
    mc__task *task = &verifier->task;
    verifier->skip = target ? MC_SKIP_LINT | MC_SKIP_TRAPS : options.skip;
    task->budget.states = options.budget < INT64_MAX / 16 ? options.budget : INT64_MAX / 16;
    task->budget.allocator = mc__allocator(allocator);
    task->budget.limit = VERIFIER_BASE_BYTES + VERIFIER_BYTES_A_STATE * task->budget.states;
    mc_status status = verifier_set_up(verifier, level, play, target);
    if (status == MC_OK)
        *out = verifier;
    else
        mc_verifier_destroy(verifier);
    return status;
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

mc_status mc_verifier_offer(mc_verifier *verifier, const mc_replay *replay)
{
    if (verifier->stage != MC_STAGE_START)
        return MC_ERROR_ARGUMENT;
    if (verifier->status == MC_OK)
        verifier->status = mc__route_adopt(&verifier->task, replay, verifier->report.replays);
    return verifier->status;
}

/* The bound, unless it is incomplete or real play has left it, which would be a fault in it. */
static const mc__bound *verifier_sound_bound(const mc_verifier *verifier)
{
    return verifier->bound.broken || verifier->search.contradicted ? NULL : &verifier->bound;
}

static void verifier_begin_search(mc_verifier *verifier)
{
    mc__task *task = &verifier->task;
    if (verifier->bound.broken) {
        mc__bound_close(&verifier->bound);
        mc__spaces_close(task);
        task->budget.exhausted = false;
    }
    const mc__bound *bound = verifier_sound_bound(verifier);
    /* Where no goal can be reached at all, that is the finding, and not that all is a trap. Without
     * gravity every step can be taken back, so no bound would prove one. */
    bool traps = !(verifier->skip & MC_SKIP_TRAPS) && task->style->flight && bound && bound->wins &&
                 mc__places_begin(&verifier->places, &task->budget);
    mc__search_begin(&verifier->search, task, bound, traps ? &verifier->places : NULL);
    verifier->stage = MC_STAGE_SEARCH;
}

/* Goals and items get the whole budget. Floor alone is given up once a part of it has gone by
 * without a gain, and sooner when it is a few pixels. */
static bool verifier_out_of_patience(mc_verifier *verifier)
{
    const mc__search *search = &verifier->search;
    const mc__task *task = &verifier->task;
    if (search->gains != verifier->gains) {
        verifier->gains = search->gains;
        verifier->gained_at = task->budget.spent;
    }
    bool crumbs = search->undecided * 2000 < search->gains;
    bool impatient =
        search->open_count == 0 && !mc__search_decided(search) &&
        task->budget.spent - verifier->gained_at > task->budget.states / (crumbs ? 256 : 32);
    verifier->report.out_of_budget |= impatient;
    return impatient;
}

static bool verifier_search(mc_verifier *verifier)
{
    mc__search *search = &verifier->search;
    if (!verifier->task.budget.exhausted && mc__search_decided(search) &&
        (!search->places || search->heap_count == 0))
        return false;
    if (verifier_exhausted(verifier, search->places ? 7 : 8) || verifier_out_of_patience(verifier))
        return false;
    int32_t node = mc__search_pop(search);
    if (node)
        mc__try_scripted_moves(search, node);
    return node ||
           (!mc__search_decided(search) && (mc__pixel_walk_advance(&verifier->pixel_walk, search) ||
                                            mc__exhaustive_advance(&verifier->exhaustive, search)));
}

static void verifier_end_search(mc_verifier *verifier)
{
    mc__search *search = &verifier->search;
    verifier->report.out_of_budget |= verifier->task.budget.exhausted;
    mc__exhaustive_close(&verifier->exhaustive);
    mc__pixel_walk_close(&verifier->pixel_walk);
    mc__table_close(&search->keys);
    verifier->task.budget.exhausted = false;
    verifier->report.has_bound = verifier_sound_bound(verifier) != NULL;
    verifier->stage =
        search->places && verifier_sound_bound(verifier) ? MC_STAGE_TRAPS : MC_STAGE_TARGETS;
}

/* The targets, and then the traps. */
static mc_status verifier_judge_next(mc_verifier *verifier)
{
    mc__task *task = &verifier->task;
    if (task->routing) {
        verifier->stage = MC_STAGE_DONE;
        return mc__report_judge(&verifier->report, &verifier->search,
                                verifier_sound_bound(verifier), mc__route_target(task));
    }
    int32_t next = verifier->cursor++, trap = next - mc__route_target(task);
    task->budget.spent += task->tile_count / 8;
    if (trap < 0)
        return mc__report_judge(&verifier->report, &verifier->search,
                                verifier_sound_bound(verifier), next);
    if (trap < verifier->traps.count)
        return mc__report_trap(&verifier->report, &verifier->search, &verifier->traps.found[trap]);
    verifier->stage = MC_STAGE_FLOOR;
    verifier->cursor = 0;
    return MC_OK;
}

static mc_status verifier_judge_floor(mc_verifier *verifier)
{
    mc__task *task = &verifier->task;
    mc_rect area = mc__floor_area(task);
    mc_rect strip = {area.x + verifier->cursor, area.y, mc__min(MC_TILE, area.w - verifier->cursor),
                     area.h};
    mc__floor_judge(&verifier->report, &verifier->search, verifier_sound_bound(verifier),
                    &verifier->traps, strip);
    task->budget.spent += (int64_t)strip.w * strip.h / MC_WINDOW;
    verifier->cursor += strip.w;
    if (verifier->cursor < area.w)
        return MC_OK;
    verifier->stage = MC_STAGE_DONE;
    return verifier->skip & MC_SKIP_LINT ? MC_OK
                                         : mc__lint(task->level, &verifier->report.findings);
}

static mc_status verifier_do_piece(mc_verifier *verifier)
{
    switch (verifier->stage) {
    case MC_STAGE_START:
        mc__bound_begin(&verifier->bound, &verifier->task, &verifier->task.start, NULL);
        verifier->stage = MC_STAGE_BOUND;
        return MC_OK;
    case MC_STAGE_BOUND:
        verifier->bound.broken |= verifier_exhausted(verifier, 4);
        if (!mc__bound_advance(&verifier->bound))
            verifier_begin_search(verifier);
        return MC_OK;
    case MC_STAGE_SEARCH:
        if (!verifier_search(verifier))
            verifier_end_search(verifier);
        return MC_OK;
    case MC_STAGE_TRAPS:
        if (verifier_exhausted(verifier, 8) ||
            !mc__traps_advance(&verifier->traps, &verifier->search))
            verifier->stage = MC_STAGE_TARGETS;
        return MC_OK;
    case MC_STAGE_TARGETS:
        return verifier_judge_next(verifier);
    default:
        return verifier_judge_floor(verifier);
    }
}

mc_status mc_verifier_step(mc_verifier *verifier, int64_t states)
{
    const mc__task *task = &verifier->task;
    for (int64_t before = task->budget.spent;
         verifier->status == MC_OK && verifier->stage != MC_STAGE_DONE;) {
        verifier->status = verifier_do_piece(verifier);
        if (task->budget.failed)
            verifier->status = MC_ERROR_MEMORY;
        if (task->budget.spent - before >= states)
            break;
    }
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
