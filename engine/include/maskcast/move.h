/* Moving a box through a world, and free bodies such as grenades and crates. */
#ifndef MASKCAST_MOVE_H
#define MASKCAST_MOVE_H

#include <maskcast/world.h>

MC_BEGIN_DECLS

#define MC_SIDE_LEFT 0x1U
#define MC_SIDE_RIGHT 0x2U
#define MC_SIDE_TOP 0x4U
#define MC_SIDE_BOTTOM 0x8U

typedef struct mc_move {
    mc_rect box;        /**< where the box ends */
    uint32_t sides;     /**< its sides that hit something */
    int32_t id_x, id_y; /**< what stopped each axis, or MC_ID_NONE */
    uint32_t touched;   /**< every category that the box overlapped on its way, or was stopped by */
    uint32_t buried;    /**< 1 when the box began inside something solid, and so did not move */
    uint32_t reserved[7];
} mc_move;

/** Moves `*box` by `dx` and then by `dy`, stopping flush against the categories in `blocking`, at
 *  any speed. MC_ONE_WAY among them holds from above only. Returns the sides that hit. `move` may
 *  be NULL. */
MC_API uint32_t mc_world_move(const mc_world *world, mc_rect *box, int32_t dx, int32_t dy,
                              uint32_t blocking, mc_move *move);
/** The same as a dry run, which only reports. */
MC_API uint32_t mc_world_try_move(const mc_world *world, mc_rect box, int32_t dx, int32_t dy,
                                  uint32_t blocking, mc_move *move);
/** mc_world_move as if the solid `ignored`, such as the box's own, were not there. */
MC_API uint32_t mc_world_move_ignoring(const mc_world *world, mc_rect *box, int32_t dx, int32_t dy,
                                       uint32_t blocking, int32_t ignored, mc_move *move);

/** What a tick reports. Later releases may add events. */
#define MC_EVENT_JUMPED 0x0001U
#define MC_EVENT_LANDED 0x0002U
#define MC_EVENT_HIT_WALL 0x0004U
#define MC_EVENT_HIT_CEILING 0x0008U
#define MC_EVENT_LEFT_GROUND 0x0010U /**< without a jump */
#define MC_EVENT_AIR_JUMPED 0x0020U  /**< comes with MC_EVENT_JUMPED */
#define MC_EVENT_SPRUNG 0x0040U
#define MC_EVENT_DROPPED 0x0080U /**< through a one-way platform, or from a ledge or a ladder */
#define MC_EVENT_GRABBED 0x0100U /**< a ledge or a ladder */
#define MC_EVENT_CLIMBED 0x0200U /**< from either onto the ground */
#define MC_EVENT_SLID 0x0400U    /**< down what is too steep to stand on */
#define MC_EVENT_PUSHED 0x0800U  /**< by a moving solid */
#define MC_EVENT_CRUSHED 0x1000U
#define MC_EVENT_FREED 0x2000U /**< was inside solid, and moved to the nearest free place */
#define MC_EVENT_STUCK 0x4000U /**< is inside solid, with no free place near */
#define MC_EVENT_DIED 0x8000U
#define MC_EVENT_GOAL 0x10000U
#define MC_EVENT_ITEM 0x20000U
#define MC_EVENT_DOOR 0x40000U
#define MC_EVENT_KNOCKED 0x80000U  /**< by a patrol */
#define MC_EVENT_BOUNCED 0x100000U /**< a free body */
#define MC_EVENT_RESTED 0x200000U  /**< a free body */
/** A free body is wholly past an edge of the map. Being above an open top does not count while
 *  gravity will bring it back. */
#define MC_EVENT_LEFT_MAP 0x400000U
#define MC_EVENT_WALL_JUMPED 0x800000U /**< comes with MC_EVENT_JUMPED */
#define MC_EVENT_WALL_SLID 0x1000000U  /**< has begun to slide down a wall */
#define MC_EVENT_DASHED 0x2000000U
#define MC_EVENT_ENTERED_WATER 0x4000000U
#define MC_EVENT_LEFT_WATER 0x8000000U
#define MC_EVENT_LINKED 0x10000000U  /**< has gone through a level's link */
#define MC_EVENT_WRAPPED 0x20000000U /**< from one side of the map to the other */
#define MC_EVENT_GRANTED 0x40000000U /**< comes with MC_EVENT_ITEM: the tuning has changed */

/** The word for one event bit, such as "hit_wall"; NULL for any other value. */
MC_API const char *mc_event_name(uint32_t event);

typedef struct mc_events {
    uint32_t flags;
    uint32_t touched;            /**< every category overlapped along the whole path */
    mc_fixed impact_speed;       /**< of a landing or a bounce */
    mc_fixed normal_x, normal_y; /**< of the ground, or of a bounce; zero in the air */
    int32_t ground;              /**< what it stands on or hangs from, or MC_ID_NONE */
    uint32_t ground_categories;
    /* A free body's hardest hit of the tick, to which `impact_speed` and the normal belong too. */
    int32_t hit_id;          /**< what it hit, or MC_ID_NONE */
    uint32_t hit_categories; /**< all that are at `hit_pixel` */
    mc_point hit_pixel;      /**< the pixel that it ran into, just outside its box at the time */
    uint32_t reserved[5];
} mc_events;

/** What a free body does when it hits something. */
enum {
    MC_RESPONSE_GO_BACK = 0,       /**< returns to where it was before the tick, and stops */
    MC_RESPONSE_SLIDE = 1,         /**< loses its speed along the axis that hit */
    MC_RESPONSE_BOUNCE_AXIS = 2,   /**< reverses the axis that hit */
    MC_RESPONSE_BOUNCE_NORMAL = 3, /**< is reflected about the surface normal */
    MC_RESPONSE_STOP = 4           /**< stops at the point of contact */
};

/** Shared by any number of bodies. Values out of range are clamped. */
typedef struct mc_body_options {
    uint32_t size;
    int32_t response;    /**< default MC_RESPONSE_BOUNCE_NORMAL */
    uint32_t blocking;   /**< default MC_SOLID | MC_ONE_WAY */
    mc_fixed gravity;    /**< default 0.3 */
    mc_fixed max_speed;  /**< on each axis, up to 1024; default 32 */
    mc_fixed bounce;     /**< the share of the speed into a surface that is kept; default 0.5 */
    mc_fixed friction;   /**< the share of the speed along a surface that is lost; default 0.2 */
    mc_fixed rest_speed; /**< on the ground and slower than this, it rests; default 0.75 */
    mc_fixed wind;       /**< a sideways pull, as gravity is a downward one; default 0 */
    mc_fixed drag;       /**< the share of the speed that is lost in each tick; default 0 */
} mc_body_options;

MC_API void mc_body_options_init(mc_body_options *options, size_t size);

/** Plain data. Start with all zeroes, then set `box` and the speed. */
typedef struct mc_body {
    mc_rect box;
    mc_fixed speed_x, speed_y;
    mc_fixed remainder_x, remainder_y;
    int32_t ground;   /**< what it lies on, or MC_ID_NONE */
    uint32_t resting; /**< 1 until it is given a speed, is pushed or loses its ground */
    int32_t ignored;  /**< a solid that it passes through: its own, or its thrower's */
    uint32_t reserved[5];
} mc_body;

/** Advances a body by one tick and returns the event flags. NULL options are the defaults, and
 *  `events` may be NULL. */
MC_API uint32_t mc_body_tick(mc_body *body, const mc_body_options *options, const mc_world *world,
                             mc_events *events);

MC_END_DECLS

#endif
