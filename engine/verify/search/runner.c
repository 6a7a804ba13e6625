/* The one place where the search plays ticks that may end up in a replay. */
#include "verify/search/search.h"

/* In ticks: what a change of input adds to a route's cost, and what an awkward tick costs. */
#define RUNNER_CHANGE_COST 8U
#define RUNNER_AWKWARD_COST 2U

static uint32_t runner_pack(mc__run run)
{
    return (uint32_t)run.ticks << MC_CODE_BITS | run.code;
}

/* The run `index` of a macro, from 0; one of no ticks just past the last. */
static mc__run runner_run_of(const mc__search *search, uint32_t macro, int32_t index)
{
    uint32_t packed = index == 0 ? macro : 0;
    if (macro & MC_MACRO_LIST)
        packed = *(const uint32_t *)mc__pool_at(&search->runs,
                                                (int32_t)(macro & ~MC_MACRO_LIST) + index);
    return (mc__run){packed & ((1U << MC_CODE_BITS) - 1), (int32_t)(packed >> MC_CODE_BITS)};
}

static int32_t runner_macro_length(const mc__search *search, uint32_t macro)
{
    int32_t length = 0;
    while (runner_run_of(search, macro, length).ticks > 0)
        length++;
    return length;
}

uint32_t mc__node_code(const mc__search *search, const mc__node *node)
{
    int32_t length = runner_macro_length(search, node->macro);
    return length > 0 ? runner_run_of(search, node->macro, length - 1).code : 0;
}

bool mc__search_route(const mc__search *search, int32_t node, uint32_t macro, mc__run_list *list)
{
    for (;; macro = mc__node_at(search, node)->macro, node = mc__node_at(search, node)->parent) {
        for (int32_t i = runner_macro_length(search, macro) - 1; i >= 0; i--)
            if (!mc__run_list_add(list, search->budget, runner_run_of(search, macro, i)))
                return false;
        if (node == 0)
            break;
    }
    mc__run_list_reverse(list);
    return true;
}

void mc__runner_start(mc__search *search, int32_t index)
{
    mc__runner *runner = &search->runner;
    const mc__node *node = mc__node_at(search, index);
    search->model->load(search->model, index ? node->state : NULL);
    runner->origin = index;
    runner->cost = node->cost;
    runner->code = mc__node_code(search, node);
    runner->played.count = 0;
}

uint32_t mc__runner_macro(mc__search *search)
{
    const mc__run_list *played = &search->runner.played;
    if (played->count <= 1)
        return played->count ? runner_pack(played->runs[0]) : 0;
    int32_t first = search->runs.count;
    for (int32_t i = 0; i <= played->count; i++) {
        int32_t index = mc__pool_add(&search->runs);
        if (index == MC_POOL_SINK)
            return 0;
        *(uint32_t *)mc__pool_at(&search->runs, index) =
            i < played->count ? runner_pack(played->runs[i]) : 0;
    }
    return MC_MACRO_LIST | (uint32_t)first;
}

static void runner_witness(mc__search *search, int32_t target)
{
    const mc__runner *runner = &search->runner;
    mc__witness *witness = &search->witnesses[target];
    if (witness->found && witness->cost <= runner->cost)
        return;
    uint32_t macro = mc__runner_macro(search);
    if (search->budget->exhausted)
        return;
    *witness = (mc__witness){true, runner->origin, macro, runner->cost};
    if (mc__has_bit(search->open, target)) {
        search->open[target / 32] &= ~(1U << target % 32);
        search->open_count--;
        search->gains++;
    }
}

bool mc__runner_tick(mc__search *search, uint32_t code)
{
    mc__runner *runner = &search->runner;
    mc__model *model = search->model;
    runner->cost += code & model->awkward ? RUNNER_AWKWARD_COST : 1U;
    runner->cost += code != runner->code ? RUNNER_CHANGE_COST : 0U;
    runner->code = code;
    mc__run_list_add(&runner->played, search->budget, (mc__run){code, 1});
    bool going = model->step(model, code);
    for (int32_t i = 0; i < model->touches.count; i++)
        runner_witness(search, model->touches.list[i]);
    return going && !mc__budget_is_overdue(search->budget);
}

void mc__runner_start_before(mc__search *search, int32_t index, int32_t ticks)
{
    uint32_t macro = 0;
    for (; ticks > 0 && index; index = mc__node_at(search, index)->parent) {
        macro = mc__node_at(search, index)->macro;
        for (int32_t i = runner_macro_length(search, macro) - 1; i >= 0; i--)
            ticks -= runner_run_of(search, macro, i).ticks;
    }
    mc__runner_start(search, index);
    for (int32_t i = 0; ticks < 0; i++) {
        mc__run run = runner_run_of(search, macro, i);
        for (; run.ticks > 0 && ticks < 0; run.ticks--, ticks++)
            mc__runner_tick(search, run.code);
    }
}
