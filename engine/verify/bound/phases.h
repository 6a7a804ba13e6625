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
    bool sprung;    /**< only a spring leads here */
} mc__phase;

typedef struct mc__phases {
    mc__phase *all;
    int32_t *order; /**< each phase before those that it leads to, cycles aside */
    int32_t count;
    int32_t real;  /**< the phases from here on are not states, but moments within a tick */
    int32_t cells; /**< to a pixel: 1, 2 or 4, so that top speed is a whole number if it can be */
    int32_t most;  /**< the longest vertical move */
    int32_t walk, spring, let_go;
    int32_t take_off, walk_off, spring_off;
    mc__table ids;
} mc__phases;

/** Lists the phases that can follow from the ground, a spring or `start`. False past a limit or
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
