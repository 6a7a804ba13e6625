#include "verify/verify.h"

#include <stdlib.h>
#include <string.h>

/* Past this many, the reachable goals or items of a map share one line. */
#define MAX_LISTED 4

static bool is_reachable(const json_t *object)
{
    return strcmp(member_text(object, "verdict"), "reachable") == 0;
}

static void print_object(FILE *to, const char *kind, const json_t *object)
{
    const char *verdict = member_text(object, "verdict");
    print_plain(to, "  %s %s: ", kind, member_text(object, "name"));
    print_coloured(to,
                   is_reachable(object)              ? COLOUR_GREEN
                   : strcmp(verdict, "unknown") == 0 ? COLOUR_YELLOW
                                                     : COLOUR_RED,
                   verdict);
    if (is_reachable(object))
        (void)fprintf(to, " in %.1f s",
                      (double)member_number(object, "ticks") / MC_TICKS_PER_SECOND);
    if (json_object_get(object, "replay"))
        print_plain(to, " (%s)", member_text(object, "replay"));
    (void)fputc('\n', to);
}

static void print_objects(FILE *to, const char *kind, const json_t *list)
{
    size_t count = json_array_size(list), reachable = 0;
    for (size_t i = 0; i < count; i++)
        reachable += is_reachable(json_array_get(list, i));
    if (reachable > MAX_LISTED)
        (void)fprintf(to, "  %ss: %zu of %zu reachable\n", kind, reachable, count);
    for (size_t i = 0; i < count; i++)
        if (reachable <= MAX_LISTED || !is_reachable(json_array_get(list, i)))
            print_object(to, kind, json_array_get(list, i));
}

static void print_floor(FILE *to, const json_t *report)
{
    const json_t *floor = json_object_get(report, "floor");
    const json_t *spawn = json_object_get(report, "spawn");
    long long total = member_number(floor, "total"), unknown = member_number(floor, "unknown");
    if (total == 0 || !json_is_array(spawn))
        return;
    (void)fprintf(to, "  floor: %.1f%% of %lld place%s reachable from %lld,%lld",
                  percentage(member_number(floor, "reachable"), total), total, plural(total),
                  (long long)json_integer_value(json_array_get(spawn, 0)),
                  (long long)json_integer_value(json_array_get(spawn, 1)));
    if (unknown > 0)
        (void)fprintf(to, ", %lld undecided", unknown);
    (void)fputc('\n', to);
}

static void print_notes(FILE *to, const json_t *report)
{
    if (json_array_size(json_object_get(report, "goals")) == 0)
        (void)fputs(
            "  no goal, so no route was checked; add one with [goal NAME] or a goal colour\n", to);
    if (json_object_get(report, "ignores"))
        (void)fputs("  patrols were left out of these verdicts\n", to);
    if (json_object_get(report, "out_of_budget"))
        (void)fputs("  the budget ran out; a larger --budget may decide more\n", to);
    else if (json_object_get(report, "no_bound"))
        (void)fputs(
            "  nothing can be proved unreachable with a buried spawn, a tuning this extreme "
            "or this many doors\n",
            to);

    const json_t *replays = json_object_get(report, "replays");
    size_t count = json_array_size(replays), holding = 0;
    for (size_t i = 0; i < count; i++)
        holding += json_is_true(json_object_get(json_array_get(replays, i), "holds"));
    if (count > 0)
        (void)fprintf(to, "  replays beside the map: %zu of %zu as expected\n", holding, count);
    if (json_object_get(report, "picture")) {
        print_plain(to, "  picture: %s", member_text(report, "picture"));
        (void)fputc('\n', to);
    }
}

void print_summary(FILE *to, const json_t *report)
{
    static const char *const words[] = {[STATUS_PASSED] = "PASS",
                                        [STATUS_FAILED] = "FAIL",
                                        [STATUS_TROUBLE] = "ERROR",
                                        [STATUS_UNDECIDED] = "UNKNOWN"};
    int status = report_status(report);
    print_coloured(to,
                   status == STATUS_PASSED      ? COLOUR_GREEN
                   : status == STATUS_UNDECIDED ? COLOUR_YELLOW
                                                : COLOUR_RED,
                   words[status]);
    print_plain(to, " %s", member_text(report, "map"));
    if (json_object_get(report, "width")) {
        (void)fputs(": ", to);
        print_terrain(to, report);
    }
    (void)fputc('\n', to);
    if (!json_object_get(report, "floor"))
        return;
    print_objects(to, "goal", json_object_get(report, "goals"));
    print_objects(to, "item", json_object_get(report, "items"));
    print_floor(to, report);
    print_findings(to, report);
    print_notes(to, report);
}

static int32_t total_of(const int32_t counts[4])
{
    return counts[0] + counts[1] + counts[2] + counts[3];
}

void print_totals(const int32_t counts[4])
{
    (void)printf("\n%d maps: %d passed", total_of(counts), counts[STATUS_PASSED]);
    if (counts[STATUS_FAILED] > 0)
        (void)printf(", %d failed", counts[STATUS_FAILED]);
    if (counts[STATUS_UNDECIDED] > 0)
        (void)printf(", %d undecided", counts[STATUS_UNDECIDED]);
    if (counts[STATUS_TROUBLE] > 0)
        (void)printf(", %d not read or written", counts[STATUS_TROUBLE]);
    (void)putchar('\n');
}

static void print_summary_as_xml(FILE *to, const json_t *report)
{
    document summary;
    document_open(&summary);
    print_summary(summary.stream, report);
    document_close(&summary);
    char *rest;
    for (char *line = strtok_r(summary.bytes, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        print_xml(to, line);
        (void)fputc('\n', to);
    }
    free(summary.bytes);
}

void print_junit_case(FILE *to, const json_t *report)
{
    static const char *const elements[] = {
        [STATUS_FAILED] = "failure", [STATUS_TROUBLE] = "error", [STATUS_UNDECIDED] = "skipped"};
    int status = report_status(report);
    (void)fputs("<testcase classname=\"maskcast.verify\" name=\"", to);
    print_xml(to, member_text(report, "map"));
    if (status == STATUS_PASSED) {
        (void)fputs("\"/>\n", to);
        return;
    }
    (void)fprintf(to, "\">\n<%s ", elements[status]);
    const char *message = "some goal or item is undecided";
    if (status == STATUS_FAILED) {
        (void)fprintf(to, "type=\"%s\" ", member_text(numbered_finding(report, 1), "code"));
        message = member_text(numbered_finding(report, 1), "message");
    } else if (status == STATUS_TROUBLE) {
        message = member_text(report, "error");
    }
    (void)fputs("message=\"", to);
    print_xml(to, message);
    (void)fputs("\">", to);
    print_summary_as_xml(to, report);
    (void)fprintf(to, "</%s>\n</testcase>\n", elements[status]);
}

bool save_junit(const char *path, const document *cases, const int32_t counts[4])
{
    document file;
    document_open(&file);
    (void)fprintf(file.stream,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "<testsuite name=\"maskcast verify\" tests=\"%d\" failures=\"%d\" errors=\"%d\" "
                  "skipped=\"%d\">\n%s</testsuite>\n</testsuites>\n",
                  total_of(counts), counts[STATUS_FAILED], counts[STATUS_TROUBLE],
                  counts[STATUS_UNDECIDED], cases->bytes);
    return document_save(&file, path);
}
