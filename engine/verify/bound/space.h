/* Configuration space: the level with one set of doors open, one of abilities, and no moving
 * platform, as one bit for each position. Tiles are filled through the controller's probe, when
 * first read. */
#ifndef MC_SPACE_H
#define MC_SPACE_H

#include "verify/bound/tracks.h"

typedef struct mc__space_tile {
    uint64_t wall[MC_TILE];       /**< the box does not fit */
    uint64_t end[MC_TILE];        /**< the run ends: a hazard, a goal, or out of the world */
    uint64_t mark[MC_TILE];       /**< that, or any other target is touched, or no move is plain */
    uint64_t transition[MC_TILE]; /**< one can follow a fall that ends here */
    uint64_t stop[MC_TILE];       /**< any of those, or ground: a fall needs the contact rules */
    uint64_t lands[MC_TILE];      /**< a fall that gets here ends here, on the ground */
    uint64_t bumps[MC_TILE];      /**< a rise that would go on past here ends here */
} mc__space_tile;

typedef struct mc__space {
    mc__task *task;
    uint32_t items[MC_ITEM_WORDS]; /**< the keys of the open doors, and the granting items */
    const mc__phases *phases;
    mc__tile_map turns; /**< where each turn can happen; opened when first needed */
    mc__pose pose;
    mc__probe probe;
    mc__tile_map tiles;
    int32_t open_air;    /**< the one item of all the tiles that have nothing in them */
    mc__tile_map tracks; /**< opened where there are lifts */
    /* What the probe has touched since mc__space_aim. */
    mc__touches touches;
    uint32_t touched[MC_TARGET_WORDS];
} mc__space;

/** Keeps of `items` only the keys of the doors that they open, and those that grant abilities. */
void mc__open_door_keys(const mc__task *task, const uint32_t *items, uint32_t *keys);

/** The space for an actor that has these items; NULL past MC_MAX_DOOR_SETS or without memory. */
mc__space *mc__space_for(mc__task *task, const uint32_t *items);
void mc__spaces_close(mc__task *task);

void mc__space_fill(mc__space *space, int32_t index);

static inline const mc__space_tile *mc__space_at(mc__space *space, int32_t tile)
{
    if (tile >= 0 && !space->tiles.index[tile])
        mc__space_fill(space, tile);
    return mc__tile_map_read(&space->tiles, tile);
}

static inline const mc__space_tile *mc__space_open_air(const mc__space *space)
{
    return mc__pool_at(&space->tiles.pool, space->open_air);
}

static inline bool mc__space_has_transition(mc__space *space, mc_point at)
{
    at.x = mc__wrapped(space->task->level->world, at.x);
    return space->probe.controller->transitions[MC_AFTER_FALL][0] &&
           mc__words_have(mc__space_at(space, mc__tile_of(space->task, at))->transition, at);
}

/** For a task that has lifts. */
static inline const mc__track_tile *mc__space_tracks(const mc__space *space, int32_t tile)
{
    return mc__tile_map_read(&space->tracks, tile);
}

static inline bool mc__space_has_tracks(const mc__space *space, int32_t tile)
{
    return space->tracks.index && tile >= 0 && space->tracks.index[tile];
}

static inline bool mc__space_has_mark(const mc__space *space, mc__track_mark mark, mc_point at)
{
    at.x = mc__wrapped(space->task->level->world, at.x);
    return space->tracks.index &&
           mc__words_have(mc__space_tracks(space, mc__tile_of(space->task, at))->marks[mark], at);
}

static inline bool mc__space_in_zone(const mc__space *space, mc_point at)
{
    return mc__space_has_mark(space, MC_TRACK_ZONE, at);
}

/** A word for each column of a tile, with the positions at which a turn can happen; NULL for all.
 * Its `next` is not read. */
const uint64_t *mc__space_turn_positions(mc__space *space, mc__turn turn, int32_t index);
/** Those of a tile's cells `words` that can take a turn: `words` itself, `room`, or NULL for none.
 */
const uint64_t *mc__space_turning(mc__space *space, mc__turn turn, int32_t tile,
                                  const uint64_t *words, int32_t cells, uint64_t *room);

/** Readies the probe for a contact move from `at`. */
static inline mc__probe *mc__space_aim(mc__space *space, mc_point at)
{
    mc__probe *probe = &space->probe;
    for (; space->touches.count > 0; space->touches.count--)
        space->touched[space->touches.list[space->touches.count - 1] / 32] = 0;
    mc__probe_restart(probe, at);
    return probe;
}

/** All that the move has touched. */
const mc__touches *mc__space_touches(mc__space *space);

/** Goes through the moves that a moment's transitions can make from `from`, in all their ways.
 *  Start with only the first three fields set. */
typedef struct mc__moves {
    mc__moment moment;
    uint8_t mode; /**< for a held actor; otherwise 0 */
    mc_point from;
    int32_t row, way; /**< to try next */
    /* The last move. The space knows what it touched. */
    mc_point to;
    int32_t entered; /**< a phase, MC_TO_GROUND, or MC_TO_HELD and below */
} mc__moves;

/** False after the last. */
bool mc__space_next_move(mc__space *space, mc__moves *moves);

#endif
