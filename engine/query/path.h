/* The path that rays and sweeps share: the pixels that a line between two centres crosses.
 *
 * It is measured from its start and mirrored, so that columns and rows both count up from 0. The
 * line enters column k > 0 in row
 *
 *     floor(((2k - 1) rise + run) / (2 run))
 *
 * and does so exactly through a corner when that division leaves nothing over. */
#ifndef MC_PATH_H
#define MC_PATH_H

#include <maskcast/query.h>

#include "base/bits.h"

#include <string.h>

typedef struct mc__path {
    mc_point from;
    int32_t step_x, step_y; /**< 1 or -1 */
    int64_t run, rise;
} mc__path;

static inline mc__path mc__path_between(mc_point from, mc_point to)
{
    int32_t step_x = to.x < from.x ? -1 : 1, step_y = to.y < from.y ? -1 : 1;
    return (mc__path){from, step_x, step_y, ((int64_t)to.x - from.x) * step_x,
                      ((int64_t)to.y - from.y) * step_y};
}

static inline mc_point mc__path_point(const mc__path *path, int64_t column, int64_t row)
{
    return (mc_point){(int32_t)(path->from.x + path->step_x * column),
                      (int32_t)(path->from.y + path->step_y * row)};
}

/** The length of (column, row), rounded to the nearest and held to INT32_MAX. */
static inline int32_t mc__path_distance(int64_t column, int64_t row)
{
    if (column > INT32_MAX || row > INT32_MAX)
        return INT32_MAX;
    int64_t squared = column * column + row * row, root;
    if ((column | row) < 4096) {
        /* From a guess within 4%, two of Newton's steps give the root or one more. */
        int32_t most = mc__max((int32_t)column, (int32_t)row),
                least = mc__min((int32_t)column, (int32_t)row);
        uint32_t guess = (uint32_t)(123 * most + 51 * least) / 128 + 1;
        guess = (guess + (uint32_t)squared / guess + 1) / 2;
        root = (guess + (uint32_t)squared / guess) / 2;
        root -= root * root > squared;
    } else {
        root = mc__square_root((uint64_t)squared);
    }
    return mc__clamp(root + (squared - root * root > root), 0, INT32_MAX);
}

/** Records that a path ends at a place, which it came to by `columns` and `rows` (each 0 or 1).
 *  Both are 0 for a miss, and for a start in solid. */
static MC_ALWAYS_INLINE void mc__path_end(const mc__path *path, int64_t column, int64_t row,
                                          int32_t columns, int32_t rows, bool found, mc_hit *hit)
{
    hit->pixel = mc__path_point(path, column, row);
    hit->last_free = mc__path_point(path, column - columns, row - rows);
    hit->normal = (mc_point){-path->step_x * columns, -path->step_y * rows};
    hit->distance = mc__path_distance(column, row);
    hit->hit = found;
    memset(hit->reserved, 0, sizeof hit->reserved);
}

#endif
