/* The stages that decide what can be reached, and whether there are traps: their order, and how
 * much of the budget each may have. */
#include "verify/verifier.h"

/* In states, as the least that the search is given before the bound is tightened. */
#define DECIDE_DOUBT 200000
/* A bound that took fewer states is cheap to make again. */
#define DECIDE_SMALL_BOUND 1000000

/* The share of the budget, in eighths, that may be gone by the end of a stage. */
static bool decide_exhausted(mc_verifier *verifier, int32_t eighths)
{
    const mc__task *task = &verifier->task;
    bool exhausted =
        task->budget.exhausted ||
        task->budget.spent >= task->budget.states / 8 * eighths + task->budget.states % 8;
    verifier->report.out_of_budget |= exhausted;
    return exhausted || verifier->stopped;
}

const mc__bound *mc__sound_bound(const mc_verifier *verifier)
{
    return verifier->bound.broken || mc__explorer_is_contradicted(&verifier->explorer)
               ? NULL
               : &verifier->bound;
}

/* Where no goal can be reached at all, that is the finding, and not that all is a trap. */
static bool decide_minds_traps(const mc_verifier *verifier)
{
    const mc__bound *bound = mc__sound_bound(verifier);
    return !(verifier->skip & (MC_SKIP_TRAPS | MC_SKIP_FLOOR)) && bound && bound->wins;
}

/* The caller chose how long they are, so the offered replays cost none of the budget. */
static mc_status decide_play_offered(mc_verifier *verifier)
{
    mc__budget before = verifier->task.budget;
    mc_status status = MC_OK;
    for (int32_t i = 0; i < verifier->offered_count && status == MC_OK; i++)
        status = mc__report_adopt(&verifier->report, &verifier->explorer, verifier->offered[i]);
    verifier->task.budget = before;
    return status;
}

static mc_status decide_begin_search(mc_verifier *verifier)
{
    mc__task *task = &verifier->task;
    if (verifier->bound.broken) {
        mc__bound_close(&verifier->bound);
        mc__spaces_close(task);
        task->budget.exhausted = false;
    }
    const mc__bound *bound = mc__sound_bound(verifier);
    verifier->bound_cost = bound ? task->budget.spent : 0;
    mc__explorer_begin(&verifier->explorer, task, bound, mc__try_scripted_moves);
    mc_status status = decide_play_offered(verifier);
    /* Without falling and links, the bound can take back every step, so it would prove no trap. */
    bool one_way = mc__can(task->controller, MC_ABILITY_FALL) || task->links > 0;
    bool traps = one_way && decide_minds_traps(verifier) &&
                 mc__places_begin(&verifier->places, &task->budget);
    mc__explore(&verifier->explorer, traps ? &verifier->places : NULL);
    verifier->stage = MC_STAGE_SEARCH;
    return status;
}

static void decide_begin_bound(mc_verifier *verifier)
{
    mc__bound_begin(&verifier->bound, &verifier->task, &verifier->task.start, (mc__care){0}, NULL);
    verifier->stage = MC_STAGE_BOUND;
}

/* Where every goal and item is easily reached and nothing else is asked, no bound is needed. */
static mc_status decide_begin(mc_verifier *verifier)
{
    const mc__task *task = &verifier->task;
    if (task->judges_floor || task->routing ||
        (verifier->reviews &&
         (verifier->review.times || mc__level_requires(task->level, "all-items")))) {
        decide_begin_bound(verifier);
        return MC_OK;
    }
    verifier->bound.broken = true;
    mc_status status = decide_begin_search(verifier);
    verifier->stage = MC_STAGE_GLANCE;
    return status;
}

static void decide_glance(mc_verifier *verifier)
{
    mc__explorer *explorer = &verifier->explorer;
    const mc__budget *budget = &verifier->task.budget;
    if (mc__explorer_decided(explorer) || verifier->stopped) {
        verifier->stage = MC_STAGE_SEARCH;
    } else if (budget->exhausted || budget->spent > budget->states / 64 ||
               !mc__search_advance(&explorer->search, MC_RANK_FURTHER - 1)) {
        mc__explorer_close(explorer);
        memset(explorer, 0, sizeof *explorer);
        decide_begin_bound(verifier);
    }
}

/* The states that the search has spent since it last gained anything. */
static int64_t decide_idle(mc_verifier *verifier)
{
    int64_t gains = verifier->explorer.search.gains - verifier->explorer.gains_on_lifts;
    if (gains != verifier->gains) {
        verifier->gains = gains;
        verifier->gained_at = verifier->task.budget.spent;
    }
    return verifier->task.budget.spent - verifier->gained_at;
}

/* Goals and items get the whole budget. Floor alone is given up once a part of it has gone by
 * without a gain, and sooner when it is a few pixels. */
static bool decide_out_of_patience(mc_verifier *verifier)
{
    const mc__explorer *explorer = &verifier->explorer;
    int64_t idle = decide_idle(verifier);
    bool few = explorer->floor_left * 2000 < verifier->gains || explorer->round == MC_ROUND_FINE;
    int64_t patience = verifier->task.budget.states / (few ? 256 : 32);
    /* A corridor goes over the bound's states again, and more slowly, before it can gain anything.
     */
    if (!few && patience < 2 * verifier->bound_cost)
        patience = 2 * verifier->bound_cost;
    return explorer->search.open_count == 0 && !mc__explorer_decided(explorer) && idle > patience;
}

/* A search that gains nothing for half as long as the bound took may be after the impossible. It is
 * left to go on where a second bound may not fit. */
static bool decide_has_doubts(mc_verifier *verifier)
{
    const mc__budget *budget = &verifier->task.budget;
    return decide_idle(verifier) > verifier->bound_cost / 2 + DECIDE_DOUBT &&
           budget->held < budget->limit / 2;
}

/* For floor alone, a large level is not gone over again. */
static bool decide_begin_tightening(mc_verifier *verifier)
{
    mc__explorer *explorer = &verifier->explorer;
    bool whole = explorer->search.open_count > 0 || verifier->bound_cost < DECIDE_SMALL_BOUND;
    if (!mc__sound_bound(verifier) || !mc__tightening_begin(&verifier->tightening, explorer, whole))
        return false;
    mc__exhaustive_pause(&verifier->stages.exhaustive);
    verifier->stage = MC_STAGE_TIGHTEN;
    return true;
}

static void decide_tighten(mc_verifier *verifier)
{
    mc__budget *budget = &verifier->task.budget;
    int64_t before = budget->spent;
    bool more = mc__tightening_advance(&verifier->tightening, &verifier->explorer);
    verifier->gained_at += budget->spent - before; /* it does not try the search's patience */
    if (more && !decide_exhausted(verifier, 6))
        return;
    mc__tightening_end(&verifier->tightening, &verifier->explorer, &verifier->bound);
    budget->exhausted = false;

    verifier->stage = MC_STAGE_SEARCH;
}

/* False once the search is over. */
static bool decide_search(mc_verifier *verifier)
{
    mc__explorer *explorer = &verifier->explorer;
    bool decided = mc__explorer_decided(explorer);
    if (!verifier->task.budget.exhausted && decided &&
        (!explorer->places || !mc__search_has_work(&explorer->search, MC_RANK_FURTHER - 1)))
        return false;
    if (decide_exhausted(verifier, explorer->places ? 7 : 8))
        return false;
    bool impatient = decide_out_of_patience(verifier);
    if (!decided && (impatient || decide_has_doubts(verifier)) && decide_begin_tightening(verifier))
        return true;
    if (!impatient && mc__stages_advance(&verifier->stages, explorer))
        return true;
    if (mc__explorer_decided(explorer))
        return false;
    if (decide_begin_tightening(verifier))
        return true;
    verifier->gained_at = verifier->task.budget.spent;
    if (mc__stages_widen(&verifier->stages, explorer))
        return true;
    verifier->report.out_of_budget |= impatient;
    return false;
}

static void decide_end_search(mc_verifier *verifier)
{
    verifier->report.out_of_budget |= verifier->task.budget.exhausted;
    mc__exhaustive_restart(&verifier->stages.exhaustive, &verifier->explorer);
    verifier->task.budget.exhausted = false;
    verifier->stage = decide_minds_traps(verifier) ? MC_STAGE_TRAPS : MC_STAGE_REPLAYS;
}

static void decide_find_traps(mc_verifier *verifier)
{
    mc__budget *budget = &verifier->task.budget;
    bool exhausted = decide_exhausted(verifier, 8);
    if (!exhausted && verifier->explorer.places &&
        mc__traps_advance(&verifier->traps, &verifier->explorer))
        return;
    verifier->stage = MC_STAGE_REPLAYS;
    if (exhausted || mc__traps_have_softlock(&verifier->traps) ||
        !(verifier->freedom = mc__freedom_create(&verifier->bound)))
        return;
    verifier->stage = MC_STAGE_FREEDOM;
    verifier->freedom_until = mc__level_requires(verifier->task.level, "no-traps")
                                  ? budget->states
                                  : 3 * budget->spent + budget->states / 64;
}

static void decide_prove_freedom(mc_verifier *verifier)
{
    mc__explorer *explorer = &verifier->explorer;
    mc__budget *budget = &verifier->task.budget;
    bool stopped = decide_exhausted(verifier, 8), overdue = budget->spent > verifier->freedom_until;
    if (!stopped && !overdue && mc__freedom_advance(verifier->freedom))
        return;
    bool no_way = verifier->freedom->stage == MC_FREEDOM_NO_WAY || verifier->freedom->escaping;
    verifier->report.has_doubt = no_way;
    verifier->report.doubt = mc__at(&verifier->freedom->escape.from.actor);
    verifier->proved_free = verifier->freedom->stage == MC_FREEDOM_PROVED;
    mc__freedom_destroy(verifier->freedom);
    verifier->freedom = NULL;
    verifier->stage = MC_STAGE_REPLAYS;
    /* The place may be a trap that the search has not been to with those keys, or lie outside a
     * tighter bound. */
    if (stopped || !no_way || explorer->thorough || !explorer->places)
        return;
    explorer->thorough = true;
    mc__traps_close(&verifier->traps);
    memset(&verifier->traps, 0, sizeof verifier->traps);
    verifier->traps.suspect = &verifier->report.doubt;
    verifier->gained_at = budget->spent;
    verifier->stage = MC_STAGE_SEARCH;
}

mc_status mc__decide(mc_verifier *verifier)
{
    switch (verifier->stage) {
    case MC_STAGE_START:
        return decide_begin(verifier);
    case MC_STAGE_GLANCE:
        decide_glance(verifier);
        return MC_OK;
    case MC_STAGE_TIGHTEN:
        decide_tighten(verifier);
        return MC_OK;
    case MC_STAGE_BOUND:
        verifier->bound.broken |= decide_exhausted(verifier, 4);
        return mc__bound_advance(&verifier->bound) ? MC_OK : decide_begin_search(verifier);
    case MC_STAGE_SEARCH:
        if (!decide_search(verifier))
            decide_end_search(verifier);
        return MC_OK;
    case MC_STAGE_TRAPS:
        decide_find_traps(verifier);
        return MC_OK;
    default:
        decide_prove_freedom(verifier);
        return MC_OK;
    }
}
