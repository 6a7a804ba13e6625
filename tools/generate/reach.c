#include "generate/reach.h"

#include "generate/shapes.h"
#include "program/text.h"

#include <maskcast/edit.h>

#include <stdlib.h>

#define LONGEST_TRIAL (60 * MC_TICKS_PER_SECOND)
#define EASIEST_SHARE 40
#define HARDEST_SHARE 94

int32_t reach_least_unit(const mc_tuning *tuning)
{
    return most(most(tuning->height, tuning->width * 3 / 2), 10);
}

/* Runs along the floor at y = 0 and jumps, again at each peak while it can. It notes the height, or
 * once that is known, the distances. */
static void try_jump(reach *r, const mc_controller *controller, const mc_world *world)
{
    int32_t known_height = r->height, run_up = mc_world_map_rect(world).w;
    mc_actor actor;
    mc_actor_place(&actor, controller, world, 0, 0);
    for (int32_t tick = 0; tick < LONGEST_TRIAL && actor.x + actor.speed_x / MC_ONE + 1 < run_up;
         tick++)
        mc_actor_tick(&actor, controller, world, (mc_input){.buttons = MC_RIGHT}, NULL);

    int32_t start = actor.x;
    bool held = false;
    for (int32_t tick = 0; tick < LONGEST_TRIAL && (tick < 2 || actor.y < 0); tick++) {
        held = !held || actor.speed_y < 0;
        mc_input input = {.buttons = MC_RIGHT | (held ? MC_JUMP : 0)};
        mc_actor_tick(&actor, controller, world, input, NULL);
        r->height = most(r->height, -actor.y);
        for (int32_t level = 0; known_height > 0 && level <= REACH_LEVELS; level++)
            if (-actor.y * REACH_LEVELS >= level * known_height)
                r->across[level] = actor.x - start;
    }
}

static void measure_jump(reach *r, const mc_controller *controller)
{
    mc_mask *floor;
    mc_world *world;
    mc_rect runway = {0, 0, 2 * reach_least_unit(&r->tuning), 1};
    need_allocated(mc_mask_create(runway.w, runway.h, NULL, &floor) == MC_OK);
    mc_mask_fill_rect(floor, runway, NULL);
    need_allocated(mc_world_create(floor, NULL, &world) == MC_OK);
    mc_world_set_edges(world, MC_EDGE_OPEN, MC_EDGE_OPEN, MC_EDGE_KILL);
    try_jump(r, controller, world);
    try_jump(r, controller, world);
    mc_world_destroy(world);
    mc_mask_destroy(floor);
}

void reach_measure(reach *r, const mc_controller *controller, int32_t largest_unit,
                   int32_t difficulty)
{
    *r = (reach){.tuning = *mc_controller_tuning(controller),
                 .share = blend(EASIEST_SHARE, HARDEST_SHARE, difficulty, 100)};
    mc_abilities_init(&r->abilities, sizeof r->abilities);
    mc_controller_abilities(controller, &r->abilities);
    int32_t smallest = reach_least_unit(&r->tuning);
    if (r->tuning.style == MC_STYLE_TOPDOWN) {
        r->unit = r->rise = within(smallest * 4 / 3, smallest, largest_unit);
        r->grade = 100;
        return;
    }
    measure_jump(r, controller);
    r->unit = within(most(r->height * 3 / 8, r->across[0] / 6), smallest, largest_unit);
    r->rise = most(least(r->height, 3 * r->unit) * r->share / 100, 1);
    /* In radians an angle is a little under its tangent. */
    r->grade = least(r->tuning.max_slope, 55) * 7 / 4;
    if (r->tuning.style != MC_STYLE_PLATFORMER)
        return;
    r->dash = least(r->abilities.dash_distance, 4 * r->unit) * r->share / 100;
    /* A wall jump crosses the shaft while it is still rising. */
    int32_t kick = r->abilities.wall_jump_height;
    if (kick >= r->tuning.height / 2)
        r->shaft =
            r->tuning.width + within(r->across[0] * least(kick, r->height) / most(3 * r->height, 1),
                                     4, r->unit * 5 / 4);
}

int32_t reach_gap(const reach *r, int32_t climb)
{
    int32_t level = least(abs(climb) * REACH_LEVELS / most(r->height, 1) + 1, REACH_LEVELS);
    int32_t gap = least(r->across[level], 6 * r->unit) * r->share / 100 + r->dash;
    /* The actor stands with any part of its soles, which gives it its own width for nothing. */
    return most(gap + r->tuning.width / 2, r->tuning.width + 4);
}

int32_t reach_dash_gap(const reach *r)
{
    int32_t late_start = (int32_t)((int64_t)r->tuning.coyote_ticks * r->tuning.run_speed / MC_ONE);
    return r->across[0] + late_start + r->tuning.width + r->dash / 2;
}
