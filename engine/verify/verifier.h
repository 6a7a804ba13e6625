/* What a verifier holds. */
#ifndef MC_VERIFIER_H
#define MC_VERIFIER_H

#include "verify/answers/review.h"
#include "verify/game/quest.h"
#include "verify/tighten.h"
#include "verify/traps/freedom.h"

typedef enum {
    MC_STAGE_START,
    MC_STAGE_GLANCE, /**< the search alone, where it may settle all that is asked */
    MC_STAGE_BOUND,
    MC_STAGE_SEARCH,
    MC_STAGE_TIGHTEN, /**< a bound that takes more care, after which the search goes on */
    MC_STAGE_TRAPS,
    MC_STAGE_FREEDOM,
    MC_STAGE_REPLAYS,
    MC_STAGE_REVIEW,
    MC_STAGE_VERDICTS,
    MC_STAGE_FLOOR,
    MC_STAGE_LINT,
    MC_STAGE_DONE
} mc__verifier_stage;

struct mc_verifier {
    mc__task task;
    uint32_t skip;
    mc__verifier_stage stage;
    mc_status status;
    bool stopped;
    int64_t gains, gained_at; /**< the search's gains, and the states spent when they last grew */
    int64_t bound_cost;
    int32_t cursor; /**< the stage's next target, trap or column */
    mc__bound bound;
    mc__tightening tightening;
    mc_replay **offered;
    int32_t offered_count, offered_capacity;
    mc__explorer explorer;
    mc__places places;
    mc__stages stages;
    mc__traps traps;
    mc__freedom *freedom;
    int64_t freedom_until; /**< the states at which that proof is given up */
    bool proved_free;
    mc__review review;
    bool reviews;     /**< false for a route, and for a verifier that serves another */
    mc__quest *quest; /**< in place of all those, for a game's own code */
    mc_report report;
};

/** The bound, unless it is incomplete or real play has left it, which would be a fault in it. */
const mc__bound *mc__sound_bound(const mc_verifier *verifier);
/** Does a piece of any stage before MC_STAGE_REPLAYS. */
mc_status mc__decide(mc_verifier *verifier);

#endif
