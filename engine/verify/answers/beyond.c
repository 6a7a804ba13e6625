#include "verify/answers/beyond.h"

#include "verify/actor/aim.h"

/* In pixels: the widest gap, and what it costs to cross one more. */
#define BEYOND_WIDEST 320
#define BEYOND_PENALTY 32

/* In the queue, beside a total and the index of a gap or else of a tile. */
#define BEYOND_IS_GAP 0x80000000U

typedef struct beyond_tile {
    uint64_t seen[MC_TILE];    /**< by the bound or beyond */
    uint64_t useful[MC_TILE];  /**< to land, to hold on, or to touch a target */
    uint64_t blocked[MC_TILE]; /**< or deadly */
    int32_t owner, share;      /**< the gap that has added most to `seen`, and how much */
    int32_t filled, queued;
} beyond_tile;

static void beyond_add_holds(mc__space *space, int32_t index, uint64_t *useful)
{
    const mc__phases *phases = space->phases;
    const mc__phase *falling = &phases->all[phases->at_rest];
    for (int32_t i = 0; i < falling->turn_count; i++) {
        mc__turn turn = phases->turns[falling->first_turn + i];
        const uint64_t *positions = turn.next <= MC_TO_HELD || turn.moment == MC_FORCED_TURN
                                        ? mc__space_turn_positions(space, turn, index)
                                        : NULL;
        for (int32_t column = 0; positions && column < MC_TILE; column++)
            useful[column] |= positions[column];
    }
}

static void beyond_add_targets(const mc__beyond *beyond, mc_point corner, const uint64_t *marks,
                               uint64_t *useful)
{
    const mc__task *task = beyond->task;
    for (int32_t target = 0; target < mc__link_target(task, task->links); target++) {
        if (target == mc__route_target(task) || mc__has_bit(beyond->touched, target))
            continue;
        mc_rect positions = mc__footprint(task, mc__target_rect(task, target));
        if (mc__rects_meet(positions, (mc_rect){corner.x, corner.y, MC_TILE, MC_TILE}))
            for (int32_t column = 0; column < MC_TILE; column++)
                useful[column] |=
                    marks[column] & mc__rect_rows(positions, corner.x + column, corner.y);
    }
}

static void beyond_fill(mc__beyond *beyond, int32_t index, beyond_tile *tile)
{
    mc__space *space = beyond->flood->space;
    const mc__space_tile *terrain = mc__space_at(space, index);
    const mc_world *world = beyond->task->level->world;
    /* A spring, or ground that lifts a fall onto it, stops one without a plain landing. */
    bool catches = (world->layer_bits | world->solid_bits) & beyond->task->controller->triggers ||
                   !beyond->task->style->has_body;
    tile->filled = 1;
    beyond_add_holds(space, index, tile->useful);
    for (int32_t column = 0; column < MC_TILE; column++) {
        tile->blocked[column] = terrain->wall[column] | terrain->end[column];
        tile->useful[column] |= catches ? terrain->stop[column] & ~terrain->mark[column]
                                        : terrain->lands[column] | terrain->transition[column];
        if (mc__space_has_tracks(space, index))
            tile->useful[column] |= mc__space_tracks(space, index)->marks[MC_TRACK_HOLDS][column];
        tile->useful[column] &= ~tile->blocked[column];
    }
    beyond_add_targets(beyond, mc__tile_corner(beyond->task, index), terrain->mark, tile->useful);
    beyond->task->budget.spent += 8;
}

/* NULL outside the area. */
static const beyond_tile *beyond_tile_at(mc__beyond *beyond, mc_point at)
{
    int32_t index = mc__tile_of(beyond->task, at);
    if (index < 0)
        return NULL;
    beyond_tile *tile = mc__tile_map_write(&beyond->tiles, index);
    if (!tile->filled)
        beyond_fill(beyond, index, tile);
    beyond->task->budget.work += 12;
    return tile;
}

/* The rows of a column at which the path of a miss ends: it is blocked, or another gap begins. */
static uint64_t beyond_ends(const beyond_tile *tile, int32_t x)
{
    x &= MC_TILE - 1;
    return tile ? (tile->blocked[x] | tile->useful[x]) & ~tile->seen[x] : UINT64_MAX;
}

/* How far below a position the first one is that has been seen, or -1. */
static int32_t beyond_look_down(mc__beyond *beyond, mc_point at, int32_t most)
{
    for (int32_t y = at.y; y - at.y < most; y = (y | (MC_TILE - 1)) + 1) {
        const beyond_tile *tile = beyond_tile_at(beyond, (mc_point){at.x, y});
        if (!tile)
            break;
        uint64_t seen = tile->seen[at.x & (MC_TILE - 1)] >> (y & (MC_TILE - 1));
        uint64_t ends = beyond_ends(tile, at.x) >> (y & (MC_TILE - 1)) & ~mc__low_bits(y == at.y);
        uint64_t first = (seen | ends) & -(seen | ends);
        if (first)
            return first & seen ? y - at.y + mc__lowest_bit(first) : -1;
    }
    return -1;
}

static bool beyond_is_deadly(mc__space *space, mc_point at)
{
    return mc__words_have(mc__space_at(space, mc__tile_of(space->task, at))->end, at);
}

/* Makes `gap` the smallest miss of a position from one side, if that is smaller than it is. */
static void beyond_measure(mc__beyond *beyond, mc_point to, int32_t side, mc__gap *gap)
{
    mc__space *space = beyond->flood->space;
    /* Ground just past a hazard is missed where the actor has to be over that. */
    while (!beyond_is_deadly(space, to) && beyond_is_deadly(space, (mc_point){to.x + side, to.y})) {
        to.y--;
        if (beyond_ends(beyond_tile_at(beyond, to), to.x) & mc__row_bit(to.y))
            return;
    }
    for (int32_t across = 0; across < gap->miss; across++) {
        mc_point at = {to.x + side * across, to.y};
        if (across > 0 && beyond_ends(beyond_tile_at(beyond, at), at.x) & mc__row_bit(at.y))
            return;
        int32_t down = beyond_look_down(beyond, at, gap->miss - across + 1);
        if (down >= 0 && mc__miss_length(across, down) < gap->miss)
            *gap = (mc__gap){
                .from = {at.x, at.y + down}, .to = to, .miss = mc__miss_length(across, down)};
    }
}

static void beyond_add_gap(mc__beyond *beyond, mc__gap gap)
{
    const beyond_tile *tile = beyond_tile_at(beyond, gap.from);
    const mc__gap *before = mc__gap_at(beyond, tile->owner);
    gap.total = gap.miss + (tile->owner ? before->total + BEYOND_PENALTY : 0);
    gap.further = tile->owner ? before->further + 1 : 0;
    bool added;
    int32_t slot = mc__table_insert(
        &beyond->known, mc__mix(0, (uint64_t)(uint32_t)gap.to.x << 32 | (uint32_t)gap.to.y),
        &added);
    if (slot < 0 || (!added && mc__gap_at(beyond, beyond->known.values[slot])->total <= gap.total))
        return;
    int32_t index = beyond->known.values[slot] = mc__pool_add(&beyond->gaps);
    gap.first = tile->owner ? before->first : index;
    *(mc__gap *)mc__pool_at(&beyond->gaps, index) = gap;
    mc__heap_push(&beyond->queue, (uint64_t)gap.total << 32 | BEYOND_IS_GAP | (uint32_t)index);
}

static void beyond_look_in_tile(mc__beyond *beyond, int32_t index)
{
    mc_point corner = mc__tile_corner(beyond->task, index);
    const beyond_tile *tile = beyond_tile_at(beyond, corner);
    ((beyond_tile *)mc__tile_map_write(&beyond->tiles, index))->queued = 0;
    for (int32_t column = 0; column < MC_TILE; column++) {
        for (uint64_t rows = tile->useful[column] & ~tile->seen[column]; rows; rows &= rows - 1) {
            mc_point to = {corner.x + column, corner.y + mc__lowest_bit(rows)};
            mc__gap gap = {.miss = BEYOND_WIDEST};
            beyond_measure(beyond, to, -1, &gap);
            beyond_measure(beyond, to, 1, &gap);
            if (gap.miss < BEYOND_WIDEST)
                beyond_add_gap(beyond, gap);
        }
    }
}

/* Queues the tiles that may have a gap from this one. */
static void beyond_queue_around(mc__beyond *beyond, int32_t index, int32_t total)
{
    mc_point corner = mc__tile_corner(beyond->task, index);
    mc_rect around =
        mc__rect_grown((mc_rect){corner.x, corner.y, MC_TILE, MC_TILE}, BEYOND_WIDEST, 0);
    around = mc__rect_swept(mc__rect_swept(around, 0, -BEYOND_WIDEST), 0, MC_TILE);
    for (mc__tile_walk walk = {.task = beyond->task, .rect = around}; mc__tile_walk_next(&walk);) {
        beyond_tile *tile = mc__tile_map_write(&beyond->tiles, walk.tile);
        if (!tile->queued)
            mc__heap_push(&beyond->queue, (uint64_t)total << 32 | (uint32_t)walk.tile);
        tile->queued = 1;
    }
}

/* Takes in what the flood has seen and touched, since the gap `open` or from the start. */
static void beyond_take_stock(mc__beyond *beyond)
{
    mc__task *task = beyond->task;
    const mc__flood *flood = beyond->flood;
    int32_t total = beyond->open ? mc__gap_at(beyond, beyond->open)->total + BEYOND_PENALTY : 0;
    for (int32_t index = 0; index < task->tile_count; index++) {
        if (!flood->tiles.index[index])
            continue;
        const uint64_t *seen = mc__flood_at(flood, index)->seen;
        beyond_tile *tile = mc__tile_map_write(&beyond->tiles, index);
        int32_t share = 0;
        task->budget.work += MC_TILE;
        for (int32_t column = 0; column < MC_TILE; column++) {
            uint64_t news = seen[column] & ~tile->seen[column];
            share += news ? mc__count_bits(news) : 0;
            tile->seen[column] |= news;
        }
        if (share > 0)
            beyond_queue_around(beyond, index, total);
        if (beyond->open && share > tile->share) {
            tile->owner = beyond->open;
            tile->share = share;
        }
    }
    for (int32_t target = 0; target < mc__link_target(task, task->links); target++)
        if (mc__has_bit(flood->touched, target) && !mc__has_bit(beyond->touched, target))
            beyond->crossed[target] = beyond->open;
    mc__add_bits(beyond->touched, flood->touched, MC_TARGET_WORDS);
}

/* Gives a flood the positions of another as if it had followed them, so that it stops there. */
static void beyond_copy(mc__flood *flood, const mc__flood *from)
{
    for (int32_t index = 0; index < flood->task->tile_count; index++) {
        const mc__flood_tile *had = mc__flood_at(from, index);
        mc__flood_tile *tile =
            from->tiles.index[index] ? mc__tile_map_write(&flood->tiles, index) : NULL;
        for (int32_t column = 0; tile && column < MC_TILE; column++) {
            tile->ground[column] |= had->ground[column];
            tile->seen[column] |= had->seen[column];
        }
    }
}

static void beyond_follow_again(mc__flood *flood, mc_rect positions)
{
    for (mc__tile_walk walk = {.task = flood->task, .rect = positions};
         mc__tile_walk_next(&walk);) {
        if (!flood->tiles.index[walk.tile])
            continue;
        mc__flood_tile *tile = mc__tile_map_write(&flood->tiles, walk.tile);
        memcpy(tile->pending, tile->ground, sizeof tile->pending);
        mc__flood_queue_ground(flood, walk.tile, tile);
    }
}

/* Puts a flood in place that has every key which has been touched. False if there is no change. */
static bool beyond_take_keys(mc__beyond *beyond)
{
    mc__task *task = beyond->task;
    uint32_t items[MC_ITEM_WORDS] = {0};
    for (int32_t item = 0; item < task->items; item++)
        if (mc__has_bit(beyond->touched, task->goals + item))
            mc__set_bit(items, item);
    mc__space *space = mc__space_for(task, items);
    mc__flood *old = beyond->flood, *flood = NULL;
    if (!space || (old && old->space == space) ||
        !(flood = mc__flood_create(space, space->phases->rough_cells)))
        return false;
    beyond->flood = flood;
    if (!old)
        return true;
    beyond_copy(flood, old);
    if (flood->phases != old->phases)
        beyond_follow_again(flood, task->area);
    for (int32_t i = 0; i < task->level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = &task->level->objects[MC_OBJECT_DOOR][i];
        if (mc__door_is_open(door, items) && !mc__door_is_open(door, old->space->items))
            beyond_follow_again(flood,
                                mc__rect_grown(task->door_zones[i], task->leap.x, task->leap.y));
    }
    for (int32_t index = 0; index < task->tile_count; index++)
        if (beyond->tiles.index[index])
            ((beyond_tile *)mc__tile_map_write(&beyond->tiles, index))->filled = 0;
    mc__flood_destroy(old);
    return true;
}

bool mc__beyond_begin(mc__beyond *beyond, const mc__bound *bound)
{
    mc__task *task = beyond->task = bound->task;
    beyond->known = (mc__table){.budget = &task->budget, .mapped = true};
    memcpy(beyond->touched, bound->touched, sizeof beyond->touched);
    if (!mc__tile_map_open(&beyond->tiles, task, sizeof(beyond_tile)) ||
        !mc__pool_open(&beyond->gaps, &task->budget, sizeof(mc__gap)) ||
        !mc__heap_open(&beyond->queue, &task->budget) || !beyond_take_keys(beyond))
        return false;
    for (int32_t i = 0; i < bound->count; i++)
        beyond_copy(beyond->flood, bound->parts[i].flood);
    beyond_take_stock(beyond);
    return true;
}

static void beyond_cross(mc__beyond *beyond, int32_t index)
{
    mc__flood *flood = beyond->flood;
    mc_point to = mc__gap_at(beyond, index)->to;
    const beyond_tile *tile = mc__tile_map_read(&beyond->tiles, mc__tile_of(beyond->task, to));
    if (mc__words_have(tile->seen, to))
        return;
    beyond->open = index;
    if (!mc__flood_feel(flood, to))
        return;
    if (mc__space_has_mark(flood->space, MC_TRACK_HOLDS, to))
        mc__flood_add_ground(flood, to);
    if (mc__space_has_transition(flood->space, to))
        mc__flood_follow_transitions(flood, MC_AFTER_FALL, 0, to);
    mc__flood_add_air(flood, flood->phases->at_rest, to, MC_ALL_CELLS);
}

bool mc__beyond_advance(mc__beyond *beyond)
{
    if (beyond->open) {
        if (mc__flood_advance(beyond->flood))
            return true;
        beyond_take_stock(beyond);
        beyond->open = beyond_take_keys(beyond) ? beyond->open : 0;
        for (int32_t target = 0; target < mc__route_target(beyond->task); target++)
            if (!mc__has_bit(beyond->touched, target))
                return true;
        return false;
    }
    if (beyond->queue.count == 0)
        return false;
    uint32_t next = (uint32_t)mc__heap_pop(&beyond->queue);
    if (next & BEYOND_IS_GAP)
        beyond_cross(beyond, (int32_t)(next & ~BEYOND_IS_GAP));
    else
        beyond_look_in_tile(beyond, (int32_t)next);
    return true;
}

void mc__beyond_finish(mc__beyond *beyond)
{
    /* What a flood that is cut short has touched so far counts too. */
    if (beyond->open)
        beyond_take_stock(beyond);
    beyond->open = 0;
    mc__flood_destroy(beyond->flood);
    beyond->flood = NULL;
    mc__tile_map_close(&beyond->tiles);
    mc__table_close(&beyond->known);
    mc__pool_close(&beyond->queue.pool);
}

void mc__beyond_close(mc__beyond *beyond)
{
    beyond->open = 0;
    mc__beyond_finish(beyond);
    mc__pool_close(&beyond->gaps);
}
