#include "import/draw/tiles.h"

#include <maskcast/edit.h>
#include <maskcast/query.h>

#include "base/rect.h"
#include "import/draw/figures.h"
#include "import/draw/pictures.h"

mc__transform mc__tile_in_box(const mc__tile *tile, mc__spot size, uint32_t flips)
{
    mc__spot scale = {size.x / tile->size.x, size.y / tile->size.y};
    if (tile->keeps_aspect)
        scale.x = scale.y = fmin(scale.x, scale.y);
    mc__transform t =
        mc__then(mc__stretch(scale.x, scale.y), mc__shift((size.x - scale.x * tile->size.x) / 2,
                                                          (size.y - scale.y * tile->size.y) / 2));
    double height = flips & MC_FLIP_DIAGONAL ? size.x : size.y;
    return mc__then(mc__then(t, mc__flip(flips, size)),
                    mc__shift(tile->offset.x * scale.x, tile->offset.y * scale.y - height));
}

/* What `shapes` comes to for one tile, or for none: AUTO only where there are collision shapes. */
static mc__shapes tile_form(const mc__tile *tile, mc__shapes shapes)
{
    if (tile && tile->size.x == 0)
        return tile->picture.path ? MC_SHAPES_ALPHA : MC_SHAPES_CELL;
    return !tile || (shapes == MC_SHAPES_AUTO && tile->shape_count == 0) ? MC_SHAPES_CELL : shapes;
}

/* These two are for a form other than the cell. */

static mc_rect tile_bounds(mc__job *job, const mc__tile *tile, mc__shapes form, mc__transform place)
{
    if (form == MC_SHAPES_ALPHA)
        return mc__picture_bounds(job, tile, place);
    mc_rect bounds = {0};
    for (int32_t i = 0; i < tile->shape_count; i++) {
        mc__charge(job, 256.0 * (tile->shapes[i].count + 4));
        bounds = mc__rect_union(bounds,
                                mc__at_least_a_pixel(mc__figure_bounds(&tile->shapes[i], place)));
    }
    return bounds;
}

static void tile_draw(mc__job *job, mc_mask *mask, const mc__tile *tile, mc__shapes form,
                      mc__transform place)
{
    if (form == MC_SHAPES_ALPHA)
        mc__draw_picture(job, mask, tile, place);
    for (int32_t i = 0; form == MC_SHAPES_AUTO && i < tile->shape_count; i++)
        mc__draw_figure(job, mask, &tile->shapes[i], place);
}

static void tile_press_stamp(mc__job *job, const mc__tile *tile, uint32_t flips, mc__shapes form,
                             mc__stamp *stamp)
{
    mc_point size = tile->fits_grid ? stamp->cell : tile->size;
    mc__transform place = mc__then(mc__tile_in_box(tile, (mc__spot){size.x, size.y}, flips),
                                   mc__shift(0, stamp->cell.y));
    /* A line hangs a pixel past its bounds. */
    mc_rect room = mc__rect_grown(tile_bounds(job, tile, form, place), 1, 1);
    mc_mask *drawn = mc__take_mask(job, room.w, room.h);
    tile_draw(job, drawn, tile, form, mc__then(place, mc__shift(-room.x, -room.y)));
    mc_rect used = mc_mask_bounds(drawn);
    stamp->rect = mc__rect_moved(used, room.x, room.y);
    if (mc_mask_count(drawn) == (int64_t)used.w * used.h)
        return;
    mc_mask *cut = mc__take_mask(job, used.w, used.h);
    mc_mask_draw_uncounted(cut, drawn, -used.x, -used.y);
    stamp->mask = cut;
}

const mc__stamp *mc__stamp_of(mc__job *job, mc__tile *tile, uint32_t flips, mc_point cell,
                              mc__shapes shapes)
{
    if (tile->stamps[flips] && mc__same_point(tile->stamps[flips]->cell, cell))
        return tile->stamps[flips];
    mc__stamp *stamp = tile->stamps[flips] = MC_NEW(job, mc__stamp);
    *stamp = (mc__stamp){{0, 0, cell.x, cell.y}, NULL, cell};
    if (tile_form(tile, shapes) != MC_SHAPES_CELL)
        tile_press_stamp(job, tile, flips, tile_form(tile, shapes), stamp);
    return stamp;
}

mc_rect mc__thing_bounds(mc__job *job, const mc__thing *thing, mc__shapes shapes)
{
    mc__transform place = mc__layer_place(&thing->layer);
    mc__shapes form = tile_form(thing->tile, shapes);
    if (form == MC_SHAPES_CELL)
        return mc__figure_bounds(&thing->figure, place);
    return tile_bounds(job, thing->tile, form, mc__then(thing->figure.place, place));
}

void mc__draw_thing(mc__job *job, mc_mask *mask, const mc__thing *thing, mc__shapes shapes)
{
    mc__transform place = mc__layer_place(&thing->layer);
    mc__shapes form = tile_form(thing->tile, shapes);
    if (form == MC_SHAPES_CELL)
        mc__draw_figure(job, mask, &thing->figure, place);
    else
        tile_draw(job, mask, thing->tile, form, mc__then(thing->figure.place, place));
}
