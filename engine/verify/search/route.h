/* Routes: the inputs that lead from a model's start to a target, made tidy and into replays. */
#ifndef MC_ROUTE_H
#define MC_ROUTE_H

#include <maskcast/replay.h>

#include "verify/search/model.h"
#include "verify/store/store.h"

/** A code that is held for some ticks. */
typedef struct mc__run {
    uint32_t code;
    int32_t ticks;
} mc__run;

#define MC_LONGEST_RUN 32767

typedef struct mc__run_list {
    mc__run *runs;
    int32_t count, capacity;
} mc__run_list;

/** Appends a run, or lengthens the last one. False without memory. */
bool mc__run_list_add(mc__run_list *list, mc__budget *budget, mc__run run);
void mc__run_list_reverse(mc__run_list *list);

typedef struct mc__route {
    mc__model *model;
    mc__budget *budget;
    int32_t target; /**< or -1, for a route that must end in the state `end` */
    const void *end;
    mc__run_list list;
    void *state; /**< room for one of the model's */
} mc__route;

/* Tidying and pruning change a route wherever it still arrives, for about `effort` states. */

/** Joins each run of a few ticks to the one before or after it, or drops it. */
void mc__route_tidy(mc__route *route, int64_t effort);

/** For codes that are sets of buttons: lets go of those that are needless, and drops runs. */
typedef struct mc__pruning {
    mc__route route; /**< its `state` is the one before the run `next` */
    int64_t until;
    uint32_t buttons; /**< those that it has yet to try doing without altogether */
    int32_t next;
} mc__pruning;

/** Set `route` first. */
void mc__pruning_begin(mc__pruning *pruning, int64_t effort);
/** Tries one button or one run, and leaves the model anywhere. False once it is over. */
bool mc__pruning_advance(mc__pruning *pruning);

/** Plays the route from the start as it writes it, so what is reported is what was checked. `*out`
 *  is NULL unless it arrives. The model is left at its end. */
mc_status mc__route_write(const mc__route *route, mc_replay **out);

#endif
