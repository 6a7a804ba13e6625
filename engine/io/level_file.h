/* The lines of a level file, as its reader understands them. */
#ifndef MC_LEVEL_FILE_H
#define MC_LEVEL_FILE_H

#include <maskcast/base.h>

/** `key` is NULL for a heading. `end` points into the text, just past the line and its break. */
typedef void mc__level_visitor(void *context, const char *section, const char *key,
                               const char *end);

/** Reads a text as mc_settings_parse does, and tells `visit`, which may be NULL, of each heading
 *  and each key. */
mc_status mc__level_file_visit(const char *text, size_t size, const char *name,
                               mc__level_visitor *visit, void *context, mc_error *error);

#endif
