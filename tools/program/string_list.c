#include "program/string_list.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool string_list_add(string_list *list, const char *format, ...)
{
    /* The room doubles whenever the count reaches a power of two. */
    if ((list->count & (list->count - 1)) == 0) {
        char **grown = realloc(list->items, ((size_t)list->count * 2 + 1) * sizeof *grown);
        if (!grown)
            return false;
        list->items = grown;
    }
    va_list arguments;
    va_start(arguments, format);
    bool added = vasprintf(&list->items[list->count], format, arguments) >= 0;
    va_end(arguments);
    list->count += added;
    return added;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void string_list_sort(string_list *list)
{
    if (list->count > 1)
        qsort(list->items, (size_t)list->count, sizeof *list->items, compare_strings);
}

void string_list_release(string_list *list)
{
    for (int32_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (string_list){0};
}

const char *path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

size_t path_shared_folder(const char *a, const char *b, size_t limit)
{
    size_t size = 0;
    for (size_t i = 0; i < limit && a[i] && a[i] == b[i]; i++)
        size = a[i] == '/' ? i + 1 : size;
    return size;
}

const char *path_extension(const char *path)
{
    const char *base = path_base(path), *dot = strrchr(base, '.');
    return dot && dot != base ? dot : base + strlen(base);
}

bool path_ends_with(const char *path, const char *extension)
{
    size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

bool path_is_image(const char *path)
{
    return path_ends_with(path, ".png") || path_ends_with(path, ".bmp");
}
