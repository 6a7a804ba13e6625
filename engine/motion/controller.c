/* Turning a tuning into the figures that a tick uses. */
#include "motion/controller.h"

#include "base/arithmetic.h"
#include "base/rect.h"
#include "base/support.h"
#include "mask/kernels.h"
#include "motion/fast/fast.h"
#include "motion/tuning.h"

static const mc__ability *const controller_abilities[] = {
    &mc__springs, &mc__drop_through, &mc__ledge_grab, &mc__ladders, &mc__wall_jump,
    &mc__dash,    &mc__wall_slide,   &mc__swimming,   &mc__ice,     &mc__belts};

int64_t mc__rise_of(int64_t speed, mc_fixed gravity)
{
    int64_t ticks = (speed + gravity - 1) / gravity;
    return ticks * speed - gravity * (ticks * (ticks - 1) / 2);
}

mc_fixed mc__speed_to_rise(int64_t goal, mc_fixed gravity)
{
    int64_t low = 0, high = goal;
    while (low < high) {
        int64_t speed = (low + high) / 2;
        if (mc__rise_of(speed, gravity) >= goal)
            high = speed;
        else
            low = speed + 1;
    }
    return (mc_fixed)low;
}

/* It rises exactly `height`: a faster launch by one unit rises further by one unit for each tick of
 * the rise, which is far less than a pixel. */
static mc_fixed controller_launch(int32_t height, mc_fixed gravity)
{
    return mc__speed_to_rise((int64_t)height * MC_ONE, gravity);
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

/* False if a moment has more than it has room for, which no set of abilities may bring about. */
static bool controller_list_transitions(mc_controller *controller)
{
    int32_t counts[MC_MOMENTS] = {0};
    controller->abilities = controller->style->abilities;
    for (int32_t i = 0; i < MC_COUNT(controller_abilities); i++) {
        const mc__ability *ability = controller_abilities[i];
        if (ability->is_on && !ability->is_on(controller))
            controller->abilities &= ~ability->bit;
        bool on = mc__can(controller, ability->bit);
        controller->surfaces |= on ? ability->surfaces : 0;
        for (const mc__transition *row = ability->transitions; row->moment != MC_NEVER; row++) {
            /* An actor that is in an ability's mode when its tuning loses that can still get out.
             */
            if (!on && !(row->from && row->from == ability->mode))
                continue;
            if (counts[row->moment] == MC_MAX_TRANSITIONS)
                return false;
            controller->transitions[row->moment][counts[row->moment]++] = row;
            controller->triggers |= row->moment == MC_ON_TRIGGER ? row->ground : 0;
            controller->trigger_events |= row->moment == MC_ON_TRIGGER ? row->event : 0;
            controller->modes_with_turns |= mc__is_turn(row->moment) ? row->from : 0;
        }
    }
    return true;
}

static mc__grip controller_grip(mc_fixed top, mc_fixed acceleration, mc_fixed friction)
{
    return (mc__grip){top, acceleration < top ? acceleration : MC_MAX_SPEED, friction};
}

static mc_fixed controller_or(mc_fixed own, mc_fixed twin)
{
    return own ? own : twin;
}

static mc_fixed controller_sixteenths(mc_fixed speed)
{
    return mc__max(speed / (MC_ONE / 16), 1) * (MC_ONE / 16);
}

static mc_fixed controller_on_ice(const mc_controller *controller, mc_fixed rate)
{
    return mc__max(mc__times(mc__min(rate, controller->top_speed), controller->more.ice_grip), 2);
}

static void controller_work_out_speeds(mc_controller *controller)
{
    const mc_tuning *basic = &controller->tuning;
    const mc_abilities *more = &controller->more;
    mc_fixed top = controller->top_speed = basic->run_speed, gravity = basic->gravity;
    controller->on_ground = controller_grip(top, basic->acceleration, basic->friction);
    controller->in_air =
        controller_grip(top, controller_or(more->air_acceleration, basic->acceleration),
                        controller_or(more->air_friction, basic->friction));
    controller->on_ice = controller_grip(top, controller_on_ice(controller, basic->acceleration),
                                         controller_on_ice(controller, basic->friction));
    controller->in_water =
        controller_grip(mc__min(more->swim_speed, top), basic->acceleration, basic->friction);
    controller->gravity = (mc__gravity){gravity, controller_or(more->fall_gravity, gravity),
                                        controller_sixteenths(basic->max_fall)};
    controller->water_gravity = (mc__gravity){more->water_gravity, more->water_gravity,
                                              controller_sixteenths(more->sink_speed)};
    controller->ground_drag = mc__max(more->impulse_drag, MC_ONE / 8);
    controller->jump_speed = controller_launch(basic->jump_height, gravity);
    controller->cut_speed = controller->jump_speed / 3;
    controller->thrown_speed = mc__is_corrected(controller) ? controller->cut_speed : INT32_MAX;
    controller->spring_speed = controller_launch(basic->spring_height, gravity);
    controller->wall_jump_speed = controller_launch(more->wall_jump_height, gravity);
    controller->stroke_speed = controller_launch(more->stroke_height, more->water_gravity);
    controller->slide_speed = controller_sixteenths(more->wall_slide_speed);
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
    return mc_controller_create_with(tuning, NULL, allocator, out, error);
}

mc_status mc_controller_create_with(const mc_tuning *tuning, const mc_abilities *abilities,
                                    const mc_allocator *allocator, mc_controller **out,
                                    mc_error *error)
{
    *out = NULL;
    mc__tuning own = mc__default_tuning();
    if (tuning && tuning->size < sizeof *tuning)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "the tuning was not set up by mc_tuning_init");
    if (abilities && abilities->size < offsetof(mc_abilities, dashes) + sizeof abilities->dashes)
        return MC_FAIL(error, MC_ERROR_ARGUMENT,
                       "the abilities were not set up by mc_abilities_init");
    if (tuning)
        mc__copy_sized(&own.basic, tuning);
    if (abilities)
        mc__copy_sized(&own.more, abilities);
    mc_status status = mc__tuning_check(own, error);
    if (status != MC_OK)
        return status;
    mc_controller *controller = mc__allocate(allocator, 1, sizeof *controller);
    if (!controller)
        return MC_FAIL(error, MC_ERROR_MEMORY, "out of memory");
    static const mc__style *const styles[] = {&mc__platformer, &mc__classic, &mc__topdown};
    controller->tuning = own.basic;
    controller->more = own.more;
    if (mc__has_abilities(&own.more))
        controller->tuning.rules = mc__max(own.basic.rules, 2);
    controller->style = styles[own.basic.style];
    controller_work_out_speeds(controller);
    controller_measure_slopes(controller);
    if (!controller_list_transitions(controller)) {
        mc__release(allocator, controller);
        return MC_FAIL(error, MC_ERROR_LIMIT, "the abilities have too many transitions");
    }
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

void mc_controller_abilities(const mc_controller *controller, mc_abilities *abilities)
{
    mc__copy_sized(abilities, &controller->more);
}

mc_rect mc_controller_box(const mc_controller *controller, int32_t x, int32_t y)
{
    mc_rect box = mc__box_at((mc_point){0, 0}, controller->tuning.width, controller->tuning.height);
    box.x = mc__clamp((int64_t)box.x + x, INT32_MIN, INT32_MAX);
    box.y = mc__clamp((int64_t)box.y + y, INT32_MIN, INT32_MAX);
    return box;
}
