/* The first stage of the search: walk everywhere, and try a few plain jumps and falls. */
#include "verify/search/search.h"

/* No macro is longer, and a fall at full speed is cut into pieces of this many pixels. */
#define SCRIPTED_LONGEST 2000
#define SCRIPTED_PLUNGE 128
/* Jumps are tried once in each square of 16 pixels. */
#define SCRIPTED_LAUNCH_SHIFT 4

/* A flight. Times are in tenths of a held jump's rise; sides are 1 for the way that the actor is
 * going, -1 for back and 0 for neither. */
typedef struct scripted_script {
    int8_t hold; /**< how long the jump button is held: 0 for no jump, and -1 for one tick */
    int8_t side, turn, side_after;
} scripted_script;

#define SCRIPTED_NEVER 127

static const scripted_script scripted_running[] = {
    {10, 1, SCRIPTED_NEVER, 0},
    {-1, 1, SCRIPTED_NEVER, 0},
    {3, 1, SCRIPTED_NEVER, 0},
    {10, 1, 9, 0},
    {10, 1, 5, -1},
};
static const scripted_script scripted_standing[] = {{10, 0, 5, 1}, {10, 1, 7, 0}};
static const scripted_script scripted_falling[] = {{0, 1, SCRIPTED_NEVER, 0},
                                                   {0, 0, SCRIPTED_NEVER, 0},
                                                   {0, -1, SCRIPTED_NEVER, 0},
                                                   {0, 1, 5, -1}};

static uint32_t scripted_direction(int32_t side)
{
    return side < 0 ? MC_LEFT : side > 0 ? MC_RIGHT : 0;
}

/* Whether the runner has collected a key, and so is in another key_set. */
static bool scripted_got_key(const mc__search *search)
{
    const mc__runner *runner = &search->runner;
    uint32_t news = 0;
    for (int32_t word = 0; runner->flags & MC_EVENT_ITEM && word < MC_ITEM_WORDS; word++)
        news |= runner->play.items[word] & search->task->keys[word] &
                ~search->key_sets[runner->key_set].items[word];
    return news != 0;
}

/* Flies a script from the runner's state, pressing the button after `delay` ticks. A held jump goes
 * on with every air jump, each at the top of the last. */
static void scripted_fly(mc__search *search, scripted_script script, int32_t side, int32_t delay)
{
    const mc_controller *controller = search->task->controller;
    const mc_actor *actor = &search->runner.play.actor;
    int32_t rise = search->task->rise_ticks, plunge = 0;
    int32_t hold = script.hold < 0 ? 1 : script.hold * rise / 10;
    for (int32_t tick = 0; tick < SCRIPTED_LONGEST; tick++) {
        int32_t time = tick - delay;
        bool turned = script.turn != SCRIPTED_NEVER && time >= script.turn * rise / 10;
        uint32_t code = scripted_direction(side * (turned ? script.side_after : script.side));
        bool again = script.hold == 10 && time > 0 && actor->mode == MC_MODE_FALL &&
                     actor->air_jumps < controller->tuning.air_jumps &&
                     !(search->runner.code & MC_JUMP);
        bool rising = actor->mode == MC_MODE_JUMP && actor->flags & MC_FLAG_CUTTABLE &&
                      (script.hold == 10 || time < hold);
        if (script.hold != 0 && time >= 0 && (time == 0 || again || rising))
            code |= MC_JUMP;
        if (!mc__runner_tick(search, code))
            return;
        plunge += actor->speed_y == controller->max_fall ? controller->max_fall / 256 : 0;
        if (actor->mode == MC_MODE_WALK || actor->mode == MC_MODE_HANG ||
            plunge >= SCRIPTED_PLUNGE * 256 ||
            search->runner.flags & (MC_EVENT_SPRUNG | MC_EVENT_STUCK) || scripted_got_key(search))
            break;
    }
    mc__search_offer(search);
}

static void scripted_fly_all(mc__search *search, int32_t node, const scripted_script *scripts,
                             int32_t count, int32_t side, int32_t delay)
{
    for (int32_t i = 0; i < count; i++) {
        mc__runner_start(search, node);
        scripted_fly(search, scripts[i], side, delay);
    }
}

static void scripted_in_the_air(mc__search *search, int32_t node, const mc_actor *actor)
{
    const mc_controller *controller = search->task->controller;
    int32_t side = actor->facing < 0 ? -1 : 1;
    bool plunging = actor->speed_y == controller->max_fall;
    scripted_fly_all(search, node, scripted_falling, MC_COUNT(scripted_falling) - plunging, side,
                     0);
    if (actor->mode == MC_MODE_JUMP) {
        /* Up on a spring, or in the middle of a jump. */
        for (int32_t way = -1; way <= 1; way += 2)
            scripted_fly_all(search, node, scripted_standing, MC_COUNT(scripted_standing), way,
                             actor->flags & MC_FLAG_CUTTABLE
                                 ? -1
                                 : -actor->speed_y / controller->tuning.gravity / 2);
    } else if (actor->coyote > 0 || actor->air_jumps < controller->tuning.air_jumps) {
        scripted_fly_all(search, node, scripted_running, MC_COUNT(scripted_running), side,
                         mc__max(actor->coyote - 1, 0));
        scripted_fly_all(search, node, scripted_running, 1, -side, 0);
    }
}

static void scripted_launch(mc__search *search, int32_t node, const mc_actor *actor)
{
    const mc__task *task = search->task;
    if (actor->speed_x != 0) {
        scripted_fly_all(search, node, scripted_running, MC_COUNT(scripted_running),
                         mc__sign(actor->speed_x), 0);
        return;
    }
    for (int32_t side = -1; side <= 1; side += 2)
        scripted_fly_all(search, node, scripted_standing, MC_COUNT(scripted_standing), side, 0);
    mc_rect soles = {actor->x - task->controller->tuning.width / 2, actor->y,
                     task->controller->tuning.width, 1};
    if (!(task->level->world->layer_bits & MC_ONE_WAY) &&
        !(mc__world_solids_near(task->level->world, soles) & MC_ONE_WAY))
        return;
    mc__runner_start(search, node);
    if (mc__runner_tick(search, MC_DOWN | MC_JUMP) && search->runner.flags & MC_EVENT_DROPPED)
        mc__search_offer(search);
}

/* Holds an input until the state has another key. */
static void scripted_stride(mc__search *search, int32_t index, uint32_t code, int32_t longest)
{
    const mc__node *node = mc__node_at(search, index);
    const mc_play *play = &search->runner.play;
    mc__runner_start(search, index);
    uint64_t key = mc__search_key(search, play, node->key_set, node->watch);
    for (int32_t tick = 0; tick < longest; tick++) {
        mc_actor before = play->actor;
        if (!mc__runner_tick(search, code))
            return;
        if (scripted_got_key(search) ||
            mc__search_key(search, play, node->key_set, node->watch) != key) {
            /* Where a slower state has the key, a run goes on until it is at full speed. */
            bool gathering = code && play->actor.mode == MC_MODE_WALK &&
                             search->task->style->flight && !search->runner.items_changed &&
                             mc__abs(play->actor.speed_x) != search->task->controller->top_speed &&
                             play->actor.speed_x != 0;
            if (mc__search_offer(search) || !gathering)
                return;
            key = mc__search_key(search, play, node->key_set, node->watch);
        }
        bool still = memcmp(&before, &play->actor, MC_CORE_SIZE) == 0;
        if (still && (node->watch < 0 || code || search->runner.flags & MC_EVENT_STUCK))
            return;
    }
}

/* Whether a platform is now within a jump or a fall of the actor. */
static bool scripted_lift_is_close(const mc__task *task, const mc__node *node, mc_point at)
{
    mc__pose pose = {.level = task->level, .tick = node->tick};
    mc_rect rect;
    mc_point motion;
    mc__pose_object(&pose, MC_OBJECT_PLATFORM, task->lifts[node->watch].index, &rect, &motion);
    rect = mc__rect_grown(mc__footprint(task, rect), task->leap.x + task->stride.x,
                          task->leap.y + task->stride.y);
    return mc__rect_holds(mc__rect_swept(rect, 0, task->style->flight ? -2 * task->leap.y : 0), at);
}

static void scripted_on_the_ground(mc__search *search, int32_t index, const mc_actor *actor)
{
    static const uint32_t codes[] = {MC_LEFT,           MC_RIGHT,          MC_UP,
                                     MC_DOWN,           MC_LEFT | MC_UP,   MC_RIGHT | MC_UP,
                                     MC_LEFT | MC_DOWN, MC_RIGHT | MC_DOWN};
    const mc__task *task = search->task;
    const mc__node *node = mc__node_at(search, index);
    bool timed = node->watch >= 0;
    if (timed || task->style->flight)
        scripted_stride(search, index, 0,
                        timed ? (int32_t)task->lifts[node->watch].beat + SCRIPTED_LONGEST
                              : SCRIPTED_LONGEST);
    if (timed && !scripted_lift_is_close(task, node, (mc_point){actor->x, actor->y}))
        return;
    for (int32_t i = 0; i < (task->style->flight ? 2 : MC_COUNT(codes)); i++)
        scripted_stride(search, index, codes[i], SCRIPTED_LONGEST);
    if (!task->style->flight)
        return;
    /* Jumps start from rest and from a full run, every few pixels. */
    bool steady = actor->speed_x == 0 || mc__abs(actor->speed_x) == task->controller->top_speed;
    uint64_t place = mc__position_hash(actor, SCRIPTED_LAUNCH_SHIFT, SCRIPTED_LAUNCH_SHIFT);
    uint64_t kind = (uint64_t)node->key_set << 32 | (uint32_t)mc__sign(actor->speed_x);
    if (steady && (timed || mc__table_add(&search->launches, mc__mix(mc__mix(0, place), kind))))
        scripted_launch(search, index, actor);
}

void mc__try_scripted_moves(mc__search *search, int32_t node)
{
    mc_actor actor = mc__node_actor(mc__node_at(search, node));
    if (actor.mode == MC_MODE_WALK) {
        scripted_on_the_ground(search, node, &actor);
    } else if (actor.mode == MC_MODE_HANG) {
        scripted_stride(search, node, MC_UP, 1);
        scripted_stride(search, node, MC_DOWN, 1);
        scripted_stride(search, node, 0, SCRIPTED_LONGEST);
    } else {
        scripted_in_the_air(search, node, &actor);
    }
}
