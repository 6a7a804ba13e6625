/* Where one part of a bound leads to another.
 *
 * With `key_order`, a part holds just the states that have its doors open. The next one starts
 * where a key is picked up, and goes over all the ground again, so n doors may need 2^n parts.
 *
 * Without, a part stands for all that have *at least* its keys, and any key that is touched may be
 * held anywhere. The next one starts beside a door, and leaves out what the one before it has.
 *
 * Abilities change every move, so they always go in order. */
#include "verify/bound/bound.h"

#define UNLOCK_FEW_DOORS 3

static const mc__object *unlock_door(const mc__task *task, int32_t index)
{
    return &task->level->objects[MC_OBJECT_DOOR][index];
}

bool mc__doors_suit_key_order(const mc__task *task)
{
    int32_t kinds = 0;
    for (int32_t i = 0; i < task->level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = unlock_door(task, i);
        /* How an actor arrives depends on the door, before any state is beside it. */
        for (int32_t link = 0; link < task->links; link++) {
            mc_point to = mc__link_arrival(task, link);
            if (mc__positions_meet(task, task->door_zones[i], (mc_rect){to.x, to.y, 1, 1}))
                return true;
        }
        int32_t same = 0;
        while (memcmp(unlock_door(task, same)->keys, door->keys, sizeof door->keys) != 0)
            same++;
        kinds += same == i && mc__count_set(door->keys, MC_ITEM_WORDS) > 0;
    }
    return kinds <= UNLOCK_FEW_DOORS;
}

/* The part with `keys` as well as those of another, which may hold all that the other may. */
static int32_t unlock_part_with(mc__bound *bound, int32_t from, const uint32_t *keys,
                                const mc__flood *cover)
{
    uint32_t items[MC_ITEM_WORDS];
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        items[word] = bound->parts[from].flood->space->items[word] | keys[word];
    int32_t to = mc__bound_part_for(bound, items, cover);
    if (to >= 0) {
        mc__add_bits(bound->parts[to].held, bound->parts[from].held, MC_ITEM_WORDS);
        bound->parts[to].done = false;
    }
    return to;
}

/* Where a tick can end in which an item is collected. */
static mc_rect unlock_around_item(const mc__task *task, int32_t item)
{
    mc_rect footprint = mc__footprint(task, mc__target_rect(task, task->goals + item));
    return mc__rect_grown(footprint, task->stride.x, task->stride.y);
}

/* Seeds a flood with every state in which a tick can end that collects an item. */
static void unlock_seed_around(mc__flood *flood, const mc__flood *from, int32_t item)
{
    const mc__task *task = flood->task;
    mc_rect around = unlock_around_item(task, item);
    mc__flood_seed_from(flood, from, around);
    for (int32_t link = 0; link < task->links; link++) {
        mc_point to = mc__link_arrival(task, link);
        if (mc__positions_meet(task, around, mc__footprint(task, mc__link_at(task, link)->rect)))
            mc__flood_seed_from(flood, from, (mc_rect){to.x, to.y, 1, 1});
    }
}

/* A door opens, or an ability is granted, as the last of `keys` is collected. That may be any that
 * can be touched here. */
static void unlock_at_keys(mc__bound *bound, int32_t from, const uint32_t *keys)
{
    const mc__task *task = bound->task;
    for (int32_t key = 0; key < task->items; key++) {
        if (!mc__has_bit(keys, key) || !mc__has_bit(bound->parts[from].recent, key))
            continue;
        int32_t to = unlock_part_with(bound, from, keys, NULL);
        if (to < 0)
            return;
        for (const mc__flood *flood = bound->parts[from].flood; flood; flood = flood->cover)
            unlock_seed_around(bound->parts[to].flood, flood, key);
        /* Others may be collected in the same tick. */
        for (int32_t other = 0; other < task->items; other++)
            if (mc__has_bit(bound->parts[from].recent, other) &&
                mc__positions_meet(task, unlock_around_item(task, key),
                                   unlock_around_item(task, other)))
                mc__set_bit(bound->parts[to].recent, other);
    }
}

/* Whether a door may be open in a part, and is not sure to be. */
static bool unlock_may_open(const mc__bound *bound, int32_t index, const mc__object *door)
{
    const mc__bound_part *part = &bound->parts[index];
    return mc__door_is_open(door, part->held) && !mc__door_is_open(door, part->flood->space->items);
}

static void unlock_at_doors(mc__bound *bound, int32_t from)
{
    const mc__task *task = bound->task;
    const mc__flood *flood = bound->parts[from].flood;
    for (int32_t i = 0; i < task->level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = unlock_door(task, i);
        if (mc__has_bit(bound->parts[from].passed_on, i) || !unlock_may_open(bound, from, door))
            continue;
        uint32_t items[MC_ITEM_WORDS];
        memcpy(items, flood->space->items, sizeof items);
        mc__add_bits(items, door->keys, MC_ITEM_WORDS);
        mc__set_bit(bound->parts[from].passed_on, i);
        /* A key that also grants an ability is held in just the parts that have that. */
        if (mc__phases_for(task, items) != flood->phases ||
            !mc__flood_has_any(flood, task->door_zones[i]))
            continue;
        int32_t to = unlock_part_with(bound, from, door->keys, flood);
        if (to < 0)
            return;
        mc__flood_seed_from(bound->parts[to].flood, flood, task->door_zones[i]);
    }
}

void mc__bound_unlock(mc__bound *bound, int32_t index)
{
    const mc__task *task = bound->task;
    memset(bound->parts[index].passed_on, 0, sizeof bound->parts[index].passed_on);
    for (int32_t item = 0; item < task->items; item++) {
        if (!mc__has_bit(bound->parts[index].flood->touched, task->goals + item))
            continue;
        mc__set_bit(bound->parts[index].recent, item);
        for (int32_t i = 0; i < bound->count; i++)
            if (i == index || !bound->care.key_order)
                mc__set_bit(bound->parts[i].held, item);
    }
    for (int32_t i = 0; i < task->level->controllers.grant_count; i++) {
        uint32_t keys[MC_ITEM_WORDS] = {0};
        int32_t item = task->level->controllers.items[i];
        mc__set_bit(keys, item);
        if (!mc__has_bit(bound->parts[index].flood->space->items, item))
            unlock_at_keys(bound, index, keys);
    }
    for (int32_t i = 0; bound->care.key_order && i < task->level->object_count[MC_OBJECT_DOOR]; i++)
        if (unlock_may_open(bound, index, unlock_door(task, i)))
            unlock_at_keys(bound, index, unlock_door(task, i)->keys);
    for (int32_t i = 0; !bound->care.key_order && i < bound->count; i++)
        if (bound->parts[i].done)
            unlock_at_doors(bound, i);
}
