/* Saving and comparing a level in play, dug terrain included. */
#ifndef MASKCAST_SNAPSHOT_H
#define MASKCAST_SNAPSHOT_H

#include <maskcast/play.h>

MC_BEGIN_DECLS

/** A hash of the play state and the terrain that is the same on every platform. */
MC_API uint64_t mc_play_hash(const mc_play *play, const mc_level *level);

/** Writes a snapshot: versioned, little-endian and checksummed. `*size` gets its length, also with
 *  MC_ERROR_CAPACITY, so NULL and 0 ask for the length. */
MC_API mc_status mc_snapshot_encode(const mc_play *play, const mc_level *level, void *bytes,
                                    size_t capacity, size_t *size);
/** Restores `play` and the level's terrain. Bad bytes, or those of another level, change
 *  nothing. */
MC_API mc_status mc_snapshot_decode(mc_play *play, mc_level *level, const void *bytes, size_t size,
                                    mc_error *error);

MC_END_DECLS

#endif
