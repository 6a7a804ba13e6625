/* The parts of `maskcast verify`. */
#ifndef TOOLS_VERIFY_H
#define TOOLS_VERIFY_H

#include <maskcast/answers.h>

#include "player.h"
#include "program/level_facts.h"
#include "program/sibling_search.h"
#include "report.h"
#include "verify/baseline/baseline.h"

/** What every job reads, and none changes. */
typedef struct verify_plan {
    const level_options *level;
    mc_verify_options options;
    bool strict, quick;
    const char *plugin; /**< given to --game, or NULL */
    bool patrols;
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
    mc_level *level;
    bool quick;                    /**< only its goals and items are judged */
    mc_point size;                 /**< of the player's box at the start */
    const mc_report *proof;        /**< once the verifier has finished */
    const mc_report *with_patrols; /**< likewise with --patrols, for a level that has some */
    bool distrusted;               /**< a game's routes did not hold when it was started anew */
    json_t *report;
    json_t *view; /**< for the page, once the map's files are written */
} verified_map;

/* one_map.c */

/** Verifies one map and writes its files. Any failure is in the report. `*view` gets what the page
 *  shows of the map, or NULL. */
json_t *verify_map(const verify_plan *plan, int32_t index, json_t **view);
double clock_seconds(void);
/** Whether the map's time is up, which it then puts in the report. Ask only with work left. */
bool runs_out_of_time(const verified_map *map);

/** The result for a goal or an item, or with the index -1 for a game's way to any win. */
const mc_result *result_of(const verified_map *map, int32_t kind, int32_t index);
/** The player's box at a position. */
mc_rect box_at(const verified_map *map, mc_point at);

/* describe.c */

/** A way to any goal that a report may have. */
typedef struct win_kind {
    const char *key, *words;
} win_kind;

/** It ends with a row of NULLs. */
extern const win_kind win_kinds[];

/** Adds a result to `entry`, and returns that. */
json_t *describe_result(json_t *entry, const mc_result *result);
/** Puts the verdicts, the findings and the status in the map's report. */
void describe_proof(const verified_map *map);
/** Whether a key of the level's [verify], `ignore` or `require`, lists the word `wanted`. */
bool level_lists(const mc_level *level, const char *key, const char *wanted);
/** Fails a `distrusted` map, with the place where a route `parted` from itself. */
void describe_distrust(const verified_map *map, const mc_play *parted);

/* answers.c */

/** Whether --timing is given, or the level has a `min_window`. */
bool measures_timing(const verified_map *map);
/** Adds the breaks, the timing, what is known of the items in a run, and the verifier's notes. */
void describe_answers(const verified_map *map);
/** Prints a line for each answer about a goal or an item that is worth knowing. */
void print_answers(FILE *to, const json_t *object);

/* traps.c */

/** What a map asks for that --quick cannot give, or NULL. */
const char *why_not_quick(const verified_map *map);
/** Adds to a report that has its verdicts a place that may be a trap, and the finding or the notes
 *  that follow from `no-traps`. */
void explain_traps(const verified_map *map);
/** Why a required proof of no traps is missing; NULL where none is. */
const char *unproved_traps(const json_t *report);
/** A remark in brackets to follow the report's word for traps, or "". */
const char *meaning_of_traps(const json_t *report);

/* old_rules.c */

/** Adds a note to a level on rules 1 that has something which rules 2 correct. */
void note_old_rules(const verified_map *map);

/* game.c */

/** Plays each of the report's routes in `used`, which the verifier has had and which is then
 *  closed, and in a game that is started anew. If they part, the map is `distrusted` and `*parted`
 *  says where. */
bool confirm_routes(verified_map *map, player *used, mc_play *parted, mc_error *error);

/* siblings.c */

/** The replays to offer to a verifier. */
typedef struct offers {
    mc_replay **replays;
    int32_t count;
} offers;

void offers_release(offers *list);

/** Plays the map's siblings, lists them in `list`, and returns what became of each. */
json_t *play_siblings(const verified_map *map, offers *list);
/** Adds `played` to a report that has its verdicts, with the findings and notes that follow. */
void report_siblings(const verified_map *map, json_t *played);

/* out_folder.c */

/** Gives each map a stem of its own inside `folder`. */
void choose_stems(verify_plan *plan, const char *folder);
/** Writes the replays and the picture, all or none, and adds their paths to the report. */
void write_map_files(verified_map *map);

/* summary.c */

/** "PASS", "FAIL" and so on, for the status that counts; "KNOWN" for a fault that the baseline has.
 */
const char *status_heading(const json_t *report);
void print_summary(FILE *to, const json_t *report);
/** Ends the line of a goal, an item or a way to win. */
void print_result(FILE *to, const json_t *object);
/** `kind` is "goal" or "item". */
void print_object(FILE *to, const char *kind, const json_t *object);
/** Prints a few sentences on the verdicts as a whole, each after a space. */
void print_facts(FILE *to, const json_t *report);
/** Prints in a few words what keeps a map from passing; for a pass, the codes of its warnings. */
void print_cause(FILE *to, const json_t *report);
/** A few words for a report with the status `unknown`. */
const char *why_undecided(const json_t *report);
/** Prints the map's lines in the list of those that did not pass or have changed. */
void print_setback(FILE *to, const json_t *report);
/** `counts` is indexed by exit status. */
int32_t total_of(const int32_t counts[4]);
/** `known` of those that passed did so only by the baseline. */
void print_totals(FILE *to, const int32_t counts[4], int32_t known);

/* junit.c */

void print_junit_case(FILE *to, const json_t *report, double seconds);
bool save_junit(const char *path, const document *cases, const int32_t counts[4], double seconds);

#endif
