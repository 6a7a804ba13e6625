#include "verify/search/route.h"

/* Ticks that tidying may play for one route: more for a goal than for each of many items. */
#define ROUTE_GOAL_EFFORT 400000
#define ROUTE_ITEM_EFFORT 20000
/* Only a run this short looks like a twitch. */
#define ROUTE_TWITCH 8

typedef struct route {
    mc__search *search;
    int32_t target;
    uint32_t *runs;
    int32_t count, capacity;
} route;

static bool route_touches(const mc__task *task, const mc_play *play, const mc_events *events,
                          int32_t target)
{
    if (target == mc__route_target(task))
        return events->touched & MC_ROUTE_CATEGORY;
    return target < task->goals ? play->goal == target
                                : mc_play_has_item(play, target - task->goals);
}

static uint32_t route_run_of(const mc__search *search, uint32_t macro, int32_t index)
{
    if (!(macro & MC_MACRO_LIST))
        return index == 0 ? macro : 0;
    return *(const uint32_t *)mc__pool_at(&search->runs, (int32_t)(macro & ~MC_MACRO_LIST) + index);
}

/* Appends a macro's runs, last first. */
static bool route_add_backwards(route *r, uint32_t macro)
{
    int32_t length = 0;
    while (route_run_of(r->search, macro, length))
        length++;
    uint32_t *runs = mc__grow(&r->search->task->budget.allocator, r->runs, &r->capacity,
                              (int64_t)r->count + length, sizeof *runs);
    if (!runs)
        return false;
    r->runs = runs;
    while (length-- > 0) {
        uint32_t run = route_run_of(r->search, macro, length),
                 *last = &runs[mc__max(r->count - 1, 0)];
        if (r->count > 0 && MC_RUN_CODE(*last) == MC_RUN_CODE(run) && MC_RUN_TICKS(*last) < 1 << 22)
            *last += MC_RUN(0, MC_RUN_TICKS(run));
        else
            runs[r->count++] = run;
    }
    return true;
}

static bool route_gather(route *r, int32_t node, uint32_t macro)
{
    bool fits = route_add_backwards(r, macro);
    for (; fits && node; node = mc__node_at(r->search, node)->parent)
        fits = route_add_backwards(r, mc__node_at(r->search, node)->macro);
    for (int32_t i = 0, j = r->count - 1; fits && i < j; i++, j--) {
        uint32_t run = r->runs[i];
        r->runs[i] = r->runs[j];
        r->runs[j] = run;
    }
    return fits;
}

/* Plays the runs from `first` up to `last`, and says whether they touch the target. */
static bool route_play(const route *r, mc_play *play, int32_t first, int32_t last)
{
    mc__task *task = r->search->task;
    for (int32_t i = first; i < last; i++) {
        mc_input input = mc__code_input(r->search, MC_RUN_CODE(r->runs[i]));
        for (int32_t tick = MC_RUN_TICKS(r->runs[i]); tick > 0 && !mc_play_over(play); tick--) {
            mc_events events;
            mc_play_tick(play, task->level, input, &events);
            task->budget.spent++;
            if (route_touches(task, play, &events, r->target))
                return true;
        }
    }
    return false;
}

/* Tries the route with `run` in place of the one at `index`, from the state before that. */
static bool route_try(route *r, const mc_play *before, int32_t index, uint32_t run)
{
    uint32_t old = r->runs[index];
    mc_play play = *before;
    r->runs[index] = run;
    if (run != old && route_play(r, &play, index, r->count))
        return true;
    r->runs[index] = old;
    return false;
}

/* Joins each twitch to the run before or after it, or drops it, wherever the route still works. */
static void route_tidy(route *r)
{
    mc__task *task = r->search->task;
    bool item = r->target >= task->goals && r->target < mc__route_target(task);
    int64_t until = task->budget.spent +
                    (item ? ROUTE_ITEM_EFFORT : ROUTE_GOAL_EFFORT / mc__max(task->goals, 1));
    mc_play play = task->start;
    for (int32_t i = 0; i < r->count && task->budget.spent < until; i++) {
        int32_t ticks = MC_RUN_TICKS(r->runs[i]);
        if (ticks <= ROUTE_TWITCH &&
            !(i > 0 && route_try(r, &play, i, MC_RUN(MC_RUN_CODE(r->runs[i - 1]), ticks))) &&
            !(i + 1 < r->count &&
              route_try(r, &play, i, MC_RUN(MC_RUN_CODE(r->runs[i + 1]), ticks))))
            route_try(r, &play, i, MC_RUN(i > 0 ? MC_RUN_CODE(r->runs[i - 1]) : 0, 0));
        route_play(r, &play, i, i + 1);
    }
}

/* A replay that says what it needs and what it shows. */
static mc_status route_label(const mc__task *task, mc_replay *replay, int32_t target,
                             const mc_actor *last)
{
    const mc_level *level = task->level;
    mc_status status = mc_replay_set_rules(replay, task->controller->tuning.rules);
    if (status == MC_OK && level->object_count[MC_OBJECT_PATROL] > 0)
        status = mc_replay_add_setting(replay, "level.patrols=no");
    if (status != MC_OK)
        return status;
    if (target < 0 || target == mc__route_target(task))
        return mc_replay_expect_at(replay, last->x, last->y);
    int32_t kind = target < task->goals ? MC_OBJECT_GOAL : MC_OBJECT_ITEM;
    return mc_replay_expect_object(
        replay, kind,
        level->objects[kind][target < task->goals ? target : target - task->goals].shown.name);
}

/* Writes the replay tick by tick as it is played, so that what is reported is what was checked. */
static mc_status route_write(const route *r, const mc__node *node, mc_replay *replay, bool *shown)
{
    mc__task *task = r->search->task;
    mc_play play = task->start;
    mc_status status = MC_OK;
    for (int32_t i = 0; i < r->count && status == MC_OK && !*shown; i++) {
        mc_input input = mc__code_input(r->search, MC_RUN_CODE(r->runs[i]));
        int32_t ticks = 0;
        for (; ticks < MC_RUN_TICKS(r->runs[i]) && !*shown; ticks++) {
            mc_events events;
            mc_play_tick(&play, task->level, input, &events);
            *shown = r->target >= 0 && route_touches(task, &play, &events, r->target);
        }
        task->budget.spent += ticks;
        status = ticks > 0 ? mc_replay_add_input(replay, input, ticks) : MC_OK;
    }
    if (r->target < 0)
        *shown = !mc_play_over(&play) && memcmp(&play.actor, node->core, MC_CORE_SIZE) == 0;
    return status == MC_OK ? route_label(task, replay, r->target, &play.actor) : status;
}

mc_status mc__route_make(mc__search *search, int32_t node, uint32_t macro, int32_t target,
                         mc_replay **out)
{
    const mc_allocator *allocator = &search->task->budget.allocator;
    route r = {.search = search, .target = target};
    bool shown = false;
    *out = NULL;
    mc_status status =
        route_gather(&r, node, macro) ? mc_replay_create(allocator, out) : MC_ERROR_MEMORY;
    if (status == MC_OK && target >= 0)
        route_tidy(&r);
    if (status == MC_OK)
        status = route_write(&r, mc__node_at(search, node), *out, &shown);
    mc__release(allocator, r.runs);
    if (status != MC_OK || !shown) {
        mc_replay_destroy(*out);
        *out = NULL;
    }
    /* A route too long for a replay is not shown, which is no failure. */
    return status == MC_ERROR_LIMIT ? MC_OK : status;
}

/* The steps of a replay up to `end`, as a replay of its own for `target`. */
static mc_status route_cut(const mc__task *task, const mc_replay *replay, mc_replay_cursor end,
                           const mc_play *play, int32_t target, mc_replay **out)
{
    mc_status status = mc_replay_create(&task->budget.allocator, out);
    for (int32_t i = 0; i <= end.step && status == MC_OK; i++) {
        const mc_replay_step *step = mc_replay_step_at(replay, i);
        int32_t ticks = i < end.step ? step->ticks : end.tick;
        status = ticks > 0 ? mc_replay_add_input(*out, step->input, ticks) : MC_OK;
    }
    return status == MC_OK ? route_label(task, *out, target, &play->actor) : status;
}

mc_status mc__route_adopt(mc__task *task, const mc_replay *replay, mc_replay **replays)
{
    mc_play play = task->start;
    mc_status status = MC_OK;
    const mc_replay_step *step;
    for (int32_t i = 0; (step = mc_replay_step_at(replay, i)) && step->kind == MC_STEP_INPUT; i++) {
        for (int32_t tick = 1; tick <= step->ticks && status == MC_OK && !mc_play_over(&play);
             tick++) {
            mc_events events;
            mc_play_tick(&play, task->level, step->input, &events);
            if (!(events.flags & (MC_EVENT_GOAL | MC_EVENT_ITEM)) &&
                !(events.touched & MC_ROUTE_CATEGORY))
                continue;
            for (int32_t target = 0;
                 target < mc__route_target(task) + task->routing && status == MC_OK; target++)
                if (!replays[target] && route_touches(task, &play, &events, target))
                    status = route_cut(task, replay, (mc_replay_cursor){i, tick}, &play, target,
                                       &replays[target]);
        }
    }
    return status;
}
