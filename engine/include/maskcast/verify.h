/* Proving what a player can reach, with the controller that ships.
 *
 * Verdicts are for the level as it is when the verifier is made, without digging, patrols or
 * impulses. */
#ifndef MASKCAST_VERIFY_H
#define MASKCAST_VERIFY_H

#include <maskcast/replay.h>

MC_BEGIN_DECLS

typedef struct mc_verifier mc_verifier;
typedef struct mc_report mc_report;

enum {
    MC_VERDICT_UNKNOWN = 0,    /**< neither shown nor disproved */
    MC_VERDICT_REACHABLE = 1,  /**< a replay shows it */
    MC_VERDICT_UNREACHABLE = 2 /**< proved */
};

/** "unknown", "reachable" or "unreachable"; NULL for any other value. */
MC_API const char *mc_verdict_name(int32_t verdict);

#define MC_DEFAULT_BUDGET 250000000

#define MC_SKIP_LINT 0x1U
#define MC_SKIP_TRAPS 0x2U
#define MC_SKIP_AFTER_WIN                                                                          \
    0x4U /**< a game's search ends at its first win, and gives no items' routes */
/** Only goals and items get verdicts. The report has no floor, and traps are not looked for. */
#define MC_SKIP_FLOOR 0x8U
/** Leaves out the breaks and notes of answers.h, and whatever else the level does not require. */
#define MC_SKIP_ADVICE 0x10U

/** See mc_report_timing. */
#define MC_MEASURE_TIMING 0x1U

typedef struct mc_verify_options {
    uint32_t size;
    uint32_t skip;
    /** States to visit at most. The search holds at most 4 bytes for each, and 16 MiB more. */
    int64_t budget;
    uint64_t seed; /**< for the search of a game's own code, which is random; see game.h */
    uint32_t measure;
    uint32_t reserved; /**< 0 */
} mc_verify_options;

MC_API void mc_verify_options_init(mc_verify_options *options, size_t size);

/** Starts to verify a copy of `level` from its spawn. NULL options are the defaults. */
MC_API mc_status mc_verifier_create(const mc_level *level, const mc_verify_options *options,
                                    const mc_allocator *allocator, mc_verifier **out);
/** Starts to look only for a route from `play` on which the actor touches `target`. */
MC_API mc_status mc_verifier_create_route(const mc_level *level, const mc_play *play,
                                          mc_rect target, const mc_verify_options *options,
                                          const mc_allocator *allocator, mc_verifier **out);
MC_API void mc_verifier_destroy(mc_verifier *verifier);

/** Before the first step: plays a known replay's inputs from the start, so that the goal and items
 *  that they reach are never `unknown`. Its settings are not applied, and it is played only up to
 *  its first carve or impulse. */
MC_API mc_status mc_verifier_offer(mc_verifier *verifier, const mc_replay *replay);

/** Visits about `states` more states; INT64_MAX finishes. The report does not depend on how the
 *  work is cut. After a failure the verifier can only be destroyed. */
MC_API mc_status mc_verifier_step(mc_verifier *verifier, int64_t states);
/** Gives up proving and searching, as a time limit needs. Further steps only make the report, in
 *  which all that is undecided is `unknown`. */
MC_API void mc_verifier_stop(mc_verifier *verifier);
/** How many states have been visited. */
MC_API int64_t mc_verifier_states(const mc_verifier *verifier);
/** NULL until the work is done. The report, and all that it gives, belongs to the verifier. */
MC_API const mc_report *mc_verifier_report(const mc_verifier *verifier);

enum {
    MC_OUTCOME_PASS = 0,
    MC_OUTCOME_FAIL = 1,
    MC_OUTCOME_UNKNOWN = 2
};

/** Fail for an error, and with `strict` for a warning; else unknown for an undecided goal or
 *  item, or anything else undecided that the level requires. With `no-traps`, a softlock always
 *  fails. */
MC_API int32_t mc_report_outcome(const mc_report *report, bool strict);

typedef struct mc_result {
    const mc_replay *replay; /**< when reachable; it has been played and checked */
    int32_t verdict;
    /** Otherwise: how many pixels the actor's box stays away at least (for `unknown`, the nearest
     *  that was seen), or -1; and the actor's position there. */
    int32_t gap;
    mc_point nearest;
    uint32_t reserved[6];
} mc_result;

/** The result for an MC_OBJECT_GOAL or MC_OBJECT_ITEM; NULL where there is none. */
MC_API const mc_result *mc_report_object(const mc_report *report, int32_t kind, int32_t index);
/** The result of mc_verifier_create_route, or a game's way to a win; NULL for any other report. */
MC_API const mc_result *mc_report_route(const mc_report *report);

/** The level's own findings, then the verifier's. */
MC_API int32_t mc_report_finding_count(const mc_report *report);
MC_API const mc_finding *mc_report_finding(const mc_report *report, int32_t index);
/** The replay that shows what a finding says, such as the way into a trap; or NULL. */
MC_API const mc_replay *mc_report_finding_replay(const mc_report *report, int32_t index);

enum {
    MC_TRAPS_UNKNOWN = 0, /**< no softlock was found, which does not prove that there is none */
    MC_TRAPS_FOUND = 1,   /**< there is a softlock, even if the settings ignore that finding */
    MC_TRAPS_NONE = 2     /**< proved: from every state, a goal or death can still be reached */
};

/** What is known of softlocks. Dead ends do not count. Later releases may add values. */
MC_API int32_t mc_report_traps(const mc_report *report);
/** Where traps are unknown because no way out was found from some place: the actor's position
 *  there. It may be a trap, or out of reach. */
MC_API bool mc_report_doubtful_place(const mc_report *report, mc_point *at);
/** "unknown", "found" or "none"; NULL for any other value. */
MC_API const char *mc_traps_name(int32_t traps);

/** The floor is the positions where the actor can stand, leaving doors and platforms aside. */
MC_API int64_t mc_report_floor_count(const mc_report *report, int32_t verdict);
/** The floor with this verdict, as large as the map: the pixel (x, y - 1) stands for the position
 *  (x, y), and positions past an edge are drawn on it. NULL for a route or a game, and with
 * MC_SKIP_FLOOR. */
MC_API const mc_mask *mc_report_floor(const mc_report *report, int32_t verdict);
/** The floor inside the traps that were found, drawn the same way. */
MC_API const mc_mask *mc_report_trapped_floor(const mc_report *report);
/** Whether the budget ran out, so that a larger one may decide more. */
MC_API bool mc_report_out_of_budget(const mc_report *report);
/** Whether a bound was made. Without one nothing is `unreachable`: the start was buried or had an
 *  impulse, or the budget, the tuning or the doors were past what a bound takes. */
MC_API bool mc_report_has_bound(const mc_report *report);

MC_END_DECLS

#endif
