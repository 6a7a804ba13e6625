/* The search's nodes, keys and queue. */
#include "verify/search/search.h"

#include "motion/actor.h"
#include "verify/traps/places.h"

/* A state is told apart by the moments of at most this many platforms near it. */
#define SEARCH_WATCHES 4
/* Sets of keys beyond one for each key. */
#define SEARCH_SPARE_KEY_SETS 127
#define SEARCH_NODE_BITS 30
#define SEARCH_COST_BITS 26

int32_t mc__fine_pace(const mc__search *search, const mc_actor *actor)
{
    mc_fixed speed = mc__abs(actor->speed_x), step = search->speed_step;
    int32_t bucket =
        speed == search->task->controller->top_speed ? 64 : 1 + (speed + step / 2) / step;
    return bucket * mc__sign(actor->speed_x) * MC_MAX_CELLS +
           mc__cell_of(actor, mc__max(search->task->phases.cells, 2));
}

int32_t mc__ridden_lift(const mc__task *task, const mc_actor *actor)
{
    for (int32_t i = 0; actor->ground > 0 && i < task->lift_count; i++)
        if (task->lifts[i].solid == actor->ground)
            return i;
    return -1;
}

static bool search_in_zone(const mc__task *task, mc_point at)
{
    for (int32_t i = 0; i < task->lift_count; i++)
        if (mc__rect_holds(task->lifts[i].zone, at))
            return true;
    return false;
}

static uint64_t search_beat(const mc__lift *lift, uint32_t tick)
{
    return tick % lift->period / lift->beat + 1;
}

uint64_t mc__search_key(const mc__search *search, const mc_play *play, int32_t key_set,
                        int32_t watch)
{
    const mc__task *task = search->task;
    const mc_actor *actor = &play->actor;
    int32_t shift_x = 2, shift_y = 2, side = mc__sign(actor->speed_x);
    int32_t pace = side * (mc__abs(actor->speed_x) == task->controller->top_speed ? 2 : 1);
    uint64_t state = 0, time = 0;
    if (!task->style->flight) {
        /* Near a platform no pixel can be taken on trust, so each gets a node. */
        bool exact = watch < 0 && search_in_zone(task, (mc_point){actor->x, actor->y});
        shift_x = shift_y = exact ? 0 : task->style->merge_shift;
        state = exact;
        pace = 0;
    } else if (watch == MC_FINE) {
        shift_x = shift_y = 0;
        pace = mc__fine_pace(search, actor);
    } else if (actor->mode == MC_MODE_WALK) {
        shift_x = shift_y = watch < 0 ? task->style->merge_shift : 4;
    } else if (actor->mode == MC_MODE_HANG) {
        state = 1;
        pace = actor->facing < 0;
    } else if (actor->speed_y == task->controller->max_fall && actor->coyote == 0) {
        shift_x = 4;
        shift_y = 7;
        state = 2 + (uint64_t)actor->air_jumps;
        pace = 0;
    } else {
        state = mc__phase_hash(actor);
    }
    if (watch >= 0) {
        int32_t ridden = mc__ridden_lift(task, actor);
        time = (search_beat(&task->lifts[watch], play->tick) << 16 | (uint64_t)watch) << 32;
        time |=
            ridden < 0 ? 0 : search_beat(&task->lifts[ridden], play->tick) << 16 | (uint64_t)ridden;
    }
    uint64_t place = mc__position_hash(actor, shift_x, shift_y);
    return mc__mix(mc__mix(state ^ (time * 0x9e3779b97f4a7c15U), place),
                   (uint64_t)key_set << 32 | (uint32_t)pace);
}

/* The queue is a binary heap of: more keys first, then those that need no waiting, then by cost. */
static void search_push(mc__search *search, int32_t index)
{
    mc__budget *budget = &search->task->budget;
    if (search->heap_count == search->heap_capacity) {
        int32_t capacity = mc__max(search->heap_capacity * 2, 1024);
        uint64_t *heap = mc__budget_take(budget, (int64_t)capacity * 8);
        if (!heap)
            return;
        if (search->heap)
            memcpy(heap, search->heap, (size_t)search->heap_count * sizeof *heap);
        mc__budget_give(budget, search->heap, (int64_t)search->heap_capacity * 8);
        search->heap = heap;
        search->heap_capacity = capacity;
    }
    const mc__node *node = mc__node_at(search, index);
    uint64_t tier = (uint64_t)mc__max(127 - search->key_sets[node->key_set].key_count, 0) * 2 +
                    (node->watch >= 0);
    uint64_t cost = (uint64_t)mc__clamp(node->cost, 0, (1 << SEARCH_COST_BITS) - 1);
    uint64_t entry = (tier << SEARCH_COST_BITS | cost) << SEARCH_NODE_BITS | (uint64_t)index;
    int32_t place = search->heap_count++;
    for (; place > 0 && search->heap[(place - 1) / 2] > entry; place = (place - 1) / 2)
        search->heap[place] = search->heap[(place - 1) / 2];
    search->heap[place] = entry;
}

static int32_t search_take_first(mc__search *search)
{
    uint64_t *heap = search->heap, first = heap[0], last = heap[--search->heap_count];
    int32_t place = 0;
    for (int32_t child; (child = 2 * place + 1) < search->heap_count; place = child) {
        child += child + 1 < search->heap_count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return (int32_t)(first & mc__low_bits(SEARCH_NODE_BITS));
}

int32_t mc__search_pop(mc__search *search)
{
    bool decided = mc__search_decided(search);
    while (search->heap_count > 0 && (search->places || !decided)) {
        int32_t index = search_take_first(search);
        mc__node *node = mc__node_at(search, index);
        if (node->expanded || !mc__search_minds(search, node->key_set) ||
            (decided && node->watch >= 0))
            continue;
        node->expanded = true;
        return index;
    }
    return 0;
}

static int32_t search_add_key_set(mc__search *search, const uint32_t *keys)
{
    mc__task *task = search->task;
    if (search->key_set_count == search->key_set_limit)
        return -1;
    mc__key_set *key_sets =
        mc__grow(&task->budget.allocator, search->key_sets, &search->key_set_capacity,
                 search->key_set_count + 1, sizeof *key_sets);
    if (!key_sets) {
        task->budget.exhausted = task->budget.failed = true;
        return -1;
    }
    search->key_sets = key_sets;
    mc__key_set *key_set = &key_sets[search->key_set_count];
    *key_set = (mc__key_set){.refined = MC_POOL_FIRST, .gains = -1, .needed = true};
    if (!mc__bit_map_open(&key_set->stood, task)) {
        mc__tile_map_close(&key_set->stood);
        return -1;
    }
    memcpy(key_set->items, keys, sizeof key_set->items);
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        key_set->key_count += mc__count_bits(keys[word]);
    /* With many keys, the map is gone through once for each set of open doors. */
    for (int32_t i = 0; search->bound && search->key_set_count >= 8 && i < search->key_set_count;
         i++)
        key_set->needed &= mc__bound_flood(search->bound, key_sets[i].items) !=
                           mc__bound_flood(search->bound, keys);
    search->gains++;
    return search->key_set_count++;
}

/* The key_set of the runner's state, or -1 where there is no room for it. */
static int32_t search_key_set(mc__search *search)
{
    const mc__runner *runner = &search->runner;
    if (!runner->items_changed)
        return runner->key_set;
    uint32_t keys[MC_ITEM_WORDS];
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        keys[word] = runner->play.items[word] & search->task->keys[word];
    for (int32_t i = search->key_set_count - 1; i >= 0; i--)
        if (memcmp(search->key_sets[i].items, keys, sizeof keys) == 0)
            return i;
    return search_add_key_set(search, keys);
}

void mc__search_stand(mc__search *search, int32_t key_set, mc_point at)
{
    if (mc__tile_of(search->task, at.x, at.y) < 0 ||
        !mc__bit_map_add(&search->key_sets[key_set].stood, at))
        return;
    search->gains++;
    if (!mc__bit_map_add(&search->stood, at) || !search->bound)
        return;
    search->undecided -= mc__bit_map_has(&search->wanted, at);
    search->contradicted |=
        search->runner.origin && !(mc__bound_ground(search->bound, at.x, at.y) & mc__row_bit(at.y));
}

static void search_fill_node(mc__search *search, int32_t index, int32_t key_set, int32_t watch)
{
    const mc__runner *runner = &search->runner;
    mc__node *node = mc__node_at(search, index);
    *node = (mc__node){.tick = runner->play.tick,
                       .cost = runner->cost,
                       .parent = runner->origin,
                       .macro = mc__runner_macro(search),
                       .key_set = (int16_t)key_set,
                       .watch = (int16_t)watch,
                       .code = (uint8_t)runner->code};
    memcpy(node->core, &runner->play.actor, MC_CORE_SIZE);
}

static bool search_put(mc__search *search, int32_t key_set, int32_t watch)
{
    const mc__runner *runner = &search->runner;
    bool added;
    int32_t slot = mc__table_insert(&search->keys,
                                    mc__search_key(search, &runner->play, key_set, watch), &added);
    if (slot < 0)
        return false;
    if (added)
        search->keys.values[slot] = mc__pool_add(&search->nodes);
    int32_t index = search->keys.values[slot];
    mc__node *node = mc__node_at(search, index);
    /* A node that has not been expanded has no children, so it can be replaced. */
    bool taken = index != MC_POOL_SINK && (added || (!node->expanded && runner->cost < node->cost));
    if (taken) {
        int32_t place = node->place;
        search_fill_node(search, index, key_set, watch);
        node->place = place;
        node->expanded = watch == MC_FINE;
        if (!node->expanded)
            search_push(search, index);
    }
    if (search->places && added && taken)
        node->place = mc__places_find(search->places, search, index);
    if (search->places && runner->origin)
        mc__places_link(search->places, mc__node_at(search, runner->origin)->place, node->place);
    return taken;
}

bool mc__search_offer(mc__search *search)
{
    const mc__task *task = search->task;
    const mc_actor *actor = &search->runner.play.actor;
    int32_t key_set = mc_play_over(&search->runner.play) ? -1 : search_key_set(search);
    if (key_set < 0)
        return false;
    if (actor->mode == MC_MODE_WALK)
        mc__search_stand(search, key_set, mc__runner_at(search));
    int32_t ridden = mc__ridden_lift(task, actor);
    bool made = search_put(search, key_set, ridden);
    for (int32_t i = 0, watched = 0; i < task->lift_count && watched < SEARCH_WATCHES; i++) {
        /* A rider minds all that its ride comes near, so that it can wait for many trips. */
        mc_rect range = task->lifts[i].range;
        if (i != ridden && (ridden < 0 ? mc__rect_holds(range, mc__runner_at(search))
                                       : mc__rects_meet(range, task->lifts[ridden].zone))) {
            made |= search_put(search, key_set, i);
            watched++;
        }
    }
    return made;
}

void mc__search_offer_finely(mc__search *search)
{
    search_put(search, search->runner.key_set, MC_FINE);
}

int32_t mc__search_keep(mc__search *search)
{
    int32_t key_set = search_key_set(search),
            index = key_set < 0 ? MC_POOL_SINK : mc__pool_add(&search->nodes);
    if (index == MC_POOL_SINK)
        return 0;
    search_fill_node(search, index, key_set, -1);
    mc__node *node = mc__node_at(search, index);
    node->expanded = true;
    node->place = mc__node_at(search, node->parent)->place;
    return index;
}

static void search_want_tile(mc__search *search, mc__probe *probe, int32_t tile)
{
    mc_point corner = mc__tile_corner(search->task, tile);
    for (int32_t x = corner.x; x < corner.x + MC_TILE; x++) {
        uint64_t ground = mc__bound_ground(search->bound, x, corner.y), floor = 0;
        for (int32_t half = 0; half < MC_TILE; half += MC_WINDOW)
            if ((uint32_t)(ground >> half))
                floor |= (uint64_t)mc__standable_column(probe, x, corner.y + half) << half;
        if (ground & floor)
            ((uint64_t *)mc__tile_map_write(&search->wanted, tile))[x - corner.x] = ground & floor;
        search->undecided += mc__count_bits(ground & floor);
    }
}

static void search_list_the_undecided(mc__search *search)
{
    mc__task *task = search->task;
    const mc__bound *bound = search->bound;
    int32_t first = task->routing ? mc__route_target(task) : 0;
    for (int32_t target = first; target < mc__route_target(task) + task->routing; target++) {
        if (bound && !mc__has_bit(bound->touched, target))
            continue;
        mc__set_bit(search->open, target);
        search->open_count++;
        search->undecided++;
    }
    if (!bound || task->routing)
        return;
    mc__pose pose;
    mc__probe probe;
    mc__floor_probe(task, &pose, &probe);
    for (int32_t tile = 0; tile < task->tile_count; tile++) {
        bool entered = false;
        for (int32_t i = 0; i < bound->count; i++)
            entered |= bound->parts[i].flood->tiles.index[tile] != 0;
        if (entered)
            search_want_tile(search, &probe, tile);
    }
}

bool mc__search_begin(mc__search *search, mc__task *task, const mc__bound *bound,
                      mc__places *places)
{
    const mc_tuning *tuning = &task->controller->tuning;
    mc_fixed top = task->controller->top_speed;
    memset(search, 0, sizeof *search);
    search->task = task;
    search->bound = bound;
    search->places = places;
    search->keys = (mc__table){.budget = &task->budget, .mapped = true};
    search->launches = (mc__table){.budget = &task->budget};
    /* Slow enough to stop at once, and never to pass over a pixel. */
    mc_fixed pixel_walk = mc__min(mc__min(tuning->friction, MC_ONE / 2), top);
    search->creep_stick = (mc_fixed)mc__max((int32_t)((int64_t)pixel_walk * MC_ONE / top), 1);
    search->speed_step =
        mc__max(mc__min(mc__min(tuning->acceleration, tuning->friction), top), top / 12);
    search->key_set_limit = 1 + SEARCH_SPARE_KEY_SETS;
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        search->key_set_limit += mc__count_bits(task->keys[word]);
    if (!mc__pool_open(&search->nodes, &task->budget, sizeof(mc__node)) ||
        !mc__pool_open(&search->runs, &task->budget, sizeof(uint32_t)) ||
        !mc__bit_map_open(&search->stood, task) || !mc__bit_map_open(&search->wanted, task))
        return false;
    search_list_the_undecided(search);
    mc__runner_start(search, 0);
    const mc_actor *actor = &search->runner.play.actor;
    /* A node holds no impulse, so one that is under way is waited out. */
    while ((actor->push_x || actor->push_y) && search->runner.cost < 600 &&
           mc__runner_tick(search, 0)) {
    }
    if (!actor->push_x && !actor->push_y)
        mc__search_offer(search);
    return !task->budget.exhausted;
}

void mc__search_close(mc__search *search)
{
    if (!search->task)
        return;
    mc__budget *budget = &search->task->budget;
    for (int32_t i = 0; i < search->key_set_count; i++) {
        mc__tile_map_close(&search->key_sets[i].stood);
        mc__tile_map_close(&search->key_sets[i].crept);
    }
    mc__release(&budget->allocator, search->key_sets);
    mc__release(&budget->allocator, search->runner.runs);
    mc__budget_give(budget, search->heap, (int64_t)search->heap_capacity * 8);
    mc__table_close(&search->keys);
    mc__table_close(&search->launches);
    mc__tile_map_close(&search->stood);
    mc__tile_map_close(&search->wanted);
    mc__pool_close(&search->nodes);
    mc__pool_close(&search->runs);
    search->task = NULL;
}
