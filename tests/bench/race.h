/* What the benchmarks share: timing contenders side by side, and the maps to run them on. */
#ifndef TESTS_BENCH_RACE_H
#define TESTS_BENCH_RACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct contender {
    const char *name;
    /** Does the work once, and returns a digest of its answers. */
    uint64_t (*run)(void *context);
    /** NULL, or undoes `run`; it is called before each run and is not timed. */
    void (*reset)(void *context);
    /* Results. */
    double nanoseconds; /**< for the fastest run */
    uint64_t answer;
} contender;

/** The processor time of this thread, in nanoseconds. */
double race_clock(void);

/** Times the contenders in turn over several rounds, so that noise falls on all alike, and says
 *  whether their answers were the same. */
bool race(contender *contenders, int32_t count, void *context);

#define RACE_MAPS 3

/** Writes the path of one of the RACE_MAPS maps and returns its file name. They are real ones from
 *  $MASKCAST_DATA if that is set, and otherwise the project's own. */
const char *race_map_path(int32_t index, char *path, size_t size);

#endif
