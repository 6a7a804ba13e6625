/* Every vertical phase of a controller, found by running its own automaton. */
#ifndef MC_PHASES_H
#define MC_PHASES_H

#include "motion/side_view/flight.h"
#include "verify/store/store.h"

/* Past these there is no bound, and so no verdict of `unreachable`. */
#define MC_MAX_PHASES 8192
#define MC_MAX_BOUND_RUN 32  /**< pixels a tick, sideways */
#define MC_MAX_BOUND_FALL 63 /**< and up or down */

#define MC_MAX_CELLS 4

/** In place of a phase, for a transition that does not end in the air. */
enum {
    MC_TO_GROUND = -1,
    MC_TO_NOWHERE = -2, /**< it is not allowed */
    MC_TO_HELD = -3     /**< and below, by the index of the held mode */
};

#define MC_HELD_MODES 2

static inline int32_t mc__held_index(const mc_actor *actor)
{
    return actor->mode == MC_MODE_CLIMB;
}

static inline uint8_t mc__held_mode(int32_t index)
{
    return index ? MC_MODE_CLIMB : MC_MODE_HANG;
}

/** One tick's vertical move, and the phase that it leads to. */
typedef struct mc__edge {
    int32_t distance; /**< down */
    int32_t next;
    int32_t bump; /**< the phase after a ceiling, for a rise; -1 for a fall */
} mc__edge;

/** A turn that a phase allows. */
typedef struct mc__turn {
    int32_t next;
    uint8_t moment, row, way; /**< the controller's transition, and the index of its way */
} mc__turn;

typedef struct mc__phase {
    mc_actor state;
    mc__edge edges[3];
    int32_t edge_count;
    int32_t first_turn, turn_count;     /**< the forced ones come first */
    int32_t first_source, source_count; /**< the phases with an edge or a turn that leads here */
    mc_fixed top;    /**< how far the actor may be steered sideways before the edge */
    mc__carry carry; /**< or the pixels that it must go */
    bool stepped;    /**< it has just entered its pixel, which has used up a cell of that */
    bool falls;      /**< by some edge */
} mc__phase;

typedef struct mc__phases {
    const mc_controller *controller;
    mc__phase *all;
    mc__turn *turns;
    int32_t *order; /**< each phase before those that it leads to, cycles aside */
    int32_t *sources;
    int32_t count, capacity, turn_count, turn_capacity;
    int32_t real; /**< the phases from here on are not states, but stand for the middle of a tick */
    int32_t cells; /**< to a pixel: 1, 2 or 4, so that top speed is a whole number if it can be */
    int32_t rough_cells; /**< fewer, where that rounds it up by little */
    int32_t most;        /**< the longest vertical move */
    int32_t walk, at_rest;
    /** By each way of each of the controller's transitions, other than turns. */
    int32_t entered[MC_FORCED_TURN][MC_MAX_TRANSITIONS][MC_WAYS_WITH_DIAGONALS];
    int32_t take_off; /**< a walker that has moved sideways, and jumps */
    /** A walker whose step has just ended in the air, or on each kind of trigger. */
    int32_t stepped_off, stepped_on[MC_MAX_TRANSITIONS];
    int32_t thrown[MC_MAX_TRANSITIONS]; /**< by each kind of trigger, in any other way */
    mc__table ids;
} mc__phases;

/** Lists the phases that can follow from the ground, a transition or `start`; and from those of the
 *  `earlier` controllers, which an item may change to this one in mid-air. False past a limit or
 *  without memory. */
bool mc__phases_list(mc__phases *phases, mc__budget *budget, const mc_controller *controller,
                     const mc_actor *start, const mc__phases *const *earlier,
                     int32_t earlier_count);
void mc__phases_close(mc__phases *phases);

uint64_t mc__phase_hash(const mc_actor *actor);
/** -1 for a phase that is not listed. */
int32_t mc__phase_of(const mc__phases *phases, const mc_actor *actor);

/** The cells that the actor may be steered sideways. */
static inline int32_t mc__phase_spread(const mc__phase *phase, int32_t cells)
{
    return (phase->top * cells + MC_ONE - 1) / MC_ONE - phase->stepped;
}

/** Which part of its pixel the actor is in. */
static inline int32_t mc__cell_of(const mc_actor *actor, int32_t cells)
{
    return mc__clamp((int64_t)(actor->remainder_x + MC_ONE / 2) * cells / MC_ONE, 0, cells - 1);
}

#endif
