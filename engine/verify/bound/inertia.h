/* Inertia: the part of a flood that keeps sideways speed, in the tiles that ask for that care.
 *
 * There, each place on the ground has the longest run-up that the actor can have had, and a plain
 * jump or fall is followed as sweeps. All else, and whatever leaves those tiles, goes on as the
 * flood's ordinary states, which may have any speed. */
#ifndef MC_INERTIA_H
#define MC_INERTIA_H

#include "verify/bound/air_sets.h"
#include "verify/bound/speeds.h"

typedef struct mc__flood mc__flood;

/** A sweep in one phase, in one stretch of free positions of a tile's row. */
typedef struct mc__swept_flight {
    int32_t next;    /**< in its phase's queue */
    int32_t phase;   /**< plus one; 0 once it is out of the queue */
    mc_point at;     /**< the first of those positions */
    int16_t sweep[]; /**< from the tile's left edge */
} mc__swept_flight;

typedef struct mc__run_up_tile {
    uint64_t slow[MC_TILE]; /**< the ground that has a limit; any other may have top speed */
    /** By column, row and way: the pixels of level ground in which rest becomes that speed. */
    uint16_t pixels[MC_TILE][MC_TILE][2];
    /** By column and row: one more than the steps that are left of the tick; 0 once it is over. */
    uint8_t steps[MC_TILE][MC_TILE];
} mc__run_up_tile;

typedef struct mc__inertia {
    const uint8_t *tiles;      /**< MC_TILE_ bits for each tile */
    const mc__air_sets *worth; /**< see mc__care */
    mc__speeds speeds;
    mc_fixed gain;    /**< the most of any ground */
    int32_t full_run; /**< the run-up to top speed */
    mc__tile_map run_ups;
    mc__tile_map rows;  /**< the space's tiles, a word for each row */
    mc__air_sets flown; /**< where the flights have been */
    mc__pool flights;
    mc__table waiting;     /**< the flights that are queued, which take in others at their place */
    int32_t *first, *last; /**< of each phase's queue */
} mc__inertia;

/** Gives a flood that has no states yet its inertia, if the tuning has any. False without memory.
 */
bool mc__inertia_open(mc__flood *flood, const uint8_t *tiles);
/** Adds `flown` to the flood's own states, once nothing more will be added to it. */
void mc__inertia_finish(mc__flood *flood);
void mc__inertia_close(mc__flood *flood);

/* inertia_ground.c */

/** Whether a walker's speed is kept here. */
bool mc__inertia_walks(const mc__flood *flood, mc_point at);
/** Adds ground, at up to some speeds to the left and to the right. */
void mc__inertia_land(mc__flood *flood, mc_point at, mc_fixed left, mc_fixed right);
/** The end of a step to `side`, or with 0 of settling, on the ground or in the air. */
void mc__inertia_walk(mc__flood *flood, mc_point from, mc_point to, int32_t side, bool grounded);
/** Adds an actor at rest, where mc__inertia_flies. */
void mc__inertia_arrive(mc__flood *flood, mc_point at, bool stands);
void mc__inertia_take_off(mc__flood *flood, mc_point at);
/** The steps that a walker may take before it settles again, as each tick makes it do. With -1 it
 *  cannot jump either. That matters where settling moves it, as inside a wall. */
int32_t mc__inertia_steps(const mc__flood *flood, mc_point at);
/** The most speed that a walker in the flood may have to one side. */
mc_fixed mc__inertia_speed(const mc__flood *flood, mc_point at, int32_t side);

/* inertia_air.c */

bool mc__inertia_flies(const mc__flood *flood, mc_point at);
/** The sweep of the flight that has a position, which is new if need be. */
int16_t *mc__inertia_sweep(mc__flood *flood, int32_t phase, mc_point at);
/** Follows the first flight of a phase's queue. */
void mc__inertia_advance(mc__flood *flood, int32_t phase);

/** A word for each row of a tile, with a bit for each column. */
typedef struct mc__row_tile {
    uint64_t wall[MC_TILE], end[MC_TILE], mark[MC_TILE], stop[MC_TILE], lands[MC_TILE],
        bumps[MC_TILE];
} mc__row_tile;

#endif
