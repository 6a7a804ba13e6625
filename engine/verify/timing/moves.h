/* Moves: the ways to leave a ledge, each with one or two timed changes of buttons.
 *
 *     rest |  first  |  second  |  last, until a cue  |  nothing, until rest
 *          0         t1      t1 + t2
 *
 * Where t1 is below 0, the jump comes that long before the steering. What is done on a cue, such as
 * letting go on landing, is not timed. */
#ifndef MC_TIMING_MOVES_H
#define MC_TIMING_MOVES_H

#include "verify/timing/ledges.h"

/** The most values of t1, and of t2, that are tried. */
#define MC_MOST_TIMES 128

typedef struct mc__timed_move {
    int32_t spot;
    int8_t side;
    uint8_t kind;
    uint8_t widest; /**< it is of no use for a wider window */
    /* For timing.c */
    uint8_t window; /**< that it is queued with: one that it has if `found`, or else may have */
    uint32_t found;
    mc_point corner; /**< the least t1 and t2 of that window */
} mc__timed_move;

/** A move that has been played for some ticks. */
typedef struct mc__move_point {
    int32_t ticks;
    bool going;
    int32_t end; /**< if not */
    mc__actor_state state;
} mc__move_point;

typedef struct mc__timed_moves {
    mc__ledges ledges;
    mc__pool all;
    mc__table ends;
    int32_t run_up; /**< ticks to top speed */
    bool carries;   /**< the level has belts, springs or water */
    /* The times of one move are mostly played in order, and so each goes on from the last. */
    int32_t move, t1;
    mc__move_point after_first, in_second;
    mc_point take_off; /**< where the last one left its ledge */
} mc__timed_moves;

/** Starts moves that are all zeroes. False without memory. */
bool mc__timed_moves_begin(mc__timed_moves *moves, mc__task *task);
/** Also takes moves that are all zeroes. */
void mc__timed_moves_close(mc__timed_moves *moves);

static inline mc__timed_move *mc__timed_move_at(const mc__timed_moves *moves, int32_t index)
{
    return mc__pool_at(&moves->all, index);
}

/** Gives a ledge its moves. */
void mc__timed_moves_list(mc__timed_moves *moves, mc__ledge *ledge);
/** Whether those may take it any distance. */
bool mc__timed_move_is_carried(const mc__timed_move *move);
/** From 0, for the moves that are tried first. */
int32_t mc__timed_move_rank(const mc__timed_move *move);
/** The values of t1 and t2 that are tried, as columns and rows. There is one row without a t2. */
mc_rect mc__timed_move_times(const mc__timed_moves *moves, const mc__timed_move *move);
/** How a move ends with these times. It is played only once. */
int32_t mc__timed_move_end(mc__timed_moves *moves, int32_t index, mc_point times);
/** Plays it whole from the actor's present state, and says the same. */
int32_t mc__timed_move_play(mc__timed_moves *moves, int32_t index, mc_point times);

#endif
