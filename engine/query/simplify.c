/* Douglas and Peucker's method: a chord stands for the points between its ends if all are near it
 * and no other outline is in the way, and is otherwise split at the furthest. */
#include "query/simplify.h"

#include "base/rect.h"

#include <string.h>

enum {
    SIMPLIFY_LONG_CHORD = 2048
};

int64_t mc__polygon_area(const mc_point *points, int32_t count)
{
    int64_t area = 0;
    for (int32_t i = 0, before = count - 1; i < count; before = i++)
        area += mc__point_cross(points[before], points[i]);
    return area;
}

/* In 4096ths of a pixel, rounded down. */
static int64_t simplify_length(mc_point vector)
{
    return mc__square_root((uint64_t)mc__point_dot(vector, vector) << 24);
}

/* How far a point is from the chord, whose length is given, in 65536ths of a pixel. */
static int64_t simplify_distance(mc_point a, mc_point b, int64_t length, mc_point point)
{
    mc_point chord = mc__minus(b, a), offset = mc__minus(point, a);
    int64_t along = mc__point_dot(chord, offset), aside = mc__point_cross(chord, offset);
    if (along <= 0 || length == 0)
        return simplify_length(offset) << 4;
    if (along >= mc__point_dot(chord, chord))
        return simplify_length(mc__minus(point, b)) << 4;
    return ((aside < 0 ? -aside : aside) << 28) / length;
}

/* Where to split the chord between two indices, or -1 if it will do. */
static int32_t simplify_split(const mc__corners *corners, const mc_point *points, int32_t count,
                              int32_t first, int32_t last, mc_fixed tolerance)
{
    mc_point a = points[first], b = points[last % count];
    int64_t length = simplify_length(mc__minus(b, a)), furthest = -1;
    int32_t split = -1, span = last - first;
    for (int32_t i = first + 1; i < last; i++) {
        int64_t distance = simplify_distance(a, b, length, points[i]);
        if (distance > furthest) {
            furthest = distance;
            split = i;
        }
    }
    if (span == 1 ||
        (furthest <= tolerance && mc__corners_allow(corners, points, count, first, last)))
        return -1;
    /* A saw or a spiral would otherwise lose one tooth a pass, and take quadratic time. */
    if (span > SIMPLIFY_LONG_CHORD && mc__min(split - first, last - split) < span / 16)
        return first + span / 2;
    return split;
}

/* The next point that is kept, or `count`, which is point 0 again. */
static int32_t simplify_next(const bool *kept, int32_t count, int32_t index)
{
    do
        index++;
    while (index < count && !kept[index]);
    return index;
}

/* Keeps more points until every chord will do, and returns twice the area within them. */
static int64_t simplify_mark(const mc__corners *corners, const mc_point *points, int32_t count,
                             mc_fixed tolerance, bool *kept)
{
    int64_t area = 0;
    for (int32_t first = 0; first < count;) {
        int32_t last = simplify_next(kept, count, first);
        int32_t split = simplify_split(corners, points, count, first, last, tolerance);
        if (split >= 0) {
            kept[split] = true;
        } else {
            area += mc__point_cross(points[first], points[last % count]);
            first = last;
        }
    }
    return area;
}

/* Where an outline touches itself, a lobe can shrink to two chords, out and back along one line.
 * This splits the longer stretch of each such spike, and says whether there was any. */
static bool simplify_open_spikes(const mc_point *points, int32_t count, bool *kept)
{
    bool found = false;
    for (int32_t base = 0, next; base < count; base = next) {
        next = simplify_next(kept, count, base);
        int32_t tip = next % count, end = simplify_next(kept, count, tip);
        if (mc__same_point(points[base], points[end % count])) {
            kept[next - base > end - tip ? (base + next) / 2 : (tip + end) / 2] = true;
            found = true;
        }
    }
    return found;
}

void mc__polygon_simplify(const mc__corners *corners, const mc_point *points, int32_t count,
                          mc_fixed tolerance, bool *kept)
{
    /* A shape thinner than the tolerance could collapse or turn over, so it gets a finer one. */
    int32_t direction = mc__sign(mc__polygon_area(points, count));
    for (;; tolerance /= 2) {
        memset(kept, 0, (size_t)count * sizeof *kept);
        kept[0] = true;
        while (mc__sign(simplify_mark(corners, points, count, tolerance, kept)) == direction)
            if (!simplify_open_spikes(points, count, kept))
                return;
    }
}
