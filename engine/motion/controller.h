/* What a controller holds, and the table that makes a style. */
#ifndef MC_CONTROLLER_H
#define MC_CONTROLLER_H

#include <maskcast/actor.h>

typedef struct mc__probe mc__probe;

/** What the actor has under it after a contact move. */
typedef enum {
    MC_FOOTING_AIR,
    MC_FOOTING_GROUND,
    MC_FOOTING_SPRING,
    MC_FOOTING_BLOCKED /**< a step that was not taken */
} mc__footing;

/** A style of movement.
 *
 * The verifier's proofs rest on this table. Each contact move depends only on the position and its
 * arguments, and goes through the probe; it ends early once the probe has `ended`. The vertical
 * state is the automaton of phase.h. No tick goes further sideways than `top_speed` before the
 * vertical move. */
typedef struct mc__style {
    /** All of a tick but what moving solids do to the actor. Returns the event flags. */
    uint32_t (*tick)(mc_actor *actor, mc__probe *probe, mc_input input, mc_events *events);
    /** What becomes of a walker at the start of a tick. */
    mc__footing (*settle)(mc__probe *probe, mc_point *at);
    /** One pixel of walking, in a unit direction along one axis. */
    mc__footing (*step)(mc__probe *probe, mc_point *at, mc_point direction);
    /** Whether a walker stays at rest here; it may still be on a hazard or a spring. */
    bool (*stands)(mc__probe *probe, mc_point at);
    /** Bit i is set for each position (x, y + i) where it may stand, and where a fall may be
     *  stopped or turned aside. */
    uint32_t (*catches)(mc__probe *probe, int32_t x, int32_t y);

    /* The rest is NULL for a style without `flight`. */

    /** Falls by `distance`, which may be 0. */
    mc__footing (*fall)(mc__probe *probe, mc_point *at, int32_t distance);
    /** Leaves the one-way platform underfoot, if that is all there is. */
    bool (*drop_through)(mc__probe *probe, mc_point *at);
    /** Whether the actor can hang here facing `side`, and where it would climb to. */
    bool (*grab)(mc__probe *probe, mc_point at, int32_t side, mc_point *ledge);
    /** In the form of `catches`: at least the positions where `grab` holds for either side. */
    uint32_t (*grabs)(mc__probe *probe, int32_t x, int32_t y);
    /** How far the ground drops over MC_SLOPE_RUN pixels to the right. */
    int32_t (*slope)(mc__probe *probe, mc_point at);
    int32_t (*rays)(const mc_controller *controller, mc_point at, mc_point *starts);

    bool flight;         /**< gravity acts, and walking is sideways only */
    bool has_body;       /**< terrain and solids stop its box, and not just the walls */
    int32_t merge_shift; /**< the search merges walkers within squares 2^this pixels wide */
} mc__style;

extern const mc__style mc__platformer, mc__classic, mc__topdown;

#define MC_SLOPE_RUN 8
#define MC_SLOPE_MAX 30
#define MC_MAX_RAYS 3
#define MC_MAX_SPEED (1024 * MC_ONE)

/** Figures that plain_avx.c loads into every lane of a vector, which is quicker from memory. */
typedef struct mc__lanes {
    int32_t climb_rows;           /**< a bit for each row where a walker may come to stand */
    int32_t wall;                 /**< the least rise that is more than a step */
    int32_t hint_span, hint_rise; /**< 2 * hint - 1 and hint - 1 */
} mc__lanes;

struct mc_controller {
    mc_tuning tuning;
    const mc__style *style;
    mc_fixed top_speed, max_fall;
    mc_fixed gain; /**< the acceleration; from run_speed on, enough for any change at once */
    mc_fixed jump_speed, cut_speed, spring_speed;
    /** Ground is too steep on a ledge at most `ledge_width` wide, where within `reach` pixels to
     *  either side it rises and drops by more than `steep` in all. */
    int32_t ledge_width, reach, steep;
    /** Steep ground is blocked `hint` - 1 rows up on one side, and free `hint` rows down on the
     *  other. */
    int32_t hint;
    /** How far one step looks sideways, and up or down; the rows of a window with room for that. */
    int32_t calm_width, calm_height;
    uint32_t calm_rows;
    int32_t slope_far; /**< ground this far up or down is a wall or a cliff, and not a slope */
    bool plain;        /**< mc__plain_tick may be tried */
    bool in_lanes;     /**< and it may use AVX2 */
    mc__lanes lanes;
    mc_point normals[64]; /**< see mc__normal */
    mc_allocator allocator;
};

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

#endif
