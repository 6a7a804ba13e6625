/* The public queries on a world. */
#include "world/view.h"

#include "mask/layout.h"
#include "query/path.h"
#include "query/surface.h"

bool mc_world_overlaps_ignoring(const mc_world *world, mc_rect box, uint32_t categories,
                                int32_t ignored, mc_world_hit *hit)
{
    mc__view view = {.world = world, .ignored = ignored};
    mc_world_hit found = {0};
    if (box.w > 0 && box.h > 0)
        found.categories = mc__view_overlap(&view, mc__confine_rect(box), categories, &found.id);
    if (hit)
        *hit = found;
    return found.categories != 0;
}

bool mc_world_overlaps(const mc_world *world, mc_rect box, uint32_t categories, mc_world_hit *hit)
{
    return mc_world_overlaps_ignoring(world, box, categories, MC_ID_NONE, hit);
}

/* Whether a rectangle lies wholly on one side of the line, with a pixel to spare. */
static bool queries_line_misses(mc_rect rect, mc_point from, mc_point to)
{
    int64_t dx = to.x - from.x, dy = to.y - from.y;
    int32_t sides = 0;
    for (int32_t corner = 0; corner < 4; corner++) {
        int64_t x = (corner & 1 ? rect.x + rect.w : rect.x - 1) - from.x;
        int64_t y = (corner & 2 ? rect.y + rect.h : rect.y - 1) - from.y;
        sides += mc__sign(dx * y - dy * x);
    }
    return mc__abs(sides) == 4;
}

static bool queries_cast_piece(const mc_world *world, const mc__piece *piece, mc_point from,
                               mc_point to, mc_hit *hit)
{
    mc_rect rect = piece->rect;
    if (piece->solid && queries_line_misses(rect, from, to))
        return false;
    mc_point origin = {rect.x, rect.y};
    if (!piece->mask)
        origin = (mc_point){rect.x + rect.w - 1, rect.y + rect.h - 1};
    from = mc__minus(from, origin);
    to = mc__minus(to, origin);
    if (piece->mask) {
        mc_mask_cast(piece->mask, from, to, hit);
    } else {
        /* A point meets a rectangle just where that rectangle, swept the same way, meets a
         * point. */
        mc_mask_sweep_rect(world->dot, (mc_rect){from.x, from.y, rect.w, rect.h}, to, hit);
        mc_point last = hit->last_free, step = {mc__sign(to.x - from.x), mc__sign(to.y - from.y)};
        hit->pixel = last;
        if (last.x > 0 || last.x <= -rect.w || last.y > 0 || last.y <= -rect.h)
            hit->pixel = (mc_point){last.x + (hit->normal.x ? step.x : 0),
                                    last.y + (hit->normal.y ? step.y : 0)};
    }
    hit->pixel = (mc_point){hit->pixel.x + origin.x, hit->pixel.y + origin.y};
    hit->last_free = (mc_point){hit->last_free.x + origin.x, hit->last_free.y + origin.y};
    return hit->hit;
}

static int64_t queries_common_factor(int64_t a, int64_t b)
{
    while (b != 0) {
        int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* Each piece seals its own corners. This looks for one that `piece` seals together with another,
 * fewer than `*nearest` steps along. A line passes exactly through corners only if its slope is a
 * ratio of odd numbers, and then through one in the middle of each repeat. */
static void queries_seal(const mc__pieces *pieces, const mc__path *path, int32_t *nearest,
                         mc_world_hit *found)
{
    const mc__piece *piece = &pieces->piece;
    int64_t repeats = queries_common_factor(path->run, path->rise);
    if (repeats == 0 || !(path->run / repeats & path->rise / repeats & 1))
        return;
    int64_t run = path->run / repeats, rise = path->rise / repeats;
    int64_t left = piece->rect.x - path->from.x, right = left + piece->rect.w;
    int64_t first = path->step_x > 0 ? left : -right, last = path->step_x > 0 ? right : -left;
    for (int64_t i = first > run ? first / run - 1 : 0; i < repeats && i * run <= last; i++) {
        int64_t column = i * run + run / 2, row = i * rise + rise / 2;
        if (column + row + 1 >= *nearest)
            return;
        mc_point a = mc__path_point(path, column, row + 1),
                 b = mc__path_point(path, column + 1, row);
        mc_rect beside = {a.x, a.y, 1, 1}, other = {b.x, b.y, 1, 1};
        mc_world_hit hit = {.pixel = a,
                            .last_free = mc__path_point(path, column, row),
                            .normal = {-path->step_x, -path->step_y}};
        if ((mc__piece_overlaps(piece, beside) || mc__piece_overlaps(piece, other)) &&
            mc__view_overlap(pieces->view, other, pieces->categories, NULL))
            hit.categories = mc__view_overlap(pieces->view, beside, pieces->categories, &hit.id);
        if (hit.categories) {
            hit.distance = mc__path_distance(column, row + 1);
            *nearest = (int32_t)(column + row + 1);
            *found = hit;
        }
    }
}

/* The side that a ray struck by crossing a corner. Solid beside the corner, of whichever piece,
 * makes it part of a floor or a wall. */
static mc_point queries_corner_side(const mc__view *view, uint32_t categories, mc_point last_free,
                                    mc_point step)
{
    mc_rect last = {last_free.x, last_free.y, 1, 1};
    bool wall = mc__view_overlap(view, mc__rect_moved(last, step.x, 0), categories, NULL);
    bool level = mc__view_overlap(view, mc__rect_moved(last, 0, step.y), categories, NULL);
    return (mc_point){level && !wall ? 0 : -step.x, wall && !level ? 0 : -step.y};
}

bool mc_world_cast_ignoring(const mc_world *world, mc_point from, mc_point to, uint32_t categories,
                            int32_t ignored, mc_world_hit *hit)
{
    from = (mc_point){mc__confine(from.x), mc__confine(from.y)};
    to = (mc_point){mc__confine(to.x), mc__confine(to.y)};
    mc_rect area = mc__rect_swept((mc_rect){from.x, from.y, 1, 1}, to.x - from.x, to.y - from.y);
    mc__view view = {.world = world, .ignored = ignored};
    mc_world_hit found = {.last_free = to};
    int32_t nearest = INT32_MAX;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, &view, area, categories);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        mc_hit met;
        if (!queries_cast_piece(world, piece, from, to, &met))
            continue;
        int32_t steps = mc__abs(met.pixel.x - from.x) + mc__abs(met.pixel.y - from.y);
        if (steps < nearest)
            found = (mc_world_hit){.pixel = met.pixel,
                                   .distance = met.distance,
                                   .last_free = met.last_free,
                                   .normal = met.normal};
        nearest = mc__min(nearest, steps);
        if (steps == nearest) {
            found.id = mc__first_id(found.id, piece->id);
            found.categories |= piece->categories & categories;
        }
    }
    mc__path path = mc__path_between(from, to);
    mc__pieces_begin(&pieces, &view, area, categories);
    pieces.layers &= pieces.layers - 1; /* of two pieces, it is enough to look along one */
    while (mc__pieces_next(&pieces))
        queries_seal(&pieces, &path, &nearest, &found);
    mc_point step = mc__minus(found.pixel, found.last_free);
    if (hit && found.id != MC_ID_NONE && step.x && step.y)
        found.normal = queries_corner_side(&view, categories, found.last_free, step);
    if (hit)
        *hit = found;
    return found.id != MC_ID_NONE;
}

bool mc_world_cast(const mc_world *world, mc_point from, mc_point to, uint32_t categories,
                   mc_world_hit *hit)
{
    return mc_world_cast_ignoring(world, from, to, categories, MC_ID_NONE, hit);
}

bool mc_world_hit_surface(const mc_world *world, const mc_world_hit *hit, int32_t radius,
                          int32_t ignored, mc_surface *surface)
{
    mc__view view = {.world = world, .ignored = ignored};
    radius = mc__clamp(radius, 1, MC_MAX_SURFACE_RADIUS);
    mc_point corner = {mc__confine(hit->pixel.x) - radius, mc__confine(hit->pixel.y) - radius};
    uint64_t solid[MC_SURFACE_SIDE];
    for (int32_t i = 0; i <= 2 * radius; i++)
        solid[i] = mc__view_rows(&view, hit->categories, corner.x + i, 1, corner.y);
    return mc__surface_measure(world->layers[0]->kernels, solid, radius, hit->normal, surface);
}
