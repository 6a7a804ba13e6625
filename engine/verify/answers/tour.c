#include "verify/answers/tour.h"

static void tour_close_search(mc__tour *tour)
{
    tour->contradicted |= mc__explorer_is_contradicted(&tour->explorer);
    mc__stages_close(&tour->stages);
    mc__explorer_close(&tour->explorer);
    memset(&tour->explorer, 0, sizeof tour->explorer);
    tour->stages = (mc__stages){0};
}

void mc__tour_close(mc__tour *tour)
{
    if (!tour->task)
        return;
    tour_close_search(tour);
    mc__release(&tour->task->budget.allocator, tour->route.runs);
    memset(tour, 0, sizeof *tour);
}

void mc__tour_begin(mc__tour *tour)
{
    mc__task *task = tour->task;
    mc__explorer *explorer = &tour->explorer;
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        tour->wanted[word] &= ~tour->play.items[word];
    tour->finished = mc__count_set(tour->wanted, MC_ITEM_WORDS) == 0 &&
                     (tour->play.goal >= 0 || task->goals == 0);
    if (tour->finished)
        return;
    tour->node = MC_POOL_FIRST;
    tour->key_set = 0;
    mc__explorer_begin(explorer, task, tour->bound, mc__try_scripted_moves);
    explorer->start = &tour->play;
    explorer->judges_floor = false;
    explorer->thorough = true;
    explorer->must_hold = tour->wanted;
    mc__add_bits(explorer->keys, tour->wanted, MC_ITEM_WORDS);
    for (int32_t item = 0; item < task->items; item++)
        mc__set_bit(explorer->ignored, task->goals + item);
    mc__explore(explorer, NULL);
    task->budget.spent += 64 + task->tile_count / 64;
}

/* Adds the way to a node, and perhaps a macro from there, to the route, and starts from its end. */
static void tour_go_to(mc__tour *tour, int32_t node, uint32_t macro)
{
    mc__explorer *explorer = &tour->explorer;
    mc__budget *budget = &tour->task->budget;
    mc__run_list way = {0};
    if (mc__search_route(&explorer->search, node, macro, &way)) {
        explorer->model.load(&explorer->model, NULL);
        for (int32_t i = 0; i < way.count && mc__run_list_add(&tour->route, budget, way.runs[i]);
             i++)
            for (int32_t tick = 0; tick < way.runs[i].ticks; tick++)
                explorer->model.step(&explorer->model, way.runs[i].code);
        tour->play = explorer->play;
    }
    mc__release(&budget->allocator, way.runs);
    tour_close_search(tour);
    mc__tour_begin(tour);
}

/* Whether some item of a set is known to leave another out of reach. */
static bool tour_is_doomed(const mc__tour *tour, const uint32_t *held)
{
    for (int32_t item = 0; tour->after && item < tour->task->items; item++)
        for (int32_t word = 0;
             mc__has_bit(tour->wanted, item) && mc__has_bit(held, item) && word < MC_ITEM_WORDS;
             word++)
            if (tour->wanted[word] & ~held[word] & ~tour->after[item][word])
                return true;
    return false;
}

/* How many of the wanted items a node has. */
static int32_t tour_gains(const mc__tour *tour, int32_t index)
{
    const mc__explorer *explorer = &tour->explorer;
    const uint32_t *held =
        explorer->key_sets[mc__node_state(mc__node_at(&explorer->search, index))->key_set].items;
    int32_t count = 0;
    for (int32_t word = 0; index && word < MC_ITEM_WORDS; word++)
        count += mc__count_bits(held[word] & tour->wanted[word]);
    return count;
}

/* The first place to stand on the way to a node that has some of its gains but not all; or 0. */
static int32_t tour_step_towards(const mc__tour *tour, int32_t index)
{
    const mc__search *search = &tour->explorer.search;
    const mc__node *node = mc__node_at(search, index);
    int32_t key_set = mc__node_state(node)->key_set, step = 0;
    if (key_set == mc__node_state(mc__node_at(search, node->parent))->key_set ||
        tour->explorer.key_sets[key_set].barred)
        return 0;
    int32_t gains = tour_gains(tour, index);
    if (tour->task->goals == 0 && gains == mc__count_set(tour->wanted, MC_ITEM_WORDS))
        return index;
    for (int32_t before = node->parent, had; (had = tour_gains(tour, before)) > 0;
         before = mc__node_at(search, before)->parent)
        if (had < gains && mc__node_actor(mc__node_at(search, before)).mode == MC_MODE_WALK)
            step = before;
    return step;
}

bool mc__tour_advance(mc__tour *tour)
{
    mc__explorer *explorer = &tour->explorer;
    if (tour->finished || tour->task->budget.exhausted || explorer->key_set_count == 0)
        return false;
    bool more =
        mc__stages_advance(&tour->stages, explorer) || mc__stages_widen(&tour->stages, explorer);
    tour->contradicted |= mc__explorer_is_contradicted(explorer);
    for (int32_t goal = 0; goal < tour->task->goals; goal++) {
        mc__witness win = explorer->search.witnesses[goal];
        if (win.found) {
            tour_go_to(tour, win.node, win.macro);
            return false;
        }
    }
    for (; tour->key_set < explorer->key_set_count; tour->key_set++)
        explorer->key_sets[tour->key_set].barred =
            tour_is_doomed(tour, explorer->key_sets[tour->key_set].items);
    for (; tour->node < explorer->search.nodes.count; tour->node++) {
        int32_t step = tour_step_towards(tour, tour->node);
        if (step) {
            tour_go_to(tour, step, 0);
            return !tour->finished;
        }
    }
    return more;
}
