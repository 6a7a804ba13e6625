/* The search on a model that has no level and no actor: a counter that is doubled or raised by
 * one. */
#include "support/check.h"
#include "verify/search/search.h"

enum {
    ADD = 1,
    DOUBLE = 2,
    WANTED = 1000, /**< target 0 */
    LIMIT = 1500   /**< past this the run is lost, so target 1 is out of reach */
};

typedef struct counter {
    mc__model model;
    mc__search search;
    mc__budget budget;
    int32_t value;
} counter;

static int32_t counter_next(int32_t value, uint32_t code)
{
    return code == DOUBLE ? 2 * value : value + (code == ADD);
}

static bool counter_save(mc__model *model, void *state)
{
    *(int32_t *)state = ((counter *)model)->value;
    return true;
}

static void counter_load(mc__model *model, const void *state)
{
    ((counter *)model)->value = state ? *(const int32_t *)state : 1;
}

static bool counter_step(mc__model *model, uint32_t code)
{
    counter *c = (counter *)model;
    c->budget.spent++;
    c->value = counter_next(c->value, code);
    model->touches.list[0] = c->value == WANTED ? 0 : 1;
    model->touches.count = c->value == WANTED || c->value == 3 * LIMIT;
    return c->value <= LIMIT;
}

static mc_input counter_input(const mc__model *model, uint32_t code)
{
    return (mc_input){.buttons = code};
}

static uint64_t counter_hash(const mc__model *model, const void *state, int32_t grain)
{
    return mc__mix(0, (uint64_t) * (const int32_t *)state);
}

static bool counter_expand(mc__model *model, int32_t node)
{
    counter *c = (counter *)model;
    for (uint32_t code = ADD; code <= DOUBLE; code++) {
        mc__runner_start(&c->search, node);
        if (mc__runner_tick(&c->search, code))
            mc__search_put(&c->search, &c->value, 0, 0);
    }
    return true;
}

static void it_finds_a_route_for_any_model(void **state)
{
    static counter c = {.model = {.state_size = sizeof(int32_t),
                                  .save = counter_save,
                                  .load = counter_load,
                                  .step = counter_step,
                                  .input = counter_input,
                                  .hash = counter_hash,
                                  .expand = counter_expand},
                        .budget = {.limit = 1 << 20, .pause_at = INT64_MAX}};
    assert_true(mc__search_begin(&c.search, &c.model, &c.budget));
    mc__search_look_for(&c.search, 0);
    mc__search_look_for(&c.search, 1);
    mc__runner_start(&c.search, 0);
    mc__search_put(&c.search, &c.value, 0, 0);
    while (mc__search_advance(&c.search, MC_LAST_RANK)) {
    }
    assert_int_equal(c.search.nodes.count - MC_POOL_FIRST, LIMIT);
    assert_int_equal(c.search.open_count, 1);
    assert_false(c.search.witnesses[1].found);

    mc_replay *replay;
    mc__route route = {.model = &c.model, .budget = &c.budget, .state = &(int32_t){0}};
    const mc__witness *end = &c.search.witnesses[0];
    assert_true(mc__search_route(&c.search, end->node, end->macro, &route.list));
    mc__route_tidy(&route, 1000);
    assert_ok(mc__route_write(&route, &replay));
    mc__release(&c.budget.allocator, route.list.runs);
    int32_t value = 1;
    const mc_replay_step *step;
    for (int32_t i = 0; (step = mc_replay_step_at(replay, i)); i++)
        for (int32_t tick = 0; tick < step->ticks; tick++)
            value = counter_next(value, step->input.buttons);
    assert_int_equal(value, WANTED);
    assert_in_range(mc_replay_ticks(replay), 10, 60);
    mc_replay_destroy(replay);
    mc__search_close(&c.search);
    assert_int_equal(c.budget.held, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_a_route_for_any_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
