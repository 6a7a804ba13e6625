/* The whole demo but for its loop, on SDL's dummy driver, in a folder of its own. */
#ifndef TESTS_DEMO_RIG_H
#define TESTS_DEMO_RIG_H

#include "support/check.h"

#include "draw/view.h"
#include "input.h"

/* The map that a test starts with: a floor, a block of steel in it, and a one-way shelf. */
#define MAP_WIDTH 640
#define MAP_HEIGHT 360
#define FLOOR 240
#define SPAWN_X 100
#define STEEL ((mc_rect){300, FLOOR, 20, 20})
#define SHELF ((mc_rect){340, FLOOR - 40, 40, 4})

typedef struct rig {
    options options;
    app app;
    input input;
    view view;
    SDL_Surface *screen;
    SDL_Renderer *renderer;
    char folder[32];
} rig;

/** Writes map.png and map.ini in a new working folder, and opens them. */
int rig_set_up(void **state);
int rig_tear_down(void **state);
#define rig_test(function) cmocka_unit_test_setup_teardown(function, rig_set_up, rig_tear_down)

/** Writes the usual map with its floor at `floor`. */
void write_map(const char *path, int32_t floor);
void write_text(const char *path, const char *text);
/** Writes the usual map.ini with `more` at its end. */
void write_level_file(const char *more);

/** -1 where there is no such file. */
long file_size(const char *path);

/** Closes the demo, saving nothing, and opens map.png again. */
void reopen(rig *r);
/** Runs frames of one tick each, without drawing. */
void frames(rig *r, int count);
/** Runs until a saved file has been noticed. */
void settle(rig *r);
void key(rig *r, SDL_Keycode code, bool down);
void tap(rig *r, SDL_Keycode code);
void hold(rig *r, SDL_Keycode code, int count);
/** Presses Right, or for a negative count Left, on the tuner's row for a key. */
void tune(rig *r, const char *name, int presses);
/** Moves the mouse over a pixel of the map. */
void point_at(rig *r, int32_t x, int32_t y);
void mouse(rig *r, int which, bool down);
void click(rig *r, int which, int32_t x, int32_t y);
/** Drops a file on the window. */
void drop(rig *r, const char *path);
void draw(rig *r);
/** What was last drawn over a pixel of the map, as 0xRRGGBB. */
colour shown_at(const rig *r, int32_t x, int32_t y);

const mc_actor *actor_of(const rig *r);
const mc_mask *terrain_of(const rig *r);
uint64_t hash_of(const rig *r);

#endif
