/* The platformer style: a box that walks slopes, steps over bumps and slides off what is steep. */
#include "motion/side_view/tick.h"

/* How many more positions to `side` are level with a box at `at`, up to `limit`. If there are
 * fewer, `*rises` says whether the ground then goes up or down. */
static int32_t platformer_level_for(mc__probe *probe, mc_point at, int32_t side, int32_t limit,
                                    bool *rises)
{
    for (int32_t i = 0; i < limit; i++) {
        int32_t free = mc__probe_run(probe, at.x + side * (i + 1), at.y, 1, false, 2);
        if (free != 1) {
            *rises = free == 0;
            return i;
        }
    }
    return limit;
}

/* For a box that rests on solid: 0 if it can stand there, and otherwise the signed distance to the
 * end of the ledge that it slides off. A one-way platform holds it however steep the solid is.
 *
 *     ##           it slides where the ledge is narrow, the ground rises on one side of it and
 *     ####@        drops on the other, and the two together are more than `steep`
 *     ######
 *     ######   */
static int32_t platformer_slide(mc__probe *probe, mc_point at)
{
    const mc_controller *controller = probe->controller;
    int32_t widest = controller->ledge_width;
    bool right_rises = false, left_rises = false;
    int32_t right = platformer_level_for(probe, at, 1, widest, &right_rises);
    int32_t left = platformer_level_for(probe, at, -1, widest - right, &left_rises);
    if (left + right == widest || left_rises == right_rises)
        return 0;
    /* Neither side counts for much more than half, so that a cliff alone is not a slope. */
    int32_t downhill = right_rises ? -1 : 1, most = controller->steep / 2 + 1;
    int32_t below = at.x + downhill * controller->slope_look,
            above = at.x - downhill * controller->slope_look;
    int32_t drop =
        mc__probe_fits(probe, below, at.y) ? mc__probe_drop(probe, below, at.y, most) : 0;
    if (drop + mc__probe_depth(probe, above, at.y, most) <= controller->steep ||
        mc__probe_on_rim(probe, at))
        return 0;
    return downhill * ((right_rises ? left : right) + 1);
}

static bool platformer_stands(mc__probe *probe, mc_point at)
{
    int32_t free = mc__probe_run(probe, at.x, at.y, 1, false, 2);
    if (free == 1)
        return platformer_slide(probe, at) == 0;
    return free == 2 && mc__probe_on_rim(probe, at);
}

static mc__footing platformer_settle(mc__probe *probe, mc_point *at)
{
    return platformer_stands(probe, *at) ? mc__footing_on(probe, *at) : MC_FOOTING_AIR;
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

/* A walker goes up or down by at most `step_height` to enter the next column, and never up onto
 * ground that it would slide off. */
static mc__footing platformer_step(mc__probe *probe, mc_point *at, mc_point direction)
{
    int32_t step = probe->controller->tuning.step_height, x = at->x + direction.x;
    int32_t rise = mc__probe_depth(probe, x, at->y, step + 1), drop = 0;
    if (rise > 0 && (rise > step || mc__probe_headroom(probe, at->x, at->y, rise) < rise))
        return MC_FOOTING_BLOCKED;
    if (mc__probe_may_find_one_way(probe, (mc_point){x, at->y - step}, step))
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
        int32_t slide = platformer_slide(probe, to);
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
    return mc__footing_on(probe, to);
}

/* Bit i says whether a one-way surface passes through the soles at (x, y + i). One steeper than 45
 * degrees has rows without a rim, which only rules 2 count. */
static uint32_t platformer_one_way_surface(const mc__probe *probe, int32_t x, int32_t y)
{
    int32_t left = x - probe->width / 2;
    uint64_t rims = mc__view_rims(&probe->view, left, probe->width, y);
    if (rims && mc__is_corrected(probe->controller))
        rims |= (rims >> 1 | rims >> 2) &
                mc__view_rows(&probe->view, MC_ONE_WAY, left, probe->width, y);
    return (uint32_t)rims;
}

/* One-way platforms never block sideways, so a box that comes down on a slope may run its uphill
 * corner into it first. This is how deep that corner is, while the middle of the soles is still
 * over the slope; otherwise 0. */
static int32_t platformer_sunk_by(mc__probe *probe, mc_point at)
{
    bool meets = mc__probe_on_rim(probe, at) ||
                 (mc__is_corrected(probe->controller) && mc__probe_may_find_one_way(probe, at, 1) &&
                  platformer_one_way_surface(probe, at.x, at.y) & 1);
    if (!meets || !mc__probe_fits(probe, at.x, at.y + 1))
        return 0;
    const mc__view *view = &probe->view;
    int32_t width = probe->width, left = at.x - width / 2, top = at.y - 64;
    int32_t corner = mc__max(width / 2, mc__longest_run(probe->controller));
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

static mc__footing platformer_fall(mc__probe *probe, mc_point *at, int32_t distance)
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
        int32_t slide = mc__probe_fits(probe, at->x, at->y + 1) ? 0 : platformer_slide(probe, *at);
        if (slide == 0)
            return mc__footing_on(probe, *at);
        sideways -= mc__abs(slide);
        if (distance == 0 || (sliding && sideways < 0))
            return MC_FOOTING_AIR;
        probe->events |= MC_EVENT_SLID;
        mc__probe_go(probe, at, at->x + slide, at->y);
    }
}

static uint32_t platformer_catches(mc__probe *probe, int32_t x, int32_t y)
{
    uint32_t held =
        mc__probe_blocked_column(probe, x, y + 1) | platformer_one_way_surface(probe, x, y);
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

/* A face that leans back has its ledge some pixels further on. That is grabbed only by the hands,
 * since the actor slides down the face until they are level with it. */
static bool platformer_grab_leaning(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge)
{
    int32_t height = probe->height, step = probe->controller->tuning.step_height;
    int32_t drop = mc__probe_drop(probe, at.x, at.y, step + 1), rise = 0;
    if (mc__probe_fits(probe, at.x + side, at.y) ||
        (drop <= step && platformer_stands(probe, (mc_point){at.x, at.y + drop})))
        return false;
    for (int32_t arm = 1; arm <= mc__leaning_arm(probe->controller); arm++) {
        rise += mc__probe_depth(probe, at.x + side * arm, at.y - rise, height + 1 - rise);
        *ledge = (mc_point){at.x + side * arm, at.y - rise};
        if (rise > height)
            return false;
        /* The last pixels of a steep face can be stood on, but may not lead on to its top. */
        if (platformer_settle(probe, ledge) != MC_FOOTING_GROUND ||
            mc__probe_depth(probe, ledge->x + side, ledge->y, step + 1) > step)
            continue;
        bool clear = arm > 1 && 4 * rise >= 3 * height &&
                     mc__probe_headroom(probe, at.x, at.y, rise) == rise;
        for (int32_t x = at.x + side; clear && x != ledge->x; x += side)
            clear = mc__probe_fits(probe, x, ledge->y);
        return clear;
    }
    return false;
}

static bool platformer_grab_upright(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge)
{
    int32_t rise = mc__probe_depth(probe, at.x + side, at.y, probe->height + 1);
    *ledge = (mc_point){at.x + side, at.y - rise};
    /* With ground within a step below, the actor is about to land and has no need to hang. */
    return rise > 0 && rise <= probe->height &&
           mc__probe_headroom(probe, at.x, at.y, rise) == rise &&
           mc__probe_drop(probe, at.x, at.y, probe->controller->tuning.step_height + 1) >
               probe->controller->tuning.step_height &&
           platformer_settle(probe, ledge) == MC_FOOTING_GROUND;
}

static bool platformer_grab(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge)
{
    return platformer_grab_upright(probe, at, side, ledge) ||
           (mc__is_corrected(probe->controller) && platformer_grab_leaning(probe, at, side, ledge));
}

static uint32_t platformer_grabs(mc__probe *probe, int32_t x, int32_t y)
{
    return ~mc__probe_blocked_column(probe, x, y) &
           (mc__probe_blocked_column(probe, x - 1, y) | mc__probe_blocked_column(probe, x + 1, y));
}

/* How far below `y` the ground is at column `x`; `far` or `-far` where there is none so near. */
static int32_t platformer_ground_offset(mc__probe *probe, int32_t x, int32_t y, int32_t far,
                                        bool one_way)
{
    int32_t rise = mc__probe_depth(probe, x, y, far);
    if (rise > 0)
        return -rise;
    if (one_way)
        rise = mc__probe_headroom(probe, x, y, far - 1);
    return mc__probe_drop(probe, x, y - rise, far + rise) - rise;
}

static int32_t platformer_slope(mc__probe *probe, mc_point at)
{
    int32_t far = probe->controller->slope_far;
    bool one_way = mc__probe_fits(probe, at.x, at.y + 1);
    int32_t left = platformer_ground_offset(probe, at.x - MC_SLOPE_RUN / 2, at.y, far, one_way);
    int32_t right = platformer_ground_offset(probe, at.x + MC_SLOPE_RUN / 2, at.y, far, one_way);
    return mc__slope_between(left, right, far);
}

static mc__reach platformer_reach(const mc_controller *controller, bool one_way)
{
    const mc_tuning *tuning = &controller->tuning;
    /* Sideways: a step enters the next column, a slide goes to the end of a ledge, and the slope is
     * looked at from there. A nudge that looks to one side of a corner may end as far to the other.
     * Down or up: a step, and from there the half of `steep` that a slide looks at. */
    mc_point sight = {1 + controller->ledge_width + controller->slope_look +
                          2 * tuning->corner_nudge,
                      tuning->step_height + controller->steep / 2 + 2};
    /* platformer_sunk_by lifts a box by at most twice its `corner`, and by less than 63. */
    if (one_way)
        sight.y += mc__min(tuning->width + 2 * mc__longest_run(controller), 63);
    return mc__side_view_reach(controller, sight, tuning->step_height, controller->ledge_width);
}

const mc__style mc__platformer = {
    .tick = mc__side_view_tick,
    .settle = platformer_settle,
    .step = platformer_step,
    .stands = platformer_stands,
    .catches = platformer_catches,
    .reach = platformer_reach,
    .fall = platformer_fall,
    .sunk_by = platformer_sunk_by,
    .drop_through = platformer_drop_through,
    .grab = platformer_grab,
    .grabs = platformer_grabs,
    .slope = platformer_slope,
    .rays = {{-1, 0}, {0, 0}, {1, 0}},
    .ray_count = 3,
    .abilities = MC_ABILITY_FALL | MC_ABILITY_SPRINGS | MC_ABILITY_DROP_THROUGH |
                 MC_ABILITY_LEDGE_GRAB | MC_ABILITY_LADDERS | MC_ABILITY_WALL_SLIDE |
                 MC_ABILITY_WALL_JUMP | MC_COMMON_ABILITIES,
    .ways = 2,
    .merge_shift = 2,
    .has_body = true,
};
