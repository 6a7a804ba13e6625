/* Inertia's memory, and its speeds on the ground.
 *
 * A tick adds at most `gain` to a walker's speed v, and then moves it by v. So v * v grows by at
 * most 2 * gain with each pixel, and v * v / (2 * gain) is a run-up in pixels. */
#include "motion/surfaces.h"
#include "verify/bound/flood.h"

bool mc__inertia_open(mc__flood *flood, const uint8_t *tiles)
{
    mc__task *task = flood->task;
    const mc_controller *controller = flood->phases->controller;
    if (flood->phases->count == 0)
        return true;
    mc__inertia *inertia = flood->inertia =
        mc__allocate(&task->budget.allocator, 1, sizeof *inertia);
    task->budget.failed |= !inertia;
    if (!inertia)
        return false;
    if (!mc__speeds_list(&inertia->speeds, &controller->in_air)) {
        mc__inertia_close(flood);
        return true;
    }
    int64_t top = controller->top_speed;
    inertia->tiles = tiles;
    inertia->gain = mc__max(controller->on_ground.gain, controller->in_water.gain);
    inertia->full_run =
        mc__clamp(top * top / (2 * (int64_t)inertia->gain) / MC_ONE + 1, 1, UINT16_MAX);
    inertia->waiting = (mc__table){.budget = &task->budget, .mapped = true};
    inertia->first = mc__budget_take(&task->budget, flood->phases->count * (int64_t)8);
    inertia->last = inertia->first ? inertia->first + flood->phases->count : NULL;
    return inertia->first && mc__tile_map_open(&inertia->run_ups, task, sizeof(mc__run_up_tile)) &&
           mc__tile_map_open(&inertia->rows, task, sizeof(mc__row_tile)) &&
           mc__air_sets_open(&inertia->flown, task, flood->phases, flood->air.cells) &&
           mc__pool_open(&inertia->flights, &task->budget,
                         sizeof(mc__swept_flight) +
                             2 * sizeof(int16_t) * (size_t)inertia->speeds.count);
}

void mc__inertia_finish(mc__flood *flood)
{
    mc__inertia *inertia = flood->inertia;
    if (!inertia)
        return;
    for (int32_t tile = 0; tile < flood->task->tile_count; tile++)
        for (int32_t phase = 0; inertia->flown.slots.index[tile] && phase < flood->phases->real;
             phase++)
            mc__air_sets_add(&flood->air, phase, tile, mc__air_cells(&inertia->flown, tile, phase));
    mc__air_sets_close(&inertia->flown);
    mc__tile_map_close(&inertia->rows);
    mc__pool_close(&inertia->flights);
    mc__table_close(&inertia->waiting);
}

void mc__inertia_close(mc__flood *flood)
{
    mc__inertia *inertia = flood->inertia;
    if (!inertia)
        return;
    mc__air_sets_close(&inertia->flown);
    mc__tile_map_close(&inertia->rows);
    mc__tile_map_close(&inertia->run_ups);
    mc__pool_close(&inertia->flights);
    mc__table_close(&inertia->waiting);
    mc__budget_give(&flood->task->budget, inertia->first);
    mc__release(&flood->task->budget.allocator, inertia);
    flood->inertia = NULL;
}

/* On a belt, a walker can gather speed on the spot, and be carried off it at any. */
bool mc__inertia_walks(const mc__flood *flood, mc_point at)
{
    return flood->inertia && mc__inertia_flies(flood, at) &&
           mc__belt_side(mc__surfaces_at(mc__space_aim(flood->space, at), at)) == 0;
}

/* A tick that starts on a slope covers fewer pixels, and so gains more speed in each of them. */
static int32_t ground_slope_bonus(const mc__flood *flood, mc_point at)
{
    const mc_controller *controller = flood->phases->controller;
    int32_t slope = controller->style->slope(mc__space_aim(flood->space, at), at);
    int64_t pace = mc__max(-mc__normal(controller, slope)->y, 1);
    return (int32_t)(((mc__longest_run(controller) + 1) * (MC_ONE - pace) + pace - 1) / pace);
}

static int32_t ground_run_up(const mc__flood *flood, mc_point at, int32_t side)
{
    const mc__run_up_tile *tile =
        mc__tile_map_read(&flood->inertia->run_ups, mc__tile_of(flood->task, at));
    if (!mc__words_have(tile->slow, at))
        return flood->inertia->full_run;
    int64_t pixels = tile->pixels[at.x & (MC_TILE - 1)][at.y & (MC_TILE - 1)][side > 0];
    return mc__clamp(pixels + ground_slope_bonus(flood, at), 1, flood->inertia->full_run);
}

/* A tick's run and what a belt adds. */
static int32_t ground_most_steps(const mc__flood *flood)
{
    const mc_controller *controller = flood->phases->controller;
    mc_fixed belt = mc__can(controller, MC_ABILITY_BELTS) ? controller->more.belt_speed : 0;
    return (controller->top_speed + MC_ONE - 1) / MC_ONE + (belt + MC_ONE - 1) / MC_ONE;
}

int32_t mc__inertia_steps(const mc__flood *flood, mc_point at)
{
    const mc__run_up_tile *tile =
        flood->inertia ? mc__tile_map_read(&flood->inertia->run_ups, mc__tile_of(flood->task, at))
                       : NULL;
    return tile && mc__words_have(tile->slow, at)
               ? tile->steps[at.x & (MC_TILE - 1)][at.y & (MC_TILE - 1)] - 1
               : ground_most_steps(flood);
}

mc_fixed mc__inertia_speed(const mc__flood *flood, mc_point at, int32_t side)
{
    const mc__inertia *inertia = flood->inertia;
    int64_t pixels = ground_run_up(flood, at, side);
    return pixels == inertia->full_run
               ? inertia->speeds.top
               : (mc_fixed)mc__square_root((uint64_t)(pixels * MC_ONE * 2 * inertia->gain)) + 1;
}

/* The run-ups are for the far side of the pixel, were it level. */
static void ground_add(mc__flood *flood, mc_point at, int64_t left, int64_t right, int32_t steps)
{
    mc__inertia *inertia = flood->inertia;
    if (!mc__inertia_walks(flood, at)) {
        mc__flood_add_ground(flood, at);
        return;
    }
    int32_t index = mc__tile_of(flood->task, at);
    mc__run_up_tile *tile = mc__tile_map_write(&inertia->run_ups, index);
    uint16_t *pixels = tile->pixels[at.x & (MC_TILE - 1)][at.y & (MC_TILE - 1)];
    uint8_t *more_steps = &tile->steps[at.x & (MC_TILE - 1)][at.y & (MC_TILE - 1)];
    int32_t ways[2] = {mc__clamp(left, 1, inertia->full_run),
                       mc__clamp(right, 1, inertia->full_run)};
    if (mc__words_have(mc__flood_at(flood, index)->ground, at) &&
        (!mc__words_have(tile->slow, at) ||
         (ways[0] <= pixels[0] && ways[1] <= pixels[1] && steps < *more_steps)))
        return;
    mc__flood_add_ground(flood, at);
    mc__words_add(tile->slow, at);
    *more_steps = (uint8_t)mc__max(*more_steps, steps + 1);
    for (int32_t way = 0; way < 2; way++)
        pixels[way] = (uint16_t)mc__max(pixels[way], ways[way]);
}

void mc__inertia_land(mc__flood *flood, mc_point at, mc_fixed left, mc_fixed right)
{
    int64_t pixel = 2 * (int64_t)flood->inertia->gain * MC_ONE;
    ground_add(flood, at, ((int64_t)left * left + pixel - 1) / pixel + 1,
               ((int64_t)right * right + pixel - 1) / pixel + 1, -1);
}

/* Starts flights from all of a pixel, at the speeds of a walker at `from`. */
static void ground_launch(mc__flood *flood, int32_t phase, mc_point from, mc_point at)
{
    const mc__speeds *speeds = &flood->inertia->speeds;
    int32_t left = (at.x & (MC_TILE - 1)) * MC_PLACES_A_PIXEL;

    int32_t first = mc__speed_class(speeds, -mc__inertia_speed(flood, from, -1));
    int32_t last = mc__speed_class(speeds, mc__inertia_speed(flood, from, 1));
    int16_t *sweep = mc__inertia_sweep(flood, phase, at);
    for (int32_t index = first; index <= last; index++)
        mc__sweep_add(speeds, sweep, index, left, left + MC_PLACES_A_PIXEL - 1);
}

/* The tick that steps off has had its steering, and goes on for what is left of its travel. */
static void ground_step_off(mc__flood *flood, mc_point from, mc_point to, int32_t side)
{
    const mc__speeds *speeds = &flood->inertia->speeds;
    int32_t edge =
        (to.x & (MC_TILE - 1)) * MC_PLACES_A_PIXEL + (side < 0) * (MC_PLACES_A_PIXEL - 1);
    mc_fixed most = mc__inertia_speed(flood, from, side) + flood->inertia->gain;
    int16_t *sweep = mc__inertia_sweep(flood, flood->phases->stepped_off, to);
    for (int32_t index = mc__speed_class(speeds, side * most); index != speeds->rest;
         index -= side) {
        int32_t end = edge + side * (speeds->travel[side > 0][index] - 1);
        mc__sweep_add(speeds, sweep, index, mc__min(edge, end), mc__max(edge, end));
    }
}

void mc__inertia_walk(mc__flood *flood, mc_point from, mc_point to, int32_t side, bool grounded)
{
    if (grounded) {
        if (side == 0 && mc__same_point(from, to)) {
            ground_add(flood, to, 0, 0, ground_most_steps(flood));
            return;
        }
        int32_t more = side != 0;
        ground_add(flood, to, side > 0 ? 0 : ground_run_up(flood, from, -1) + more,
                   side < 0 ? 0 : ground_run_up(flood, from, 1) + more,
                   side ? mc__inertia_steps(flood, from) - 1 : ground_most_steps(flood));
    } else if (!mc__inertia_flies(flood, to)) {
        mc__flood_add_air(flood, side ? flood->phases->stepped_off : flood->phases->walk, to,
                          MC_ALL_CELLS);
    } else if (side) {
        ground_step_off(flood, from, to, side);
    } else {
        ground_launch(flood, flood->phases->walk, from, to);
    }
}

void mc__inertia_take_off(mc__flood *flood, mc_point at)
{
    ground_launch(flood, flood->phases->take_off, at, at);
}

void mc__inertia_arrive(mc__flood *flood, mc_point at, bool stands)
{
    const mc__speeds *speeds = &flood->inertia->speeds;
    int32_t middle = (at.x & (MC_TILE - 1)) * MC_PLACES_A_PIXEL + MC_PLACES_A_PIXEL / 2;
    if (stands)
        mc__inertia_land(flood, at, 0, 0);
    else
        mc__sweep_add(speeds, mc__inertia_sweep(flood, flood->phases->at_rest, at), speeds->rest,
                      middle - 1, middle);
}
