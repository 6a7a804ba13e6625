/* Shapes and text on an SDL renderer. Positions are in the renderer's pixels. */
#ifndef DEMO_CANVAS_H
#define DEMO_CANVAS_H

#include <SDL.h>

#include "draw/font.h"
#include "draw/texture.h"

typedef struct canvas {
    SDL_Renderer *renderer;
    float width, height;
    float unit; /**< pixels in one unit of the interface: 2 on most high-DPI screens */
    SDL_Texture *disc, *glow;
    font font;
    SDL_FRect *batch; /**< room for many rectangles of one colour */
    int batch_count, batch_capacity;
} canvas;

void canvas_open(canvas *c, SDL_Renderer *renderer);
void canvas_close(canvas *c);
/** Starts a frame: takes up the output's size and `unit`. */
void canvas_begin(canvas *c, float unit);

void canvas_copy(canvas *c, SDL_Texture *texture, const SDL_Rect *part, SDL_FRect to, colour tint);

void canvas_fill(canvas *c, SDL_FRect rect, colour tint);
/** Adds a rectangle of at least one pixel to the batch, unless it is off screen. */
void canvas_batch(canvas *c, SDL_FRect rect);
/** Fills the rectangles of the batch, and empties it. */
void canvas_flush(canvas *c, colour tint);
/** An outline inside `rect`. */
void canvas_frame(canvas *c, SDL_FRect rect, float thickness, colour tint);
void canvas_round(canvas *c, SDL_FRect rect, float radius, colour tint);
void canvas_disc(canvas *c, vec centre, float radius, colour tint);
/** A disc that fades out towards its rim. */
void canvas_glow(canvas *c, vec centre, float radius, colour tint);
void canvas_triangle(canvas *c, vec first, vec second, vec third, colour tint);
void canvas_line(canvas *c, vec from, vec to, float thickness, colour tint);
void canvas_arrow(canvas *c, vec from, vec to, float thickness, colour tint);

/** Draws one line from its top left corner, and returns where it ends. */
float canvas_text(canvas *c, float x, float y, colour tint, const char *text);
float canvas_text_width(const canvas *c, const char *text);
/** Text on a dark pill, centred on `centre`. */
void canvas_label(canvas *c, vec centre, colour tint, const char *text);

static inline bool frects_meet(SDL_FRect a, SDL_FRect b)
{
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static inline SDL_FRect frect_grown(SDL_FRect rect, float margin)
{
    return (SDL_FRect){rect.x - margin, rect.y - margin, rect.w + 2 * margin, rect.h + 2 * margin};
}

#endif
