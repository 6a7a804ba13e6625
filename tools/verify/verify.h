/* The parts of `maskcast verify`. */
#ifndef TOOLS_VERIFY_H
#define TOOLS_VERIFY_H

#include "report.h"

#include <maskcast/verify.h>

/** What every job reads, and none changes. */
typedef struct verify_plan {
    const level_options *level;
    mc_verify_options options;
    bool strict;
    map_list maps;
    string_list replays; /**< of all the maps' folders, sorted */
    /** With --out: for each map, the path that its files' endings are added to. */
    string_list stems;
} verify_plan;

/** A map whose verifier has finished. */
typedef struct verified_map {
    const char *path;
    const mc_level *level;
    const mc_report *proof;
    json_t *report;
} verified_map;

/** Verifies one map and writes its files. Any failure is in the report. */
json_t *verify_map(const verify_plan *plan, int32_t index);

/* siblings.c: NAME.replay and NAME.*.replay beside a map */

void list_replays(const map_list *maps, string_list *replays);
/** Plays the map's replays, offers them to `verifier`, and appends what became of each to `played`.
 *  False when one cannot be read. */
bool play_siblings(const verify_plan *plan, const char *map, const mc_level *level,
                   mc_verifier *verifier, json_t *played, mc_error *error);
/** Adds `played` to the report, with `replay-broken` for each that failed. */
void report_siblings(const verified_map *map, json_t *played);

/* out_folder.c */

/** Gives each map a stem of its own inside `folder`. */
void choose_stems(const map_list *maps, const char *folder, string_list *stems);
/** Writes the replays and the picture, and adds their paths to the report. */
void write_map_files(const verified_map *map, const level_options *options, const char *stem);

/* summary.c */

void print_summary(FILE *to, const json_t *report);
/** `counts` is indexed by exit status. */
void print_totals(const int32_t counts[4]);
void print_junit_case(FILE *to, const json_t *report);
bool save_junit(const char *path, const document *cases, const int32_t counts[4]);

#endif
