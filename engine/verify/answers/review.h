/* The review: the questions that are asked of a level once its search is over.
 *
 * What the level or the caller requires may have the rest of the budget. Advice gets a share of
 * what has been spent so far, and is left out where that is too little. */
#ifndef MC_REVIEW_H
#define MC_REVIEW_H

#include "verify/actor/stages.h"
#include "verify/report/report.h"

typedef struct mc__review {
    mc__task *task;
    mc_report *report;
    mc__explorer *explorer;
    mc__stages *stages;
    const mc__traps *traps;
    bool advises, times, proved_free;
    int64_t cost;     /**< the states that were spent before it */
    int32_t question; /**< the index of the one at hand */
    void *work;       /**< of that one, or NULL before it is begun */
    int64_t until;    /**< the states at which it is given up */
    mc_status status;
} mc__review;

/** Each works in `size` bytes, which start as zeroes, and puts its answers in the report. */
typedef struct mc__question {
    size_t size;
    /** The states that it may take: 0 if it is not asked, or MC_REQUIRED. */
    int64_t (*effort)(const mc__review *review);
    /** Does a piece of the work; false when none is left. */
    bool (*advance)(mc__review *review, void *work);
    void (*close)(void *work); /**< may be NULL */
} mc__question;

#define MC_REQUIRED INT64_MAX
/** In states: what a small level is given for any piece of advice. */
#define MC_LEAST_ADVICE ((int64_t)200000)

extern const mc__question mc__question_of_timing, mc__question_of_routes, mc__question_of_needs,
    mc__question_of_items, mc__question_of_breaks;

/** Does a piece of the work; false when none is left. Set the fields up to `cost` to start. */
bool mc__review_advance(mc__review *review);
/** Also takes a review that is all zeroes. */
void mc__review_close(mc__review *review);

/** The bound, or NULL without a sound one. */
static inline const mc__bound *mc__review_bound(const mc__review *review)
{
    return mc__explorer_is_contradicted(review->explorer) ? NULL : review->explorer->bound;
}

static inline bool mc__review_rules_out(const mc__review *review, int32_t target)
{
    const mc__bound *bound = mc__review_bound(review);
    return bound && !mc__has_bit(bound->touched, target);
}

/** Keeps the first failure, which ends the review. Says whether there is none. */
static inline bool mc__review_check(mc__review *review, mc_status status)
{
    review->status = review->status == MC_OK ? status : review->status;
    return review->status == MC_OK;
}

/* routes.c */

/** Plays the next tick of one of the report's replays; false once there is none. A cursor of all
 *  zeroes puts the explorer at the start first. */
bool mc__review_play_tick(mc__explorer *explorer, const mc_replay *replay,
                          mc_replay_cursor *cursor);

/** Notes what the end of a run shows, if it has won: the items that it has had, and those that it
 *  has done without. `replay` is the report's, or NULL if there is none to show. */
void mc__review_learn(mc__review *review, const mc_play *end, const mc_replay *replay);
/** The same for a replay of the report's, which it plays. */
void mc__review_learn_from(mc__review *review, const mc_replay *replay);

#endif
