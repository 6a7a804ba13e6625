#include "verify/routes.h"

#include <stdlib.h>
#include <string.h>

/** Takes over the name. */
static void add_route(route_list *list, route added, bool may_repeat)
{
    if (!added.replay) {
        free(added.name);
        return;
    }
    added.original = may_repeat ? 0 : list->count;
    while (added.original < list->count && list->items[added.original].replay != added.replay)
        added.original++;
    list->items = need_memory(realloc(list->items, ((size_t)list->count + 1) * sizeof added));
    list->items[list->count++] = added;
}

static void add_objects(route_list *list, const verified_map *map, int32_t kind)
{
    bool goals = kind == MC_OBJECT_GOAL;
    const json_t *entries = json_object_get(map->report, goals ? "goals" : "items");
    for (int32_t i = 0; i < mc_level_object_count(map->level, kind); i++) {
        const char *name = mc_level_object(map->level, kind, i)->name;
        const mc_break *move = mc_report_break(map->proof, kind, i);
        json_t *entry = json_array_get(entries, (size_t)i);
        route way = {.kind = goals ? ROUTE_GOAL : ROUTE_ITEM,
                     .replay = result_of(map, kind, i)->replay,
                     .name = text_format("%s", name),
                     .entry = entry,
                     .goal = goals ? i : -1};
        add_route(list, way, false);
        if (!move)
            continue;
        way = (route){.kind = ROUTE_BREAK,
                      .replay = move->replay,
                      .name = text_format("%s-break", name),
                      .entry = json_object_get(entry, "break"),
                      .goal = -1,
                      .move = move};
        add_route(list, way, true);
    }
}

/** A way to any goal, which is the report's member `key`. `result` may be NULL. */
static route win(const verified_map *map, route_kind kind, const mc_result *result, const char *key,
                 const char *name)
{
    return (route){.kind = kind,
                   .replay = result ? result->replay : NULL,
                   .name = text_format("%s", name),
                   .entry = json_object_get(map->report, key),
                   .goal = -1};
}

/** Among findings or notes, the one of this code that has this number, from 1. */
static json_t *entry_for(const json_t *list, const char *code, int32_t number)
{
    size_t i = 0;
    while ((number -= strcmp(member_text(json_array_get(list, i), "code"), code) == 0) > 0)
        i++;
    return json_array_get(list, i);
}

/** The replays of the findings, or of the notes. */
static void add_evidence(route_list *list, const verified_map *map, route_kind kind)
{
    bool notes = kind == ROUTE_NOTE;
    const mc_report *proof = map->proof;
    const mc_finding *(*finding_at)(const mc_report *, int32_t) =
        notes ? mc_report_note : mc_report_finding;
    const json_t *entries = json_object_get(map->report, notes ? "notes" : "findings");
    for (int32_t i = 0; finding_at(proof, i); i++) {
        const mc_replay *replay =
            notes ? mc_report_note_replay(proof, i) : mc_report_finding_replay(proof, i);
        if (!replay)
            continue;
        const char *code = finding_at(proof, i)->code;
        int32_t number = 1;
        for (int32_t earlier = 0; earlier < i; earlier++)
            number += strcmp(finding_at(proof, earlier)->code, code) == 0;
        route way = {.kind = kind,
                     .replay = replay,
                     .name = text_format("%s-%d", code, number),
                     .entry = entry_for(entries, code, number),
                     .goal = -1};
        add_route(list, way, false);
    }
}

route_list routes_list(const verified_map *map)
{
    route_list list = {0};
    add_objects(&list, map, MC_OBJECT_GOAL);
    add_objects(&list, map, MC_OBJECT_ITEM);
    if (map->plan->plugin)
        add_route(&list, win(map, ROUTE_GOAL, result_of(map, 0, -1), "win", "win"), true);
    const mc_result *patrolled = map->with_patrols ? mc_report_route(map->with_patrols) : NULL;
    add_route(&list, win(map, ROUTE_PATROLS, patrolled, "with_patrols", "with-patrols"), false);
    add_route(&list,
              win(map, ROUTE_ITEM, mc_report_all_items(map->proof), "all_items", "all-items"),
              false);
    add_evidence(&list, map, ROUTE_FINDING);
    add_evidence(&list, map, ROUTE_NOTE);
    return list;
}

void routes_release(route_list *list)
{
    for (int32_t i = 0; i < list->count; i++)
        free(list->items[i].name);
    free(list->items);
}
