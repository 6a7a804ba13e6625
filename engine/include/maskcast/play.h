/* A level in play. One tick function serves games, replays and the verifier. */
#ifndef MASKCAST_PLAY_H
#define MASKCAST_PLAY_H

#include <maskcast/level.h>

MC_BEGIN_DECLS

typedef struct mc_patrol {
    int32_t x, y; /**< the middle of its soles */
    mc_fixed remainder, fall_speed;
    int32_t facing;
    uint32_t reserved;
} mc_patrol;

/** Plain data without padding: rollback is an assignment. */
typedef struct mc_play {
    mc_actor actor;
    uint32_t tick;
    int32_t goal;       /**< the index of the goal that was touched, or -1 */
    int32_t safe_ticks; /**< while above 0, patrols do no harm */
    uint32_t reserved[13];
    uint32_t items[MC_MAX_ITEMS / 32]; /**< a bit for each one collected */
    mc_patrol patrols[MC_MAX_PATROLS];
} mc_play;

/** Sets `play` to tick 0, with the actor at the spawn. */
MC_API void mc_play_start(mc_play *play, const mc_level *level);
/** Starts the actor afresh at (x, y), also after a goal or death. Time and items are kept. */
MC_API void mc_play_place(mc_play *play, const mc_level *level, int32_t x, int32_t y);
/** Advances by one tick and returns the event flags. `events` may be NULL. Once the run is over,
 *  it changes nothing. */
MC_API uint32_t mc_play_tick(mc_play *play, const mc_level *level, mc_input input,
                             mc_events *events);
/** Whether the actor has touched a goal or died. */
MC_API bool mc_play_over(const mc_play *play);
MC_API bool mc_play_has_item(const mc_play *play, int32_t index);
/** The controller with what the collected items grant. It lasts as long as the level's own. */
MC_API const mc_controller *mc_play_controller(const mc_play *play, const mc_level *level);

/** Where an object is now. False for a collected item, an open door or no such object. */
MC_API bool mc_play_object_rect(const mc_play *play, const mc_level *level, int32_t kind,
                                int32_t index, mc_rect *rect);
/** Shows the platforms, doors and items of `play` to queries on the level's world, and to the
 *  game's own actors and bodies. Call it after each tick; it includes mc_world_begin_tick.
 *  mc_play_tick neither needs it nor is changed by it. */
MC_API void mc_play_pose_world(const mc_play *play, mc_level *level);

MC_END_DECLS

#endif
