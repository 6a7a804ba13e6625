/* Where a flood's states get by transitions and by links. */
#include "verify/bound/flood.h"

void mc__flood_follow_transitions(mc__flood *flood, mc__moment moment, uint8_t mode, mc_point at)
{
    for (mc__moves moves = {.moment = moment, .mode = mode, .from = at};
         mc__space_next_move(flood->space, &moves);) {
        flood->overflowed |= moves.to.y - at.y > flood->task->longest_drop;
        flood->drops_far |= moves.to.y - at.y > flood->task->stride.y;
        if (!mc__flood_survive(flood, moves.to))
            continue;
        if (moves.entered == MC_TO_GROUND)
            mc__flood_add_ground(flood, moves.to);
        else if (moves.entered <= MC_TO_HELD)
            mc__flood_add_held(flood, MC_TO_HELD - moves.entered, moves.to,
                               mc__row_bit(moves.to.y));
        else
            mc__flood_add_air(flood, moves.entered, moves.to, MC_ALL_CELLS);
    }
}

void mc__flood_advance_held(mc__flood *flood)
{
    int32_t index = flood->held_queue - 1;
    mc__held_tile *tile = mc__tile_map_write(&flood->held, index);
    mc_point corner = mc__tile_corner(flood->task, index);
    flood->held_queue = tile->next;
    tile->queued = 0;
    uint64_t due[MC_HELD_MODES][MC_TILE];
    memcpy(due, tile->pending, sizeof due);
    memset(tile->pending, 0, sizeof tile->pending);
    for (int32_t held = 0; held < MC_HELD_MODES && mc__space_has_tracks(flood->space, index);
         held++) {
        mc__flood_be_pushed(flood, MC_TO_HELD - held, index, due[held]);
        for (int32_t column = 0; column < MC_TILE; column++)
            mc__flood_meet_lifts(flood, (mc_point){corner.x + column, corner.y}, due[held][column]);
    }
    for (int32_t i = 0; i < MC_HELD_MODES * MC_TILE; i++) {
        uint64_t *pending = &due[i / MC_TILE][i % MC_TILE];
        while (*pending && !flood->task->budget.exhausted) {
            mc_point at = {corner.x + i % MC_TILE, corner.y + mc__lowest_bit(*pending)};
            *pending &= *pending - 1;
            flood->task->budget.spent++;
            if (!mc__flood_feel(flood, at))
                continue;
            mc__flood_follow_transitions(flood, MC_WHILE_HELD, mc__held_mode(i / MC_TILE), at);
            mc__flood_follow_transitions(flood, MC_ON_STEP, mc__held_mode(i / MC_TILE), at);
        }
    }
}

static void transitions_add_held(mc__flood *flood, int32_t held, int32_t tile,
                                 const uint64_t *words)
{
    mc_point corner = mc__tile_corner(flood->task, tile);
    for (int32_t column = 0; column < MC_TILE; column++)
        mc__flood_add_held(flood, held, (mc_point){corner.x + column, corner.y},
                           mc__column_rows(words, flood->air.cells, column));
}

/* Where the marks of lifts are not tight, a turn that needs a wall or the lack of one may or may
 * not happen anywhere in their zones. Returns the tile's zone for such a turn, and else NULL. */
static const uint64_t *transitions_in_doubt(const mc__flood *flood, mc__turn turn, int32_t tile)
{
    const mc_controller *controller = flood->phases->controller;
    return mc__space_has_tracks(flood->space, tile) && !mc__tracks_are_tight(controller) &&
                   !controller->transitions[turn.moment][turn.row]->ground
               ? mc__space_tracks(flood->space, tile)->marks[MC_TRACK_ZONE]
               : NULL;
}

static void transitions_add(mc__flood *flood, mc__turn turn, int32_t tile, const uint64_t *words)
{
    if (turn.next >= 0)
        mc__flood_add_columns(flood, turn.next, tile, 0, MC_TILE, words);
    else
        transitions_add_held(flood, MC_TO_HELD - turn.next, tile, words);
}

void mc__flood_take_turns(mc__flood *flood, const mc__phase *phase, int32_t tile, uint64_t *fresh)
{
    const mc__phases *phases = flood->phases;
    int32_t cells = flood->air.cells;
    for (int32_t i = 0; i < phase->turn_count; i++) {
        mc__turn turn = phases->turns[phase->first_turn + i];
        uint64_t some[MC_TILE * MC_MAX_CELLS];
        const uint64_t *doubt = transitions_in_doubt(flood, turn, tile);
        for (int32_t word = 0; doubt && word < MC_TILE * cells; word++)
            some[word] = fresh[word] & doubt[word / cells];
        if (doubt)
            transitions_add(flood, turn, tile, some);
        const uint64_t *turning = mc__space_turning(flood->space, turn, tile, fresh, cells, some);
        flood->task->budget.spent += 2;
        if (!turning)
            continue;
        transitions_add(flood, turn, tile, turning);
        for (int32_t word = 0; turn.moment == MC_FORCED_TURN && word < MC_TILE * cells; word++)
            fresh[word] &= ~turning[word] | (doubt ? doubt[word / cells] : 0);
    }
}

static bool transitions_may_be_in_lift(const mc__task *task, mc_point at)
{
    for (const mc__lift *lift = task->lifts; lift < task->lifts + task->lift_count; lift++) {
        mc_rect track = mc__platform_track(&task->level->objects[MC_OBJECT_PLATFORM][lift->index]);
        if (lift->pushes && task->style->has_body &&
            mc__positions_meet(task, mc__footprint(task, track), (mc_rect){at.x, at.y, 1, 1}))
            return true;
    }
    return false;
}

static void transitions_arrive(mc__flood *flood, mc_point at)
{
    mc__probe *probe = mc__space_aim(flood->space, at);
    /* Where a buried actor is freed to is no contact move. */
    flood->overflowed |=
        !mc__probe_fits(probe, at.x, at.y) || transitions_may_be_in_lift(flood->task, at);
    if (mc__space_in_zone(flood->space, at) && flood->phases->count > 0)
        mc__flood_add_air(flood, flood->phases->at_rest, at, MC_ALL_CELLS);
    bool stands = flood->phases->count == 0 || flood->task->style->stands(probe, at);
    if (flood->inertia && mc__inertia_flies(flood, at))
        mc__inertia_arrive(flood, at, stands);
    else if (stands)
        mc__flood_add_ground(flood, at);
    else
        mc__flood_add_air(flood, flood->phases->at_rest, at, MC_ALL_CELLS);
}

void mc__flood_follow_links(mc__flood *flood)
{
    flood->links_due = false;
    for (int32_t link = 0; link < flood->task->links; link++)
        if (mc__has_bit(flood->touched, mc__link_target(flood->task, link)))
            transitions_arrive(flood, mc__link_arrival(flood->task, link));
}
