/* The calls that only tests make, and that Windows lacks. The build puts this before each test. */
#ifndef TESTS_TEST_CALLS_H
#define TESTS_TEST_CALLS_H

#include "system.h"

/* A test that needs one of these is skipped. */
#define mkfifo(path, mode) (skip(), 0)
#define symlink(target, path) (skip(), 0)
#define chown(path, user, group) (skip(), 0)
#define setenv(name, value, replace) (skip(), 0)
#define system(line) (skip(), 0)
#define O_NONBLOCK 0

static inline char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && mkdir(pattern, 0700) == 0 ? pattern : NULL;
}

/* For writing only, and one at a time. The text arrives when the stream is closed. */
#define fmemopen(buffer, size, mode) open_buffer(buffer, size)

static struct {
    FILE *stream;
    char *buffer, *text;
    size_t capacity, size;
} buffered;

static inline FILE *open_buffer(char *buffer, size_t capacity)
{
    buffered.buffer = buffer;
    buffered.capacity = capacity;
    return buffered.stream = open_memstream(&buffered.text, &buffered.size);
}

static inline int close_stream(FILE *stream)
{
    bool is_buffer = stream == buffered.stream;
    int result = fclose(stream);
    if (is_buffer) {
        (void)snprintf(buffered.buffer, buffered.capacity, "%s", buffered.text);
        free(buffered.text);
        buffered.stream = NULL;
    }
    return result;
}
#undef fclose
#define fclose close_stream

#endif
