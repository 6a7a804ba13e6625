/* Where a level breaks. beyond.h finds the gap before each unreachable target, and the search then
 * plays the move that comes nearest to crossing it. */
#include "verify/answers/beyond.h"
#include "verify/answers/review.h"

/* In pixels. The bound may come nearer than play can, so the search looks ever further from it. */
#define BREAKS_FIRST_SLACK 2
#define BREAKS_LAST_SLACK 32

typedef struct breaks_work {
    mc__beyond beyond;
    int64_t until; /**< the states at which the part at hand is given up */
    bool playing;
    int32_t target, count;
    int32_t gaps[MC_MAX_BREAKS]; /**< those that have been played */
    mc__aim aim;
    int32_t slack;
    mc__explorer *explorer; /**< while it has the aim */
} breaks_work;

/* For finding the gaps, and likewise for playing one. */
static int64_t breaks_share(const mc__review *review)
{
    return review->cost + 10 * MC_LEAST_ADVICE;
}

static int64_t breaks_effort(const mc__review *review)
{
    const mc__task *task = review->task;
    bool asked = review->advises && mc__can(task->controller, MC_ABILITY_FALL);
    for (int32_t target = 0; asked && target < mc__route_target(task); target++)
        if (mc__review_rules_out(review, target))
            return 3 * breaks_share(review);
    return 0;
}

static const mc__gap *breaks_gap(const breaks_work *work)
{
    return mc__gap_at(&work->beyond, work->gaps[work->count]);
}

static void breaks_aim(mc__review *review, breaks_work *work, int32_t slack)
{
    const mc__gap *gap = breaks_gap(work);
    work->slack = slack;
    /* The bound has only where ticks end, and one may pass nearer than that. */
    work->aim.near = mc__rect_union(mc__rect_grown((mc_rect){gap->from.x, gap->from.y, 1, 1},
                                                   slack + review->task->reach.run, slack),
                                    (mc_rect){gap->to.x, gap->to.y, 1, 1});
    mc__exhaustive_restart(&review->stages->exhaustive, review->explorer);
}

static void breaks_begin_move(mc__review *review, breaks_work *work, int32_t gap)
{
    mc__explorer *explorer = work->explorer = review->explorer;
    const mc__bound *bound = explorer->bound;
    work->gaps[work->count] = gap;
    work->aim = (mc__aim){.to = breaks_gap(work)->to,
                          .space = bound->parts[bound->count - 1].flood->space,
                          .best = breaks_gap(work)->miss + BREAKS_LAST_SLACK + 1};
    work->until = review->task->budget.spent + breaks_share(review);
    explorer->aim = &work->aim;
    explorer->thorough = true;
    explorer->round = MC_ROUND_NEAR;
    breaks_aim(review, work, BREAKS_FIRST_SLACK);
}

/* Notes where the actor last stood or held on. */
static void breaks_find_start(mc__explorer *explorer, mc_break *found)
{
    mc_actor before = explorer->start->actor;
    mc_replay_cursor cursor = {0};
    found->from = mc__at(&before);
    for (int32_t played = 0; mc__review_play_tick(explorer, found->replay, &cursor); played++) {
        if (!mc__is_flying(&before)) {
            found->from = mc__at(&before);
            found->first_tick = played;
        }
        before = explorer->play.actor;
    }
}

static void breaks_end_move(mc__review *review, breaks_work *work)
{
    mc_report *report = review->report;
    mc_replay *replay = NULL;
    mc_break *found = &report->breaks[work->count++];
    work->explorer->aim = NULL;
    work->explorer = NULL;
    mc__run_list runs = {0};
    mc__witness way = work->aim.way;
    if (way.found && mc__search_route(&review->explorer->search, way.node, way.macro, &runs))
        mc__review_check(review, mc__report_runs(review->explorer, &runs, &replay));
    mc__release(&review->task->budget.allocator, runs.runs);
    if (!replay || !mc__review_check(review, mc__report_keep(report, replay)))
        return;
    *found = (mc_break){.replay = replay, .to = work->aim.to, .shortfall = work->aim.best};
    breaks_find_start(review->explorer, found);
    const mc__beyond *beyond = &work->beyond;
    found->further = INT32_MAX;
    for (int32_t target = 0; target < mc__route_target(review->task); target++) {
        const mc__gap *last = mc__gap_at(beyond, beyond->crossed[target]);
        if (last->first != work->gaps[work->count - 1])
            continue;
        report->answers[target].broken_at = found;
        report->answers[target].further_breaks = last->further;
        found->further = mc__min(found->further, last->further);
    }
}

static void breaks_advance_move(mc__review *review, breaks_work *work)
{
    int32_t least = breaks_gap(work)->miss;
    int64_t spent = review->task->budget.spent;
    /* The last of the effort is kept for the replay. */
    bool worth =
        work->aim.best > 1 && spent < work->until && spent < review->until - MC_LEAST_ADVICE;
    if (worth && mc__stages_advance(review->stages, review->explorer))
        return;
    if (worth && work->aim.best > least + work->slack && work->slack < BREAKS_LAST_SLACK)
        breaks_aim(review, work, 4 * work->slack);
    else
        breaks_end_move(review, work);
}

static bool breaks_advance(mc__review *review, void *context)
{
    breaks_work *work = context;
    mc__beyond *beyond = &work->beyond;
    int64_t spent = review->task->budget.spent;
    if (!mc__review_bound(review))
        return false;
    if (!beyond->task) {
        work->until = spent + breaks_share(review);
        return mc__beyond_begin(beyond, mc__review_bound(review));
    }
    if (!work->playing) {
        work->playing = spent >= work->until || !mc__beyond_advance(beyond);
        if (work->playing)
            mc__beyond_finish(beyond);
        return true;
    }
    if (work->explorer) {
        breaks_advance_move(review, work);
        return true;
    }
    if (work->target == mc__route_target(review->task) || work->count == MC_MAX_BREAKS)
        return false;
    int32_t gap = mc__gap_at(beyond, beyond->crossed[work->target++])->first;
    for (int32_t i = 0; i < work->count; i++)
        gap = work->gaps[i] == gap ? 0 : gap;
    if (gap)
        breaks_begin_move(review, work, gap);
    return true;
}

static void breaks_close(void *context)
{
    breaks_work *work = context;
    if (work->explorer)
        work->explorer->aim = NULL;
    mc__beyond_close(&work->beyond);
}

const mc__question mc__question_of_breaks = {sizeof(breaks_work), breaks_effort, breaks_advance,
                                             breaks_close};
