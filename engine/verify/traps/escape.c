#include "verify/traps/escape.h"

/* Ticks to come to rest, with the feeblest tuning. */
#define ESCAPE_PATIENCE 8192

/* In the air, slight pushes of the stick bring the actor to any part of its pixel, give or take the
 * least speed that they make. A way that holds from both ends of that holds from all between. */
#define ESCAPE_PART (MC_ONE / 16 + 1)
#define ESCAPE_LEEWAY (4 * MC_MAX_BOUND_RUN)

void mc__escape_begin(mc__escape *escape, mc__havens *havens, const mc__loop *from)
{
    mc__task *task = havens->bound->task;
    escape->havens = havens;
    escape->from = *from;
    escape->stroll.task = task;
    escape->start = task->start;
    escape->start.actor = from->actor;
    escape->start.actor.remainder_x = from->airborne ? ESCAPE_PART : from->actor.remainder_x;
    escape->start.tick = from->tick;
    memcpy(escape->start.items, from->items, sizeof from->items);
    escape->node = MC_POOL_FIRST;
    escape->found = false;
    memset(&escape->explorer, 0, sizeof escape->explorer);
    escape->stages = (mc__stages){0};
    mc__explorer_begin(&escape->explorer, task, havens->bound, mc__try_scripted_moves);
    escape->explorer.start = &escape->start;
    escape->explorer.judges_floor = false;
    escape->explorer.thorough = true;
    mc__explore(&escape->explorer, NULL);
    task->budget.spent += 64 + task->tile_count / 64;
}

void mc__escape_close(mc__escape *escape)
{
    mc__stages_close(&escape->stages);
    mc__explorer_close(&escape->explorer);
}

/* Plays a tick, and mixes where it ends into `path`. */
static void escape_tick(mc__escape *escape, mc_input input, uint64_t *path)
{
    const mc_actor *actor = &escape->stroll.play.actor;
    mc_actor before = *actor;
    mc__stroll_tick(&escape->stroll, input);
    *path = mc__mix(*path, mc__position_hash(actor, 0, 0) ^ mc__phase_hash(actor));
    *path = mc__mix(*path, (uint32_t)actor->speed_x);
    if (before.mode == MC_MODE_WALK && actor->mode != MC_MODE_WALK &&
        escape->take_off_count < MC_ESCAPE_TAKE_OFFS)
        escape->take_offs[escape->take_off_count++] = mc__at(&before);
}

/* Lets go of the buttons, and says whether the actor then gets out or comes to rest in a haven. */
static bool escape_let_go(mc__escape *escape, uint64_t *path, bool *dependent)
{
    const mc_play *play = &escape->stroll.play;
    for (int32_t tick = 0; tick < ESCAPE_PATIENCE && play->actor.mode == MC_MODE_WALK; tick++) {
        mc_actor before = play->actor;
        escape_tick(escape, (mc_input){0}, path);
        if (mc_play_over(play))
            break;
        /* With no speed of its own, it is now as it will stay, or something carries it. */
        if (before.speed_x == 0 && before.speed_y == 0 && before.jump_buffer == 0)
            return play->actor.mode == MC_MODE_WALK &&
                   mc__same_point(mc__at(&before), mc__at(&play->actor)) &&
                   mc__havens_shelter(escape->havens, play->items, mc__at(&before), dependent);
    }
    return mc_play_over(play);
}

/* Plays a route from the start, `offset` aside within its pixel. Says whether it is a way out. */
static bool escape_play(mc__escape *escape, const mc__run_list *route, mc_fixed offset,
                        uint64_t *path)
{
    mc__stroll *stroll = &escape->stroll;
    const mc__model *model = &escape->explorer.model;
    mc__stroll_start(stroll, &escape->start.actor, escape->start.tick, escape->start.items);
    stroll->depends = escape->havens->current->depends;
    stroll->play.actor.remainder_x += offset;
    stroll->period = escape->from.period;
    escape->take_off_count = 0;
    *path = 0;
    for (int32_t i = 0; i < route->count; i++)
        for (int32_t tick = 0; tick < route->runs[i].ticks; tick++)
            escape_tick(escape, model->input(model, route->runs[i].code), path);
    bool out = mc_play_over(&stroll->play) || escape_let_go(escape, path, &stroll->dependent);
    escape->sure = !stroll->dependent;
    return out && (!escape->from.drifts || stroll->period == escape->from.period);
}

static bool escape_by(mc__escape *escape, int32_t node, uint32_t macro)
{
    mc__run_list route = {0};
    mc_fixed leeway = escape->from.airborne ? ESCAPE_LEEWAY : 0;
    uint64_t paths[2];
    escape->found =
        mc__search_route(&escape->explorer.search, node, macro, &route) &&
        escape_play(escape, &route, leeway, &paths[0]) &&
        (!leeway || (escape_play(escape, &route, -leeway, &paths[1]) && paths[0] == paths[1]));
    mc__release(&escape->stroll.task->budget.allocator, route.runs);
    return escape->found;
}

/* Whether a node is on safe ground and can stop there. */
static bool escape_may_end_at(mc__escape *escape, const mc__node *node)
{
    const mc__actor_state *state = mc__node_state(node);
    const uint32_t *items = escape->explorer.key_sets[state->key_set].items;
    mc_actor actor = mc__state_actor(state);
    uint32_t unused[MC_ITEM_WORDS] = {0};
    uint64_t path = 0;
    if (actor.mode != MC_MODE_WALK ||
        !mc__havens_shelter(escape->havens, items, mc__at(&actor), NULL))
        return false;
    mc__stroll_start(&escape->stroll, &actor, state->tick, items);
    escape->stroll.depends = unused;
    bool out = escape_let_go(escape, &path, NULL);
    escape->stroll.depends = NULL;
    return out;
}

bool mc__escape_advance(mc__escape *escape)
{
    mc__explorer *explorer = &escape->explorer;
    if (explorer->task->budget.exhausted)
        return false;
    bool more = mc__stages_advance(&escape->stages, explorer) ||
                mc__stages_widen(&escape->stages, explorer);
    if (explorer->end.found && escape_by(escape, explorer->end.node, explorer->end.macro))
        return false;
    explorer->end.found = false;
    for (; escape->node < explorer->search.nodes.count; escape->node++)
        if (escape_may_end_at(escape, mc__node_at(&explorer->search, escape->node)) &&
            escape_by(escape, escape->node, 0))
            return false;
    return more;
}
