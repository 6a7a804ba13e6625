/* What an actor can do, measured by playing it, and the sizes of a level that follow. */
#ifndef GENERATE_REACH_H
#define GENERATE_REACH_H

#include <maskcast/actor.h>

#define REACH_LEVELS 32

typedef struct reach {
    mc_tuning tuning;
    mc_abilities abilities;
    int32_t height; /**< of the highest jump, air jumps included */
    /** How far a running jump gets before it sinks under each share of that height. */
    int32_t across[REACH_LEVELS + 1];

    int32_t unit;  /**< the scale of the scenery: the actor's size, or more for a great jumper */
    int32_t share; /**< how many percent of the actor's limits a level asks for */
    int32_t rise;  /**< the highest jump that it asks for */
    int32_t grade; /**< a slope that is safe to walk, as its rise in 100 */
    int32_t dash;  /**< what a dash adds to the gaps that it asks for */
    int32_t shaft; /**< the room between two walls that are climbed by wall jumps; 0 for none */
} reach;

/** `largest_unit` is what the map has room for, and `difficulty` runs from 0 to 100. */
void reach_measure(reach *r, const mc_controller *controller, int32_t largest_unit,
                   int32_t difficulty);
/** The smallest unit that leaves the actor room. */
int32_t reach_least_unit(const mc_tuning *tuning);
/** The gap to ask for between ledges that are `climb` apart in height. It can be jumped both
 *  ways. */
int32_t reach_gap(const reach *r, int32_t climb);
/** A level gap that no jump clears without a dash. */
int32_t reach_dash_gap(const reach *r);

#endif
