#include "verify/actor/pixel_walk.h"

#include "motion/surfaces.h"
#include "verify/actor/lacking.h"

#define PIXEL_WALK_PIECE 1024
/* Ticks to come to rest, or to go one pixel, with the feeblest tuning. */
#define PIXEL_WALK_PATIENCE 8192
/* Braking in the air is for pixels this far ahead, and starts at most this many ticks sooner. */
#define PIXEL_WALK_LOOK 8
#define PIXEL_WALK_SOONEST 64

typedef struct pixel_walk_step {
    mc_point at;
    int32_t from; /**< the step before; for the first, its node */
    int16_t key_set;
    int8_t way; /**< see mc__way; -1 for the first */
} pixel_walk_step;

static pixel_walk_step *pixel_walk_step_at(const mc__pixel_walk *walk, int32_t index)
{
    return mc__pool_at(&walk->steps, index);
}

void mc__pixel_walk_close(mc__pixel_walk *walk)
{
    mc__pool_close(&walk->steps);
}

/* Lets go of the buttons until the actor stands still. False if it leaves the ground first. */
static bool pixel_walk_stop(mc__explorer *explorer)
{
    const mc_actor *actor = &explorer->play.actor;
    for (int32_t tick = 0; actor->mode == MC_MODE_WALK && tick < PIXEL_WALK_PATIENCE; tick++) {
        if (actor->speed_x == 0 && actor->speed_y == 0 && actor->jump_buffer == 0)
            return true;
        if (!mc__explore_tick(explorer, 0))
            return false;
    }
    return false;
}

/* For a walker that is too fast to stop: plays its way there again, braking ever sooner,
 * until it comes to rest. */
static void pixel_walk_brake_early(mc__explorer *explorer, int32_t index, const mc_actor *walker)
{
    mc__search *search = &explorer->search;
    const mc__node *node = mc__node_at(search, index);
    const mc_actor *actor = &explorer->play.actor;
    int32_t side = mc__sign(walker->speed_x), key_set = mc__node_state(node)->key_set;
    if (side == 0 || node->grain != MC_COARSE || !node->parent ||
        !explorer->key_sets[key_set].flood ||
        mc__node_state(node)->tick - mc__node_state(mc__node_at(search, node->parent))->tick < 2)
        return;
    uint64_t lacking = 0;
    for (int32_t ahead = 1; ahead < PIXEL_WALK_LOOK; ahead++)
        lacking |=
            mc__lacking_ground(explorer, key_set, (mc_point){walker->x + side * ahead, walker->y});
    for (int32_t sooner = 1; lacking & mc__row_bit(walker->y) && sooner < PIXEL_WALK_SOONEST;
         sooner++) {
        mc__runner_start_before(search, index, sooner);
        bool going = true, landed = false;
        for (int32_t tick = 0;
             going && tick < 2 * PIXEL_WALK_SOONEST && !(landed && actor->mode != MC_MODE_WALK) &&
             !(landed && actor->speed_x == 0);
             tick++) {
            bool fast = side * actor->speed_x > explorer->controller->in_air.friction;
            going = mc__explore_tick(explorer, fast ? mc__way_buttons((mc_point){-side, 0}) : 0);
            landed |= actor->mode == MC_MODE_WALK;
        }
        if (going && landed && actor->mode == MC_MODE_WALK && mc__explorer_offer(explorer))
            return;
    }
}

/* Whether a walker can be brought to rest here. */
static bool pixel_walk_can_rest(mc__probe *probe, mc_point at)
{
    return probe->controller->style->stands(probe, at) &&
           mc__belt_side(mc__surfaces_at(probe, at)) == 0;
}

/* Whether the actor walks over an area, whose pixels are too many to play one by one. */
static bool pixel_walk_covers_area(const mc__task *task)
{
    return task->style->ways == MC_WAYS;
}

static void pixel_walk_start_at_node(mc__pixel_walk *walk, mc__explorer *explorer, int32_t index,
                                     bool moving)
{
    mc__task *task = explorer->task;
    const mc__node *node = mc__node_at(&explorer->search, index);
    int32_t set = mc__node_state(node)->key_set;
    mc__key_set *key_set = &explorer->key_sets[set];
    mc_actor actor = mc__node_actor(node);
    task->budget.spent++;
    if (actor.mode != MC_MODE_WALK || !node->expanded || (actor.speed_x != 0) != moving ||
        !mc__explorer_needs(explorer, set) || mc__ridden_lift(task, &actor) >= 0 ||
        (!key_set->walked.index && !mc__bit_map_open(&key_set->walked, task)))
        return;
    mc__space *space = mc__space_for(task, key_set->items);
    if (!space || mc__bit_map_has(&key_set->walked, mc__at(&actor)))
        return;
    mc__runner_start(&explorer->search, index);
    if (!pixel_walk_stop(explorer)) {
        pixel_walk_brake_early(explorer, index, &actor);
        return;
    }
    if (explorer->flags & MC_EVENT_ITEM)
        return;
    mc_point at = mc__at(&explorer->play.actor);
    if (mc__tile_of(task, at) < 0 || mc__bit_map_has(&key_set->walked, at) ||
        !pixel_walk_can_rest(mc__space_aim(space, at), at))
        return;
    int32_t rest = explorer->search.runner.played.count ? mc__explorer_keep(explorer) : index;
    if (!rest || explorer->got_key)
        return;
    mc__bit_map_add(&key_set->walked, at);
    mc__explorer_stand(explorer, set, at);
    *pixel_walk_step_at(walk, mc__pool_add(&walk->steps)) =
        (pixel_walk_step){at, rest, (int16_t)set, -1};
}

static bool pixel_walk_play_step(mc__explorer *explorer, int32_t way)
{
    uint32_t code = MC_SLIGHTLY | MC_LEFT << way;
    if (explorer->search.runner.code != code && !pixel_walk_stop(explorer))
        return false;
    mc_point from = mc__at(&explorer->play.actor);
    for (int32_t tick = 0; tick < PIXEL_WALK_PATIENCE; tick++) {
        if (!mc__explore_tick(explorer, code) ||
            explorer->flags & (MC_EVENT_HIT_WALL | MC_EVENT_LINKED))
            return false;
        if (!mc__same_point(mc__at(&explorer->play.actor), from))
            return true;
    }
    return false;
}

/* Plays the steps that lead to `last` and one more, and offers the result. The chain of steps is
 * turned round to be played, and turned back on the way. */
static void pixel_walk_play(mc__pixel_walk *walk, mc__explorer *explorer, int32_t last, int32_t way)
{
    int32_t next = 0, index = last;
    while (pixel_walk_step_at(walk, index)->way >= 0) {
        pixel_walk_step *step = pixel_walk_step_at(walk, index);
        int32_t before = step->from;
        step->from = next;
        next = index;
        index = before;
    }
    mc__runner_start(&explorer->search, pixel_walk_step_at(walk, index)->from);
    bool going = true;
    while (next) {
        pixel_walk_step *step = pixel_walk_step_at(walk, next);
        int32_t after = step->from;
        going = going && pixel_walk_play_step(explorer, step->way);
        step->from = index;
        index = next;
        next = after;
    }
    if (going && pixel_walk_play_step(explorer, way)) {
        pixel_walk_stop(explorer);
        mc__explorer_offer(explorer);
    }
}

/* Whether the step just probed has touched something that the search lacks: a target, a link or
 * a key. `changes` says whether it may be the last step that can be taken in this space. */
static bool pixel_walk_found_target(const mc__explorer *explorer, mc__space *space,
                                    const mc__key_set *key_set, bool *changes)
{
    const mc__task *task = explorer->task;
    bool found = false;
    for (int32_t i = mc__space_touches(space)->count - 1; i >= 0; i--) {
        int32_t target = space->touches.list[i], item = target - task->goals;
        int32_t link = target - mc__link_target(task, 0);
        bool key = item >= 0 && item < task->items && mc__has_bit(explorer->keys, item) &&
                   !mc__has_bit(key_set->items, item);
        found |= key || mc__has_bit(explorer->search.open, target) ||
                 (link >= 0 && !mc__has_bit(key_set->links_taken, link));
        *changes |= key || (link >= 0 && !mc__link_at(task, link)->button);
    }
    return found;
}

static void pixel_walk_go_on(mc__pixel_walk *walk, mc__explorer *explorer, mc__space *space,
                             int32_t index, int32_t way)
{
    mc__task *task = explorer->task;
    pixel_walk_step step = *pixel_walk_step_at(walk, index);
    mc__key_set *key_set = &explorer->key_sets[step.key_set];
    mc_point at = step.at, direction = mc__way(way);
    if (pixel_walk_covers_area(task) &&
        mc__bit_map_has(&key_set->walked, (mc_point){at.x + direction.x, at.y + direction.y}))
        return;
    mc__probe *probe = mc__space_aim(space, at);
    mc__footing footing = task->style->step(probe, &at, direction);
    at.x = mc__wrapped(task->level->world, at.x);
    if (footing == MC_FOOTING_BLOCKED || mc__tile_of(task, at) < 0)
        return;
    bool changes = false, found = pixel_walk_found_target(explorer, space, key_set, &changes);
    if (probe->ended && !found)
        return;
    mc_actor walker = {.x = at.x, .y = at.y};
    /* Where the run ends, the ground gives way or a lift is near, only played ticks count. */
    if (changes || probe->ended || footing != MC_FOOTING_GROUND ||
        !pixel_walk_can_rest(probe, at) || mc__space_in_zone(space, at) ||
        mc__space_in_zone(space, step.at)) {
        if (found || footing != MC_FOOTING_GROUND || !mc__bit_map_has(&key_set->stood, at) ||
            (pixel_walk_covers_area(task) &&
             mc__explorer_lacks_node(explorer, &walker, step.key_set)))
            pixel_walk_play(walk, explorer, index, way);
        return;
    }
    if (found || (!mc__bit_map_has(&key_set->stood, at) &&
                  (!pixel_walk_covers_area(task) ||
                   mc__explorer_lacks_node(explorer, &walker, step.key_set)))) {
        pixel_walk_play(walk, explorer, index, way);
        key_set = &explorer->key_sets[step.key_set];
    }
    if (!mc__bit_map_add(&key_set->walked, at))
        return;
    mc__explorer_stand(explorer, step.key_set, at);
    *pixel_walk_step_at(walk, mc__pool_add(&walk->steps)) =
        (pixel_walk_step){at, index, step.key_set, (int8_t)way};
}

bool mc__pixel_walk_advance(mc__pixel_walk *walk, mc__explorer *explorer)
{
    mc__task *task = explorer->task;
    if (!walk->steps.budget) {
        walk->node = walk->moving = walk->step = MC_POOL_FIRST;
        if (!mc__pool_open(&walk->steps, &task->budget, sizeof(pixel_walk_step)))
            return false;
    }
    if (walk->moving == explorer->search.nodes.count && walk->step == walk->steps.count)
        return false;
    mc__space *space = NULL;
    int64_t until = task->budget.spent + 64 * (int64_t)PIXEL_WALK_PIECE;
    /* New nodes are expanded first, as they cover the ground at a run. */
    for (int32_t done = 0, key_set = -1;
         done < PIXEL_WALK_PIECE && task->budget.spent < until &&
         !mc__search_has_work(&explorer->search, MC_RANK_FURTHER - 1) && !task->budget.exhausted;
         done++) {
        if (walk->node < explorer->search.nodes.count) {
            pixel_walk_start_at_node(walk, explorer, walk->node++, false);
        } else if (walk->step < walk->steps.count) {
            if (key_set != pixel_walk_step_at(walk, walk->step)->key_set) {
                key_set = pixel_walk_step_at(walk, walk->step)->key_set;
                space = mc__space_for(task, explorer->key_sets[key_set].items);
            }
            task->budget.spent++;
            for (int32_t way = 0; space && way < task->style->ways; way++)
                pixel_walk_go_on(walk, explorer, space, walk->step, way);
            walk->step++;
        } else if (walk->moving < explorer->search.nodes.count) {
            pixel_walk_start_at_node(walk, explorer, walk->moving++, true);
        }
    }
    return true;
}
