/* The report on one map is a JSON object. --json prints it as it is, and the summary and the JUnit
 * file are drawn from it, so the three cannot disagree. */
#ifndef TOOLS_REPORT_H
#define TOOLS_REPORT_H

#include "command.h"
#include "import_report.h"
#include "output.h"

#include "program/inputs.h"
#include "program/map_search.h"

#define REPORT_SCHEMA 1

/** Past this many, goals or items with one verdict share a line of the text. */
#define MAX_LISTED 4

/** The rows that `info` and `verify` share. */
#define JSON_OPTION_ROW                                                                            \
    {                                                                                              \
        "json", NULL, "print one JSON object a line"                                               \
    }
#define EXCLUDE_OPTION_ROW                                                                         \
    {                                                                                              \
        "exclude", "GLOB", "pass over files and folders that match; may be repeated"               \
    }

/** Says that these, though named like maps or replays, were passed over. */
void complain_of_special_files(const string_list *paths);
/** Lists the maps under the operands, heeding --include, --exclude and --out. It complains itself.
 */
bool find_maps(const invocation *call, map_list *maps);
/** As inputs_allow, but it complains itself. */
bool may_replace(const file_table *inputs, const char *output);
/** Shows the warnings that a level file, or a part of one, was not read. */
void complain_of_level_files(const mc_level *level);
/** Loads the first operand, and shows those, any doubt about its solid rule, and what an import has
 *  taken as what, which also goes into `report` unless that is NULL. NULL after a complaint. */
mc_level *load_operand(const invocation *call, const mc_replay *replay, json_t *report);

/** Starts a report with the status "pass". */
json_t *report_create(const char *map);
/** Adds the size, the solid rule and its count, and the level files. */
void report_add_level(json_t *report, const mc_level *level);
/** Appends to the findings and returns the new one, which belongs to the report. */
json_t *report_add_finding(json_t *report, const mc_finding *finding);
/** The same for the notes, which never change a status. The severity is not used. */
json_t *report_add_note(json_t *report, const mc_finding *note);
/** Adds to any object the `goal` and the `items` that a run has touched. */
void report_add_winnings(json_t *object, const mc_play *play, const mc_level *level);
void report_set_status(json_t *report, int status);
/** Sets the status "error" with its cause. The first cause stays. */
void report_set_error(json_t *report, const char *message);
/** The exit status that the report calls for. */
int report_status(const json_t *report);

/** A member's value; "" or 0 where there is none. */
const char *member_text(const json_t *object, const char *key);
long long member_number(const json_t *object, const char *key);
/** False where the member is not [x, y]. */
bool member_point(const json_t *object, const char *key, mc_point *point);
/** A place is the members `x`, `y`, `w` and `h`. */
mc_rect member_rect(const json_t *object);
void put_rect(json_t *object, mc_rect rect);
/** As [x, y, w, h]. */
json_t *describe_rect(mc_rect rect);
/** False for the place of something that is about the whole map, or about no part of it. */
bool has_a_place(const json_t *report, mc_rect place);
/** Among the objects of `list`, those whose member `key` is `text`. */
size_t count_with(const json_t *list, const char *key, const char *text);
const json_t *first_with(const json_t *list, const char *key, const char *text);

bool is_error(const json_t *finding);
/** The place `index`, from 0, of a finding or a note; false past the last that it lists. */
bool finding_place(const json_t *finding, size_t index, mc_rect *place);
/** Whether a finding only says that a goal or an item is unreachable. */
bool repeats_verdict(const json_t *finding);
/** That finding for an object of the `kind` "goal" or "item"; NULL where it has none. */
const json_t *unreachable_finding(const json_t *report, const char *kind, const json_t *object);
/** The findings as people see them: from 1, with the errors first. NULL past the last. */
const json_t *numbered_finding(const json_t *report, int32_t number);

/** Prints "640x360, 41.2% solid (dark)" and the level files, without a line end. */
void print_terrain(FILE *to, const json_t *report);
/** Prints " (out/cave.exit.replay)" for an entry that has a replay. */
void print_replay(FILE *to, const json_t *entry);
/** Prints an indented line for each finding. */
void print_findings(FILE *to, const json_t *report);
/** A share to one decimal that is 0 or 100 only when it is exactly so. */
double percentage(int64_t part, int64_t whole);

#endif
