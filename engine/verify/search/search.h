/* The search: what can be reached, shown by playing it.
 *
 * A node is a real state, got from its parent by real ticks, so its chain of parents is a replay.
 * States that are alike are merged under a key. Merging can lose routes but never invents one.
 * Nodes are expanded cheapest first, and a change of buttons costs more than a tick, which keeps
 * routes tidy. Three stages follow each other, each only while something is undecided:
 *
 *   expand.c  walks everywhere, and tries a few plain jumps from every stretch of ground
 *   pixel_walk.c   fills in the pixels that were passed over, at walking pace
 *   exhaustive.c  tries every input, inside the corridors that lead to what is still missing */
#ifndef MC_SEARCH_H
#define MC_SEARCH_H

#include "verify/bound/bound.h"

/** An input's code is its buttons. With this bit, its directions are a slight push of the stick. */
#define MC_CREEP 0x20U

/** A run is a code held for some ticks. */
#define MC_RUN(code, ticks) ((uint32_t)(ticks) << 8 | (code))
#define MC_RUN_CODE(run) ((run)&0xffU)
#define MC_RUN_TICKS(run) ((int32_t)((run) >> 8))

/** A macro is the runs from one node to the next: 0 for none, a single run, or with this bit the
 *  index in `runs` of several, which end with a 0. */
#define MC_MACRO_LIST 0x80000000U

/** An actor's fields before its impulses, which are zero in every node. */
#define MC_CORE_SIZE offsetof(mc_actor, push_x)

/** In place of a lift to watch: a key that tells every cell and speed apart. */
#define MC_FINE (-2)

typedef struct mc__node {
    uint8_t core[MC_CORE_SIZE];
    uint32_t tick, cost;
    int32_t parent; /**< 0 for the start */
    uint32_t macro;
    int32_t place;
    int16_t key_set;
    int16_t watch; /**< the lift whose moments its key tells apart, or -1 */
    uint8_t code;  /**< of its last tick */
    bool expanded;
} mc__node;

/** The nodes that hold one set of keys. */
typedef struct mc__key_set {
    uint32_t items[MC_ITEM_WORDS];
    int32_t key_count;
    bool needed; /**< for the floor and for traps, once every target is decided */
    mc__tile_map stood;
    mc__tile_map crept;
    /* For exhaustive.c */
    int32_t refined; /**< the nodes before this one have been tried */
    int64_t gains;   /**< of the search, when its corridor was last made */
} mc__key_set;

/** The cheapest way found to touch a target. */
typedef struct mc__witness {
    bool found;
    int32_t node;
    uint32_t macro, cost;
} mc__witness;

/** Plays on from a node, and remembers how. */
typedef struct mc__runner {
    mc_play play;
    int32_t origin, key_set;
    uint32_t cost, code;
    uint32_t flags; /**< of the last tick */
    bool items_changed;
    uint32_t *runs;
    int32_t run_count, run_capacity;
} mc__runner;

typedef struct mc__places mc__places;

typedef struct mc__search {
    mc__task *task;
    const mc__bound *bound; /**< NULL without one */
    mc__places *places;     /**< NULL when traps are not looked for */
    mc__pool nodes, runs;
    mc__table keys, launches;
    uint64_t *heap;
    int32_t heap_count, heap_capacity;
    mc__key_set *key_sets;
    int32_t key_set_count, key_set_capacity, key_set_limit;
    mc__runner runner;
    mc_fixed creep_stick, speed_step;

    mc__tile_map stood;  /**< in any key_set */
    mc__tile_map wanted; /**< the floor inside the bound */
    mc__witness witnesses[MC_MAX_GOALS + MC_MAX_ITEMS + 1];
    uint32_t open[MC_TARGET_WORDS]; /**< the targets that are neither found nor ruled out */
    int32_t open_count;
    int64_t undecided; /**< those, and the wanted floor that has not been stood on */
    int64_t gains;     /**< counts what is newly reached, in any key_set */
    bool contradicted; /**< something outside the bound was reached */
} mc__search;

/** Starts from the task's start. False without memory. */
bool mc__search_begin(mc__search *search, mc__task *task, const mc__bound *bound,
                      mc__places *places);
void mc__search_close(mc__search *search);

static inline mc__node *mc__node_at(const mc__search *search, int32_t index)
{
    return mc__pool_at(&search->nodes, index);
}

static inline mc_actor mc__node_actor(const mc__node *node)
{
    mc_actor actor = {0};
    memcpy(&actor, node->core, MC_CORE_SIZE);
    return actor;
}

/** The actor's position as part of a key, in cells that are 2^shift pixels on each axis. */
static inline uint64_t mc__position_hash(const mc_actor *actor, int32_t shift_x, int32_t shift_y)
{
    return (uint64_t)(uint32_t)(actor->x >> shift_x) << 32 | (uint32_t)(actor->y >> shift_y);
}

static inline bool mc__search_decided(const mc__search *search)
{
    return search->undecided == 0 && (search->bound || search->task->routing);
}

/** Whether a key_set is still worth any work. */
static inline bool mc__search_minds(const mc__search *search, int32_t key_set)
{
    return search->open_count > 0 || search->key_sets[key_set].needed;
}

/** The next node to expand, or 0. */
int32_t mc__search_pop(mc__search *search);
/** Makes nodes of the runner's state, where its keys are new or it is the cheaper way to them. Says
 *  whether it made any. */
bool mc__search_offer(mc__search *search);
/** The same for a walker that is still in its node's key_set, under a key as fine as the bound. The
 *  node is only for exhaustive.c to start from. */
void mc__search_offer_finely(mc__search *search);
/** Makes a node of the runner's state that has no key and is never expanded; 0 without memory. */
int32_t mc__search_keep(mc__search *search);
/** Notes that the actor can be walking at a position. */
void mc__search_stand(mc__search *search, int32_t key_set, mc_point at);
/** The key of a state. `watch` is a lift, -1 or MC_FINE. */
uint64_t mc__search_key(const mc__search *search, const mc_play *play, int32_t key_set,
                        int32_t watch);
/** The actor's step of speed and part of its pixel, as one number for a fine key. */
int32_t mc__fine_pace(const mc__search *search, const mc_actor *actor);
/** The lift that the actor stands on or hangs from, or -1. */
int32_t mc__ridden_lift(const mc__task *task, const mc_actor *actor);

/* runner.c */

mc_input mc__code_input(const mc__search *search, uint32_t code);
/** Puts the runner at a node; 0 is the task's start. */
void mc__runner_start(mc__search *search, int32_t index);
/** Plays one tick and notes the targets that it touches. False once the run is over. */
bool mc__runner_tick(mc__search *search, uint32_t code);
/** Stores the runner's runs. */
uint32_t mc__runner_macro(mc__search *search);

static inline mc_point mc__runner_at(const mc__search *search)
{
    return (mc_point){search->runner.play.actor.x, search->runner.play.actor.y};
}

/* expand.c */

void mc__try_scripted_moves(mc__search *search, int32_t node);

#endif
