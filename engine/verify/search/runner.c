/* The one place where the search plays ticks that may end up in a replay. */
#include "verify/search/search.h"

/* In ticks: what a change of input adds to a route's cost, and what an awkward tick costs. */
#define RUNNER_CHANGE_COST 8U
#define RUNNER_AWKWARD_COST 2U

bool mc__run_list_add(mc__run_list *list, mc__budget *budget, uint32_t run)
{
    uint32_t *last = list->count ? &list->runs[list->count - 1] : NULL;
    uint32_t ticks = run - MC_RUN_CODE(run);
    if (last && MC_RUN_CODE(*last) == MC_RUN_CODE(run) && *last + ticks < MC_MACRO_LIST) {
        *last += ticks;
        return true;
    }
    uint32_t *runs =
        mc__budget_grow(budget, list->runs, &list->capacity, list->count + 1, sizeof *runs);
    if (!runs)
        return false;
    list->runs = runs;
    runs[list->count++] = run;
    return true;
}

uint32_t mc__macro_run(const mc__search *search, uint32_t macro, int32_t index)
{
    if (!(macro & MC_MACRO_LIST))
        return index == 0 ? macro : 0;
    return *(const uint32_t *)mc__pool_at(&search->runs, (int32_t)(macro & ~MC_MACRO_LIST) + index);
}

uint32_t mc__node_code(const mc__search *search, const mc__node *node)
{
    uint32_t code = 0, run;
    for (int32_t i = 0; (run = mc__macro_run(search, node->macro, i)); i++)
        code = MC_RUN_CODE(run);
    return code;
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
        return played->count ? played->runs[0] : 0;
    int32_t first = search->runs.count;
    for (int32_t i = 0; i <= played->count; i++) {
        int32_t index = mc__pool_add(&search->runs);
        if (index == MC_POOL_SINK)
            return 0;
        *(uint32_t *)mc__pool_at(&search->runs, index) = i < played->count ? played->runs[i] : 0;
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
    mc__run_list_add(&runner->played, search->budget, MC_RUN(code, 1));
    bool going = model->step(model, code);
    for (int32_t i = 0; i < model->touches.count; i++)
        runner_witness(search, model->touches.list[i]);
    return going && !mc__budget_is_overdue(search->budget);
}
