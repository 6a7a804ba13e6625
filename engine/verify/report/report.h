/* What a report holds, and the work that fills it once the search is over. */
#ifndef MC_REPORT_H
#define MC_REPORT_H

#include <maskcast/answers.h>

#include "level/replay.h"
#include "verify/traps/traps.h"

#define MC_VERDICTS 3

/** For a goal or an item. */
typedef struct mc__answers {
    const mc_break *broken_at;
    int32_t further_breaks;
    /* For an item */
    int32_t then_goal;
    bool won_with;                /**< in a run that was played */
    const mc_replay *won_without; /**< or NULL */
    /* For a goal */
    mc_result without_needs;
    const mc_replay **skipping; /**< NULL, or for each item that it needs, a win without that */
    int32_t needs_proved;       /**< how many of those items it is proved to need */
    mc_timing timing;
    mc_leg *legs;
} mc__answers;

/** A replay that shows what a finding or a note says. */
typedef struct mc__evidence {
    const mc__findings *list;
    int32_t index;
    const mc_replay *replay;
} mc__evidence;

#define MC_MAX_BREAKS 64

struct mc_report {
    const mc__task *task;
    mc_result results[MC_MAX_TARGETS];  /**< by target */
    mc_replay *replays[MC_MAX_TARGETS]; /**< likewise; the results point to them */
    mc__answers *answers;               /**< likewise, for goals and items */
    mc__findings findings, notes;
    mc__evidence *evidence;
    int32_t evidence_count, evidence_capacity;
    mc_replay *trap_replays[2 * MC_MAX_TRAPS]; /**< by trap */
    mc_replay **kept;                          /**< all its other replays */
    int32_t kept_count, kept_capacity;
    mc_break breaks[MC_MAX_BREAKS];
    mc_result all_items;
    /** What rules that out: two items, the same twice if it is unreachable, or -1 for the goals. */
    int32_t clash[2];
    bool over_the_top; /**< has been noted */
    bool undecided;    /**< something that the level requires */
    int64_t floor_counts[MC_VERDICTS];
    mc_mask *floors[MC_VERDICTS], *trapped;
    mc_point *places; /**< of a quest */
    int32_t place_count;
    int32_t traps;
    bool has_doubt;
    mc_point doubt; /**< see mc_report_doubtful_place */
    bool out_of_budget, has_bound;
};

mc_status mc__report_begin(mc_report *report, const mc__task *task);
void mc__report_close(mc_report *report);

/** Takes over a replay, which is destroyed at once if there is no memory for that. */
mc_status mc__report_keep(mc_report *report, mc_replay *replay);
/** Adds a finding, or a note if that is what the code is for. `replay` is NULL or the report's. */
MC_PRINTF(5, 6)
mc_status mc__report_say(mc_report *report, const char *code, mc_rect rect, const mc_replay *replay,
                         const char *format, ...);
const mc_replay *mc__report_evidence(const mc_report *report, const mc__findings *list,
                                     int32_t index);

/* replays.c. Every replay is played before any verdict is given, as it may contradict the bound. */

/** Plays a replay's inputs, and keeps its beginning for each target that it touches. */
mc_status mc__report_adopt(mc_report *report, mc__explorer *explorer, const mc_replay *replay);
/** Makes the replay to a target, if the search has found one. */
mc_status mc__report_route(mc_report *report, mc__explorer *explorer, int32_t target);
/** Makes the replay to a node of the search. `*out` is NULL if it does not get there. */
mc_status mc__report_way_to(mc__explorer *explorer, int32_t node, mc_replay **out);
/** Plays runs from the start, and makes their replay. It expects the goal that they reach, or else
 *  where they end. */
mc_status mc__report_runs(mc__explorer *explorer, const mc__run_list *runs, mc_replay **out);

/** Gives a target its verdict. `bound` is NULL without a sound one. */
mc_status mc__report_judge(mc_report *report, const mc__search *search, const mc__bound *bound,
                           int32_t target);
mc_status mc__report_trap(mc_report *report, const mc__explorer *explorer, const mc__traps *traps,
                          int32_t index);

/** Adds the findings and notes that follow from the answers, once all verdicts are given. */
mc_status mc__report_check_claims(mc_report *report, bool advises);

/** The positions that count for the floor. */
mc_rect mc__floor_area(const mc__task *task);
/** Judges the floor in the columns of `strip`, once the goals have their verdicts. */
void mc__floor_judge(mc_report *report, const mc__explorer *explorer, const mc__bound *bound,
                     const mc__traps *traps, mc_rect strip);

#endif
