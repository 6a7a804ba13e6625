#include "verify/timing/moves.h"

#include <maskcast/answers.h>

#include "motion/surfaces.h"

/* In spots between the starts of moves. It is odd, so that they differ in their parts of a pixel.
 */
#define MOVES_SPACING 31
/* For the narrowest windows, this many starts lie side by side as well. */
#define MOVES_CLOSE_STARTS 8
#define MOVES_NARROW 3
#define MOVES_LONGEST_WAIT 2000

/* Moves are written for an actor that goes right. */
#define MOVE_AHEAD MC_RIGHT
#define MOVE_BACK MC_LEFT
#define MOVE_LEAP (MOVE_AHEAD | MC_JUMP)

enum {
    MOVE_EARLY = 1,   /* t1 may be below 0 */
    MOVE_BRAKES = 2,  /* its cue is to have stopped, and not to have landed */
    MOVE_AGAIN = 4,   /* the second change presses the jump button anew */
    MOVE_ON = 8,      /* further jumps and strokes come on the cue of beginning to fall */
    MOVE_ZIGZAG = 16, /* at last it steers the way that the actor faces */
    MOVE_FAR = 32,    /* it may go furthest, and so gets the close starts */
    MOVE_PRESS = 64,  /* it starts only where its first tick changes the mode or takes a link */
    MOVE_ONE_TIME = 128,
    MOVE_CARRIED = 256 /* belts, springs and water may take it any distance */
};

/* What an actor must have, beside abilities. */
#define MOVE_IF_UNREST 0x10000000U /* it is at a start that is no place of rest */
#define MOVE_IF_CARRIED 0x20000000U
#define MOVE_IF_SLIPPERY 0x40000000U
#define MOVE_IF_AIR_JUMPS 0x80000000U
#define MOVE_IF_JUMPS (MOVE_IF_AIR_JUMPS | MC_ABILITY_WALL_JUMP)

typedef struct move_kind {
    uint32_t first, second, last, flags;
    uint32_t needs; /* any of these, or 0 */
    int32_t rank;
} move_kind;

static const move_kind move_kinds[] = {
    /* Walk, and skid to a stop. */
    {MOVE_AHEAD, 0, 0, MOVE_ONE_TIME, 0, 0},
    {MOVE_AHEAD, 0, MOVE_BACK, MOVE_ONE_TIME | MOVE_BRAKES, MOVE_IF_SLIPPERY, 1},
    /* Do nothing, or go or swim on until there is somewhere to rest. */
    {0, 0, 0, MOVE_ONE_TIME | MOVE_CARRIED, MOVE_IF_UNREST, 0},
    {MOVE_AHEAD, 0, MOVE_AHEAD, MOVE_ONE_TIME | MOVE_CARRIED, MOVE_IF_CARRIED, 1},
    {MOVE_AHEAD, 0, MOVE_LEAP, MOVE_ONE_TIME | MOVE_CARRIED | MOVE_ON, MC_ABILITY_SWIMMING, 1},
    /* Take a ladder or a link, leave a hold, or drop through a platform. */
    {MC_UP, 0, 0, MOVE_ONE_TIME | MOVE_PRESS, 0, 0},
    {MC_DOWN, 0, 0, MOVE_ONE_TIME | MOVE_PRESS, 0, 0},
    {MC_DOWN | MC_JUMP, 0, 0, MOVE_ONE_TIME | MOVE_PRESS, 0, 0},
    /* Jump, and then let go, brake, stop steering, cut the jump short, or turn back. */
    {MOVE_AHEAD, MOVE_LEAP, 0, MOVE_EARLY | MOVE_FAR, 0, 0},
    {MOVE_AHEAD, MOVE_LEAP, MOVE_BACK | MC_JUMP, MOVE_EARLY | MOVE_FAR | MOVE_BRAKES,
     MOVE_IF_SLIPPERY, 0},
    {MOVE_AHEAD, MOVE_LEAP, MC_JUMP, MOVE_EARLY, 0, 1},
    {MOVE_AHEAD, MOVE_LEAP, MOVE_AHEAD, MOVE_EARLY, 0, 1},
    {MOVE_AHEAD, MOVE_LEAP, MOVE_BACK | MC_JUMP, MOVE_EARLY, 0, 1},
    /* Walk off, and steer back under. */
    {MOVE_AHEAD, MOVE_BACK, 0, 0, 0, 1},
    /* Jump straight up. */
    {MC_JUMP, 0, 0, MOVE_ONE_TIME, 0, 1},
    /* Catch a ladder. */
    {MOVE_AHEAD, MOVE_LEAP, MOVE_LEAP | MC_UP, MOVE_EARLY | MOVE_FAR, MC_ABILITY_LADDERS, 1},
    /* Jump again: at a chosen time, on cue, or from wall to wall. */
    {MOVE_AHEAD, MOVE_LEAP, MOVE_LEAP, MOVE_EARLY | MOVE_FAR | MOVE_AGAIN | MOVE_ON, MOVE_IF_JUMPS,
     1},
    {MOVE_AHEAD, MOVE_LEAP, 0, MOVE_EARLY | MOVE_ON, MOVE_IF_AIR_JUMPS | MC_ABILITY_SWIMMING, 1},
    {MOVE_AHEAD, MOVE_LEAP, MOVE_LEAP, MOVE_EARLY | MOVE_AGAIN | MOVE_ON | MOVE_ZIGZAG,
     MC_ABILITY_WALL_JUMP, 1},
    /* Dash ahead, or ahead and up. */
    {MOVE_AHEAD, MOVE_LEAP, MOVE_LEAP | MC_DASH, MOVE_EARLY | MOVE_FAR, MC_ABILITY_DASH, 1},
    {MOVE_AHEAD, MOVE_LEAP, MOVE_LEAP | MC_DASH | MC_UP, MOVE_EARLY | MOVE_FAR, MC_ABILITY_DASH, 1},
};

bool mc__timed_moves_begin(mc__timed_moves *moves, mc__task *task)
{
    const mc_controller *controller = task->controller;
    uint32_t layers = task->level->world->layer_bits | task->level->world->solid_bits;
    const mc__grip *grip = mc__grip_on(controller, layers & controller->surfaces & MC_ICE);
    moves->carries = layers & (controller->triggers | (controller->surfaces & ~MC_ICE));
    moves->run_up = mc__clamp(grip->top / mc__max(grip->gain, 1), 1, MC_MOST_TIMES / 2);
    moves->ends = (mc__table){.budget = &task->budget, .mapped = true};
    return mc__ledges_begin(&moves->ledges, task) &&
           mc__pool_open(&moves->all, &task->budget, sizeof(mc__timed_move));
}

void mc__timed_moves_close(mc__timed_moves *moves)
{
    mc__ledges_close(&moves->ledges);
    mc__pool_close(&moves->all);
    mc__table_close(&moves->ends);
}

bool mc__timed_move_is_carried(const mc__timed_move *move)
{
    return move_kinds[move->kind].flags & MOVE_CARRIED;
}

int32_t mc__timed_move_rank(const mc__timed_move *move)
{
    return move_kinds[move->kind].rank;
}

mc_rect mc__timed_move_times(const mc__timed_moves *moves, const mc__timed_move *move)
{
    const mc_controller *controller = moves->ledges.player.task->controller;
    uint32_t flags = move_kinds[move->kind].flags;
    if (flags & MOVE_ONE_TIME)
        return (mc_rect){1, 0, flags & MOVE_PRESS ? 2 * MC_WIDEST_WINDOW : MC_MOST_TIMES, 1};
    int32_t early = flags & MOVE_EARLY ? 2 * MC_WIDEST_WINDOW : 0;
    int32_t late =
        moves->run_up + MOVES_SPACING * MC_ONE / controller->top_speed + MC_WIDEST_WINDOW;
    int32_t flight = 2 * mc__rise_ticks(controller) * (flags & MOVE_ON ? 2 : 1);
    return (mc_rect){-early, 0, mc__min(early + late + MC_WIDEST_WINDOW / 2, MC_MOST_TIMES),
                     mc__min(flight + 3 * MC_WIDEST_WINDOW, MC_MOST_TIMES)};
}

/* ---- Listing ---- */

static uint32_t moves_can(const mc_controller *controller)
{
    const mc__grip *grip = &controller->on_ground, *air = &controller->in_air;
    /* It slides for longer than any window. */
    bool slippery = controller->surfaces & MC_ICE ||
                    grip->top / MC_WIDEST_WINDOW > mc__min(grip->friction, air->friction);
    return controller->abilities | (slippery ? MOVE_IF_SLIPPERY : 0) |
           (controller->tuning.air_jumps > 0 ? MOVE_IF_AIR_JUMPS : 0);
}

static void moves_add(mc__timed_moves *moves, int32_t spot, int32_t side, int32_t kind,
                      int32_t widest)
{
    *mc__timed_move_at(moves, mc__pool_add(&moves->all)) = (mc__timed_move){
        .spot = spot, .side = (int8_t)side, .kind = (uint8_t)kind, .widest = (uint8_t)widest};
}

/* In the middle of each stretch where a press does something. */
static void moves_list_presses(mc__timed_moves *moves, const mc__ledge *ledge, int32_t kind)
{
    mc__ledges *ledges = &moves->ledges;
    const mc__explorer *player = &ledges->player;
    for (int32_t i = 0, stretch = 0; i <= ledge->count; i++) {
        bool acts = false;
        if (i < ledge->count) {
            mc__ledges_load(ledges, &mc__spot_at(ledges, ledge->first + i)->state);
            uint8_t mode = player->play.actor.mode;
            mc__ledges_tick(ledges, move_kinds[kind].first);
            acts = !(player->flags & MC_EVENT_JUMPED) &&
                   (player->play.actor.mode != mode || player->flags & MC_EVENT_LINKED);
        }
        stretch += acts;
        if (stretch > 0 && (!acts || stretch == MOVES_SPACING)) {
            moves_add(moves, ledge->first + i - (stretch + !acts) / 2, 1, kind, MC_WIDEST_WINDOW);
            stretch = 0;
        }
    }
}

/* The free pixels above a spot, as far as a jump goes. */
static int32_t moves_headroom(const mc__timed_moves *moves, mc__space *space, int32_t spot)
{
    mc_actor actor = mc__state_actor(&mc__spot_at(&moves->ledges, spot)->state);
    int32_t top = actor.y - space->task->leap.y;
    for (int32_t y = actor.y; y > top; y = (y & -MC_TILE) - 1) {
        const mc__space_tile *tile =
            mc__space_at(space, mc__tile_of(space->task, (mc_point){actor.x, y}));
        int32_t column = actor.x & (MC_TILE - 1);
        uint64_t above =
            (tile->wall[column] | tile->end[column]) & mc__low_bits((y & (MC_TILE - 1)) + 1);
        if (above)
            return actor.y - mc__max((y & -MC_TILE) + mc__highest_bit(above), top);
    }
    return actor.y - top;
}

/* Whether a jump from a spot rises past something just to one side, which it may then land on. */
static bool moves_is_beside_overhang(const mc__timed_moves *moves, mc__space *space, int32_t spot,
                                     int32_t side)
{
    return moves_headroom(moves, space, spot) >
           moves_headroom(moves, space, spot + side) + space->task->controller->tuning.height / 2;
}

/* They are counted back from the end that the move leaves by, and so stay the same however the
 * level goes on beyond that. */
static void moves_list_starts(mc__timed_moves *moves, const mc__ledge *ledge, int32_t kind,
                              int32_t side)
{
    int32_t edge = ledge->first + (side > 0 ? ledge->count - 1 : 0), last = ledge->count - 1;
    for (int32_t back = 0; back < last + MOVES_SPACING; back += MOVES_SPACING)
        moves_add(moves, edge - side * mc__min(back, last), side, kind, MC_WIDEST_WINDOW);
    mc__explorer *player = &moves->ledges.player;
    mc__space *space = mc__space_for(player->task, player->key_sets[ledge->key_set].items);
    for (int32_t back = 1; space && move_kinds[kind].flags & MOVE_EARLY && back < last; back++)
        if (back % MOVES_SPACING &&
            moves_is_beside_overhang(moves, space, edge - side * back, side))
            moves_add(moves, edge - side * back, side, kind, MC_WIDEST_WINDOW);
    int32_t run = moves->run_up * player->task->controller->top_speed / MC_ONE / 2;
    int32_t furthest = mc__min(run + MOVES_CLOSE_STARTS, last - 1);
    for (int32_t back = mc__max(furthest - MOVES_CLOSE_STARTS, 0) + 1;
         move_kinds[kind].flags & MOVE_FAR && back <= furthest; back++)
        moves_add(moves, edge - side * back, side, kind, MOVES_NARROW);
}

void mc__timed_moves_list(mc__timed_moves *moves, mc__ledge *ledge)
{
    mc__ledges_load(&moves->ledges, &mc__spot_at(&moves->ledges, ledge->first)->state);
    uint32_t can = moves_can(moves->ledges.player.controller) |
                   (moves->carries ? MOVE_IF_CARRIED : 0) | (ledge->restless ? MOVE_IF_UNREST : 0);
    ledge->first_move = moves->all.count;
    for (int32_t i = 0; i < MC_COUNT(move_kinds); i++) {
        const move_kind *kind = &move_kinds[i];
        if (kind->flags & MOVE_PRESS)
            moves_list_presses(moves, ledge, i);
        else if (!kind->needs || kind->needs & can)
            for (int32_t side = kind->first & MOVE_AHEAD ? -1 : 1; side <= 1; side += 2)
                moves_list_starts(moves, ledge, i, side);
    }
    ledge->move_count = moves->all.count - ledge->first_move;
}

/* ---- Playing ---- */

/* `anew` lets go of the jump button for a tick if it is held. */
static bool moves_tick(mc__timed_moves *moves, uint32_t code, int32_t side, bool anew)
{
    const mc_actor *actor = &moves->ledges.player.play.actor;
    if (side < 0 && code & (MOVE_AHEAD | MOVE_BACK))
        code ^= MOVE_AHEAD | MOVE_BACK;
    if (anew && actor->flags & MC_FLAG_JUMP_HELD)
        code &= ~MC_JUMP;
    bool stood = !mc__is_flying(actor);
    mc_point from = mc__at(actor);
    bool going = mc__ledges_tick(&moves->ledges, code);
    if (stood && mc__is_flying(actor) && moves->take_off.y == INT32_MIN)
        moves->take_off = from;
    return going;
}

static bool moves_has_cue_to_jump(const mc__timed_moves *moves, const move_kind *kind)
{
    const mc__explorer *player = &moves->ledges.player;
    const mc_actor *actor = &player->play.actor;
    return kind->flags & MOVE_ON && mc__is_flying(actor) && actor->speed_y >= 0 &&
           (actor->mode == MC_MODE_SWIM ||
            actor->air_jumps < player->controller->tuning.air_jumps ||
            (mc__can(player->controller, MC_ABILITY_WALL_JUMP) &&
             (actor->mode == MC_MODE_WALL_SLIDE || player->flags & MC_EVENT_HIT_WALL)));
}

static bool moves_tick_first(mc__timed_moves *moves, const mc__timed_move *move, int32_t t1)
{
    const move_kind *kind = &move_kinds[move->kind];
    return moves_tick(moves, t1 < 0 ? kind->second & ~MOVE_AHEAD : kind->first, move->side, false);
}

static bool moves_tick_second(mc__timed_moves *moves, const mc__timed_move *move)
{
    const move_kind *kind = &move_kinds[move->kind];
    return moves_tick(moves, kind->second, move->side,
                      !(kind->flags & MOVE_AGAIN) && moves_has_cue_to_jump(moves, kind));
}

static bool moves_is_on_belt(mc__timed_moves *moves)
{
    const mc__explorer *player = &moves->ledges.player;
    mc__pose pose;
    mc__probe probe;
    mc__floor_probe(player->task, &pose, &probe);
    return !(player->flags & MC_EVENT_HIT_WALL) &&
           mc__belt_side(mc__surfaces_at(&probe, mc__at(&player->play.actor))) != 0;
}

/* Plays all that follows the timed changes. */
static int32_t moves_finish(mc__timed_moves *moves, const mc__timed_move *move)
{
    const move_kind *kind = &move_kinds[move->kind];
    const mc_actor *actor = &moves->ledges.player.play.actor;
    for (int32_t tick = 0; kind->last; tick++) {
        bool braking = kind->flags & MOVE_BRAKES && move->side * actor->speed_x > 0;
        if (!braking && !mc__is_flying(actor) &&
            !(kind->flags & MOVE_CARRIED && moves_is_on_belt(moves)))
            break;
        bool anew = (tick == 0 && kind->flags & MOVE_AGAIN) || moves_has_cue_to_jump(moves, kind);
        uint32_t code =
            kind->flags & MOVE_BRAKES && !braking ? kind->last & ~MOVE_BACK : kind->last;
        if (tick == MOVES_LONGEST_WAIT ||
            !moves_tick(moves, code, kind->flags & MOVE_ZIGZAG ? actor->facing : move->side, anew))
            return mc__ledges_end(&moves->ledges);
    }
    const mc__spot *start = mc__spot_at(&moves->ledges, move->spot);
    return mc__ledges_let_go(&moves->ledges, mc__ledge_at(&moves->ledges, start->ledge)->cost);
}

int32_t mc__timed_move_play(mc__timed_moves *moves, int32_t index, mc_point times)
{
    const mc__timed_move *move = mc__timed_move_at(moves, index);
    mc_point start = mc__at(&moves->ledges.player.play.actor);
    bool going = true;
    moves->take_off.y = INT32_MIN;
    for (int32_t tick = 0; going && tick < mc__abs(times.x); tick++)
        going = moves_tick_first(moves, move, times.x);
    for (int32_t tick = 0; going && tick < times.y; tick++)
        going = moves_tick_second(moves, move);
    int32_t end = going ? moves_finish(moves, move) : mc__ledges_end(&moves->ledges);
    moves->take_off = moves->take_off.y == INT32_MIN ? start : moves->take_off;
    return end;
}

/* Plays on from a point until it has had `ticks` of the first or the second part. */
static void moves_go_on(mc__timed_moves *moves, const mc__timed_move *move, mc__move_point *point,
                        int32_t ticks)
{
    if (!point->going)
        return;
    mc__ledges_load(&moves->ledges, &point->state);
    for (; point->going && point->ticks < ticks; point->ticks++)
        point->going = point == &moves->after_first ? moves_tick_first(moves, move, moves->t1)
                                                    : moves_tick_second(moves, move);
    point->going = point->going && mc__ledges_save(&moves->ledges, &point->state);
    point->end = point->going ? MC_END_LOST : mc__ledges_end(&moves->ledges);
}

static int32_t moves_play_on(mc__timed_moves *moves, int32_t index, mc_point times)
{
    const mc__timed_move *move = mc__timed_move_at(moves, index);
    bool same = index == moves->move && (times.x < 0) == (moves->t1 < 0);
    if (!same || mc__abs(times.x) < moves->after_first.ticks)
        moves->after_first = (mc__move_point){
            .going = true, .state = mc__spot_at(&moves->ledges, move->spot)->state};
    if (!same || times.x != moves->t1 || times.y < moves->in_second.ticks) {
        moves->move = index;
        moves->t1 = times.x;
        moves_go_on(moves, move, &moves->after_first, mc__abs(times.x));
        moves->in_second = moves->after_first;
        moves->in_second.ticks = 0;
    }
    moves_go_on(moves, move, &moves->in_second, times.y);
    return moves->in_second.going ? moves_finish(moves, move) : moves->in_second.end;
}

int32_t mc__timed_move_end(mc__timed_moves *moves, int32_t index, mc_point times)
{
    bool added;
    uint64_t key = (uint64_t)index << 32 | (uint32_t)(uint16_t)times.x << 16 | (uint16_t)times.y;
    int32_t slot = mc__table_insert(&moves->ends, mc__mix(0, key), &added);
    moves->ends.budget->work += 50;
    if (added)
        moves->ends.values[slot] = moves_play_on(moves, index, times);
    return slot < 0 ? MC_END_LOST : moves->ends.values[slot];
}
