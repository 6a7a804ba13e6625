/* What a report holds, and the work that fills it once the search is over. */
#ifndef MC_REPORT_H
#define MC_REPORT_H

#include "verify/traps/traps.h"

#define MC_VERDICTS 3

struct mc_report {
    const mc__task *task;
    mc_result *results;  /**< by target */
    mc_replay **replays; /**< likewise; the results point to them */
    mc__findings findings;
    struct {
        int32_t finding;
        mc_replay *replay;
    } trap_replays[2 * MC_MAX_TRAPS];
    int32_t trap_count;
    int64_t floor_counts[MC_VERDICTS];
    mc_mask *floors[MC_VERDICTS], *trapped;
    bool out_of_budget, has_bound, softlock;
};

mc_status mc__report_begin(mc_report *report, const mc__task *task);
void mc__report_close(mc_report *report);

/** Gives a target its verdict. `bound` is NULL without a sound one; so is `search->task` where the
 *  search could not start. */
mc_status mc__report_judge(mc_report *report, mc__search *search, const mc__bound *bound,
                           int32_t target);
mc_status mc__report_trap(mc_report *report, mc__search *search, const mc__trap *trap);

/** The positions that count for the floor. */
mc_rect mc__floor_area(const mc__task *task);
/** Judges the floor in the columns of `strip`, once the goals have their verdicts. */
void mc__floor_judge(mc_report *report, const mc__search *search, const mc__bound *bound,
                     const mc__traps *traps, mc_rect strip);

#endif
