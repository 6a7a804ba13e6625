/* A flood: a set of states, in one space, that holds everything the controller can do from its
 * seeds. It keeps the vertical phase exactly and the sideways position to a cell.
 *
 * It follows the order of mc__side_view_tick, and takes every contact move from the style's table
 * and every transition from the controller's. */
#ifndef MC_FLOOD_H
#define MC_FLOOD_H

#include "verify/bound/air.h"
#include "verify/bound/inertia.h"

typedef struct mc__flood_tile {
    uint64_t ground[MC_TILE];  /**< walking, in any part of the pixel */
    uint64_t pending[MC_TILE]; /**< ground that is still to be followed */
    uint64_t seen[MC_TILE];    /**< in any state */
    uint64_t felt[MC_TILE];    /**< marks that have been touched */
    int32_t next, queued;
} mc__flood_tile;

/** By the index of the mode; see MC_WHILE_HELD. */
typedef struct mc__held_tile {
    uint64_t all[MC_HELD_MODES][MC_TILE], pending[MC_HELD_MODES][MC_TILE];
    int32_t next, queued;
} mc__held_tile;

enum {
    MC_TILE_IN_DOUBT = 1,    /**< see refine.h */
    MC_TILE_IN_RING = 2,     /**< likewise */
    MC_TILE_WITH_INERTIA = 4 /**< sideways speed is kept here */
};

struct mc__flood {
    mc__task *task;
    mc__space *space;
    const mc__phases *phases;
    mc__tile_map tiles;
    mc__tile_map held; /**< opened when first needed */
    mc__air_sets air;
    mc__inertia *inertia; /**< or NULL */
    /** NULL, or a flood with fewer doors open. What that has, or its own cover has of the ground,
     * is not added here, except as a seed. */
    const mc__flood *cover;
    const uint8_t *region; /**< NULL, or for each tile whether anything is added there */
    int32_t ground_queue;  /**< the first tile with pending ground, plus one */
    int32_t held_queue;
    bool links_due; /**< a link has been touched for the first time */
    int32_t turn;   /**< the place in the phases' order */

    uint32_t touched[MC_TARGET_WORDS];
    bool wins, dies, exited;
    bool overflowed; /**< it left the area or outran `longest_drop`, so it proves nothing */
    bool drops_far;  /**< some transition goes further than the task's `stride` */
    bool stalls;     /**< some fall ends in the air without having got lower */
    const mc__tile_map *exits; /**< NULL, or a bit map of ground to look out for */
};

/** NULL without memory. */
mc__flood *mc__flood_create(mc__space *space, int32_t cells);
void mc__flood_destroy(mc__flood *flood);

/** Seeds a state, which must be free of impulses and no faster than top speed. */
void mc__flood_seed(mc__flood *flood, const mc_actor *actor);
/** Seeds the states of another flood that lie within `positions`. */
void mc__flood_seed_from(mc__flood *flood, const mc__flood *from, mc_rect positions);
/** The same for a whole tile of one in the same space, which may have fewer cells. */
void mc__flood_seed_tile(mc__flood *flood, const mc__flood *from, int32_t tile);
/** Does a piece of the work; false when none is left. */
bool mc__flood_advance(mc__flood *flood);

bool mc__flood_contains(const mc__flood *flood, const mc_actor *actor);
/** The rows of a tile's column that it has been at, of some positions or any copy of them. */
uint64_t mc__flood_seen_within(const mc__flood *flood, int32_t tile, int32_t column,
                               mc_rect positions);
/** Whether it has been at any of some positions. */
bool mc__flood_has_any(const mc__flood *flood, mc_rect positions);

static inline const mc__flood_tile *mc__flood_at(const mc__flood *flood, int32_t tile)
{
    return mc__tile_map_read(&flood->tiles, tile);
}

/** The rows of a column of a tile in which the actor is held in a mode. */
static inline uint64_t mc__flood_held(const mc__flood *flood, int32_t held, mc_point at)
{
    if (!flood->held.index)
        return 0;
    const mc__held_tile *tile = mc__tile_map_read(&flood->held, mc__tile_of(flood->task, at));
    return tile->all[held][at.x & (MC_TILE - 1)];
}

/* For the flood's own files. flood.c adds to the sets; a position past a side that wraps is moved
 * back. */

#define MC_ALL_CELLS 0xfU

void mc__flood_add_ground(mc__flood *flood, mc_point at);
/** `cells` has a bit for each cell of the pixel. */
void mc__flood_add_air(mc__flood *flood, int32_t phase, mc_point at, uint32_t cells);
/** Adds `count` columns of cells from `column` on, in one tile. */
void mc__flood_add_columns(mc__flood *flood, int32_t phase, int32_t tile, int32_t column,
                           int32_t count, const uint64_t *words);
void mc__flood_add_ground_rows(mc__flood *flood, int32_t index, int32_t column, uint64_t rows);
void mc__flood_queue_ground(mc__flood *flood, int32_t index, mc__flood_tile *tile);
/** Adds `rows` of the column and tile of `at`. */
void mc__flood_add_held(mc__flood *flood, int32_t held, mc_point at, uint64_t rows);

/* flood_moves.c */

/** Records what the space's probe has met on its way to `at`, and says whether the run goes on. */
bool mc__flood_survive(mc__flood *flood, mc_point at);
/** Touches what is at a position, and says the same. */
bool mc__flood_feel(mc__flood *flood, mc_point at);
/** The same for rows of the column and tile of `at`, where that has not been done before. */
void mc__flood_feel_rows(mc__flood *flood, mc_point at, uint64_t rows);
/** Makes an edge's contact move, and follows what it touches and the transitions after it. The
 *  footing is MC_FOOTING_BLOCKED where the run has ended. See mc__air_contact. */
mc__footing mc__flood_contact(mc__flood *flood, mc_point *at, const mc__edge *edge, int32_t *phase);

/* flood_lifts.c, for tiles that have tracks. `rows` has a word for each column, not each cell. */

/** Adds where the states of a tile may be pushed to. `phase` may be MC_TO_HELD or below. */
void mc__flood_be_pushed(mc__flood *flood, int32_t phase, int32_t tile, const uint64_t *rows);
/** Adds how an edge's move may end because of a lift, from `count` columns of a row of tiles. */
void mc__flood_be_deflected(mc__flood *flood, const mc__edge *edge, mc_point corner, int32_t count,
                            const uint64_t *rows);

/* flood_riders.c */

/** For positions that are reached in any way: they may be ground, or the actor crushed there. */
void mc__flood_meet_lifts(mc__flood *flood, mc_point top, uint64_t rows);
/** For ground in a zone. */
void mc__flood_walk_by_lifts(mc__flood *flood, mc_point at);

/* flood_transitions.c */

/** Follows every transition of a moment, whatever input it needs. See mc__moves. */
void mc__flood_follow_transitions(mc__flood *flood, mc__moment moment, uint8_t mode, mc_point at);
/** Follows the turns of a tile's new states, and takes those out of `fresh` that must make one. */
void mc__flood_take_turns(mc__flood *flood, const mc__phase *phase, int32_t tile, uint64_t *fresh);
/** Follows the first tile of the held queue. */
void mc__flood_advance_held(mc__flood *flood);
void mc__flood_follow_links(mc__flood *flood);

#endif
