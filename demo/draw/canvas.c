#include "draw/canvas.h"

#include <math.h>
#include <stdlib.h>

#define DISC_SIZE 64
#define TEXT_SCALE 1.5F

static SDL_Texture *make_disc(SDL_Renderer *renderer, bool soft)
{
    colour pixels[DISC_SIZE * DISC_SIZE];
    const float radius = DISC_SIZE / 2.0F;
    for (int y = 0; y < DISC_SIZE; y++) {
        for (int x = 0; x < DISC_SIZE; x++) {
            float inside = radius - hypotf((float)x + 0.5F - radius, (float)y + 0.5F - radius);
            float depth = fmaxf(inside / radius, 0);
            pixels[y * DISC_SIZE + x] = colour_faded(WHITE, soft ? depth * depth : inside / 3);
        }
    }
    return texture_create(renderer, DISC_SIZE, DISC_SIZE, pixels);
}

void canvas_open(canvas *c, SDL_Renderer *renderer)
{
    *c = (canvas){.renderer = renderer};
    c->disc = make_disc(renderer, false);
    c->glow = make_disc(renderer, true);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
}

void canvas_close(canvas *c)
{
    SDL_DestroyTexture(c->disc);
    SDL_DestroyTexture(c->glow);
    font_close(&c->font);
    free(c->batch);
}

void canvas_begin(canvas *c, float unit)
{
    int width = 1, height = 1;
    SDL_GetRendererOutputSize(c->renderer, &width, &height);
    c->width = (float)width;
    c->height = (float)height;
    if (unit != c->unit) {
        font_close(&c->font);
        font_open(&c->font, c->renderer, TEXT_SCALE * unit);
        c->unit = unit;
    }
}

static SDL_Color to_sdl(colour tint)
{
    return (SDL_Color){(Uint8)(tint >> 16), (Uint8)(tint >> 8), (Uint8)tint, (Uint8)(tint >> 24)};
}

/* Whole pixels, so that shapes which share an edge neither overlap nor part on any renderer. */
static SDL_FRect snapped(SDL_FRect rect)
{
    float x = roundf(rect.x), y = roundf(rect.y);
    return (SDL_FRect){x, y, roundf(rect.x + rect.w) - x, roundf(rect.y + rect.h) - y};
}

void canvas_copy(canvas *c, SDL_Texture *texture, const SDL_Rect *part, SDL_FRect to, colour tint)
{
    SDL_Color rgba = to_sdl(tint);
    to = snapped(to);
    if (to.w < 1 || to.h < 1)
        return;
    SDL_SetTextureColorMod(texture, rgba.r, rgba.g, rgba.b);
    SDL_SetTextureAlphaMod(texture, rgba.a);
    SDL_RenderCopyF(c->renderer, texture, part, &to);
}

static void fill_many(canvas *c, const SDL_FRect *rects, int count, colour tint)
{
    SDL_Color rgba = to_sdl(tint);
    SDL_SetRenderDrawColor(c->renderer, rgba.r, rgba.g, rgba.b, rgba.a);
    if (count > 0)
        SDL_RenderFillRectsF(c->renderer, rects, count);
}

void canvas_fill(canvas *c, SDL_FRect rect, colour tint)
{
    rect = snapped(rect);
    if (rect.w >= 1 && rect.h >= 1)
        fill_many(c, &rect, 1, tint);
}

void canvas_batch(canvas *c, SDL_FRect rect)
{
    if (rect.x > c->width || rect.y > c->height || rect.x + rect.w < 0 || rect.y + rect.h < 0)
        return;
    float x = roundf(rect.x), y = roundf(rect.y);
    c->batch = grow(c->batch, &c->batch_capacity, c->batch_count, sizeof *c->batch);
    c->batch[c->batch_count++] = (SDL_FRect){x, y, fmaxf(roundf(rect.x + rect.w) - x, 1),
                                             fmaxf(roundf(rect.y + rect.h) - y, 1)};
}

void canvas_flush(canvas *c, colour tint)
{
    fill_many(c, c->batch, c->batch_count, tint);
    c->batch_count = 0;
}

void canvas_frame(canvas *c, SDL_FRect rect, float thickness, colour tint)
{
    float inner = rect.h - 2 * thickness;
    canvas_fill(c, (SDL_FRect){rect.x, rect.y, rect.w, thickness}, tint);
    canvas_fill(c, (SDL_FRect){rect.x, rect.y + rect.h - thickness, rect.w, thickness}, tint);
    canvas_fill(c, (SDL_FRect){rect.x, rect.y + thickness, thickness, inner}, tint);
    canvas_fill(c, (SDL_FRect){rect.x + rect.w - thickness, rect.y + thickness, thickness, inner},
                tint);
}

void canvas_round(canvas *c, SDL_FRect rect, float radius, colour tint)
{
    rect = snapped(rect);
    float r = floorf(fminf(radius, fminf(rect.w, rect.h) / 2));
    for (int row = 0; row < 2; row++) {
        float y = row ? rect.y + rect.h - r : rect.y;
        for (int column = 0; column < 2; column++) {
            const int half = DISC_SIZE / 2;
            SDL_Rect quarter = {column * half, row * half, half, half};
            float x = column ? rect.x + rect.w - r : rect.x;
            canvas_copy(c, c->disc, &quarter, (SDL_FRect){x, y, r, r}, tint);
        }
        canvas_fill(c, (SDL_FRect){rect.x + r, y, rect.w - 2 * r, r}, tint);
    }
    canvas_fill(c, (SDL_FRect){rect.x, rect.y + r, rect.w, rect.h - 2 * r}, tint);
}

static SDL_FRect around(vec centre, float radius)
{
    float side = fmaxf(roundf(2 * radius), 1);
    return (SDL_FRect){centre.x - side / 2, centre.y - side / 2, side, side};
}

void canvas_disc(canvas *c, vec centre, float radius, colour tint)
{
    canvas_copy(c, c->disc, NULL, around(centre, radius), tint);
}

void canvas_glow(canvas *c, vec centre, float radius, colour tint)
{
    canvas_copy(c, c->glow, NULL, around(centre, radius), tint);
}

void canvas_triangle(canvas *c, vec first, vec second, vec third, colour tint)
{
    SDL_Color rgba = to_sdl(tint);
    const SDL_Vertex corners[] = {{{first.x, first.y}, rgba, {0, 0}},
                                  {{second.x, second.y}, rgba, {0, 0}},
                                  {{third.x, third.y}, rgba, {0, 0}}};
    SDL_RenderGeometry(c->renderer, NULL, corners, 3, NULL, 0);
}

/* The vector from `from` towards `to` that is `length` long. */
static vec towards(vec from, vec to, float length)
{
    float scale = length / fmaxf(hypotf(to.x - from.x, to.y - from.y), 0.001F);
    return (vec){(to.x - from.x) * scale, (to.y - from.y) * scale};
}

void canvas_line(canvas *c, vec from, vec to, float thickness, colour tint)
{
    vec half = towards(from, to, thickness / 2);
    vec start = {from.x - half.y, from.y + half.x}, end = {to.x + half.y, to.y - half.x};
    canvas_triangle(c, start, (vec){from.x + half.y, from.y - half.x}, end, tint);
    canvas_triangle(c, start, end, (vec){to.x - half.y, to.y + half.x}, tint);
}

void canvas_arrow(canvas *c, vec from, vec to, float thickness, colour tint)
{
    vec head = towards(from, to, 2 * thickness);
    canvas_line(c, from, to, thickness, tint);
    canvas_triangle(c, (vec){to.x - head.y, to.y + head.x}, (vec){to.x + head.y, to.y - head.x},
                    (vec){to.x + 2 * head.x, to.y + 2 * head.y}, tint);
}

float canvas_text(canvas *c, float x, float y, colour tint, const char *text)
{
    x = roundf(x);
    while (*text) {
        const glyph *g = font_next(&c->font, &text);
        SDL_FRect to = {x, y, (float)g->part.w, (float)g->part.h};
        canvas_copy(c, c->font.atlas, &g->part, to, tint);
        x += g->advance;
    }
    return x;
}

float canvas_text_width(const canvas *c, const char *text)
{
    float width = 0;
    while (*text)
        width += font_next(&c->font, &text)->advance;
    return width;
}

void canvas_label(canvas *c, vec centre, colour tint, const char *text)
{
    float width = canvas_text_width(c, text), height = c->font.height, u = c->unit;
    vec corner = {centre.x - width / 2, centre.y - height / 2};
    float opacity = (float)(tint >> 24) / 255;
    canvas_round(c, (SDL_FRect){corner.x - 7 * u, corner.y - 2 * u, width + 14 * u, height + 4 * u},
                 7 * u, colour_faded(PANEL, opacity));
    canvas_text(c, corner.x, corner.y, tint, text);
}
