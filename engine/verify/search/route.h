/* From the search's nodes to replays. Each is played from the start as it is written, so what is
 * reported is what was checked, and the model is left at its end. */
#ifndef MC_ROUTE_H
#define MC_ROUTE_H

#include <maskcast/replay.h>

#include "verify/search/search.h"

/** The route of a target's witness, tidied for at most about `effort` states. `*out` is NULL unless
 *  it touches the target. */
mc_status mc__route_to_target(mc__search *search, int32_t target, int64_t effort, mc_replay **out);
/** `*out` is NULL unless the route ends in the node's state. */
mc_status mc__route_to_node(mc__search *search, int32_t node, mc_replay **out);

#endif
