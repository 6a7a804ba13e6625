/* Text files, read a line at a time and written whole. */
#ifndef MC_LINES_H
#define MC_LINES_H

#include <maskcast/io.h>

#include "level/unseen.h"

/** In bytes: room for the longest name and value, and a comment. */
#define MC_MAX_LINE 16384

typedef struct mc__lines {
    const char *rest, *end, *name;
    mc_error *error;
    mc_status status; /**< of the first failure */
    long number;
    mc__unseen unseen; /**< the first such character in the line */
    char line[MC_MAX_LINE + 1];
} mc__lines;

/** Starts to read a text of at most `limit` bytes. `name` is for messages, and may be NULL. */
void mc__lines_open(mc__lines *lines, const char *text, size_t size, size_t limit, const char *name,
                    mc_error *error);
/** The next line that is neither blank nor a comment, without the blanks around it or any unseen
 *  characters before it. NULL at the end, or after a failure. */
char *mc__lines_next(mc__lines *lines);
/** Fails with a message that names the file, the line and any unseen character in it. Does nothing
 *  for MC_OK. */
MC_PRINTF(3, 4) void mc__lines_fail(mc__lines *lines, mc_status status, const char *format, ...);

/** Cuts the blanks off both ends of `text`. */
char *mc__trim(char *text);
/** Takes the first word off `*text`. */
char *mc__take_word(char **text);

/** A file that is put together in memory. */
typedef struct mc__draft {
    FILE *stream;
    char *text;
    size_t size;
} mc__draft;

mc_status mc__draft_open(mc__draft *draft, const char *path, mc_error *error);
/** Ends the draft, and writes it unless it is longer than `limit`, which its reader would
 *  refuse. */
mc_status mc__draft_save(mc__draft *draft, mc_file_set *set, const char *path, size_t limit,
                         uint32_t flags, mc_error *error);

#endif
