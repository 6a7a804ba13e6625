#include "verify/page/page.h"

#include "page_text.h"

#include <stdlib.h>
#include <string.h>

/* What tells a page that may be replaced from somebody's own index.html. */
#define PAGE_START "<!DOCTYPE html>\n<!-- Written by maskcast verify. -->\n"

enum {
    RANK_KEYS = 7
};

typedef struct page_row {
    long long rank[RANK_KEYS]; /**< the worst map has the highest, from the first key on */
    char *html;
} page_row;

static bool is_free_for_page(const verify_plan *plan, const char *path)
{
    if (path_is_special(path) || !inputs_allow(&plan->inputs, path, NULL))
        return false;
    FILE *file = fopen(path, "rb");
    if (!file)
        return !path_exists(path);
    char start[sizeof PAGE_START] = "";
    (void)!fread(start, 1, sizeof start - 1, file);
    (void)fclose(file);
    return strcmp(start, PAGE_START) == 0;
}

void page_open(page *sheet, const verify_plan *plan, const char *folder)
{
    *sheet = (page){.path = text_format("%sindex.html", folder),
                    .folder_size = strlen(folder),
                    .rows = need_memory(calloc((size_t)plan->maps.paths.count, sizeof(page_row)))};
    const string_list *maps = &plan->maps.paths;
    sheet->shared_size = SIZE_MAX;
    for (int32_t i = 0; i < maps->count; i++)
        sheet->shared_size = path_shared_folder(maps->items[0], maps->items[i], sheet->shared_size);
    int32_t number = 1;
    while (!is_free_for_page(plan, sheet->path)) {
        free(sheet->path);
        sheet->path = text_format("%sindex-%d.html", folder, ++number);
    }
    if (number > 1)
        complain("%sindex.html is not maskcast's, and was left as it is; the page is %s", folder,
                 sheet->path);
}

/** The narrowest window to any goal; MC_WIDEST_WINDOW where none was measured. */
static long long tightest_window(const json_t *report)
{
    const json_t *goals = json_object_get(report, "goals");
    long long tightest = MC_WIDEST_WINDOW;
    for (size_t i = 0; i < json_array_size(goals); i++) {
        long long window =
            member_number(json_object_get(json_array_get(goals, i), "timing"), "window");
        tightest = window > 0 && window < tightest ? window : tightest;
    }
    return tightest;
}

static page_row ranked(const json_t *report, int32_t index)
{
    static const int gravity[] = {
        [STATUS_PASSED] = 0, [STATUS_UNDECIDED] = 1, [STATUS_FAILED] = 2, [STATUS_TROUBLE] = 3};
    const json_t *findings = json_object_get(report, "findings");
    return (page_row){
        .rank = {gravity[counted_status(report)], json_array_size(changes_of(report, "worse")) > 0,
                 gravity[report_status(report)],
                 (long long)count_with(findings, "severity", "error"), -tightest_window(report),
                 (long long)json_array_size(findings), -index}};
}

static int worst_first(const void *first, const void *second)
{
    const long long *a = ((const page_row *)first)->rank, *b = ((const page_row *)second)->rank;
    int key = 0;
    while (key < RANK_KEYS - 1 && a[key] == b[key])
        key++;
    return (a[key] < b[key]) - (a[key] > b[key]);
}

/** The words under a map's name, which the filter searches too. */
static json_t *describe_briefly(const json_t *report)
{
    document text;
    document_open(&text);
    const json_t *compared = json_object_get(report, "baseline");
    const json_t *notes = json_object_get(report, "notes");
    const char *change = json_array_size(changes_of(report, "worse")) > 0    ? "worse"
                         : json_array_size(changes_of(report, "better")) > 0 ? "better"
                         : compared && !changes_of(report, "worse")          ? "new"
                                                                             : "";
    (void)fputs(change, text.stream);
    if (report_status(report) != STATUS_PASSED || numbered_finding(report, 1)) {
        (void)fputs(change[0] ? "; " : "", text.stream);
        print_cause(text.stream, report);
    }
    long long window = tightest_window(report);
    if (window < MC_WIDEST_WINDOW)
        (void)fprintf(text.stream, "%swindow %lld", ftell(text.stream) > 0 ? "; " : "", window);
    for (size_t i = 0; i < json_array_size(notes); i++) {
        const char *code = member_text(json_array_get(notes, i), "code");
        if (json_array_get(notes, i) == first_with(notes, "code", code))
            (void)fprintf(text.stream, "%s%s", ftell(text.stream) > 0 ? "; " : "", code);
    }
    return take_text(&text);
}

static json_t *describe_at_length(const json_t *report)
{
    document text;
    document_open(&text);
    if (json_object_get(report, "floor")) {
        print_terrain(text.stream, report);
        (void)fputc('.', text.stream);
        print_facts(text.stream, report);
    }
    return take_text(&text);
}

static void print_url(FILE *to, const char *path)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._/";
    for (; *path; path++)
        (void)fprintf(to, strchr(plain, *path) ? "%c" : "%%%02X", (unsigned char)*path);
}

/** No text in the JSON can end its element, since it is left without a "<". */
static void print_data(FILE *to, const json_t *data)
{
    char *text = need_memory(json_dumps(data, JSON_COMPACT));
    (void)fputs("<script type=\"application/json\">", to);
    for (const char *rest = text; *rest;) {
        size_t length = strcspn(rest, "<");
        (void)fwrite(rest, 1, length, to);
        rest += length;
        if (*rest && *rest++ == '<')
            (void)fputs("\\u003c", to);
    }
    (void)fputs("</script>", to);
    free(text);
}

/** Where scripts may not run, the row is a link to the map's picture. */
void page_add(page *sheet, const verify_plan *plan, const json_t *report, json_t *view)
{
    view = view ? view : need_memory(json_pack("{s[]}", "entries"));
    json_t *entries = list_first_entries(report), *brief = describe_briefly(report);
    need_allocated(json_array_extend(entries, json_object_get(view, "entries")) == 0);
    json_put(view, "entries", entries);
    json_put(view, "facts", describe_at_length(report));

    document row;
    document_open(&row);
    (void)fputs("<li><a href=\"", row.stream);
    if (json_object_get(report, "picture")) {
        print_url(row.stream, plan->stems.items[sheet->count] + sheet->folder_size);
        (void)fputs(REPORT_PICTURE_ENDING, row.stream);
    }
    (void)fputs("\" title=\"", row.stream);
    print_xml(row.stream, member_text(report, "map"));
    const char *heading = status_heading(report);
    (void)fprintf(row.stream, "\"><b class=\"%s\">%s</b> <span>", heading, heading);
    print_xml(row.stream, plan->maps.paths.items[sheet->count] + sheet->shared_size);
    (void)fputs("</span> <small>", row.stream);
    print_xml(row.stream, json_string_value(brief));
    (void)fputs("</small></a>", row.stream);
    print_data(row.stream, view);
    (void)fputs("</li>\n", row.stream);
    document_close(&row);

    sheet->rows[sheet->count] = ranked(report, sheet->count);
    sheet->rows[sheet->count++].html = row.bytes;
    json_decref(brief);
    json_decref(view);
}

static void print_lines(FILE *to, const char *const *lines)
{
    for (; *lines; lines++)
        (void)fprintf(to, "%s\n", *lines);
}

bool page_save(page *sheet, const char *totals)
{
    qsort(sheet->rows, (size_t)sheet->count, sizeof *sheet->rows, worst_first);
    document file;
    document_open(&file);
    (void)fputs(PAGE_START, file.stream);
    for (const char *const *line = page_html; *line; line++) {
        if (strcmp(*line, "{style}") == 0)
            print_lines(file.stream, page_css);
        else if (strcmp(*line, "{script}") == 0)
            print_lines(file.stream, page_js);
        else if (strcmp(*line, "{totals}") == 0)
            print_xml_lines(file.stream, totals);
        else if (strcmp(*line, "{maps}") == 0)
            for (int32_t i = 0; i < sheet->count; i++)
                (void)fputs(sheet->rows[i].html, file.stream);
        else
            (void)fprintf(file.stream, "%s\n", *line);
    }
    return document_save(&file, sheet->path);
}

void page_release(page *sheet)
{
    for (int32_t i = 0; i < sheet->count; i++)
        free(sheet->rows[i].html);
    free(sheet->rows);
    free(sheet->path);
}
