/* Growing lists of strings, and the parts of a path. */
#ifndef PROGRAM_STRING_LIST_H
#define PROGRAM_STRING_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/** All zeroes is an empty list. */
typedef struct string_list {
    char **items;
    int32_t count;
} string_list;

/** Appends a formatted string; false when out of memory. */
PRINTF_LIKE(2, 3) bool string_list_add(string_list *list, const char *format, ...);
/** By bytes, so that the order is the same in every locale. */
void string_list_sort(string_list *list);
void string_list_release(string_list *list);

/** What follows the last slash. */
const char *path_base(const char *path);
/** The bytes of the longest folder, with its slash, that both start with; at most `limit`. */
size_t path_shared_folder(const char *a, const char *b, size_t limit);
/** The last dot of the base name and what follows it, or else the end of the string. */
const char *path_extension(const char *path);
/** In any letter case. `extension` includes its dot. */
bool path_ends_with(const char *path, const char *extension);
/** Whether it ends as an image that can be a map does. */
bool path_is_image(const char *path);

#endif
