/* Timing two contenders that each have a job of their own, as a baseline build has its own
 * masks. */
#ifndef TESTS_BENCH_MASK_RACE_H
#define TESTS_BENCH_MASK_RACE_H

#include "bench/mask_job.h"

enum {
    BATCHES = 48
};

typedef struct entrant {
    uint64_t (*run)(void *context);
    void (*reset)(void *context); /**< or NULL */
    job job;
} entrant;

/** In nanoseconds. */
typedef struct result {
    double ours, theirs;
} result;

/** Times all of the calls at once, and says whether the answers were the same. */
bool race_whole(entrant entrants[2], result *times);

/** Times the calls in BATCHES equal parts, with a reset before each. */
result race_batches(const entrant entrants[2]);

#endif
