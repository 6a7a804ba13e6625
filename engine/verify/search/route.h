/* From the search's nodes to replays. Each is played from the start as it is written, so what is
 * reported is what was checked, and the model is left at its end. */
#ifndef MC_ROUTE_H
#define MC_ROUTE_H

#include <maskcast/replay.h>

#include "verify/search/search.h"

/** The route to `end`, tidied for at most about `effort` states. `*out` is NULL unless it touches
 *  `target` or, where that is -1, ends in the state of the node. */
mc_status mc__route_to(mc__search *search, const mc__witness *end, int32_t target, int64_t effort,
                       mc_replay **out);

#endif
