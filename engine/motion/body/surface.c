/* Which way a surface faces for a box.
 *
 * The places where the box does not fit have an outline of pixel sides. This follows it both ways
 * from the contact and adds up the sides' normals, so stairs count as the slope that they draw, and
 * the far side of a thin wall never counts. Where two long, straight runs of sides meet, the eye
 * sees a corner, and the sum ends. So unlike mc_mask_surface it keeps a ledge level to its end:
 *
 *     . . . . . . # #                   . . . . # # # #
 *     . . . # # # # #   one slope       . . . . # # # #   a floor and a wall
 *     # # # # # # # #                   . . . . # # # #
 *     # # # # # # # #                   # # # # # # # # */
#include "motion/body/flight.h"
#include "motion/probe/probe.h"

/* How many sides count on either hand of the contact. */
#define CONTOUR_REACH 11
/* A run of this many sides that face alike is long. */
#define CONTOUR_LONG 3
/* Sides are followed far enough to tell whether the last that counts is in a long run. */
#define CONTOUR_SIDES (CONTOUR_REACH + CONTOUR_LONG - 1)
#define CONTOUR_MIDDLE 16

/* The blocked places in a square of 32, with the contact's box at CONTOUR_MIDDLE on both axes. */
typedef struct contour_window {
    const mc__probe *probe;
    const mc__contact *contact;
    uint32_t blocking;
    uint32_t known; /* a bit for each of `columns` that has been read */
    uint32_t columns[2 * CONTOUR_MIDDLE];
} contour_window;

static uint32_t contour_read(const contour_window *window, int32_t column)
{
    const mc__probe *probe = window->probe;
    mc_rect box = mc__rect_moved(window->contact->box, column - CONTOUR_MIDDLE, -CONTOUR_MIDDLE);
    uint32_t blocked =
        mc__probe_overlaps(probe, window->blocking, box.x + box.w / 2, box.y + box.h);
    if (window->contact->one_way) /* which only the soles meet */
        blocked |=
            (uint32_t)mc__view_rows(&probe->view, MC_ONE_WAY, box.x, box.w, box.y + box.h - 1);
    return blocked;
}

static bool contour_blocked(contour_window *window, mc_point at)
{
    if (!(window->known >> at.x & 1))
        window->columns[at.x] = contour_read(window, at.x);
    window->known |= 1U << at.x;
    return window->columns[at.x] >> at.y & 1;
}

/* Follows the outline on one `hand`, 1 or -1. The i-th side goes to `sides[hand * i]`, as the step
 * that would run into it. */
static void contour_follow(contour_window *window, int32_t hand, mc_point *sides)
{
    mc_point at = {CONTOUR_MIDDLE, CONTOUR_MIDDLE}, inwards = sides[0];
    for (int32_t i = hand; mc__abs(i) <= CONTOUR_SIDES; i += hand) {
        mc_point onwards = {hand * inwards.y, -hand * inwards.x}, next = mc__plus(at, onwards);
        if (contour_blocked(window, next)) { /* an inner corner */
            inwards = onwards;
        } else if (contour_blocked(window, mc__plus(next, inwards))) { /* straight on */
            at = next;
        } else { /* round an outer corner */
            at = mc__plus(next, inwards);
            inwards = (mc_point){-onwards.x, -onwards.y};
        }
        sides[i] = inwards;
    }
}

static bool contour_is_long(const mc_point *side)
{
    int32_t run = 1;
    for (int32_t hand = -1; hand <= 1; hand += 2)
        for (int32_t i = hand; run < CONTOUR_LONG && mc__same_point(side[i], *side); i += hand)
            run++;
    return run == CONTOUR_LONG;
}

/* How many sides on one hand belong to the contact's surface. Before a corner, that ends with its
 * last long run. */
static int32_t contour_extent(const mc_point *sides, int32_t hand)
{
    const mc_point *last_long = NULL;
    for (int32_t i = 0; mc__abs(i) <= CONTOUR_REACH; i += hand) {
        if (!contour_is_long(&sides[i]))
            continue;
        if (last_long && !mc__same_point(*last_long, sides[i]))
            return mc__abs((int32_t)(last_long - sides));
        last_long = &sides[i];
    }
    return CONTOUR_REACH;
}

mc_point mc__flight_normal(const mc__flight *flight, const mc__contact *contact)
{
    mc__probe probe = {.view = flight->view, .width = contact->box.w, .height = contact->box.h};
    contour_window window = {
        .probe = &probe, .contact = contact, .blocking = flight->options.blocking & ~MC_ONE_WAY};
    /* Soles that are in one platform when another holds them have no outline to follow. */
    if (contour_blocked(&window, (mc_point){CONTOUR_MIDDLE, CONTOUR_MIDDLE}))
        return mc__facing(contact->step);
    mc_point outline[2 * CONTOUR_SIDES + 1], *sides = outline + CONTOUR_SIDES;
    sides[0] = contact->step;
    contour_follow(&window, -1, sides);
    contour_follow(&window, 1, sides);

    mc_point sum = {0, 0};
    int32_t total = 0, last = contour_extent(sides, 1);
    for (int32_t i = -contour_extent(sides, -1); i <= last; i++) {
        int32_t weight = (CONTOUR_REACH + 1) * (CONTOUR_REACH + 1) - i * i;
        sum = (mc_point){sum.x - weight * sides[i].x, sum.y - weight * sides[i].y};
        total += weight;
    }
    /* Round a speck, a tip or the end of a crack, the sides mostly cancel. */
    if (3 * (mc__abs(sum.x) + mc__abs(sum.y)) < total)
        return mc__facing(contact->step);
    return mc__with_length((mc_point){sum.x * MC_ONE, sum.y * MC_ONE}, MC_ONE);
}
