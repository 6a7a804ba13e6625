/* Level files and replay files. Part of libmaskcast-io. */
#ifndef MASKCAST_IO_LEVEL_H
#define MASKCAST_IO_LEVEL_H

#include <maskcast/replay.h>

MC_BEGIN_DECLS

/** In bytes. */
#define MC_MAX_LEVEL_FILE (1 << 20)
#define MC_MAX_REPLAY_FILE (1 << 26)

/** Lays a level file over `settings`. A failure changes nothing. */
MC_API mc_status mc_settings_load(mc_settings *settings, const char *path, mc_error *error);
MC_API mc_status mc_settings_parse(mc_settings *settings, const char *text, size_t size,
                                   const char *name, mc_error *error);
/** Lays over `settings` the files that apply to a map: `config`, or when that is NULL the nearest
 *  maskcast.ini in the map's folder or above it; then NAME.ini beside NAME.png. Where no file has
 *  exactly such a name, one that differs only in case is read, and several are an error. Files that
 *  look meant for the map but are not read become warnings. */
MC_API mc_status mc_settings_load_for_map(mc_settings *settings, const char *map_path,
                                          const char *config, mc_error *error);

/** Finding a level file in any case means listing its folder. A cache lets a batch list each folder
 *  once, and not once for each map. It may miss files that appear later, and is for one thread at a
 *  time. */
typedef struct mc_folder_cache mc_folder_cache;
MC_API mc_status mc_folder_cache_create(const mc_allocator *allocator, mc_folder_cache **out);
MC_API void mc_folder_cache_destroy(mc_folder_cache *cache);

/** mc_settings_load_for_map for a batch. `cache` may be NULL. With a `config` of "", only NAME.ini
 *  is read, for `settings` that already hold what the maps share. */
MC_API mc_status mc_settings_load_for_map_cached(mc_settings *settings, const char *map_path,
                                                 const char *config, mc_folder_cache *cache,
                                                 mc_error *error);
/** Writes the path of the map's own level file: the one that is read, or else NAME.ini. Save to
 *  this, since a new cave.ini would hide a CAVE.INI. `cache` may be NULL. */
MC_API mc_status mc_level_file_path(const char *map_path, mc_folder_cache *cache, char *path,
                                    size_t capacity, mc_error *error);

/** Writes the path of the level's art, or "" where it has none. A level file names its art from its
 *  own folder. */
MC_API mc_status mc_settings_art_path(const mc_settings *settings, char *path, size_t capacity);

/** Also lists every key that is not set, commented out, with its default and its help. Those of
 *  [import] are listed only where one of them is set. */
#define MC_WITH_HELP 0x2U

/** Writes the keys that have been set as a level file. Takes MC_WITH_HELP and MC_KEEP_EXISTING. */
MC_API mc_status mc_settings_save(const mc_settings *settings, const char *path, uint32_t flags,
                                  mc_error *error);
/** The same, with the lines of `comment`, which may be NULL, as comments at the top. */
MC_API mc_status mc_settings_save_commented(const mc_settings *settings, const char *comment,
                                            const char *path, uint32_t flags, mc_error *error);
/** Puts the keys of [actor] that have been set into a level file, which is made if there is none.
 *  Its comments and other lines stay as they are. A file that does not read is left alone. */
MC_API mc_status mc_settings_save_actor(const mc_settings *settings, const char *path,
                                        mc_error *error);

/** Loads an image as a level. With NULL settings, it uses the level files that apply to the map. */
MC_API mc_status mc_level_load(const char *path, const mc_settings *settings,
                               const mc_allocator *allocator, mc_level **out, mc_error *error);

MC_API mc_status mc_replay_load(const char *path, const mc_allocator *allocator, mc_replay **out,
                                mc_error *error);
MC_API mc_status mc_replay_parse(const char *text, size_t size, const char *name,
                                 const mc_allocator *allocator, mc_replay **out, mc_error *error);
/** Writes a replay, with a `set` line for each of the `count` further assignments. Its own come
 *  after them, and so win. */
MC_API mc_status mc_replay_save(const mc_replay *replay, const char *const *assignments,
                                int32_t count, const char *path, mc_error *error);

MC_END_DECLS

#endif
