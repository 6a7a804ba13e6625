/* Reading whole files, and what that shares with writing them. */
#ifndef MC_FILE_H
#define MC_FILE_H

#include <maskcast/base.h>

/** Reads a file or a pipe of at most `limit` bytes; a longer one is MC_ERROR_LIMIT. A zero byte
 *  follows the `size` bytes. The caller gives `bytes` to mc__release. Messages begin with
 *  `path`. */
mc_status mc__file_read(const char *path, size_t limit, const mc_allocator *allocator, char **bytes,
                        size_t *size, mc_error *error);

/** False for a file that is there, even if it cannot be read. */
bool mc__file_is_missing(const char *path);

/** Words an errno value as "PATH: cannot VERB: cause". */
mc_status mc__file_failure(const char *path, const char *verb, int code, mc_error *error);

/** The length of a path's folder, with its last slash. */
int mc__folder_length(const char *path);

#endif
