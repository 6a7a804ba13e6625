/* Tracks: where lifts can act on the actor, taking all their moments together.
 *
 * A space has no lifts in it. These marks say what a flood must allow for besides, and
 * flood_lifts.c and flood_riders.c do so. For a solid lift that goes from side to side:
 *
 *        sight  . . . . . . . . . . . . . .
 *        holds  .   ===================   .      the positions on its deck
 *        push   .  :::::::::::::::::::::  .      those at which the box is in it or touches it
 *               .  :::::::::::::::::::::  .
 *               . . . . . . . . . . . . . .
 */
#ifndef MC_TRACKS_H
#define MC_TRACKS_H

#include "motion/probe/probe.h"
#include "verify/store/tiles.h"

typedef enum {
    MC_TRACK_ZONE,  /**< a tick that starts here may go otherwise because of a lift */
    MC_TRACK_SIGHT, /**< a lift may decide whether the actor stands here */
    MC_TRACK_HOLDS, /**< it may stand: on a lift, or on any terrain in sight of one */
    MC_TRACK_PUSH,  /**< it may be pushed sideways within these, or down out of them */
    MC_TRACK_RAISE, /**< it may be raised to here from just below, and lowered again */
    MC_TRACK_FALL,  /**< a fall may be stopped or turned aside */
    MC_TRACK_RISE,  /**< and a rise */
    MC_TRACK_MARKS
} mc__track_mark;

typedef struct mc__track_tile {
    uint64_t marks[MC_TRACK_MARKS][MC_TILE];
} mc__track_tile;

/** Whether the marks are tight for a controller. If not, each of them is the whole zone. */
bool mc__tracks_are_tight(const mc_controller *controller);

/** Marks the tracks of the task's lifts, in a map of mc__track_tile. The probe sees no lift. */
void mc__tracks_mark(mc__tile_map *tracks, mc__task *task, mc__probe *probe);

#endif
