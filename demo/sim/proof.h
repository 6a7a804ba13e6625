/* The verifier on a thread of its own. */
#ifndef DEMO_PROOF_H
#define DEMO_PROOF_H

#include "util.h"

/** Floor inside a trap, beside the library's three verdicts. */
#define FLOOR_TRAPPED 3
#define FLOOR_KINDS 4

typedef struct proof proof;

/** Rows of floor, each one pixel tall, from the top of the map down. */
typedef struct floor_runs {
    mc_rect *runs;
    int count, capacity;
} floor_runs;

typedef enum proof_scope {
    PROOF_QUICK, /**< goals and items alone */
    PROOF_FULL,
    PROOF_TIMED /**< full, and with the most forgiving routes */
} proof_scope;

/** Starts to verify a copy of `level`. `known`, which may be NULL, is a replay that may win it. */
proof *proof_start(const mc_level *level, const mc_replay *known, proof_scope scope);
/** Starts to look for a route from `play` to `target`. */
proof *proof_start_route(const mc_level *level, const mc_play *play, mc_rect target);
/** Stops the work, if there still is any. */
void proof_destroy(proof *p);

bool proof_done(const proof *p);
void proof_wait(proof *p);
int64_t proof_states(const proof *p);

/* Once it is done: */

mc_status proof_status(const proof *p);
/** NULL unless the status is MC_OK. */
const mc_report *proof_report(const proof *p);
const floor_runs *proof_floor(const proof *p, int kind);

#endif
