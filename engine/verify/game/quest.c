#include "verify/game/quest.h"

#include "verify/game/patrols.h"

/* The states that a piece of the work takes, about. */
#define QUEST_PIECE 64
/* The search ends once this share of the budget has gone by without a gain. */
#define QUEST_PATIENCE 16
/* A route is hurried this often, each time for so many states for each of its ticks. Items share a
 * limit. */
#define QUEST_HURRIES 3
#define QUEST_HURRY_EFFORT 64
#define QUEST_ITEMS_HURRY 4000000
/* States that pruning may take for one route: more for a goal than for each of many items. */
#define QUEST_GOAL_EFFORT 100000
#define QUEST_ITEM_EFFORT 10000
/* The haunts whose trails are played again before anything is reported. */
#define QUEST_LAST_AUDIT 16

/* Hurrying and pruning come once for each target that was found. */
typedef enum quest_stage {
    QUEST_SEARCH,
    QUEST_AUDIT,
    QUEST_HURRY,
    QUEST_PRUNE
} quest_stage;

struct mc__quest {
    quest_stage stage;
    mc__game_model model;
    mc__wander wander;
    mc__outings outings;
    mc__pruning pruning;
    mc__patrolled patrolled; /**< the game, if it is maskcast's own */
    uint64_t seed;
    void *borrowed, *room; /**< the caller's state, and room for a route's */
    bool one_win, ready;
    uint32_t steered_for[MC_TARGET_WORDS]; /**< the targets that the distances are from */
    int64_t steer_at; /**< the states to spend before they are measured again */
    int32_t audits;
    int32_t target, hurries; /**< whose route is being made */
    int64_t hurry_until, items_hurried;
};

mc__quest *mc__quest_create(mc__task *task, const mc_game *game, const mc_verify_options *options)
{
    mc__quest *quest = mc__allocate(&task->budget.allocator, 1, sizeof *quest);
    if (!quest)
        return NULL;
    mc_game own;
    if (game) {
        /* These are about where maskcast's own actor fits. */
        mc__findings_drop(&task->level->findings, task->level, "spawn-buried|no-floor");
    } else {
        own = mc__patrolled_game(&quest->patrolled, task);
        game = &own;
    }
    size_t size = mc__game_state_size(game);
    char *states = mc__allocate(&task->budget.allocator, 3, size);
    if (!states) {
        mc__release(&task->budget.allocator, quest);
        return NULL;
    }
    mc__game_model_begin(&quest->model, task, game, states);
    quest->borrowed = states + size;
    quest->room = states + 2 * size;
    quest->seed = options->seed;
    quest->one_win = options->skip & MC_SKIP_AFTER_WIN;
    return quest;
}

void mc__quest_destroy(mc__quest *quest)
{
    if (!quest)
        return;
    const mc_allocator *allocator = &quest->model.task->budget.allocator;
    mc__wander_close(&quest->wander);
    mc__distances_close(&quest->model.distances);
    mc__release(allocator, quest->pruning.route.list.runs);
    mc__release(allocator, quest->model.start);
    mc__release(allocator, quest);
}

void mc__quest_borrow_game(mc__quest *quest)
{
    quest->model.game.save(quest->model.game.context, quest->borrowed);
}

void mc__quest_return_game(mc__quest *quest)
{
    quest->model.game.load(quest->model.game.context, quest->borrowed);
}

/* Steers for the goals and keys that have not been found, and after those for the other items. */
static void quest_steer(mc__quest *quest)
{
    mc__task *task = quest->model.task;
    const mc__sighting *sightings = quest->wander.sightings;
    bool won = sightings[mc__route_target(task)].last || task->goals == 0;
    uint32_t targets[MC_TARGET_WORDS] = {0};
    for (int32_t target = 0; target < mc__route_target(task); target++)
        if (!sightings[target].last &&
            (won || target < task->goals || mc__has_bit(task->keys, target - task->goals)))
            mc__set_bit(targets, target);
    if (quest->ready && memcmp(targets, quest->steered_for, sizeof targets) == 0)
        return;
    memcpy(quest->steered_for, targets, sizeof targets);
    int64_t before = task->budget.work;
    mc__distances_measure(&quest->model.distances, targets);
    if (quest->ready)
        mc__wander_turn(&quest->wander);
    /* With many items, most of the time must still go to playing. */
    quest->steer_at = task->budget.spent + (task->budget.work - before) / 32;
}

void mc__quest_begin(mc__quest *quest, mc_replay *const *offered, int32_t count)
{
    mc__game_model *model = &quest->model;
    mc__budget *budget = &model->task->budget;
    if (!mc__distances_open(&model->distances, model->task, mc__min(model->size.x, model->size.y)))
        return;
    quest_steer(quest);
    quest->ready = mc__wander_begin(&quest->wander, &model->model, budget, quest->seed);
    for (int32_t i = 0; quest->ready && i < count; i++)
        mc__outing_follow(&quest->wander, offered[i]);
    /* The caller chose how long they are, so they cost none of the budget. */
    budget->spent = budget->work = quest->wander.gained_at = quest->steer_at = 0;
}

static bool quest_can_go_on(const mc__quest *quest)
{
    return quest->ready && !quest->model.task->budget.exhausted && !quest->wander.trail.parted;
}

static void quest_wander(mc__quest *quest)
{
    const mc__budget *budget = &quest->model.task->budget;
    int32_t sighted = quest->wander.sighted;
    for (int64_t until = budget->spent + QUEST_PIECE;
         budget->spent < until && quest_can_go_on(quest) && sighted == quest->wander.sighted;)
        mc__outings_advance(&quest->outings, &quest->wander);
}

/* Does a piece of the search; false once it is over. */
static bool quest_search(mc__quest *quest, mc_report *report)
{
    const mc__task *task = quest->model.task;
    const mc__budget *budget = &task->budget;
    bool found = quest->one_win ? quest->wander.sightings[mc__route_target(task)].last
                                : quest->wander.sighted > mc__route_target(task);
    if (found || quest->wander.trail.parted)
        return false;
    report->out_of_budget =
        budget->exhausted || budget->spent >= budget->states ||
        budget->spent - quest->wander.gained_at > budget->states / QUEST_PATIENCE;
    if (report->out_of_budget)
        return false;
    if (budget->spent >= quest->steer_at)
        quest_steer(quest);
    quest_wander(quest);
    return true;
}

/* Lists a place for each square that has a haunt. */
static mc_status quest_list_places(mc__quest *quest, mc_report *report)
{
    const mc__haunts *haunts = &quest->wander.haunts;
    mc__budget spare = {.allocator = quest->model.task->budget.allocator, .limit = INT64_MAX};
    mc__table seen = {.budget = &spare};
    for (int32_t i = MC_POOL_FIRST, capacity = 0; i < haunts->haunts.count && !spare.failed; i++) {
        const mc__haunt *haunt = mc__haunt_at(haunts, i);
        if (!mc__table_add(&seen, mc__mix(0, mc__game_square(&quest->model, haunt->at))))
            continue;
        mc_point *places = mc__budget_grow(&spare, report->places, &capacity,
                                           report->place_count + 1, sizeof *places);
        if (places) {
            report->places = places;
            places[report->place_count++] = haunt->at;
        }
    }
    mc__table_close(&seen);
    return spare.failed ? MC_ERROR_MEMORY : MC_OK;
}

/* Notes how near the haunts have come to each goal and item, and to any goal. */
static void quest_note_nearest(const mc__quest *quest, mc_report *report)
{
    const mc__task *task = quest->model.task;
    const mc__haunts *haunts = &quest->wander.haunts;
    mc_result *win = &report->results[mc__route_target(task)];
    win->gap = -1;
    for (int32_t target = 0; target < mc__route_target(task); target++) {
        mc__nearest nearest = {.rect = mc__positions_over(mc__target_rect(task, target),
                                                          quest->model.size.x, quest->model.size.y),
                               .squared = INT64_MAX};
        /* A sample of them, since there may be many targets. */
        for (int32_t i = MC_POOL_FIRST; i < haunts->haunts.count;
             i += 1 + haunts->haunts.count / 262144)
            mc__nearest_try(&nearest, mc__haunt_at(haunts, i)->at);
        mc_result *result = &report->results[target];
        *result = (mc_result){.gap = mc__nearest_gap(nearest), .nearest = nearest.at};
        if (target < task->goals && (win->gap < 0 || result->gap < win->gap))
            *win = *result;
    }
}

static mc_status quest_end_search(mc__quest *quest, mc_report *report)
{
    quest->stage = QUEST_AUDIT;
    quest->model.task->budget.exhausted = false;
    quest_note_nearest(quest, report);
    return quest_list_places(quest, report);
}

/* Says what a replay is for and what it shows. */
static mc_status quest_label(const mc__quest *quest, mc_replay *replay, int32_t target)
{
    const mc__task *task = quest->model.task;
    mc_replay_set_for_game(replay, !quest->patrolled.level);
    mc_status status = mc_replay_set_rules(replay, task->controller->tuning.rules);
    if (status != MC_OK || target == mc__route_target(task))
        return status == MC_OK ? mc_replay_expect_win(replay) : status;
    int32_t kind;
    const mc_object *object = mc__target_object(task, target, &kind);
    return mc_replay_expect_object(replay, kind, object->name);
}

static void quest_begin_pruning(mc__quest *quest, int64_t effort)
{
    mc__trail *trail = &quest->wander.trail;
    mc__route *route = &quest->pruning.route;
    int32_t last = quest->wander.sightings[quest->target].last;
    *route = (mc__route){.model = &quest->model.model,
                         .budget = &quest->model.task->budget,
                         .target = quest->target,
                         .list = {route->list.runs, 0, route->list.capacity},
                         .state = quest->room};
    quest->hurry_until = quest->hurries = 0;
    route->budget->exhausted = false;
    if (mc__trail_route(trail, last, &route->list)) {
        mc__pruning_begin(&quest->pruning, effort);
        quest->stage = QUEST_PRUNE;
    }
}

static mc_status quest_write_route(mc__quest *quest, mc_report *report)
{
    mc__trail *trail = &quest->wander.trail;
    int32_t target = quest->target++;
    const mc__sighting *sighting = &quest->wander.sightings[target];
    mc_replay **out = &report->replays[target];
    quest->stage = QUEST_HURRY;
    if (!mc__trail_retrace(trail, sighting->last))
        return MC_OK;
    /* However long it is, a route that was cut short must not pass for one that went astray. */
    quest->model.task->budget.pause_at = INT64_MAX;
    mc_status status = mc__route_write(&quest->pruning.route, out);
    /* It has arrived before, so the game differs by its end, if not sooner. */
    if (status == MC_OK && !*out && mc__trail_retrace(trail, sighting->last))
        trail->parted = sighting->ticks;
    return *out ? quest_label(quest, *out, target) : status;
}

/* The goal whose route is also the quickest way to any win, or -1. */
static int32_t quest_winning_goal(const mc__quest *quest)
{
    const mc__task *task = quest->model.task;
    const mc__sighting *sightings = quest->wander.sightings;
    for (int32_t goal = 0; goal < task->goals; goal++)
        if (sightings[goal].last == sightings[mc__route_target(task)].last)
            return goal;
    return -1;
}

/* Does a piece of the search for a quicker way to `quest->target`, or moves on. */
static void quest_hurry(mc__quest *quest, bool stopped)
{
    mc__task *task = quest->model.task;
    int32_t target = quest->target, ticks = quest->wander.sightings[target].ticks;
    bool any_win = target == mc__route_target(task), item = target >= task->goals && !any_win;
    bool hurries = (!item || quest->items_hurried < QUEST_ITEMS_HURRY) && !stopped &&
                   quest_can_go_on(quest) && task->budget.spent < task->budget.states;
    if (ticks == 0 || (item && quest->one_win) || (any_win && quest_winning_goal(quest) >= 0)) {
        quest->target++;
    } else if (hurries && task->budget.spent < quest->hurry_until) {
        quest_wander(quest);
    } else if (hurries && quest->hurries++ < QUEST_HURRIES) {
        mc__wander_hurry(&quest->wander, target);
        quest->hurry_until = task->budget.spent + QUEST_HURRY_EFFORT * (int64_t)ticks;
        quest->items_hurried += item ? quest->hurry_until - task->budget.spent : 0;
    } else {
        quest_begin_pruning(quest,
                            item ? QUEST_ITEM_EFFORT : QUEST_GOAL_EFFORT / mc__max(task->goals, 1));
    }
}

/* A game that does not repeat itself gets no route, since none of them can be trusted. */
static mc_status quest_judge(const mc__quest *quest, mc_report *report)
{
    const mc__task *task = quest->model.task;
    if (quest->wander.trail.parted) {
        mc_point size = quest->model.size;
        return mc__findings_add(
            &report->findings, task->level, "not-repeatable",
            mc__box_at(quest->model.now.at, size.x, size.y), 1,
            "two runs from the start with the same buttons parted at tick %ld: either the game's "
            "step does not repeat, or its save and load miss some state",
            (long)quest->wander.trail.parted);
    }
    mc_result *win = &report->results[mc__route_target(task)];
    for (int32_t target = mc__route_target(task); target >= 0; target--) {
        const mc_replay *replay = report->replays[target];
        if (!replay)
            continue;
        report->results[target] = (mc_result){.replay = replay, .verdict = MC_VERDICT_REACHABLE};
        if (target < task->goals &&
            (!win->replay || mc_replay_ticks(replay) <= mc_replay_ticks(win->replay)))
            *win = report->results[target];
    }
    return MC_OK;
}

mc_status mc__quest_advance(mc__quest *quest, mc_report *report, bool stopped, bool *done)
{
    if (quest->stage == QUEST_SEARCH)
        return !stopped && quest_search(quest, report) ? MC_OK : quest_end_search(quest, report);
    *done = quest->target > mc__route_target(quest->model.task) || quest->wander.trail.parted;
    if (*done)
        return quest_judge(quest, report);
    if (quest->stage == QUEST_PRUNE)
        return !stopped && mc__pruning_advance(&quest->pruning) ? MC_OK
                                                                : quest_write_route(quest, report);
    if (quest->stage == QUEST_HURRY)
        quest_hurry(quest, stopped);
    else if (quest->ready && !stopped && quest->audits < QUEST_LAST_AUDIT)
        mc__wander_audit(&quest->wander, quest->audits++ == 0);
    else
        quest->stage = QUEST_HURRY;
    return MC_OK;
}
