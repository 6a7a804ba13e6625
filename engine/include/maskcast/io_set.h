/* Replacing several files, all or none. Part of libmaskcast-io. */
#ifndef MASKCAST_IO_SET_H
#define MASKCAST_IO_SET_H

#include <maskcast/replay.h>

MC_BEGIN_DECLS

/** Files that wait in memory. Nothing on the disk changes before mc_file_set_commit. */
typedef struct mc_file_set mc_file_set;

MC_API mc_status mc_file_set_create(const mc_allocator *allocator, mc_file_set **out);
MC_API void mc_file_set_destroy(mc_file_set *set);

/** These add what mc_file_write, mc_pixels_save, mc_mask_save, mc_settings_save and mc_replay_save
 *  would write, and keep no argument. With a NULL set they write at once. */
MC_API mc_status mc_file_set_add(mc_file_set *set, const char *path, const void *bytes, size_t size,
                                 uint32_t flags, mc_error *error);
MC_API mc_status mc_file_set_add_pixels(mc_file_set *set, const mc_pixels *pixels, const char *path,
                                        mc_error *error);
MC_API mc_status mc_file_set_add_mask(mc_file_set *set, const mc_mask *mask, const char *path,
                                      mc_error *error);
MC_API mc_status mc_file_set_add_settings(mc_file_set *set, const mc_settings *settings,
                                          const char *path, uint32_t flags, mc_error *error);
MC_API mc_status mc_file_set_add_replay(mc_file_set *set, const mc_replay *replay,
                                        const char *const *assignments, int32_t count,
                                        const char *path, mc_error *error);

/** Writes each file beside its target, and then renames them in the order in which they were added.
 *  A failure puts the old files back; only what has gone to a device or a pipe stays. */
MC_API mc_status mc_file_set_commit(const mc_file_set *set, mc_error *error);

MC_END_DECLS

#endif
