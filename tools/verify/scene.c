#include "verify/picture.h"

#include <maskcast/query.h>

#include <math.h>

enum {
    /* Small maps are enlarged towards this size, and large ones shrunk to this area. */
    WANTED_WIDTH = 1600,
    WANTED_HEIGHT = 1000,
    MAX_ZOOM = 32,
    MAX_AREA = 2048 * 2048,
    TILE_CELLS = 16,
    FLOOR_THICKNESS = 3,
    SHADE_OPACITY = 90,
    DASH = 5
};

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static int32_t smaller(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/** Far enough outside any canvas, and near enough for int32_t arithmetic. */
static double to_canvas(const scene *view, double length)
{
    double scaled = length * view->zoom / view->shrink;
    return scaled < -1e6 ? -1e6 : scaled > 1e6 ? 1e6 : scaled;
}

static spot scene_middle(const scene *view, mc_rect rect)
{
    return (spot){to_canvas(view, rect.x + rect.w / 2.0), to_canvas(view, rect.y + rect.h / 2.0)};
}

mc_rect scene_rect(const scene *view, mc_rect rect)
{
    return (mc_rect){(int32_t)to_canvas(view, rect.x), (int32_t)to_canvas(view, rect.y),
                     larger(1, (int32_t)to_canvas(view, rect.w)),
                     larger(1, (int32_t)to_canvas(view, rect.h))};
}

/** A cell is a square of `shrink` map pixels, and of `zoom` canvas pixels. */
static void paint_tile(scene *view, const layer *with, mc_rect tile)
{
    int32_t side = view->shrink, area = side * side;
    uint32_t colour = feature_colour(with->look);
    int32_t opacity = with->coat == COAT_SHADE ? SHADE_OPACITY : OPAQUE;
    int64_t in_tile = mc_mask_count_rect(with->mask, tile);
    if (in_tile == 0)
        return;
    if (in_tile == (int64_t)tile.w * tile.h && with->coat != COAT_LINE) {
        canvas_fill(&view->canvas, scene_rect(view, tile), colour, opacity);
        return;
    }
    for (int32_t y = tile.y; y < tile.y + tile.h; y += side) {
        for (int32_t x = tile.x; x < tile.x + tile.w; x += side) {
            mc_rect cell = {x, y, side, side};
            int32_t count = (int32_t)mc_mask_count_rect(with->mask, cell);
            if (count == 0)
                continue;
            mc_rect at = scene_rect(view, cell);
            if (with->coat == COAT_LINE)
                canvas_fill(
                    &view->canvas,
                    (mc_rect){at.x, at.y + at.h - 2, larger(at.w, 2), FLOOR_THICKNESS + (at.h > 2)},
                    colour, OPAQUE);
            else
                canvas_fill(&view->canvas, at, colour, opacity * count / area);
        }
    }
}

static void paint_layer(scene *view, const layer *with)
{
    mc_rect bounds = mc_mask_bounds(with->mask);
    int32_t side = TILE_CELLS * view->shrink;
    for (int32_t y = bounds.y / side * side; y < bounds.y + bounds.h; y += side)
        for (int32_t x = bounds.x / side * side; x < bounds.x + bounds.w; x += side)
            paint_tile(view, with, (mc_rect){x, y, side, side});
}

static spot between(spot from, spot to, double share)
{
    return (spot){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static void paint_dashes(canvas *on, spot from, spot to, uint32_t colour)
{
    /* An odd number of parts, so that both ends have a dash. */
    int32_t parts = (int32_t)(hypot(to.x - from.x, to.y - from.y) / DASH) | 1;
    for (int32_t i = 0; i < parts; i += 2)
        canvas_stroke(on, between(from, to, (double)i / parts),
                      between(from, to, (i + 1.0) / parts), 1, colour);
}

static void paint_ring(canvas *on, spot middle, uint32_t colour)
{
    const int32_t sides = 24;
    spot from = {middle.x + RING_RADIUS, middle.y};
    for (int32_t i = 1; i <= sides; i++) {
        double angle = 2 * acos(-1) * i / sides;
        spot to = {middle.x + RING_RADIUS * cos(angle), middle.y + RING_RADIUS * sin(angle)};
        canvas_stroke(on, from, to, 1.2, colour);
        from = to;
    }
}

static void paint_figure(scene *view, const figure *what)
{
    canvas *on = &view->canvas;
    mc_rect at = scene_rect(view, what->rect);
    spot middle = scene_middle(view, what->rect), to = scene_middle(view, what->to);
    switch (what->shape) {
    case SHAPE_BLOCK:
        canvas_fill(on, at, what->colour, OPAQUE);
        break;
    case SHAPE_SHADE:
        canvas_fill(on, at, what->colour, SHADE_OPACITY);
        break;
    case SHAPE_OUTLINE:
        canvas_frame(on, at, 1, what->colour);
        break;
    case SHAPE_PLACE:
        canvas_fill(on, at, what->colour, SHADE_OPACITY);
        canvas_frame(on, at, 2, what->colour);
        break;
    case SHAPE_DOT:
        canvas_stroke(on, middle, middle, 1.2, what->colour);
        break;
    case SHAPE_RING:
        paint_ring(on, middle, what->colour);
        break;
    case SHAPE_LINE:
        canvas_stroke(on, middle, to, 0.5, what->colour);
        break;
    case SHAPE_DASHES:
        paint_dashes(on, middle, to, what->colour);
        break;
    }
}

static void paint_trail(scene *view, const trail *played)
{
    spot from = {0, 0};
    for (int32_t tick = 0; tick < played->count; tick++) {
        footprint print = played->prints[tick];
        spot to = scene_middle(view, (mc_rect){print.at.x, print.at.y - played->lift, 0, 0});
        if (print.look != FEATURE_NONE)
            canvas_stroke(&view->canvas, from, to, line_width(print.look) / 2,
                          feature_colour(print.look));
        from = to;
    }
}

scene scene_paint(const drawing *art)
{
    mc_rect bounds = mc_world_map_rect(mc_level_world(art->map->level));
    int32_t fits = smaller(WANTED_WIDTH / bounds.w, WANTED_HEIGHT / bounds.h);
    scene view = {.zoom = larger(1, smaller(fits, MAX_ZOOM)), .shrink = 1};
    while ((int64_t)bounds.w * bounds.h > (int64_t)MAX_AREA * view.shrink * view.shrink)
        view.shrink++;
    view.canvas = canvas_create((bounds.w * view.zoom + view.shrink - 1) / view.shrink,
                                (bounds.h * view.zoom + view.shrink - 1) / view.shrink, INK_AIR);
    for (int32_t i = 0; i < art->layer_count; i++)
        paint_layer(&view, &art->layers[i]);
    for (int32_t i = 0; i < art->first_mark; i++)
        paint_figure(&view, &art->figures[i]);
    for (int32_t i = 0; i < art->trail_count; i++)
        if (art->trails[i].prominent)
            paint_trail(&view, &art->trails[i]);
    for (int32_t i = art->first_mark; i < art->figure_count; i++)
        paint_figure(&view, &art->figures[i]);
    return view;
}
