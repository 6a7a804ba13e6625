/* Rays at any angle.
 *
 * A ray is the sweep of one pixel, and this is a faster way to that answer. It takes the tiles
 * along the line in order, and reads columns only in those whose summary has a row that it needs.
 *
 * Rows are kept in 2^-40ths, rounded up. The true values are multiples of 1 / (2 run), and within
 * RAY_NEAR the error stays below that, so whole rows and corners come out exactly. */
#include "mask/layout.h"
#include "query/path.h"

enum {
    RAY_NEAR = 1 << 17,
    RAY_FRACTION = 40,
    RAY_INVERSE_FRACTION = 20
};

typedef struct ray_line {
    mc__path path;
    int64_t slope, start; /* the line enters column k at row start + k slope */
    int64_t inverse;      /* columns a row, rounded down */
} ray_line;

/* The row in which the line enters a column, were it to go on past both of its ends. */
static inline int64_t ray_entry(const ray_line *line, int64_t column)
{
    int64_t row = line->start + column * line->slope;
    return row < 0 ? 0 : row >> RAY_FRACTION;
}

static inline bool ray_enters_by_corner(const ray_line *line, int64_t column)
{
    uint64_t fraction = (uint64_t)(line->start + column * line->slope) & mc__low_bits(RAY_FRACTION);
    return column > 0 && column <= line->path.run && fraction <= (uint64_t)column;
}

static inline bool ray_is_solid(const mc_mask *mask, const mc__path *path, int64_t column,
                                int64_t row)
{
    mc_point at = mc__path_point(path, column, row);
    return mc_mask_get(mask, at.x, at.y);
}

/* Decides whether a solid pixel on the line, or beside a corner on it, stops the ray. */
static MC_ALWAYS_INLINE bool ray_stop(const mc_mask *mask, const ray_line *line, int64_t column,
                                      int64_t row, mc_hit *hit)
{
    const mc__path *path = &line->path;
    bool beside = ray_enters_by_corner(line, column + 1) && row == ray_entry(line, column + 1);
    if (beside && !ray_is_solid(mask, path, column + 1, row - 1))
        return false;
    if (!hit)
        return true;
    bool entering = row == ray_entry(line, column), sideways = entering && column > 0;
    bool corner = entering && ray_enters_by_corner(line, column);
    *hit = mc__path_end(path, column, row, sideways, !entering || corner, true);
    if (beside)
        hit->normal.x = -path->step_x;
    else if (corner && ray_is_solid(mask, path, column - 1, row))
        hit->normal.x = 0;
    else if (corner && ray_is_solid(mask, path, column, row - 1))
        hit->normal.y = 0;
    return true;
}

/* Seen from a ray that goes up, a word's rows run the other way. */
static MC_ALWAYS_INLINE uint64_t ray_rows_from(int64_t row, bool down)
{
    return down ? UINT64_MAX << row : UINT64_MAX >> row;
}

static MC_ALWAYS_INLINE uint64_t ray_rows_until(int64_t row, bool down)
{
    return ray_rows_from(63 - row, !down);
}

static MC_ALWAYS_INLINE int64_t ray_first_row(uint64_t rows, bool down)
{
    return down ? mc__lowest_bit(rows) : 63 - mc__highest_bit(rows);
}

/* Walks a tile's columns, from `column` to `last` at most, over the `rows` of its band that matter.
 * The band begins `base` rows along the path. */
static MC_ALWAYS_INLINE bool ray_cross_tile(const mc_mask *mask, const ray_line *line, int32_t band,
                                            int64_t base, uint64_t rows, int64_t column,
                                            int64_t last, bool down, mc_hit *hit)
{
    int64_t first_row = base + ray_first_row(rows, down);
    int64_t last_row = base + 63 - ray_first_row(rows, !down);
    int64_t arrival =
        first_row ? (2 * first_row - 1) * line->inverse >> (RAY_INVERSE_FRACTION + 1) : 0;
    column = arrival - 1 > column ? arrival - 1 : column;
    while (ray_entry(line, column + 1) < first_row)
        column++;

    const uint64_t *words = mc__band(mask, band) + line->path.from.x;
    int64_t step = line->path.step_x, slope = line->slope;
    int64_t leaves = line->start + (column + 1) * slope;
    for (; column <= last; column++, leaves += slope) {
        int64_t row = leaves >> RAY_FRACTION;
        uint64_t met = words[column * step] & rows &
                       ray_rows_until((row < last_row ? row : last_row) - base, down);
        if (met && ray_stop(mask, line, column, base + ray_first_row(met, down), hit))
            return true;
        if (row > last_row)
            break;
        rows &= ray_rows_from(row - base, down);
    }
    return false;
}

static MC_ALWAYS_INLINE bool ray_trace(const mc_mask *mask, const ray_line *line, bool down,
                                       mc_hit *hit)
{
    const mc__path *path = &line->path;
    /* Mirrored so that both count up, with the tiles still starting at multiples of 64. */
    int32_t flip_x = path->step_x > 0 ? 0 : -1, flip_y = down ? 0 : -1;
    int64_t x = (path->from.x ^ flip_x) + 2 * RAY_NEAR, y = (path->from.y ^ flip_y) + 2 * RAY_NEAR;
    int64_t left = 2 * RAY_NEAR - (mask->width & flip_x) - x,
            top = 2 * RAY_NEAR - (mask->height & flip_y) - y;
    int64_t end = mc__min((int32_t)path->run, (int32_t)left + mask->width - 1);
    int64_t bottom = mc__min((int32_t)path->rise, (int32_t)top + mask->height - 1);
    for (int64_t column = left > 0 ? left : 0, last; column <= end; column = last + 1) {
        last = ((x + column) | 63) - x;
        last = last < end ? last : end;
        int64_t row = ray_entry(line, column), last_row = ray_entry(line, last + 1);
        if (row > bottom)
            break;
        last_row = last_row < bottom ? last_row : bottom;
        int32_t tile = (int32_t)(path->from.x + column * path->step_x) >> 6;
        for (row = row > top ? row : top; row <= last_row; row = ((y + row) | 63) + 1 - y) {
            int32_t band = (int32_t)(down ? path->from.y + row : path->from.y - row) >> 6;
            int64_t base = row - ((y + row) & 63), span = last_row - base;
            uint64_t rows = mc__tiles(mask, band)[tile] & ray_rows_from(row - base, down) &
                            ray_rows_until(span < 63 ? span : 63, down);
            if (rows && ray_cross_tile(mask, line, band, base, rows, column, last, down, hit))
                return true;
        }
    }
    return false;
}

static bool ray_is_near(mc_point point)
{
    return (uint32_t)point.x + RAY_NEAR < 2 * RAY_NEAR &&
           (uint32_t)point.y + RAY_NEAR < 2 * RAY_NEAR;
}

bool mc_mask_cast(const mc_mask *mask, mc_point from, mc_point to, mc_hit *hit)
{
    if (!ray_is_near(from) || !ray_is_near(to))
        return mc_mask_sweep_rect(mask, (mc_rect){from.x, from.y, 1, 1}, to, hit);
    if (from.x == to.x)
        return to.y < from.y ? mc_mask_cast_up(mask, from.x, from.y, from.y - to.y, hit)
                             : mc_mask_cast_down(mask, from.x, from.y, to.y - from.y, hit);
    if (from.y == to.y)
        return to.x < from.x ? mc_mask_cast_left(mask, from.x, from.y, from.x - to.x, hit)
                             : mc_mask_cast_right(mask, from.x, from.y, to.x - from.x, hit);

    ray_line line = {.path = mc__path_between(from, to)};
    uint64_t run = (uint64_t)line.path.run, rise = (uint64_t)line.path.rise;
    line.slope = (int64_t)(((rise << RAY_FRACTION) + run - 1) / run);
    line.start = ((int64_t)1 << (RAY_FRACTION - 1)) - line.slope / 2;
    line.inverse = (int64_t)((run << RAY_INVERSE_FRACTION) / rise);
    if (to.y > from.y ? ray_trace(mask, &line, true, hit) : ray_trace(mask, &line, false, hit))
        return true;
    if (hit)
        *hit = mc__path_end(&line.path, line.path.run, line.path.rise, 0, 0, false);
    return false;
}

bool mc_mask_line_of_sight(const mc_mask *mask, mc_point from, mc_point to)
{
    return !mc_mask_cast(mask, from, to, NULL);
}

int32_t mc_mask_cast_many(const mc_mask *mask, const mc_ray *rays, int32_t count, mc_hit *hits)
{
    int32_t found = 0;
    for (int32_t i = 0; i < count; i++)
        found += mc_mask_cast(mask, rays[i].from, rays[i].to, hits ? hits + i : NULL);
    return found;
}
