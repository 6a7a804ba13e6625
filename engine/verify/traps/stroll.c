#include "verify/traps/stroll.h"

#include "motion/surfaces.h"

void mc__stroll_start(mc__stroll *stroll, const mc_actor *actor, uint32_t tick,
                      const uint32_t *items)
{
    mc_play *play = &stroll->play;
    if (!stroll->space || memcmp(play->items, items, sizeof play->items) != 0) {
        memmove(play->items, items, sizeof play->items);
        stroll->space = mc__space_for(stroll->task, items);
    }
    play->actor = *actor;
    play->tick = tick;
    play->goal = -1;
    stroll->period = 1;
    stroll->dependent = false;
}

void mc__stroll_place(mc__stroll *stroll, mc_point at, uint32_t tick, const uint32_t *items)
{
    mc__stroll_start(stroll, &(mc_actor){0}, tick, items);
    mc_play_place(&stroll->play, stroll->task->level, at.x, at.y);
    stroll->task->budget.spent++;
}

uint32_t mc__stroll_tick(mc__stroll *stroll, mc_input input)
{
    mc__task *task = stroll->task;
    mc_play *play = &stroll->play;
    mc_point at = mc__at(&play->actor);
    stroll->period = stroll->space ? mc__period_at(stroll->space, at, stroll->period) : 0;
    stroll->dependent |= mc__depends_on_doors(task, play->items, at, stroll->depends);
    task->budget.spent++;
    uint32_t flags = mc_play_tick(play, task->level, input, NULL);
    if (flags & MC_EVENT_LINKED)
        stroll->dependent |=
            mc__depends_on_doors(task, play->items, mc__at(&play->actor), stroll->depends);
    if (flags & (MC_EVENT_DOOR | MC_EVENT_GRANTED))
        stroll->space = mc__space_for(task, play->items);
    return flags;
}

static uint32_t stroll_common_multiple(uint32_t a, uint32_t b)
{
    uint32_t divisor = b;
    for (uint32_t rest = a % b; rest;) {
        uint32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    uint64_t multiple = (uint64_t)a / divisor * b;
    return multiple <= MC_LONGEST_PERIOD ? (uint32_t)multiple : 0;
}

uint32_t mc__period_at(const mc__space *space, mc_point at, uint32_t period)
{
    const mc__task *task = space->task;
    /* One lift may carry the actor into the zone of the next. */
    for (mc_point known = {-1, -1}, carry = {0, 0};
         mc__space_in_zone(space, at) && !mc__same_point(known, carry);) {
        mc_rect reach = mc__rect_grown((mc_rect){at.x, at.y, 1, 1}, carry.x, carry.y);
        known = carry;
        carry = (mc_point){0, 0};
        for (const mc__lift *lift = task->lifts; lift < task->lifts + task->lift_count; lift++) {
            if (!mc__positions_meet(task, lift->zone, reach))
                continue;
            carry = (mc_point){carry.x + lift->carry.x, carry.y + lift->carry.y};
            period = stroll_common_multiple(period, lift->period);
        }
    }
    return period;
}

bool mc__depends_on_doors(const mc__task *task, const uint32_t *items, mc_point at,
                          uint32_t *depends)
{
    const mc_level *level = task->level;
    bool any = false;
    mc__meter(level->world, 2 * (int64_t)level->object_count[MC_OBJECT_DOOR]);
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = &level->objects[MC_OBJECT_DOOR][i];
        if (!mc__positions_meet(task, task->door_zones[i], (mc_rect){at.x, at.y, 1, 1}))
            continue;
        int32_t missing = -1;
        bool stays_shut = false;
        for (int32_t word = 0; word < MC_ITEM_WORDS; word++) {
            uint32_t keys = door->keys[word] & ~items[word];
            stays_shut |= (keys & task->grants[word]) != 0;
            missing = keys ? word * 32 + mc__lowest_bit(keys) : missing;
        }
        if (missing >= 0 && !stays_shut) {
            mc__set_bit(depends, missing);
            any = true;
        }
    }
    return any;
}

bool mc__is_quiet(mc__space *space, mc_point at)
{
    const mc__style *style = space->task->style;
    mc__probe *probe = mc__space_aim(space, at);
    mc_point settled = at;
    return !mc__space_in_zone(space, at) && style->stands(probe, at) &&
           mc__belt_side(mc__surfaces_at(probe, at)) == 0 &&
           (!style->settle ||
            (style->settle(probe, &settled) == MC_FOOTING_GROUND && mc__same_point(settled, at)));
}
