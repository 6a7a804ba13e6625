/* The platformer style: a box that walks slopes, steps over bumps and slides off what is steep. */
#include "motion/probe/columns.h"
#include "motion/side_view/tick.h"
#include "motion/styles/slide.h"

typedef struct platformer_place {
    mc__probe *probe;
    mc_point at;
} platformer_place;

static inline int32_t platformer_run(const void *place, int32_t dx, int32_t down, bool blocked,
                                     int32_t limit)
{
    const platformer_place *p = place;
    return mc__probe_run(p->probe, p->at.x + dx, p->at.y, down, blocked, limit);
}

static inline int32_t platformer_drop(const void *place, int32_t dx, int32_t limit)
{
    const platformer_place *p = place;
    int32_t x = p->at.x + dx;
    return mc__probe_fits(p->probe, x, p->at.y) ? mc__probe_drop(p->probe, x, p->at.y, limit) : 0;
}

/* See mc__slide. A one-way platform holds a box however steep the solid under it is. */
static MC_ALWAYS_INLINE int32_t platformer_slide(mc__probe *probe, mc_point at, int32_t first)
{
    mc__lie lie = {platformer_run, platformer_drop, &(platformer_place){probe, at}};
    int32_t slide = mc__slide(probe->controller, lie, first);
    return slide == 0 || mc__probe_on_rim(probe, at) ? 0 : slide;
}

static mc__footing platformer_footing(const mc__probe *probe, mc_point at)
{
    return mc__footing_on(probe, at, (mc_rect){at.x - probe->width / 2, at.y, probe->width, 1});
}

static bool platformer_stands(mc__probe *probe, mc_point at)
{
    int32_t free = mc__probe_run(probe, at.x, at.y, 1, false, 2);
    if (free == 1)
        return platformer_slide(probe, at, 1) == 0;
    return free == 2 && mc__probe_on_rim(probe, at);
}

static MC_NEVER_INLINE mc__footing platformer_settle_anywhere(mc__probe *probe, mc_point at)
{
    return platformer_stands(probe, at) ? platformer_footing(probe, at) : MC_FOOTING_AIR;
}

static inline mc__footing platformer_settle(mc__probe *probe, mc_point *at)
{
    if (mc__probe_is_calm(probe, *at)) {
        const uint32_t *here = probe->columns + (at->x - probe->corner.x);
        int32_t row = at->y - probe->corner.y;
        if ((*here >> row & 3) == 2 && !mc__column_may_slide(probe->controller, here, row))
            return MC_FOOTING_GROUND;
    }
    return platformer_settle_anywhere(probe, *at);
}

/* How far a walker that has risen by `rise` to enter the column `x` goes on up, to the highest
 * one-way ledge within a step. With `fresh`, rows that the box is inside already do not count, so
 * that it passes under a ramp from behind. */
static int32_t platformer_one_way_rise(mc__probe *probe, mc_point at, int32_t x, int32_t rise,
                                       bool fresh)
{
    int32_t room = mc__probe_headroom(probe, at.x, at.y, probe->controller->tuning.step_height);
    room = mc__min(room, rise + mc__probe_headroom(probe, x, at.y - rise, room - rise));
    for (; room > rise; room -= MC_WINDOW) {
        uint64_t ledges = mc__probe_ledges(probe, x, at.y - room) & mc__low_bits(room - rise);
        if (ledges && fresh)
            ledges &= ~mc__view_rows(&probe->view, MC_ONE_WAY, at.x - probe->width / 2,
                                     probe->width, at.y - room);
        if (ledges)
            return room - mc__lowest_bit(ledges);
    }
    return rise;
}

static MC_NEVER_INLINE mc__footing platformer_step_anywhere(mc__probe *probe, mc_point *at,
                                                            mc_point direction)
{
    int32_t step = probe->controller->tuning.step_height, x = at->x + direction.x;
    int32_t rise = mc__probe_run(probe, x, at->y, -1, true, step + 1), drop = 0;
    if (rise > 0 && (rise > step || mc__probe_headroom(probe, at->x, at->y, rise) < rise))
        return MC_FOOTING_BLOCKED;
    if (mc__probe_may_find(probe, probe->one_way, (mc_point){x, at->y - step}, step))
        rise = platformer_one_way_rise(probe, *at, x, rise, true);
    if (rise == 0 && !mc__probe_on_rim(probe, (mc_point){x, at->y}))
        drop = mc__probe_drop(probe, x, at->y, step + 1);
    /* A ramp that ends under a platform leads onto it. */
    if (drop > step && mc__probe_on_rim(probe, *at)) {
        rise = platformer_one_way_rise(probe, *at, x, 0, false);
        drop = rise > 0 ? 0 : drop;
    }
    mc_point to = {x, at->y - rise + drop};
    bool holds = drop <= step;
    if (holds && !mc__probe_fits(probe, to.x, to.y + 1)) {
        int32_t slide = platformer_slide(probe, to, direction.x);
        if (slide * direction.x < 0 || (slide != 0 && rise > 0))
            return MC_FOOTING_BLOCKED;
        holds = slide == 0;
    }
    if (rise > 0)
        mc__probe_go(probe, at, at->x, to.y);
    mc__probe_go(probe, at, x, at->y);
    if (!holds)
        return MC_FOOTING_AIR;
    if (drop > 0)
        mc__probe_go(probe, at, x, to.y);
    return platformer_footing(probe, to);
}

/* The same result without a branch on the lie of the land, for a step onto ground. */
static inline mc__footing platformer_step(mc__probe *probe, mc_point *at, mc_point direction)
{
    if (mc__probe_is_calm(probe, *at)) {
        const uint32_t *here = probe->columns + (at->x - probe->corner.x);
        int32_t row = at->y - probe->corner.y, step = probe->controller->tuning.step_height;
        int32_t offset = mc__column_ground(here[direction.x], row);
        if (mc__abs(offset) <= step && mc__column_has_headroom(*here, row, row + offset) &&
            !mc__column_may_slide(probe->controller, here + direction.x, row + offset)) {
            *at = (mc_point){at->x + direction.x, at->y + offset};
            return MC_FOOTING_GROUND;
        }
    }
    return platformer_step_anywhere(probe, at, direction);
}

/* One-way platforms never block sideways, so a box that comes down on a slope may run its uphill
 * corner into it first. This is how deep that corner is, while the middle of the soles is still
 * over the slope; otherwise 0. */
static int32_t platformer_sunk_by(mc__probe *probe, mc_point at)
{
    if (!mc__probe_on_rim(probe, at) || !mc__probe_fits(probe, at.x, at.y + 1))
        return 0;
    const mc__view *view = &probe->view;
    int32_t width = probe->width, left = at.x - width / 2, top = at.y - 64;
    int32_t corner = mc__max(width / 2, probe->controller->top_speed / MC_ONE + 1);
    int32_t rest = mc__max(width - corner, 1);
    int32_t depth = 63 - mc__highest_bit(~mc__view_rows(view, MC_ONE_WAY, left, width, top) | 1);
    if (depth == 0 || depth == 63 || depth > 2 * (width - rest))
        return 0;
    uint64_t sunk = ~mc__low_bits(64 - depth);
    if (mc__view_rows(view, MC_ONE_WAY, left, rest, top) & sunk &&
        mc__view_rows(view, MC_ONE_WAY, left + width - rest, rest, top) & sunk)
        return 0;
    return mc__probe_headroom(probe, at.x, at.y, depth) == depth ? depth : 0;
}

static MC_NEVER_INLINE mc__footing platformer_fall_anywhere(mc__probe *probe, mc_point *at,
                                                            int32_t distance)
{
    int32_t sunk = platformer_sunk_by(probe, *at);
    if (sunk > 0)
        mc__probe_go(probe, at, at->x, at->y - sunk);
    /* A slide is no faster sideways than a run, except that it always clears one ledge. */
    int32_t sideways = probe->controller->top_speed / MC_ONE;
    for (bool sliding = false;; sliding = true) {
        int32_t drop = mc__probe_drop(probe, at->x, at->y, distance + 1);
        mc__probe_go(probe, at, at->x, at->y + mc__min(drop, distance));
        if (drop > distance || probe->ended)
            return MC_FOOTING_AIR;
        distance -= drop;
        int32_t slide =
            mc__probe_fits(probe, at->x, at->y + 1) ? 0 : platformer_slide(probe, *at, 1);
        if (slide == 0)
            return platformer_footing(probe, *at);
        sideways -= mc__abs(slide);
        if (distance == 0 || (sliding && sideways < 0))
            return MC_FOOTING_AIR;
        probe->events |= MC_EVENT_SLID;
        mc__probe_go(probe, at, at->x + slide, at->y);
    }
}

static inline mc__footing platformer_fall(mc__probe *probe, mc_point *at, int32_t distance)
{
    if (!mc__probe_is_clear_along(probe, *at, 0, distance + 2))
        return platformer_fall_anywhere(probe, at, distance);
    at->y += distance;
    return MC_FOOTING_AIR;
}

static uint32_t platformer_catches(mc__probe *probe, int32_t x, int32_t y)
{
    uint32_t held = mc__probe_blocked_column(probe, x, y + 1) |
                    (uint32_t)mc__view_rims(&probe->view, x - probe->width / 2, probe->width, y);
    return held ? held & ~mc__probe_blocked_column(probe, x, y) : 0;
}

static bool platformer_drop_through(mc__probe *probe, mc_point *at)
{
    if (!mc__probe_fits(probe, at->x, at->y + 1))
        return false;
    /* A slope holds for several rows. */
    do
        mc__probe_go(probe, at, at->x, at->y + 1);
    while (!probe->ended && mc__probe_fits(probe, at->x, at->y + 1) &&
           (mc__probe_ledges(probe, at->x, at->y) & 1 || platformer_sunk_by(probe, *at) > 0));
    return true;
}

static bool platformer_grab(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge)
{
    int32_t rise = mc__probe_run(probe, at.x + side, at.y, -1, true, probe->height + 1);
    *ledge = (mc_point){at.x + side, at.y - rise};
    /* The wall goes on below the soles, or this is a slope or a step that it is about to land at.
     */
    return rise > 0 && rise <= probe->height &&
           mc__probe_headroom(probe, at.x, at.y, rise) == rise &&
           mc__probe_drop(probe, at.x, at.y, probe->controller->tuning.step_height + 1) >
               probe->controller->tuning.step_height &&
           platformer_settle(probe, ledge) == MC_FOOTING_GROUND;
}

static uint32_t platformer_grabs(mc__probe *probe, int32_t x, int32_t y)
{
    return ~mc__probe_blocked_column(probe, x, y) &
           (mc__probe_blocked_column(probe, x - 1, y) | mc__probe_blocked_column(probe, x + 1, y));
}

/* How far below `y` the ground is at column `x`; `far` or `-far` where there is none so near. */
static MC_ALWAYS_INLINE int32_t platformer_ground_offset(mc__probe *probe, int32_t x, int32_t y,
                                                         int32_t far, bool one_way)
{
    int32_t rise = mc__probe_run(probe, x, y, -1, true, far);
    if (rise > 0)
        return -rise;
    if (one_way)
        rise = mc__probe_headroom(probe, x, y, far - 1);
    return mc__probe_drop(probe, x, y - rise, far + rise) - rise;
}

static int32_t platformer_slope(mc__probe *probe, mc_point at)
{
    int32_t far = probe->controller->slope_far;
    int32_t column = at.x - probe->corner.x, row = at.y - probe->corner.y;
    if (probe->calm && !probe->one_way && row >= far && row + far < MC_WINDOW &&
        (uint32_t)(column - MC_FIRST_KNOWN - MC_SLOPE_RUN / 2) < MC_BOX_COLUMNS - MC_SLOPE_RUN)
        return mc__column_slope(probe->controller, probe->columns + column, row);
    bool one_way = mc__probe_fits(probe, at.x, at.y + 1);
    int32_t left = platformer_ground_offset(probe, at.x - MC_SLOPE_RUN / 2, at.y, far, one_way);
    int32_t right = platformer_ground_offset(probe, at.x + MC_SLOPE_RUN / 2, at.y, far, one_way);
    return mc__slope_between(left, right, far);
}

static int32_t platformer_rays(const mc_controller *controller, mc_point at, mc_point *starts)
{
    mc_rect box = mc_controller_box(controller, at.x, at.y);
    starts[0] = (mc_point){box.x, at.y};
    starts[1] = at;
    starts[2] = (mc_point){box.x + box.w - 1, at.y};
    return 3;
}

static uint32_t platformer_tick(mc_actor *actor, mc__probe *probe, mc_input input,
                                mc_events *events)
{
    return mc__flight_tick(&mc__platformer, actor, probe, input, events);
}

const mc__style mc__platformer = {
    .tick = platformer_tick,
    .settle = platformer_settle,
    .step = platformer_step,
    .stands = platformer_stands,
    .catches = platformer_catches,
    .fall = platformer_fall,
    .drop_through = platformer_drop_through,
    .grab = platformer_grab,
    .grabs = platformer_grabs,
    .slope = platformer_slope,
    .rays = platformer_rays,
    .flight = true,
    .merge_shift = 2,
    .has_body = true,
};
