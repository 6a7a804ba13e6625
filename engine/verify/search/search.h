/* The search: what can be reached, shown by playing it.
 *
 * A node is a real state of a model, got from its parent by real ticks, so its chain of parents is
 * a replay. States that are alike are merged, which can lose routes but never invents one. Nodes
 * are expanded by rank and then cheapest first. A change of input costs more than a tick, which
 * keeps routes tidy. */
#ifndef MC_SEARCH_H
#define MC_SEARCH_H

#include "verify/search/route.h"
#include "verify/store/heap.h"

/** This search takes codes of this many bits, so that it can keep a run in 32. */
#define MC_CODE_BITS 16

/** A macro is the runs from one node to the next: 0 for none, a single run, or with this bit the
 *  index in `runs` of several, which end with a 0. */
#define MC_MACRO_LIST 0x80000000U

/** Ranks are from 0, which goes first, to this. */
#define MC_LAST_RANK 1023
/** In place of a rank, for a node that is never expanded. */
#define MC_UNRANKED (-1)

typedef struct mc__node {
    uint32_t cost, macro;
    int32_t parent; /**< 0 for the start */
    int32_t note;   /**< the model's own; it stays when a cheaper state takes the node */
    int16_t grain;
    bool expanded;
    bool fixed; /**< it may have children, so no cheaper state takes its place */
    uint32_t state[];
} mc__node;

/** The cheapest way found to touch a target. */
typedef struct mc__witness {
    bool found;
    int32_t node;
    uint32_t macro, cost;
} mc__witness;

/** Plays the model on from a node, and remembers how. */
typedef struct mc__runner {
    int32_t origin;
    uint32_t cost, code;
    mc__run_list played;
} mc__runner;

typedef struct mc__search {
    mc__model *model;
    mc__budget *budget;
    mc__pool nodes, runs;
    mc__table hashes;
    mc__heap queue;
    mc__runner runner;
    mc__witness witnesses[MC_MAX_TARGETS];
    uint32_t open[MC_TARGET_WORDS]; /**< the targets that are looked for and not yet found */
    int32_t open_count;
    int64_t gains; /**< counts them as they are found; the model adds its own progress */
} mc__search;

/** Starts a search that is all zeroes. False without memory. */
bool mc__search_begin(mc__search *search, mc__model *model, mc__budget *budget);
void mc__search_look_for(mc__search *search, int32_t target);
/** Whether a node of this rank or an earlier one is waiting. */
bool mc__search_has_work(const mc__search *search, int32_t rank);
/** Expands the next of those; false if there is none. */
bool mc__search_advance(mc__search *search, int32_t rank);
/** Queues a node again that its model is passing over. */
void mc__search_put_off(mc__search *search, int32_t index, int32_t rank);
/** Also takes a search that is all zeroes. */
void mc__search_close(mc__search *search);

static inline mc__node *mc__node_at(const mc__search *search, int32_t index)
{
    return mc__pool_at(&search->nodes, index);
}

/** What became of a state that was put to the search. */
typedef struct mc__arrival {
    int32_t node; /**< that has its hash; 0 without memory */
    bool taken;   /**< the node now holds this state */
    bool is_new;
} mc__arrival;

/** Keeps the runner's state, as the model saved it, if its hash is new or it is the cheaper way. */
mc__arrival mc__search_put(mc__search *search, const void *state, int32_t grain, int32_t rank);
/** Keeps it in a node that has no hash and is never expanded; 0 without memory. */
int32_t mc__search_keep(mc__search *search, const void *state, int32_t grain);

/* runner.c */

/** Puts the model at a node; 0 is the start. */
void mc__runner_start(mc__search *search, int32_t index);
/** Puts it some ticks before a node, or at the start if that is nearer. */
void mc__runner_start_before(mc__search *search, int32_t index, int32_t ticks);
/** Plays one tick and notes the targets that it touches. False once the run is over, or the budget
 *  is overdue. */
bool mc__runner_tick(mc__search *search, uint32_t code);
/** Stores the runner's runs. */
uint32_t mc__runner_macro(mc__search *search);
/** The code of a node's last tick. */
uint32_t mc__node_code(const mc__search *search, const mc__node *node);
/** The route to a witness, or to a node. False without memory. */
bool mc__search_route(const mc__search *search, int32_t node, uint32_t macro, mc__run_list *list);

#endif
