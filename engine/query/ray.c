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
    const mc_mask *mask;
    mc_hit *hit;
    mc__path path;
    int64_t begin, end, bottom; /* the columns and the last row that are in the mask */
    int64_t slope, start;       /* the line enters column k at row start + k slope */
    int64_t inverse;            /* columns a row, rounded down */
} ray_line;

static inline int64_t ray_lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t ray_greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* The row in which the line enters a column, were it to go on past both of its ends. */
static inline int64_t ray_entry(const ray_line *line, int64_t column)
{
    return ray_greater(line->start + column * line->slope, 0) >> RAY_FRACTION;
}

/* The first column that reaches a row. The estimate is right or one short. */
static inline int64_t ray_arrival(const ray_line *line, int64_t row)
{
    int64_t twice = ray_greater(2 * row - 1, 0) * line->inverse + (1 << RAY_INVERSE_FRACTION) - 1;
    int64_t column = twice >> (RAY_INVERSE_FRACTION + 1);
    return column + (ray_entry(line, column + 1) < row);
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
static MC_ALWAYS_INLINE bool ray_stop(const ray_line *line, int64_t column, int64_t row)
{
    const mc_mask *mask = line->mask;
    mc_hit *hit = line->hit;
    const mc__path *path = &line->path;
    bool beside = ray_enters_by_corner(line, column + 1) && row == ray_entry(line, column + 1);
    if (beside && !ray_is_solid(mask, path, column + 1, row - 1))
        return false;
    if (!hit)
        return true;
    bool entering = row == ray_entry(line, column), sideways = entering && column > 0;
    bool corner = entering && ray_enters_by_corner(line, column);
    mc__path_end(path, column, row, sideways, !entering || corner, true, hit);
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

/* Walks the columns of a tile in which the line is on the given `rows`. Along the path, the tile's
 * last column is `last` and its first row `base`. */
static MC_ALWAYS_INLINE bool ray_cross(const ray_line *line, int64_t last, int64_t base,
                                       uint64_t rows, bool down)
{
    const mc__path *path = &line->path;
    int64_t first_row = base + ray_first_row(rows, down);
    if (first_row > line->bottom)
        return false;
    int64_t limit = ray_lesser(63 - ray_first_row(rows, !down), line->bottom - base);
    int64_t column = ray_greater(ray_greater(last - 63, line->begin), ray_arrival(line, first_row));
    int64_t step = path->step_x, slope = line->slope;
    int64_t leaves = line->start + (column + 1) * slope - base * ((int64_t)1 << RAY_FRACTION);
    const uint64_t *words =
        mc__band(line->mask, (int32_t)(path->from.y + (down ? base : -base)) >> 6);
    ptrdiff_t x = (ptrdiff_t)(path->from.x + column * step);
    for (last = ray_lesser(last, line->end); column <= last;
         column++, x += (ptrdiff_t)step, leaves += slope) {
        int64_t row = leaves >> RAY_FRACTION;
        uint64_t met = words[x] & rows & ray_rows_until(ray_lesser(row, limit), down);
        if (met && ray_stop(line, column, base + ray_first_row(met, down)))
            return true;
        if (row > limit)
            break;
        rows &= ray_rows_from(row, down);
    }
    return false;
}

/* Out of line, these leave the loop over tiles its registers. */
static MC_NEVER_INLINE bool ray_cross_down(const ray_line *line, int64_t last, int64_t base,
                                           uint64_t rows)
{
    return ray_cross(line, last, base, rows, true);
}

static MC_NEVER_INLINE bool ray_cross_up(const ray_line *line, int64_t last, int64_t base,
                                         uint64_t rows)
{
    return ray_cross(line, last, base, rows, false);
}

/* Sets the part of the line that is in the mask, and returns its first row, or -1 for none. */
static MC_ALWAYS_INLINE int64_t ray_clip(ray_line *line, bool down)
{
    const mc_mask *mask = line->mask;
    const mc__path *path = &line->path;
    int64_t left = path->step_x > 0 ? -path->from.x : path->from.x - (mask->width - 1);
    int64_t top = down ? -path->from.y : path->from.y - (mask->height - 1);
    line->end = ray_lesser(path->run, left + mask->width - 1);
    line->bottom = ray_lesser(path->rise, top + mask->height - 1);
    if (ray_greater(left, 0) > line->end || ray_greater(top, 0) > line->bottom)
        return -1;
    if (left <= 0 && top <= 0)
        return 0;
    line->begin = ray_greater(left, ray_arrival(line, top));
    int64_t row = ray_greater(ray_entry(line, line->begin), top);
    return line->begin <= line->end && row <= line->bottom ? row : -1;
}

static MC_ALWAYS_INLINE bool ray_trace(ray_line *line, bool down)
{
    const mc__path *path = &line->path;
    int64_t row = ray_clip(line, down);
    if (row < 0)
        return false;
    mc_point at = mc__path_point(path, line->begin, row);
    const uint64_t *tiles = mc__tiles(line->mask, at.y >> 6);
    int64_t tile = at.x >> 6, next_band = down ? line->mask->tile_stride : -line->mask->tile_stride;
    int64_t last = line->begin + ((path->step_x > 0 ? ~at.x : at.x) & 63);
    int64_t base = row - ((down ? at.y : ~at.y) & 63), one = (int64_t)1 << RAY_FRACTION;
    /* `row` and `leaves`, where the line leaves the tile's last column, count from `base`. Neither
     * product goes far past the ray's end, where a steep one would overflow. */
    int64_t leaves = line->start + (ray_lesser(last, path->run) + 1) * line->slope - base * one;
    int64_t across = ray_lesser(64, path->run + 1) * line->slope;
    for (row -= base; last - 63 <= line->end && base <= line->bottom;) {
        int64_t last_row = leaves >> RAY_FRACTION;
        uint64_t rows =
            tiles[tile] & ray_rows_from(row, down) & ray_rows_until(ray_lesser(last_row, 63), down);
        if (rows && (down ? ray_cross_down : ray_cross_up)(line, last, base, rows))
            return true;
        /* On to the tile beside or the one beyond, without a branch that nothing could predict. */
        int64_t beside = -(int64_t)(last_row < 64);
        tile += next_band + ((path->step_x - next_band) & beside);
        leaves += ((across + 64 * one) & beside) - 64 * one;
        last += 64 & beside;
        base += 64 & ~beside;
        row = last_row & beside;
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

    ray_line line;
    line.mask = mask;
    line.hit = hit;
    line.path = mc__path_between(from, to);
    line.begin = 0;
    uint64_t run = (uint64_t)line.path.run, rise = (uint64_t)line.path.rise;
    line.slope = (int64_t)(((rise << RAY_FRACTION) + run - 1) / run);
    line.start = ((int64_t)1 << (RAY_FRACTION - 1)) - line.slope / 2;
    line.inverse = (int64_t)((run << RAY_INVERSE_FRACTION) / rise);
    if (to.y > from.y ? ray_trace(&line, true) : ray_trace(&line, false))
        return true;
    if (hit)
        mc__path_end(&line.path, line.path.run, line.path.rise, 0, 0, false, hit);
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
