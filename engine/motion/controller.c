/* Turning a tuning into the figures that a tick uses. */
#include "motion/controller.h"

#include "base/arithmetic.h"
#include "base/rect.h"
#include "base/support.h"
#include "mask/kernels.h"
#include "motion/fast/fast.h"
#include "motion/tuning.h"

static const mc__ability *const controller_abilities[] = {&mc__springs, &mc__drop_through,
                                                          &mc__ledge_grab};

/* The least launch speed that rises `height` pixels. A faster launch by one unit rises further by
 * one unit for each tick of the rise, which is far less than a pixel: so the rise is exact. */
static mc_fixed controller_launch_speed(int32_t height, mc_fixed gravity)
{
    int64_t goal = (int64_t)height * MC_ONE, low = 0, high = goal;
    while (low < high) {
        int64_t speed = (low + high) / 2, ticks = (speed + gravity - 1) / gravity;
        if (ticks * speed - gravity * (ticks * (ticks - 1) / 2) >= goal)
            high = speed;
        else
            low = speed + 1;
    }
    return (mc_fixed)low;
}

/* `length` times the tangent, rounded up. */
static int32_t controller_rise(int32_t length, int32_t degrees)
{
    int64_t cosine = mc__max((int32_t)mc__sine(90 - degrees), 1);
    return (int32_t)((length * mc__sine(degrees) + cosine - 1) / cosine);
}

static void controller_measure_slopes(mc_controller *controller)
{
    int32_t limit = controller->tuning.max_slope;
    /* A gentle limit needs a longer look, and its slopes have wider ledges. */
    controller->slope_look = mc__clamp(controller_rise(3, 90 - limit), 4, 32);
    controller->ledge_width = mc__clamp(controller_rise(1, 90 - limit), 2, controller->slope_look);
    controller->steep = controller_rise(2 * controller->slope_look, limit);
    controller->slope_far = mc__min(controller->steep / 2 + 2, MC_SLOPE_MAX / 2);
    for (int64_t slope = -MC_SLOPE_MAX; slope <= MC_SLOPE_MAX; slope++) {
        const int64_t run = MC_SLOPE_RUN, scale = (int64_t)MC_ONE * MC_ONE;
        uint64_t squared = (uint64_t)((run * run + slope * slope) * scale);
        int64_t length = mc__max((int32_t)mc__square_root(squared), 1);
        controller->normals[slope & 63] =
            (mc_point){(mc_fixed)(slope * scale / length), (mc_fixed)(-run * scale / length)};
    }
}

static void controller_list_transitions(mc_controller *controller)
{
    int32_t counts[MC_MOMENTS] = {0};
    controller->abilities = controller->style->abilities;
    for (int32_t i = 0; i < MC_COUNT(controller_abilities); i++) {
        const mc__ability *ability = controller_abilities[i];
        if (ability->is_on && !ability->is_on(&controller->tuning))
            controller->abilities &= ~ability->bit;
        for (const mc__transition *row = ability->transitions; row->moment != MC_NEVER; row++) {
            /* An actor that is held when its tuning loses the ability can still get off. */
            if (!mc__can(controller, ability->bit) && row->moment != MC_WHILE_HELD)
                continue;
            controller->transitions[row->moment][counts[row->moment]++] = row;
            controller->triggers |= row->moment == MC_ON_TRIGGER ? row->ground : 0;
            controller->trigger_events |= row->moment == MC_ON_TRIGGER ? row->event : 0;
        }
    }
}

mc__reach mc__controller_reach(const mc_controller *controller, bool one_way)
{
    mc__reach reach = controller->style->reach(controller, one_way);
    for (int32_t i = 0; i < MC_COUNT(controller_abilities); i++)
        if (mc__can(controller, controller_abilities[i]->bit) && controller_abilities[i]->extend)
            controller_abilities[i]->extend(controller, &reach);
    return reach;
}

mc_status mc_controller_create(const mc_tuning *tuning, const mc_allocator *allocator,
                               mc_controller **out, mc_error *error)
{
    *out = NULL;
    mc_tuning own;
    mc_tuning_init(&own, sizeof own);
    if (tuning && tuning->size < offsetof(mc_tuning, ledge_grab) + sizeof own.ledge_grab)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "the tuning was not set up by mc_tuning_init");
    if (tuning)
        mc__copy_sized(&own, tuning);
    mc_status status = mc__tuning_check(&own, error);
    if (status != MC_OK)
        return status;
    mc_controller *controller = mc__allocate(allocator, 1, sizeof *controller);
    if (!controller)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    static const mc__style *const styles[] = {&mc__platformer, &mc__classic, &mc__topdown};
    controller->tuning = own;
    controller->style = styles[own.style];
    controller->gain = own.acceleration < own.run_speed ? own.acceleration : MC_MAX_SPEED;
    controller->top_speed = own.run_speed;
    /* In sixteenths, so that a fall at full speed repeats after at most 16 phases. */
    controller->max_fall = own.max_fall / (MC_ONE / 16) * (MC_ONE / 16);
    controller->jump_speed = controller_launch_speed(own.jump_height, own.gravity);
    controller->cut_speed = controller->jump_speed / 3;
    controller->spring_speed = controller_launch_speed(own.spring_height, own.gravity);
    controller_measure_slopes(controller);
    controller_list_transitions(controller);
    mc__choose_fast_ticks(controller, mc__fastest_kernels()->avx2);
    controller->allocator = mc__allocator(allocator);
    *out = controller;
    return MC_OK;
}

void mc_controller_destroy(mc_controller *controller)
{
    if (!controller)
        return;
    mc_allocator allocator = controller->allocator;
    mc__release(&allocator, controller);
}

const mc_tuning *mc_controller_tuning(const mc_controller *controller)
{
    return &controller->tuning;
}

mc_rect mc_controller_box(const mc_controller *controller, int32_t x, int32_t y)
{
    mc_rect box = mc__box_at((mc_point){0, 0}, controller->tuning.width, controller->tuning.height);
    box.x = mc__clamp((int64_t)box.x + x, INT32_MIN, INT32_MAX);
    box.y = mc__clamp((int64_t)box.y + y, INT32_MIN, INT32_MAX);
    return box;
}
