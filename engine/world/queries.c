/* The public queries on a world. */
#include "world/view.h"

#include "query/path.h"

bool mc_world_overlaps(const mc_world *world, mc_rect box, uint32_t categories, mc_world_hit *hit)
{
    mc__view view = {.world = world};
    mc_world_hit found = {0};
    if (box.w > 0 && box.h > 0)
        found.categories = mc__view_overlap(&view, mc__confine_rect(box), categories, &found.id);
    if (hit)
        *hit = found;
    return found.categories != 0;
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
    from = (mc_point){from.x - origin.x, from.y - origin.y};
    to = (mc_point){to.x - origin.x, to.y - origin.y};
    if (piece->mask) {
        mc_mask_cast(piece->mask, from, to, hit);
    } else {
        /* A point meets a rectangle just where that rectangle, swept the same way, meets a point.
         */
        mc_mask_sweep_rect(world->dot, (mc_rect){from.x, from.y, rect.w, rect.h}, to, hit);
        mc_point last = hit->last_free, step = {mc__sign(to.x - from.x), mc__sign(to.y - from.y)};
        hit->pixel = last;
        if (last.x > 0 || last.x <= -rect.w || last.y > 0 || last.y <= -rect.h)
            hit->pixel = (mc_point){last.x + (hit->normal.x ? step.x : 0),
                                    last.y + (hit->normal.y ? step.y : 0)};
    }
    hit->pixel = (mc_point){hit->pixel.x + origin.x, hit->pixel.y + origin.y};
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
        mc_world_hit hit = {.pixel = a};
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

bool mc_world_cast(const mc_world *world, mc_point from, mc_point to, uint32_t categories,
                   mc_world_hit *hit)
{
    from = (mc_point){mc__confine(from.x), mc__confine(from.y)};
    to = (mc_point){mc__confine(to.x), mc__confine(to.y)};
    mc_rect area = mc__rect_swept((mc_rect){from.x, from.y, 1, 1}, to.x - from.x, to.y - from.y);
    mc__view view = {.world = world};
    mc_world_hit found = {0};
    int32_t nearest = INT32_MAX;
    mc__pieces pieces;
    mc__pieces_begin(&pieces, &view, area, categories);
    for (const mc__piece *piece; (piece = mc__pieces_next(&pieces));) {
        mc_hit met;
        if (!queries_cast_piece(world, piece, from, to, &met))
            continue;
        int32_t steps = mc__abs(met.pixel.x - from.x) + mc__abs(met.pixel.y - from.y);
        if (steps < nearest)
            found = (mc_world_hit){.pixel = met.pixel, .distance = met.distance};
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
    if (hit)
        *hit = found;
    return found.id != MC_ID_NONE;
}
