/* Windows cannot limit the size of a file, so a test that asks for the limit is skipped. */
#ifndef TESTS_RESOURCE_H
#define TESTS_RESOURCE_H

typedef unsigned long long rlim_t;
struct rlimit {
    rlim_t rlim_cur, rlim_max;
};
#define getrlimit(resource, limit) (*(limit) = (struct rlimit){0}, skip(), 0)
#define setrlimit(resource, ...) no_limit(__VA_ARGS__)

static inline int no_limit(const struct rlimit *limit)
{
    return limit ? -1 : 0;
}

#endif
