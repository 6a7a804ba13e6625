#include "verify/timing/ledges.h"

/* In ticks: for a long fall and a slide, and for a nudge with the feeblest tuning. */
#define LEDGES_LONGEST_SETTLING 1000
#define LEDGES_LONGEST_NUDGE 1024
/* An actor that is thrown up so often is taken to go on for ever. */
#define LEDGES_MOST_BOUNCES 3
#define LEDGES_WAYMARK_SHIFT 4
#define LEDGES_MOST_WAYMARKS 32

bool mc__ledges_begin(mc__ledges *ledges, mc__task *task)
{
    mc__explorer_begin(&ledges->player, task, NULL, NULL);
    ledges->ends = ledges->ids = (mc__table){.budget = &task->budget, .mapped = true};
    for (int32_t i = 0; i < task->lift_count; i++) {
        const mc__object *lift = &task->level->objects[MC_OBJECT_PLATFORM][task->lifts[i].index];
        ledges->tracks[i] = mc__footprint(task, mc__rect_swept(mc__platform_track(lift), 0, -1));
    }
    return mc__pool_open(&ledges->all, &task->budget, sizeof(mc__ledge)) &&
           mc__pool_open(&ledges->spots, &task->budget, sizeof(mc__spot));
}

void mc__ledges_close(mc__ledges *ledges)
{
    mc__explorer_close(&ledges->player);
    mc__pool_close(&ledges->all);
    mc__pool_close(&ledges->spots);
    mc__table_close(&ledges->ids);
    mc__table_close(&ledges->ends);
}

bool mc__ledges_tick(mc__ledges *ledges, uint32_t code)
{
    mc__explorer *player = &ledges->player;
    if (ledges->record)
        mc__run_list_add(ledges->record, &player->task->budget, (mc__run){code, 1});
    mc_point from = mc__at(&player->play.actor);
    bool going = player->model.step(&player->model, code);
    mc_rect passed = {player->play.actor.x, player->play.actor.y, 1, 1};
    if (!(player->flags & MC_EVENT_LINKED))
        passed = mc__rect_swept(passed, 0, from.y - passed.y);
    for (int32_t i = 0; going && i < player->task->lift_count; i++)
        going = !mc__positions_meet(player->task, passed, ledges->tracks[i]);
    return going;
}

typedef enum {
    LEDGES_MOVING,
    LEDGES_RESTING,
    LEDGES_FAILED
} ledges_progress;

typedef struct ledges_idling {
    int32_t ticks, bounces;
} ledges_idling;

static ledges_progress ledges_idle(mc__ledges *ledges, ledges_idling *idling)
{
    const mc__explorer *player = &ledges->player;
    const mc_actor *actor = &player->play.actor;
    mc_actor before = *actor;
    if (idling->ticks++ == LEDGES_LONGEST_SETTLING || idling->bounces == LEDGES_MOST_BOUNCES ||
        !mc__ledges_tick(ledges, 0))
        return LEDGES_FAILED;
    idling->bounces += (player->flags & player->controller->trigger_events) != 0;
    if (memcmp(&before, actor, sizeof before) != 0)
        return LEDGES_MOVING;
    return mc__is_flying(actor) ? LEDGES_FAILED : LEDGES_RESTING;
}

/* Lets go of the buttons until the actor rests; false if it does not. */
static bool ledges_settle(mc__ledges *ledges)
{
    ledges_idling idling = {0};
    ledges_progress progress;
    while ((progress = ledges_idle(ledges, &idling)) == LEDGES_MOVING)
        continue;
    return progress == LEDGES_RESTING;
}

static uint64_t ledges_key(const mc__actor_state *state)
{
    mc_actor actor = mc__state_actor(state);
    uint32_t stance = actor.mode * 2U + (actor.mode == MC_MODE_HANG && actor.facing < 0);
    return mc__mix(mc__mix(0, mc__position_hash(&actor, 0, 0)),
                   (uint64_t)state->key_set << 32 | stance);
}

static int32_t ledges_spot_of(const mc__ledges *ledges, const mc__actor_state *state)
{
    int32_t slot = mc__table_find(&ledges->ids, ledges_key(state));
    return slot < 0 ? 0 : ledges->ids.values[slot];
}

/* The spot of the actor, which is at rest, or 0. */
static int32_t ledges_find(mc__ledges *ledges)
{
    mc__actor_state state;
    return mc__ledges_save(ledges, &state) ? ledges_spot_of(ledges, &state) : 0;
}

static uint32_t ledges_way(const mc_actor *actor, int32_t side)
{
    return mc__way_buttons(actor->mode == MC_MODE_CLIMB ? (mc_point){0, side}
                                                        : (mc_point){side, 0});
}

/* From rest, goes to the next place that way and rests there in the same mode. */
static bool ledges_nudge(mc__ledges *ledges, int32_t side)
{
    const mc__explorer *player = &ledges->player;
    const mc_actor *actor = &player->play.actor;
    mc_actor from = *actor;
    uint32_t code = ledges_way(actor, side) | (from.mode == MC_MODE_WALK ? MC_SLIGHTLY : 0);
    for (int32_t tick = 0; mc__same_point(mc__at(actor), mc__at(&from)); tick++) {
        mc_actor before = *actor;
        if (tick == LEDGES_LONGEST_NUDGE || !mc__ledges_tick(ledges, code) ||
            actor->mode != from.mode || player->flags & (MC_EVENT_HIT_WALL | MC_EVENT_LINKED) ||
            memcmp(&before, actor, sizeof before) == 0)
            return false;
    }
    return ledges_settle(ledges) && actor->mode == from.mode;
}

static bool ledges_add_spot(mc__ledges *ledges, const mc__actor_state *state, int32_t ledge)
{
    bool added;
    int32_t slot = mc__table_insert(&ledges->ids, ledges_key(state), &added);
    if (!added)
        return false;
    int32_t spot = ledges->ids.values[slot] = mc__pool_add(&ledges->spots);
    *mc__spot_at(ledges, spot) = (mc__spot){*state, ledge};
    return spot != MC_POOL_SINK;
}

/* Adds the spots to one side of a state. */
static void ledges_extend(mc__ledges *ledges, mc__actor_state at, int32_t side, int32_t ledge)
{
    for (mc__actor_state next, back;; at = next) {
        mc__ledges_load(ledges, &at);
        if (!ledges_nudge(ledges, side) || !mc__ledges_save(ledges, &next) ||
            !ledges_nudge(ledges, -side) || !mc__ledges_save(ledges, &back) ||
            ledges_key(&back) != ledges_key(&at) || !ledges_add_spot(ledges, &next, ledge))
            return;
    }
}

/* Turns round the spots from `first` on. */
static void ledges_reverse(mc__ledges *ledges, int32_t first)
{
    for (int32_t i = first, j = ledges->spots.count - 1; i < j; i++, j--) {
        mc__spot *a = mc__spot_at(ledges, i), *b = mc__spot_at(ledges, j), was = *a;
        *a = *b;
        *b = was;
        ledges->ids.values[mc__table_find(&ledges->ids, ledges_key(&a->state))] = i;
        ledges->ids.values[mc__table_find(&ledges->ids, ledges_key(&b->state))] = j;
    }
}

static int32_t ledges_add(mc__ledges *ledges, const mc__actor_state *state, uint32_t cost)
{
    int32_t index = mc__pool_add(&ledges->all);
    mc__ledge ledge = {.first = ledges->spots.count, .key_set = state->key_set, .cost = cost};
    if (index == MC_POOL_SINK || !ledges_add_spot(ledges, state, index))
        return MC_END_LOST;
    ledges_extend(ledges, *state, -1, index);
    ledges_reverse(ledges, ledge.first);
    ledges_extend(ledges, *state, 1, index);
    ledge.count = ledges->spots.count - ledge.first;
    for (int32_t i = ledge.first; i < ledges->spots.count; i++) {
        mc_actor actor = mc__state_actor(&mc__spot_at(ledges, i)->state);
        ledge.bounds = mc__rect_union(ledge.bounds, (mc_rect){actor.x, actor.y, 1, 1});
    }
    *mc__ledge_at(ledges, index) = ledge;
    mc__ledges_load(ledges, state);
    return index;
}

int32_t mc__ledges_end(const mc__ledges *ledges)
{
    const mc_play *play = &ledges->player.play;
    if (!mc_play_over(play))
        return MC_END_LOST;
    return play->goal >= 0 ? MC_END_GOAL - play->goal : MC_END_DEATH;
}

static int32_t ledges_rest(mc__ledges *ledges, uint32_t cost)
{
    mc__actor_state state;
    if (!mc__ledges_save(ledges, &state))
        return MC_END_LOST;
    int32_t spot = ledges_spot_of(ledges, &state);
    return spot ? mc__spot_at(ledges, spot)->ledge : ledges_add(ledges, &state, cost);
}

/* Falls, sinking and rides on belts are long and run together, so how they end is kept for some of
 * their states. This is the key of such a one, or else 0. */
static uint64_t ledges_waymark(mc__ledges *ledges, mc_point before)
{
    const mc_actor *actor = &ledges->player.play.actor;
    uint32_t words[sizeof(mc__actor_state) / sizeof(uint32_t)];
    mc__actor_state state;
    if (ledges->record || actor->speed_x != 0 ||
        (before.x >> LEDGES_WAYMARK_SHIFT == actor->x >> LEDGES_WAYMARK_SHIFT &&
         before.y >> LEDGES_WAYMARK_SHIFT == actor->y >> LEDGES_WAYMARK_SHIFT) ||
        !mc__ledges_save(ledges, &state))
        return 0;
    uint64_t key = 0;
    state.tick = 0;
    memcpy(words, &state, sizeof words);
    for (int32_t i = 0; i < MC_COUNT(words); i++)
        key = mc__mix(key, words[i]);
    return key;
}

int32_t mc__ledges_let_go(mc__ledges *ledges, uint32_t cost)
{
    uint64_t passed[LEDGES_MOST_WAYMARKS];
    int32_t count = 0, slot = -1;
    ledges_idling idling = {0};
    ledges_progress progress = LEDGES_MOVING;
    while (slot < 0 && progress == LEDGES_MOVING) {
        mc_point before = mc__at(&ledges->player.play.actor);
        progress = ledges_idle(ledges, &idling);
        uint64_t key = progress == LEDGES_MOVING ? ledges_waymark(ledges, before) : 0;
        slot = key ? mc__table_find(&ledges->ends, key) : -1;
        if (key && slot < 0 && count < LEDGES_MOST_WAYMARKS)
            passed[count++] = key;
    }
    int32_t end = slot >= 0                    ? ledges->ends.values[slot]
                  : progress == LEDGES_RESTING ? ledges_rest(ledges, cost)
                                               : mc__ledges_end(ledges);
    for (bool added;
         count > 0 && (slot = mc__table_insert(&ledges->ends, passed[--count], &added)) >= 0;)
        ledges->ends.values[slot] = end;
    return end;
}

int32_t mc__ledges_start(mc__ledges *ledges)
{
    const mc_actor *actor = &ledges->player.play.actor;
    mc__run_list *record = ledges->record;
    ledges->record = NULL;
    mc__ledges_load(ledges, NULL);
    mc_point start = mc__at(actor);
    bool rests = ledges_settle(ledges) && mc__same_point(mc__at(actor), start);
    ledges->record = record;
    mc__ledges_load(ledges, NULL);
    int32_t index = rests ? mc__ledges_let_go(ledges, 0) : ledges_rest(ledges, 0);
    if (index > 0)
        mc__ledge_at(ledges, index)->restless = !rests;
    return index;
}

void mc__ledges_add_at(mc__ledges *ledges, const mc_play *play, uint32_t cost)
{
    mc__explorer *player = &ledges->player;
    const mc_play *start = player->start;
    player->start = play;
    mc__ledges_load(ledges, NULL);
    player->start = start;
    player->task->budget.spent++;
    int32_t ledge = mc__spot_at(ledges, ledges_find(ledges))->ledge;
    if (!ledge && play->actor.mode == MC_MODE_WALK)
        mc_play_place(&player->play, player->task->level, play->actor.x, play->actor.y);
    if (!ledge && !mc__is_flying(&player->play.actor))
        ledge = mc__ledges_let_go(ledges, cost);
    if (ledge > 0 && cost < mc__ledge_at(ledges, ledge)->cost)
        mc__ledge_at(ledges, ledge)->cost = cost;
}

/* The most ticks for which a button can be held from one spot, to rest on the way to another. */
static int32_t ledges_longest_walk(mc__ledges *ledges, int32_t from, int32_t to)
{
    int32_t side = mc__sign(to - from), best = 0;
    uint32_t code = ledges_way(&ledges->player.play.actor, side);
    mc__actor_state walking;
    for (int32_t ticks = 1, last = from; ticks < MC_LONGEST_RUN && mc__ledges_tick(ledges, code) &&
                                         mc__ledges_save(ledges, &walking);
         ticks++) {
        int32_t spot = ledges_settle(ledges) ? ledges_find(ledges) : 0;
        if (!spot || side * (spot - last) < 0 || side * (to - spot) < 0)
            break;
        best = spot != last ? ticks : best;
        last = spot;
        if (spot == to || ticks - best > LEDGES_LONGEST_NUDGE / 16)
            break;
        mc__ledges_load(ledges, &walking);
    }
    return best;
}

bool mc__ledges_line_up(mc__ledges *ledges, int32_t spot)
{
    mc__run_list *record = ledges->record;
    mc__actor_state rest;
    for (int32_t at = ledges_find(ledges); at != spot;) {
        int32_t side = mc__sign(spot - at), from = at;
        if (!at || !mc__ledges_save(ledges, &rest))
            return false;
        ledges->record = NULL;
        int32_t ticks = ledges_longest_walk(ledges, at, spot);
        ledges->record = record;
        mc__ledges_load(ledges, &rest);
        uint32_t code = ledges_way(&ledges->player.play.actor, side);
        for (int32_t tick = 0; tick < ticks; tick++)
            mc__ledges_tick(ledges, code);
        at = (ticks > 0 ? ledges_settle(ledges) : ledges_nudge(ledges, side)) ? ledges_find(ledges)
                                                                              : 0;
        if (side * (at - from) <= 0 || side * (spot - at) < 0)
            return false;
    }
    return true;
}
