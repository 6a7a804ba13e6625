/* What a report holds, and the work that fills it once the search is over. */
#ifndef MC_REPORT_H
#define MC_REPORT_H

#include "level/replay.h"
#include "verify/traps/traps.h"

#define MC_VERDICTS 3

struct mc_report {
    const mc__task *task;
    mc_result results[MC_MAX_TARGETS];  /**< by target */
    mc_replay *replays[MC_MAX_TARGETS]; /**< likewise; the results point to them */
    mc__findings findings;
    mc_replay *trap_replays[2 * MC_MAX_TRAPS]; /**< by trap */
    int32_t trap_findings[2 * MC_MAX_TRAPS];   /**< likewise, plus one; 0 for none */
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

/* replays.c. Every replay is played before any verdict is given, as it may contradict the bound. */

/** Plays a replay's inputs, and keeps its beginning for each target that it touches. */
mc_status mc__report_adopt(mc_report *report, mc__explorer *explorer, const mc_replay *replay);
/** Makes the replay to a target, if the search has found one. */
mc_status mc__report_route(mc_report *report, mc__explorer *explorer, int32_t target);
mc_status mc__report_route_into_trap(mc_report *report, mc__explorer *explorer,
                                     const mc__traps *traps, int32_t index);

/** Gives a target its verdict. `bound` is NULL without a sound one. */
mc_status mc__report_judge(mc_report *report, const mc__search *search, const mc__bound *bound,
                           int32_t target);
mc_status mc__report_trap(mc_report *report, const mc__explorer *explorer, const mc__traps *traps,
                          int32_t index);

/** The positions that count for the floor. */
mc_rect mc__floor_area(const mc__task *task);
/** Judges the floor in the columns of `strip`, once the goals have their verdicts. */
void mc__floor_judge(mc_report *report, const mc__explorer *explorer, const mc__bound *bound,
                     const mc__traps *traps, mc_rect strip);

#endif
