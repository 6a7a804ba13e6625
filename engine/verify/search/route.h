/* From the search's nodes to replays. */
#ifndef MC_ROUTE_H
#define MC_ROUTE_H

#include "verify/search/search.h"

/** Makes the replay of a node and then a macro, tidied. It is played from the start through the
 *  ordinary tick, and `*out` is NULL unless it then touches `target`, or for a target of -1 ends in
 *  the node's state. */
mc_status mc__route_make(mc__search *search, int32_t node, uint32_t macro, int32_t target,
                         mc_replay **out);

/** Plays a replay's inputs from the start, and for each open entry of `replays`, by target, makes a
 *  replay of those that touch it. */
mc_status mc__route_adopt(mc__task *task, const mc_replay *replay, mc_replay **replays);

#endif
