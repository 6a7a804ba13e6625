/* The calls that only tests make, and that Windows lacks. The build puts this before each test. */
#ifndef TESTS_TEST_CALLS_H
#define TESTS_TEST_CALLS_H

#include "system.h"

/* A test that needs one of these is skipped. */
#define mkfifo(path, mode) (skip(), 0)
#define symlink(target, path) (skip(), 0)
#define chown(path, user, group) (skip(), 0)
#define setenv(name, value, replace) (skip(), 0)
#define O_NONBLOCK 0

static inline char *mkdtemp(char *pattern)
{
    return _mktemp(pattern) && mkdir(pattern, 0700) == 0 ? pattern : NULL;
}

#endif
