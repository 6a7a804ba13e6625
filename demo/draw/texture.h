/* Making SDL textures. */
#ifndef DEMO_TEXTURE_H
#define DEMO_TEXTURE_H

#include <SDL.h>

#include "draw/colour.h"

/** A blended texture; `pixels` may be NULL. Ends the program where it cannot be made. */
SDL_Texture *texture_create(SDL_Renderer *renderer, int width, int height, const colour *pixels);

#endif
