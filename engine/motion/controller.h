/* What a controller holds. */
#ifndef MC_CONTROLLER_H
#define MC_CONTROLLER_H

#include "motion/ability.h"

#define MC_MAX_SPEED (1024 * MC_ONE)

struct mc__view;
#define MC_DECLINED UINT32_MAX
/** See fast/fast.h. */
typedef uint32_t mc__fast_tick(mc_actor *restrict actor, const mc_controller *controller,
                               const struct mc__view *view, const mc_input *input,
                               mc_events *events);

struct mc_controller {
    mc_tuning tuning;
    const mc__style *style;
    uint32_t abilities;
    uint32_t triggers;       /**< the categories of ground that set off a transition */
    uint32_t trigger_events; /**< and the events that tell of one */
    mc__fast_tick *fast_ticks[MC_MODE_FALL + 1]; /**< by mode; NULL where there is none */
    mc_fixed top_speed, max_fall;
    mc_fixed gain; /**< the acceleration; from run_speed on, enough for any change at once */
    mc_fixed jump_speed, cut_speed, spring_speed;
    /** Ground is too steep on a ledge at most `ledge_width` wide, where within `slope_look` pixels
     *  to either side it rises and drops by more than `steep` in all. */
    int32_t ledge_width, slope_look, steep;
    int32_t slope_far;    /**< ground this far up or down is a wall or a cliff, and not a slope */
    mc_point normals[64]; /**< see mc__normal */
    /** For each moment, in the order in which they are tried. NULL ends a list. */
    const mc__transition *transitions[MC_MOMENTS][MC_MAX_TRANSITIONS + 1];
    mc_allocator allocator;
};

static inline bool mc__can(const mc_controller *controller, uint32_t ability)
{
    return controller->abilities & ability;
}

/** The most whole pixels that a run or a slide goes sideways in a tick. */
static inline int32_t mc__longest_run(const mc_controller *controller)
{
    return controller->top_speed / MC_ONE + 1;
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

static inline mc_point mc__at(const mc_actor *actor)
{
    return (mc_point){actor->x, actor->y};
}

static inline bool mc__is_flying(const mc_actor *actor)
{
    return actor->mode == MC_MODE_JUMP || actor->mode == MC_MODE_FALL;
}

/** See MC_WHILE_HELD. */
static inline bool mc__is_held(const mc_actor *actor)
{
    return actor->mode != MC_MODE_WALK && !mc__is_flying(actor) && actor->mode != MC_MODE_DEAD;
}

#endif
