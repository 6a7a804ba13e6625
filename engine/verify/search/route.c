#include "verify/search/route.h"

/* Only a run this short looks like a twitch. */
#define ROUTE_TWITCH 8

bool mc__run_list_add(mc__run_list *list, mc__budget *budget, mc__run run)
{
    mc__run *last = list->count ? &list->runs[list->count - 1] : NULL;
    if (last && last->code == run.code && last->ticks + run.ticks <= MC_LONGEST_RUN) {
        last->ticks += run.ticks;
        return true;
    }
    mc__run *runs =
        mc__budget_grow(budget, list->runs, &list->capacity, list->count + 1, sizeof *runs);
    if (!runs)
        return false;
    list->runs = runs;
    runs[list->count++] = run;
    return true;
}

void mc__run_list_reverse(mc__run_list *list)
{
    for (int32_t i = 0, j = list->count - 1; i < j; i++, j--) {
        mc__run run = list->runs[i];
        list->runs[i] = list->runs[j];
        list->runs[j] = run;
    }
}

typedef enum {
    ROUTE_GOING,
    ROUTE_ARRIVED,
    ROUTE_OVER
} route_progress;

/* Plays a run, or the `*ticks` of it that reach the target or end the game. */
static route_progress route_play(const mc__route *r, mc__run run, int32_t *ticks)
{
    mc__model *model = r->model;
    for (*ticks = 0; *ticks < run.ticks;) {
        bool going = model->step(model, run.code);
        ++*ticks;
        for (int32_t i = 0; i < model->touches.count; i++)
            if (model->touches.list[i] == r->target)
                return ROUTE_ARRIVED;
        if (!going || mc__budget_is_overdue(r->budget))
            return ROUTE_OVER;
    }
    return ROUTE_GOING;
}

/* Whether the runs from `first` on arrive, with only the bits `kept` of their codes. */
static bool route_arrives(const mc__route *r, int32_t first, uint32_t kept)
{
    route_progress progress = ROUTE_GOING;
    for (int32_t i = first, ticks; i < r->list.count && progress == ROUTE_GOING; i++)
        progress =
            route_play(r, (mc__run){r->list.runs[i].code & kept, r->list.runs[i].ticks}, &ticks);
    return progress == ROUTE_ARRIVED;
}

/* Puts `run` in place of the one at `index`, before which `state` was saved, if that arrives. */
static bool route_try(mc__route *r, int32_t index, mc__run run)
{
    mc__run old = r->list.runs[index];
    if (run.code == old.code && run.ticks == old.ticks)
        return false;
    r->model->load(r->model, r->state);
    r->list.runs[index] = run;
    bool arrives = route_arrives(r, index, UINT32_MAX);
    r->list.runs[index] = arrives ? run : old;
    return arrives;
}

static void route_join_run(mc__route *r, int32_t i)
{
    const mc__run *runs = r->list.runs;
    uint32_t before = i > 0 ? runs[i - 1].code : 0;
    if (!(i > 0 && route_try(r, i, (mc__run){before, runs[i].ticks})) &&
        !(i + 1 < r->list.count && route_try(r, i, (mc__run){runs[i + 1].code, runs[i].ticks})))
        route_try(r, i, (mc__run){before, 0});
}

void mc__route_tidy(mc__route *r, int64_t effort)
{
    mc__model *model = r->model;
    int64_t until = r->budget->spent + effort;
    model->load(model, NULL);
    for (int32_t i = 0, ticks; i < r->list.count && r->budget->spent < until; i++) {
        if (r->list.runs[i].ticks <= ROUTE_TWITCH && model->save(model, r->state)) {
            route_join_run(r, i);
            model->load(model, r->state);
        }
        if (route_play(r, r->list.runs[i], &ticks) != ROUTE_GOING)
            return;
    }
}

static void route_prune_run(mc__route *r, int32_t i)
{
    mc__run *run = &r->list.runs[i];
    uint32_t before = i > 0 ? run[-1].code : 0;
    if (route_try(r, i, (mc__run){before, 0}) || run->code == before ||
        route_try(r, i, (mc__run){before, run->ticks}))
        return;
    for (uint32_t pressed = run->code & ~before; pressed; pressed &= pressed - 1)
        route_try(r, i, (mc__run){run->code & ~(pressed & -pressed), run->ticks});
}

static void route_prune_button(mc__route *r, uint32_t button)
{
    r->model->load(r->model, r->state);
    if (!route_arrives(r, 0, ~button))
        return;
    /* Runs that now have the same code become one, in place. */
    mc__run_list old = r->list;
    r->list.count = 0;
    for (int32_t i = 0; i < old.count; i++)
        mc__run_list_add(&r->list, r->budget,
                         (mc__run){old.runs[i].code & ~button, old.runs[i].ticks});
}

void mc__pruning_begin(mc__pruning *pruning, int64_t effort)
{
    mc__route route = pruning->route;
    *pruning = (mc__pruning){.route = route, .until = route.budget->spent + effort};
    for (int32_t i = 0; i < route.list.count; i++)
        pruning->buttons |= route.list.runs[i].code;
    route.model->load(route.model, NULL);
    route.model->save(route.model, route.state);
}

bool mc__pruning_advance(mc__pruning *pruning)
{
    mc__route *r = &pruning->route;
    if (r->budget->spent >= pruning->until || pruning->next >= r->list.count)
        return false;
    if (pruning->buttons) {
        route_prune_button(r, pruning->buttons & -pruning->buttons);
        pruning->buttons &= pruning->buttons - 1;
        return true;
    }
    int32_t ticks;
    route_prune_run(r, pruning->next);
    r->model->load(r->model, r->state);
    return route_play(r, r->list.runs[pruning->next++], &ticks) == ROUTE_GOING &&
           r->model->save(r->model, r->state);
}

mc_status mc__route_write(const mc__route *r, mc_replay **out)
{
    mc__model *model = r->model;
    route_progress progress = ROUTE_GOING;
    mc_status status = mc_replay_create(&r->budget->allocator, out);
    model->load(model, NULL);
    for (int32_t i = 0, ticks; i < r->list.count && status == MC_OK && progress == ROUTE_GOING;
         i++) {
        progress = route_play(r, r->list.runs[i], &ticks);
        status = mc_replay_add_input(*out, model->input(model, r->list.runs[i].code), ticks);
    }
    bool shown = r->target >= 0 ? progress == ROUTE_ARRIVED
                                : progress == ROUTE_GOING && model->save(model, r->state) &&
                                      memcmp(r->state, r->end, model->state_size) == 0;
    if (status != MC_OK || !shown) {
        mc_replay_destroy(*out);
        *out = NULL;
    }
    /* A route too long for a replay is not shown, which is no failure. */
    return status == MC_ERROR_LIMIT ? MC_OK : status;
}
