/* Whether a goal can be reached with each item, and with all of them in one run.
 *
 * A tour shows that it can. A bound that starts where an item is collected proves that it cannot:
 * it reaches no goal, or else two items are each outside the other's. */
#include "verify/answers/review.h"
#include "verify/answers/tour.h"

typedef enum {
    ITEMS_START,
    ITEMS_DOUBT,   /**< a bound after each item, which stops at ground outside the known traps */
    ITEMS_GREEDY,  /**< a tour of all items, the nearest first */
    ITEMS_ORDER,   /**< a whole bound after each */
    ITEMS_ORDERED, /**< a tour that heeds those */
    ITEMS_EACH,    /**< a tour from just before each */
    ITEMS_DONE
} items_pass;

typedef struct items_work {
    items_pass pass;
    int32_t item;
    int64_t until; /**< the states at which the tour at hand is given up */
    mc__item_set all, after[MC_MAX_ITEMS];
    mc__tile_map exits;
    mc__bound bound;
    mc__tour tour;
} items_work;

static bool items_are_required(const mc__review *review)
{
    return mc__level_requires(review->task->level, "all-items");
}

static int64_t items_effort(const mc__review *review)
{
    if (items_are_required(review))
        return MC_REQUIRED;
    return review->advises && review->task->items > 0 && review->task->judges_floor
               ? review->cost / 8 + MC_LEAST_ADVICE
               : 0;
}

static int32_t *items_then_goal(const mc__review *review, int32_t item)
{
    return &review->report->answers[review->task->goals + item].then_goal;
}

static bool items_is_open(const mc__review *review, int32_t item)
{
    return review->task->goals > 0 && review->report->replays[review->task->goals + item] &&
           *items_then_goal(review, item) == MC_VERDICT_UNKNOWN;
}

/* Whether a run with all the items is still to be found or ruled out. */
static bool items_all_are_open(const mc__review *review)
{
    return items_are_required(review) && review->report->all_items.verdict == MC_VERDICT_UNKNOWN;
}

/* Rules that run out for one item, or for one and another. Those are -1 for the goals. */
static void items_rule_out_all(const mc__review *review, int32_t first, int32_t second)
{
    if (!items_all_are_open(review))
        return;
    review->report->all_items.verdict = MC_VERDICT_UNREACHABLE;
    review->report->clash[0] = first;
    review->report->clash[1] = second;
}

static void items_rule_out_goals(const mc__review *review, const items_work *work, int32_t item)
{
    *items_then_goal(review, item) = MC_VERDICT_UNREACHABLE;
    if (mc__has_bit(work->all, item))
        items_rule_out_all(review, item, -1);
}

static void items_start(mc__review *review, items_work *work)
{
    mc__task *task = review->task;
    const mc__bound *bound = mc__review_bound(review);
    if (bound && task->goals > 0 && !bound->wins)
        items_rule_out_all(review, -1, -1);
    for (int32_t item = 0; item < task->items; item++) {
        if (!task->level->objects[MC_OBJECT_ITEM][item].meant_unreachable)
            mc__set_bit(work->all, item);
        if (mc__has_bit(work->all, item) && mc__review_rules_out(review, task->goals + item))
            items_rule_out_all(review, item, item);
        if (!bound || !items_is_open(review, item))
            continue;
        if (!bound->wins)
            items_rule_out_goals(review, work, item);
        else if (review->proved_free && !bound->dies)
            *items_then_goal(review, item) = MC_VERDICT_REACHABLE;
    }
    const mc__tile_map *stood = &review->explorer->stood, *trapped = &review->traps->ground;
    if (!stood->index || !mc__bit_map_open(&work->exits, task))
        return;
    for (int32_t tile = 0; tile < task->tile_count; tile++) {
        mc_point corner = mc__tile_corner(task, tile);
        for (int32_t x = corner.x; stood->index[tile] && x < corner.x + MC_TILE; x++)
            ((uint64_t *)mc__tile_map_write(&work->exits, tile))[x - corner.x] =
                mc__bit_map_word(stood, x, corner.y) &
                ~(trapped->index ? mc__bit_map_word(trapped, x, corner.y) : 0);
    }
}

/* ---- Bounds ---- */

static void items_note_order(const mc__review *review, items_work *work)
{
    int32_t goals = review->task->goals, item = work->item;
    for (int32_t other = 0; other < review->task->items; other++)
        if (work->bound.broken || mc__has_bit(work->bound.touched, goals + other))
            mc__set_bit(work->after[item], other);
    for (int32_t other = 0; other < item; other++)
        if (mc__has_bit(work->all, other) && !mc__has_bit(work->after[item], other) &&
            !mc__has_bit(work->after[other], item))
            items_rule_out_all(review, other, item);
}

/* False once the item at hand is done with. */
static bool items_advance_bound(mc__review *review, items_work *work)
{
    mc__bound *after = &work->bound;
    bool whole = work->pass == ITEMS_ORDER;
    if (!after->task) {
        if (!mc__review_bound(review) || !work->exits.index ||
            !(whole ? items_all_are_open(review) && mc__has_bit(work->all, work->item)
                    : items_is_open(review, work->item)))
            return false;
        mc__bound_begin_after(after, mc__review_bound(review), work->item,
                              whole ? NULL : &work->exits);
        review->task->budget.spent += 256 + review->task->tile_count / 64;
    }
    bool more = mc__bound_advance(after), out = after->broken || after->wins || after->exited;
    if (more && (whole || !out))
        return true;
    if (!out && items_is_open(review, work->item))
        items_rule_out_goals(review, work, work->item);
    if (whole)
        items_note_order(review, work);
    mc__bound_close(after);
    return false;
}

/* ---- Tours ---- */

/* The last state in which the actor walks, on the way to an item. */
static mc_play items_approach(mc__review *review, int32_t item)
{
    mc__explorer *explorer = review->explorer;
    const mc_replay *replay = review->report->replays[review->task->goals + item];
    mc_play last = review->task->start;
    for (mc_replay_cursor cursor = {0}; mc__review_play_tick(explorer, replay, &cursor);)
        if (!mc_play_over(&explorer->play) && explorer->play.actor.mode == MC_MODE_WALK)
            last = explorer->play;
    return last;
}

/* For each step of a tour. The one that heeds the order is the last hope, and has more. */
static void items_renew_patience(const mc__review *review, items_work *work)
{
    const mc__budget *budget = &review->task->budget;
    work->until = budget->spent + 2 * review->cost + 5 * MC_LEAST_ADVICE +
                  (work->pass == ITEMS_ORDERED ? budget->states / 32 : 0);
}

static bool items_begin_tour(mc__review *review, items_work *work)
{
    mc__tour *tour = &work->tour;
    bool each = work->pass == ITEMS_EACH;
    if (each ? !items_is_open(review, work->item) : !items_all_are_open(review))
        return false;
    tour->task = review->task;
    tour->bound = mc__review_bound(review);
    tour->play = each ? items_approach(review, work->item) : review->task->start;
    if (each)
        mc__set_bit(tour->wanted, work->item);
    else
        memcpy(tour->wanted, work->all, sizeof tour->wanted);
    tour->after = work->pass == ITEMS_ORDERED && tour->bound ? work->after : NULL;
    items_renew_patience(review, work);
    mc__tour_begin(tour);
    return true;
}

static void items_keep_tour(mc__review *review, mc__tour *tour)
{
    mc__explorer *explorer = review->explorer;
    mc_replay *replay = NULL;
    if (mc__review_check(review, mc__report_runs(explorer, &tour->route, &replay)) && replay &&
        mc__review_check(review, mc__report_keep(review->report, replay)) &&
        memcmp(explorer->play.items, tour->play.items, sizeof tour->play.items) == 0)
        review->report->all_items = (mc_result){.verdict = MC_VERDICT_REACHABLE, .replay = replay};
}

/* False once the tour at hand is done with. */
static bool items_advance_tour(mc__review *review, items_work *work)
{
    mc__tour *tour = &work->tour;
    if (!tour->task && !items_begin_tour(review, work))
        return false;
    int32_t runs = tour->route.count;
    bool more = mc__tour_advance(tour);
    review->explorer->contradicted |= tour->contradicted;
    if (tour->route.count > runs)
        items_renew_patience(review, work);
    if (more && review->task->budget.spent < work->until)
        return true;
    review->report->out_of_budget |= more && work->pass == ITEMS_ORDERED;
    if (tour->finished && work->pass != ITEMS_EACH)
        items_keep_tour(review, tour);
    mc__review_learn(review, &tour->play, NULL);
    mc__tour_close(tour);
    return false;
}

static bool items_advance(mc__review *review, void *context)
{
    items_work *work = context;
    bool bounding = work->pass == ITEMS_DOUBT || work->pass == ITEMS_ORDER;
    bool by_item = bounding || work->pass == ITEMS_EACH;
    if (work->pass == ITEMS_START)
        items_start(review, work);
    else if ((!by_item || work->item < review->task->items) &&
             (bounding ? items_advance_bound(review, work) : items_advance_tour(review, work)))
        return true;
    if (by_item && ++work->item < review->task->items)
        return true;
    work->item = 0;
    return ++work->pass < ITEMS_DONE;
}

static void items_close(void *context)
{
    items_work *work = context;
    mc__tour_close(&work->tour);
    mc__bound_close(&work->bound);
    mc__tile_map_close(&work->exits);
}

const mc__question mc__question_of_items = {sizeof(items_work), items_effort, items_advance,
                                            items_close};
