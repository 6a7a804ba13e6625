/* Writing to people and to programs. Whatever a user named stays plain text on the way. */
#ifndef TOOLS_OUTPUT_H
#define TOOLS_OUTPUT_H

#include "program/text.h"

#include <maskcast/io.h>

#include <jansson.h>
#include <stdio.h>

void output_prepare(void);
/** Flushes standard output. False, with a message the first time, when that has failed. */
bool output_flush(void);

/** Prints with \xNN in place of control characters and of bytes that are not UTF-8. */
PRINTF_LIKE(2, 3) void print_plain(FILE *to, const char *format, ...);
/** The same for XML text or an attribute value. */
void print_xml(FILE *to, const char *text);
/** The same for each line that is not empty. */
void print_xml_lines(FILE *to, const char *text);
/** Prints "maskcast: ..." as a line of plain text on standard error. */
PRINTF_LIKE(1, 2) void complain(const char *format, ...);

typedef enum terminal_colour {
    COLOUR_RED = 31,
    COLOUR_GREEN = 32,
    COLOUR_YELLOW = 33
} terminal_colour;

/** Whether a stream is a terminal that takes escape codes, and NO_COLOR is not set. */
bool is_colourful(FILE *stream);
/** Prints the program's own words, in colour on a terminal. */
void print_coloured(FILE *to, terminal_colour tint, const char *words);

/** A JSON string, with \xNN in place of bytes that are not UTF-8. */
json_t *json_text(const char *text);
/** The same for control characters too, as print_plain would show it. */
json_t *plain_text(const char *text);
/** These take over `value`, and exit when out of memory. */
void json_put(json_t *object, const char *key, json_t *value);
void json_push(json_t *array, json_t *value);
/** Prints one line on standard output. */
void print_json(const json_t *value);

/** "" for 1 and "s" for any other count. */
const char *plural(int64_t count);

/** Collects what is printed to `stream`, to be written as one file. */
typedef struct document {
    FILE *stream;
    char *bytes;
    size_t size;
} document;

void document_open(document *text);
/** Ends the stream. The caller frees `bytes`. */
void document_close(document *text);
/** Ends the stream, writes the whole file or nothing, and frees the bytes. It complains itself. */
bool document_save(document *text, const char *path);

/** As mc_file_set_commit, but an interrupt waits for it. */
mc_status commit_files(const mc_file_set *files, mc_error *error);

/** Makes the folders that lead to `path`. Returns 0 or an errno value. */
int make_folders_for(const char *path);

#endif
