#include "verify/traps/traps.h"

#define TRAPS_NEAR ((int64_t)6) /* pixels */

void mc__traps_close(mc__traps *traps)
{
    mc__bound_close(&traps->bound);
    mc__tile_map_close(&traps->exits);
    mc__tile_map_close(&traps->inside);
    mc__tile_map_close(&traps->ground);
}

bool mc__traps_have_softlock(const mc__traps *traps)
{
    for (int32_t i = 0; i < traps->count; i++)
        if (traps->found[i].softlock)
            return true;
    return false;
}

static uint32_t traps_ways_out(const mc__traps *traps)
{
    return traps->pass < MC_PASS_DEAD_ENDS ? MC_WAY_GOAL | MC_WAY_DEATH : MC_WAY_GOAL;
}

/* The node that stands for a place of the set of keys at hand, on the ground or else `aloft`;
 * NULL for any other. */
static const mc__node *traps_node(const mc__traps *traps, const mc__explorer *explorer,
                                  int32_t place, bool aloft, mc_point *at)
{
    int32_t index = mc__place_at(explorer->places, place)->node;
    const mc__node *node = mc__node_at(&explorer->search, index);
    mc_actor actor = mc__node_actor(node);
    *at = mc__at(&actor);
    bool grounded = actor.mode == MC_MODE_WALK && mc__ridden_lift(explorer->task, &actor) < 0;
    return mc__node_state(node)->key_set == traps->key_set && grounded != aloft ? node : NULL;
}

static bool traps_begin_key_set(mc__traps *traps, mc__explorer *explorer)
{
    if (!mc__bit_map_open(&traps->exits, explorer->task) ||
        !mc__bit_map_open(&traps->inside, explorer->task))
        return false;
    traps->place = MC_POOL_FIRST;
    traps->suspect_tried = false;
    explorer->task->budget.spent += explorer->places->places.count / 4;
    for (int32_t place = MC_POOL_FIRST; place < explorer->places->places.count; place++) {
        mc_point at;
        if (mc__place_at(explorer->places, place)->ways & traps_ways_out(traps) &&
            traps_node(traps, explorer, place, false, &at))
            mc__bit_map_add(&traps->exits, at);
    }
    return true;
}

/* A door that is shut in every part of the bound, and that the actor can get to. */
static int32_t traps_shut_door(const mc__bound *bound)
{
    const mc__task *task = bound->task;
    for (int32_t i = 0; i < task->level->object_count[MC_OBJECT_DOOR]; i++) {
        const mc__object *door = &task->level->objects[MC_OBJECT_DOOR][i];
        bool opens = false;
        for (int32_t part = 0; part < bound->count; part++)
            opens |= mc__door_is_open(door, bound->parts[part].flood->space->items);
        if (!opens &&
            mc__nearest_gap(mc__bound_nearest(bound, mc__footprint(task, door->shown.rect))) == 1)
            return i;
    }
    return -1;
}

/* Marks the bound's ground, and returns its bounds. `known` says whether any was marked before. */
static mc_rect traps_mark(mc__traps *traps, const mc__task *task, bool *known)
{
    mc_rect all = {0};
    for (int32_t part = 0; part < traps->bound.count; part++) {
        const mc__flood *flood = traps->bound.parts[part].flood;
        for (int32_t tile = 0; tile < task->tile_count; tile++) {
            mc_point corner = mc__tile_corner(task, tile);
            for (int32_t column = 0; flood->tiles.index[tile] && column < MC_TILE; column++) {
                uint64_t rows = mc__flood_at(flood, tile)->ground[column];
                if (!rows)
                    continue;
                uint64_t *ground = (uint64_t *)mc__tile_map_write(&traps->ground, tile) + column;
                *known |= part == 0 && *ground & rows;
                *ground |= rows;
                ((uint64_t *)mc__tile_map_write(&traps->inside, tile))[column] |=
                    part == 0 ? rows : 0;
                all = mc__rect_union(all, mc__tile_bounds(corner, (uint64_t)1 << column, rows));
            }
        }
    }
    return all;
}

/* Several ways into one trap make one finding. */
static void traps_record(mc__traps *traps, const mc__task *task, int32_t node, mc_point at)
{
    bool known = false;
    mc__trap trap = {.softlock = !traps->bound.dies, .node = node};
    trap.ground = traps_mark(traps, task, &known);
    if (trap.ground.w == 0)
        trap.ground = (mc_rect){at.x, at.y, 1, 1};
    for (int32_t i = 0; known && i < traps->count; i++) {
        mc_rect *old = &traps->found[i].ground;
        if (traps->found[i].softlock == trap.softlock && mc__rects_meet(*old, trap.ground)) {
            *old = mc__rect_union(*old, trap.ground);
            return;
        }
    }
    trap.door = traps_shut_door(&traps->bound);
    traps->found[traps->count++] = trap;
}

static void traps_end_flood(mc__traps *traps, mc__explorer *explorer, bool trapped)
{
    mc_point at;
    int32_t place = traps->place++;
    bool grounded = traps_node(traps, explorer, place, false, &at);
    if (trapped) {
        traps_record(traps, explorer->task, mc__place_at(explorer->places, place)->node, at);
    } else {
        /* The first pass stops at any way out, which may be ground that only leads to death. So
         * unless it saw a goal, the second pass must still look at this place. */
        mc__places_open(explorer->places, place,
                        traps->bound.wins || traps->pass == MC_PASS_DEAD_ENDS ? MC_WAY_GOAL
                                                                              : MC_WAY_DEATH);
        if (grounded)
            mc__bit_map_add(&traps->exits, at);
    }
    mc__bound_close(&traps->bound);
    traps->flooding = false;
}

static void traps_begin_flood(mc__traps *traps, mc__explorer *explorer, bool fine)
{
    mc__bound_close(&traps->bound);
    mc__runner_start(&explorer->search, mc__place_at(explorer->places, traps->place)->node);
    mc__bound_begin(&traps->bound, explorer->task, &explorer->play,
                    (mc__care){.fine = fine,
                               .key_order = explorer->thorough && explorer->bound->care.key_order},
                    traps->at_suspect ? NULL : &traps->exits);
    explorer->task->budget.spent += 256 + explorer->task->tile_count / 64;
    traps->flooding = true;
}

static void traps_try_place(mc__traps *traps, mc__explorer *explorer)
{
    mc_point at;
    bool aloft = traps->pass == MC_PASS_ALOFT;
    const mc__node *node = traps_node(traps, explorer, traps->place, aloft, &at);
    bool open = node && mc__place_at(explorer->places, traps->place)->ways & traps_ways_out(traps);
    traps->at_suspect =
        node && traps->suspect && !traps->suspect_tried && traps->pass == MC_PASS_SOFTLOCKS &&
        mc__gap_squared((mc_rect){at.x, at.y, 1, 1}, *traps->suspect) <= TRAPS_NEAR * TRAPS_NEAR;
    traps->suspect_tried |= traps->at_suspect;
    open &= !traps->at_suspect;
    if (open && !aloft)
        mc__bit_map_add(&traps->exits, at);
    if (!node || open || mc__bit_map_has(&traps->inside, at) ||
        (traps->pass == MC_PASS_DEAD_ENDS && mc__bit_map_has(&traps->ground, at))) {
        traps->place++;
        return;
    }
    traps_begin_flood(traps, explorer, false);
}

bool mc__traps_advance(mc__traps *traps, mc__explorer *explorer)
{
    const mc__bound *bound = &traps->bound;
    if (traps->pass == MC_PASSES || explorer->key_set_count == 0 ||
        (!traps->ground.task && !mc__bit_map_open(&traps->ground, explorer->task)))
        return false;
    if (traps->flooding) {
        bool more = mc__bound_advance(&traps->bound);
        bool out = bound->broken || bound->wins || bound->exited ||
                   (traps->pass < MC_PASS_DEAD_ENDS && bound->dies);
        const mc__phases *phases = explorer->task->phases;
        if (out && !bound->care.fine && phases->rough_cells != phases->cells)
            traps_begin_flood(traps, explorer, true);
        else if (out || !more)
            traps_end_flood(traps, explorer, !out);
        return true;
    }
    if (!traps->exits.task)
        return traps_begin_key_set(traps, explorer);
    bool full = traps->pass == MC_PASS_ALOFT ? traps->count > 0 || !explorer->thorough
                                             : traps->count - traps->count_before == MC_MAX_TRAPS;
    while (!full && !traps->flooding && traps->place < explorer->places->places.count)
        traps_try_place(traps, explorer);
    if (traps->flooding)
        return true;
    mc__tile_map_close(&traps->exits);
    mc__tile_map_close(&traps->inside);
    if (full || ++traps->key_set == explorer->key_set_count) {
        traps->pass++;
        traps->key_set = 0;
        traps->count_before = traps->count;
    }
    return true;
}
