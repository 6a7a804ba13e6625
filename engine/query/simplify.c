/* Douglas and Peucker's method: a chord stands for the points between its ends if all are near it,
 * and is otherwise split at the furthest. */
#include "query/simplify.h"

#include "base/bits.h"

#include <string.h>

enum {
    SIMPLIFY_LONG_CHORD = 2048
};

static int64_t simplify_cross(mc_point a, mc_point b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

int64_t mc__polygon_area(const mc_point *points, int32_t count)
{
    int64_t area = 0;
    for (int32_t i = 0, before = count - 1; i < count; before = i++)
        area += simplify_cross(points[before], points[i]);
    return area;
}

static int64_t simplify_dot(mc_point a, mc_point b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static mc_point simplify_minus(mc_point a, mc_point b)
{
    return (mc_point){a.x - b.x, a.y - b.y};
}

/* In 4096ths of a pixel, rounded down. */
static int64_t simplify_length(mc_point vector)
{
    return mc__square_root((uint64_t)simplify_dot(vector, vector) << 24);
}

/* How far a point is from the chord, whose length is given, in 65536ths of a pixel. */
static int64_t simplify_distance(mc_point a, mc_point b, int64_t length, mc_point point)
{
    mc_point chord = simplify_minus(b, a), offset = simplify_minus(point, a);
    int64_t along = simplify_dot(chord, offset), aside = simplify_cross(chord, offset);
    if (along <= 0 || length == 0)
        return simplify_length(offset) << 4;
    if (along >= simplify_dot(chord, chord))
        return simplify_length(simplify_minus(point, b)) << 4;
    return ((aside < 0 ? -aside : aside) << 28) / length;
}

/* Where to split the chord between two indices, or -1 if it will do. */
static int32_t simplify_split(const mc_point *points, int32_t count, int32_t first, int32_t last,
                              mc_fixed tolerance)
{
    mc_point a = points[first], b = points[last % count];
    int64_t length = simplify_length(simplify_minus(b, a)), furthest = tolerance;
    int32_t split = -1, span = last - first;
    for (int32_t i = first + 1; i < last; i++) {
        int64_t distance = simplify_distance(a, b, length, points[i]);
        if (distance > furthest) {
            furthest = distance;
            split = i;
        }
    }
    /* A saw or a spiral would otherwise lose one tooth a pass, and take quadratic time. */
    if (split >= 0 && span > SIMPLIFY_LONG_CHORD &&
        mc__min(split - first, last - split) < span / 16)
        return first + span / 2;
    return split;
}

/* Marks the points to keep, and returns twice the area within them. */
static int64_t simplify_mark(const mc_point *points, int32_t count, mc_fixed tolerance, bool *kept)
{
    memset(kept, 0, (size_t)count * sizeof *kept);
    kept[0] = kept[count] = true;
    int64_t area = 0;
    for (int32_t first = 0, last = count; first < count;) {
        int32_t split = simplify_split(points, count, first, last, tolerance);
        if (split >= 0) {
            kept[last = split] = true;
            continue;
        }
        area += simplify_cross(points[first], points[last % count]);
        first = last++;
        while (last < count && !kept[last])
            last++;
    }
    return area;
}

int32_t mc__polygon_simplify(mc_point *points, int32_t count, mc_fixed tolerance, bool *kept)
{
    /* A shape thinner than the tolerance would collapse or turn over, so it gets a finer one. */
    int32_t direction = mc__sign(mc__polygon_area(points, count));
    while (tolerance > 0 && mc__sign(simplify_mark(points, count, tolerance, kept)) != direction)
        tolerance /= 2;
    if (tolerance <= 0)
        return count;
    int32_t left = 0;
    for (int32_t i = 0; i < count; i++)
        if (kept[i])
            points[left++] = points[i];
    return left;
}
