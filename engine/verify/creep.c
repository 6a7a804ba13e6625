#include "verify/creep.h"

#define CREEP_PIECE 1024
/* Ticks to come to rest, or to go one pixel, with the feeblest tuning. */
#define CREEP_PATIENCE 8192

typedef struct creep_step {
    mc_point at;
    int32_t from; /**< the step before; for the first, its node */
    int16_t layer;
    int8_t way; /**< an index of creep_ways; -1 for the first */
} creep_step;

static const struct {
    mc_point direction;
    uint32_t button;
} creep_ways[] = {{{-1, 0}, MC_LEFT}, {{1, 0}, MC_RIGHT}, {{0, -1}, MC_UP}, {{0, 1}, MC_DOWN}};

static creep_step *creep_step_at(const mc__creep *creep, int32_t index)
{
    return mc__pool_at(&creep->steps, index);
}

void mc__creep_close(mc__creep *creep)
{
    mc__pool_close(&creep->steps);
}

/* Lets go of the buttons until the actor stands still. False if it leaves the ground first. */
static bool creep_stop(mc__search *search)
{
    const mc_actor *actor = &search->runner.play.actor;
    for (int32_t tick = 0; actor->mode == MC_MODE_WALK && tick < CREEP_PATIENCE; tick++) {
        if (actor->speed_x == 0 && actor->speed_y == 0 && actor->jump_buffer == 0)
            return true;
        if (!mc__runner_tick(search, 0))
            return false;
    }
    return false;
}

static void creep_start_at_node(mc__creep *creep, mc__search *search, int32_t index)
{
    mc__task *task = search->task;
    const mc__node *node = mc__node_at(search, index);
    mc__layer *layer = &search->layers[node->layer];
    mc_actor actor = mc__node_actor(node);
    task->spent++;
    if (actor.mode != MC_MODE_WALK || !node->expanded || !mc__search_minds(search, node->layer) ||
        mc__ridden_mover(task, &actor) >= 0)
        return;
    if (!layer->crept.index && !mc__plane_open(&layer->crept, task)) {
        mc__sheet_close(&layer->crept);
        return;
    }
    mc__space *space = mc__space_for(task, layer->items);
    if (!space || mc__plane_has(&layer->crept, (mc_point){actor.x, actor.y}))
        return;
    mc__runner_start(search, index);
    if (!creep_stop(search) || search->runner.flags & MC_EVENT_ITEM)
        return;
    mc_point at = mc__runner_at(search);
    if (mc__tile_of(task, at.x, at.y) < 0 || mc__plane_has(&layer->crept, at) ||
        !task->style->stands(mc__space_aim(space, at), at))
        return;
    int32_t rest = search->runner.run_count ? mc__search_keep(search) : index;
    if (!rest || mc__node_at(search, rest)->layer != node->layer)
        return;
    mc__plane_add(&search->layers[node->layer].crept, at);
    mc__search_stand(search, node->layer, at);
    *creep_step_at(creep, mc__pool_add(&creep->steps)) = (creep_step){at, rest, node->layer, -1};
}

static bool creep_play_step(mc__search *search, int32_t way)
{
    uint32_t code = MC_CREEP | creep_ways[way].button;
    if (search->runner.code != code && !creep_stop(search))
        return false;
    mc_point from = mc__runner_at(search);
    for (int32_t tick = 0; tick < CREEP_PATIENCE; tick++) {
        if (!mc__runner_tick(search, code) || search->runner.flags & MC_EVENT_HIT_WALL)
            return false;
        mc_point at = mc__runner_at(search);
        if (at.x != from.x || at.y != from.y)
            return true;
    }
    return false;
}

/* Plays the steps that lead to `last` and one more, and offers the result. The chain of steps is
 * turned round to be played, and turned back on the way. */
static void creep_play(mc__creep *creep, mc__search *search, int32_t last, int32_t way)
{
    int32_t next = 0, index = last;
    while (creep_step_at(creep, index)->way >= 0) {
        creep_step *step = creep_step_at(creep, index);
        int32_t before = step->from;
        step->from = next;
        next = index;
        index = before;
    }
    mc__runner_start(search, creep_step_at(creep, index)->from);
    bool going = true;
    while (next) {
        creep_step *step = creep_step_at(creep, next);
        int32_t after = step->from;
        going = going && creep_play_step(search, step->way);
        step->from = index;
        index = next;
        next = after;
    }
    if (going && creep_play_step(search, way)) {
        if (!creep_stop(search) && mc_play_over(&search->runner.play))
            return;
        mc__search_offer(search);
    }
}

/* Whether the step just probed has touched something that the search lacks: a target, or a key. */
static bool creep_found_target(const mc__search *search, mc__space *space, const mc__layer *layer,
                               bool *key)
{
    const mc__task *task = search->task;
    bool found = false;
    for (int32_t i = mc__space_touches(space) - 1; i >= 0; i--) {
        int32_t target = space->touches[i], item = target - task->goals;
        found |= mc__has_bit(search->open, target);
        *key |= item >= 0 && item < task->items && mc__has_bit(task->keys, item) &&
                !mc__has_bit(layer->items, item);
    }
    return found || *key;
}

static bool creep_has_node(mc__search *search, int32_t layer, mc_point at)
{
    mc_play *play = &search->runner.play;
    play->actor = (mc_actor){.x = at.x, .y = at.y};
    return mc__table_find(&search->keys, mc__search_key(search, play, layer, -1)) >= 0;
}

static void creep_go_on(mc__creep *creep, mc__search *search, mc__space *space, int32_t index,
                        int32_t way)
{
    mc__task *task = search->task;
    creep_step step = *creep_step_at(creep, index);
    mc__layer *layer = &search->layers[step.layer];
    mc_point at = step.at, direction = creep_ways[way].direction;
    if (!task->style->flight &&
        mc__plane_has(&layer->crept, (mc_point){at.x + direction.x, at.y + direction.y}))
        return;
    mc__probe *probe = mc__space_aim(space, at);
    mc__footing footing = task->style->step(probe, &at, direction);
    if (footing == MC_FOOTING_BLOCKED || mc__tile_of(task, at.x, at.y) < 0)
        return;
    bool key = false, found = creep_found_target(search, space, layer, &key);
    if (probe->ended && !found)
        return;
    /* What cannot be taken on trust is only played. */
    if (key || probe->ended || footing != MC_FOOTING_GROUND || !task->style->stands(probe, at) ||
        mc__space_in_zone(space, at) || mc__space_in_zone(space, step.at)) {
        if (found || footing != MC_FOOTING_GROUND || !mc__plane_has(&layer->stood, at) ||
            (!task->style->flight && !creep_has_node(search, step.layer, at)))
            creep_play(creep, search, index, way);
        return;
    }
    if (found || (!mc__plane_has(&layer->stood, at) &&
                  (task->style->flight || !creep_has_node(search, step.layer, at)))) {
        creep_play(creep, search, index, way);
        layer = &search->layers[step.layer];
    }
    if (!mc__plane_add(&layer->crept, at))
        return;
    mc__search_stand(search, step.layer, at);
    *creep_step_at(creep, mc__pool_add(&creep->steps)) =
        (creep_step){at, index, step.layer, (int8_t)way};
}

bool mc__creep_advance(mc__creep *creep, mc__search *search)
{
    mc__task *task = search->task;
    if (!creep->steps.purse) {
        creep->node = creep->step = MC_POOL_FIRST;
        if (!mc__pool_open(&creep->steps, &task->purse, sizeof(creep_step)))
            return false;
    }
    if (creep->node == search->nodes.count && creep->step == creep->steps.count)
        return false;
    mc__space *space = NULL;
    /* New nodes are expanded first, as they cover the ground at a run. */
    for (int32_t done = 0, layer = -1;
         done < CREEP_PIECE && search->heap_count == 0 && !task->purse.empty; done++) {
        if (creep->node < search->nodes.count) {
            creep_start_at_node(creep, search, creep->node++);
        } else if (creep->step < creep->steps.count) {
            if (layer != creep_step_at(creep, creep->step)->layer) {
                layer = creep_step_at(creep, creep->step)->layer;
                space = mc__space_for(task, search->layers[layer].items);
            }
            task->spent++;
            for (int32_t way = 0; space && way < (task->style->flight ? 2 : 4); way++)
                creep_go_on(creep, search, space, creep->step, way);
            creep->step++;
        }
    }
    return true;
}
