/* Enough of glob for PngSuite. */
#ifndef TESTS_GLOB_H
#define TESTS_GLOB_H

typedef struct glob_t {
    size_t gl_pathc;
    char *gl_pathv[256];
} glob_t;

#define glob(pattern, flags, on_error, found)                                                      \
    ((found)->gl_pathc = 0, mc__expand_operand(pattern, glob_take, found), 0)

static inline void glob_take(void *context, const char *path)
{
    glob_t *found = context;
    if (found->gl_pathc < sizeof found->gl_pathv / sizeof *found->gl_pathv)
        found->gl_pathv[found->gl_pathc++] = _strdup(path);
}

static inline void globfree(glob_t *found)
{
    while (found->gl_pathc > 0)
        free(found->gl_pathv[--found->gl_pathc]);
}

#endif
