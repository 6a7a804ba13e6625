/* The editors' files as JSON trees. XML is read into the tree that Tiled would write as JSON. */
#ifndef MC_IMPORT_DOCUMENT_H
#define MC_IMPORT_DOCUMENT_H

#include "import/job.h"

/* About what Jansson takes for an object or a list, and for each value in one. */
#define MC_NODE_BYTES 256
#define MC_VALUE_BYTES 128

/** The path of a file that the job's present one names. The listener is told of it. */
const char *mc__named_file(mc__job *job, const char *name);
/** The same for a member of `object`; NULL where that is blank. Call it also for files that are not
 *  needed, so that a program does not write over them. */
const char *mc__file_in(mc__job *job, const json_t *object, const char *key);
/** The bytes of a regular file, and a zero after them. */
char *mc__read_file(mc__job *job, const char *path, size_t *size);
/** A file's tree. It becomes the job's present file, so the caller puts back the one before. */
json_t *mc__open_document(mc__job *job, const char *path);
/** For mc__open_document. All values are strings. */
json_t *mc__parse_tiled_xml(mc__job *job, const char *bytes, size_t size);

/* Members of an object, which may be NULL. A number may be written as a string. */

/** "" where there is none. */
const char *mc__text(const json_t *object, const char *key);
bool mc__text_is(const json_t *object, const char *key, const char *text);
bool mc__flag(const json_t *object, const char *key);
/** Any value as text; "" for a list, an object or null. */
const char *mc__as_text(mc__job *job, const json_t *value);
/** These refuse anything but a number within the reach of MC_MAX_COORDINATE. */
double mc__as_number(mc__job *job, const json_t *value, const char *what);
double mc__number(mc__job *job, const json_t *object, const char *key, double absent);
int32_t mc__whole(mc__job *job, const json_t *object, const char *key, int32_t absent);
/** A whole number that must be there, and at least 1. */
int32_t mc__size(mc__job *job, const json_t *object, const char *key);
/** A whole number of 32 bits, without a sign; 0 where there is none. */
uint32_t mc__as_id(mc__job *job, const json_t *value, const char *what);
/** An array, or NULL where there is none. */
json_t *mc__list(mc__job *job, const json_t *object, const char *key);

/** Runs the next statement with `item` as each element of an array, which may be NULL. */
#define MC_EACH(item, array)                                                                       \
    for (size_t item##_at = 0; ((item) = json_array_get((array), item##_at)) != NULL; item##_at++)

#endif
