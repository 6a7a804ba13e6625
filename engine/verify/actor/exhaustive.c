#include "verify/actor/exhaustive.h"

#define EXHAUSTIVE_PIECE 1024

typedef struct exhaustive_frame {
    uint64_t hash;
    mc__actor_state state;
    uint16_t code; /**< that led here */
    uint16_t tries;
} exhaustive_frame;

static exhaustive_frame *exhaustive_frame_at(const mc__exhaustive *exhaustive, int32_t depth)
{
    return mc__pool_at(&exhaustive->stack, MC_POOL_FIRST + depth);
}

void mc__exhaustive_close(mc__exhaustive *exhaustive)
{
    mc__corridor_close(&exhaustive->corridor);
    mc__table_close(&exhaustive->tried);
    mc__pool_close(&exhaustive->stack);
}

void mc__exhaustive_restart(mc__exhaustive *exhaustive, mc__explorer *explorer)
{
    mc__corridor_close(&exhaustive->corridor);
    mc__table_close(&exhaustive->tried);
    exhaustive->depth = 0;
    for (int32_t i = 0; i < explorer->key_set_count; i++)
        explorer->key_sets[i].untried = MC_POOL_FIRST;
}

static void exhaustive_push(mc__exhaustive *exhaustive, mc__actor_state state, uint32_t code,
                            uint64_t hash)
{
    if (mc__pool_has_room(&exhaustive->stack, exhaustive->depth))
        *exhaustive_frame_at(exhaustive, exhaustive->depth++) =
            (exhaustive_frame){.hash = hash, .state = state, .code = (uint16_t)code};
}

/* Leaves the states on the stack to be tried another time. */
static void exhaustive_unwind(mc__exhaustive *exhaustive)
{
    for (; exhaustive->depth > 1; exhaustive->depth--)
        mc__table_forget(&exhaustive->tried,
                         exhaustive_frame_at(exhaustive, exhaustive->depth - 1)->hash);
    exhaustive->depth = 0;
}

void mc__exhaustive_pause(mc__exhaustive *exhaustive)
{
    exhaustive_unwind(exhaustive);
    mc__corridor_close(&exhaustive->corridor);
}

/* The next of the inputs that bring a transition about, counting `attempt` down through them. Those
 * that steering adds to are tried with each of `count` ways, of which `steering` is the one due. */
static bool exhaustive_transition_code(mc__explorer *explorer, const mc_actor *actor,
                                       int32_t attempt, int32_t count, uint32_t steering,
                                       uint32_t *code)
{
    if (actor->mode == MC_MODE_CLIMB) {
        *code = mc__way_buttons((mc_point){0, attempt ? 1 : -1});
        return attempt < 2;
    }
    bool walking = actor->mode == MC_MODE_WALK, held = actor->flags & MC_FLAG_JUMP_HELD;
    const mc__transition *const *rows =
        explorer->controller->transitions[walking ? MC_ON_GROUND : MC_CHOSEN_TURN];
    for (int32_t i = 0; rows[i]; i++) {
        /* In the air, the jump button has been tried already. */
        if (rows[i]->buttons & MC_JUMP && (held || !walking))
            continue;
        for (int32_t way = 0; way < mc__way_count(rows[i]); way++) {
            if (walking
                    ? !mc__transition_applies(rows[i], actor, explorer->controller, mc__way(way))
                    : !mc__can_turn(explorer, i, way))
                continue;
            *code = mc__transition_buttons(rows[i], mc__way(way)) | (rows[i]->aimed ? 0 : steering);
            if ((attempt -= rows[i]->aimed ? 1 : count) < 0)
                return true;
        }
    }
    return false;
}

/* Whether the jump button may be wanted again before the actor lands. */
static bool exhaustive_has_further_jumps(const mc_controller *controller)
{
    return controller->tuning.air_jumps > 0 ||
           mc__can(controller, MC_ABILITY_WALL_JUMP | MC_ABILITY_SWIMMING);
}

static bool exhaustive_can_jump(mc__explorer *explorer, const mc_actor *actor)
{
    bool can = !mc__is_flying(actor) || actor->mode == MC_MODE_SWIM ||
               mc__phase_can_jump(actor, explorer->controller, MC_WISH_PRESSED);
    const mc__transition *const *rows = explorer->controller->transitions[MC_CHOSEN_TURN];
    for (int32_t i = 0; rows[i] && !can; i++)
        for (int32_t way = 0; rows[i]->buttons & MC_JUMP && way < mc__way_count(rows[i]); way++)
            can |= mc__can_turn(explorer, i, way);
    return can;
}

/* The next input to try from a state, starting with the one that is held; false after the last. */
static bool exhaustive_next_code(mc__explorer *explorer, exhaustive_frame *frame,
                                 const mc_actor *actor, uint32_t *code)
{
    static const uint32_t ways[] = {MC_LEFT, MC_RIGHT, 0, MC_LEFT | MC_SLIGHTLY,
                                    MC_RIGHT | MC_SLIGHTLY};
    const mc_controller *controller = explorer->controller;
    /* An actor that starts at once cannot find a narrow gap without the stick. */
    int32_t count = explorer->speed_step > MC_ONE ? 5 : 3, first = 2;
    for (int32_t i = 0; i < count; i++)
        first = ways[i] == (frame->code & (MC_LEFT | MC_RIGHT | MC_SLIGHTLY)) ? i : first;
    /* The ways are tried in rounds: with the jump button as it had best be, then with it changed if
     * that makes a difference, and then for each transition. */
    bool held = actor->flags & MC_FLAG_JUMP_HELD, cuts = mc__phase_can_cut(actor, controller);
    bool swims = actor->mode == MC_MODE_SWIM, rising = mc__is_flying(actor) && actor->speed_y < 0;
    bool keeps = held && rising && (cuts || swims || !exhaustive_has_further_jumps(controller));
    if (frame->tries == count && !(actor->mode == MC_MODE_WALK || cuts || (swims && keeps) ||
                                   (!held && exhaustive_can_jump(explorer, actor))))
        frame->tries = (uint16_t)(2 * count);
    int32_t attempt = frame->tries++, round = attempt / count;
    uint32_t steering = ways[(first + attempt) % count];
    if (round >= 2)
        return exhaustive_transition_code(explorer, actor, attempt - 2 * count, count, steering,
                                          code);
    *code = steering | ((round == 0) == keeps ? MC_JUMP : 0);
    return true;
}

/* Plays the stack's inputs again through the runner, which keeps what they reach. */
static void exhaustive_take(mc__exhaustive *exhaustive, mc__explorer *explorer, int32_t node,
                            uint32_t last)
{
    int64_t gains = explorer->search.gains;
    mc__runner_start(&explorer->search, node);
    for (int32_t depth = 1; depth < exhaustive->depth; depth++)
        mc__explore_tick(explorer, exhaustive_frame_at(exhaustive, depth)->code);
    mc__explore_tick(explorer, last);
    mc__explorer_offer(explorer);
    if (explorer->search.gains == gains)
        return;
    /* The search goes on from the gain first, and comes back to the states on the way later. */
    exhaustive_unwind(exhaustive);
    exhaustive->wasted = 0;
}

/* As fine as the bound, and with further jumps it matters whether the button can be pressed anew.
 */
static uint64_t exhaustive_hash(const mc__explorer *explorer, int32_t key_set,
                                const mc_actor *actor)
{
    bool held =
        exhaustive_has_further_jumps(explorer->controller) && actor->flags & MC_FLAG_JUMP_HELD;
    return mc__mix(mc__phase_hash(actor) + held,
                   mc__explorer_hash(explorer, actor, 0, key_set, MC_FINE));
}

/* Tries one input from the state on top of the stack. */
static void exhaustive_try(mc__exhaustive *exhaustive, mc__explorer *explorer, int32_t index)
{
    mc__task *task = explorer->task;
    exhaustive_frame *frame = exhaustive_frame_at(exhaustive, exhaustive->depth - 1);
    const mc_actor *actor = &explorer->play.actor;
    int32_t set = frame->state.key_set;
    explorer->model.load(&explorer->model, &frame->state);
    uint32_t code;
    if (!exhaustive_next_code(explorer, frame, actor, &code)) {
        exhaustive->depth--;
        return;
    }
    bool going = explorer->model.step(&explorer->model, code);
    bool gain = explorer->got_key || mc__came_nearer(explorer) ||
                mc__touches_any(&explorer->model.touches, explorer->search.open);
    if (!gain && !going)
        return;
    gain |= mc__is_at_new_link(explorer);
    if (actor->mode == MC_MODE_WALK)
        gain |= !mc__bit_map_has(&explorer->key_sets[set].stood, mc__at(actor)) &&
                (mc__ridden_lift(task, actor) >= 0 ||
                 mc__corridor_wants_ground(&exhaustive->corridor, mc__at(actor)));
    else if (actor->mode == MC_MODE_CLIMB)
        gain |= !mc__has_climbed(explorer, set, mc__at(actor));
    else if (mc__is_held(actor))
        gain |= mc__explorer_lacks_node(explorer, actor, set);
    if (gain) {
        exhaustive_take(exhaustive, explorer, index, code);
    } else if (actor->mode == MC_MODE_WALK || actor->mode == MC_MODE_CLIMB) {
        /* Near a corridor, every way to run up to a jump becomes a node to start from. */
        if (exhaustive->depth == 1 && !(code & MC_JUMP) && mc__ridden_lift(task, actor) < 0) {
            mc__runner_start(&explorer->search, index);
            mc__explore_tick(explorer, code);
            mc__explorer_offer_as(explorer, MC_FINE);
        }
    } else if (mc__air_sets_have(&exhaustive->corridor.air, actor)) {
        uint64_t hash = exhaustive_hash(explorer, set, actor);
        if (mc__table_add(&exhaustive->tried, hash))
            exhaustive_push(exhaustive, mc__actor_state_of(actor, explorer->play.tick, set), code,
                            hash);
    }
}

/* Goes through the nodes of the corridor's set of keys. False after the last. */
static bool exhaustive_search(mc__exhaustive *exhaustive, mc__explorer *explorer)
{
    mc__task *task = explorer->task;
    int32_t which = exhaustive->corridor.key_set;
    for (int32_t done = 0;
         done < EXHAUSTIVE_PIECE && !mc__budget_is_overdue(&task->budget) &&
         !mc__search_has_work(&explorer->search, MC_RANK_PUT_OFF - 1) && !task->budget.exhausted;
         done++) {
        int32_t index = explorer->key_sets[which].untried;
        if (index == explorer->search.nodes.count)
            return false;
        const mc__node *node = mc__node_at(&explorer->search, index);
        if (exhaustive->depth == 0) {
            mc_actor actor = mc__node_actor(node);
            int32_t tile = mc__tile_of(task, mc__at(&actor));
            if (mc__node_state(node)->key_set == which && actor.mode != MC_MODE_HANG && tile >= 0 &&
                node->grain != MC_LEAP && exhaustive->corridor.tiles[tile] & MC_TILE_BY_CORRIDOR &&
                (node->grain < 0 || mc__ridden_lift(task, &actor) == node->grain))
                exhaustive_push(exhaustive, *mc__node_state(node),
                                mc__node_code(&explorer->search, node), 0);
            else
                explorer->key_sets[which].untried++;
            continue;
        }
        int64_t gains = explorer->search.gains;
        exhaustive_try(exhaustive, explorer, index);
        exhaustive->wasted += explorer->key_sets[which].gains != gains;
        explorer->key_sets[which].untried +=
            exhaustive->depth == 0 && explorer->search.gains == gains;
    }
    return true;
}

/* Starts a corridor for the set of keys with the most keys that has nodes left to try. */
static bool exhaustive_begin_corridor(mc__exhaustive *exhaustive, mc__explorer *explorer)
{
    int32_t which = -1;
    for (int32_t i = 0; i < explorer->key_set_count; i++) {
        mc__key_set *key_set = &explorer->key_sets[i];
        while (key_set->untried < explorer->search.nodes.count &&
               mc__node_state(mc__node_at(&explorer->search, key_set->untried))->key_set != i)
            key_set->untried++;
        if (key_set->untried < explorer->search.nodes.count && mc__explorer_needs(explorer, i) &&
            (which < 0 || key_set->key_count > explorer->key_sets[which].key_count))
            which = i;
    }
    if (which < 0)
        return false;
    exhaustive->began = explorer->task->budget.spent;
    exhaustive->wasted = 0;
    explorer->key_sets[which].gains = explorer->search.gains;
    exhaustive->building = mc__corridor_begin(&exhaustive->corridor, explorer, which,
                                              explorer->round == MC_ROUND_NEAR);
    if (!exhaustive->building) {
        mc__corridor_close(&exhaustive->corridor);
        explorer->key_sets[which].untried = explorer->search.nodes.count;
    }
    return true;
}

bool mc__exhaustive_advance(mc__exhaustive *exhaustive, mc__explorer *explorer)
{
    mc__task *task = explorer->task;
    if (!explorer->bound || !mc__can(task->controller, MC_ABILITY_FALL))
        return false;
    if (!exhaustive->stack.budget) {
        exhaustive->tried = (mc__table){.budget = &task->budget};
        if (!mc__pool_open(&exhaustive->stack, &task->budget, sizeof(exhaustive_frame)))
            return false;
    }
    if (!exhaustive->corridor.explorer)
        return exhaustive_begin_corridor(exhaustive, explorer);
    if (exhaustive->building) {
        exhaustive->building = mc__corridor_advance(&exhaustive->corridor);
        exhaustive->cost = task->budget.spent - exhaustive->began;
        return true;
    }
    /* A corridor is made anew once searching the old one has cost as much as that does. */
    if (exhaustive->wasted > exhaustive->cost || !exhaustive_search(exhaustive, explorer))
        mc__exhaustive_pause(exhaustive);
    return true;
}
