/* Finding the pieces of a view. */
#include "world/view.h"

#include <maskcast/query.h>

#define PIECES_FAR (8 * MC_MAX_COORDINATE)
/* Copies of a map whose sides wrap go on for further than any actor looks or moves in a tick. */
#define PIECES_COPIED 8192

static mc_rect pieces_wall_rect(const mc_world *world, uint32_t wall)
{
    if (wall == MC_WALL_LEFT || wall == MC_WALL_RIGHT)
        return (mc_rect){wall == MC_WALL_LEFT ? -PIECES_FAR : world->width, -PIECES_FAR, PIECES_FAR,
                         2 * PIECES_FAR};
    return (mc_rect){-PIECES_FAR, wall == MC_WALL_TOP ? -PIECES_FAR : world->height, 2 * PIECES_FAR,
                     PIECES_FAR};
}

/* Whether the solid at `index` is wanted; if so, it becomes the piece. */
static bool pieces_take_solid(mc__pieces *pieces, int32_t index)
{
    const mc__view *view = pieces->view;
    const mc__solid *solid = &view->world->solids[index];
    if (!(solid->categories & pieces->categories) || !mc__rects_meet(solid->reach, pieces->area) ||
        index + 1 == view->ignored)
        return false;
    /* A solid is listed in each of its cells, and counts in the first that is visited. */
    if ((pieces->x > pieces->cells.left && solid->reach.x >> MC_CELL_SHIFT < pieces->x) ||
        (pieces->y > pieces->cells.top && solid->reach.y >> MC_CELL_SHIFT < pieces->y))
        return false;
    mc__meter(view->world,
              (solid->scripted ? 26 : 10) + (solid->mask ? mc__work_to_read(pieces->area) : 0));
    return mc__view_solid(view, index, &pieces->piece) &&
           pieces->piece.categories & pieces->categories;
}

static const mc__piece *pieces_next_solid(mc__pieces *pieces)
{
    const mc_world *world = pieces->view->world;
    for (;;) {
        while (pieces->link) {
            mc__link link = world->grid.links[pieces->link];
            pieces->link = link.next;
            mc__meter(world, 3);
            if (pieces_take_solid(pieces, link.solid))
                return &pieces->piece;
        }
        if (pieces->x < pieces->cells.right) {
            pieces->x++;
        } else if (pieces->y < pieces->cells.bottom) {
            pieces->x = pieces->cells.left;
            pieces->y++;
        } else {
            return NULL;
        }
        mc__meter(world, 4);
        pieces->link = world->grid.heads[pieces->y * world->grid.columns + pieces->x];
    }
}

/* A solid may hang over a side, so its copies are looked for a width further. */
void mc__pieces_begin_copies(mc__pieces *pieces, bool with_solids)
{
    const mc_world *world = pieces->view->world;
    int32_t width = world->width, end = width + PIECES_COPIED;
    int32_t left = mc__clamp(pieces->area.x, -end, end);
    int32_t right = mc__clamp((int64_t)pieces->area.x + pieces->area.w - 1, left, end);
    int32_t first = left - mc__wrapped(world, left) - width * with_solids;
    int32_t last = right - mc__wrapped(world, right) + width * with_solids;
    pieces->copied_layers = pieces->layers;
    pieces->layers = pieces->layers_of_copy = 0;
    pieces->with_solids = with_solids;
    /* It starts on the copy before the first, with nothing left of that. */
    pieces->copies = (last - first) / width + 2;
    pieces->shift = first - width;
    pieces->area.x -= pieces->shift;
}

static const mc__piece *pieces_next_of_copies(mc__pieces *pieces)
{
    int32_t width = pieces->view->world->width;
    for (;;) {
        if (pieces->layers_of_copy)
            return mc__pieces_take_layer(pieces, &pieces->layers_of_copy, pieces->shift);
        if (pieces_next_solid(pieces)) {
            pieces->piece.rect.x += pieces->shift;
            return &pieces->piece;
        }
        if (--pieces->copies == 0)
            return NULL;
        pieces->shift += width;
        pieces->area.x -= width;
        bool over_map = pieces->area.x < width && pieces->area.x + pieces->area.w > 0;
        pieces->layers_of_copy = over_map ? pieces->copied_layers : 0;
        if (pieces->with_solids)
            mc__pieces_find_solids(pieces);
    }
}

const mc__piece *mc__pieces_next_past_layers(mc__pieces *pieces)
{
    if (!pieces->walls)
        return pieces->copies ? pieces_next_of_copies(pieces) : pieces_next_solid(pieces);
    uint32_t wall = 1U << mc__lowest_bit(pieces->walls);
    pieces->walls ^= wall;
    pieces->piece = (mc__piece){.rect = pieces_wall_rect(pieces->view->world, wall),
                                .categories = MC_SOLID,
                                .id = MC_ID_EDGE};
    return &pieces->piece;
}

bool mc__piece_overlaps(const mc__piece *piece, mc_rect box)
{
    if (!piece->mask)
        return mc__rects_meet(piece->rect, box);
    return mc_mask_overlaps_rect(piece->mask, mc__rect_moved(box, -piece->rect.x, -piece->rect.y));
}

uint32_t mc__view_solids_in(const mc__view *view, mc_rect area)
{
    uint32_t categories = 0;
    mc__pieces pieces;
    mc__pieces_begin_solids(&pieces, view, area, MC_ANY_CATEGORY);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));)
        categories |= mc__rects_meet(mc__piece_path(piece), area) ? piece->categories : 0;
    return categories;
}
