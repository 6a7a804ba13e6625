/* The `baseline` of a report, as a status and as text. */
#include "verify/baseline/baseline.h"

#include <string.h>

int counted_status(const json_t *report)
{
    const json_t *compared = json_object_get(report, "baseline");
    return report_status(compared ? compared : report);
}

bool is_known_fault(const json_t *report)
{
    return counted_status(report) == STATUS_PASSED && report_status(report) != STATUS_PASSED;
}

const json_t *changes_of(const json_t *report, const char *way)
{
    return json_object_get(json_object_get(report, "baseline"), way);
}

const json_t *deciding_change(const json_t *report)
{
    if (counted_status(report) == STATUS_PASSED)
        return NULL;
    return first_with(changes_of(report, "worse"), "status",
                      member_text(json_object_get(report, "baseline"), "status"));
}

/** Prints the first few changes, those that decide the status first. `map` may be NULL. */
static void print_some(FILE *to, const json_t *report, const char *way, const char *map)
{
    const json_t *list = changes_of(report, way);
    size_t count = json_array_size(list), printed = 0;
    for (int deciding = 1; deciding >= 0; deciding--) {
        for (size_t i = 0; i < count && printed < MAX_LISTED; i++) {
            const json_t *change = json_array_get(list, i);
            int status = report_status(change);
            if ((status == counted_status(report)) != deciding)
                continue;
            if (map)
                print_plain(to, "  %-8s%s", status ? member_text(change, "status") : way, map);
            else
                print_plain(to, "  %s", way);
            print_plain(to, ": %s", member_text(change, "message"));
            if (++printed == MAX_LISTED && count > printed)
                (void)fprintf(to, " (and %zu more; --json has each)", count - printed);
            (void)fputc('\n', to);
        }
    }
}

void print_changes(FILE *to, const json_t *report)
{
    const json_t *compared = json_object_get(report, "baseline");
    if (!compared)
        return;
    const char *earlier = member_text(compared, "map");
    if (!earlier[0]) {
        (void)fputs("  not in the baseline, so judged as usual\n", to);
        return;
    }
    if (strcmp(earlier, member_text(report, "map")) != 0) {
        print_plain(to, "  compared with the baseline's %s", earlier);
        (void)fputc('\n', to);
    }
    print_some(to, report, "worse", NULL);
    print_some(to, report, "better", NULL);
    if (is_known_fault(report))
        (void)fputs("  it would not pass without the baseline\n", to);
    if (json_object_get(compared, "windows_not_compared"))
        (void)fputs("  " WINDOWS_NOT_COMPARED "\n", to);
}

void print_listed_changes(FILE *to, const json_t *report)
{
    print_some(to, report, "worse", member_text(report, "map"));
    print_some(to, report, "better", member_text(report, "map"));
}

void print_baseline_totals(FILE *to, const baseline *base)
{
    print_plain(to, "Since %s: %d worse, %d better, %d unchanged, %d new", base->path, base->worse,
                base->better, base->unchanged, base->added);
    if (base->unused > 0)
        (void)fprintf(to, ", %d not in this run", base->unused);
    (void)fputc('\n', to);
}
