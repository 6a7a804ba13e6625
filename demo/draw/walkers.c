/* The crowd, from one small sheet of sprites. */
#include "draw/view.h"

#define SPRITE_WIDTH 5
#define SPRITE_HEIGHT 8
#define POSES 4 /* two steps, each facing right and then left */

static const colour coats[] = {0xffff5a6aU, 0xff4d8dffU, 0xffb070ffU, 0xffffb638U, 0xff2fd0b0U};

static const char steps[SPRITE_HEIGHT][2][SPRITE_WIDTH + 1] = {
    {" ### ", " ### "}, {"#ccc#", "#ccc#"}, {"#cff#", "#cff#"}, {"#fff#", "#fff#"},
    {"#ccc#", "#ccc#"}, {"#ccc#", "#ccc#"}, {" ### ", " ### "}, {" # # ", "  #  "},
};

SDL_Texture *walkers_sheet(SDL_Renderer *renderer)
{
    colour sheet[LENGTH(coats) * SPRITE_HEIGHT][POSES * SPRITE_WIDTH];
    for (int y = 0; y < LENGTH(sheet); y++) {
        for (int x = 0; x < LENGTH(sheet[0]); x++) {
            int pose = x / SPRITE_WIDTH, column = x % SPRITE_WIDTH;
            char part =
                steps[y % SPRITE_HEIGHT][pose % 2][pose / 2 ? SPRITE_WIDTH - 1 - column : column];
            sheet[y][x] = part == 'c'   ? coats[y / SPRITE_HEIGHT]
                          : part == 'f' ? 0xffffe6c8U
                          : part == '#' ? 0xff2a2545U
                                        : 0;
        }
    }
    SDL_Texture *texture = texture_create(renderer, LENGTH(sheet[0]), LENGTH(sheet), sheet[0]);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    return texture;
}

void draw_crowd(view *v, const app *a)
{
    const crowd *all = &a->game.crowd;
    bool still = a->paused || a->rewinding || a->guide.route;
    float scale = SDL_max(a->camera.scale, 0.4F);
    for (int i = 0; i < all->count; i++) {
        const walker *w = &all->walkers[i];
        mc_point now = {w->actor.x, w->actor.y};
        vec at = app_between(a, still ? now : w->before, now);
        SDL_FRect to = {at.x - 2 * scale, at.y - SPRITE_HEIGHT * scale, SPRITE_WIDTH * scale,
                        SPRITE_HEIGHT * scale};
        if (to.x > v->canvas.width || to.y > v->canvas.height || to.x < -to.w || to.y < -to.h)
            continue;
        int pose = (now.x >> 2 & 1) + (w->actor.facing < 0 ? 2 : 0);
        SDL_Rect part = {pose * SPRITE_WIDTH, w->number % LENGTH(coats) * SPRITE_HEIGHT,
                         SPRITE_WIDTH, SPRITE_HEIGHT};
        canvas_copy(&v->canvas, v->walkers, &part, to, WHITE);
    }
}
