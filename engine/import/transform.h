/* Moving, scaling, turning and flipping. Positions here are pixel corners, and need not be whole.
 */
#ifndef MC_IMPORT_TRANSFORM_H
#define MC_IMPORT_TRANSFORM_H

#include <maskcast/world.h>

#include <math.h>

typedef struct mc__spot {
    double x, y;
} mc__spot;

/** It takes (x, y) to `origin` + x * `right` + y * `down`. */
typedef struct mc__transform {
    mc__spot right, down, origin;
} mc__transform;

/* A diagonal flip swaps x and y, and comes before the other two. */
enum {
    MC_FLIP_DIAGONAL = 1,
    MC_FLIP_Y = 2,
    MC_FLIP_X = 4,
    MC_FLIPS = 8
};

static inline mc__spot mc__apply(mc__transform t, mc__spot at)
{
    return (mc__spot){t.origin.x + at.x * t.right.x + at.y * t.down.x,
                      t.origin.y + at.x * t.right.y + at.y * t.down.y};
}

/** `first`, and then `second`. */
static inline mc__transform mc__then(mc__transform first, mc__transform second)
{
    mc__transform in_place = {second.right, second.down, {0, 0}};
    return (mc__transform){mc__apply(in_place, first.right), mc__apply(in_place, first.down),
                           mc__apply(second, first.origin)};
}

static inline mc__transform mc__shift(double x, double y)
{
    return (mc__transform){{1, 0}, {0, 1}, {x, y}};
}

static inline mc__transform mc__stretch(double x, double y)
{
    return (mc__transform){{x, 0}, {0, y}, {0, 0}};
}

/** Clockwise. The sine is rounded, so that right angles are exact and C libraries agree. */
static inline mc__transform mc__turn(double degrees)
{
    double radians = fmod(degrees, 360) * (M_PI / 180), grain = 1 << 30;
    double sine = round(sin(radians) * grain) / grain, cosine = round(cos(radians) * grain) / grain;
    return (mc__transform){{cosine, sine}, {-sine, cosine}, {0, 0}};
}

/** Flips a box of this size, and leaves its top left corner at 0,0. */
static inline mc__transform mc__flip(uint32_t flips, mc__spot size)
{
    mc__transform t = mc__shift(0, 0);
    if (flips & MC_FLIP_DIAGONAL) {
        t = (mc__transform){{0, 1}, {1, 0}, {0, 0}};
        size = (mc__spot){size.y, size.x};
    }
    if (flips & MC_FLIP_X)
        t = mc__then(t, (mc__transform){{-1, 0}, {0, 1}, {size.x, 0}});
    if (flips & MC_FLIP_Y)
        t = mc__then(t, (mc__transform){{1, 0}, {0, -1}, {0, size.y}});
    return t;
}

/** False for a transform that flattens everything. */
static inline bool mc__undo(mc__transform t, mc__transform *inverse)
{
    double area = t.right.x * t.down.y - t.right.y * t.down.x;
    if (fabs(area) < 1e-12)
        return false;
    *inverse = mc__then(mc__shift(-t.origin.x, -t.origin.y),
                        (mc__transform){{t.down.y / area, -t.right.y / area},
                                        {-t.down.x / area, t.right.x / area},
                                        {0, 0}});
    return true;
}

/** The nearest corner, so that a box keeps the pixels whose centres it holds. */
static inline int32_t mc__snap(double position)
{
    return (int32_t)ceil(fmax(-MC_MAX_COORDINATE, fmin(position, MC_MAX_COORDINATE)) - 0.5);
}

#endif
