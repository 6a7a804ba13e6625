/* A trail: a tree of played ticks, each with its code and a check of the state that it led to. The
 * way from the root to a tick is a route. Playing that again shows whether the model repeats
 * itself. */
#ifndef MC_TRAIL_H
#define MC_TRAIL_H

#include "verify/search/route.h"

typedef struct mc__trail {
    mc__model *model;
    mc__pool ticks;
    int32_t used; /**< ticks are numbered from 1, and 0 is the start; lower it to forget the last */
    int32_t *way; /**< see mc__trail_list */
    int32_t way_capacity;
    int32_t parted; /**< 0, or after how many ticks a second play of a route differed */
} mc__trail;

/** False without memory. */
bool mc__trail_open(mc__trail *trail, mc__model *model, mc__budget *budget);
/** Also takes a trail that is all zeroes. */
void mc__trail_close(mc__trail *trail);

/** Steps the model, which is in the state after the tick `*last`, and makes the new tick the last.
 *  False once the run is over. Without memory it is false too, and `*last` is 0. */
bool mc__trail_step(mc__trail *trail, int32_t *last, uint32_t code);
/** 0 for the start. */
uint32_t mc__trail_code(const mc__trail *trail, int32_t tick);

/** Puts the ticks that lead to `last` in `way`, first to last, and returns how many. -1 without
 *  memory. */
int32_t mc__trail_list(mc__trail *trail, int32_t last);
/** Steps the model through `way[index]` again. False, with `parted` set, if that ends otherwise. */
bool mc__trail_repeat(mc__trail *trail, int32_t index);
/** Plays the route to `last` from the start. False if it has parted, or without memory. */
bool mc__trail_retrace(mc__trail *trail, int32_t last);
/** Appends the route to `last`. False without memory. */
bool mc__trail_route(mc__trail *trail, int32_t last, mc__run_list *list);

#endif
