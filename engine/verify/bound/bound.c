#include "verify/bound/bound.h"

/* The abilities that a flood follows in full. With any other there is no bound. */
#define BOUND_ABILITIES                                                                            \
    (MC_ABILITY_FALL | MC_ABILITY_SPRINGS | MC_ABILITY_DROP_THROUGH | MC_ABILITY_LEDGE_GRAB |      \
     MC_ABILITY_LADDERS | MC_ABILITY_WALL_SLIDE | MC_ABILITY_WALL_JUMP | MC_ABILITY_DASH |         \
     MC_ABILITY_SWIMMING | MC_ABILITY_ICE | MC_ABILITY_BELTS)

static mc__bound_part *bound_part_for(mc__bound *bound, const uint32_t *items)
{
    mc__space *space = mc__space_for(bound->task, items);
    for (int32_t i = 0; i < bound->count; i++)
        if (bound->parts[i].flood->space == space)
            return &bound->parts[i];
    mc__flood *flood = space ? mc__flood_create(space, space->phases->rough_cells) : NULL;
    bound->broken |= !flood;
    if (!flood)
        return NULL;
    bound->parts[bound->count] = (mc__bound_part){.flood = flood};
    return &bound->parts[bound->count++];
}

static bool bound_knows_level(const mc__task *task)
{
    const mc_world *world = task->level->world;
    bool known = task->has_phases;
    for (int32_t i = 0; known && i < mc__controller_count(&task->level->controllers); i++)
        known = !(task->phases[i].controller->abilities & ~BOUND_ABILITIES);
    /* A solid that is further out does not repeat with the map. */
    for (int32_t i = 0; world->sides == MC_EDGE_WRAP && i < world->solid_count; i++) {
        mc_rect reach = world->solids[i].reach;
        known &= !world->solids[i].used ||
                 (reach.x >= -world->width && reach.x + reach.w <= 2 * world->width);
    }
    return known;
}

static bool bound_covers(const mc__task *task, const mc_play *play)
{
    const mc_actor *actor = &play->actor;
    mc__pose pose = {.level = task->level, .items = play->items, .tick = play->tick};
    mc__view view = mc__pose_view(&pose);
    mc__probe probe;
    mc__probe_begin(&probe, &view, task->controller, mc__at(actor));
    if (!bound_knows_level(task))
        return false;
    const mc_controller *controller = mc__phases_for(task, play->items)->controller;
    return !mc_play_over(play) &&
           (actor->mode == MC_MODE_WALK || mc__can(controller, MC_ABILITY_FALL)) &&
           actor->push_x == 0 && actor->push_y == 0 &&
           mc__abs(actor->speed_x) <= mc__flight_grip(actor, controller)->top &&
           mc__probe_fits(&probe, actor->x, actor->y);
}

void mc__bound_begin(mc__bound *bound, mc__task *task, const mc_play *play,
                     const mc__tile_map *exits)
{
    *bound = (mc__bound){.task = task, .broken = !bound_covers(task, play)};
    mc__bound_part *part = bound->broken ? NULL : bound_part_for(bound, play->items);
    if (!part)
        return;
    memcpy(part->held, play->items, sizeof part->held);
    part->flood->exits = exits;
    mc__flood_seed(part->flood, &play->actor);
}

void mc__bound_close(mc__bound *bound)
{
    for (; bound->count > 0; bound->count--)
        mc__flood_destroy(bound->parts[bound->count - 1].flood);
    bound->broken = true;
}

/* Where a tick can end in which an item is collected. */
static mc_rect bound_around_item(const mc__task *task, int32_t item)
{
    mc_rect footprint = mc__footprint(task, mc__target_rect(task, task->goals + item));
    return mc__rect_grown(footprint, task->stride.x, task->stride.y);
}

/* Seeds a flood with every state in which a tick can end that collects an item. */
static void bound_seed_around(mc__flood *flood, const mc__flood *from, int32_t item)
{
    const mc__task *task = flood->task;
    mc_rect around = bound_around_item(task, item);
    mc__flood_seed_from(flood, from, around);
    for (int32_t link = 0; link < task->links; link++) {
        mc_point to = mc__link_arrival(task, link);
        if (mc__positions_meet(task, around, mc__footprint(task, mc__link_at(task, link)->rect)))
            mc__flood_seed_from(flood, from, (mc_rect){to.x, to.y, 1, 1});
    }
}

/* A door opens, or an ability is granted, as the last of `keys` is collected. That may be any that
 * can be touched here. */
static void bound_unlock(mc__bound *bound, const mc__bound_part *from, const uint32_t *keys)
{
    const mc__task *task = bound->task;
    uint32_t items[MC_ITEM_WORDS];
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        items[word] = from->flood->space->items[word] | keys[word];
    for (int32_t key = 0; key < task->items; key++) {
        if (!mc__has_bit(keys, key) || !mc__has_bit(from->recent, key))
            continue;
        mc__bound_part *to = bound_part_for(bound, items);
        if (!to)
            return;
        bound_seed_around(to->flood, from->flood, key);
        mc__add_bits(to->held, from->held, MC_ITEM_WORDS);
        /* Others may be collected in the same tick. */
        for (int32_t other = 0; other < task->items; other++)
            if (mc__has_bit(from->recent, other) &&
                mc__positions_meet(task, bound_around_item(task, key),
                                   bound_around_item(task, other)))
                mc__set_bit(to->recent, other);
    }
}

static void bound_finish_part(mc__bound *bound, mc__bound_part *part)
{
    const mc__task *task = bound->task;
    part->done = true;
    mc__add_bits(bound->touched, part->flood->touched, MC_TARGET_WORDS);
    for (int32_t item = 0; item < task->items; item++) {
        if (mc__has_bit(part->flood->touched, task->goals + item)) {
            mc__set_bit(part->held, item);
            mc__set_bit(part->recent, item);
        }
    }
    for (int32_t i = 0; i < task->level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = &task->level->objects[MC_OBJECT_DOOR][i];
        if (mc__door_is_open(door, part->held) &&
            !mc__door_is_open(door, part->flood->space->items))
            bound_unlock(bound, part, door->keys);
    }
    for (int32_t i = 0; i < task->level->controllers.grant_count; i++) {
        uint32_t keys[MC_ITEM_WORDS] = {0};
        int32_t item = task->level->controllers.items[i];
        mc__set_bit(keys, item);
        if (!mc__has_bit(part->flood->space->items, item))
            bound_unlock(bound, part, keys);
    }
}

/* Doors only ever open and items are kept, so a part with the fewest keys has had all its seeds. */
static int32_t bound_next_part(const mc__bound *bound)
{
    int32_t next = -1, fewest = INT32_MAX;
    for (int32_t i = 0; i < bound->count; i++) {
        int32_t keys = mc__count_set(bound->parts[i].flood->space->items, MC_ITEM_WORDS);
        if (!bound->parts[i].done && keys < fewest) {
            next = i;
            fewest = keys;
        }
    }
    return next;
}

bool mc__bound_advance(mc__bound *bound)
{
    bound->broken |= bound->task->budget.exhausted;
    if (bound->broken || bound->current < 0)
        return false;
    mc__bound_part *part = &bound->parts[bound->current];
    bool more = mc__flood_advance(part->flood);
    bound->wins |= part->flood->wins;
    bound->dies |= part->flood->dies;
    bound->exited |= part->flood->exited;
    bound->broken |= part->flood->overflowed;
    if (!more) {
        bound_finish_part(bound, part);
        bound->current = bound_next_part(bound);
    }
    return true;
}

const mc__flood *mc__bound_flood(const mc__bound *bound, const uint32_t *items)
{
    uint32_t keys[MC_ITEM_WORDS];
    mc__open_door_keys(bound->task, items, keys);
    for (int32_t i = 0; i < bound->count; i++)
        if (memcmp(bound->parts[i].flood->space->items, keys, sizeof keys) == 0)
            return bound->parts[i].flood;
    return NULL;
}

uint64_t mc__bound_ground(const mc__bound *bound, int32_t x, int32_t y)
{
    uint64_t rows = 0;
    for (int32_t i = 0; i < bound->count; i++)
        rows |= mc__flood_at(bound->parts[i].flood, mc__tile_of(bound->task, (mc_point){x, y}))
                    ->ground[x & (MC_TILE - 1)];
    return rows;
}

static void bound_nearest_in_tile(const mc__flood_tile *tile, mc_point corner, mc__nearest *nearest)
{
    /* In each column, only the rows next to the rectangle's bottom row can be the nearest. */
    uint64_t upper = mc__low_bits(nearest->rect.y + nearest->rect.h - corner.y);
    for (int32_t column = 0; column < MC_TILE; column++) {
        uint64_t above = tile->seen[column] & upper, below = tile->seen[column] & ~upper;
        if (above)
            mc__nearest_try(nearest,
                            (mc_point){corner.x + column, corner.y + mc__highest_bit(above)});
        if (below)
            mc__nearest_try(nearest,
                            (mc_point){corner.x + column, corner.y + mc__lowest_bit(below)});
    }
}

mc__nearest mc__bound_nearest(const mc__bound *bound, mc_rect positions)
{
    mc__nearest nearest = {.rect = positions, .squared = INT64_MAX};
    mc_rect corners = mc__rect_swept(positions, 1 - MC_TILE, 1 - MC_TILE);
    for (int32_t i = 0; i < bound->count; i++) {
        const mc__flood *flood = bound->parts[i].flood;
        for (int32_t tile = 0; tile < bound->task->tile_count; tile++) {
            mc_point corner = mc__tile_corner(bound->task, tile);
            if (flood->tiles.index[tile] && mc__gap_squared(corners, corner) < nearest.squared)
                bound_nearest_in_tile(mc__flood_at(flood, tile), corner, &nearest);
        }
    }
    return nearest;
}
