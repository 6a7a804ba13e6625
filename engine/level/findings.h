/* A list of findings. */
#ifndef MC_FINDINGS_H
#define MC_FINDINGS_H

#include <maskcast/level.h>

#include "base/support.h"

#define MC_ERROR_CODES                                                                             \
    "spawn-buried|no-floor|no-goal|goal-unreachable|item-unreachable|replay-broken|softlock|"      \
    "not-repeatable|items-not-in-one-run|sequence-break|meant-unreachable|too-tight"
#define MC_NOTE_CODES "over-the-top|key-not-needed|item-then-stuck|undecided"
#define MC_FINDING_CODES                                                                           \
    MC_ERROR_CODES                                                                                 \
    "|dead-end|not-two-colour|white-on-transparent|stray-transparency|maybe-inverted|nothing-"     \
    "solid|faint-alpha|near-miss-colour|extra-spawn|spawn-outside|speck|pinhole|diagonal-join|"    \
    "tight-gap|stray-level-file|repeated-section|link-buried|" MC_NOTE_CODES

/** All zeroes is an empty list. */
typedef struct mc__findings {
    mc_finding *items;
    int32_t count, capacity;
} mc__findings;

/** Appends a finding with the severity that its code (a literal) has, unless the level's settings
 *  ignore that code. The list's memory comes from the level's allocator. */
MC_PRINTF(6, 7)
mc_status mc__findings_add(mc__findings *list, const mc_level *level, const char *code,
                           mc_rect rect, int32_t count, const char *format, ...);
/** Gives the last finding a copy of these places, of which the first is its `rect`. */
mc_status mc__findings_set_places(mc__findings *list, const mc_level *level, const mc_rect *places,
                                  int32_t count);
/** Appends a copy of each finding of `from`. */
mc_status mc__findings_append(mc__findings *list, const mc_level *level, const mc__findings *from);
/** Whether the level's settings leave this code out. */
bool mc__findings_ignored(const mc_level *level, const char *code);
/** Takes out the findings with any of these codes, which are joined by '|'. */
void mc__findings_drop(mc__findings *list, const mc_level *level, const char *codes);
void mc__findings_clear(mc__findings *list, const mc_level *level);

#endif
