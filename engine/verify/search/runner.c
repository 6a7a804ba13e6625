/* The one place where the search plays ticks that may end up in a replay. */
#include "verify/search/search.h"
#include "verify/traps/places.h"

/* In ticks: what a change of buttons adds to a route's cost, and a tick of creeping. */
#define RUNNER_CHANGE_COST 8
#define RUNNER_CREEP_COST 2

mc_input mc__code_input(const mc__search *search, uint32_t code)
{
    if (!(code & MC_CREEP))
        return (mc_input){.buttons = code};
    int32_t x = !!(code & MC_RIGHT) - !!(code & MC_LEFT), y = !!(code & MC_DOWN) - !!(code & MC_UP);
    return (mc_input){.buttons = code & MC_JUMP,
                      .stick_x = x * search->creep_stick,
                      .stick_y = y * search->creep_stick};
}

void mc__runner_start(mc__search *search, int32_t index)
{
    mc__runner *runner = &search->runner;
    const mc__node *node = mc__node_at(search, index);
    if (index == 0) {
        runner->play = search->task->start;
    } else {
        if (runner->items_changed || runner->key_set != node->key_set)
            memcpy(runner->play.items, search->key_sets[node->key_set].items,
                   sizeof runner->play.items);
        runner->play.actor = mc__node_actor(node);
        runner->play.tick = node->tick;
        runner->play.goal = -1;
    }
    runner->items_changed = index == 0;
    runner->origin = index;
    runner->key_set = node->key_set;
    runner->cost = node->cost;
    runner->code = node->code;
    runner->flags = 0;
    runner->run_count = 0;
}

uint32_t mc__runner_macro(mc__search *search)
{
    const mc__runner *runner = &search->runner;
    if (runner->run_count <= 1)
        return runner->run_count ? runner->runs[0] : 0;
    int32_t first = search->runs.count;
    for (int32_t i = 0; i <= runner->run_count; i++) {
        int32_t index = mc__pool_add(&search->runs);
        if (index == MC_POOL_SINK)
            return 0;
        *(uint32_t *)mc__pool_at(&search->runs, index) =
            i < runner->run_count ? runner->runs[i] : 0;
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
    if (search->task->budget.exhausted)
        return;
    *witness = (mc__witness){true, runner->origin, macro, runner->cost};
    search->contradicted |= search->bound && !mc__has_bit(search->bound->touched, target);
    if (mc__has_bit(search->open, target)) {
        search->open[target / 32] &= ~(1U << target % 32);
        search->open_count--;
        search->undecided--;
        search->gains++;
    }
}

static void runner_record(mc__search *search, uint32_t code)
{
    mc__runner *runner = &search->runner;
    runner->cost += code & MC_CREEP ? RUNNER_CREEP_COST : 1U;
    runner->cost += code != runner->code ? RUNNER_CHANGE_COST : 0U;
    runner->code = code;
    uint32_t *last = runner->run_count ? &runner->runs[runner->run_count - 1] : NULL;
    if (last && MC_RUN_CODE(*last) == code && MC_RUN_TICKS(*last) < 1 << 22) {
        *last += MC_RUN(0, 1);
        return;
    }
    mc__budget *budget = &search->task->budget;
    uint32_t *runs = mc__grow(&budget->allocator, runner->runs, &runner->run_capacity,
                              runner->run_count + 1, sizeof *runs);
    if (!runs) {
        budget->exhausted = budget->failed = true;
        return;
    }
    runner->runs = runs;
    runs[runner->run_count++] = MC_RUN(code, 1);
}

bool mc__runner_tick(mc__search *search, uint32_t code)
{
    mc__task *task = search->task;
    mc__runner *runner = &search->runner;
    mc_events events = {0};
    task->budget.spent++;
    runner_record(search, code);
    runner->flags = mc_play_tick(&runner->play, task->level, mc__code_input(search, code),
                                 task->routing ? &events : NULL);
    if (events.touched & MC_ROUTE_CATEGORY)
        runner_witness(search, mc__route_target(task));
    if (runner->flags & MC_EVENT_ITEM) {
        runner->items_changed = true;
        const uint32_t *had =
            runner->origin ? search->key_sets[runner->key_set].items : task->start.items;
        for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
            for (uint32_t bits = runner->play.items[word] & ~had[word]; bits; bits &= bits - 1)
                runner_witness(search, task->goals + word * 32 + mc__lowest_bit(bits));
    }
    if (!mc_play_over(&runner->play)) {
        if (runner->play.actor.mode == MC_MODE_WALK && !runner->items_changed)
            mc__search_stand(search, runner->key_set, mc__runner_at(search));
        return true;
    }
    if (runner->flags & MC_EVENT_GOAL)
        runner_witness(search, runner->play.goal);
    if (search->places && runner->origin)
        mc__places_open(search->places, mc__node_at(search, runner->origin)->place,
                        runner->play.goal >= 0 ? MC_WAY_GOAL : MC_WAY_DEATH);
    return false;
}
