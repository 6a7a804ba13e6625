/* Whether a goal can be reached without an item: one that it `needs`, or else a door's key.
 *
 * A run without the item is one that never touches it. So another verifier is given a copy of the
 * level in which the item is a hazard, and its verdicts on the goals are the answer. */
#include "verify/verifier.h"

typedef struct needs_work {
    int32_t item;
    bool keys; /**< it is past the items that are needed, and at those that only open doors */
    int64_t keys_until;
    mc_verifier *inner;
} needs_work;

static int64_t needs_effort_for_keys(const mc__review *review)
{
    return review->advises && review->task->level->object_count[MC_OBJECT_DOOR] > 0
               ? review->cost / 2 + 2 * MC_LEAST_ADVICE
               : 0;
}

static int64_t needs_effort(const mc__review *review)
{
    for (int32_t goal = 0; goal < review->task->goals; goal++)
        if (mc__goal_has_needs(review->task->level, goal))
            return MC_REQUIRED;
    return needs_effort_for_keys(review);
}

/* Whether the bound allows a win before any door of this key is open. */
static bool needs_may_skip_key(const mc__review *review, int32_t item)
{
    const mc__bound *bound = mc__review_bound(review);
    for (int32_t i = 0; bound && i < bound->count; i++)
        if (bound->parts[i].flood->wins && !mc__has_bit(bound->parts[i].flood->space->items, item))
            return true;
    return false;
}

static bool needs_asks(const mc__review *review, const needs_work *work, int32_t goal)
{
    const mc__task *task = review->task;
    const mc_report *report = review->report;
    if (work->keys)
        return report->replays[goal] && mc__door_of_key(task->level, work->item) &&
               !report->answers[task->goals + work->item].won_without &&
               needs_may_skip_key(review, work->item);
    return mc__has_bit(task->level->objects[MC_OBJECT_GOAL][goal].keys, work->item) &&
           !report->answers[goal].skipping[work->item] && !mc__review_rules_out(review, goal);
}

/* Leaves `inner` NULL if nothing is asked about the item. */
static mc_status needs_begin_item(mc__review *review, needs_work *work)
{
    mc__task *task = review->task;
    uint32_t ignored[MC_TARGET_WORDS];
    memset(ignored, 0xff, sizeof ignored);
    for (int32_t goal = 0; goal < task->goals; goal++)
        ignored[goal / 32] &= ~((uint32_t)needs_asks(review, work, goal) << goal % 32);
    mc_verify_options options = {.size = sizeof options,
                                 .skip = MC_SKIP_LINT | MC_SKIP_FLOOR | MC_SKIP_ADVICE,
                                 .budget = (work->keys ? work->keys_until : review->until) -
                                           task->budget.spent};
    if (mc__count_set(ignored, MC_TARGET_WORDS) == 32 * MC_TARGET_WORDS || options.budget <= 0)
        return MC_OK;
    mc_status status =
        mc_verifier_create(task->level, &options, &task->budget.allocator, &work->inner);
    if (status != MC_OK)
        return status;
    mc__task *inner = &work->inner->task;
    work->inner->reviews = false;
    inner->budget.limit = task->budget.limit - task->budget.held;
    memcpy(inner->ignored, ignored, sizeof ignored);
    mc__world_fix_solid(inner->level->world,
                        inner->level->objects[MC_OBJECT_ITEM][work->item].shown.solid, MC_HAZARD);
    task->budget.spent += task->tile_count;
    for (int32_t goal = 0; goal < task->goals && status == MC_OK; goal++)
        if (review->report->replays[goal])
            status = mc_verifier_offer(work->inner, review->report->replays[goal]);
    return status;
}

static void needs_end_item(mc__review *review, needs_work *work)
{
    mc_report *report = review->report, *inner = &work->inner->report;
    report->out_of_budget |= inner->out_of_budget && !work->keys;
    for (int32_t goal = 0; goal < review->task->goals; goal++) {
        mc__answers *answers = &report->answers[goal];
        mc_replay *replay = inner->replays[goal];
        inner->replays[goal] = NULL;
        if (!work->keys && needs_asks(review, work, goal) &&
            inner->results[goal].verdict == MC_VERDICT_UNREACHABLE)
            answers->needs_proved++;
        if (replay && mc__review_check(review, mc__report_keep(report, replay)))
            mc__review_learn_from(review, replay);
    }
    mc_verifier_destroy(work->inner);
    work->inner = NULL;
}

static bool needs_advance(mc__review *review, void *context)
{
    needs_work *work = context;
    mc__budget *budget = &review->task->budget;
    if (work->inner) {
        int64_t before = mc_verifier_states(work->inner);
        mc__review_check(review, mc_verifier_step(work->inner, 1));
        budget->spent += mc_verifier_states(work->inner) - before;
        if (!mc_verifier_report(work->inner))
            return true;
        needs_end_item(review, work);
    } else if (work->item < review->task->items) {
        if (!mc__review_check(review, needs_begin_item(review, work)) || work->inner)
            return true;
    } else {
        work->keys_until = budget->spent + needs_effort_for_keys(review);
        work->keys_until = work->keys_until < review->until ? work->keys_until : review->until;
        work->item = 0;
        return work->keys = !work->keys;
    }
    work->item++;
    return true;
}

static void needs_close(void *work)
{
    mc_verifier_destroy(((needs_work *)work)->inner);
}

const mc__question mc__question_of_needs = {sizeof(needs_work), needs_effort, needs_advance,
                                            needs_close};
