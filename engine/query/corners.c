#include "query/corners.h"

#include "base/rect.h"
#include "mask/layout.h"

#include <stdlib.h>

enum {
    /* A chord is refused when checking it has taken this many steps, since along a thin line the
     * steps grow as the square of its length. Its halves are then tried. */
    CORNERS_PATIENCE = 1 << 22
};

/* A stretch of outline: `count` points, and then `end`. Its chord joins the first to `end`. */
typedef struct corners_stretch {
    const mc_point *points, *end;
    int32_t count;
    mc_point chord;
    mc__clip_rect bounds; /* with its right and bottom included */
    int64_t least, most;  /* of corners_aside, over the points */
} corners_stretch;

void mc__corners_add(mc__corners *corners, const mc_point *points, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        mc_point at = points[i], before = points[i ? i - 1 : count - 1];
        mc_point after = points[(i + 1) % count];
        mc_point inwards = {mc__sign(before.x + after.x - 2 * at.x),
                            mc__sign(before.y + after.y - 2 * at.y)};
        corners->items[corners->count++] = (mc__corner){at, inwards, points + i};
    }
}

/* Two corners at one place may come in either order; no answer depends on which. */
static int corners_compare(const void *a, const void *b)
{
    return mc__point_order(((const mc__corner *)a)->at, ((const mc__corner *)b)->at);
}

void mc__corners_sort(mc__corners *corners)
{
    qsort(corners->items, (size_t)corners->count, sizeof *corners->items, corners_compare);
}

/* The index of the first corner that is not before `at` in reading order. */
static int32_t corners_find(const mc__corners *corners, mc_point at)
{
    int32_t low = 0;
    for (int32_t high = corners->count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (mc__point_order(corners->items[middle].at, at) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* How far a point is to one side of the chord's line, times the chord's length. */
static int64_t corners_aside(const corners_stretch *s, mc_point at)
{
    return mc__point_cross(s->chord, mc__minus(at, s->points[0]));
}

static corners_stretch corners_measure(const mc_point *points, int32_t count, const mc_point *end)
{
    corners_stretch s = {.points = points,
                         .end = end,
                         .count = count,
                         .chord = mc__minus(*end, points[0]),
                         .bounds = {end->x, end->y, end->x, end->y}};
    for (int32_t i = 0; i < count; i++) {
        int64_t aside = corners_aside(&s, points[i]);
        s.least = aside < s.least ? aside : s.least;
        s.most = aside > s.most ? aside : s.most;
        mc__clip_add(&s.bounds,
                     (mc__clip_rect){points[i].x, points[i].y, points[i].x, points[i].y});
    }
    return s;
}

/* The first and last column of row `y` that are no further from the chord than the stretch goes. */
static void corners_reach(const corners_stretch *s, int32_t y, int32_t *left, int32_t *right)
{
    *left = s->bounds.left;
    *right = s->bounds.right;
    if (s->chord.y == 0)
        return;
    int64_t aside = corners_aside(s, (mc_point){0, y});
    int32_t one = mc__clamp((aside - s->least) / s->chord.y, *left, *right);
    int32_t other = mc__clamp((aside - s->most) / s->chord.y, *left, *right);
    *left = mc__min(one, other);
    *right = mc__max(one, other);
}

/* Whether a corner is on the chord, short of its ends, or between the chord and the stretch. It is
 * between them if they pass to its left an odd number of times. */
static bool corners_in_the_way(const corners_stretch *s, const mc__corner *corner)
{
    mc_point from = *s->end;
    if (corners_aside(s, corner->at) == 0 &&
        mc__point_dot(mc__minus(corner->at, s->points[0]), mc__minus(corner->at, from)) < 0)
        return true;
    bool between = false;
    int32_t level = 2 * corner->at.y + corner->inwards.y;
    for (int32_t i = s->count; i >= 0; i--) {
        mc_point to = i > 0 ? s->points[i - 1] : *s->end, way = mc__minus(to, from);
        if ((2 * from.y < level) != (2 * to.y < level)) {
            int64_t side = mc__point_cross(way, mc__minus(corner->at, from));
            side = side ? side : mc__point_cross(way, corner->inwards);
            if (side == 0)
                return true;
            between ^= (side < 0) == (way.y > 0);
        }
        from = to;
    }
    return between;
}

bool mc__corners_allow(const mc__corners *corners, const mc_point *points, int32_t count,
                       int32_t first, int32_t last)
{
    corners_stretch s = corners_measure(points + first, last - first, points + last % count);
    if (mc__same_point(points[first], *s.end))
        return false;
    int32_t steps = 0, ends_touched = 0;
    for (int32_t y = s.bounds.top, left, right; y <= s.bounds.bottom; y++) {
        corners_reach(&s, y, &left, &right);
        for (int32_t i = corners_find(corners, (mc_point){left, y}); i < corners->count; i++) {
            const mc__corner *corner = corners->items + i;
            if (corner->at.y > y || corner->at.x > right)
                break;
            if (corner->source == s.end ||
                (corner->source >= s.points && corner->source < s.points + s.count))
                continue;
            ends_touched +=
                mc__same_point(corner->at, points[first]) || mc__same_point(corner->at, *s.end);
            steps += mc__min(s.count, CORNERS_PATIENCE);
            if (steps > CORNERS_PATIENCE || corners_in_the_way(&s, corner))
                return false;
        }
    }
    /* An outline that touches both ends could have this very chord as a side. */
    return ends_touched < 2;
}
