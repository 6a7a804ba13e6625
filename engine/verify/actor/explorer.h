/* The explorer: the search's model of the built-in actor in a level.
 *
 * It also keeps track of the floor that has been stood on, and holds every tick that it plays
 * against the bound. stages.c has the order of its three ways to look:
 *
 *   scripted_moves.c  walks everywhere, and tries a few simple jumps from every stretch of ground
 *                     and ladder, with any further moves that chances.c finds on their way
 *   pixel_walk.c      fills in the pixels that were passed over, at walking pace
 *   exhaustive.c      tries every input, inside the corridors that lead to what is still missing */
#ifndef MC_EXPLORER_H
#define MC_EXPLORER_H

#include "verify/actor/aim.h"
#include "verify/bound/bound.h"
#include "verify/search/search.h"
#include "verify/traps/places.h"

/** A code is the buttons. With its top bit, their directions are a slight push of the stick. */
#define MC_SLIGHTLY (1U << (MC_CODE_BITS - 1))

/** A node's grain is one of these, or the index of a lift whose beats it tells apart. */
enum {
    MC_COARSE = -1,
    MC_FINE = -2,  /**< as fine as the bound; only exhaustive.c starts from such a node */
    MC_LEAP = -3,  /**< to jump from, between the places where that is tried first */
    MC_CHANCE = -4 /**< and below: in the air, to try the chosen turn of this index */
};

/** Nodes that wait for a lift or only leap come after all others, and last of all if nothing is
 *  lacking near them. */
enum {
    MC_RANK_FURTHER = (MC_LAST_RANK + 1) / 3 * 2,
    MC_RANK_PUT_OFF = MC_LAST_RANK
};

typedef enum {
    MC_ROUND_NEAR, /**< single leaps to what is lacking */
    MC_ROUND_FAR,  /**< long falls too, and all that has been put off */
    MC_ROUND_FINE  /**< with speeds, and places and moments by lifts, told apart more finely */
} mc__round;

/* No node has an impulse. It keeps every other field that is in use, on both sides of those. */
#define MC_BEFORE_PUSH offsetof(mc_actor, push_x)
#define MC_PAST_PUSH (offsetof(mc_actor, push_y) + sizeof(mc_fixed))
#define MC_AFTER_PUSH (offsetof(mc_actor, reserved) - MC_PAST_PUSH)

typedef struct mc__actor_state {
    uint8_t actor[MC_BEFORE_PUSH + MC_AFTER_PUSH];
    uint32_t tick;
    int32_t key_set; /**< the other items are as good as never collected */
} mc__actor_state;

/** The states in which the actor holds one set of keys. */
typedef struct mc__key_set {
    uint32_t items[MC_ITEM_WORDS];
    int32_t key_count;
    const mc__flood *flood; /**< its part of the bound, or NULL */
    uint32_t links_taken[MC_MAX_LINKS / 32], lifts_ridden[MC_MAX_PLATFORMS / 32];
    uint8_t *complete; /**< NULL, or for each tile whether it is known to lack no ground there */
    /* Once every target is decided: whether it goes on, for the floor and for traps; and whether it
     * then keeps to the ground of its own flood. */
    bool needed, confined;
    bool barred; /**< it is not to be gone on from at all */
    mc__tile_map stood;
    mc__tile_map walked; /**< by pixel_walk.c */
    /* For exhaustive.c */
    int32_t untried; /**< the nodes before this one have been tried */
    int64_t gains;   /**< of the search, when its corridor was last made */
} mc__key_set;

typedef struct mc__explorer {
    mc__model model;
    mc__search search;
    mc__task *task;
    const mc_play *start;
    bool judges_floor;
    bool thorough; /**< it goes on to all the ground of each set of keys, whatever is decided */
    uint32_t keys[MC_ITEM_WORDS];      /**< the items that tell states apart */
    uint32_t ignored[MC_TARGET_WORDS]; /**< the targets that are not looked for */
    const uint32_t *must_hold;         /**< NULL, or the items without which no goal counts */
    mc__aim *aim;                      /**< NULL, or what to come as near to as it can */
    mc__round round;
    const mc__bound *bound; /**< NULL without one */
    bool contradicted;      /**< a played state lay outside it, so it proves nothing */
    const uint64_t *due;    /**< NULL, or a word of the bound that must have `due_row` */
    uint64_t due_row;
    mc__places *places; /**< NULL when traps are not looked for; a node's note is its place */

    /* The model's state. */
    mc_play play;
    uint32_t had[MC_ITEM_WORDS];     /**< the items before the last tick */
    uint32_t flags;                  /**< of the last tick */
    uint32_t touched;                /**< likewise */
    const mc_controller *controller; /**< of the state that was loaded */
    const mc__flood *flood;          /**< that the state should lie in */
    int32_t key_set;                 /**< of the state that was loaded */
    bool items_changed, got_key;     /**< since then */

    mc__key_set *key_sets;
    int32_t key_set_count, key_set_capacity;
    mc__table
        launches; /**< the places that scripted moves have started from, and climbers been in */
    mc_fixed slight_push, speed_step;
    int32_t walk_shift, leap_shift; /**< walkers merge, and first leap, in squares of 2^these */
    mc__witness end;                /**< the first way found to a goal or to death */
    mc__tile_map stood;             /**< with any keys */
    mc__tile_map wanted;            /**< the floor inside the bound */
    int64_t gains_on_lifts; /**< those of the search that are only a new place on a known lift */
    int64_t floor_left;     /**< how much of that has not been stood on */
} mc__explorer;

/* model.c */

/** Readies an explorer that is all zeroes to play from the task's start, with `expand` as its
 * model's. */
void mc__explorer_begin(mc__explorer *explorer, mc__task *task, const mc__bound *bound,
                        bool (*expand)(mc__model *model, int32_t node));
/** Puts another bound in place of its own. Then call mc__list_lacking. */
void mc__explorer_rebound(mc__explorer *explorer, const mc__bound *bound);
/** Of the stick: slow enough to stop at once, and never to pass over a pixel. */
mc_fixed mc__slight_push(const mc_controller *controller);
/** The model's step, for any input. */
bool mc__explorer_play(mc__explorer *explorer, mc_input input);
mc__actor_state mc__actor_state_of(const mc_actor *actor, uint32_t tick, int32_t key_set);
/** The model's hash. */
uint64_t mc__explorer_hash(const mc__explorer *explorer, const mc_actor *actor, uint32_t tick,
                           int32_t key_set, int32_t grain);
/** Whether the search has no coarse node like this. */
bool mc__explorer_lacks_node(const mc__explorer *explorer, const mc_actor *actor, int32_t key_set);
/** The lift that the actor stands on or is held by, or -1. */
int32_t mc__ridden_lift(const mc__task *task, const mc_actor *actor);

/* explorer.c */

/** Starts the search. */
void mc__explore(mc__explorer *explorer, mc__places *places);
/** Also takes an explorer that is all zeroes. */
void mc__explorer_close(mc__explorer *explorer);
/** mc__runner_tick, noting the floor that is stood on and how the run ends. */
bool mc__explore_tick(mc__explorer *explorer, uint32_t code);
/** Puts the runner's state to the search, coarsely and for each lift near it. Says whether any node
 *  took it. */
bool mc__explorer_offer(mc__explorer *explorer);
/** See mc__search_keep. */
int32_t mc__explorer_keep(mc__explorer *explorer);
/** Notes that the actor can be walking at a position. */
void mc__explorer_stand(mc__explorer *explorer, int32_t key_set, mc_point at);

/** Puts the runner's state to the search with this grain alone. */
void mc__explorer_offer_as(mc__explorer *explorer, int32_t grain);

/* chances.c */

/** What a square of the map is noted in `launches` for. */
typedef enum mc__launch {
    MC_LAUNCH_CLIMBED = 2, /**< a walker's are -1, 0 and 1, by its speed */
    MC_LAUNCH_FROM_LADDER,
    MC_LAUNCH_DOORWAY,
    MC_LAUNCH_TURN /**< and above, by the turn and by what has been used up */
} mc__launch;

/** Jumps are tried once in each square of 16 pixels. */
#define MC_LAUNCH_SHIFT 4

static inline uint64_t mc__launch_key(int32_t key_set, mc_point at, int32_t shift, int32_t kind)
{
    uint64_t place = (uint64_t)(uint32_t)(at.x >> shift) << 32 | (uint32_t)(at.y >> shift);
    return mc__mix(mc__mix(0, place), (uint64_t)key_set << 32 | (uint32_t)kind);
}

/** Whether a climber with these keys has been in the square of a position. */
bool mc__has_climbed(const mc__explorer *explorer, int32_t key_set, mc_point at);
/** Whether the model's state allows a chosen turn, and is where that can happen. */
bool mc__can_turn(mc__explorer *explorer, int32_t row, int32_t way);
/** Makes a node of a state in the air for each turn that has not been tried around there. */
void mc__note_chances(mc__explorer *explorer);
/** Whether the last tick has taken a link for the first time, or ended in a doorway that has not
 *  been tried. */
bool mc__is_at_new_link(const mc__explorer *explorer);
/** Follows that up in the runner. False if that has put an end to what it was playing. */
bool mc__follow_new_link(mc__explorer *explorer);

/** The model's `expand`, in scripted_moves.c. */
bool mc__try_scripted_moves(mc__model *model, int32_t index);

static inline const mc__actor_state *mc__node_state(const mc__node *node)
{
    return (const mc__actor_state *)node->state;
}

static inline mc_actor mc__state_actor(const mc__actor_state *state)
{
    mc_actor actor = {0};
    memcpy(&actor, state->actor, MC_BEFORE_PUSH);
    memcpy((char *)&actor + MC_PAST_PUSH, state->actor + MC_BEFORE_PUSH, MC_AFTER_PUSH);
    return actor;
}

static inline mc_actor mc__node_actor(const mc__node *node)
{
    return mc__state_actor(mc__node_state(node));
}

/** The actor's position as part of a hash, in squares that are 2^shift pixels on each axis. */
static inline uint64_t mc__position_hash(const mc_actor *actor, int32_t shift_x, int32_t shift_y)
{
    return (uint64_t)(uint32_t)(actor->x >> shift_x) << 32 | (uint32_t)(actor->y >> shift_y);
}

/** The air jumps, dashes and wall that an actor has used up, as one number below 1024. */
static inline int32_t mc__used_up(const mc_actor *actor)
{
    return actor->air_jumps + 17 * (actor->dashes + 17 * ((actor->last_wall + 3) % 3));
}

/** Whether the last tick has come nearer to the aim than any before. */
static inline bool mc__came_nearer(const mc__explorer *explorer)
{
    return explorer->aim && explorer->aim->last > 0;
}

static inline bool mc__explorer_is_contradicted(const mc__explorer *explorer)
{
    return explorer->contradicted || (explorer->due && !(*explorer->due & explorer->due_row));
}

static inline bool mc__explorer_decided(const mc__explorer *explorer)
{
    return !explorer->thorough && explorer->search.open_count + explorer->floor_left == 0 &&
           (explorer->bound || !explorer->judges_floor);
}

/** Whether a set of keys is still worth any work. */
static inline bool mc__explorer_needs(const mc__explorer *explorer, int32_t key_set)
{
    const mc__key_set *set = &explorer->key_sets[key_set];
    return !set->barred && (explorer->thorough || explorer->search.open_count > 0 || set->needed);
}

#endif
