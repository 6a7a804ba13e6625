#include "verify/refine.h"

#define REFINE_PIECE 1024

typedef struct refine_frame {
    uint64_t key;
    uint8_t core[MC_CORE_SIZE];
    uint8_t code; /**< that led here */
    uint8_t tries;
} refine_frame;

static refine_frame *refine_frame_at(const mc__refine *refine, int32_t depth)
{
    return mc__pool_at(&refine->stack, MC_POOL_FIRST + depth);
}

void mc__refine_close(mc__refine *refine)
{
    mc__corridor_close(&refine->corridor);
    mc__table_close(&refine->tried);
    mc__pool_close(&refine->stack);
}

static void refine_push(mc__refine *refine, const mc_actor *actor, uint32_t code, uint64_t key)
{
    if (MC_POOL_FIRST + refine->depth == refine->stack.count &&
        mc__pool_add(&refine->stack) == MC_POOL_SINK)
        return;
    refine_frame *frame = refine_frame_at(refine, refine->depth++);
    *frame = (refine_frame){.key = key, .code = (uint8_t)code};
    memcpy(frame->core, actor, MC_CORE_SIZE);
}

/* Leaves the states on the stack to be tried another time. */
static void refine_unwind(mc__refine *refine)
{
    for (; refine->depth > 1; refine->depth--)
        mc__table_forget(&refine->tried, refine_frame_at(refine, refine->depth - 1)->key);
    refine->depth = 0;
}

/* The next input to try from a state, starting with the one that is held; false after the last. */
static bool refine_next_code(const mc__search *search, refine_frame *frame, const mc_actor *actor,
                             uint32_t *code)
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
static void refine_take(mc__refine *refine, mc__search *search, int32_t node, uint32_t last)
{
    int64_t gains = search->gains;
    mc__runner_start(search, node);
    for (int32_t depth = 1; depth < refine->depth; depth++)
        mc__runner_tick(search, refine_frame_at(refine, depth)->code);
    mc__runner_tick(search, last);
    mc__search_offer(search);
    if (search->gains == gains)
        return;
    /* The states on the way have more to give, but first the search goes on from what it has got.
     */
    refine_unwind(refine);
    refine->wasted = 0;
}

static bool refine_touched_wanted(const mc__search *search, int32_t layer, const mc_events *events)
{
    const mc__task *task = search->task;
    const mc_play *play = &search->runner.play;
    bool found =
        (play->goal >= 0 && mc__has_bit(search->open, play->goal)) ||
        (events->touched & MC_ROUTE_CATEGORY && mc__has_bit(search->open, mc__route_target(task)));
    for (int32_t word = 0; events->flags & MC_EVENT_ITEM && word < MC_ITEM_WORDS; word++) {
        uint32_t news = play->items[word] & ~search->layers[layer].items[word];
        found |= (news & task->keys[word]) != 0;
        for (; news; news &= news - 1)
            found |= mc__has_bit(search->open, task->goals + word * 32 + mc__lowest_bit(news));
    }
    return found;
}

static uint64_t refine_key(const mc__search *search, int32_t layer, const mc_actor *actor)
{
    const mc__task *task = search->task;
    uint64_t held = task->controller->tuning.air_jumps > 0 && actor->flags & MC_FLAG_JUMP_HELD;
    int32_t pace = mc__fine_pace(search, actor);
    uint64_t place = mc__position_key(actor, 0, 0);
    return mc__mix(mc__mix(mc__phase_key(actor), place),
                   ((uint64_t)layer * 2 + held) << 32 | (uint32_t)pace);
}

/* Tries one input from the state on top of the stack. */
static void refine_try(mc__refine *refine, mc__search *search, int32_t index)
{
    mc__task *task = search->task;
    const mc__node *node = mc__node_at(search, index);
    refine_frame *frame = refine_frame_at(refine, refine->depth - 1);
    mc_play *play = &search->runner.play;
    mc_actor *actor = &play->actor;
    mc__runner_start(search, index);
    memcpy(actor, frame->core, MC_CORE_SIZE);
    play->tick += (uint32_t)refine->depth - 1;
    uint32_t code;
    if (!refine_next_code(search, frame, actor, &code)) {
        refine->depth--;
        return;
    }
    mc_events events = {0};
    events.flags = mc_play_tick(play, task->level, mc__code_input(search, code),
                                task->routing ? &events : NULL);
    search->runner.items_changed = events.flags & MC_EVENT_ITEM;
    task->spent++;
    bool gain = refine_touched_wanted(search, node->layer, &events);
    if (!gain && mc_play_over(play))
        return;
    if (actor->mode == MC_MODE_WALK)
        gain |= !mc__plane_has(&search->layers[node->layer].stood, mc__runner_at(search)) &&
                (mc__ridden_mover(task, actor) >= 0 ||
                 mc__corridor_wants_ground(&refine->corridor, mc__runner_at(search)));
    else if (actor->mode == MC_MODE_HANG)
        gain |= mc__table_find(&search->keys, mc__search_key(search, play, node->layer, -1)) < 0;
    if (gain) {
        refine_take(refine, search, index, code);
    } else if (actor->mode == MC_MODE_WALK) {
        /* Near a corridor, every way to run up to a jump becomes a node to start from. */
        if (refine->depth == 1 && !(code & MC_JUMP) && mc__ridden_mover(task, actor) < 0) {
            mc__runner_start(search, index);
            mc__runner_tick(search, code);
            mc__search_offer_finely(search);
        }
    } else if (mc__corridor_contains(&refine->corridor, actor)) {
        uint64_t key = refine_key(search, node->layer, actor);
        if (mc__table_add(&refine->tried, key))
            refine_push(refine, actor, code, key);
    }
}

/* Goes through the nodes of the corridor's layer. False after the last. */
static bool refine_search(mc__refine *refine, mc__search *search)
{
    mc__task *task = search->task;
    int32_t which = refine->corridor.layer;
    for (int32_t done = 0; done < REFINE_PIECE && search->heap_count == 0 && !task->purse.empty;
         done++) {
        int32_t index = search->layers[which].refined;
        if (index == search->nodes.count)
            return false;
        const mc__node *node = mc__node_at(search, index);
        if (refine->depth == 0) {
            mc_actor actor = mc__node_actor(node);
            int32_t tile = mc__tile_of(task, actor.x, actor.y);
            if (node->layer == which && actor.mode != MC_MODE_HANG && tile >= 0 &&
                refine->corridor.tiles[tile] & MC_TILE_BY_CORRIDOR &&
                (node->watch < 0 || mc__ridden_mover(task, &actor) == node->watch))
                refine_push(refine, &actor, node->code, 0);
            else
                search->layers[which].refined++;
            continue;
        }
        int64_t gains = search->gains;
        refine_try(refine, search, index);
        refine->wasted += search->layers[which].gains != gains;
        search->layers[which].refined += refine->depth == 0 && search->gains == gains;
    }
    return true;
}

/* Starts a corridor for the layer with the most keys that has nodes left to try. */
static bool refine_begin_corridor(mc__refine *refine, mc__search *search)
{
    int32_t which = -1;
    for (int32_t i = 0; i < search->layer_count; i++) {
        mc__layer *layer = &search->layers[i];
        while (layer->refined < search->nodes.count &&
               mc__node_at(search, layer->refined)->layer != i)
            layer->refined++;
        if (layer->refined < search->nodes.count && mc__search_minds(search, i) &&
            (which < 0 || layer->key_count > search->layers[which].key_count))
            which = i;
    }
    if (which < 0 && refine->far)
        return false;
    if (which < 0) {
        refine->far = true;
        mc__table_close(&refine->tried);
        for (int32_t i = 0; i < search->layer_count; i++)
            search->layers[i].refined = MC_POOL_FIRST;
        return true;
    }
    refine->began = search->task->spent;
    refine->wasted = 0;
    search->layers[which].gains = search->gains;
    refine->building = mc__corridor_begin(&refine->corridor, search, which, !refine->far);
    if (!refine->building) {
        mc__corridor_close(&refine->corridor);
        search->layers[which].refined = search->nodes.count;
    }
    return true;
}

bool mc__refine_advance(mc__refine *refine, mc__search *search)
{
    mc__task *task = search->task;
    if (!search->bound || !task->style->flight)
        return false;
    if (!refine->stack.purse) {
        refine->tried = (mc__table){.purse = &task->purse};
        if (!mc__pool_open(&refine->stack, &task->purse, sizeof(refine_frame)))
            return false;
    }
    if (!refine->corridor.search)
        return refine_begin_corridor(refine, search);
    if (refine->building) {
        refine->building = mc__corridor_advance(&refine->corridor);
        refine->cost = task->spent - refine->began;
        return true;
    }
    /* A corridor is made anew once searching the old one has cost as much as that does. */
    if (refine->wasted > refine->cost || !refine_search(refine, search)) {
        refine_unwind(refine);
        mc__corridor_close(&refine->corridor);
    }
    return true;
}
