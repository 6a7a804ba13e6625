#include "verify/bound/space.h"

static bool space_place(void *context, mc__piece *piece)
{
    mc__space *space = context;
    const mc__solid *solid = piece->solid;
    if (solid->kind == MC_OBJECT_PLATFORM &&
        space->task->level->objects[solid->kind][solid->index].period > 1)
        return false;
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
    if (!mc__tile_map_open(&space->tiles, task, sizeof(mc__space_tile))) {
        mc__release(&task->budget.allocator, space);
        return NULL;
    }
    space->task = task;
    memcpy(space->items, keys, sizeof keys);
    space->pose = (mc__pose){.level = task->level, .items = space->items};
    mc__view view = {
        .world = task->level->world, .place = space_place, .touch = space_touch, .context = space};
    mc__probe_begin(&space->probe, &view, task->controller, (mc_point){0, 0});
    return task->spaces[task->space_count++] = space;
}

void mc__spaces_close(mc__task *task)
{
    for (; task->space_count > 0; task->space_count--) {
        mc__tile_map_close(&task->spaces[task->space_count - 1]->tiles);
        mc__release(&task->budget.allocator, task->spaces[task->space_count - 1]);
    }
}

bool mc__space_next_move(mc__space *space, mc__moves *moves)
{
    const mc__transition *const *rows = space->task->controller->transitions[moves->moment];
    while (rows[moves->tried / 2]) {
        int32_t row = moves->tried / 2;
        mc__attempt attempt = {.at = moves->from, .side = moves->tried++ % 2 ? 1 : -1};
        if (mc__transition_move(rows[row], mc__space_aim(space, moves->from), &attempt)) {
            moves->to = attempt.at;
            moves->entered = space->task->phases.entered[moves->moment][row];
            return true;
        }
    }
    return false;
}

/* Bit i says whether a transition can follow a fall that ends at (x, y + i). */
static uint32_t space_transitions(mc__probe *probe, int32_t x, int32_t y)
{
    uint32_t found = 0;
    for (const mc__transition *const *row = probe->controller->transitions[MC_AFTER_FALL]; *row;
         row++) {
        for (uint32_t maybe = (*row)->positions(probe, x, y); maybe; maybe &= maybe - 1) {
            for (int32_t side = -1; side <= 1; side += 2) {
                mc__attempt attempt = {.at = {x, y + mc__lowest_bit(maybe)}, .side = side};
                mc__probe_restart(probe, attempt.at);
                found |= mc__transition_move(*row, probe, &attempt) ? maybe & -maybe : 0;
            }
        }
    }
    return found;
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
    uint32_t transition = 0, stop = wall | mark;
    if (task->phases.count > 0 && wall != UINT32_MAX) {
        transition = space_transitions(probe, at.x, at.y);
        stop |= transition | task->style->catches(probe, at.x, at.y);
    }
    tile->wall[column] |= (uint64_t)wall << shift;
    tile->end[column] |= (uint64_t)(end & ~wall) << shift;
    tile->mark[column] |= (uint64_t)(mark & ~wall) << shift;
    tile->transition[column] |= (uint64_t)transition << shift;
    tile->stop[column] |= (uint64_t)stop << shift;
}

void mc__space_fill(mc__space *space, int32_t index)
{
    mc__task *task = space->task;
    mc__space_tile *tile = mc__tile_map_write(&space->tiles, index);
    mc_point corner = mc__tile_corner(task, index);
    /* A probe of its own, as a contact move may be under way. */
    mc__probe probe;
    mc__probe_begin(&probe, &space->probe.view, task->controller, corner);
    probe.view.touch = NULL;
    mc_rect pixels = mc__rect_swept(mc__probe_box(&probe, corner), MC_TILE - 1, MC_TILE - 1);
    uint32_t near =
        mc__view_overlap(&probe.view, pixels, probe.stops | MC_ITEM | MC_ROUTE_CATEGORY, NULL);
    for (int32_t x = corner.x; x < corner.x + MC_TILE; x++)
        for (int32_t y = corner.y; y < corner.y + MC_TILE; y += MC_WINDOW)
            space_fill_half(task, &probe, tile, (mc_point){x, y}, near);
    for (int32_t i = 0; i < task->lift_count; i++)
        if (mc__rects_meet(task->lifts[i].zone, (mc_rect){corner.x, corner.y, MC_TILE, MC_TILE}))
            for (int32_t column = 0; column < MC_TILE; column++)
                tile->zone[column] |=
                    mc__rect_rows(task->lifts[i].zone, corner.x + column, corner.y);
    task->budget.spent += 2 * (int64_t)MC_TILE;
}
