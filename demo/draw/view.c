#include "draw/view.h"

#include <math.h>
#include <stdlib.h>

/* The interface is laid out for this size in its own units, and shrinks in a smaller window. */
#define LAYOUT_WIDTH 1120.0F
#define LAYOUT_HEIGHT 630.0F

void view_open(view *v, SDL_Renderer *renderer)
{
    *v = (view){0};
    canvas_open(&v->canvas, renderer);
    backdrop_open(&v->backdrop, renderer);
    tiles_open(&v->tiles);
    v->walkers = walkers_sheet(renderer);
}

void view_close(view *v)
{
    SDL_DestroyTexture(v->walkers);
    tiles_close(&v->tiles);
    backdrop_close(&v->backdrop);
    canvas_close(&v->canvas);
}

float view_unit(vec screen, float density)
{
    /* Rounded to thirds: the font is drawn at 1.5 times the unit, so its strokes stay sharp. */
    float room = fminf(screen.x / LAYOUT_WIDTH, screen.y / LAYOUT_HEIGHT);
    float unit = fminf(room, fmaxf(density, room * 0.8F));
    return fmaxf(floorf(unit * 3), 2) / 3;
}

static void draw_terrain(view *v, app *a, bool from_above)
{
    /* Under the proof it is night and the terrain is grey, so that the verdicts stand out. */
    shade_source source = {mc_level_world(a->game.level), mc_level_world(a->stage.level),
                           a->stage.art ? mc_image_pixels(a->stage.art) : NULL,
                           !a->guide.on && !from_above};
    if (v->generation != a->generation || v->grass != source.grass)
        tiles_forget(&v->tiles);
    v->generation = a->generation;
    v->grass = source.grass;
    for (int i = 0; i < a->game.changed_count; i++)
        tiles_touch(&v->tiles, a->game.changed[i]);
    a->game.changed_count = 0;
    tiles_draw(&v->tiles, &v->canvas, &a->camera, &source);
}

void view_draw(view *v, app *a)
{
    canvas *c = &v->canvas;
    if (a->lost_textures) {
        view_close(v);
        view_open(v, c->renderer);
        a->lost_textures = false;
    }
    bool from_above = game_tuning(&a->game)->style == MC_STYLE_TOPDOWN;
    canvas_begin(c, a->unit);
    backdrop_draw(&v->backdrop, c, &a->camera, mc_world_map_rect(mc_level_world(a->game.level)),
                  from_above);
    if (a->guide.on)
        canvas_fill(c, (SDL_FRect){0, 0, c->width, c->height}, 0xc00c1024U);
    draw_terrain(v, a, from_above);
    if (a->guide.shown)
        draw_proof(v, a);
    draw_objects(v, a);
    draw_brushwork(v, a);
    draw_answers(v, a);
    draw_crowd(v, a);
    if (a->tuning && !from_above)
        draw_arc(v, a);
    draw_actor(v, a);
    draw_grenades(v, a);
    draw_sparks(v, a);
    if (guide_report(&a->guide))
        draw_findings(v, a);
    if (a->inspecting)
        draw_probes(v, a);
    draw_pointer(v, a);

    a->button_count = 0;
    draw_bars(c, a);
    draw_panels(c, a);
    draw_messages(c, a);
}

mc_status view_save(const view *v, const char *path, mc_error *error)
{
    int width = (int)v->canvas.width, height = (int)v->canvas.height;
    uint8_t *bytes = need_memory(calloc((size_t)width * 3, (size_t)height));
    mc_pixels pixels = {bytes, (ptrdiff_t)width * 3, NULL, width, height, 3, {0}};
    mc_status status = SDL_RenderReadPixels(v->canvas.renderer, &(SDL_Rect){0, 0, width, height},
                                            SDL_PIXELFORMAT_RGB24, bytes, width * 3) == 0
                           ? mc_pixels_save(&pixels, path, error)
                           : fail_with(error, MC_ERROR_FILE, "%s: %s", path, SDL_GetError());
    free(bytes);
    return status;
}
