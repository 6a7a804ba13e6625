/* The built-in actor's states, steps and hashes. */
#include "motion/subpixel.h"
#include "motion/surfaces.h"
#include "verify/actor/explorer.h"

/* Sets of keys beyond one for each key. */
#define MODEL_SPARE_KEY_SETS 127

/* The actor's step of speed and part of its pixel, as one number for a fine hash. */
static int32_t model_fine_pace(const mc__explorer *explorer, const mc_actor *actor)
{
    mc_fixed speed = mc__abs(actor->speed_x), step = explorer->speed_step;
    if (explorer->round == MC_ROUND_FINE)
        return (actor->speed_x / mc__max(step / 4, 1) * 8 + mc__cell_of(actor, 8)) ^ INT32_MIN;
    int32_t bucket =
        speed == explorer->task->controller->top_speed ? 64 : 1 + (speed + step / 2) / step;
    return bucket * mc__sign(actor->speed_x) * MC_MAX_CELLS +
           mc__cell_of(actor, mc__max(explorer->task->phases->cells, 2));
}

int32_t mc__ridden_lift(const mc__task *task, const mc_actor *actor)
{
    for (int32_t i = 0; actor->ground > 0 && i < task->lift_count; i++)
        if (task->lifts[i].solid == actor->ground)
            return i;
    return -1;
}

static bool model_in_zone(const mc__task *task, mc_point at)
{
    for (int32_t i = 0; i < task->lift_count; i++)
        if (mc__rect_holds(task->lifts[i].zone, at))
            return true;
    return false;
}

static uint64_t model_beat(const mc__explorer *explorer, const mc__lift *lift, uint32_t tick)
{
    uint32_t beat = explorer->round == MC_ROUND_FINE ? (lift->beat + 7) / 8 : lift->beat;
    return (tick % lift->period / beat + 1) * 2 + (explorer->round == MC_ROUND_FINE);
}

/* Walkers are merged in squares that are 2^this pixels wide. */
static int32_t model_walk_shift(const mc__explorer *explorer, int32_t grain)
{
    if (grain < 0)
        return grain == MC_LEAP ? MC_LAUNCH_SHIFT : explorer->walk_shift;
    return explorer->round == MC_ROUND_FINE ? explorer->walk_shift - 2
                                            : mc__max(explorer->leap_shift - 1, MC_LAUNCH_SHIFT);
}

uint64_t mc__explorer_hash(const mc__explorer *explorer, const mc_actor *actor, uint32_t tick,
                           int32_t key_set, int32_t grain)
{
    const mc__task *task = explorer->task;
    int32_t shift_x = 2, shift_y = 2, side = mc__sign(actor->speed_x);
    int32_t pace = side * (mc__abs(actor->speed_x) == task->controller->top_speed ? 2 : 1);
    uint64_t state = 0, time = 0;
    if (!mc__can(task->controller, MC_ABILITY_FALL)) {
        /* With no leaps to run up to, speed does not matter. Near a lift every pixel does. */
        bool exact = grain < 0 && model_in_zone(task, mc__at(actor));
        shift_x = shift_y = exact ? 0 : task->style->merge_shift;
        state = exact;
        pace = 0;
    } else if (grain == MC_FINE) {
        shift_x = shift_y = 0;
        pace = model_fine_pace(explorer, actor);
        state = actor->mode == MC_MODE_CLIMB;
    } else if (grain <= MC_CHANCE) {
        state = mc__mix(mc__phase_hash(actor), (uint32_t)grain);
    } else if (actor->mode == MC_MODE_WALK) {
        shift_x = shift_y = model_walk_shift(explorer, grain);
        state = grain == MC_LEAP ? UINT64_MAX : 0;
    } else if (mc__is_held(actor)) {
        state = 1;
        pace = actor->mode * (actor->mode == MC_MODE_HANG ? actor->facing : 1);
    } else if (actor->mode == MC_MODE_SWIM) {
        shift_x = shift_y = 3;
        state = 1;
        pace = actor->speed_y < 0;
    } else if (actor->mode == MC_MODE_FALL &&
               actor->speed_y == task->controller->gravity.max_fall && actor->coyote == 0) {
        shift_x = 4;
        shift_y = 7;
        state = 2 + (uint64_t)mc__used_up(actor);
        pace = 0;
    } else {
        state = mc__phase_hash(actor);
    }
    if (grain >= 0) {
        int32_t ridden = mc__ridden_lift(task, actor);
        time = (model_beat(explorer, &task->lifts[grain], tick) << 16 | (uint64_t)grain) << 32;
        time |= ridden < 0
                    ? 0
                    : model_beat(explorer, &task->lifts[ridden], tick) << 16 | (uint64_t)ridden;
    }
    uint64_t place = mc__position_hash(actor, shift_x, shift_y);
    return mc__mix(mc__mix(state ^ (time * 0x9e3779b97f4a7c15U), place),
                   (uint64_t)key_set << 32 | (uint32_t)pace);
}

bool mc__explorer_lacks_node(const mc__explorer *explorer, const mc_actor *actor, int32_t key_set)
{
    uint64_t hash = mc__explorer_hash(explorer, actor, 0, key_set, MC_COARSE);
    return mc__table_find(&explorer->search.hashes, hash) < 0;
}

static uint64_t model_hash(const mc__model *model, const void *saved, int32_t grain)
{
    const mc__actor_state *state = saved;
    mc_actor actor = mc__state_actor(state);
    return mc__explorer_hash((const mc__explorer *)model, &actor, state->tick, state->key_set,
                             grain);
}

static mc_point model_position(const void *state)
{
    mc_actor actor = mc__state_actor(state);
    return mc__at(&actor);
}

static const mc__flood *model_flood(const mc__explorer *explorer, const uint32_t *items)
{
    return explorer->bound ? mc__bound_flood(explorer->bound, items) : NULL;
}

static int32_t model_add_key_set(mc__explorer *explorer, const uint32_t *keys)
{
    int32_t count = explorer->key_set_count;
    mc__key_set *sets = count > MODEL_SPARE_KEY_SETS + mc__count_set(explorer->keys, MC_ITEM_WORDS)
                            ? NULL
                            : mc__budget_grow(&explorer->task->budget, explorer->key_sets,
                                              &explorer->key_set_capacity, count + 1, sizeof *sets);
    if (!sets)
        return -1;
    explorer->key_sets = sets;
    mc__key_set *set = &sets[count];
    *set = (mc__key_set){.flood = model_flood(explorer, keys),
                         .needed = true,
                         .untried = MC_POOL_FIRST,
                         .gains = -1};
    if (!mc__bit_map_open(&set->stood, explorer->task))
        return -1;
    memcpy(set->items, keys, sizeof set->items);
    set->key_count = mc__count_set(keys, MC_ITEM_WORDS);
    /* With many keys, the map is gone through once for each set of open doors. */
    for (int32_t i = 0; explorer->bound && count >= 8 && i < count; i++)
        set->needed &= sets[i].flood != set->flood;
    set->confined = count >= 8 && set->flood && set->flood->cover;
    explorer->search.gains++;
    return explorer->key_set_count++;
}

/* The set of keys that the actor holds now, or -1 where there is no room for it. */
static int32_t model_key_set(mc__explorer *explorer)
{
    if (explorer->key_set >= 0 && !explorer->got_key)
        return explorer->key_set;
    explorer->task->budget.work += 4 * (int64_t)explorer->key_set_count;
    uint32_t keys[MC_ITEM_WORDS];
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        keys[word] = explorer->play.items[word] & explorer->keys[word];
    for (int32_t i = explorer->key_set_count - 1; i >= 0; i--)
        if (memcmp(explorer->key_sets[i].items, keys, sizeof keys) == 0)
            return i;
    return model_add_key_set(explorer, keys);
}

mc__actor_state mc__actor_state_of(const mc_actor *actor, uint32_t tick, int32_t key_set)
{
    mc__actor_state state = {.tick = tick, .key_set = key_set};
    memcpy(state.actor, actor, MC_BEFORE_PUSH);
    memcpy(state.actor + MC_BEFORE_PUSH, (const char *)actor + MC_PAST_PUSH, MC_AFTER_PUSH);
    return state;
}

static bool model_save(mc__model *model, void *saved)
{
    mc__explorer *explorer = (mc__explorer *)model;
    const mc_play *play = &explorer->play;
    if (mc_play_over(play) || play->actor.push_x || play->actor.push_y)
        return false;
    mc__actor_state *state = saved;
    *state = mc__actor_state_of(&play->actor, play->tick, model_key_set(explorer));
    return state->key_set >= 0;
}

static void model_load(mc__model *model, const void *saved)
{
    mc__explorer *explorer = (mc__explorer *)model;
    const mc__actor_state *state = saved;
    mc_play *play = &explorer->play;
    if (state) {
        const mc__key_set *set = &explorer->key_sets[state->key_set];
        play->actor = mc__state_actor(state);
        play->tick = state->tick;
        play->goal = -1;
        memcpy(play->items, set->items, sizeof play->items);
        explorer->flood = set->flood;
    } else {
        *play = *explorer->start;
        explorer->flood = model_flood(explorer, play->items);
    }
    memcpy(explorer->had, play->items, sizeof explorer->had);
    explorer->key_set = state ? state->key_set : -1;
    explorer->items_changed = !state;
    explorer->got_key = false;
    explorer->flags = explorer->touched = 0;
    explorer->controller = mc_play_controller(play, explorer->task->level);
}

static void model_note_items(mc__explorer *explorer)
{
    const mc__task *task = explorer->task;
    mc__model *model = &explorer->model;
    explorer->items_changed = true;
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++) {
        uint32_t news = explorer->play.items[word] & ~explorer->had[word];
        explorer->had[word] |= news;
        explorer->got_key |= (news & explorer->keys[word]) != 0;
        for (; news; news &= news - 1)
            model->touches.list[model->touches.count++] =
                task->goals + word * 32 + mc__lowest_bit(news);
    }
    if (explorer->flags & (MC_EVENT_DOOR | MC_EVENT_GRANTED))
        explorer->flood = model_flood(explorer, explorer->play.items);
}

/* Whether the bound allows for the last tick: for what it touched, and for where it ended. A
 * state in the air is seldom in the cache, so it is fetched now and looked at in the next tick. */
static bool model_is_inside_bound(mc__explorer *explorer)
{
    const mc_play *play = &explorer->play;
    for (int32_t i = 0; i < explorer->model.touches.count; i++)
        if (!mc__has_bit(explorer->bound->touched, explorer->model.touches.list[i]))
            return false;
    if (play->actor.mode == MC_MODE_DEAD)
        return explorer->bound->dies;
    const mc__flood *flood = explorer->flood;
    if (play->goal >= 0 || !flood)
        return play->goal >= 0;
    if (!explorer->bound->care.key_order)
        return mc__flood_contains(flood, &play->actor) ||
               (explorer->flood = mc__bound_find(explorer->bound, play));
    if (!mc__is_flying(&play->actor) || flood->phases->count == 0)
        return mc__flood_contains(flood, &play->actor);
    bool so_far = !mc__explorer_is_contradicted(explorer);
    explorer->due = mc__air_word(&flood->air, &play->actor);
    explorer->due_row = mc__row_bit(play->actor.y);
    MC_PREFETCH(explorer->due);
    return so_far;
}

static bool model_may_win(const mc__explorer *explorer)
{
    for (int32_t word = 0; explorer->must_hold && word < MC_ITEM_WORDS; word++)
        if (explorer->must_hold[word] & ~explorer->play.items[word])
            return false;
    return true;
}

bool mc__explorer_play(mc__explorer *explorer, mc_input input)
{
    mc__task *task = explorer->task;
    mc__model *model = &explorer->model;
    mc_events events;
    mc_point from = mc__at(&explorer->play.actor);
    task->budget.spent++;
    task->budget.work += 50;
    explorer->flags = mc_play_tick(&explorer->play, task->level, input, &events);
    explorer->touched = events.touched;
    model->touches.count = 0;
    if (events.touched & MC_ROUTE_CATEGORY)
        model->touches.list[model->touches.count++] = mc__route_target(task);
    if (explorer->flags & MC_EVENT_ITEM)
        model_note_items(explorer);
    if (explorer->flags & MC_EVENT_GOAL && model_may_win(explorer))
        model->touches.list[model->touches.count++] = explorer->play.goal;
    if (explorer->bound && !model_is_inside_bound(explorer))
        explorer->contradicted = true;
    if (MC_UNLIKELY(explorer->aim != NULL)) {
        mc_point at = mc__at(&explorer->play.actor);
        mc__aim_measure(explorer->aim, explorer->flags & MC_EVENT_LINKED ? at : from, at);
    }
    return !mc_play_over(&explorer->play);
}

static mc_input model_input(const mc__model *model, uint32_t code)
{
    mc_input input = {.buttons = code & ~MC_SLIGHTLY};
    if (!(code & MC_SLIGHTLY))
        return input;
    mc_fixed push = ((const mc__explorer *)model)->slight_push;
    return (mc_input){.buttons = input.buttons & ~(MC_LEFT | MC_RIGHT | MC_UP | MC_DOWN),
                      .stick_x = mc__sign(mc__input_x(&input)) * push,
                      .stick_y = mc__sign(mc__input_y(&input)) * push};
}

static bool model_step(mc__model *model, uint32_t code)
{
    return mc__explorer_play((mc__explorer *)model, model_input(model, code));
}

mc_fixed mc__slight_push(const mc_controller *controller)
{
    const mc__grip *least = mc__grip_on(controller, controller->surfaces & MC_ICE);
    mc_fixed top = controller->top_speed, slow = mc__min(mc__min(least->friction, MC_ONE / 2), top);
    return mc__max((int32_t)((int64_t)slow * MC_ONE / top), 1);
}

void mc__explorer_begin(mc__explorer *explorer, mc__task *task, const mc__bound *bound,
                        bool (*expand)(mc__model *model, int32_t node))
{
    const mc_tuning *tuning = &task->controller->tuning;
    mc_fixed top = task->controller->top_speed;
    explorer->model = (mc__model){.state_size = sizeof(mc__actor_state),
                                  .save = model_save,
                                  .load = model_load,
                                  .step = model_step,
                                  .input = model_input,
                                  .position = model_position,
                                  .hash = model_hash,
                                  .expand = expand,
                                  .awkward = MC_SLIGHTLY};
    explorer->task = task;
    explorer->start = &task->start;
    explorer->judges_floor = task->judges_floor;
    explorer->bound = bound;
    explorer->walk_shift = mc__max(task->style->merge_shift,
                                   mc__highest_bit((uint32_t)mc__min(top / MC_ONE, 8) * 2 | 1));
    explorer->leap_shift = mc__clamp(mc__highest_bit((uint32_t)task->leap.x / 6 | 1),
                                     MC_LAUNCH_SHIFT, MC_LAUNCH_SHIFT + 2);
    explorer->slight_push = mc__slight_push(task->controller);
    explorer->speed_step =
        mc__max(mc__min(mc__min(tuning->acceleration, tuning->friction), top), top / 12);
    memcpy(explorer->keys, task->keys, sizeof explorer->keys);
    memcpy(explorer->ignored, task->ignored, sizeof explorer->ignored);
}

void mc__explorer_rebound(mc__explorer *explorer, const mc__bound *bound)
{
    explorer->contradicted = mc__explorer_is_contradicted(explorer);
    explorer->due = NULL;
    explorer->bound = bound;
    for (int32_t i = 0; i < explorer->key_set_count; i++) {
        mc__key_set *set = &explorer->key_sets[i];
        set->flood = model_flood(explorer, set->items);
        set->confined = false;
        mc__budget_give(&explorer->task->budget, set->complete);
        set->complete = NULL;
    }
}
