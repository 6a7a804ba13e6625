/* What part of the map the window shows. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include <SDL_rect.h>

#include "util.h"

/** The distance left to glide falls by a factor of e this many times a second. */
#define GLIDE_RATE 7.0F

typedef struct camera {
    vec centre;  /**< in the map */
    vec aside;   /**< what it looks at while `panned` */
    vec screen;  /**< the output's size */
    float scale; /**< output pixels for each pixel of the map */
    float zoom;  /**< the scale that is asked for, in interface units */
    bool whole;  /**< shows the whole map instead */
    bool panned; /**< stays where it was dragged, until the actor is moved */
    bool placed; /**< when false, the next update jumps instead of gliding */
} camera;

/** Glides for `seconds` towards `focus`, keeping inside `map` as far as `focus` allows. */
void camera_update(camera *c, vec focus, mc_rect map, vec screen, float unit, float seconds);
void camera_zoom(camera *c, float factor, float unit);
/** Drags the map by so many output pixels. */
void camera_pan(camera *c, vec by);
/** Glides to a place in the map, and stays as if dragged there. */
void camera_look(camera *c, vec place);

vec camera_to_screen(const camera *c, vec point);
vec camera_to_map(const camera *c, vec point);
SDL_FRect camera_rect(const camera *c, mc_rect rect);
/** The part of the map's plane that is on screen. */
mc_rect camera_view(const camera *c);

#endif
