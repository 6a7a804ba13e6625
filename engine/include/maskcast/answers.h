/* What a report says beyond its verdicts: where a level breaks, how hard it is, and whether it
 * plays as meant. All that these calls give belongs to the verifier. */
#ifndef MASKCAST_ANSWERS_H
#define MASKCAST_ANSWERS_H

#include <maskcast/verify.h>

MC_BEGIN_DECLS

/** The move that most nearly opens the way to something unreachable. */
typedef struct mc_break {
    /** Plays from the spawn to the move, and ends with the tick in which that comes nearest. */
    const mc_replay *replay;
    int32_t first_tick; /**< the ticks that it plays before the move */
    mc_point from, to;  /**< the actor's positions: where it sets off, and what it misses */
    int32_t shortfall;  /**< the pixels, sideways and up together, by which it misses */
    int32_t further;    /**< how many more breaks were seen on that way */
    uint32_t reserved[7];
} mc_break;

/** For an unreachable MC_OBJECT_GOAL or MC_OBJECT_ITEM. NULL where no such move was found, as for
 *  one that is walled in. Objects behind the same break share it. */
MC_API const mc_break *mc_report_break(const mc_report *report, int32_t kind, int32_t index);

/** In ticks. A window of this width stands for any wider one too. */
#define MC_WIDEST_WINDOW 16

/** The worst that comes of pressing or releasing just outside a window. */
enum {
    MC_MISS_RETRY = 0,
    MC_MISS_DEATH = 1,
    MC_MISS_TRAP = 2
};

/** "retry", "death" or "trap"; NULL for any other value. */
MC_API const char *mc_miss_name(int32_t miss);

/** A move from rest to rest, or to the goal. Between legs the actor only lines up. */
typedef struct mc_leg {
    int32_t first_tick, ticks; /**< its part of the goal's replay */
    /** Each of its timed changes of buttons may come in any of this many ticks. */
    int32_t window;
    int32_t miss;
    mc_point at; /**< where the actor leaves the ground, or else starts */
    uint32_t reserved[6];
} mc_leg;

typedef struct mc_timing {
    const mc_leg *tightest; /**< its window is the route's */
    int32_t leg_count;
    uint32_t reserved[7];
} mc_timing;

/** Of the most forgiving route that was found to a goal, which is then the goal's replay. NULL
 *  without MC_MEASURE_TIMING or `min_window`, and where the level is beyond the measure. */
MC_API const mc_timing *mc_report_timing(const mc_report *report, int32_t goal);
/** The leg `index`, from 0; NULL past the last. */
MC_API const mc_leg *mc_report_leg(const mc_report *report, int32_t goal, int32_t index);

/** The verdict on reaching a goal with an item. It may stay unknown unless the level requires
 *  `all-items`. */
MC_API int32_t mc_report_then_goal(const mc_report *report, int32_t item);
/** The result for a run that takes every item and then a goal; NULL unless the level requires
 *  `all-items`. Items that are meant to be unreachable are left out. */
MC_API const mc_result *mc_report_all_items(const mc_report *report);
/** The result for reaching a goal without one of the items that it `needs`; NULL where it needs
 *  none. Unreachable is what the level's author meant. */
MC_API const mc_result *mc_report_without_needs(const mc_report *report, int32_t goal);

/** Advice, shaped like findings. It never changes the outcome. */
MC_API int32_t mc_report_note_count(const mc_report *report);
MC_API const mc_finding *mc_report_note(const mc_report *report, int32_t index);
/** The replay that shows what a note says, or NULL. */
MC_API const mc_replay *mc_report_note_replay(const mc_report *report, int32_t index);

MC_END_DECLS

#endif
