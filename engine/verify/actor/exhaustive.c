#include "verify/actor/exhaustive.h"

#define EXHAUSTIVE_PIECE 1024

typedef struct exhaustive_frame {
    uint64_t key;
    uint8_t core[MC_CORE_SIZE];
    uint8_t code; /**< that led here */
    uint8_t tries;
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

static void exhaustive_push(mc__exhaustive *exhaustive, const mc_actor *actor, uint32_t code,
                            uint64_t key)
{
    if (MC_POOL_FIRST + exhaustive->depth == exhaustive->stack.count &&
        mc__pool_add(&exhaustive->stack) == MC_POOL_SINK)
        return;
    exhaustive_frame *frame = exhaustive_frame_at(exhaustive, exhaustive->depth++);
    *frame = (exhaustive_frame){.key = key, .code = (uint8_t)code};
    memcpy(frame->core, actor, MC_CORE_SIZE);
}

/* Leaves the states on the stack to be tried another time. */
static void exhaustive_unwind(mc__exhaustive *exhaustive)
{
    for (; exhaustive->depth > 1; exhaustive->depth--)
        mc__table_forget(&exhaustive->tried,
                         exhaustive_frame_at(exhaustive, exhaustive->depth - 1)->key);
    exhaustive->depth = 0;
}

/* The next input to try from a state, starting with the one that is held; false after the last. */
static bool exhaustive_next_code(const mc__search *search, exhaustive_frame *frame,
                                 const mc_actor *actor, uint32_t *code)
{
    static const uint32_t ways[] = {MC_LEFT, MC_RIGHT, 0, MC_LEFT | MC_CREEP, MC_RIGHT | MC_CREEP};
    const mc_controller *controller = search->task->controller;
    /* An actor that starts at once cannot find a narrow gap without the stick. */
    int32_t count = search->speed_step > MC_ONE ? 5 : 3, first = 2, attempt = frame->tries++;
    for (int32_t i = 0; i < count; i++)
        first = ways[i] == (frame->code & ~(MC_JUMP | MC_DOWN | MC_UP)) ? i : first;
    bool held = actor->flags & MC_FLAG_JUMP_HELD, rising = actor->mode == MC_MODE_JUMP;
    bool cuts =
        rising && actor->flags & MC_FLAG_CUTTABLE && -actor->speed_y > controller->cut_speed;
    bool jumps = !held && (actor->mode == MC_MODE_WALK || actor->coyote > 0 ||
                           actor->air_jumps < controller->tuning.air_jumps);
    int32_t rounds = 1 + (cuts || jumps) + (actor->mode == MC_MODE_WALK);
    bool keeps = held && rising && (cuts || controller->tuning.air_jumps == 0);
    *code = ways[(first + attempt) % count];
    *code |= attempt / count == 2              ? MC_JUMP | MC_DOWN
             : (attempt / count == 0) == keeps ? MC_JUMP
                                               : 0;
    return attempt < count * rounds;
}

/* Plays the stack's inputs again through the runner, which keeps what they reach. */
static void exhaustive_take(mc__exhaustive *exhaustive, mc__search *search, int32_t node,
                            uint32_t last)
{
    int64_t gains = search->gains;
    mc__runner_start(search, node);
    for (int32_t depth = 1; depth < exhaustive->depth; depth++)
        mc__runner_tick(search, exhaustive_frame_at(exhaustive, depth)->code);
    mc__runner_tick(search, last);
    mc__search_offer(search);
    if (search->gains == gains)
        return;
    /* The states on the way have more to give, but first the search goes on from what it has got.
     */
    exhaustive_unwind(exhaustive);
    exhaustive->wasted = 0;
}

static bool exhaustive_touched_wanted(const mc__search *search, int32_t key_set,
                                      const mc_events *events)
{
    const mc__task *task = search->task;
    const mc_play *play = &search->runner.play;
    bool found =
        (play->goal >= 0 && mc__has_bit(search->open, play->goal)) ||
        (events->touched & MC_ROUTE_CATEGORY && mc__has_bit(search->open, mc__route_target(task)));
    for (int32_t word = 0; events->flags & MC_EVENT_ITEM && word < MC_ITEM_WORDS; word++) {
        uint32_t news = play->items[word] & ~search->key_sets[key_set].items[word];
        found |= (news & task->keys[word]) != 0;
        for (; news; news &= news - 1)
            found |= mc__has_bit(search->open, task->goals + word * 32 + mc__lowest_bit(news));
    }
    return found;
}

static uint64_t exhaustive_key(const mc__search *search, int32_t key_set, const mc_actor *actor)
{
    const mc__task *task = search->task;
    uint64_t held = task->controller->tuning.air_jumps > 0 && actor->flags & MC_FLAG_JUMP_HELD;
    int32_t pace = mc__fine_pace(search, actor);
    uint64_t place = mc__position_hash(actor, 0, 0);
    return mc__mix(mc__mix(mc__phase_hash(actor), place),
                   ((uint64_t)key_set * 2 + held) << 32 | (uint32_t)pace);
}

/* Tries one input from the state on top of the stack. */
static void exhaustive_try(mc__exhaustive *exhaustive, mc__search *search, int32_t index)
{
    mc__task *task = search->task;
    const mc__node *node = mc__node_at(search, index);
    exhaustive_frame *frame = exhaustive_frame_at(exhaustive, exhaustive->depth - 1);
    mc_play *play = &search->runner.play;
    mc_actor *actor = &play->actor;
    mc__runner_start(search, index);
    memcpy(actor, frame->core, MC_CORE_SIZE);
    play->tick += (uint32_t)exhaustive->depth - 1;
    uint32_t code;
    if (!exhaustive_next_code(search, frame, actor, &code)) {
        exhaustive->depth--;
        return;
    }
    mc_events events = {0};
    events.flags = mc_play_tick(play, task->level, mc__code_input(search, code),
                                task->routing ? &events : NULL);
    search->runner.items_changed = events.flags & MC_EVENT_ITEM;
    task->budget.spent++;
    bool gain = exhaustive_touched_wanted(search, node->key_set, &events);
    if (!gain && mc_play_over(play))
        return;
    if (actor->mode == MC_MODE_WALK)
        gain |= !mc__bit_map_has(&search->key_sets[node->key_set].stood, mc__runner_at(search)) &&
                (mc__ridden_lift(task, actor) >= 0 ||
                 mc__corridor_wants_ground(&exhaustive->corridor, mc__runner_at(search)));
    else if (actor->mode == MC_MODE_HANG)
        gain |= mc__table_find(&search->keys, mc__search_key(search, play, node->key_set, -1)) < 0;
    if (gain) {
        exhaustive_take(exhaustive, search, index, code);
    } else if (actor->mode == MC_MODE_WALK) {
        /* Near a corridor, every way to run up to a jump becomes a node to start from. */
        if (exhaustive->depth == 1 && !(code & MC_JUMP) && mc__ridden_lift(task, actor) < 0) {
            mc__runner_start(search, index);
            mc__runner_tick(search, code);
            mc__search_offer_finely(search);
        }
    } else if (mc__corridor_contains(&exhaustive->corridor, actor)) {
        uint64_t key = exhaustive_key(search, node->key_set, actor);
        if (mc__table_add(&exhaustive->tried, key))
            exhaustive_push(exhaustive, actor, code, key);
    }
}

/* Goes through the nodes of the corridor's key_set. False after the last. */
static bool exhaustive_search(mc__exhaustive *exhaustive, mc__search *search)
{
    mc__task *task = search->task;
    int32_t which = exhaustive->corridor.key_set;
    for (int32_t done = 0;
         done < EXHAUSTIVE_PIECE && search->heap_count == 0 && !task->budget.exhausted; done++) {
        int32_t index = search->key_sets[which].refined;
        if (index == search->nodes.count)
            return false;
        const mc__node *node = mc__node_at(search, index);
        if (exhaustive->depth == 0) {
            mc_actor actor = mc__node_actor(node);
            int32_t tile = mc__tile_of(task, actor.x, actor.y);
            if (node->key_set == which && actor.mode != MC_MODE_HANG && tile >= 0 &&
                exhaustive->corridor.tiles[tile] & MC_TILE_BY_CORRIDOR &&
                (node->watch < 0 || mc__ridden_lift(task, &actor) == node->watch))
                exhaustive_push(exhaustive, &actor, node->code, 0);
            else
                search->key_sets[which].refined++;
            continue;
        }
        int64_t gains = search->gains;
        exhaustive_try(exhaustive, search, index);
        exhaustive->wasted += search->key_sets[which].gains != gains;
        search->key_sets[which].refined += exhaustive->depth == 0 && search->gains == gains;
    }
    return true;
}

/* Starts a corridor for the key_set with the most keys that has nodes left to try. */
static bool exhaustive_begin_corridor(mc__exhaustive *exhaustive, mc__search *search)
{
    int32_t which = -1;
    for (int32_t i = 0; i < search->key_set_count; i++) {
        mc__key_set *key_set = &search->key_sets[i];
        while (key_set->refined < search->nodes.count &&
               mc__node_at(search, key_set->refined)->key_set != i)
            key_set->refined++;
        if (key_set->refined < search->nodes.count && mc__search_minds(search, i) &&
            (which < 0 || key_set->key_count > search->key_sets[which].key_count))
            which = i;
    }
    if (which < 0 && exhaustive->far)
        return false;
    if (which < 0) {
        exhaustive->far = true;
        mc__table_close(&exhaustive->tried);
        for (int32_t i = 0; i < search->key_set_count; i++)
            search->key_sets[i].refined = MC_POOL_FIRST;
        return true;
    }
    exhaustive->began = search->task->budget.spent;
    exhaustive->wasted = 0;
    search->key_sets[which].gains = search->gains;
    exhaustive->building =
        mc__corridor_begin(&exhaustive->corridor, search, which, !exhaustive->far);
    if (!exhaustive->building) {
        mc__corridor_close(&exhaustive->corridor);
        search->key_sets[which].refined = search->nodes.count;
    }
    return true;
}

bool mc__exhaustive_advance(mc__exhaustive *exhaustive, mc__search *search)
{
    mc__task *task = search->task;
    if (!search->bound || !task->style->flight)
        return false;
    if (!exhaustive->stack.budget) {
        exhaustive->tried = (mc__table){.budget = &task->budget};
        if (!mc__pool_open(&exhaustive->stack, &task->budget, sizeof(exhaustive_frame)))
            return false;
    }
    if (!exhaustive->corridor.search)
        return exhaustive_begin_corridor(exhaustive, search);
    if (exhaustive->building) {
        exhaustive->building = mc__corridor_advance(&exhaustive->corridor);
        exhaustive->cost = task->budget.spent - exhaustive->began;
        return true;
    }
    /* A corridor is made anew once searching the old one has cost as much as that does. */
    if (exhaustive->wasted > exhaustive->cost || !exhaustive_search(exhaustive, search)) {
        exhaustive_unwind(exhaustive);
        mc__corridor_close(&exhaustive->corridor);
    }
    return true;
}
