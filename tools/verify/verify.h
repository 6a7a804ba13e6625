/* The parts of `maskcast verify`. */
#ifndef TOOLS_VERIFY_H
#define TOOLS_VERIFY_H

#include "program/sibling_search.h"
#include "report.h"

#include <maskcast/verify.h>

/** What every job reads, and none changes. */
typedef struct verify_plan {
    const level_options *level;
    mc_verify_options options;
    bool strict;
    const string_list *required; /**< the values of --require */
    double timeout;              /**< seconds for each map; 0 for no limit */
    map_list maps;
    siblings *siblings; /**< for each map */
    file_table inputs;  /**< filled where something is to be written */
    /** With --out: for each map, the path that its files' endings are added to. */
    string_list stems;
} verify_plan;

/** One map on its way through the verifier. */
typedef struct verified_map {
    const verify_plan *plan;
    int32_t index;
    const char *path;
    double started; /**< by clock_seconds */
    const mc_level *level;
    const mc_report *proof; /**< once the verifier has finished */
    json_t *report;
} verified_map;

/* one_map.c */

/** Verifies one map and writes its files. Any failure is in the report. */
json_t *verify_map(const verify_plan *plan, int32_t index);
double clock_seconds(void);
/** Whether the map's time is up, which it then puts in the report. Ask only with work left. */
bool runs_out_of_time(const verified_map *map);

/* siblings.c */

/** Plays the map's siblings, offers them to `verifier`, and returns what became of each. */
json_t *play_siblings(const verified_map *map, mc_verifier *verifier);
/** Adds `played` to a report that has its verdicts, with the findings and notes that follow. */
void report_siblings(const verified_map *map, json_t *played);

/* out_folder.c */

/** Gives each map a stem of its own inside `folder`. */
void choose_stems(verify_plan *plan, const char *folder);
/** Writes the replays and the picture, all or none, and adds their paths to the report. */
void write_map_files(const verified_map *map);

/* summary.c */

void print_summary(FILE *to, const json_t *report);
/** A few words for a report with the status `unknown`. */
const char *why_undecided(const json_t *report);
/** Prints the map's line in the list of those that did not pass. */
void print_setback(FILE *to, const json_t *report);
/** `counts` is indexed by exit status. */
int32_t total_of(const int32_t counts[4]);
void print_totals(const int32_t counts[4]);

/* junit.c */

void print_junit_case(FILE *to, const json_t *report, double seconds);
bool save_junit(const char *path, const document *cases, const int32_t counts[4], double seconds);

#endif
