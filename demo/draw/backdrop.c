#include "draw/backdrop.h"

#include <math.h>
#include <stdlib.h>

#define RANGE_WIDTH 1536
#define RANGE_HEIGHT 200
#define CLOUD_WIDTH 256
#define CLOUD_HEIGHT 64
#define SKY_BANDS 90

/* From the farthest range to the nearest. */
static const colour range_colours[BACKDROP_RANGES] = {0xffc3cfdfU, 0xffa3bad4U, 0xff86a5c4U};

/* The height of a skyline, from 0 to 1. It repeats after RANGE_WIDTH. */
static float skyline(int x, int range)
{
    float height = 0, weight = 0.55F;
    for (int knots = 6 + 2 * range; weight > 0.01F; knots = knots * 2 + 1) {
        float at = (float)x * (float)knots / RANGE_WIDTH, share = at - floorf(at);
        if (range == BACKDROP_RANGES - 1)
            share = share * share * (3 - 2 * share);
        height += weight *
                  lerp(noise_unit((int)at, knots), noise_unit(((int)at + 1) % knots, knots), share);
        weight *= 0.42F;
    }
    return height;
}

static SDL_Texture *make_range(SDL_Renderer *renderer, colour *pixels, int range)
{
    for (int x = 0; x < RANGE_WIDTH; x++) {
        float top = (1 - skyline(x, range)) * (RANGE_HEIGHT - 2);
        for (int y = 0; y < RANGE_HEIGHT; y++)
            pixels[y * RANGE_WIDTH + x] = colour_faded(range_colours[range], (float)y - top);
    }
    return texture_create(renderer, RANGE_WIDTH, RANGE_HEIGHT, pixels);
}

/* The tops of a row of discs, cut flat below. */
static SDL_Texture *make_cloud(SDL_Renderer *renderer, colour *pixels)
{
    static const float puffs[][2] = {{30, 24}, {72, 44}, {124, 62}, {178, 40}, {220, 22}};
    for (int y = 0; y < CLOUD_HEIGHT; y++) {
        for (int x = 0; x < CLOUD_WIDTH; x++) {
            float inside = 0, rise = (float)(CLOUD_HEIGHT - y);
            for (int i = 0; i < LENGTH(puffs); i++)
                inside = fmaxf(inside, puffs[i][1] - hypotf((float)x - puffs[i][0], rise));
            float opacity = fminf(inside / 1.5F, 1) * (0.12F + 0.4F * rise / CLOUD_HEIGHT);
            pixels[y * CLOUD_WIDTH + x] = colour_faded(WHITE, opacity);
        }
    }
    return texture_create(renderer, CLOUD_WIDTH, CLOUD_HEIGHT, pixels);
}

void backdrop_open(backdrop *b, SDL_Renderer *renderer)
{
    colour *pixels = need_memory(malloc(sizeof *pixels * RANGE_WIDTH * RANGE_HEIGHT));
    for (int i = 0; i < BACKDROP_RANGES; i++)
        b->ranges[i] = make_range(renderer, pixels, i);
    b->cloud = make_cloud(renderer, pixels);
    free(pixels);
}

void backdrop_close(backdrop *b)
{
    for (int i = 0; i < BACKDROP_RANGES; i++)
        SDL_DestroyTexture(b->ranges[i]);
    SDL_DestroyTexture(b->cloud);
}

/* `position` wrapped into -period to 0. */
static float wrapped(float position, float period)
{
    return position - period * ceilf(position / period);
}

static void draw_sky(const backdrop *b, canvas *c, const camera *view, float horizon)
{
    float u = c->unit, band = ceilf(horizon / SKY_BANDS);
    for (int i = 0; i < SKY_BANDS; i++) {
        int share = i * 512 / SKY_BANDS;
        colour tint = share < 256 ? colour_mix(0xff5b9bdcU, 0xffa9d3eeU, share)
                                  : colour_mix(0xffa9d3eeU, 0xffffe9cdU, share - 256);
        canvas_fill(c, (SDL_FRect){0, (float)i * band, c->width, band}, tint);
    }
    float period = c->width + 2 * CLOUD_WIDTH * u;
    for (int i = 0; i < 5; i++) {
        float size = (0.45F + 0.55F * noise_unit(i, 3)) * u;
        float x = (float)i * period / 5 - view->centre.x * size * 0.1F;
        SDL_FRect to = {wrapped(x, period) + period - CLOUD_WIDTH * u,
                        horizon * (0.1F + 0.35F * noise_unit(i, 5)), CLOUD_WIDTH * size,
                        CLOUD_HEIGHT * size};
        canvas_copy(c, b->cloud, NULL, to, WHITE);
    }
}

static void draw_landscape(const backdrop *b, canvas *c, const camera *view, mc_rect map)
{
    float u = c->unit, width = RANGE_WIDTH * u, height = RANGE_HEIGHT * u;
    float altitude = 1 - clampf(view->centre.y / (float)map.h, 0, 1);
    float feet[BACKDROP_RANGES + 1] = {[BACKDROP_RANGES] = c->height};
    for (int i = 0; i < BACKDROP_RANGES; i++)
        feet[i] =
            roundf(c->height * (0.66F + 0.09F * (float)i + 0.05F * (float)(i + 1) * altitude));
    draw_sky(b, c, view, feet[0]);
    for (int i = 0; i < BACKDROP_RANGES; i++) {
        float left = roundf(wrapped(-view->centre.x * u * 0.14F * (float)(i + 1), width));
        for (int n = 0; left + (float)n * width < c->width; n++)
            canvas_copy(c, b->ranges[i], NULL,
                        (SDL_FRect){left + (float)n * width, feet[i] - height, width, height},
                        WHITE);
        canvas_fill(c, (SDL_FRect){0, feet[i], c->width, feet[i + 1] - feet[i]}, range_colours[i]);
    }
}

void backdrop_draw(const backdrop *b, canvas *c, const camera *view, mc_rect map, bool from_above)
{
    if (from_above)
        canvas_fill(c, (SDL_FRect){0, 0, c->width, c->height}, 0xffe6d5b0U);
    else
        draw_landscape(b, c, view, map);

    const colour outside = 0xe81b1e33U;
    SDL_FRect inside = camera_rect(view, map);
    float left = clampf(inside.x, 0, c->width), right = clampf(inside.x + inside.w, 0, c->width);
    float top = clampf(inside.y, 0, c->height), bottom = clampf(inside.y + inside.h, 0, c->height);
    canvas_fill(c, (SDL_FRect){0, 0, left, c->height}, outside);
    canvas_fill(c, (SDL_FRect){right, 0, c->width - right, c->height}, outside);
    canvas_fill(c, (SDL_FRect){left, 0, right - left, top}, outside);
    canvas_fill(c, (SDL_FRect){left, bottom, right - left, c->height - bottom}, outside);
}
