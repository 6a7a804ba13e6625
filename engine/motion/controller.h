/* What a controller holds. */
#ifndef MC_CONTROLLER_H
#define MC_CONTROLLER_H

#include "motion/ability.h"

#define MC_MAX_SPEED (1024 * MC_ONE)
#define MC_MAX_RISE 8192 /**< pixels, of any launch */

struct mc__view;
#define MC_DECLINED UINT32_MAX
/** See fast/fast.h. */
typedef uint32_t mc__fast_tick(mc_actor *restrict actor, const mc_controller *controller,
                               const struct mc__view *view, const mc_input *input,
                               mc_events *events);

/** How the actor answers to steering. */
typedef struct mc__grip {
    mc_fixed top;
    mc_fixed gain; /**< the acceleration; from `top` on, enough for any change at once */
    mc_fixed friction;
} mc__grip;

typedef struct mc__gravity {
    mc_fixed rising, falling;
    mc_fixed max_fall; /**< in sixteenths, so that a fall at full speed repeats after 16 phases */
} mc__gravity;

struct mc_controller {
    mc_tuning tuning;
    const mc__style *style;
    uint32_t abilities;
    uint32_t triggers;       /**< the categories of ground that set off a transition */
    uint32_t trigger_events; /**< and the events that tell of one */
    mc__fast_tick *fast_ticks[MC_MODE_FALL + 1]; /**< by mode; NULL where there is none */
    mc_fixed top_speed;
    mc__grip on_ground, in_air;
    mc__gravity gravity;
    mc_fixed jump_speed, cut_speed, spring_speed;
    mc_fixed thrown_speed; /**< see mc__phase_is_thrown */
    mc_fixed ground_drag; /**< of an impulse; never less than by default, or a walker would skate */
    /** Ground is too steep on a ledge at most `ledge_width` wide, where within `slope_look` pixels
     *  to either side it rises and drops by more than `steep` in all. */
    int32_t ledge_width, slope_look, steep;
    int32_t slope_far;    /**< ground this far up or down is a wall or a cliff, and not a slope */
    mc_point normals[64]; /**< see mc__normal */
    /** For each moment, in the order in which they are tried. NULL ends a list. */
    const mc__transition *transitions[MC_MOMENTS][MC_MAX_TRANSITIONS + 1];
    uint32_t modes_with_turns; /**< a bit for each mode that a turn may leave */
    uint32_t surfaces;         /**< those of MC_WATER, MC_ICE and the belts that act */
    mc_abilities more;
    mc__grip on_ice, in_water;
    mc__gravity water_gravity;
    mc_fixed wall_jump_speed, slide_speed, stroke_speed;
    mc_allocator allocator;
};

/** Whether it follows rules 2, which correct those of version 1 in a few situations. */
static inline bool mc__is_corrected(const mc_controller *controller)
{
    return controller->tuning.rules >= 2;
}

/** How far a launch rises, in 65536ths of a pixel. */
int64_t mc__rise_of(int64_t speed, mc_fixed gravity);
/** The least launch speed that rises as far as `goal`, in the same unit. */
mc_fixed mc__speed_to_rise(int64_t goal, mc_fixed gravity);

static inline bool mc__can(const mc_controller *controller, uint32_t ability)
{
    return controller->abilities & ability;
}

/** The most whole pixels that a run or a slide goes sideways in a tick. */
static inline int32_t mc__longest_run(const mc_controller *controller)
{
    return controller->top_speed / MC_ONE + 1;
}

/** Of a held jump. */
static inline int32_t mc__rise_ticks(const mc_controller *controller)
{
    return mc__max(
        (controller->jump_speed + controller->gravity.rising - 1) / controller->gravity.rising, 1);
}

/** The reach of the style and of every ability together. */
mc__reach mc__controller_reach(const mc_controller *controller, bool one_way);

/** The ground's normal. Its length upwards is also the walking pace. */
static inline const mc_point *mc__normal(const mc_controller *controller, int32_t slope)
{
    return &controller->normals[slope & 63];
}

static inline void mc__report_slope(mc_events *events, const mc_controller *controller,
                                    int32_t slope)
{
    events->normal_x = mc__normal(controller, slope)->x;
    events->normal_y = mc__normal(controller, slope)->y;
}

/* mc_actor.flags */
#define MC_FLAG_CUTTABLE 0x1U  /**< letting go of the button ends this rise early */
#define MC_FLAG_JUMP_HELD 0x2U /**< in the last tick */
#define MC_FLAG_AT_WALL 0x4U   /**< the last sideways move was stopped */
#define MC_FLAG_DASH_HELD 0x8U
#define MC_FLAG_LEANED 0x10U   /**< up or down was held in the last tick, in a level with links */
#define MC_FLAG_LET_GO 0x20U   /**< it has jumped off a ladder, and does not take hold again yet */
#define MC_FLAG_PUSHED 0x40U   /**< by an impulse since the last tick */
#define MC_FLAG_DROPPING 0x80U /**< through a one-way platform that may be moving */

#define MC_MODE_BIT(mode) (1U << (mode))
#define MC_PLAIN_FLIGHT (MC_MODE_BIT(MC_MODE_JUMP) | MC_MODE_BIT(MC_MODE_FALL))
#define MC_WALL_FLIGHT (MC_MODE_BIT(MC_MODE_WALL_SLIDE) | MC_MODE_BIT(MC_MODE_WALL_JUMP))

static inline mc_point mc__at(const mc_actor *actor)
{
    return (mc_point){actor->x, actor->y};
}

/** Whether its vertical move is that of a phase, as it also is in water and on a wall. */
static inline bool mc__is_flying(const mc_actor *actor)
{
    return actor->mode == MC_MODE_JUMP || actor->mode == MC_MODE_FALL ||
           actor->mode > MC_MODE_CLIMB;
}

/** See MC_WHILE_HELD. */
static inline bool mc__is_held(const mc_actor *actor)
{
    return actor->mode == MC_MODE_HANG || actor->mode == MC_MODE_CLIMB;
}

static inline bool mc__transition_applies(const mc__transition *transition, const mc_actor *actor,
                                          const mc_controller *controller, mc_point way)
{
    return (!transition->from || transition->from >> (actor->mode & 31) & 1) &&
           (!transition->allowed || transition->allowed(actor, controller, way));
}

#endif
