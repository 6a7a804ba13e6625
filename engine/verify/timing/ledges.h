/* Ledges: the places where the actor can rest, in rows that it can be nudged along both ways.
 *
 * Lining up on one takes no timing. A ledge is floor, a ladder or a single place to hang, for one
 * set of keys. Nothing on a lift's track counts, so the tick does not matter anywhere. */
#ifndef MC_LEDGES_H
#define MC_LEDGES_H

#include "verify/actor/explorer.h"

/** How a move ends: the index of a ledge, or one of these. */
enum {
    MC_END_LOST = 0, /**< near a lift, or never at rest */
    MC_END_DEATH = -1,
    MC_END_GOAL = -2 /**< and below, by its index */
};

typedef struct mc__spot {
    mc__actor_state state;
    int32_t ledge;
} mc__spot;

typedef struct mc__ledge {
    int32_t first, count; /**< its spots, from the left or the top */
    int32_t key_set;
    uint32_t cost; /**< about how far it is from the spawn, in ticks */
    mc_rect bounds;
    bool restless; /**< it is only the start, from which an idle actor moves on */
    /* For timing.c */
    int32_t first_move, move_count;
    int32_t solved_by; /**< the move that leads on to the goal, or 0 */
} mc__ledge;

typedef struct mc__ledges {
    mc__explorer player;              /**< only its model is used */
    mc_rect tracks[MC_MAX_PLATFORMS]; /**< the positions that touch all that each lift covers */
    mc__pool all, spots;
    mc__table ids;        /**< the spot at each place */
    mc__table ends;       /**< of some idle states */
    mc__run_list *record; /**< NULL, or where the ticks that are played are added */
} mc__ledges;

/** Starts ledges that are all zeroes. False without memory. */
bool mc__ledges_begin(mc__ledges *ledges, mc__task *task);
/** Also takes ledges that are all zeroes. */
void mc__ledges_close(mc__ledges *ledges);

static inline mc__ledge *mc__ledge_at(const mc__ledges *ledges, int32_t index)
{
    return mc__pool_at(&ledges->all, index);
}

static inline mc__spot *mc__spot_at(const mc__ledges *ledges, int32_t index)
{
    return mc__pool_at(&ledges->spots, index);
}

static inline void mc__ledges_load(mc__ledges *ledges, const mc__actor_state *state)
{
    ledges->player.model.load(&ledges->player.model, state);
}

static inline bool mc__ledges_save(mc__ledges *ledges, mc__actor_state *state)
{
    return ledges->player.model.save(&ledges->player.model, state);
}

/** Plays a tick. False once the run is over or near a lift. */
bool mc__ledges_tick(mc__ledges *ledges, uint32_t code);
/** How a move has ended that cannot go on. */
int32_t mc__ledges_end(const mc__ledges *ledges);
/** How one ends if the buttons are let go now. A new ledge is added, with this `cost`. The actor is
 *  left there only while there is a `record`. */
int32_t mc__ledges_let_go(mc__ledges *ledges, uint32_t cost);
/** Puts the actor at the start, and gives its ledge, which may be new; or MC_END_LOST. */
int32_t mc__ledges_start(mc__ledges *ledges);
/** Adds the ledge at the place of a state, if the actor can rest there. */
void mc__ledges_add_at(mc__ledges *ledges, const mc_play *play, uint32_t cost);
/** Takes the actor from rest at one spot to another of its ledge; false if that fails. */
bool mc__ledges_line_up(mc__ledges *ledges, int32_t spot);

#endif
