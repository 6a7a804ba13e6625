/* Making one level with its proof: draw, verify, mend, and only then draw again. */
#ifndef GENERATE_GENERATOR_H
#define GENERATE_GENERATOR_H

#include "generate/dress.h"

#include <maskcast/verify.h>

#define MAX_GENERATED_PIXELS (1 << 24)

/** What all the levels of a run share. */
typedef struct order {
    const level_kind *kind;
    mc_point size; /**< all zeroes for the kind's usual one */
    int32_t difficulty;
    bool plain;
    const mc_point *spawn;     /**< NULL where the generator chooses */
    const mc_settings *wishes; /**< the tuning, the solid rule and colours */
    const mc_settings *shared; /**< what will lie under the level's own file */
    reach reach;
} order;

typedef struct proved_level {
    dressed dressed;
    mc_level *level;
    mc_verifier *verifier;
    const mc_replay *route;
    int32_t drafts; /**< how many were drawn, this one included */
    int32_t proofs; /**< full runs of the verifier, on them all */
    int32_t mends;  /**< changes to this one */
} proved_level;

/** Settles the size and measures the actor. False where the order cannot be met. */
bool order_prepare(order *o, mc_error *error);

/** Release `out` whether or not it succeeds. */
bool generate_level(const order *o, int64_t seed, proved_level *out, mc_error *error);
void proved_level_release(proved_level *made);

#endif
