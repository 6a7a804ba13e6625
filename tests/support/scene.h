/* Scenes for the tests: drawn as ASCII art, built from shapes, or random. Any failure to build one
 * fails the test. */
#ifndef TESTS_SCENE_H
#define TESTS_SCENE_H

#include <maskcast/edit.h>
#include <maskcast/maskcast.h>

#include "support/check.h"

typedef struct scene {
    mc_world *world;
    mc_controller *controller;
    mc_tuning tuning;       /**< after changing it, call scene_retune */
    mc_abilities abilities; /**< the same */
    mc_actor actor;
    mc_events events; /**< of the last tick */
} scene;

/** Rows of art, a character for each pixel or square tile:
 *
 *      #  solid      X  steel     S  spring     / \  slopes at 45 degrees
 *      =  one-way    ^  hazard    ~  sensor 0   @    the actor, on the bottom of this tile
 *      H  ladder     W  water     I  ice        < >  belts
 *
 *  Each of the last row turns on its ability.
 *  scene_from_art has a one-pixel actor that steps one pixel, and a wall over the top row.
 *  scene_from_tiles has the default tuning and edges. */
#define scene_from_art(...) scene_from_rows(1, (const char *const[]){__VA_ARGS__, NULL})
#define scene_from_tiles(size, ...) scene_from_rows(size, (const char *const[]){__VA_ARGS__, NULL})
scene scene_from_rows(int32_t size, const char *const *rows);

/** Air, solid from the row `floor` down, with the default tuning. The actor is not placed yet. */
scene scene_with_floor(int32_t width, int32_t height, int32_t floor);
/** Takes over `world`. NULL tuning is the defaults. */
scene scene_from_world(mc_world *world, const mc_tuning *tuning);
void scene_destroy(scene *s);

/** Makes `tuning` and `abilities` count, and starts the actor afresh where it is. */
void scene_retune(scene *s);
void scene_place(scene *s, int32_t x, int32_t y);
/** Places the actor where its box comes to rest when it is lowered from (x, y). */
void scene_lower(scene *s, int32_t x, int32_t y);
mc_rect scene_box(const scene *s);

/** Adds to the layer of `category`, making it if need be. */
void world_paint(mc_world *world, uint32_t category, mc_rect rect);
/** Adds ground whose surface runs from one point to another on its right, `thickness` deep. */
void world_paint_ramp(mc_world *world, uint32_t category, mc_point from, mc_point to,
                      int32_t thickness);
/** A copy with its layers flipped left to right. Extra solids stay where they are. */
mc_world *world_mirrored(const mc_world *world);

/** Holds buttons, and returns the event flags of all the ticks together. */
uint32_t hold(scene *s, uint32_t buttons, int32_t ticks);
/** Holds buttons up to one of `events`, which must come within `limit` ticks; returns how many. */
int32_t hold_until(scene *s, uint32_t buttons, uint32_t events, int32_t limit);
/** Holds buttons, and returns how far above its start the actor got. */
int32_t highest_rise(scene *s, uint32_t buttons, int32_t ticks);
/** Holds buttons while a solid moves by `motion` a tick. Returns the event flags. */
uint32_t hold_with_lift(scene *s, uint32_t buttons, int32_t ticks, int32_t lift, mc_point motion);

#define assert_actor_at(s, in_mode, at_x, at_y)                                                    \
    do {                                                                                           \
        assert_int_equal((s)->actor.mode, in_mode);                                                \
        assert_int_equal((s)->actor.x, at_x);                                                      \
        assert_int_equal((s)->actor.y, at_y);                                                      \
    } while (0)
#define assert_standing_at(s, at_x, at_y) assert_actor_at(s, MC_MODE_WALK, at_x, at_y)
/** cmocka's own range is unsigned. */
#define assert_between(value, low, high)                                                           \
    assert_in_range((int64_t)(value) + INT32_MAX, (int64_t)(low) + INT32_MAX,                      \
                    (int64_t)(high) + INT32_MAX)

/** Hills, blocks, blobs, caves, thin lines and specks, with the layers in `categories` strewn over
 *  them. */
mc_world *random_world(uint64_t *seed, int32_t width, int32_t height, uint32_t categories);
/** A tuning such as a game might have; with `wild`, also speeds of up to 200 pixels a tick. */
mc_tuning random_tuning(uint64_t *seed, int32_t style, bool wild);
/** Mostly `last` again, as a player holds buttons for a while. */
mc_input random_input(uint64_t *seed, mc_input last);
/** Finds a place where the actor can stand; false if many tries find none. */
bool random_place(uint64_t *seed, const mc_controller *controller, const mc_world *world,
                  mc_point *place);

/** The layers that only abilities heed. */
#define ABILITY_LAYERS (MC_LADDER | MC_WATER | MC_ICE | MC_BELT_LEFT | MC_BELT_RIGHT)
/** Adds tall ladders, pools, and patches of ice and belts on the terrain. */
void strew_ability_layers(uint64_t *seed, mc_world *world);
/** Every ability on; with `wild`, at speeds of up to 1024 pixels a tick. */
mc_abilities every_ability(uint64_t *seed, bool wild);
/** As random_input, with a dash now and then. */
mc_input random_dashing_input(uint64_t *seed, mc_input last);

#endif
