/* Sweeps of a box or a sprite along any vector. */
#include "mask/wide.h"
#include "query/path.h"
#include "query/scan.h"

typedef struct sweep_shape {
    const mc_mask *mask;
    const mc_mask *sprite; /* NULL for a full box */
    int32_t w, h;
    mc__path path;
} sweep_shape;

/* The row in which the path enters a column; past the last column, the row where it ends. */
static int64_t sweep_entry(const mc__path *path, int64_t column, bool *corner)
{
    *corner = false;
    if (column == 0 || column > path->run)
        return column == 0 ? 0 : path->rise;
    int64_t rest;
    mc__wide twice = mc__wide_product(2 * column - 1, path->rise);
    int64_t row = mc__wide_divide(mc__wide_add(twice, mc__widen(path->run)), 2 * path->run, &rest);
    *corner = rest == 0;
    return row;
}

/* The part of the mask that the shape's box covers anywhere between two places. */
static bool sweep_window(const sweep_shape *shape, int64_t column, int64_t row, int64_t last_column,
                         int64_t last_row, mc__clip_rect *clip)
{
    mc_point a = mc__path_point(&shape->path, column, row);
    mc_point b = mc__path_point(&shape->path, last_column, last_row);
    return mc__clip(shape->mask, mc__min(a.x, b.x), mc__min(a.y, b.y),
                    last_column - column + shape->w, last_row - row + shape->h, clip);
}

static bool sweep_is_blocked(const sweep_shape *shape, int64_t column, int64_t row)
{
    mc_point at = mc__path_point(&shape->path, column, row);
    if (shape->sprite)
        return mc_mask_overlaps(shape->mask, shape->sprite, at.x, at.y);
    return mc_mask_overlaps_rect(shape->mask, (mc_rect){at.x, at.y, shape->w, shape->h});
}

/* The first blocked row of a column from `row` to `last`, or -1. */
static int64_t sweep_first_blocked(const sweep_shape *shape, int64_t column, int64_t row,
                                   int64_t last)
{
    const mc__path *path = &shape->path;
    for (mc__clip_rect clip; row <= last; row++) {
        if (!sweep_window(shape, column, row, column, last, &clip))
            break;
        int64_t solid =
            path->step_y > 0 ? mc__first_row(shape->mask, &clip) : mc__last_row(shape->mask, &clip);
        if (solid < 0)
            break;
        int64_t touch =
            path->step_y > 0 ? solid - shape->h + 1 - path->from.y : path->from.y - solid;
        row = touch > row ? touch : row;
        if (!shape->sprite || sweep_is_blocked(shape, column, row))
            return row;
    }
    return -1;
}

/* Looks for a stop in one column, or in the corner by which the path leaves it. */
static bool sweep_column(const sweep_shape *shape, int64_t column, mc_hit *hit)
{
    const mc__path *path = &shape->path;
    bool corner_in, corner_out;
    int64_t first = sweep_entry(path, column, &corner_in);
    int64_t next = sweep_entry(path, column + 1, &corner_out);
    int64_t row = sweep_first_blocked(shape, column, first, next);
    if (row < 0)
        return false;
    if (corner_out && row == next) {
        if (!sweep_is_blocked(shape, column + 1, row - 1))
            return false;
        mc__path_end(path, column, row, 0, 1, true, hit);
        hit->normal.x = -path->step_x;
    } else if (row > first) {
        mc__path_end(path, column, row, 0, 1, true, hit);
    } else {
        mc__path_end(path, column, row, column > 0, corner_in, true, hit);
        /* Solid beside the corner makes it part of a floor or a wall. */
        if (corner_in && sweep_is_blocked(shape, column - 1, row))
            hit->normal.x = 0;
        else if (corner_in && sweep_is_blocked(shape, column, row - 1))
            hit->normal.y = 0;
    }
    return true;
}

/* Tries ever longer stretches of the path while the box around them is clear, and shorter ones when
 * it is not, so that open air and the space outside the mask pass in a few steps. */
static bool sweep_find(const sweep_shape *shape, mc_hit *hit)
{
    const mc__path *path = &shape->path;
    for (int64_t column = 0, length = 16; column <= path->run;) {
        length = length < path->run + 1 - column ? length : path->run + 1 - column;
        bool corner;
        mc__clip_rect clip;
        if (length > 1 &&
            sweep_window(shape, column, sweep_entry(path, column, &corner), column + length - 1,
                         sweep_entry(path, column + length, &corner), &clip) &&
            mc__first_row(shape->mask, &clip) >= 0) {
            length /= 2;
        } else if (length == 1 && sweep_column(shape, column, hit)) {
            return true;
        } else {
            column += length;
            length *= 2;
        }
    }
    return false;
}

/* The first solid pixel in reading order under the shape. */
static mc_point sweep_contact(const sweep_shape *shape, mc_point at)
{
    mc__clip_rect clip;
    if (shape->sprite) {
        (void)mc_mask_overlap_point(shape->mask, shape->sprite, at.x, at.y, &at);
    } else if (mc__clip(shape->mask, at.x, at.y, shape->w, shape->h, &clip)) {
        clip.top = mc__first_row(shape->mask, &clip);
        clip.bottom = clip.top + 1;
        at = (mc_point){mc__first_column(shape->mask, &clip), clip.top};
    }
    return at;
}

static bool sweep_move(const sweep_shape *shape, mc_hit *hit)
{
    mc_hit stop;
    bool found = shape->w > 0 && shape->h > 0 && sweep_find(shape, &stop);
    if (hit && found) {
        *hit = stop;
        hit->pixel = sweep_contact(shape, stop.pixel);
    } else if (hit) {
        mc__path_end(&shape->path, shape->path.run, shape->path.rise, 0, 0, false, hit);
    }
    return found;
}

bool mc_mask_sweep_rect(const mc_mask *mask, mc_rect box, mc_point to, mc_hit *hit)
{
    sweep_shape shape = {mask, NULL, box.w, box.h, mc__path_between((mc_point){box.x, box.y}, to)};
    return sweep_move(&shape, hit);
}

bool mc_mask_sweep(const mc_mask *mask, const mc_mask *other, mc_point from, mc_point to,
                   mc_hit *hit)
{
    sweep_shape shape = {mask, other, other->width, other->height, mc__path_between(from, to)};
    return sweep_move(&shape, hit);
}
