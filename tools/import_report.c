#include "import_report.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

static json_t *list_in(const json_t *report, const char *key)
{
    return json_object_get(json_object_get(report, "import"), key);
}

static void hear(void *context, const mc_import_note *note)
{
    json_t *report = context;
    if (!json_object_get(report, "import"))
        json_put(
            report, "import",
            json_pack("{s[] s[] s[] s[] s[]}", "taken", "remarks", "levels", "names", "files"));
    switch (note->kind) {
    case MC_IMPORT_TAKEN:
        json_push(list_in(report, "taken"),
                  json_pack("{ss so sI}", "role", note->role, "selector", json_text(note->text),
                            "count", (json_int_t)note->count));
        break;
    case MC_IMPORT_LEVEL:
        json_push(list_in(report, "levels"), json_pack("{so si si}", "name", json_text(note->text),
                                                       "x", note->origin.x, "y", note->origin.y));
        break;
    case MC_IMPORT_REMARK:
        json_push(list_in(report, "remarks"), json_text(note->text));
        break;
    case MC_IMPORT_NAME:
        json_push(list_in(report, "names"), json_text(note->text));
        break;
    case MC_IMPORT_FILE:
        json_push(list_in(report, "files"), json_text(note->text));
        break;
    case MC_IMPORT_NOTHING_SOLID:
        json_put(json_object_get(report, "import"), "nothing_solid", json_true());
        break;
    default:
        break;
    }
}

mc_import_listener import_listener(json_t *report)
{
    return (mc_import_listener){hear, report};
}

char *import_selectors(const json_t *report, const char *role)
{
    document list;
    document_open(&list);
    const json_t *taken = list_in(report, "taken");
    for (size_t i = 0, found = 0; i < json_array_size(taken); i++) {
        const json_t *entry = json_array_get(taken, i);
        if (strcmp(member_text(entry, "role"), role) == 0)
            (void)fprintf(list.stream, "%s%s", found++ ? ", " : "", member_text(entry, "selector"));
    }
    document_close(&list);
    return list.bytes;
}

/* The entries of one role are neighbours. */
static void print_taken(FILE *to, const json_t *taken)
{
    for (size_t i = 0; i < json_array_size(taken); i++) {
        const json_t *entry = json_array_get(taken, i);
        const char *role = member_text(entry, "role");
        if (i > 0 && strcmp(role, member_text(json_array_get(taken, i - 1), "role")) == 0)
            (void)fputs(", ", to);
        else if (strcmp(role, "ignore") == 0)
            (void)fputs("  ignored: ", to);
        else
            (void)fprintf(to, "  taken as %s: ", role);
        print_plain(to, "%s (%lld)", member_text(entry, "selector"), member_number(entry, "count"));
        if (strcmp(role, member_text(json_array_get(taken, i + 1), "role")) != 0)
            (void)fputc('\n', to);
    }
}

/* Says why positions may differ from those in the editor. */
static void print_levels(FILE *to, const json_t *levels)
{
    const json_t *first = json_array_get(levels, 0);
    if (json_array_size(levels) > 1)
        (void)fprintf(to, "  %zu levels are joined; --json says where each lies\n",
                      json_array_size(levels));
    else if (member_number(first, "x") != 0 || member_number(first, "y") != 0)
        (void)fprintf(to, "  the editor's 0,0 is at %lld,%lld\n", member_number(first, "x"),
                      member_number(first, "y"));
}

void print_import(FILE *to, const json_t *report)
{
    print_taken(to, list_in(report, "taken"));
    print_levels(to, list_in(report, "levels"));
    const json_t *remarks = list_in(report, "remarks");
    size_t count = json_array_size(remarks), shown = count > MAX_LISTED + 1 ? MAX_LISTED : count;
    for (size_t i = 0; i < shown; i++) {
        print_plain(to, "  %s", json_string_value(json_array_get(remarks, i)));
        (void)fputc('\n', to);
    }
    if (shown < count)
        (void)fprintf(to, "  and %zu more such remarks; --json has each\n", count - shown);
}
