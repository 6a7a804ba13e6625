/* Remembers files and folders by what they are, so that no link or other spelling hides one. */
#ifndef PROGRAM_FILE_TABLE_H
#define PROGRAM_FILE_TABLE_H

#include <stdbool.h>
#include <stddef.h>

/** All zeroes is an empty table. */
typedef struct file_table {
    struct file_identity *sorted;
    size_t count;
} file_table;

/** Does nothing for a path that leads nowhere. */
void file_table_add(file_table *table, const char *path);
bool file_table_has(const file_table *table, const char *path);
void file_table_release(file_table *table);

bool path_exists(const char *path);
/** Whether the path leads to something other than a regular file, such as a pipe or a folder. */
bool path_is_special(const char *path);

#endif
