/* The lines beside a map's picture on the page. They are worded as in the text of a report. */
#include "verify/page/page.h"

#include <stdlib.h>
#include <string.h>

json_t *take_text(document *text)
{
    document_close(text);
    size_t start = strspn(text->bytes, " \n"), end = text->size;
    while (end > start && strchr(" \n", text->bytes[end - 1]))
        end--;
    json_t *string = need_memory(json_stringn(text->bytes + start, end - start));
    free(text->bytes);
    return string;
}

/** Takes over `text`. `tone` is a class of page.css. */
static json_t *add_entry(json_t *list, const char *group, const char *tone, json_t *text)
{
    json_t *entry =
        json_pack("{ss ss so s[]}", "group", group, "tone", tone, "text", text, "places");
    json_push(list, entry);
    return entry;
}

static void add_place(json_t *entry, const json_t *report, mc_rect place)
{
    if (has_a_place(report, place))
        json_push(json_object_get(entry, "places"), describe_rect(place));
}

typedef struct lister {
    const drawing *art;
    const route_list *routes;
    const json_t *report;
    json_t *list;
} lister;

/** Gives an entry the trail that bears out `part` of the report, if that has been played. */
static void add_route(const lister *l, json_t *entry, const json_t *part)
{
    const route *way = NULL;
    for (int32_t i = 0; i < l->routes->count; i++)
        if (l->routes->items[i].entry == part)
            way = &l->routes->items[l->routes->items[i].original];
    for (int32_t i = 0; i < l->art->trail_count; i++)
        if (l->art->trails[i].route == way)
            json_put(entry, "route", json_integer(i));
}

/** The break behind a finding that a goal or an item is unreachable; else NULL. */
static const json_t *break_behind(const lister *l, const json_t *finding)
{
    if (!repeats_verdict(finding))
        return NULL;
    const json_t *objects =
        json_object_get(l->report, member_text(finding, "code")[0] == 'g' ? "goals" : "items");
    mc_rect place = member_rect(finding);
    for (size_t i = 0; i < json_array_size(objects); i++) {
        mc_rect at = member_rect(json_array_get(objects, i));
        if (memcmp(&at, &place, sizeof at) == 0)
            return json_object_get(json_array_get(objects, i), "break");
    }
    return NULL;
}

/** Makes an entry lead first to a break, which may be NULL, and play it. */
static void add_break(const lister *l, json_t *entry, const json_t *move)
{
    mc_point from, to;
    if (!member_point(move, "from", &from) || !member_point(move, "to", &to))
        return;
    json_put(entry, "cause",
             describe_rect((mc_rect){from.x < to.x ? from.x : to.x, from.y < to.y ? from.y : to.y,
                                     abs(to.x - from.x), abs(to.y - from.y)}));
    add_route(l, entry, move);
}

static void add_finding(const lister *l, const json_t *finding, int32_t number)
{
    char *text =
        text_format("%s: %s", member_text(finding, "code"), member_text(finding, "message"));
    json_t *entry = add_entry(l->list, number > 0 ? "Findings" : "Notes",
                              member_text(finding, "severity"), plain_text(text));
    free(text);
    mc_rect place;
    for (size_t i = 0; finding_place(finding, i, &place); i++)
        add_place(entry, l->report, place);
    if (number > 0)
        json_put(entry, "number", json_integer(number));
    add_route(l, entry, finding);
    add_break(l, entry, break_behind(l, finding));
}

static const char *tone_of(const json_t *result)
{
    const char *verdict = member_text(result, "verdict");
    return strcmp(verdict, "reachable") == 0 ? "good"
           : strcmp(verdict, "unknown") == 0 ? "warning"
                                             : "error";
}

/** An object leads first to its break or its tightest window, and then to itself. */
static void add_object(const lister *l, const char *kind, const json_t *object)
{
    document text;
    document_open(&text);
    print_object(text.stream, kind, object);
    json_t *entry = add_entry(l->list, "Goals and items", tone_of(object), take_text(&text));
    const json_t *timing = json_object_get(object, "timing");
    long long window = member_number(timing, "window");
    if (window > 0 && window < MC_WIDEST_WINDOW)
        json_put(entry, "cause", describe_rect(member_rect(timing)));
    add_place(entry, l->report, member_rect(object));
    add_route(l, entry, object);
    add_break(l, entry, json_object_get(object, "break"));
}

/** Those that were not reached come first. */
static void add_objects(const lister *l, const char *kind, const json_t *objects)
{
    for (int reached = 0; reached < 2; reached++)
        for (size_t i = 0; i < json_array_size(objects); i++)
            if ((json_object_get(json_array_get(objects, i), "ticks") != NULL) == reached)
                add_object(l, kind, json_array_get(objects, i));
}

static void add_wins(const lister *l)
{
    for (const win_kind *kind = win_kinds; kind->key; kind++) {
        const json_t *result = json_object_get(l->report, kind->key);
        if (!result)
            continue;
        document text;
        document_open(&text);
        (void)fprintf(text.stream, "%s: ", kind->words);
        print_result(text.stream, result);
        add_route(l, add_entry(l->list, "Goals and items", tone_of(result), take_text(&text)),
                  result);
    }
}

json_t *list_entries(const drawing *art, const route_list *routes)
{
    lister l = {art, routes, art->map->report, need_memory(json_array())};
    const json_t *finding, *notes = json_object_get(l.report, "notes");
    for (int32_t number = 1; (finding = numbered_finding(l.report, number)) != NULL; number++)
        add_finding(&l, finding, number);
    for (size_t i = 0; i < json_array_size(notes); i++)
        add_finding(&l, json_array_get(notes, i), 0);
    add_objects(&l, "goal", json_object_get(l.report, "goals"));
    add_wins(&l);
    add_objects(&l, "item", json_object_get(l.report, "items"));
    return l.list;
}

static void add_changes(json_t *list, const json_t *report, const char *way, const char *group)
{
    const json_t *changes = changes_of(report, way);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const char *tone = strcmp(way, "better") == 0               ? "good"
                           : report_status(change) == STATUS_FAILED ? "error"
                                                                    : "warning";
        add_place(add_entry(list, group, tone, plain_text(member_text(change, "message"))), report,
                  member_rect(change));
    }
}

json_t *list_first_entries(const json_t *report)
{
    json_t *list = need_memory(json_array());
    if (json_object_get(report, "error"))
        add_entry(list, "Error", "error", plain_text(member_text(report, "error")));
    else
        add_changes(list, report, "worse", "Worse than in the baseline");
    add_changes(list, report, "better", "Better than in the baseline");
    if (json_object_get(json_object_get(report, "baseline"), "windows_not_compared"))
        add_entry(list, "Baseline", "note", json_string(WINDOWS_NOT_COMPARED));
    return list;
}
