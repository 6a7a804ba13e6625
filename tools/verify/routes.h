/* Every replay that a verified map has to show, for its files, its picture and the page. */
#ifndef TOOLS_ROUTES_H
#define TOOLS_ROUTES_H

#include "verify/verify.h"

typedef enum route_kind {
    ROUTE_GOAL,
    ROUTE_ITEM,
    ROUTE_BREAK,
    ROUTE_PATROLS,
    ROUTE_FINDING,
    ROUTE_NOTE,
    ROUTE_KINDS
} route_kind;

typedef struct route {
    route_kind kind;
    const mc_replay *replay;
    char *name;           /**< such as "exit" or "softlock-1" */
    json_t *entry;        /**< the part of the report that it bears out */
    int32_t goal;         /**< the goal whose timing it may have, or -1 */
    const mc_break *move; /**< for ROUTE_BREAK */
    /** The index of the first route with this replay: its own, unless it is a break that several
     *  objects lie behind, or a game's win that is a goal's too. */
    int32_t original;
} route;

typedef struct route_list {
    route *items;
    int32_t count;
} route_list;

route_list routes_list(const verified_map *map);
void routes_release(route_list *list);

#endif
