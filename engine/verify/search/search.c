/* The search's nodes and its queue. */
#include "verify/search/search.h"

#define SEARCH_NODE_BITS 30
#define SEARCH_COST_BITS 24

bool mc__search_begin(mc__search *search, mc__model *model, mc__budget *budget)
{
    search->model = model;
    search->budget = budget;
    search->hashes = (mc__table){.budget = budget, .mapped = true};
    return mc__pool_open(&search->nodes, budget, sizeof(mc__node) + model->state_size) &&
           mc__pool_open(&search->runs, budget, sizeof(uint32_t)) &&
           mc__heap_open(&search->queue, budget);
}

void mc__search_look_for(mc__search *search, int32_t target)
{
    mc__set_bit(search->open, target);
    search->open_count++;
}

void mc__search_close(mc__search *search)
{
    if (!search->budget)
        return;
    mc__release(&search->budget->allocator, search->runner.played.runs);
    mc__pool_close(&search->queue.pool);
    mc__table_close(&search->hashes);
    mc__pool_close(&search->nodes);
    mc__pool_close(&search->runs);
    search->budget = NULL;
}

/* The queue's numbers hold a rank, a cost and a node, in that order. */
void mc__search_put_off(mc__search *search, int32_t index, int32_t rank)
{
    uint64_t cost =
        (uint64_t)mc__clamp(mc__node_at(search, index)->cost, 0, (1 << SEARCH_COST_BITS) - 1);
    mc__heap_push(&search->queue, ((uint64_t)rank << SEARCH_COST_BITS | cost) << SEARCH_NODE_BITS |
                                      (uint64_t)index);
}

bool mc__search_has_work(const mc__search *search, int32_t rank)
{
    return search->queue.count > 0 && mc__heap_least(&search->queue) >>
                                          (SEARCH_COST_BITS + SEARCH_NODE_BITS) <= (uint64_t)rank;
}

bool mc__search_advance(mc__search *search, int32_t rank)
{
    while (mc__search_has_work(search, rank)) {
        int32_t index = (int32_t)(mc__heap_pop(&search->queue) & mc__low_bits(SEARCH_NODE_BITS));
        mc__node *node = mc__node_at(search, index);
        if (node->expanded)
            continue;
        node->expanded = node->fixed = true;
        if (search->model->expand(search->model, index))
            return true;
        node->expanded = false;
    }
    return false;
}

static void search_fill_node(mc__search *search, int32_t index, const void *state, int32_t grain,
                             int32_t rank)
{
    mc__node *node = mc__node_at(search, index);
    node->cost = search->runner.cost;
    node->parent = search->runner.origin;
    node->macro = mc__runner_macro(search);
    node->grain = (int16_t)grain;
    node->expanded = node->fixed = rank == MC_UNRANKED;
    memcpy(node->state, state, search->model->state_size);
    if (!node->expanded)
        mc__search_put_off(search, index, rank);
}

mc__arrival mc__search_put(mc__search *search, const void *state, int32_t grain, int32_t rank)
{
    search->budget->work += 100; /* a cache miss or two */
    bool added;
    int32_t slot =
        mc__table_insert(&search->hashes, search->model->hash(search->model, state, grain), &added);
    if (added)
        search->hashes.values[slot] = mc__pool_add(&search->nodes);
    if (slot < 0 || search->hashes.values[slot] == MC_POOL_SINK)
        return (mc__arrival){0};
    int32_t index = search->hashes.values[slot];
    const mc__node *node = mc__node_at(search, index);
    bool taken = added || (!node->fixed && search->runner.cost < node->cost);
    if (taken)
        search_fill_node(search, index, state, grain, rank);
    return (mc__arrival){index, taken, added};
}

int32_t mc__search_keep(mc__search *search, const void *state, int32_t grain)
{
    int32_t index = mc__pool_add(&search->nodes);
    if (index == MC_POOL_SINK)
        return 0;
    search_fill_node(search, index, state, grain, MC_UNRANKED);
    return index;
}
