#include "verify/bound/bound.h"

/* The abilities that a flood follows in full. With any other there is no bound. */
#define BOUND_ABILITIES                                                                            \
    (MC_ABILITY_FALL | MC_ABILITY_SPRINGS | MC_ABILITY_DROP_THROUGH | MC_ABILITY_LEDGE_GRAB |      \
     MC_ABILITY_LADDERS | MC_ABILITY_WALL_SLIDE | MC_ABILITY_WALL_JUMP | MC_ABILITY_DASH |         \
     MC_ABILITY_SWIMMING | MC_ABILITY_ICE | MC_ABILITY_BELTS)

/* With `key_order`, each is a flood of the whole level. */
#define BOUND_PARTS_IN_ORDER 64

int32_t mc__bound_part_for(mc__bound *bound, const uint32_t *items, const mc__flood *cover)
{
    mc__task *task = bound->task;
    mc__space *space = mc__space_for(task, items);
    for (int32_t i = 0; i < bound->count; i++)
        if (bound->parts[i].flood->space == space)
            return i;
    mc__bound_part *parts =
        !space || (bound->care.key_order && bound->count == BOUND_PARTS_IN_ORDER)
            ? NULL
            : mc__budget_grow(&task->budget, bound->parts, &bound->capacity, bound->count + 1,
                              sizeof *parts);
    bound->parts = parts ? parts : bound->parts;
    mc__flood *flood = parts
                           ? mc__flood_create(space, bound->care.fine ? space->phases->cells
                                                                      : space->phases->rough_cells)
                           : NULL;
    bound->broken |= !flood;
    if (!flood)
        return -1;
    flood->cover = cover;
    flood->region = bound->care.confined ? bound->care.tiles : NULL;
    parts[bound->count++] = (mc__bound_part){.flood = flood};
    /* A cover has no word for ground that it has only at low speeds. */
    bound->broken |=
        bound->care.tiles && bound->care.key_order && !mc__inertia_open(flood, bound->care.tiles);
    if (flood->inertia && bound->count == 1)
        flood->inertia->worth = bound->care.worth;
    return bound->broken ? -1 : bound->count - 1;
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

void mc__bound_begin(mc__bound *bound, mc__task *task, const mc_play *play, mc__care care,
                     const mc__tile_map *exits)
{
    care.key_order |= mc__doors_suit_key_order(task);
    *bound = (mc__bound){.task = task, .care = care, .broken = !bound_covers(task, play)};
    if (bound->broken || mc__bound_part_for(bound, play->items, NULL) < 0)
        return;
    memcpy(bound->parts->held, play->items, sizeof bound->parts->held);
    bound->parts->flood->exits = exits;
    mc__flood_seed(bound->parts->flood, &play->actor);
}

void mc__bound_close(mc__bound *bound)
{
    for (; bound->count > 0; bound->count--)
        mc__flood_destroy(bound->parts[bound->count - 1].flood);
    if (bound->parts)
        mc__release(&bound->task->budget.allocator, bound->parts);
    *bound = (mc__bound){.broken = true};
}

/* Doors only ever open and items are kept, so a part gets its seeds from those with fewer keys. */
void mc__bound_choose_part(mc__bound *bound)
{
    int32_t next = -1, fewest = INT32_MAX;
    for (int32_t i = 0; i < bound->count; i++) {
        int32_t keys = mc__count_set(bound->parts[i].flood->space->items, MC_ITEM_WORDS);
        if (!bound->parts[i].done && keys < fewest) {
            next = i;
            fewest = keys;
        }
    }
    bound->current = next;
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
    if (more)
        return true;
    part->done = true;
    mc__add_bits(bound->touched, part->flood->touched, MC_TARGET_WORDS);
    mc__bound_unlock(bound, bound->current);
    mc__bound_choose_part(bound);
    for (int32_t i = 0; bound->current < 0 && !bound->broken && i < bound->count; i++)
        mc__inertia_finish(bound->parts[i].flood);
    return true;
}

/* Whether a flood stands for an actor whose open doors have these keys. */
static bool bound_stands_for(const mc__bound *bound, const mc__flood *flood, const uint32_t *keys)
{
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        if (flood->space->items[word] & ~keys[word] ||
            (bound->care.key_order && flood->space->items[word] != keys[word]))
            return false;
    return flood->phases == mc__phases_for(bound->task, keys);
}

const mc__flood *mc__bound_flood(const mc__bound *bound, const uint32_t *items)
{
    uint32_t keys[MC_ITEM_WORDS];
    const mc__flood *best = NULL;
    mc__open_door_keys(bound->task, items, keys);
    for (int32_t i = 0, most = -1; i < bound->count; i++) {
        const mc__flood *flood = bound->parts[i].flood;
        if (bound_stands_for(bound, flood, keys) &&
            mc__count_set(flood->space->items, MC_ITEM_WORDS) > most) {
            best = flood;
            most = mc__count_set(flood->space->items, MC_ITEM_WORDS);
        }
    }
    return best;
}

const mc__flood *mc__bound_find(const mc__bound *bound, const mc_play *play)
{
    int32_t tile = mc__tile_of(bound->task, mc__at(&play->actor));
    for (int32_t i = 0; tile >= 0 && i < bound->count; i++) {
        const mc__flood *flood = bound->parts[i].flood;
        uint32_t keys[MC_ITEM_WORDS];
        if ((!flood->tiles.index[tile] && !flood->air.slots.index[tile]) ||
            !mc__flood_contains(flood, &play->actor))
            continue;
        if (bound->care.key_order)
            mc__open_door_keys(bound->task, play->items, keys);
        if (bound_stands_for(bound, flood, bound->care.key_order ? keys : play->items))
            return flood;
    }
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
