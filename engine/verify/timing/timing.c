/* The most forgiving route to each goal.
 *
 * It works back from the goal. A ledge is *solved* by a move with a window that ends on solved
 * ledges, and the widest of all such moves is always taken first. So when the spawn's ledge is
 * solved, its route has the widest bottleneck that these moves allow. Moves are played only once
 * something within their range is solved, and finely only when no wider window is left. */
#include "verify/answers/review.h"
#include "verify/timing/windows.h"

#define TIMING_NODES_A_PIECE 256
/* The numbers in the queue hold a window, whether it is found, a rank, a cost and a move. */
#define TIMING_MOVE_BITS 30
#define TIMING_COST_BITS 24
#define TIMING_WINDOW_SHIFT (TIMING_MOVE_BITS + TIMING_COST_BITS + 2)

typedef struct timing_work {
    mc__timed_moves moves;
    mc__heap queue;
    mc__pool solved; /**< the ledges, in that order */
    int32_t solved_count;
    int32_t node;  /**< of the search, the next to find a ledge at */
    int32_t met;   /**< the ledges before this one have been held against all that is solved */
    int32_t spawn; /**< its ledge */
    int32_t goal;
    bool solving;
    int64_t until;
} timing_work;

static int64_t timing_effort(const mc__review *review)
{
    return review->times && mc__can(review->task->controller, MC_ABILITY_FALL) ? MC_REQUIRED : 0;
}

static mc__ledge *timing_ledge_of(const timing_work *work, const mc__timed_move *move)
{
    return mc__ledge_at(&work->moves.ledges, mc__spot_at(&work->moves.ledges, move->spot)->ledge);
}

static void timing_queue(timing_work *work, int32_t index, int32_t window, bool found,
                         uint32_t cost)
{
    mc__timed_move *move = mc__timed_move_at(&work->moves, index);
    move->window = (uint8_t)window;
    move->found = found;
    uint64_t order = (uint64_t)(MC_WIDEST_WINDOW - window) << 2 | (uint64_t)!found << 1 |
                     (uint64_t)mc__timed_move_rank(move);
    order = order << TIMING_COST_BITS | (uint64_t)mc__clamp(cost, 0, (1 << TIMING_COST_BITS) - 1);
    if (window > 0)
        mc__heap_push(&work->queue, order << TIMING_MOVE_BITS | (uint64_t)index);
}

/* ---- Which moves may get to some positions ---- */

/* `side` is the way that a run-up goes, or 0 for either. */
static bool timing_in_flight_range(const timing_work *work, mc_rect from, int32_t side, mc_rect to)
{
    const mc__task *task = work->moves.ledges.player.task;
    const mc_controller *controller = task->controller;
    const mc_world *world = task->level->world;
    bool thrown = (world->layer_bits | world->solid_bits) & (controller->triggers | MC_WATER) ||
                  mc__can(controller, MC_ABILITY_WALL_JUMP);
    int32_t depth = mc__max(to.y + to.h - from.y, 0);
    int32_t across =
        task->leap.x * (thrown ? 2 : 1) +
        mc__clamp((int64_t)depth * controller->top_speed / controller->gravity.max_fall, 0,
                  MC_MAX_SIDE);
    int32_t run_up = (work->moves.run_up / 2 + 2 * MC_WIDEST_WINDOW) * task->reach.run;
    from = mc__rect_grown(from, side ? task->leap.x / 4 : across + run_up, 0);
    from = mc__rect_swept(from, side * (across + run_up - task->leap.x / 4), depth);
    return mc__positions_meet(
        task, mc__rect_swept(from, 0, -task->leap.y - (thrown ? task->reach.ascent : 0)), to);
}

static bool timing_in_range(const timing_work *work, mc_rect from, int32_t side, mc_rect to)
{
    const mc__task *task = work->moves.ledges.player.task;
    mc__meter(task->level->world, 20 * (1 + (int64_t)task->links));
    for (int32_t link = 0; link < task->links; link++) {
        mc_point arrival = mc__link_arrival(task, link);
        if (timing_in_flight_range(work, (mc_rect){arrival.x, arrival.y, 1, 1}, 0, to) &&
            timing_in_flight_range(work, from, side,
                                   mc__footprint(task, mc__link_at(task, link)->rect)))
            return true;
    }
    return timing_in_flight_range(work, from, side, to);
}

/* Whether a move from a ledge may end with a set of keys. */
static bool timing_may_have(const timing_work *work, const mc__ledge *ledge, int32_t key_set)
{
    const mc__explorer *player = &work->moves.ledges.player;
    const mc__task *task = player->task;
    const uint32_t *before = player->key_sets[ledge->key_set].items,
                   *after = player->key_sets[key_set].items;
    for (int32_t word = 0; key_set != ledge->key_set && word < MC_ITEM_WORDS; word++) {
        if (before[word] & ~after[word])
            return false;
        for (uint32_t news = after[word] & ~before[word]; news; news &= news - 1) {
            mc_rect key = mc__target_rect(task, task->goals + 32 * word + mc__lowest_bit(news));
            if (!timing_in_range(work, ledge->bounds, 0, mc__footprint(task, key)))
                return false;
        }
    }
    return true;
}

/* Queues the moves of a ledge that may end on a solved one, or with NULL at the goal. */
static void timing_wake(timing_work *work, mc__ledge *ledge, const mc__ledge *solved)
{
    mc__task *task = work->moves.ledges.player.task;
    mc_rect to = solved ? solved->bounds : mc__footprint(task, mc__target_rect(task, work->goal));
    if (ledge->solved_by || !(work->moves.carries || timing_in_range(work, ledge->bounds, 0, to)) ||
        (solved && !timing_may_have(work, ledge, solved->key_set)))
        return;
    if (!ledge->first_move)
        mc__timed_moves_list(&work->moves, ledge);
    for (int32_t i = ledge->first_move; i < ledge->first_move + ledge->move_count; i++) {
        const mc__timed_move *move = mc__timed_move_at(&work->moves, i);
        mc_actor actor = mc__state_actor(&mc__spot_at(&work->moves.ledges, move->spot)->state);
        if (move->window < move->widest &&
            (mc__timed_move_is_carried(move) ||
             timing_in_range(work, (mc_rect){actor.x, actor.y, 1, 1}, move->side, to)))
            timing_queue(work, i, move->widest, false,
                         ledge->cost +
                             mc__square_root((uint64_t)mc__gap_squared(to, mc__at(&actor))) / 4);
    }
}

static int32_t *timing_solved(const timing_work *work, int32_t index)
{
    return mc__pool_at(&work->solved, MC_POOL_FIRST + index);
}

/* ---- Solving ---- */

static void timing_meet_ledge(timing_work *work)
{
    const mc__ledges *ledges = &work->moves.ledges;
    mc__ledge *ledge = mc__ledge_at(ledges, work->met++);
    timing_wake(work, ledge, NULL);
    for (int32_t i = 0; i < work->solved_count; i++)
        timing_wake(work, ledge, mc__ledge_at(ledges, *timing_solved(work, i)));
}

static void timing_solve_ledge(timing_work *work, int32_t move)
{
    const mc__ledges *ledges = &work->moves.ledges;
    int32_t index = mc__spot_at(ledges, mc__timed_move_at(&work->moves, move)->spot)->ledge;
    mc__ledge_at(ledges, index)->solved_by = move;
    if (mc__pool_has_room(&work->solved, work->solved_count))
        *timing_solved(work, work->solved_count++) = index;
    for (int32_t other = MC_POOL_FIRST; other < work->met; other++)
        timing_wake(work, mc__ledge_at(ledges, other), mc__ledge_at(ledges, index));
}

/* The windows of a move are looked for in bands: 16, from 8 to 15, from 4 to 7, and so on. */
static void timing_take_move(timing_work *work)
{
    uint64_t next = mc__heap_pop(&work->queue);
    int32_t index = (int32_t)(next & mc__low_bits(TIMING_MOVE_BITS));
    uint32_t cost = (uint32_t)(next >> TIMING_MOVE_BITS & mc__low_bits(TIMING_COST_BITS));
    const mc__timed_move *move = mc__timed_move_at(&work->moves, index);
    if (timing_ledge_of(work, move)->solved_by ||
        move->window != MC_WIDEST_WINDOW - (int32_t)(next >> TIMING_WINDOW_SHIFT))
        return;
    if (move->found) {
        timing_solve_ledge(work, index);
        return;
    }
    int32_t least = 1 << mc__highest_bit(move->window);
    int32_t window = mc__widest_window(&work->moves, index, work->goal, least, move->window);
    timing_queue(work, index, window ? window : least - 1, window > 0, cost);
}

static void timing_begin_goal(timing_work *work)
{
    for (int32_t i = 0; i < work->solved_count; i++)
        mc__ledge_at(&work->moves.ledges, *timing_solved(work, i))->solved_by = 0;
    for (int32_t i = MC_POOL_FIRST; i < work->moves.all.count; i++)
        mc__timed_move_at(&work->moves, i)->window = 0;
    work->queue.count = work->solved_count = 0;
    work->met = MC_POOL_FIRST;
    work->solving = true;
}

/* ---- The route ---- */

static int32_t timing_ticks(const mc__ledges *ledges)
{
    return (int32_t)(ledges->player.play.tick - ledges->player.start->tick);
}

/* Plays it, and lists its legs. False if it does not go as its moves did. */
static bool timing_play_route(timing_work *work, mc__answers *answers)
{
    mc__ledges *ledges = &work->moves.ledges;
    int32_t end = mc__ledges_start(ledges);
    mc_leg *leg = answers->legs;
    for (; end > 0; leg++) {
        int32_t index = mc__ledge_at(ledges, end)->solved_by;
        const mc__timed_move *move = mc__timed_move_at(&work->moves, index);
        if (!index || leg - answers->legs == work->solved_count ||
            !mc__ledges_line_up(ledges, move->spot))
            return false;
        /* Its miss is worked out afterwards, and until then holds the move. */
        *leg = (mc_leg){.first_tick = timing_ticks(ledges), .window = move->window, .miss = index};
        end = mc__timed_move_play(&work->moves, index, mc__window_middle(&work->moves, move));
        leg->ticks = timing_ticks(ledges) - leg->first_tick;
        leg->at = work->moves.take_off;
    }
    answers->timing.leg_count = (int32_t)(leg - answers->legs);
    return end == MC_END_GOAL - work->goal;
}

static void timing_judge_legs(const mc__review *review, timing_work *work, mc__answers *answers)
{
    const mc_leg *tightest = answers->legs;
    for (mc_leg *leg = answers->legs; leg < answers->legs + answers->timing.leg_count; leg++) {
        leg->miss = mc__window_miss(&work->moves, leg->miss, &review->traps->ground);
        if (leg->window < tightest->window ||
            (leg->window == tightest->window && leg->miss > tightest->miss))
            tightest = leg;
    }
    answers->timing.tightest = tightest;
}

static mc_status timing_write_route(mc__review *review, timing_work *work)
{
    const mc_allocator *allocator = &review->task->budget.allocator;
    mc_report *report = review->report;
    mc__answers *answers = &report->answers[work->goal];
    mc__run_list route = {0};
    mc_replay *replay = NULL;
    if (!(answers->legs = mc__allocate(allocator, (size_t)work->solved_count, sizeof(mc_leg))))
        return MC_ERROR_MEMORY;
    work->moves.ledges.record = &route;
    bool played = timing_play_route(work, answers);
    work->moves.ledges.record = NULL;
    mc_status status = played ? mc__report_runs(review->explorer, &route, &replay) : MC_OK;
    mc__release(allocator, route.runs);
    if (!replay || review->explorer->play.goal != work->goal) {
        answers->timing.leg_count = 0;
        mc_replay_destroy(replay);
        return status;
    }
    timing_judge_legs(review, work, answers);
    mc_replay_destroy(report->replays[work->goal]);
    report->replays[work->goal] = replay;
    return MC_OK;
}

/* ---- The question ---- */

static bool timing_begin(mc__review *review, timing_work *work)
{
    mc__task *task = review->task;
    mc__ledges *ledges = &work->moves.ledges;
    work->node = MC_POOL_FIRST;
    if (!mc__timed_moves_begin(&work->moves, task) || !mc__heap_open(&work->queue, &task->budget) ||
        !mc__pool_open(&work->solved, &task->budget, sizeof(int32_t)))
        return false;
    return (work->spawn = mc__ledges_start(ledges)) > 0;
}

static void timing_find_ledges(mc__explorer *explorer, timing_work *work)
{
    for (int32_t end = mc__min(work->node + TIMING_NODES_A_PIECE, explorer->search.nodes.count);
         work->node < end && !mc__budget_is_overdue(&explorer->task->budget); work->node++) {
        const mc__node *node = mc__node_at(&explorer->search, work->node);
        explorer->model.load(&explorer->model, node->state);
        if (!mc__is_flying(&explorer->play.actor))
            mc__ledges_add_at(&work->moves.ledges, &explorer->play, node->cost);
    }
}

/* False once the goal at hand is done with. */
static bool timing_advance_goal(mc__review *review, timing_work *work)
{
    mc__budget *budget = &review->task->budget;
    const mc__ledges *ledges = &work->moves.ledges;
    if (!work->solving) {
        timing_begin_goal(work);
        work->until = budget->spent + budget->states / 4;
    }
    if (mc__ledge_at(ledges, work->spawn)->solved_by) {
        mc__review_check(review, timing_write_route(review, work));
        return false;
    }
    review->report->out_of_budget |= budget->spent > work->until;
    if (work->met < ledges->all.count)
        timing_meet_ledge(work);
    else if (work->queue.count > 0 && budget->spent <= work->until)
        timing_take_move(work);
    else
        return false;
    return true;
}

static bool timing_advance(mc__review *review, void *context)
{
    timing_work *work = context;
    if (!work->node)
        return timing_begin(review, work);
    if (work->goal == review->task->goals)
        return false;
    bool reachable = review->report->replays[work->goal];
    if (reachable && work->node < review->explorer->search.nodes.count) {
        timing_find_ledges(review->explorer, work);
    } else if (!reachable || !timing_advance_goal(review, work)) {
        work->goal++;
        work->solving = false;
    }
    return true;
}

static void timing_close(void *context)
{
    timing_work *work = context;
    mc__timed_moves_close(&work->moves);
    mc__pool_close(&work->queue.pool);
    mc__pool_close(&work->solved);
}

const mc__question mc__question_of_timing = {sizeof(timing_work), timing_effort, timing_advance,
                                             timing_close};
