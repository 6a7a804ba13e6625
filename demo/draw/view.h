/* Drawing a frame of the workbench. */
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "app.h"
#include "draw/backdrop.h"
#include "draw/tiles.h"

/** An actor under this height, in units of the interface, is shown as a pin. */
#define SMALLEST_FIGURE 18

typedef struct view {
    canvas canvas;
    backdrop backdrop;
    tiles tiles;
    SDL_Texture *walkers;
    uint32_t generation; /**< of the app, when the tiles were last forgotten */
    bool grass;
    SDL_FRect *batch; /**< room for many rectangles of one colour */
    int batch_count, batch_capacity;
} view;

void view_open(view *v, SDL_Renderer *renderer);
void view_close(view *v);
/** Draws a frame. It takes the game's list of changes, and lays out the app's buttons. */
void view_draw(view *v, app *a);
/** Saves what has been drawn, which must not have been presented yet. */
mc_status view_save(const view *v, const char *path, mc_error *error);
/** The pixels in a unit of the interface, for an output of this size. */
float view_unit(vec screen, float density);

/* For the parts of a frame. */

/** Adds a rectangle of at least one pixel to the batch, unless it is off screen. */
void view_batch(view *v, SDL_FRect rect);
void view_flush(view *v, colour tint);
/** Where on screen something is that went from one pixel to another in the last tick. */
vec view_between(const app *a, mc_point from, mc_point to);
SDL_Texture *walkers_sheet(SDL_Renderer *renderer);
colour mode_colour(int mode);
colour floor_colour(int kind);
colour finding_colour(const mc_finding *finding);
/** False for a finding about the map as a whole. */
bool finding_has_place(const app *a, const mc_finding *finding);

/* The parts, from the back to the front. */

void draw_proof(view *v, const app *a);
void draw_objects(view *v, const app *a);
void draw_crowd(view *v, const app *a);
void draw_actor(view *v, const app *a);
void draw_grenades(view *v, const app *a);
void draw_sparks(view *v, const app *a);
void draw_findings(view *v, const app *a);
void draw_probes(view *v, const app *a);
void draw_arc(view *v, const app *a);
void draw_pointer(view *v, const app *a);
void draw_bars(canvas *c, app *a);
void draw_panels(canvas *c, app *a);
void draw_messages(canvas *c, app *a);

#endif
