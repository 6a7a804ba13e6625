/* The sky and hills behind the map, and the shade over what lies outside it. */
#ifndef DEMO_BACKDROP_H
#define DEMO_BACKDROP_H

#include "draw/camera.h"
#include "draw/canvas.h"

#define BACKDROP_RANGES 3

typedef struct backdrop {
    SDL_Texture *ranges[BACKDROP_RANGES];
    SDL_Texture *cloud;
} backdrop;

void backdrop_open(backdrop *b, SDL_Renderer *renderer);
void backdrop_close(backdrop *b);
/** A map seen from above gets a plain floor instead of a sky. */
void backdrop_draw(const backdrop *b, canvas *c, const camera *view, mc_rect map, bool from_above);

#endif
