#include "verify/search/route.h"

/* Only a run this short looks like a twitch. */
#define ROUTE_TWITCH 8

typedef struct route {
    mc__search *search;
    int32_t target; /**< or -1 */
    mc__run_list list;
    void *state; /**< room for one */
} route;

/* Appends a macro's runs, last first. */
static bool route_add_backwards(route *r, uint32_t macro)
{
    int32_t length = 0;
    while (mc__macro_run(r->search, macro, length))
        length++;
    while (length-- > 0)
        if (!mc__run_list_add(&r->list, r->search->budget, mc__macro_run(r->search, macro, length)))
            return false;
    return true;
}

static bool route_gather(route *r, int32_t node, uint32_t macro)
{
    bool fits = route_add_backwards(r, macro);
    for (; fits && node; node = mc__node_at(r->search, node)->parent)
        fits = route_add_backwards(r, mc__node_at(r->search, node)->macro);
    for (int32_t i = 0, j = r->list.count - 1; fits && i < j; i++, j--) {
        uint32_t run = r->list.runs[i];
        r->list.runs[i] = r->list.runs[j];
        r->list.runs[j] = run;
    }
    return fits;
}

typedef enum {
    ROUTE_GOING,
    ROUTE_ARRIVED,
    ROUTE_OVER
} route_progress;

/* Plays a run, or the `*ticks` of it that reach the target or end the game. */
static route_progress route_play(const route *r, uint32_t run, int32_t *ticks)
{
    mc__model *model = r->search->model;
    for (*ticks = 0; *ticks < MC_RUN_TICKS(run);) {
        bool going = model->step(model, MC_RUN_CODE(run));
        ++*ticks;
        for (int32_t i = 0; i < model->touches.count; i++)
            if (model->touches.list[i] == r->target)
                return ROUTE_ARRIVED;
        if (!going || mc__budget_is_overdue(r->search->budget))
            return ROUTE_OVER;
    }
    return ROUTE_GOING;
}

/* Puts `run` in place of the one at `index` if the route, from `state` before that, still arrives.
 */
static bool route_try(route *r, int32_t index, uint32_t run)
{
    if (run == r->list.runs[index])
        return false;
    r->search->model->load(r->search->model, r->state);
    int32_t ticks;
    route_progress progress = route_play(r, run, &ticks);
    for (int32_t i = index + 1; i < r->list.count && progress == ROUTE_GOING; i++)
        progress = route_play(r, r->list.runs[i], &ticks);
    if (progress == ROUTE_ARRIVED)
        r->list.runs[index] = run;
    return progress == ROUTE_ARRIVED;
}

/* Joins each twitch to the run before or after it, or drops it, wherever the route still works. */
static void route_tidy(route *r, int64_t effort)
{
    mc__model *model = r->search->model;
    const uint32_t *runs = r->list.runs;
    int64_t until = r->search->budget->spent + effort;
    model->load(model, NULL);
    for (int32_t i = 0; i < r->list.count && r->search->budget->spent < until; i++) {
        int32_t ticks = MC_RUN_TICKS(runs[i]);
        if (ticks <= ROUTE_TWITCH && model->save(model, r->state)) {
            uint32_t before = i > 0 ? MC_RUN_CODE(runs[i - 1]) : 0;
            if (!(i > 0 && route_try(r, i, MC_RUN(before, ticks))) &&
                !(i + 1 < r->list.count &&
                  route_try(r, i, MC_RUN(MC_RUN_CODE(runs[i + 1]), ticks))))
                route_try(r, i, MC_RUN(before, 0));
            model->load(model, r->state);
        }
        if (route_play(r, runs[i], &ticks) != ROUTE_GOING)
            return;
    }
}

static mc_status route_write(const route *r, const mc__node *node, mc_replay *replay, bool *shown)
{
    mc__model *model = r->search->model;
    route_progress progress = ROUTE_GOING;
    mc_status status = MC_OK;
    model->load(model, NULL);
    for (int32_t i = 0, ticks; i < r->list.count && status == MC_OK && progress == ROUTE_GOING;
         i++) {
        progress = route_play(r, r->list.runs[i], &ticks);
        if (ticks > 0)
            status = mc_replay_add_input(replay, model->input(model, MC_RUN_CODE(r->list.runs[i])),
                                         ticks);
    }
    *shown = r->target >= 0 ? progress == ROUTE_ARRIVED
                            : progress == ROUTE_GOING && model->save(model, r->state) &&
                                  memcmp(r->state, node->state, model->state_size) == 0;
    return status;
}

mc_status mc__route_to(mc__search *search, const mc__witness *end, int32_t target, int64_t effort,
                       mc_replay **out)
{
    route r = {.search = search, .target = target};
    const mc_allocator *allocator = &search->budget->allocator;
    bool shown = false;
    *out = NULL;
    r.state = mc__allocate(allocator, 1, search->model->state_size);
    mc_status status = r.state && route_gather(&r, end->node, end->macro)
                           ? mc_replay_create(allocator, out)
                           : MC_ERROR_MEMORY;
    if (status == MC_OK) {
        route_tidy(&r, effort);
        status = route_write(&r, mc__node_at(search, end->node), *out, &shown);
    }
    mc__release(allocator, r.list.runs);
    mc__release(allocator, r.state);
    if (status != MC_OK || !shown) {
        mc_replay_destroy(*out);
        *out = NULL;
    }
    /* A route too long for a replay is not shown, which is no failure. */
    return status == MC_ERROR_LIMIT ? MC_OK : status;
}
