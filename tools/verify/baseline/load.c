/* Reading the file of an earlier run's reports. */
#include "verify/baseline/baseline.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define HOW_TO_MAKE "a baseline is what `maskcast verify --json` prints"

/** The next byte that is neither a blank nor part of a byte order mark. It stays unread. */
static int peek(FILE *file)
{
    int byte;
    do
        byte = getc(file);
    while (isspace(byte) || byte == 0xef || byte == 0xbb || byte == 0xbf);
    return ungetc(byte, file);
}

static bool has_verdicts(const json_t *list)
{
    return json_is_array(list) && count_with(list, "verdict", "") == 0;
}

static bool is_verify_report(const json_t *report)
{
    if (!member_text(report, "map")[0] || !member_text(report, "status")[0] ||
        !json_is_array(json_object_get(report, "findings")))
        return false;
    return report_status(report) == STATUS_TROUBLE ||
           (has_verdicts(json_object_get(report, "goals")) &&
            has_verdicts(json_object_get(report, "items")));
}

/** Of two reports on one map the later counts, so that a file can be added to. */
static bool read_report(baseline *base, FILE *file, long number)
{
    json_error_t error;
    json_t *report = json_loadf(file, JSON_DISABLE_EOF_CHECK, &error);
    bool fine = false;
    if (!report) {
        complain("%s: report %ld is %s: %s", base->path, number,
                 feof(file) ? "cut short" : "damaged", error.text);
    } else if (member_number(report, "schema") > REPORT_SCHEMA) {
        complain("%s: report %ld has schema %lld, which needs a later maskcast", base->path, number,
                 member_number(report, "schema"));
    } else if (!is_verify_report(report)) {
        complain("%s: report %ld has no map with verdicts; " HOW_TO_MAKE, base->path, number);
    } else {
        char *map = plain_path(member_text(report, "map"));
        json_put(base->reports, map, json_incref(report));
        free(map);
        fine = true;
    }
    json_decref(report);
    return fine;
}

static bool read_reports(baseline *base, FILE *file)
{
    long count = 0;
    int next;
    while ((next = peek(file)) == '{')
        if (!read_report(base, file, ++count))
            return false;
    if (ferror(file))
        complain("%s: cannot read: %s", base->path, strerror(errno));
    else if (next == EOF && count == 0)
        complain(
            "%s: it is empty. If this run's output goes there, the shell has emptied it: write "
            "the new report under another name",
            base->path);
    else if (next == 0xff || next == 0xfe)
        complain("%s: it looks like UTF-16; save it as UTF-8", base->path);
    else if (next != EOF)
        complain("%s: report %ld is not a JSON object; " HOW_TO_MAKE, base->path, count + 1);
    return next == EOF && count > 0 && !ferror(file);
}

bool baseline_load(baseline *base, const char *path)
{
    *base = (baseline){.path = path, .reports = need_memory(json_object())};
    FILE *file = fopen(path, "rb");
    if (!file) {
        complain("%s: cannot read: %s", path, strerror(errno));
        return false;
    }
    bool fine = read_reports(base, file);
    (void)fclose(file);
    return fine;
}

void baseline_release(baseline *base)
{
    json_decref(base->reports);
    free(base->earlier);
}
