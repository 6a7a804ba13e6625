/* Which replays belong to which map. Letter case counts as it does for level files: a name that
 * matches exactly wins; else one that differs in case is taken, and several are an error. */
#ifndef PROGRAM_SIBLING_SEARCH_H
#define PROGRAM_SIBLING_SEARCH_H

#include "program/string_list.h"

/** A map's siblings are the replays beside it: NAME.replay and NAME.*.replay. */
typedef struct siblings {
    string_list paths;
    string_list passed_over; /**< named so, but not regular files */
    char *clash;             /**< NULL, or a message about two that cannot be chosen between */
} siblings;

/** A new array with the siblings of each map. */
siblings *siblings_find(const string_list *maps);
void siblings_release(siblings *each, int32_t count);

/** The one that is NAME.replay, in whichever letter case it has; NULL where there is none. */
const char *siblings_main(const siblings *own, const char *map);

#endif
