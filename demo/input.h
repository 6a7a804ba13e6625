/* The keyboard, the mouse, controllers and dropped files. */
#ifndef DEMO_INPUT_H
#define DEMO_INPUT_H

#include <SDL.h>

#include "app.h"

#define MAX_PADS 8

typedef struct input {
    /** Kept from events, as SDL's own table does not see those of --press. */
    bool down[SDL_NUM_SCANCODES];
    SDL_GameController *pads[MAX_PADS];
    float density; /**< the output's pixels for each of the window's */
    bool stroking, panning;
    tool stroke;
    mc_point stroke_end;
    string_list dropped;
} input;

void input_handle(input *in, app *a, const SDL_Event *event);
/** Once a frame, after its events: tells the app what is held, and goes on with a stroke. */
void input_update(input *in, app *a);
/** Presses and releases a key. */
void input_tap(input *in, app *a, SDL_Keycode key);
void input_close(input *in);

#endif
