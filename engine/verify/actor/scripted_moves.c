/* The first stage of the search: walk everywhere, and try a few simple jumps and falls. */
#include "verify/actor/lacking.h"

/* No macro is longer, and a fall at full speed is cut into pieces of this many pixels. */
#define SCRIPTED_LONGEST 2000
#define SCRIPTED_LONG_FALL 128
/* A swimmer goes on through known squares for this many ticks, as it takes time to turn. */
#define SCRIPTED_PATIENT_SWIM 30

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

static const scripted_script scripted_after_turn[] = {
    {10, 1, SCRIPTED_NEVER, 0}, {10, -1, SCRIPTED_NEVER, 0}, {10, 1, 7, 0}};

static uint32_t scripted_direction(int32_t side)
{
    return mc__way_buttons((mc_point){side, 0});
}

/* Flies a script from the runner's state, pressing the button after `delay` ticks. A held jump goes
 * on with every air jump, each at the top of the last. */
static void scripted_fly(mc__explorer *explorer, scripted_script script, int32_t side,
                         int32_t delay)
{
    const mc_controller *controller = explorer->controller;
    const mc_actor *actor = &explorer->play.actor;
    int32_t rise = mc__rise_ticks(controller), plunge = 0;
    int32_t hold = script.hold < 0 ? 1 : script.hold * rise / 10;
    for (int32_t tick = 0; tick < SCRIPTED_LONGEST; tick++) {
        int32_t time = tick - delay;
        bool turned = script.turn != SCRIPTED_NEVER && time >= script.turn * rise / 10;
        uint32_t code = scripted_direction(side * (turned ? script.side_after : script.side));
        bool again = script.hold == 10 && time > 0 && actor->mode == MC_MODE_FALL &&
                     actor->air_jumps < controller->tuning.air_jumps &&
                     !(explorer->search.runner.code & MC_JUMP);
        bool rising = actor->speed_y < 0 && actor->flags & MC_FLAG_CUTTABLE &&
                      (script.hold == 10 || time < hold);
        if (script.hold != 0 && time >= 0 && (time == 0 || again || rising))
            code |= MC_JUMP;
        if (!mc__explore_tick(explorer, code))
            return;
        plunge +=
            actor->speed_y == controller->gravity.max_fall ? controller->gravity.max_fall / 256 : 0;
        if (!mc__is_flying(actor) || plunge >= SCRIPTED_LONG_FALL * 256 ||
            actor->mode == MC_MODE_SWIM ||
            explorer->flags & (MC_EVENT_STUCK | MC_EVENT_LINKED | controller->trigger_events) ||
            explorer->got_key)
            break;
        mc__note_chances(explorer);
    }
    mc__explorer_offer(explorer);
}

static void scripted_fly_all(mc__explorer *explorer, int32_t node, const scripted_script *scripts,
                             int32_t count, int32_t side, int32_t delay)
{
    for (int32_t i = 0; i < count; i++) {
        mc__runner_start(&explorer->search, node);
        scripted_fly(explorer, scripts[i], side, delay);
    }
}

static void scripted_in_the_air(mc__explorer *explorer, int32_t node, const mc_actor *actor)
{
    const mc_controller *controller = explorer->controller;
    int32_t side = actor->facing < 0 ? -1 : 1;
    bool plunging = actor->speed_y == controller->gravity.max_fall;
    scripted_fly_all(explorer, node, scripted_falling, MC_COUNT(scripted_falling) - plunging, side,
                     0);
    if (actor->mode == MC_MODE_JUMP) {
        /* Thrown up by a trigger, or in the middle of a jump. */
        for (int32_t way = -1; way <= 1; way += 2)
            scripted_fly_all(explorer, node, scripted_standing, MC_COUNT(scripted_standing), way,
                             actor->flags & MC_FLAG_CUTTABLE
                                 ? -1
                                 : -actor->speed_y / controller->tuning.gravity / 2);
    } else if (mc__phase_can_jump(actor, controller, MC_WISH_PRESSED)) {
        scripted_fly_all(explorer, node, scripted_running, MC_COUNT(scripted_running), side,
                         mc__max(actor->coyote - 1, 0));
        scripted_fly_all(explorer, node, scripted_running, 1, -side, 0);
    }
}

/* Presses a turn's buttons from a node, once any that were held have been let go. */
static bool scripted_turn(mc__explorer *explorer, int32_t node, const mc__transition *row,
                          mc_point way)
{
    mc__runner_start(&explorer->search, node);
    if (row->buttons & MC_JUMP && explorer->play.actor.flags & MC_FLAG_JUMP_HELD &&
        !mc__explore_tick(explorer, scripted_direction(way.x)))
        return false;
    return mc__explore_tick(explorer, mc__transition_buttons(row, way)) &&
           explorer->flags & row->event;
}

static void scripted_take_chance(mc__explorer *explorer, int32_t node, int32_t index)
{
    const mc__transition *row = explorer->controller->transitions[MC_CHOSEN_TURN][index];
    const mc_actor *actor = &explorer->play.actor;
    for (int32_t way = 0; way < mc__way_count(row); way++) {
        mc__runner_start(&explorer->search, node);
        int32_t count = mc__can_turn(explorer, index, way) ? MC_COUNT(scripted_after_turn) : 0;
        for (int32_t i = 0; i < count && scripted_turn(explorer, node, row, mc__way(way)); i++) {
            if (!mc__is_flying(actor) || explorer->got_key) {
                mc__explorer_offer(explorer);
                break;
            }
            scripted_fly(explorer, scripted_after_turn[i], actor->facing, -1);
        }
    }
}

/* Tries the transitions from the ground that lead to a held mode, or else the others. */
static void scripted_leave_ground(mc__explorer *explorer, int32_t node, uint32_t underfoot,
                                  bool holding)
{
    for (const mc__transition *const *row = explorer->controller->transitions[MC_ON_GROUND]; *row;
         row++) {
        if (((*row)->ground && !((*row)->ground & underfoot)) ||
            ((*row)->holder != NULL) != holding)
            continue;
        for (int32_t way = 0; way < mc__way_count(*row); way++) {
            if (!mc__transition_applies(*row, &(mc_actor){0}, explorer->controller, mc__way(way)))
                continue;
            mc__runner_start(&explorer->search, node);
            if (mc__explore_tick(explorer, mc__transition_buttons(*row, mc__way(way))) &&
                explorer->flags & (*row)->event)
                mc__explorer_offer(explorer);
        }
    }
}

static void scripted_launch(mc__explorer *explorer, int32_t node, const mc_actor *actor)
{
    const mc__task *task = explorer->task;
    if (actor->speed_x != 0) {
        scripted_fly_all(explorer, node, scripted_running, MC_COUNT(scripted_running),
                         mc__sign(actor->speed_x), 0);
        return;
    }
    for (int32_t side = -1; side <= 1; side += 2)
        scripted_fly_all(explorer, node, scripted_standing, MC_COUNT(scripted_standing), side, 0);
    mc__pose pose = {.level = task->level,
                     .tick = mc__node_state(mc__node_at(&explorer->search, node))->tick};
    mc__view view = mc__pose_view(&pose);
    mc_rect soles =
        mc__box_at((mc_point){actor->x, actor->y + 1}, task->controller->tuning.width, 1);
    uint32_t underfoot = view.world->layer_bits | mc__view_solids_in(&view, soles);
    scripted_leave_ground(explorer, node, underfoot, false);
}

static uint64_t scripted_hash(const mc__explorer *explorer, const mc__node *node)
{
    return mc__explorer_hash(explorer, &explorer->play.actor, explorer->play.tick,
                             explorer->key_set, node->grain);
}

/* Holds an input until the state has another hash. */
static void scripted_stride(mc__explorer *explorer, int32_t index, uint32_t code, int32_t longest)
{
    const mc__node *node = mc__node_at(&explorer->search, index);
    const mc_play *play = &explorer->play;
    mc__runner_start(&explorer->search, index);
    uint64_t hash = scripted_hash(explorer, node);
    /* To turn round from a full run and reach one again takes long, and others do that already. */
    bool turning = code == scripted_direction(-mc__sign(play->actor.speed_x)) &&
                   mc__abs(play->actor.speed_x) * 2 > explorer->task->controller->top_speed;
    for (int32_t tick = 0; tick < longest; tick++) {
        mc_actor before = play->actor;
        if (!mc__explore_tick(explorer, code))
            return;
        if (explorer->got_key || scripted_hash(explorer, node) != hash) {
            /* Where a slower state has the hash, a run goes on until it is at full speed. */
            bool gathering =
                code && !turning && play->actor.mode == MC_MODE_WALK &&
                mc__can(explorer->task->controller, MC_ABILITY_FALL) && !explorer->items_changed &&
                mc__abs(play->actor.speed_x) != explorer->task->controller->top_speed &&
                play->actor.speed_x != 0;
            if (mc__explorer_offer(explorer) || !gathering)
                return;
            hash = scripted_hash(explorer, node);
        }
        bool still = memcmp(&before, &play->actor, sizeof before) == 0;
        if (still && (node->grain < 0 || code || explorer->flags & MC_EVENT_STUCK))
            return;
    }
}

/* Whether a platform is now within a jump or a fall of the actor. */
static bool scripted_lift_is_close(const mc__task *task, const mc__node *node, mc_point at)
{
    mc__pose pose = {.level = task->level, .tick = mc__node_state(node)->tick};
    mc_rect rect;
    mc_point motion;
    mc__pose_object(&pose, MC_OBJECT_PLATFORM, task->lifts[node->grain].index, &rect, &motion);
    rect = mc__rect_grown(mc__footprint(task, rect), task->leap.x + task->stride.x,
                          task->leap.y + task->stride.y);
    return mc__rect_holds(mc__rect_swept(rect, 0, -task->plunge), at);
}

static void scripted_wait(mc__explorer *explorer, int32_t index)
{
    int32_t grain = mc__node_at(&explorer->search, index)->grain;
    scripted_stride(explorer, index, 0,
                    SCRIPTED_LONGEST +
                        (grain >= 0 ? (int32_t)explorer->task->lifts[grain].beat : 0));
}

static void scripted_on_the_ground(mc__explorer *explorer, int32_t index, const mc_actor *actor)
{
    static const uint32_t codes[] = {MC_LEFT,           MC_RIGHT,          MC_UP,
                                     MC_DOWN,           MC_LEFT | MC_UP,   MC_RIGHT | MC_UP,
                                     MC_LEFT | MC_DOWN, MC_RIGHT | MC_DOWN};
    const mc__task *task = explorer->task;
    const mc__node *node = mc__node_at(&explorer->search, index);
    bool timed = node->grain >= 0, leaps = mc__can(task->controller, MC_ABILITY_FALL);
    if (timed || leaps)
        scripted_wait(explorer, index);
    if (timed && !scripted_lift_is_close(task, node, mc__at(actor)))
        return;
    for (int32_t i = 0; i < (task->style->ways == MC_WAYS ? MC_COUNT(codes) : task->style->ways);
         i++)
        scripted_stride(explorer, index, codes[i], SCRIPTED_LONGEST);
    if (!leaps)
        return;
    const mc_world *world = task->level->world;
    scripted_leave_ground(explorer, index, world->layer_bits | world->solid_bits, true);
    /* Jumps start from rest and from a full run, every few pixels. */
    if (actor->speed_x != 0 && mc__abs(actor->speed_x) != task->controller->top_speed)
        return;
    uint64_t key = mc__launch_key(mc__node_state(node)->key_set, mc__at(actor),
                                  explorer->leap_shift, mc__sign(actor->speed_x));
    if (timed || mc__table_add(&explorer->launches, key)) {
        scripted_launch(explorer, index, actor);
    } else if (explorer->leap_shift > MC_LAUNCH_SHIFT) {
        mc__runner_start(&explorer->search, index);
        mc__explorer_offer_as(explorer, MC_LEAP);
    }
}

static void scripted_while_held(mc__explorer *explorer, int32_t index, const mc_actor *actor)
{
    const mc__node *node = mc__node_at(&explorer->search, index);
    bool climbing = actor->mode == MC_MODE_CLIMB;
    bool leaves = !climbing || node->grain >= 0 ||
                  mc__table_add(&explorer->launches,
                                mc__launch_key(mc__node_state(node)->key_set, mc__at(actor),
                                               MC_LAUNCH_SHIFT, MC_LAUNCH_FROM_LADDER));
    for (const mc__transition *const *row = explorer->controller->transitions[MC_WHILE_HELD];
         leaves && *row; row++)
        if ((*row)->buttons && (*row)->from & MC_MODE_BIT(actor->mode))
            scripted_stride(explorer, index, (*row)->buttons, 1);
    for (int32_t way = 0; climbing && way < MC_WAYS; way++)
        scripted_stride(explorer, index, mc__way_buttons(mc__way(way)), SCRIPTED_LONGEST);
    scripted_stride(explorer, index, 0, SCRIPTED_LONGEST);
}

/* Swims to the next square. On the way up, each stroke is held, to leap if it ends at the surface.
 */
static void scripted_swim(mc__explorer *explorer, int32_t index, int32_t side, bool up)
{
    const mc__node *node = mc__node_at(&explorer->search, index);
    const mc_actor *actor = &explorer->play.actor;
    mc__runner_start(&explorer->search, index);
    uint64_t hash = scripted_hash(explorer, node);
    for (int32_t tick = 0; tick < SCRIPTED_LONGEST / 10; tick++) {
        bool held = actor->flags & MC_FLAG_JUMP_HELD, stroke = up && (!held || actor->speed_y < 0);
        if (!mc__explore_tick(explorer, scripted_direction(side) | (stroke ? MC_JUMP : 0)))
            return;
        if (explorer->got_key || scripted_hash(explorer, node) != hash) {
            if (mc__explorer_offer(explorer) || actor->mode != MC_MODE_SWIM ||
                tick > SCRIPTED_PATIENT_SWIM)
                return;
            hash = scripted_hash(explorer, node);
        }
    }
}

static void scripted_in_water(mc__explorer *explorer, int32_t index)
{
    for (int32_t side = -1; side <= 1; side++) {
        scripted_swim(explorer, index, side, true);
        scripted_swim(explorer, index, side, false);
    }
    mc__runner_start(&explorer->search, index);
    mc__note_chances(explorer);
}

/* Whether a node that waits for a lift or only leaps is likely to gain anything. */
static bool scripted_is_promising(mc__explorer *explorer, const mc__node *node,
                                  const mc_actor *actor)
{
    int32_t key_set = mc__node_state(node)->key_set;
    if (node->grain >= 0 && mc__ridden_lift(explorer->task, actor) < 0 &&
        mc__has_bit(explorer->key_sets[key_set].lifts_ridden, node->grain))
        return false;
    return mc__lacks_anything_near(explorer, key_set, mc__at(actor));
}

/* Once all is decided, the search goes on only to find the places that may be traps. */
static bool scripted_is_needed(const mc__explorer *explorer, const mc__node *node,
                               const mc_actor *actor)
{
    const mc__key_set *set = &explorer->key_sets[mc__node_state(node)->key_set];
    if (!mc__explorer_needs(explorer, mc__node_state(node)->key_set))
        return false;
    return !mc__explorer_decided(explorer) ||
           (node->grain == MC_COARSE && (!set->confined || actor->mode != MC_MODE_WALK ||
                                         mc__flood_contains(set->flood, actor)));
}

bool mc__try_scripted_moves(mc__model *model, int32_t index)
{
    mc__explorer *explorer = (mc__explorer *)model;
    const mc__node *node = mc__node_at(&explorer->search, index);
    mc_actor actor = mc__node_actor(node);
    if (!scripted_is_needed(explorer, node, &actor))
        return false;
    if ((node->grain >= 0 || node->grain == MC_LEAP) && explorer->round == MC_ROUND_NEAR &&
        !scripted_is_promising(explorer, node, &actor)) {
        /* A rider stays on, to where it may be. */
        if (mc__ridden_lift(explorer->task, &actor) >= 0)
            scripted_wait(explorer, index);
        mc__search_put_off(&explorer->search, index, MC_RANK_PUT_OFF);
        return false;
    }
    mc__runner_start(&explorer->search, index); /* for its controller */
    if (node->grain <= MC_CHANCE)
        scripted_take_chance(explorer, index, MC_CHANCE - node->grain);
    else if (node->grain == MC_LEAP)
        scripted_launch(explorer, index, &actor);
    else if (actor.mode == MC_MODE_WALK)
        scripted_on_the_ground(explorer, index, &actor);
    else if (mc__is_held(&actor))
        scripted_while_held(explorer, index, &actor);
    else if (actor.mode == MC_MODE_SWIM)
        scripted_in_water(explorer, index);
    else
        scripted_in_the_air(explorer, index, &actor);
    return true;
}
