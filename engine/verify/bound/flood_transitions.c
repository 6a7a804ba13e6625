/* Where a flood's states get by transitions and by links. */
#include "verify/bound/flood.h"

void mc__flood_follow_transitions(mc__flood *flood, mc__moment moment, uint8_t mode, mc_point at)
{
    for (mc__moves moves = {.moment = moment, .mode = mode, .from = at};
         mc__space_next_move(flood->space, &moves);) {
        flood->overflowed |= moves.to.y - at.y > flood->task->longest_drop;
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
    for (int32_t i = 0; i < MC_HELD_MODES * MC_TILE; i++) {
        uint64_t *pending = &tile->pending[i / MC_TILE][i % MC_TILE];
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
    int32_t cells = flood->phases->cells;
    mc_point corner = mc__tile_corner(flood->task, tile);
    for (int32_t column = 0; column < MC_TILE; column++) {
        uint64_t rows = 0;
        for (int32_t cell = 0; cell < cells; cell++)
            rows |= words[column * cells + cell];
        mc__flood_add_held(flood, held, (mc_point){corner.x + column, corner.y}, rows);
    }
}

void mc__flood_take_turns(mc__flood *flood, const mc__phase *phase, int32_t tile, uint64_t *fresh)
{
    const mc__phases *phases = flood->phases;
    for (int32_t i = 0; i < phase->turn_count; i++) {
        mc__turn turn = phases->turns[phase->first_turn + i];
        uint64_t some[MC_TILE * MC_MAX_CELLS];
        const uint64_t *turning = mc__space_turning(flood->space, turn, tile, fresh, some);
        flood->task->budget.spent += 2;
        if (!turning)
            continue;
        if (turn.next >= 0)
            mc__flood_add_columns(flood, turn.next, tile, 0, MC_TILE, turning);
        else
            transitions_add_held(flood, MC_TO_HELD - turn.next, tile, turning);
        for (int32_t word = 0; turn.moment == MC_FORCED_TURN && word < MC_TILE * phases->cells;
             word++)
            fresh[word] &= ~turning[word];
    }
}

static void transitions_arrive(mc__flood *flood, mc_point at)
{
    mc__probe *probe = mc__space_aim(flood->space, at);
    /* Where a buried actor is freed to is no contact move. */
    flood->overflowed |= !mc__probe_fits(probe, at.x, at.y);
    if (flood->phases->count == 0 || flood->task->style->stands(probe, at))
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
