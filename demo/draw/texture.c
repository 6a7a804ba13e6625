#include "draw/texture.h"

#include <stdio.h>
#include <stdlib.h>

SDL_Texture *texture_create(SDL_Renderer *renderer, int width, int height, const colour *pixels)
{
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    if (texture == NULL) {
        fprintf(stderr, "maskcast-demo: cannot make a texture: %s\n", SDL_GetError());
        exit(2);
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    if (pixels)
        SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof *pixels);
    return texture;
}
