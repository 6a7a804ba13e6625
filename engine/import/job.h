/* One import, and all that it holds.
 *
 * A failure anywhere jumps straight back to mc__job_run, which lets go of everything. So the rest
 * of import/ checks no status and frees nothing, but must hand whatever it gets to mc__own at once.
 */
#ifndef MC_IMPORT_JOB_H
#define MC_IMPORT_JOB_H

#include <maskcast/import.h>

#include "base/support.h"

#include <jansson.h>
#include <setjmp.h>

typedef struct mc__job {
    const char *file; /**< the one that messages name */
    const mc_allocator *allocator;
    const mc_import_listener *listener;
    mc_error *error;
    const char *advice; /**< NULL, or what to add to a message */
    mc_status status;
    jmp_buf way_out;
    struct mc__owned *owned;
    char *spare; /**< what is left of the last block of memory */
    size_t spare_size;
    json_t *memo_index; /**< from a key to its place in `memos` */
    void ***memos;
    int32_t memo_count, memo_capacity;
    int64_t bytes_read, bytes_held, cells, work;
} mc__job;

/** Calls `work`, with numbers read and written as in C. The job has only its first four fields. */
mc_status mc__job_run(mc__job *job, void (*work)(mc__job *, void *), void *context);

/** Ends the job with "FILE: message". */
MC_PRINTF(3, 4) _Noreturn void mc__refuse(mc__job *job, mc_status status, const char *format, ...);
#define MC_DAMAGED(job, ...) mc__refuse((job), MC_ERROR_FORMAT, __VA_ARGS__)
/** Ends the job unless a call that can only run out of memory has worked. */
void mc__need(mc__job *job, bool worked);

/** Has `thing` released when the job ends, and returns it. NULL is a lack of memory. */
void *mc__own(mc__job *job, void *thing, void (*release)(void *));
json_t *mc__own_json(mc__job *job, json_t *value);
mc_mask *mc__own_mask(mc__job *job, mc_mask *mask);
/** Zeroed memory, a formatted string, an empty mask and default settings, that last as long as the
 * job. */
void *mc__take(mc__job *job, size_t count, size_t size);
#define MC_NEW(job, type) ((type *)mc__take((job), 1, sizeof(type)))
MC_PRINTF(2, 3) char *mc__print(mc__job *job, const char *format, ...);
mc_mask *mc__take_mask(mc__job *job, int32_t width, int32_t height);
mc_settings *mc__take_settings(mc__job *job);

/** A place for one pointer under a formatted key, NULL at first. It never moves. */
MC_PRINTF(2, 3) void **mc__memo(mc__job *job, const char *format, ...);

/* A small file can ask for any amount of memory or of work, so both have a limit. */

#define MC_MOST_BYTES_HELD (1 << 30)

/** For what the calls above have not counted. */
void mc__count_memory(mc__job *job, double bytes);
/** A unit is about what it takes to fill one pixel of a large rectangle. */
void mc__charge(mc__job *job, double work);

void mc__tell(const mc__job *job, mc_import_note note);

#endif
