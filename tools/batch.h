/* Runs numbered jobs on several threads and hands over their results in order. */
#ifndef TOOLS_BATCH_H
#define TOOLS_BATCH_H

#include "command.h"

#define MAX_JOBS 1024
/** The row of --jobs, for a command's options. */
#define JOBS_OPTION_ROW                                                                            \
    {                                                                                              \
        "jobs", "N", "how many maps to work on at once (default: one a core)"                      \
    }

typedef struct batch {
    int64_t count;
    int32_t jobs;
    const char *activity; /**< for the progress line on a terminal, such as "Verifying" */
    void *context;
    /** Runs on any thread and prints nothing. Its result should be small: up to 64 a thread wait
     *  for their turn. */
    void *(*work)(void *context, int64_t index);
    /** Runs on the calling thread for each index in order, and frees the result. */
    void (*emit)(void *context, int64_t index, void *result);
} batch;

/** The value of --jobs, or the number of cores that the program may use. */
int32_t option_jobs(const invocation *call);

/** Ends the program at once if standard output can no longer be written. */
void batch_run(const batch *plan);

#endif
