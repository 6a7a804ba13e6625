/* --baseline: what has changed since an earlier report.
 *
 * A map's report keeps its own `status`, so that it can be the next baseline. It gains a member
 * `baseline` with the changes, and with the status that counts for the run. */
#ifndef TOOLS_BASELINE_H
#define TOOLS_BASELINE_H

#include "report.h"

/** All zeroes is no baseline. */
typedef struct baseline {
    const char *path;
    json_t *reports;        /**< by the plain path of their map */
    const json_t **earlier; /**< for each map of the run: its report in the baseline, or NULL */
    int32_t unused;         /**< reports that are no map's */
    int32_t worse, better, unchanged, added, known; /**< the maps that have been compared so far */
} baseline;

/* load.c */

/** Reads a file of reports. It complains itself. Release the baseline also after a failure. */
bool baseline_load(baseline *base, const char *path);
void baseline_release(baseline *base);

/* paths.c */

/** A new string: `path` with single forward slashes, no ".", and ".." only at its start. */
char *plain_path(const char *path);
/** Finds each map's earlier report. Relative `maps` start at the absolute path `folder`. */
void baseline_find_maps(baseline *base, const string_list *maps, const char *folder);

/* pairs.c */

/** A goal, an item or one place of a finding, in one of two reports. */
typedef struct subject {
    const json_t *entry;
    const char *name; /**< an object's name, or a finding's code */
    mc_rect rect;
    bool placed;          /**< whether the report says where it is */
    const json_t *error;  /**< of an object: the finding that it is unreachable, if there is one */
    struct subject *twin; /**< the same thing in the other report, or NULL */
} subject;

typedef struct subjects {
    subject *items;
    size_t count;
} subjects;

typedef struct pairing {
    subjects before, now;
    mc_point shift; /**< how far the whole level may have moved in its image */
} pairing;

/** `kind` is "goal" or "item". */
pairing pair_objects(const json_t *before, const json_t *now, const char *kind);
/** Leaves out the findings that only repeat a verdict. */
pairing pair_findings(const json_t *before, const json_t *now);
void pairing_release(pairing *pairs);
bool is_trap(const char *code);

/* compare.c */

/** Adds `baseline` to the report on the map `index`. */
void baseline_compare(baseline *base, int32_t index, json_t *report, bool strict);

/* changes.c */

#define WINDOWS_NOT_COMPARED "windows were not compared: both runs need --timing"

/** The exit status that a report calls for, given any baseline. */
int counted_status(const json_t *report);
/** Whether the map does not pass by itself, but is no worse than in the baseline. */
bool is_known_fault(const json_t *report);
/** The list "worse" or "better"; NULL where the map was not compared. */
const json_t *changes_of(const json_t *report, const char *way);
/** The first change that gave the map its counted status; NULL for a pass or a new map. */
const json_t *deciding_change(const json_t *report);
/** Prints an indented line for each change. */
void print_changes(FILE *to, const json_t *report);
/** Prints the map's lines in the list that ends a batch. */
void print_listed_changes(FILE *to, const json_t *report);
void print_baseline_totals(FILE *to, const baseline *base);

#endif
