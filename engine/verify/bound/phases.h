/* Every vertical phase of a controller, found by running its own automaton. */
#ifndef MC_PHASES_H
#define MC_PHASES_H

#include "motion/side_view/phase.h"
#include "verify/store/store.h"

/* Past these there is no bound, and so no verdict of `unreachable`. */
#define MC_MAX_PHASES 2048
#define MC_MAX_BOUND_RUN 32  /**< pixels a tick, sideways */
#define MC_MAX_BOUND_FALL 63 /**< and up or down */

#define MC_MAX_CELLS 4

/** Room for the phases, and for those that stand for the middle of a tick. */
#define MC_PHASE_ROOM (MC_MAX_PHASES + 2 + MC_MAX_TRANSITIONS)

/** In place of a phase, for a transition that does not end in the air. */
enum {
    MC_TO_GROUND = -1,
    MC_TO_HELD = -2
};

/** One tick's vertical move, and the phase that it leads to. */
typedef struct mc__edge {
    int32_t distance; /**< down */
    int32_t next;
    int32_t bump; /**< the phase after a ceiling, for a rise; -1 for a fall */
} mc__edge;

typedef struct mc__phase {
    mc_actor state;
    mc__edge edges[3];
    int32_t edge_count;
    int32_t spread; /**< cells that the actor may go sideways before the edge */
    bool triggered; /**< only a trigger leads here */
    bool falls;     /**< by some edge */
} mc__phase;

typedef struct mc__phases {
    mc__phase *all;
    int32_t *order; /**< each phase before those that it leads to, cycles aside */
    int32_t count;
    int32_t real; /**< the phases from here on are not states, but stand for the middle of a tick */
    int32_t cells; /**< to a pixel: 1, 2 or 4, so that top speed is a whole number if it can be */
    int32_t most;  /**< the longest vertical move */
    int32_t walk;
    int32_t entered[MC_MOMENTS][MC_MAX_TRANSITIONS]; /**< by each of the controller's transitions */
    int32_t take_off; /**< a walker that has moved sideways, and jumps */
    /** A walker whose step has just ended in the air, or on each kind of trigger. */
    int32_t stepped_off, stepped_on[MC_MAX_TRANSITIONS];
    mc__table ids;
} mc__phases;

/** Lists the phases that can follow from the ground, a transition or `start`. False past a limit or
 *  without memory. */
bool mc__phases_list(mc__phases *phases, mc__budget *budget, const mc_controller *controller,
                     const mc_actor *start);
void mc__phases_close(mc__phases *phases);

uint64_t mc__phase_hash(const mc_actor *actor);
/** -1 for a phase that is not listed. */
int32_t mc__phase_of(const mc__phases *phases, const mc_actor *actor);

/** Which part of its pixel the actor is in. */
static inline int32_t mc__cell_of(const mc_actor *actor, int32_t cells)
{
    return mc__clamp((int64_t)(actor->remainder_x + MC_ONE / 2) * cells / MC_ONE, 0, cells - 1);
}

#endif
