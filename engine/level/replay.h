/* What the engine does with replays, beside the public calls. */
#ifndef MC_REPLAY_PRIVATE_H
#define MC_REPLAY_PRIVATE_H

#include <maskcast/replay.h>

/** A new replay of the inputs up to `end`, or up to the first step of another kind. */
mc_status mc__replay_copy_inputs(const mc_replay *replay, mc_replay_cursor end,
                                 const mc_allocator *allocator, mc_replay **out);

#endif
