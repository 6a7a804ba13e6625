#include "batch.h"

#include "output.h"
#include "shutdown.h"

#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    SLOTS_PER_JOB = 64,
    STACK_SIZE = 8 << 20,
    BAR_WIDTH = 24,
    REDRAW_NANOSECONDS = 200000000
};

typedef struct slot {
    void *result;
    bool ready;
} slot;

/** A ring of results. Workers stay at most one turn ahead of the output, which bounds memory. */
typedef struct runner {
    const batch *plan;
    pthread_mutex_t lock;
    pthread_cond_t has_result, has_room;
    slot *slots;
    int64_t slot_count;
    int64_t begun, finished, emitted;
    time_t started;
    bool shows_progress;
} runner;

static int64_t core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

int32_t option_jobs(const invocation *call)
{
    int64_t cores = core_count();
    cores = cores < 1 ? 1 : cores > MAX_JOBS ? MAX_JOBS : cores;
    return (int32_t)option_integer(call, "jobs", 1, MAX_JOBS, cores);
}

static void *work_loop(void *argument)
{
    runner *run = argument;
    pthread_mutex_lock(&run->lock);
    while (run->begun < run->plan->count) {
        if (run->begun - run->emitted >= run->slot_count) {
            pthread_cond_wait(&run->has_room, &run->lock);
            continue;
        }
        int64_t index = run->begun++;
        pthread_mutex_unlock(&run->lock);
        void *result = run->plan->work(run->plan->context, index);
        pthread_mutex_lock(&run->lock);
        run->slots[index % run->slot_count] = (slot){result, true};
        run->finished++;
        pthread_cond_signal(&run->has_result);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

static void draw_progress(const runner *run)
{
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < run->finished * BAR_WIDTH / run->plan->count ? '#' : '.';
    (void)fprintf(stderr, "\r%s [%s] %" PRId64 "/%" PRId64 "  %.0f s\033[K", run->plan->activity,
                  bar, run->finished, run->plan->count, difftime(time(NULL), run->started));
}

static void *take_next(runner *run)
{
    slot *next = &run->slots[run->emitted % run->slot_count];
    bool drawn = false;
    pthread_mutex_lock(&run->lock);
    while (!next->ready) {
        if (run->shows_progress) {
            draw_progress(run);
            drawn = true;
        }
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + REDRAW_NANOSECONDS) / 1000000000;
        until.tv_nsec = (until.tv_nsec + REDRAW_NANOSECONDS) % 1000000000;
        pthread_cond_timedwait(&run->has_result, &run->lock, &until);
    }
    void *result = next->result;
    next->ready = false;
    run->emitted++;
    pthread_cond_broadcast(&run->has_room);
    pthread_mutex_unlock(&run->lock);
    if (drawn)
        (void)fputs("\r\033[K", stderr);
    return result;
}

/** Returns how many threads the system allowed. */
static int32_t start_threads(runner *run, pthread_t *threads, int32_t wanted)
{
    pthread_attr_t attributes;
    need_allocated(pthread_attr_init(&attributes) == 0);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int32_t count = 0;
    while (count < wanted && pthread_create(&threads[count], &attributes, work_loop, run) == 0)
        count++;
    pthread_attr_destroy(&attributes);
    return count;
}

void batch_run(const batch *plan)
{
    int32_t wanted = plan->count < plan->jobs ? (int32_t)plan->count : plan->jobs;
    if (wanted < 1)
        return;
    runner run = {.plan = plan,
                  .lock = PTHREAD_MUTEX_INITIALIZER,
                  .has_result = PTHREAD_COND_INITIALIZER,
                  .has_room = PTHREAD_COND_INITIALIZER,
                  .slot_count = (int64_t)wanted * SLOTS_PER_JOB,
                  .started = time(NULL),
                  .shows_progress = is_colourful(stderr)};
    run.slots = need_memory(calloc((size_t)run.slot_count, sizeof *run.slots));
    pthread_t *threads = need_memory(calloc((size_t)wanted, sizeof *threads));
    int32_t count = start_threads(&run, threads, wanted);
    need_allocated(count > 0);

    bool heard = true;
    for (int64_t index = 0; heard && index < plan->count; index++) {
        plan->emit(plan->context, index, take_next(&run));
        heard = output_flush();
    }
    for (int32_t i = 0; i < count; i++)
        (void)(heard ? pthread_join(threads[i], NULL) : pthread_detach(threads[i]));
    if (!heard)
        shut_down(STATUS_TROUBLE);
    free(threads);
    free(run.slots);
}
