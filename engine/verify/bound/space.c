#include "verify/bound/space.h"

#include "motion/side_view/tick.h"

static bool space_place(void *context, mc__piece *piece)
{
    mc__space *space = context;
    const mc__solid *solid = piece->solid;
    if (solid->kind == MC_OBJECT_PLATFORM &&
        space->task->level->objects[solid->kind][solid->index].period > 1)
        return false;
    if (solid->kind == MC_OBJECT_LINK && mc__has_bit(space->task->passable, solid->index))
        piece->categories &= ~MC_LINK;
    return mc__pose_object(&space->pose, solid->kind, solid->index, &piece->rect, &piece->motion);
}

static void space_note(mc__space *space, int32_t target)
{
    if (mc__has_bit(space->touched, target))
        return;
    mc__set_bit(space->touched, target);
    space->touches.list[space->touches.count++] = target;
}

static void space_touch(void *context, const mc__piece *piece)
{
    mc__space *space = context;
    if (piece->solid->kind == MC_OBJECT_GOAL)
        space_note(space, piece->solid->index);
    else if (piece->solid->kind == MC_OBJECT_ITEM)
        space_note(space, space->task->goals + piece->solid->index);
    else if (piece->solid->kind == MC_OBJECT_LINK)
        space_note(space, mc__link_target(space->task, piece->solid->index));
}

const mc__touches *mc__space_touches(mc__space *space)
{
    if (space->probe.touched & MC_ROUTE_CATEGORY && space->task->routing)
        space_note(space, mc__route_target(space->task));
    return &space->touches;
}

void mc__open_door_keys(const mc__task *task, const uint32_t *items, uint32_t *keys)
{
    const mc_level *level = task->level;
    mc__meter(level->world, 12 * (int64_t)level->object_count[MC_OBJECT_DOOR]);
    memset(keys, 0, MC_ITEM_WORDS * sizeof *keys);
    for (int32_t i = 0; i < level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = &level->objects[MC_OBJECT_DOOR][i];
        if (mc__door_is_open(door, items))
            mc__add_bits(keys, door->keys, MC_ITEM_WORDS);
    }
    for (int32_t word = 0; word < MC_ITEM_WORDS; word++)
        keys[word] |= items[word] & task->grants[word];
}

/* A probe of its own, as a contact move may be under way. */
static void space_begin_probe(const mc__space *space, mc__probe *probe, mc_point at)
{
    mc__probe_begin(probe, &space->probe.view, space->probe.controller, at);
    probe->view.touch = NULL;
}

static void space_destroy(mc__space *space)
{
    mc__tile_map_close(&space->tiles);
    mc__tile_map_close(&space->turns);
    mc__tile_map_close(&space->tracks);
    mc__release(&space->task->budget.allocator, space);
}

static bool space_mark_tracks(mc__space *space)
{
    mc__probe probe;
    if (!mc__tile_map_open(&space->tracks, space->task, sizeof(mc__track_tile)))
        return false;
    space_begin_probe(space, &probe, (mc_point){0, 0});
    mc__tracks_mark(&space->tracks, space->task, &probe);
    return !space->task->budget.exhausted;
}

mc__space *mc__space_for(mc__task *task, const uint32_t *items)
{
    uint32_t keys[MC_ITEM_WORDS];
    mc__open_door_keys(task, items, keys);
    for (int32_t i = 0; i < task->space_count; i++)
        if (memcmp(task->spaces[i]->items, keys, sizeof keys) == 0)
            return task->spaces[i];
    if (task->space_count == MC_MAX_DOOR_SETS)
        return NULL;
    mc__space *space = mc__allocate(&task->budget.allocator, 1, sizeof *space);
    task->budget.failed |= !space;
    if (!space)
        return NULL;
    space->task = task;
    memcpy(space->items, keys, sizeof keys);
    space->pose = (mc__pose){.level = task->level, .items = space->items};
    mc__view view = {.world = task->level->world,
                     .place = space_place,
                     .touch = space_touch,
                     .context = space,
                     .stops = MC_GOAL | (task->links > 0 ? MC_LINK : 0)};
    space->phases = mc__phases_for(task, keys);
    mc__probe_begin(&space->probe, &view, space->phases->controller, (mc_point){0, 0});
    if (mc__tile_map_open(&space->tiles, task, sizeof(mc__space_tile)) &&
        (space->open_air = mc__pool_add(&space->tiles.pool)) != MC_POOL_SINK &&
        (task->lift_count == 0 || space_mark_tracks(space)))
        return task->spaces[task->space_count++] = space;
    space_destroy(space);
    return NULL;
}

void mc__spaces_close(mc__task *task)
{
    while (task->space_count > 0)
        space_destroy(task->spaces[--task->space_count]);
}

bool mc__space_next_move(mc__space *space, mc__moves *moves)
{
    const mc__transition *const *rows = space->probe.controller->transitions[moves->moment];
    for (; rows[moves->row]; moves->row++, moves->way = 0) {
        const mc__transition *row = rows[moves->row];
        while (moves->way < mc__way_count(row) && (!row->from || row->from >> moves->mode & 1)) {
            mc__attempt attempt = {.at = moves->from, .way = mc__way(moves->way)};
            moves->entered = space->phases->entered[moves->moment][moves->row][moves->way++];
            if (moves->entered == MC_TO_NOWHERE ||
                !mc__transition_move(row, mc__space_aim(space, moves->from), &attempt))
                continue;
            moves->to = attempt.at;
            return true;
        }
    }
    return false;
}

/* A turn that depends on positions has at most a way to either side. */
#define SPACE_TURNS (2 * MC_MAX_TRANSITIONS * 2)

typedef struct space_turn_tile {
    uint64_t known; /* a bit for each turn */
    uint64_t words[SPACE_TURNS][MC_TILE];
} space_turn_tile;

const uint64_t *mc__space_turn_positions(mc__space *space, mc__turn turn, int32_t index)
{
    static const uint64_t nowhere[MC_TILE];
    mc__task *task = space->task;
    const mc__transition *row = space->probe.controller->transitions[turn.moment][turn.row];
    if (!row->positions)
        return NULL;
    if (index < 0 ||
        (!space->turns.index && !mc__tile_map_open(&space->turns, task, sizeof(space_turn_tile))))
        return nowhere;
    int32_t slot =
        ((turn.moment - MC_FORCED_TURN) * MC_MAX_TRANSITIONS + turn.row) * 2 + turn.way % 2;
    space_turn_tile *tile = mc__tile_map_write(&space->turns, index);
    uint64_t *words = tile->words[slot];
    if (tile->known >> slot & 1)
        return words;
    tile->known |= (uint64_t)1 << slot;
    mc_point corner = mc__tile_corner(task, index), way = mc__way(turn.way);
    mc__probe probe;
    space_begin_probe(space, &probe, corner);
    for (int32_t column = 0; column < MC_TILE; column++)
        words[column] =
            row->positions(&probe, corner.x + column, corner.y, way) |
            (uint64_t)row->positions(&probe, corner.x + column, corner.y + MC_WINDOW, way)
                << MC_WINDOW;
    task->budget.spent += MC_TILE;
    return words;
}

const uint64_t *mc__space_turning(mc__space *space, mc__turn turn, int32_t tile,
                                  const uint64_t *words, int32_t cells, uint64_t *room)
{
    const uint64_t *positions = mc__space_turn_positions(space, turn, tile);
    int32_t shift = mc__lowest_bit((uint32_t)cells);
    uint64_t any = 0;
    for (int32_t i = 0; positions && i < MC_TILE << shift; i++)
        any |= room[i] = words[i] & positions[i >> shift];
    return !positions ? words : any ? room : NULL;
}

/* Bit i says whether a transition can follow a fall that ends at (x, y + i). */
static uint32_t space_transitions(mc__probe *probe, int32_t x, int32_t y)
{
    uint32_t found = 0;
    for (const mc__transition *const *row = probe->controller->transitions[MC_AFTER_FALL]; *row;
         row++) {
        for (uint32_t maybe = (*row)->positions(probe, x, y, (mc_point){0, 0}); maybe;
             maybe &= maybe - 1) {
            for (int32_t side = -1; side <= 1; side += 2) {
                mc__attempt attempt = {.at = {x, y + mc__lowest_bit(maybe)}, .way = {side, 0}};
                mc__probe_restart(probe, attempt.at);
                found |= mc__transition_move(*row, probe, &attempt) ? maybe & -maybe : 0;
            }
        }
    }
    return found;
}

/* Of the positions where a fall may be stopped, those from which a rise is not straight up. */
static uint32_t space_lifted(mc__probe *probe, mc_point at, uint32_t catches)
{
    uint32_t lifted = 0;
    for (; catches; catches &= catches - 1)
        if (mc__rise_lift(probe, (mc_point){at.x, at.y + mc__lowest_bit(catches)}) > 0)
            lifted |= catches & -catches;
    return lifted;
}

/* Of some positions, those at which the shortest fall lands, or the shortest rise is stopped. A
 * longer one that gets there ends in the same way. */
static uint32_t space_plain_ends(mc__probe *probe, mc_point top, uint32_t rows, bool falls)
{
    uint32_t plain = 0;
    for (; rows; rows &= rows - 1) {
        mc_point from = {top.x, top.y + mc__lowest_bit(rows)}, at = from;
        mc__probe_restart(probe, at);
        bool ends = falls ? probe->controller->style->fall(probe, &at, 0) == MC_FOOTING_GROUND
                          : mc__rise(probe, &at, 1);
        plain |= ends && mc__same_point(at, from) ? rows & -rows : 0;
    }
    return plain;
}

/* Fills the half of a column that starts at (x, y). `near` is the categories to look for. */
static void space_fill_half(const mc__task *task, mc__probe *probe, mc__space_tile *tile,
                            mc_point at, uint32_t near)
{
    int32_t column = at.x & (MC_TILE - 1), shift = at.y & (MC_TILE - 1);
    uint32_t ends = near & probe->stops;
    uint32_t wall = mc__probe_blocked_column(probe, at.x, at.y);
    uint32_t end = ~(uint32_t)mc__rect_rows(probe->alive, at.x, at.y) |
                   (ends ? mc__probe_overlaps(probe, ends, at.x, at.y) : 0);
    uint32_t mark = end | (near & ~ends ? mc__probe_overlaps(probe, near & ~ends, at.x, at.y) : 0);
    /* Past a side that wraps, states are moved back one by one. */
    if (mc__wrapped(task->level->world, at.x) != at.x)
        mark = UINT32_MAX;
    uint32_t transition = 0, catches = 0;
    if (mc__can(task->controller, MC_ABILITY_FALL) && wall != UINT32_MAX) {
        transition = space_transitions(probe, at.x, at.y);
        catches = task->style->catches(probe, at.x, at.y);
    }
    if (catches && mc__is_corrected(task->controller) &&
        (probe->view.world->layer_bits | probe->view.world->solid_bits) & MC_ONE_WAY)
        mark |= space_lifted(probe, at, catches);
    uint32_t stop = wall | mark | transition | catches, lands = 0, bumps = 0;
    if (mc__can(task->controller, MC_ABILITY_FALL) && wall != UINT32_MAX) {
        lands = space_plain_ends(probe, at, catches & ~(catches << 1) & ~(wall | mark), true);
        bumps = space_plain_ends(
            probe, at, mc__probe_blocked_column(probe, at.x, at.y - 1) & ~(wall | mark), false);
    }
    tile->lands[column] |= (uint64_t)lands << shift;
    tile->bumps[column] |= (uint64_t)bumps << shift;
    tile->wall[column] |= (uint64_t)wall << shift;
    tile->end[column] |= (uint64_t)(end & ~wall) << shift;
    tile->mark[column] |= (uint64_t)(mark & ~wall) << shift;
    tile->transition[column] |= (uint64_t)transition << shift;
    tile->stop[column] |= (uint64_t)stop << shift;
}

/* Whether there is nothing at all for the rules to see from some positions, which cover `pixels`.
 */
static bool space_is_open_air(const mc__task *task, const mc__probe *probe, mc_rect positions,
                              mc_rect pixels)
{
    mc_rect seen = mc__rect_grown(pixels, task->reach.sight.x, task->reach.sight.y);
    const mc_world *world = task->level->world;
    return mc__rect_encloses(probe->alive, positions) && !mc__walls_in(world, seen) &&
           (world->sides != MC_EDGE_WRAP || (seen.x >= 0 && seen.x + seen.w <= world->width)) &&
           !mc__view_overlap(&probe->view, seen, MC_ANY_CATEGORY, NULL);
}

void mc__space_fill(mc__space *space, int32_t index)
{
    mc__task *task = space->task;
    mc_point corner = mc__tile_corner(task, index);
    mc__probe probe;
    space_begin_probe(space, &probe, corner);
    mc_rect pixels = mc__rect_swept(mc__probe_box(&probe, corner), MC_TILE - 1, MC_TILE - 1);
    if (space_is_open_air(task, &probe, (mc_rect){corner.x, corner.y, MC_TILE, MC_TILE}, pixels)) {
        space->tiles.index[index] = space->open_air;
        return;
    }
    mc__space_tile *tile = mc__tile_map_write(&space->tiles, index);
    uint32_t near = mc__view_overlap(
        &probe.view, pixels,
        probe.stops | MC_ITEM | MC_ROUTE_CATEGORY | (task->links > 0 ? MC_DOORWAY : 0), NULL);
    for (int32_t x = corner.x; x < corner.x + MC_TILE; x++)
        for (int32_t y = corner.y; y < corner.y + MC_TILE; y += MC_WINDOW)
            space_fill_half(task, &probe, tile, (mc_point){x, y}, near);
    task->budget.spent += 2 * (int64_t)MC_TILE;
}
