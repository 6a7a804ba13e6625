/* The reports as JUnit XML, with a test case for each map. */
#include "verify/verify.h"

#include <stdlib.h>

static void print_summary_as_xml(FILE *to, const json_t *report)
{
    document summary;
    document_open(&summary);
    print_summary(summary.stream, report);
    document_close(&summary);
    print_xml_lines(to, summary.bytes);
    free(summary.bytes);
}

void print_junit_case(FILE *to, const json_t *report, double seconds)
{
    static const char *const elements[] = {[STATUS_PASSED] = "system-out",
                                           [STATUS_FAILED] = "failure",
                                           [STATUS_TROUBLE] = "error",
                                           [STATUS_UNDECIDED] = "skipped"};
    int status = counted_status(report);
    (void)fputs("<testcase classname=\"maskcast.verify\" name=\"", to);
    print_xml(to, member_text(report, "map"));
    (void)fprintf(to, "\" time=\"%.3f\">\n<%s", seconds, elements[status]);
    const json_t *first = numbered_finding(report, 1), *change = deciding_change(report);
    if (status == STATUS_FAILED && change)
        (void)fprintf(to, " type=\"worse-%s\"", member_text(change, "kind"));
    else if (status == STATUS_FAILED)
        (void)fprintf(to, " type=\"%s\"", member_text(first, "code"));
    if (status != STATUS_PASSED) {
        (void)fputs(" message=\"", to);
        print_xml(to, change                     ? member_text(change, "message")
                      : status == STATUS_FAILED  ? member_text(first, "message")
                      : status == STATUS_TROUBLE ? member_text(report, "error")
                                                 : why_undecided(report));
        (void)fputc('"', to);
    }
    (void)fputc('>', to);
    print_summary_as_xml(to, report);
    (void)fprintf(to, "</%s>\n</testcase>\n", elements[status]);
}

bool save_junit(const char *path, const document *cases, const int32_t counts[4], double seconds)
{
    document file;
    document_open(&file);
    (void)fprintf(file.stream,
                  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites time=\"%.3f\">\n"
                  "<testsuite name=\"maskcast verify\" tests=\"%d\" failures=\"%d\" errors=\"%d\" "
                  "skipped=\"%d\" time=\"%.3f\">\n%s</testsuite>\n</testsuites>\n",
                  seconds, total_of(counts), counts[STATUS_FAILED], counts[STATUS_TROUBLE],
                  counts[STATUS_UNDECIDED], seconds, cases->bytes);
    return document_save(&file, path);
}
