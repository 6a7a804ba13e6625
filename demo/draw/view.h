/* Drawing a frame of the demo. */
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "app.h"
#include "draw/backdrop.h"
#include "draw/tiles.h"
#include "draw/widgets.h"

/** An actor under this height, in units of the interface, is shown as a pin. */
#define SMALLEST_FIGURE 18

typedef struct view {
    canvas canvas;
    backdrop backdrop;
    tiles tiles;
    SDL_Texture *walkers;
    uint32_t generation; /**< of the app, when the tiles were last forgotten */
    bool grass;
} view;

void view_open(view *v, SDL_Renderer *renderer);
void view_close(view *v);
/** Draws a frame. It takes the game's list of changes, and lays out the app's buttons. */
void view_draw(view *v, app *a);
/** Saves what has been drawn, which must not have been presented yet. */
mc_status view_save(const view *v, const char *path, mc_error *error);
/** The pixels in a unit of the interface, for an output of this size. */
float view_unit(vec screen, float density);

/** The sprites of the crowd. */
SDL_Texture *walkers_sheet(SDL_Renderer *renderer);

/** Fills the solid pixels of a mask whose top left corner is at a place in the map. */
void draw_mask(canvas *c, const camera *eye, const mc_mask *mask, mc_point corner, colour tint);

/* The parts of a frame, from the back to the front. */

void draw_proof(view *v, const app *a);
void draw_objects(view *v, const app *a);
void draw_brushwork(view *v, const app *a);
void draw_answers(view *v, const app *a);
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

/* Panels that have files of their own. */

/** Returns where the next panel may start. */
float draw_proof_panels(const ui *u, float top);
void draw_paintbox(const ui *u, float right);

#endif
