/* The classic style: solid pixels are only floors, found by one ray down from the top middle. */
#include "motion/side_view/tick.h"

#define CLASSIC_FLOORS (MC_SOLID | MC_ONE_WAY)

/* The run of air under the top middle of an actor at `at`, up to `limit`. */
static int32_t classic_ray(const mc__probe *probe, mc_point at, int32_t limit)
{
    for (int32_t done = 0; done < limit; done += 64) {
        uint64_t rows =
            mc__view_rows(&probe->view, CLASSIC_FLOORS, at.x, 1, at.y - probe->height + done);
        if (rows)
            return mc__min(done + mc__lowest_bit(rows), limit);
    }
    return limit;
}

/* Places the actor on ground that is at most `below` under its soles, however far it is over them.
 * In a wall the ray has no length, so the actor goes up by its height. */
static mc__footing classic_snap(mc__probe *probe, mc_point *at, int32_t below)
{
    int32_t offset = classic_ray(probe, *at, probe->height + below + 1) - probe->height;
    if (offset > below)
        return MC_FOOTING_AIR;
    if (offset < 0)
        offset = -mc__probe_headroom(probe, at->x, at->y, -offset);
    mc_point to = {at->x, at->y + offset};
    mc__probe_go(probe, at, to.x, to.y);
    return mc__footing_on(probe, to);
}

static mc__footing classic_settle(mc__probe *probe, mc_point *at)
{
    return classic_snap(probe, at, probe->height);
}

static mc__footing classic_step(mc__probe *probe, mc_point *at, mc_point direction)
{
    return mc__probe_step(probe, at, direction) ? classic_settle(probe, at) : MC_FOOTING_BLOCKED;
}

static mc__footing classic_fall(mc__probe *probe, mc_point *at, int32_t distance)
{
    /* Ground within the actor's height lifts it; ground that it passes on the way holds it. */
    mc__footing footing = classic_snap(probe, at, distance);
    if (footing == MC_FOOTING_AIR)
        mc__probe_go(probe, at, at->x, at->y + distance);
    return footing;
}

static bool classic_stands(mc__probe *probe, mc_point at)
{
    return classic_ray(probe, at, probe->height + 1) == probe->height &&
           mc__probe_fits(probe, at.x, at.y);
}

/* Bit i says whether the ray from (x, y + i) meets ground down to the row under the soles. */
static uint32_t classic_catches(mc__probe *probe, int32_t x, int32_t y)
{
    mc__probe ray = {.view = probe->view, .width = 1, .height = probe->height + 1};
    return mc__probe_overlaps(&ray, CLASSIC_FLOORS, x, y + 1);
}

static int32_t classic_arm(const mc__probe *probe)
{
    return probe->width / 2 + 1;
}

/* The ray misses, but ground that it would have landed on is within arm's length. */
static bool classic_grab(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge)
{
    int32_t height = probe->height;
    if (classic_ray(probe, at, 2 * height + 1) <= 2 * height)
        return false;
    for (int32_t arm = 1; arm <= classic_arm(probe); arm++) {
        int32_t x = at.x + side * arm, ray = classic_ray(probe, (mc_point){x, at.y}, height);
        if (ray < height) {
            *ledge = (mc_point){x, at.y - height + ray};
            return classic_stands(probe, *ledge) &&
                   mc__footing_on(probe, *ledge) == MC_FOOTING_GROUND;
        }
    }
    return false;
}

static uint32_t classic_grabs(mc__probe *probe, int32_t x, int32_t y)
{
    mc__probe arms = {
        .view = probe->view, .width = 2 * classic_arm(probe) + 1, .height = probe->height};
    return mc__probe_overlaps(&arms, CLASSIC_FLOORS, x, y) & ~classic_catches(probe, x, y);
}

static int32_t classic_slope(mc__probe *probe, mc_point at)
{
    int32_t height = probe->height, far = mc__min(height, MC_SLOPE_MAX / 2);
    int32_t left = classic_ray(probe, (mc_point){at.x - MC_SLOPE_RUN / 2, at.y}, height + far);
    int32_t right = classic_ray(probe, (mc_point){at.x + MC_SLOPE_RUN / 2, at.y}, height + far);
    return mc__slope_between(left - height, right - height, far);
}

/* The ray is cast from as far aside as an arm and a pixel, and finds ground as far under the soles
 * as the actor is tall. A step goes to whatever it finds. */
static mc__reach classic_reach(const mc_controller *controller, bool one_way)
{
    (void)one_way;
    const mc_tuning *tuning = &controller->tuning;
    int32_t arm = tuning->width / 2 + 1;
    mc__reach reach = mc__side_view_reach(controller, (mc_point){arm + 1, tuning->height + 1},
                                          tuning->height, arm);
    reach.snap = tuning->height;
    return reach;
}

const mc__style mc__classic = {
    .tick = mc__side_view_tick,
    .settle = classic_settle,
    .step = classic_step,
    .stands = classic_stands,
    .catches = classic_catches,
    .reach = classic_reach,
    .fall = classic_fall,
    .grab = classic_grab,
    .grabs = classic_grabs,
    .slope = classic_slope,
    .rays = {{0, -1}},
    .ray_count = 1,
    .abilities = MC_ABILITY_FALL | MC_ABILITY_SPRINGS | MC_ABILITY_LEDGE_GRAB | MC_ABILITY_LADDERS |
                 MC_COMMON_ABILITIES,
    .ways = 2,
    .merge_shift = 2,
};
