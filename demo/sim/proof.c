#include "sim/proof.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

/* A few milliseconds of work, which is how long it takes to cancel. */
#define STATES_A_STEP 10000

/* The worker owns `verifier`, `status` and `floor` until it sets `done`. */
struct proof {
    mc_verifier *verifier;
    mc_status status;
    floor_runs floor[FLOOR_KINDS];
    pthread_t thread;
    bool joinable;
    atomic_bool cancelled, done;
    _Atomic int64_t states;
};

static void trace_floor(floor_runs *floor, const mc_mask *mask)
{
    mc_rect bounds = mask ? mc_mask_bounds(mask) : (mc_rect){0};
    for (int32_t y = bounds.y; y < bounds.y + bounds.h; y++) {
        for (int32_t x = bounds.x;;) {
            x += mc_mask_run_length(mask, x, y, 1, 0, false, INT32_MAX);
            int32_t length = mc_mask_run_length(mask, x, y, 1, 0, true, INT32_MAX);
            if (length == 0)
                break;
            floor->runs = grow(floor->runs, &floor->capacity, floor->count, sizeof *floor->runs);
            floor->runs[floor->count++] = (mc_rect){x, y, length, 1};
            x += length;
        }
    }
}

static void *work(void *argument)
{
    proof *p = argument;
    while (p->status == MC_OK && !mc_verifier_report(p->verifier) && !p->cancelled) {
        p->status = mc_verifier_step(p->verifier, STATES_A_STEP);
        if (p->status == MC_OK)
            p->states = mc_verifier_states(p->verifier);
    }
    const mc_report *report = proof_report(p);
    for (int kind = 0; report && !mc_report_route(report) && kind < FLOOR_KINDS; kind++)
        trace_floor(&p->floor[kind], kind == FLOOR_TRAPPED ? mc_report_trapped_floor(report)
                                                           : mc_report_floor(report, kind));
    p->done = true;
    return NULL;
}

static proof *launch(mc_verifier *verifier, mc_status status)
{
    proof *p = need_memory(calloc(1, sizeof *p));
    p->verifier = verifier;
    p->status = status;
    p->joinable = pthread_create(&p->thread, NULL, work, p) == 0;
    if (!p->joinable) {
        p->status = MC_ERROR_MEMORY;
        p->done = true;
    }
    return p;
}

proof *proof_start(const mc_level *level, const mc_replay *known, proof_scope scope)
{
    mc_verify_options options;
    mc_verify_options_init(&options, sizeof options);
    if (scope == PROOF_QUICK)
        options.skip = MC_SKIP_FLOOR | MC_SKIP_LINT | MC_SKIP_ADVICE;
    if (scope == PROOF_TIMED)
        options.measure = MC_MEASURE_TIMING;
    mc_verifier *verifier = NULL;
    mc_status status = mc_verifier_create(level, &options, NULL, &verifier);
    if (status == MC_OK && known)
        status = mc_verifier_offer(verifier, known);
    return launch(verifier, status);
}

proof *proof_start_route(const mc_level *level, const mc_play *play, mc_rect target)
{
    mc_verifier *verifier = NULL;
    mc_status status = mc_verifier_create_route(level, play, target, NULL, NULL, &verifier);
    return launch(verifier, status);
}

void proof_wait(proof *p)
{
    if (p->joinable)
        pthread_join(p->thread, NULL);
    p->joinable = false;
}

void proof_destroy(proof *p)
{
    if (p == NULL)
        return;
    p->cancelled = true;
    proof_wait(p);
    mc_verifier_destroy(p->verifier);
    for (int kind = 0; kind < FLOOR_KINDS; kind++)
        free(p->floor[kind].runs);
    free(p);
}

bool proof_done(const proof *p)
{
    return p->done;
}

int64_t proof_states(const proof *p)
{
    return p->states;
}

mc_status proof_status(const proof *p)
{
    return p->status;
}

const mc_report *proof_report(const proof *p)
{
    return p->status == MC_OK ? mc_verifier_report(p->verifier) : NULL;
}

const floor_runs *proof_floor(const proof *p, int kind)
{
    return &p->floor[kind];
}
