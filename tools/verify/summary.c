#include "verify/verify.h"

#include <string.h>

static void print_verdict(FILE *to, const char *verdict)
{
    print_coloured(to,
                   strcmp(verdict, "reachable") == 0 ? COLOUR_GREEN
                   : strcmp(verdict, "unknown") == 0 ? COLOUR_YELLOW
                                                     : COLOUR_RED,
                   verdict);
}

void print_result(FILE *to, const json_t *object)
{
    print_verdict(to, member_text(object, "verdict"));
    if (json_object_get(object, "ticks"))
        (void)fprintf(to, " in %.1f s",
                      (double)member_number(object, "ticks") / MC_TICKS_PER_SECOND);
    print_replay(to, object);
    (void)fputc('\n', to);
}

void print_object(FILE *to, const char *kind, const json_t *object)
{
    print_plain(to, "  %s %s: ", kind, member_text(object, "name"));
    print_result(to, object);
    print_answers(to, object);
}

static void print_visits(FILE *to, const json_t *report)
{
    const json_t *win = json_object_get(report, "win");
    long long places = member_number(report, "places");
    (void)fprintf(to, "  visited: %lld place%s", places, plural(places));
    if (json_object_get(win, "gap"))
        (void)fprintf(to, ", the nearest %lld px from a goal", member_number(win, "gap"));
    (void)fputc('\n', to);
}

static void print_wins(FILE *to, const json_t *report)
{
    const char *game = member_text(report, "game");
    for (const win_kind *kind = win_kinds; kind->key; kind++) {
        const json_t *result = json_object_get(report, kind->key);
        if (!result)
            continue;
        print_plain(to, "  %s%s%s: ", kind->words, game[0] ? " by " : "", game);
        print_result(to, result);
    }
    if (game[0])
        print_visits(to, report);
}

/** One line for more than MAX_LISTED objects. It names the first of those that need attention. */
static void print_group(FILE *to, const char *kind, const json_t *list, const char *verdict)
{
    size_t count = count_with(list, "verdict", verdict);
    (void)fprintf(to, "  %ss: %zu of %zu ", kind, count, json_array_size(list));
    print_verdict(to, verdict);
    if (strcmp(verdict, "reachable") != 0) {
        for (size_t i = 0, named = 0; named < MAX_LISTED; i++) {
            const json_t *object = json_array_get(list, i);
            if (strcmp(member_text(object, "verdict"), verdict) == 0)
                print_plain(to, named++ == 0 ? ": %s" : ", %s", member_text(object, "name"));
        }
        (void)fprintf(to, " and %zu more", count - MAX_LISTED);
    }
    (void)fputc('\n', to);
}

static void print_objects(FILE *to, const char *kind, const json_t *list)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *object = json_array_get(list, i);
        const char *verdict = member_text(object, "verdict");
        if (count_with(list, "verdict", verdict) <= MAX_LISTED)
            print_object(to, kind, object);
        else if (object == first_with(list, "verdict", verdict))
            print_group(to, kind, list, verdict);
    }
}

static void print_floor(FILE *to, const json_t *report)
{
    const json_t *floor = json_object_get(report, "floor");
    mc_point spawn;
    long long total = member_number(floor, "total"), unknown = member_number(floor, "unknown");
    if (total == 0 || !member_point(report, "spawn", &spawn))
        return;
    (void)fprintf(to, "  floor: %.1f%% of %lld place%s reachable from %d,%d",
                  percentage(member_number(floor, "reachable"), total), total, plural(total),
                  spawn.x, spawn.y);
    if (unknown > 0)
        (void)fprintf(to, ", %lld undecided", unknown);
    (void)fputc('\n', to);
}

static void print_notes(FILE *to, const json_t *report)
{
    const json_t *notes = json_object_get(report, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const json_t *note = json_array_get(notes, i);
        print_plain(to, "  note %s: %s", member_text(note, "code"), member_text(note, "message"));
        if (!strstr(member_text(note, "code"), "-replay"))
            print_replay(to, note);
        (void)fputc('\n', to);
    }
}

/** What the verdicts leave out, and why. */
static void print_limits(FILE *to, const json_t *report)
{
    if (json_array_size(json_object_get(report, "goals")) == 0 &&
        !json_object_get(report, "game") &&
        !first_with(json_object_get(report, "findings"), "code", "no-goal"))
        (void)fputs(
            "  no goal, so no route was checked; add one with [goal NAME] or a goal colour\n", to);
    if (json_object_get(report, "ignores"))
        (void)fprintf(to, "  patrols were left out of %s verdicts\n",
                      json_object_get(report, "with_patrols") ? "the other" : "these");
    if (json_object_get(report, "out_of_time"))
        (void)fputs("  the time ran out; a longer --timeout may decide more\n", to);
    else if (member_number(report, "places") == 1 && json_object_get(report, "out_of_budget"))
        (void)fputs("  the player never left its start: it may be buried there or lose at once, or "
                    "`where` may not follow it\n",
                    to);
    else if (json_object_get(report, "out_of_budget"))
        (void)fputs("  the budget ran out; a larger --budget may decide more\n", to);
    else if (json_object_get(report, "no_bound"))
        (void)fputs(
            "  nothing can be proved unreachable with a buried spawn or link, an object far "
            "outside the map, a tuning this extreme or this many doors\n",
            to);
}

static void print_replays(FILE *to, const json_t *report)
{
    const json_t *replays = json_object_get(report, "replays");
    size_t count = json_array_size(replays), holding = 0, unfinished = 0;
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        const json_t *holds = json_object_get(json_array_get(replays, i), "holds");
        holding += json_is_true(holds);
        unfinished += json_is_null(holds);
    }
    (void)fprintf(to, "  replays beside the map: %zu of %zu as expected", holding, count);
    if (unfinished > 0)
        (void)fprintf(to, ", %zu not played to the end", unfinished);
    (void)fputc('\n', to);
}

const char *status_heading(const json_t *report)
{
    static const char *const words[] = {[STATUS_PASSED] = "PASS",
                                        [STATUS_FAILED] = "FAIL",
                                        [STATUS_TROUBLE] = "ERROR",
                                        [STATUS_UNDECIDED] = "UNKNOWN"};
    return is_known_fault(report) ? "KNOWN" : words[counted_status(report)];
}

void print_summary(FILE *to, const json_t *report)
{
    int status = is_known_fault(report) ? STATUS_UNDECIDED : counted_status(report);
    print_coloured(to,
                   status == STATUS_PASSED      ? COLOUR_GREEN
                   : status == STATUS_UNDECIDED ? COLOUR_YELLOW
                                                : COLOUR_RED,
                   status_heading(report));
    print_plain(to, " %s", member_text(report, "map"));
    if (json_object_get(report, "width")) {
        (void)fputs(": ", to);
        print_terrain(to, report);
    }
    (void)fputc('\n', to);
    print_changes(to, report);
    if (!json_object_get(report, "floor")) {
        (void)fputs("  traps: unknown (nothing was checked)\n", to);
        return;
    }
    print_import(to, report);
    print_objects(to, "goal", json_object_get(report, "goals"));
    print_objects(to, "item", json_object_get(report, "items"));
    print_wins(to, report);
    print_floor(to, report);
    (void)fprintf(to, "  traps: %s%s\n", member_text(report, "traps"), meaning_of_traps(report));
    print_findings(to, report);
    print_limits(to, report);
    print_replays(to, report);
    print_notes(to, report);
    if (json_object_get(report, "picture")) {
        print_plain(to, "  picture: %s", member_text(report, "picture"));
        (void)fputc('\n', to);
    }
}

static void print_reached(FILE *to, const json_t *report, const char *kind)
{
    const json_t *list = json_object_get(report, kind);
    size_t reachable = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        reachable += json_object_get(json_array_get(list, i), "ticks") != NULL;
    if (json_array_size(list) > 0)
        (void)fprintf(to, " Reachable %s: %zu of %zu.", kind, reachable, json_array_size(list));
}

void print_facts(FILE *to, const json_t *report)
{
    print_reached(to, report, "goals");
    print_reached(to, report, "items");
    if (json_object_get(report, "game"))
        (void)fprintf(to, " A win by %s: %s.", path_base(member_text(report, "game")),
                      member_text(json_object_get(report, "win"), "verdict"));
    else if (json_array_size(json_object_get(report, "goals")) == 0)
        (void)fputs(" No goal, so no route was checked.", to);
    (void)fprintf(to, " Traps: %s%s.", member_text(report, "traps"), meaning_of_traps(report));
    if (unproved_traps(report))
        (void)fprintf(to, " Note: %s.", unproved_traps(report));
    if (json_object_get(report, "out_of_time"))
        (void)fputs(" The time ran out.", to);
    if (json_object_get(report, "with_patrols"))
        (void)fprintf(to, " A win with the patrols on: %s.",
                      member_text(json_object_get(report, "with_patrols"), "verdict"));
    else if (json_object_get(report, "ignores"))
        (void)fputs(" Patrols are left out.", to);
}

const char *why_undecided(const json_t *report)
{
    const char *unproved = unproved_traps(report);
    const json_t *note = first_with(json_object_get(report, "notes"), "code", "undecided");
    if (unproved || note)
        return unproved ? unproved : member_text(note, "message");
    return json_object_get(report, "out_of_time")     ? "the time ran out"
           : json_object_get(report, "out_of_budget") ? "the budget ran out"
                                                      : "some goal or item is undecided";
}

/** Each code once: those of the errors, or with none those of the warnings. */
static void print_failing_codes(FILE *to, const json_t *report)
{
    const json_t *findings = json_object_get(report, "findings");
    bool errors = is_error(numbered_finding(report, 1));
    const char *joint = "";
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        const char *code = member_text(finding, "code");
        if (is_error(finding) == errors && finding == first_with(findings, "code", code)) {
            (void)fprintf(to, "%s%s", joint, code);
            joint = ", ";
        }
    }
}

void print_cause(FILE *to, const json_t *report)
{
    if (report_status(report) == STATUS_UNDECIDED)
        print_plain(to, "%s", why_undecided(report));
    else if (report_status(report) == STATUS_TROUBLE)
        (void)fputs("not read or written", to);
    else
        print_failing_codes(to, report);
}

void print_setback(FILE *to, const json_t *report)
{
    if (changes_of(report, "worse")) {
        print_listed_changes(to, report);
        return;
    }
    if (report_status(report) == STATUS_PASSED)
        return;
    print_plain(to, "  %-8s%s: ", member_text(report, "status"), member_text(report, "map"));
    print_cause(to, report);
    (void)fputc('\n', to);
}

int32_t total_of(const int32_t counts[4])
{
    return counts[0] + counts[1] + counts[2] + counts[3];
}

void print_totals(FILE *to, const int32_t counts[4], int32_t known)
{
    (void)fprintf(to, "%d map%s: %d passed", total_of(counts), plural(total_of(counts)),
                  counts[STATUS_PASSED] - known);
    if (known > 0)
        (void)fprintf(to, ", %d with known faults", known);
    if (counts[STATUS_FAILED] > 0)
        (void)fprintf(to, ", %d failed", counts[STATUS_FAILED]);
    if (counts[STATUS_UNDECIDED] > 0)
        (void)fprintf(to, ", %d undecided", counts[STATUS_UNDECIDED]);
    if (counts[STATUS_TROUBLE] > 0)
        (void)fprintf(to, ", %d not read or written", counts[STATUS_TROUBLE]);
    (void)fputc('\n', to);
}
