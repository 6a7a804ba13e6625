#include "verify/every_state.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_PERIOD 240
#define MOST_INPUTS 128
#define WAY_OUT (-1) /* in place of a state: a goal or death */

typedef struct table_slot {
    uint32_t hash;
    int32_t number; /* the state's index and 1, or 0 in an empty slot */
} table_slot;

/* The edges into each state, and those into WAY_OUT, are linked lists. */
typedef struct edge {
    int32_t from, next;
} edge;

typedef struct player {
    const mc_level *level;
    every_state every;
    mc_play play;
    mc_input inputs[MOST_INPUTS];
    int32_t input_count;
    uint32_t period;
    bool topdown, forgets_speed, whole_pixels;
    bool down_only_drops; /* through one-way platforms, so it is not tried in the air */
    mc_fixed grain;
    table_slot *table; /* of twice `room` slots */
    int32_t room;
    int32_t *last_edge, last_edge_out; /* -1 where there is none */
    edge *edges;
    int32_t edge_count, edge_room;
} player;

static void *resized(void *array, int32_t count, size_t size)
{
    void *result = realloc(array, (size_t)count * size);
    if (!result)
        abort();
    return result;
}

static bool lifts_repeat_after(const mc_level *level, uint32_t period)
{
    mc_play now, later;
    mc_play_start(&now, level);
    later = now;
    for (now.tick = 0; now.tick < 2 * LONGEST_PERIOD; now.tick++) {
        later.tick = now.tick + period;
        mc_rect a, b;
        for (int32_t i = 0; mc_play_object_rect(&now, level, MC_OBJECT_PLATFORM, i, &a); i++)
            if (!mc_play_object_rect(&later, level, MC_OBJECT_PLATFORM, i, &b) || a.x != b.x ||
                a.y != b.y)
                return false;
    }
    return true;
}

static uint32_t common_period(const mc_level *level)
{
    uint32_t period = 1;
    while (period <= LONGEST_PERIOD && !lifts_repeat_after(level, period))
        period++;
    assert_in_range(period, 1, LONGEST_PERIOD);
    return period;
}

static play_state state_within(const mc_play *play, uint32_t period)
{
    return (play_state){play->actor, play->items[0], play->tick % period};
}

play_state play_state_of(const mc_play *play, const mc_level *level)
{
    return state_within(play, common_period(level));
}

static void list_inputs(player *p, play_limits limits)
{
    static const mc_fixed pushes[] = {MC_ONE, MC_ONE / 2, MC_ONE / 4, 4};
    mc_fixed run = mc_controller_tuning(mc_level_controller(p->level))->run_speed;
    int32_t strengths = limits.steering == STEERING_FINE ? COUNT(pushes) : 1 + (run >= 2 * MC_ONE);
    p->down_only_drops =
        !(limits.buttons & MC_UP) && mc_level_object_count(p->level, MC_OBJECT_LINK) == 0;
    for (uint32_t buttons = 0; buttons < 2 * MC_DASH; buttons++) {
        if (buttons & ~limits.buttons || (buttons & MC_UP && buttons & MC_DOWN))
            continue;
        p->inputs[p->input_count++] = (mc_input){.buttons = buttons};
        for (int32_t i = 0; i < strengths; i++) {
            p->inputs[p->input_count++] = (mc_input){.buttons = buttons, .stick_x = pushes[i]};
            p->inputs[p->input_count++] = (mc_input){.buttons = buttons, .stick_x = -pushes[i]};
        }
    }
}

static void study_the_tuning(player *p, steering sticks)
{
    const mc_controller *controller = mc_level_controller(p->level);
    const mc_tuning *tuning = mc_controller_tuning(controller);
    mc_abilities more;
    mc_abilities_init(&more, sizeof more);
    mc_controller_abilities(controller, &more);
    mc_fixed turn = 2 * tuning->run_speed;
    p->topdown = tuning->style == MC_STYLE_TOPDOWN;
    p->forgets_speed = tuning->acceleration >= turn && tuning->friction >= turn && !more.ice &&
                       !more.air_acceleration && !more.air_friction;
    p->whole_pixels = sticks == STEERING_COARSE && p->forgets_speed && !p->topdown &&
                      tuning->run_speed % MC_ONE == 0 && !more.swimming;
    p->grain = sticks == STEERING_COARSE ? MC_ONE / 4 : MC_ONE / 16;
}

/* A remainder is 0 at rest, 1 or -1 after a start, and just under half a pixel at a wall. Moves of
 * whole pixels cannot tell those apart. */
static mc_fixed remainder_key(const player *p, mc_fixed remainder)
{
    if (remainder == 0 ||
        (p->whole_pixels && (abs(remainder) == 1 || abs(remainder) == MC_ONE / 2 - 1)))
        return 0;
    return (remainder + MC_ONE) & -p->grain;
}

static play_state key_of(const player *p, const play_state *state)
{
    play_state key = *state;
    key.actor.remainder_x = remainder_key(p, key.actor.remainder_x);
    if (p->topdown)
        key.actor.remainder_y = remainder_key(p, key.actor.remainder_y);
    if (p->forgets_speed)
        key.actor.speed_x = 0;
    if (p->forgets_speed && p->topdown)
        key.actor.speed_y = 0;
    return key;
}

static uint32_t hash_of(const play_state *key)
{
    uint64_t words[sizeof *key / sizeof(uint64_t)], hash = 0;
    memcpy(words, key, sizeof words);
    for (int32_t i = 0; i < COUNT(words); i++)
        hash = (hash ^ hash >> 29 ^ words[i]) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(hash >> 32);
}

static void make_room(player *p)
{
    int32_t old_slots = 2 * p->room;
    p->room = p->room ? 2 * p->room : 4096;
    p->every.states = resized(p->every.states, p->room, sizeof(play_state));
    p->last_edge = resized(p->last_edge, p->room, sizeof(int32_t));
    uint32_t mask = 2 * (uint32_t)p->room - 1;
    table_slot *table = resized(NULL, 2 * p->room, sizeof *table);
    memset(table, 0, 2 * (size_t)p->room * sizeof *table);
    for (int32_t i = 0; i < old_slots; i++) {
        uint32_t at = p->table[i].hash & mask;
        while (p->table[i].number && table[at].number)
            at = (at + 1) & mask;
        if (p->table[i].number)
            table[at] = p->table[i];
    }
    free(p->table);
    p->table = table;
}

/* Adds the state if it is new. */
static int32_t index_of(player *p, const play_state *state)
{
    if (p->every.count == p->room)
        make_room(p);
    play_state key = key_of(p, state);
    uint32_t hash = hash_of(&key), mask = 2 * (uint32_t)p->room - 1, at = hash & mask;
    for (; p->table[at].number; at = (at + 1) & mask) {
        if (p->table[at].hash != hash)
            continue;
        play_state other = key_of(p, &p->every.states[p->table[at].number - 1]);
        if (memcmp(&key, &other, sizeof key) == 0)
            return p->table[at].number - 1;
    }
    int32_t index = p->every.count++;
    p->table[at] = (table_slot){hash, index + 1};
    p->every.states[index] = *state;
    p->last_edge[index] = -1;
    return index;
}

static void add_edge(player *p, int32_t from, int32_t to)
{
    int32_t *last = to == WAY_OUT ? &p->last_edge_out : &p->last_edge[to];
    if (*last >= 0 && p->edges[*last].from == from)
        return;
    if (p->edge_count == p->edge_room) {
        p->edge_room = p->edge_room ? 2 * p->edge_room : 4096;
        p->edges = resized(p->edges, p->edge_room, sizeof(edge));
    }
    p->edges[p->edge_count] = (edge){from, *last};
    *last = p->edge_count++;
}

static void play_every_input(player *p, int32_t from)
{
    mc_play *play = &p->play;
    every_state *every = &p->every;
    play_state before = every->states[from];
    for (int32_t i = 0; i < p->input_count; i++) {
        if (p->down_only_drops && p->inputs[i].buttons & MC_DOWN &&
            before.actor.mode != MC_MODE_WALK)
            continue;
        play->actor = before.actor;
        play->items[0] = before.items;
        play->tick = before.moment;
        play->goal = -1;
        mc_play_tick(play, p->level, p->inputs[i], NULL);
        every->items |= play->items[0];
        every->goals |= play->goal >= 0 ? 1U << play->goal : 0;
        every->dies |= play->actor.mode == MC_MODE_DEAD;
        if (play->actor.mode == MC_MODE_WALK &&
            !mc_mask_get(every->floor, play->actor.x, play->actor.y - 1))
            mc_mask_fill_rect(every->floor, (mc_rect){play->actor.x, play->actor.y - 1, 1, 1},
                              NULL);
        play_state after = state_within(play, p->period);
        add_edge(p, from, mc_play_over(play) ? WAY_OUT : index_of(p, &after));
    }
}

/* Follows the edges backwards from the ways out. What that does not get to is trapped. */
static void find_the_trapped(player *p)
{
    every_state *every = &p->every;
    every->trapped = resized(NULL, every->count + 1, sizeof(bool));
    memset(every->trapped, true, (size_t)every->count * sizeof(bool));
    every->trapped_count = every->count;
    int32_t *lists = resized(NULL, every->count + 1, sizeof *lists), waiting = 0;
    lists[waiting++] = p->last_edge_out;
    while (waiting > 0) {
        for (int32_t at = lists[--waiting]; at >= 0; at = p->edges[at].next) {
            int32_t from = p->edges[at].from;
            if (!every->trapped[from])
                continue;
            every->trapped[from] = false;
            every->trapped_count--;
            lists[waiting++] = p->last_edge[from];
        }
    }
    free(lists);
}

every_state every_state_from(const mc_level *level, const play_state *starts, int32_t count,
                             play_limits limits)
{
    assert_in_range(mc_level_object_count(level, MC_OBJECT_GOAL), 0, 32);
    assert_in_range(mc_level_object_count(level, MC_OBJECT_ITEM), 0, 32);
    assert_int_equal(mc_level_object_count(level, MC_OBJECT_PATROL), 0);
    player p = {.level = level, .period = common_period(level), .last_edge_out = -1};
    mc_rect map = mc_world_map_rect(mc_level_world(level));
    assert_ok(mc_mask_create(map.w, map.h, NULL, &p.every.floor));
    mc_play_start(&p.play, level);
    study_the_tuning(&p, limits.steering);
    list_inputs(&p, limits);
    for (int32_t i = 0; i < count; i++)
        index_of(&p, &starts[i]);
    int32_t played = 0;
    while (played < p.every.count && p.every.count <= limits.states)
        play_every_input(&p, played++);
    p.every.complete = played == p.every.count;
    find_the_trapped(&p);
    free(p.table);
    free(p.last_edge);
    free(p.edges);
    return p.every;
}

void every_state_destroy(every_state *every)
{
    free(every->states);
    free(every->trapped);
    mc_mask_destroy(every->floor);
}
