/* What the explorer makes of the states that it plays: nodes, places and floor. */
#include "verify/actor/explorer.h"

#include "verify/actor/lacking.h"

/* A state is told apart by the beats of at most this many lifts near it. */
#define EXPLORER_LIFTS 4
/* Ticks to wait for an impulse at the start to fade, since no node holds one. */
#define EXPLORER_PATIENCE 600

void mc__explorer_stand(mc__explorer *explorer, int32_t key_set, mc_point at)
{
    if (mc__tile_of(explorer->task, at) < 0 ||
        !mc__bit_map_add(&explorer->key_sets[key_set].stood, at))
        return;
    explorer->search.gains++;
    int32_t ridden = mc__ridden_lift(explorer->task, &explorer->play.actor);
    explorer->gains_on_lifts +=
        ridden >= 0 && mc__has_bit(explorer->key_sets[key_set].lifts_ridden, ridden);
    if (mc__bit_map_add(&explorer->stood, at))
        explorer->floor_left -= mc__bit_map_has(&explorer->wanted, at);
}

static int32_t explorer_place_of_origin(const mc__explorer *explorer)
{
    return mc__node_at(&explorer->search, explorer->search.runner.origin)->note;
}

static mc__witness explorer_way_here(mc__explorer *explorer)
{
    return (mc__witness){.found = true,
                         .node = explorer->search.runner.origin,
                         .macro = mc__runner_macro(&explorer->search)};
}

bool mc__explore_tick(mc__explorer *explorer, uint32_t code)
{
    bool going = mc__runner_tick(&explorer->search, code);
    if (going && explorer->play.actor.mode == MC_MODE_WALK && !explorer->items_changed)
        mc__explorer_stand(explorer, explorer->key_set, mc__at(&explorer->play.actor));
    if (going && explorer->play.actor.mode == MC_MODE_CLIMB && explorer->key_set >= 0)
        explorer->search.gains += mc__table_add(
            &explorer->launches, mc__launch_key(explorer->key_set, mc__at(&explorer->play.actor),
                                                MC_LAUNCH_SHIFT, MC_LAUNCH_CLIMBED));
    if (mc__came_nearer(explorer)) {
        explorer->aim->way = explorer_way_here(explorer);
        explorer->aim->best = explorer->aim->last;
        explorer->search.gains++;
    }
    if (going && mc__is_at_new_link(explorer))
        return mc__follow_new_link(explorer);
    if (!explorer->end.found && mc_play_over(&explorer->play))
        explorer->end = explorer_way_here(explorer);
    if (explorer->places && mc_play_over(&explorer->play))
        mc__places_open(explorer->places, explorer_place_of_origin(explorer),
                        explorer->play.goal >= 0 ? MC_WAY_GOAL : MC_WAY_DEATH);
    return going;
}

static int32_t explorer_find_place(const mc__explorer *explorer, int32_t key_set, int32_t node)
{
    const mc_actor *actor = &explorer->play.actor;
    bool grounded = actor->mode == MC_MODE_WALK && mc__ridden_lift(explorer->task, actor) < 0;
    int32_t shift = explorer->task->style->merge_shift;
    uint64_t kind = (uint64_t)key_set << 32 | (grounded ? 0 : 1U + actor->mode);
    uint64_t hash = mc__mix(mc__mix(0, mc__position_hash(actor, shift, shift)), kind);
    return mc__places_find(explorer->places, hash, node);
}

static bool explorer_put(mc__explorer *explorer, const mc__actor_state *state, int32_t grain)
{
    /* More keys go first, and then those that need no further move. */
    int32_t rank =
        mc__max(MC_RANK_FURTHER / 2 - 2 - explorer->key_sets[state->key_set].key_count, 0);
    rank =
        grain >= 0 || grain == MC_LEAP ? MC_RANK_FURTHER + rank : 2 * rank + (grain <= MC_CHANCE);
    mc__arrival arrival =
        mc__search_put(&explorer->search, state, grain, grain == MC_FINE ? MC_UNRANKED : rank);
    if (explorer->places && arrival.node) {
        mc__node *node = mc__node_at(&explorer->search, arrival.node);
        if (arrival.is_new)
            node->note = explorer_find_place(explorer, state->key_set, arrival.node);
        mc__places_link(explorer->places, explorer_place_of_origin(explorer), node->note);
    }
    return arrival.taken;
}

bool mc__explorer_offer(mc__explorer *explorer)
{
    const mc__task *task = explorer->task;
    mc__actor_state state;
    if (!explorer->model.save(&explorer->model, &state))
        return false;
    if (explorer->play.actor.mode == MC_MODE_WALK)
        mc__explorer_stand(explorer, state.key_set, mc__at(&explorer->play.actor));
    explorer->task->budget.work += 2 * (int64_t)task->lift_count;
    int32_t ridden = mc__ridden_lift(task, &explorer->play.actor);
    if (ridden >= 0)
        mc__set_bit(explorer->key_sets[state.key_set].lifts_ridden, ridden);
    bool taken = explorer_put(explorer, &state, ridden < 0 ? MC_COARSE : ridden);
    for (int32_t i = 0, near = 0; i < task->lift_count && near < EXPLORER_LIFTS; i++) {
        /* For a rider, every lift counts that its own passes on the way. It can then stay on for
         * several trips, until the two meet. */
        mc_rect range = task->lifts[i].range;
        if (i != ridden && (ridden < 0 ? mc__rect_holds(range, mc__at(&explorer->play.actor))
                                       : mc__rects_meet(range, task->lifts[ridden].zone))) {
            taken |= explorer_put(explorer, &state, i);
            near++;
        }
    }
    return taken;
}

void mc__explorer_offer_as(mc__explorer *explorer, int32_t grain)
{
    mc__actor_state state;
    if (explorer->model.save(&explorer->model, &state))
        explorer_put(explorer, &state, grain);
}

int32_t mc__explorer_keep(mc__explorer *explorer)
{
    mc__actor_state state;
    int32_t node = explorer->model.save(&explorer->model, &state)
                       ? mc__search_keep(&explorer->search, &state, MC_COARSE)
                       : 0;
    if (node)
        mc__node_at(&explorer->search, node)->note = explorer_place_of_origin(explorer);
    return node;
}

void mc__explore(mc__explorer *explorer, mc__places *places)
{
    mc__task *task = explorer->task;
    explorer->places = places;
    explorer->launches = (mc__table){.budget = &task->budget};
    if (!mc__search_begin(&explorer->search, &explorer->model, &task->budget) ||
        !mc__bit_map_open(&explorer->stood, task) || !mc__bit_map_open(&explorer->wanted, task))
        return;
    mc__list_lacking(explorer);
    mc__runner_start(&explorer->search, 0);
    const mc_actor *actor = &explorer->play.actor;
    for (int32_t tick = 0; tick < EXPLORER_PATIENCE && (actor->push_x || actor->push_y); tick++)
        mc__explore_tick(explorer, 0);
    mc__explorer_offer(explorer);
}

void mc__explorer_close(mc__explorer *explorer)
{
    if (!explorer->task)
        return;
    explorer->contradicted = mc__explorer_is_contradicted(explorer);
    explorer->due = NULL;
    for (int32_t i = 0; i < explorer->key_set_count; i++) {
        mc__tile_map_close(&explorer->key_sets[i].stood);
        mc__tile_map_close(&explorer->key_sets[i].walked);
        mc__budget_give(&explorer->task->budget, explorer->key_sets[i].complete);
    }
    mc__release(&explorer->task->budget.allocator, explorer->key_sets);
    mc__table_close(&explorer->launches);
    mc__tile_map_close(&explorer->stood);
    mc__tile_map_close(&explorer->wanted);
    mc__search_close(&explorer->search);
    explorer->task = NULL;
}
