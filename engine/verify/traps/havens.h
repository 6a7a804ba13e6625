/* Havens: the quiet ground from which a way out has been shown.
 *
 * A case is one part of the bound with one set of keys. Its ground is *safe* where a way out was
 * played with just those keys, and *sure* where that way passes no shut door, and so serves an
 * actor with more keys too. A case lists the keys that its safe ground depends on, and each of
 * those leads to a case with that key as well. Ground may also be safe for leading to a new key.
 * That argument cannot go round in a circle, as keys are kept: the actor is then in a case with
 * more of them. */
#ifndef MC_HAVENS_H
#define MC_HAVENS_H

#include "verify/bound/bound.h"
#include "verify/traps/stroll.h"

typedef struct mc__case {
    int32_t part;
    uint32_t items[MC_ITEM_WORDS], depends[MC_ITEM_WORDS];
    mc__tile_map ground;
    bool done;
} mc__case;

typedef struct mc__havens {
    const mc__bound *bound;
    mc__case *cases;
    int32_t count, capacity;
    mc__case *current;
    mc__space *space;  /**< of that case */
    mc__pool frontier; /**< the ground that has been marked, and not yet walked back from */
    int32_t waiting;
} mc__havens;

/** Starts havens that are all zeroes, with a case for each part. False without memory. */
bool mc__havens_begin(mc__havens *havens, const mc__bound *bound);
/** Ends the current case, adds one for each key that it depends on, and takes up the next. Then
 *  `current` is NULL if there is none. False without memory or past a limit. */
bool mc__havens_next_case(mc__havens *havens);
void mc__havens_close(mc__havens *havens);

/** Of a column of the current case, the ground that is not safe yet. */
uint64_t mc__havens_open_rows(const mc__havens *havens, int32_t tile, int32_t column);
/** Whether the actor can be at rest there in the current case, which is not safe yet. */
bool mc__havens_lack(mc__havens *havens, mc_point at);
/** Whether an actor with these items is safe at rest here. If that is not sure, it sets
 * `*dependent`, and the current case comes to depend on what that does. */
bool mc__havens_shelter(mc__havens *havens, const uint32_t *items, mc_point at, bool *dependent);
void mc__havens_add(mc__havens *havens, mc_point at, bool sure);
/** Adds some of the ground from which single steps lead to what has been added; false when there is
 *  no more. */
bool mc__havens_spread(mc__havens *havens);

#endif
