/* The walk, jump and fall actor.
 *
 * An actor's position is the middle of its soles: at (x, y) it covers `width` columns from
 * x - width / 2, and the rows y - height to y - 1. */
#ifndef MASKCAST_ACTOR_H
#define MASKCAST_ACTOR_H

#include <maskcast/move.h>

MC_BEGIN_DECLS

/** The newest version of the movement rules. A version's trajectories never change, and 1 is the
 *  default. */
#define MC_RULES 2

enum {
    MC_STYLE_PLATFORMER = 0,
    MC_STYLE_CLASSIC = 1, /**< one downward ray; solid pixels are only floors */
    MC_STYLE_TOPDOWN = 2
};

/** In pixels and ticks. The fields are the keys of a level file's [actor] section. */
typedef struct mc_tuning {
    uint32_t size;
    int32_t rules;
    int32_t style;
    int32_t width, height;
    mc_fixed run_speed, acceleration, friction;
    mc_fixed gravity, max_fall;
    int32_t jump_height, spring_height;
    int32_t step_height;
    int32_t max_slope; /**< degrees */
    int32_t coyote_ticks, jump_buffer_ticks;
    int32_t corner_nudge;
    int32_t air_jumps;
    int32_t ledge_grab; /**< 0 or 1 */
} mc_tuning;

/** Sets the defaults: `mc_tuning_init(&tuning, sizeof tuning)`. */
MC_API void mc_tuning_init(mc_tuning *tuning, size_t size);

/** The further keys of [actor]. Any that differs from its default brings rules 2 with it. */
typedef struct mc_abilities {
    uint32_t size;
    mc_fixed fall_gravity, air_acceleration, air_friction; /**< 0 follows the key of mc_tuning */
    mc_fixed impulse_drag;
    /** 0 or 1: whether MC_LADDER, MC_WATER, MC_ICE and the belts act on the actor. */
    int32_t ladders, swimming, ice, belts;
    mc_fixed climb_speed;
    mc_fixed swim_speed, sink_speed, water_gravity;
    int32_t stroke_height;
    mc_fixed ice_grip, belt_speed;
    mc_fixed wall_slide_speed; /**< 0 is off */
    int32_t wall_jump_height;  /**< 0 is off */
    int32_t wall_jump_lock_ticks, wall_jump_same_side;
    int32_t dash_distance; /**< 0 is off */
    int32_t dash_ticks, dash_ways, dashes;
} mc_abilities;

MC_API void mc_abilities_init(mc_abilities *abilities, size_t size);

/** A checked tuning, ready for use by any number of actors. */
typedef struct mc_controller mc_controller;

/** NULL tuning is the defaults. A value out of range is refused with the name of its key. */
MC_API mc_status mc_controller_create(const mc_tuning *tuning, const mc_allocator *allocator,
                                      mc_controller **out, mc_error *error);
/** The same with abilities, which may be NULL too. */
MC_API mc_status mc_controller_create_with(const mc_tuning *tuning, const mc_abilities *abilities,
                                           const mc_allocator *allocator, mc_controller **out,
                                           mc_error *error);
MC_API void mc_controller_destroy(mc_controller *controller);
MC_API const mc_tuning *mc_controller_tuning(const mc_controller *controller);
/** Fills `abilities`, which mc_abilities_init has prepared. */
MC_API void mc_controller_abilities(const mc_controller *controller, mc_abilities *abilities);

#define MC_LEFT 0x01U
#define MC_RIGHT 0x02U
#define MC_UP 0x04U
#define MC_DOWN 0x08U
#define MC_JUMP 0x10U
#define MC_DASH 0x20U

/** What is held during one tick. Direction buttons add to the stick. */
typedef struct mc_input {
    uint32_t buttons;
    mc_fixed stick_x, stick_y; /**< from -MC_ONE (left, up) to MC_ONE */
    uint32_t reserved;         /**< 0 */
} mc_input;

/** Later releases may add modes. */
enum {
    MC_MODE_WALK = 0,
    MC_MODE_JUMP = 1,
    MC_MODE_FALL = 2,
    MC_MODE_HANG = 3,
    MC_MODE_DEAD = 4,
    MC_MODE_CLIMB = 5,
    MC_MODE_WALL_SLIDE = 6,
    MC_MODE_WALL_JUMP = 7, /**< while steering is locked */
    MC_MODE_DASH = 8,
    MC_MODE_SWIM = 9
};

/** The word for a mode, such as "walk" or "wall_slide"; NULL for any other value. */
MC_API const char *mc_mode_name(int32_t mode);

/** Plain data without padding: save and restore it by assignment. Read any field, and change it
 *  through the functions below. */
typedef struct mc_actor {
    int32_t x, y;
    mc_fixed speed_x, speed_y;
    mc_fixed remainder_x, remainder_y;
    int32_t ground; /**< what it stands on or hangs from, or MC_ID_NONE */
    uint8_t mode;
    int8_t facing; /**< -1 left, 1 right */
    uint8_t coyote, air_jumps, jump_buffer;
    uint8_t flags;           /**< the controller's own */
    int16_t slope;           /**< the controller's own */
    mc_fixed push_x, push_y; /**< what is left of impulses */
    uint8_t timer;           /**< the ticks that are left of a dash or a wall jump's lock */
    int8_t way_x, way_y;     /**< where those lead; in a wall slide, the side of the wall */
    uint8_t dashes;          /**< used since the last landing */
    int16_t last_wall;       /**< the side that it cannot jump from again, or 0 */
    int16_t belt_remainder;
    /** The controller's own: the gravity of a rise, or -1 for topdown. By it mc_actor_tick notices
     * a change of controller under rules 2. */
    mc_fixed last_gravity;
    uint32_t reserved[2];
} mc_actor;

/** Starts an actor afresh at (x, y): walking where it has ground, and otherwise falling. */
MC_API void mc_actor_place(mc_actor *actor, const mc_controller *controller, const mc_world *world,
                           int32_t x, int32_t y);

/** Advances an actor by one tick and returns the event flags. `events` may be NULL. */
MC_API uint32_t mc_actor_tick(mc_actor *actor, const mc_controller *controller,
                              const mc_world *world, mc_input input, mc_events *events);

/** Adds a speed that fades out, such as knock-back. The sum is held to 1024 pixels a tick. */
MC_API void mc_actor_impulse(mc_actor *actor, const mc_controller *controller, mc_fixed dx,
                             mc_fixed dy);

/** Sets the speed outright, for a move of the game's own. Sideways, what is past `run_speed` fades
 *  as an impulse does. A walker stays on the ground unless `speed_y` is upwards. */
MC_API void mc_actor_set_speed(mc_actor *actor, const mc_controller *controller, mc_fixed speed_x,
                               mc_fixed speed_y);

/** Readies an actor that has been ticked with `from` to be ticked with `to`, as for running or
 *  crouching. A rise keeps the height that it has left, and a change of style starts at rest.
 * False, with nothing changed, where the new box does not fit. */
MC_API bool mc_actor_change_controller(mc_actor *actor, const mc_controller *from,
                                       const mc_controller *to, const mc_world *world);

/** MC_SIDE_LEFT and MC_SIDE_RIGHT, for each side on which the actor touches a wall that it could
 *  slide down. Slopes and the map's edges are not walls. */
MC_API uint32_t mc_actor_walls(const mc_actor *actor, const mc_controller *controller,
                               const mc_world *world);

/** The pixels that an actor at (x, y) covers. */
MC_API mc_rect mc_controller_box(const mc_controller *controller, int32_t x, int32_t y);

/** Whether an idle actor would stay at (x, y), alive. For topdown, whether it fits there. */
MC_API bool mc_controller_can_stand(const mc_controller *controller, const mc_world *world,
                                    int32_t x, int32_t y);

/** A downward ray from the actor to its ground, for a debug view. */
typedef struct mc_actor_ray {
    mc_point from;
    int32_t length; /**< free pixels */
    int32_t id;     /**< what it ends on, or MC_ID_NONE */
    uint32_t reserved[4];
} mc_actor_ray;

/** Casts up to `capacity` rays, each at most `limit` long, and returns how many: for classic its
 *  one ray, and for a platformer the left, middle and right of its soles. */
MC_API int32_t mc_actor_rays(const mc_actor *actor, const mc_controller *controller,
                             const mc_world *world, int32_t limit, mc_actor_ray *rays,
                             int32_t capacity);

MC_END_DECLS

#endif
