#include "verify/timing/ledges.h"

/* In ticks: for a long fall and a slide, and for a nudge with the feeblest tuning. */
#define LEDGES_LONGEST_SETTLING 1000
#define LEDGES_LONGEST_NUDGE 1024
/* An actor that is thrown up so often is taken to go on for ever. */
#define LEDGES_MOST_BOUNCES 3

bool mc__ledges_begin(mc__ledges *ledges, mc__task *task)
{
    mc__explorer_begin(&ledges->player, task, NULL, NULL);
    ledges->ids = (mc__table){.budget = &task->budget, .mapped = true};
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

bool mc__ledges_settle(mc__ledges *ledges)
{
    const mc__explorer *player = &ledges->player;
    const mc_actor *actor = &player->play.actor;
    for (int32_t tick = 0, bounces = 0;
         tick < LEDGES_LONGEST_SETTLING && bounces < LEDGES_MOST_BOUNCES; tick++) {
        mc_actor before = *actor;
        if (!mc__ledges_tick(ledges, 0))
            return false;
        if (memcmp(&before, actor, sizeof before) == 0)
            return !mc__is_flying(actor);
        bounces += (player->flags & player->controller->trigger_events) != 0;
    }
    return false;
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

int32_t mc__ledges_find(mc__ledges *ledges)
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
    return mc__ledges_settle(ledges) && actor->mode == from.mode;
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

int32_t mc__ledges_end(mc__ledges *ledges, bool rests, uint32_t cost)
{
    const mc_play *play = &ledges->player.play;
    mc__actor_state state;
    if (mc_play_over(play))
        return play->goal >= 0 ? MC_END_GOAL - play->goal : MC_END_DEATH;
    if (!rests || !mc__ledges_save(ledges, &state))
        return MC_END_LOST;
    int32_t spot = ledges_spot_of(ledges, &state);
    return spot ? mc__spot_at(ledges, spot)->ledge : ledges_add(ledges, &state, cost);
}

void mc__ledges_add_at(mc__ledges *ledges, const mc_play *play, uint32_t cost)
{
    mc__explorer *player = &ledges->player;
    const mc_play *start = player->start;
    player->start = play;
    mc__ledges_load(ledges, NULL);
    player->start = start;
    player->task->budget.spent++;
    int32_t ledge = mc__spot_at(ledges, mc__ledges_find(ledges))->ledge;
    if (!ledge && play->actor.mode == MC_MODE_WALK)
        mc_play_place(&player->play, player->task->level, play->actor.x, play->actor.y);
    if (!ledge && !mc__is_flying(&player->play.actor))
        ledge = mc__ledges_end(ledges, mc__ledges_settle(ledges), cost);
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
        int32_t spot = mc__ledges_settle(ledges) ? mc__ledges_find(ledges) : 0;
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
    for (int32_t at = mc__ledges_find(ledges); at != spot;) {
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
        at = (ticks > 0 ? mc__ledges_settle(ledges) : ledges_nudge(ledges, side))
                 ? mc__ledges_find(ledges)
                 : 0;
        if (side * (at - from) <= 0 || side * (spot - at) < 0)
            return false;
    }
    return true;
}
