/* What is worse and what is better in a map's report than in an earlier one. */
#include "verify/baseline/baseline.h"
#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>

/* In place of the status that a change for the worse calls for. */
#define BETTER (-1)

static const mc_rect nowhere = {0};

typedef struct comparison {
    const json_t *before, *now;
    json_t *result; /**< the report's `baseline` */
    bool strict;
} comparison;

PRINTF_LIKE(5, 6)
static void add_change(const comparison *c, int status, const char *kind, mc_rect at,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = text_format_list(format, arguments);
    va_end(arguments);
    json_t *change = need_memory(json_pack("{ss so}", "kind", kind, "message", json_text(message)));
    free(message);
    put_rect(change, at);
    json_push(json_object_get(c->result, status == BETTER ? "better" : "worse"), change);
    if (status != BETTER) {
        report_set_status(change, status);
        report_set_status(c->result, status);
    }
}

static bool says(const json_t *object, const char *key, const char *word)
{
    return strcmp(member_text(object, key), word) == 0;
}

static void compare_verdicts(const comparison *c, const char *kind, const subject *now)
{
    const subject *before = now->twin;
    const char *is = member_text(now->entry, "verdict");
    const char *was = before ? member_text(before->entry, "verdict") : "";
    bool open = strcmp(is, "unknown") == 0, was_at_fault = before && before->error;
    /* Without its error, an unreachable object is one that is meant to be so, or ignored. */
    int status = now->error ? STATUS_FAILED : open ? STATUS_UNDECIDED : STATUS_PASSED;
    if (!before && status != STATUS_PASSED)
        add_change(c, status, "verdict", now->rect, "%s '%s' is new, and %s", kind, now->name, is);
    if (!before || (strcmp(is, was) == 0 && (was_at_fault || !now->error)))
        return;
    if (was_at_fault ? !open : !now->error && strcmp(was, "unknown") == 0)
        status = BETTER;
    if (strcmp(is, was) == 0)
        add_change(c, status, "verdict", now->rect, "%s '%s' is unreachable, which is now an error",
                   kind, now->name);
    else if (status != STATUS_PASSED)
        add_change(c, status, "verdict", now->rect, "%s '%s' was %s, and is now %s", kind,
                   now->name, was, is);
}

static int cost_of_miss(const json_t *timing)
{
    return says(timing, "miss", "trap") ? 2 : says(timing, "miss", "death");
}

static void compare_windows(const comparison *c, const subject *goal)
{
    const json_t *before = json_object_get(goal->twin->entry, "timing");
    const json_t *now = json_object_get(goal->entry, "timing");
    long long was = member_number(before, "window"), is = member_number(now, "window");
    if ((was > 0 && !now) || (is > 0 && !before))
        json_put(c->result, "windows_not_compared", json_true());
    if (was <= 0 || !now || !says(goal->entry, "verdict", "reachable"))
        return;
    mc_rect at = member_rect(now);
    at.w = at.h = 1;
    if (is == 0)
        add_change(c, STATUS_UNDECIDED, "window", goal->rect,
                   "the window to goal '%s' was %lld tick%s, and is now not measured", goal->name,
                   was, plural(was));
    else if (is != was)
        add_change(c, is < was ? STATUS_FAILED : BETTER, "window", at,
                   "the window to goal '%s' was %lld tick%s, and is now %lld, at %d,%d", goal->name,
                   was, plural(was), is, at.x, at.y);
    else if (is < MC_WIDEST_WINDOW && cost_of_miss(now) != cost_of_miss(before))
        add_change(c, cost_of_miss(now) > cost_of_miss(before) ? STATUS_FAILED : BETTER, "window",
                   at, "a miss at %d,%d on the way to goal '%s' meant %s, and now means %s", at.x,
                   at.y, goal->name, member_text(before, "miss"), member_text(now, "miss"));
}

/** By itself this is advice, and so it never changes the status. */
static void compare_then_goal(const comparison *c, const subject *item)
{
    const json_t *before = item->twin->entry, *now = item->entry;
    if (says(before, "then_goal", "reachable") && says(now, "then_goal", "unreachable"))
        add_change(c, STATUS_PASSED, "verdict", item->rect,
                   "no goal can be reached with item '%s' any more", item->name);
    if (says(before, "then_goal", "unreachable") && says(now, "then_goal", "reachable"))
        add_change(c, BETTER, "verdict", item->rect, "a goal can now be reached with item '%s'",
                   item->name);
}

static void compare_objects(const comparison *c, const char *kind)
{
    pairing pairs = pair_objects(c->before, c->now, kind);
    for (size_t i = 0; i < pairs.now.count; i++) {
        const subject *now = &pairs.now.items[i];
        compare_verdicts(c, kind, now);
        if (now->twin) {
            compare_windows(c, now);
            compare_then_goal(c, now);
        }
    }
    for (size_t i = 0; i < pairs.before.count; i++) {
        const subject *before = &pairs.before.items[i];
        if (pairs.now.count == 0 && strcmp(kind, "goal") == 0)
            add_change(c, STATUS_FAILED, "verdict", before->rect,
                       "goal '%s' is gone, and the map has no other", before->name);
        else if (!before->twin && before->error)
            add_change(c, BETTER, "verdict", before->rect, "the unreachable %s '%s' is gone", kind,
                       before->name);
    }
    pairing_release(&pairs);
}

/** A way to any goal. Where one is proved not to exist, a finding says so. */
static void compare_wins(const comparison *c, const char *key, const char *words)
{
    const json_t *before = json_object_get(c->before, key), *now = json_object_get(c->now, key);
    if (says(now, "verdict", "unknown") && (!before || says(before, "verdict", "reachable")))
        add_change(c, STATUS_UNDECIDED, "verdict", nowhere, "%s %s unknown", words,
                   before ? "was reachable, and is now" : "is newly asked for, and");
    if (says(before, "verdict", "unknown") && says(now, "verdict", "reachable"))
        add_change(c, BETTER, "verdict", nowhere, "%s was unknown, and is now reachable", words);
}

/** Whether a finding that the report lacks is gone, and has not just been overlooked. */
static bool would_show(const json_t *report, const subject *finding)
{
    if (is_trap(finding->name))
        return !json_object_get(report, "quick") && !json_object_get(report, "game") &&
               !json_object_get(report, "out_of_time") &&
               !json_object_get(report, "out_of_budget") &&
               first_with(json_object_get(report, "goals"), "verdict", "reachable");
    return is_error(finding->entry) || !json_object_get(report, "quick");
}

/** How many places the findings of a code stand for, whether they list them or not. */
static double places_with(const json_t *report, const char *code)
{
    const json_t *findings = json_object_get(report, "findings");
    double count = 0;
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (says(json_array_get(findings, i), "code", code))
            count += (double)member_number(json_array_get(findings, i), "count");
    return count;
}

/** Where a finding lists only the first of its places, one that is not in both lists need not be
 *  new or gone, so only their number counts. */
static bool lists_only_some(const json_t *report, const char *code)
{
    const json_t *finding = first_with(json_object_get(report, "findings"), "code", code);
    const json_t *places = json_object_get(finding, "places");
    return places && (long long)json_array_size(places) < member_number(finding, "count");
}

/** Adds a change for each finding of the report `own` that has a place which `other` lacks. */
static void add_unpaired(const comparison *c, const subjects *list, const json_t *own,
                         const json_t *other)
{
    const json_t *told = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const subject *place = &list->items[i];
        const char *code = place->name, *kind = is_trap(code) ? "trap" : "finding";
        bool fails = c->strict || is_error(place->entry);
        if (place->entry == told || !(fails || is_trap(code)))
            continue;
        if (lists_only_some(own, code) || lists_only_some(other, code)
                ? places_with(own, code) <= places_with(other, code)
                : place->twin != NULL)
            continue;
        told = place->entry;
        const char *message = member_text(told, "message");
        bool in_part = json_object_get(told, "places") && places_with(other, code) > 0;
        if (own == c->now)
            add_change(c, fails ? STATUS_FAILED : STATUS_PASSED, kind, place->rect, "%s %s: %s",
                       in_part ? "new places of" : "new", code, message);
        else if (would_show(c->now, place))
            add_change(c, BETTER, kind, place->rect, "%s %s: %s",
                       in_part ? "fewer places of" : "no longer", code, message);
    }
}

/** What is known of traps as a whole. Release 1.0 did not say, but it listed its softlocks. */
static void compare_proofs(const comparison *c)
{
    const char *was = member_text(c->before, "traps"), *is = member_text(c->now, "traps");
    bool had_softlock = strcmp(was, "found") == 0 || places_with(c->before, "softlock") > 0;
    if (unproved_traps(c->now) && !unproved_traps(c->before) && !had_softlock)
        add_change(c, STATUS_UNDECIDED, "trap", nowhere, "%s", unproved_traps(c->now));
    else if (strcmp(was, "none") == 0 && strcmp(is, was) != 0 &&
             !json_object_get(c->now, "quick") && !deciding_change(c->now))
        add_change(c, STATUS_PASSED, "trap", nowhere, "traps were none, and are now %s", is);
    else if (was[0] && strcmp(is, "none") == 0 && strcmp(is, was) != 0 &&
             json_array_size(json_object_get(c->result, "better")) == 0)
        add_change(c, BETTER, "trap", nowhere, "traps were %s, and are now proved none", was);
}

static size_t undecided_checks(const json_t *report)
{
    const json_t *replays = json_object_get(report, "replays");
    size_t count = count_with(json_object_get(report, "notes"), "code", "undecided");
    for (size_t i = 0; i < json_array_size(replays); i++)
        count += json_is_null(json_object_get(json_array_get(replays, i), "holds"));
    return count;
}

static void compare_reports(const comparison *c)
{
    if (report_status(c->now) == STATUS_TROUBLE) {
        /* Only a map that could not be read before either is no worse. */
        if (json_object_get(c->before, "width") || json_object_get(c->now, "width"))
            add_change(c, STATUS_TROUBLE, "error", nowhere, "%s", member_text(c->now, "error"));
        return;
    }
    if (!json_object_get(c->before, "goals"))
        add_change(c, BETTER, "error", nowhere, "it can now be verified");
    compare_objects(c, "goal");
    compare_objects(c, "item");
    for (const win_kind *kind = win_kinds; kind->key; kind++)
        compare_wins(c, kind->key, kind->words);

    pairing pairs = pair_findings(c->before, c->now);
    add_unpaired(c, &pairs.now, c->now, c->before);
    add_unpaired(c, &pairs.before, c->before, c->now);
    pairing_release(&pairs);
    compare_proofs(c);

    bool newly_open =
        undecided_checks(c->now) > undecided_checks(c->before) ||
        (report_status(c->before) == STATUS_PASSED && report_status(c->now) == STATUS_UNDECIDED);
    if (newly_open && report_status(c->now) != STATUS_PASSED && !deciding_change(c->now))
        add_change(c, STATUS_UNDECIDED, "verdict", nowhere, "%s", why_undecided(c->now));
}

void baseline_compare(baseline *base, int32_t index, json_t *report, bool strict)
{
    const json_t *before = base->earlier[index];
    if (!before) {
        json_put(report, "baseline",
                 json_pack("{sn ss}", "map", "status", member_text(report, "status")));
        base->added++;
        return;
    }
    json_t *result = json_pack("{ss ss ss s[] s[]}", "map", member_text(before, "map"), "was",
                               member_text(before, "status"), "status", "pass", "worse", "better");
    json_put(report, "baseline", result);
    compare_reports(&(comparison){before, report, result, strict});
    if (json_array_size(changes_of(report, "worse")) > 0)
        base->worse++;
    else if (json_array_size(changes_of(report, "better")) > 0)
        base->better++;
    else
        base->unchanged++;
    base->known += is_known_fault(report);
}
