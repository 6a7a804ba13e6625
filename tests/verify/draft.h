/* A small random level while it is drawn.
 *
 * It is drawn from left to right, with the ground at one height. What is drawn may then come out
 * mirrored, and with sides that wrap also turned round by some columns. */
#ifndef TESTS_DRAFT_H
#define TESTS_DRAFT_H

#include "verify/proof.h"

#define DRAFT_HEIGHT 52
#define DRAFT_GROUND 20

typedef struct draft {
    uint64_t seed;
    mc_world *world;
    mc_settings *settings;
    int32_t width;
    bool mirrored;
    int32_t turned; /**< by this many columns */
    mc_point actor; /**< its width and height */
    int32_t jump, spring;
    int32_t reach;    /**< about the deepest bare pit that the actor can leave */
    int32_t beat;     /**< every lift's period divides twice this */
    uint32_t buttons; /**< beside left and right, those that do something */
    int32_t objects, keys, lifts;
} draft;

/** Use one draw to a statement, as the order of arguments is the compiler's choice. */
int32_t draft_pick(draft *d, int32_t low, int32_t high);
bool draft_one_in(draft *d, int32_t times);
/** From 2 under `limit` to 1 over it. */
int32_t draft_near(draft *d, int32_t limit);

/** Makes the world, which is solid from DRAFT_GROUND down, and the settings. */
void draft_begin(draft *d, int32_t width);
/** Makes the level, and frees the rest. */
mc_level *draft_finish(draft *d);

/** Also turns on the ability and the buttons that the category needs. */
void draft_paint(draft *d, uint32_t category, mc_rect rect);
void draft_carve(draft *d, mc_rect rect);

void draft_spawn(draft *d, mc_point at);
void draft_goal(draft *d, mc_rect rect);
/** Returns the key's number, from 0. `grants` may be NULL. */
int32_t draft_key(draft *d, mc_rect rect, const char *grants);
/** For a door of one key, give it twice. */
void draft_door(draft *d, mc_rect rect, int32_t key, int32_t other_key);
/** It is taken by touch, or now and then by up or down. */
void draft_link(draft *d, mc_rect rect, mc_point to);
/** It goes by `way` and back, or now and then round the rectangle that `way` spans. */
void draft_lift(draft *d, mc_rect rect, mc_point way);

#endif
