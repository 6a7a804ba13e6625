/* Pieces of scenery that several kinds of level share, sized for the actor. */
#ifndef GENERATE_LANDFORMS_H
#define GENERATE_LANDFORMS_H

#include "generate/sketch.h"

/** A floating island whose top runs from one end to the other, in either direction, and swells by
 *  `hill` between. It hangs as deep as the headroom below allows. Returns the middle of its top. */
mc_point draw_island(sketch *s, mc_point from, mc_point to, int32_t hill);
/** A one-way plank, or in a plain sketch a stone. `middle` is on its top. */
void draw_ledge(sketch *s, mc_point middle, int32_t width);
void draw_spring(sketch *s, mc_point floor);

/** How wide a climb's top rung is, and how far its other rungs reach to either side. */
int32_t rung_width(const sketch *s);
int32_t climb_spread(const sketch *s);
/** A way from the floor at `foot` up to a rung at `head`: a ladder for an actor that climbs, and
 *  otherwise rungs in a zigzag. */
void draw_ascent(sketch *s, mc_point foot, mc_point head);
/** That, or now and then a spring or a shaft for wall jumps under a plank. Returns its top. */
mc_point draw_climb(sketch *s, mc_point foot, int32_t height);

/** The near end of the next ledge towards `side`, -1 or 1, from an edge. It is as near to the
 *  height `aim` as a jump allows. */
mc_point roll_jump(sketch *s, mc_point edge, int32_t side, int32_t aim);
/** Puts a gem on the arc of that jump. */
void gem_over_jump(sketch *s, mc_point edge, mc_point landing);

/** The width of a ladder. */
int32_t ladder_width(const sketch *s);

/** Lays ice and belts along the way, as far as the tuning has them. */
void coat_floors(sketch *s);

#endif
