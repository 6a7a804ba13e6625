#include "report.h"

#include <maskcast/query.h>

#include <stdlib.h>
#include <string.h>

static const char *const status_words[] = {[STATUS_PASSED] = "pass",
                                           [STATUS_FAILED] = "fail",
                                           [STATUS_TROUBLE] = "error",
                                           [STATUS_UNDECIDED] = "unknown"};

void complain_of_special_files(const string_list *paths)
{
    for (int32_t i = 0; i < paths->count; i++)
        complain("%s is not a regular file, and was passed over", paths->items[i]);
}

bool find_maps(const invocation *call, map_list *maps)
{
    map_search search = {.paths = call->operands,
                         .path_count = call->operand_count,
                         .options = &call->level,
                         .skipped_folder = option_value(call, "out"),
                         .excluded = option_values(call, "exclude"),
                         .included = option_values(call, "include")};
    mc_error error;
    mc_status status = map_list_find(&search, maps, &error);
    complain_of_special_files(&maps->passed_over);
    if (status != MC_OK) {
        map_list_release(maps);
        complain("%s", error.message);
    }
    return status == MC_OK;
}

bool may_replace(const file_table *inputs, const char *output)
{
    mc_error error;
    bool allowed = inputs_allow(inputs, output, &error);
    if (!allowed)
        complain("%s", error.message);
    return allowed;
}

static bool is_about_solid_rule(const mc_finding *finding)
{
    static const char *const codes[] = {"not-two-colour", "white-on-transparent",
                                        "stray-transparency", "maybe-inverted", "nothing-solid"};
    for (size_t i = 0; i < sizeof codes / sizeof *codes; i++)
        if (strcmp(finding->code, codes[i]) == 0)
            return true;
    return false;
}

void complain_of_level_files(const mc_level *level)
{
    for (int32_t i = 0; i < mc_level_finding_count(level); i++) {
        const mc_finding *finding = mc_level_finding(level, i);
        if (strcmp(finding->code, "stray-level-file") == 0 ||
            strcmp(finding->code, "repeated-section") == 0)
            complain("%s: %s", finding->code, finding->message);
    }
}

mc_level *load_operand(const invocation *call, const mc_replay *replay, json_t *report)
{
    mc_level *level;
    mc_error error;
    report = report ? json_incref(report) : report_create(call->operands[0]);
    mc_import_listener listener = import_listener(report);
    mc_status status =
        level_options_load(&call->level, call->operands[0], replay, &listener, &level, &error);
    if (status == MC_OK && json_object_get(report, "import")) {
        complain("%s:", call->operands[0]);
        print_import(stderr, report);
    }
    json_decref(report);
    if (status != MC_OK) {
        complain("%s", error.message);
        return NULL;
    }
    complain_of_level_files(level);
    for (int32_t i = 0; i < mc_level_finding_count(level); i++) {
        const mc_finding *finding = mc_level_finding(level, i);
        if (is_about_solid_rule(finding) || (replay && finding->severity == MC_SEVERITY_ERROR))
            complain("%s: %s: %s", call->operands[0], finding->code, finding->message);
    }
    return level;
}

json_t *report_create(const char *map)
{
    return need_memory(json_pack("{si so ss}", "schema", REPORT_SCHEMA, "map", json_text(map),
                                 "status", status_words[STATUS_PASSED]));
}

void report_add_level(json_t *report, const mc_level *level)
{
    const mc_mask *terrain = mc_world_layer(mc_level_world(level), MC_SOLID);
    json_put(report, "width", json_integer(mc_mask_width(terrain)));
    json_put(report, "height", json_integer(mc_mask_height(terrain)));
    bool imported = json_object_get(report, "import") != NULL;
    json_put(report, "solid_rule",
             json_text(imported ? IMPORTED_RULE : mc_level_solid_rule(level)));
    json_put(report, "solid_pixels", json_integer(mc_mask_count(terrain)));

    json_t *files = json_array();
    const char *file;
    for (int32_t i = 0; (file = mc_settings_file_at(mc_level_settings(level), i)) != NULL; i++)
        json_push(files, json_text(file));
    json_put(report, "level_files", files);
    json_put(report, "findings", json_array());
}

static json_t *add_entry(json_t *list, const mc_finding *finding, const char *severity)
{
    json_t *entry = json_pack("{ss ss so}", "code", finding->code, "severity", severity, "message",
                              json_text(finding->message));
    json_push(list, entry);
    put_rect(entry, finding->rect);
    json_put(entry, "count", json_integer(finding->count));
    if (finding->place_count > 1) {
        json_t *places = json_array();
        for (int32_t i = 0; i < finding->place_count; i++)
            json_push(places, describe_rect(finding->places[i]));
        json_put(entry, "places", places);
    }
    return entry;
}

json_t *report_add_finding(json_t *report, const mc_finding *finding)
{
    return add_entry(json_object_get(report, "findings"), finding,
                     finding->severity == MC_SEVERITY_ERROR ? "error" : "warning");
}

json_t *report_add_note(json_t *report, const mc_finding *note)
{
    return add_entry(json_object_get(report, "notes"), note, "note");
}

void report_add_winnings(json_t *object, const mc_play *play, const mc_level *level)
{
    const mc_object *goal = mc_level_object(level, MC_OBJECT_GOAL, play->goal);
    json_put(object, "goal", goal ? json_text(goal->name) : json_null());
    json_t *items = json_array();
    for (int32_t i = 0; i < mc_level_object_count(level, MC_OBJECT_ITEM); i++)
        if (mc_play_has_item(play, i))
            json_push(items, json_text(mc_level_object(level, MC_OBJECT_ITEM, i)->name));
    json_put(object, "items", items);
}

void report_set_status(json_t *report, int status)
{
    json_put(report, "status",
             json_string(status_words[worse_status(report_status(report), status)]));
}

void report_set_error(json_t *report, const char *message)
{
    report_set_status(report, STATUS_TROUBLE);
    if (!json_object_get(report, "error"))
        json_put(report, "error", json_text(message));
    if (!json_object_get(report, "findings"))
        json_put(report, "findings", json_array());
}

int report_status(const json_t *report)
{
    int status = STATUS_UNDECIDED;
    while (status > 0 && strcmp(member_text(report, "status"), status_words[status]) != 0)
        status--;
    return status;
}

const char *member_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

long long member_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static int32_t element(const json_t *array, size_t index)
{
    return (int32_t)json_integer_value(json_array_get(array, index));
}

bool member_point(const json_t *object, const char *key, mc_point *point)
{
    const json_t *pair = json_object_get(object, key);
    *point = (mc_point){element(pair, 0), element(pair, 1)};
    return json_array_size(pair) == 2;
}

mc_rect member_rect(const json_t *object)
{
    return (mc_rect){(int32_t)member_number(object, "x"), (int32_t)member_number(object, "y"),
                     (int32_t)member_number(object, "w"), (int32_t)member_number(object, "h")};
}

void put_rect(json_t *object, mc_rect rect)
{
    json_put(object, "x", json_integer(rect.x));
    json_put(object, "y", json_integer(rect.y));
    json_put(object, "w", json_integer(rect.w));
    json_put(object, "h", json_integer(rect.h));
}

json_t *describe_rect(mc_rect rect)
{
    return json_pack("[iiii]", rect.x, rect.y, rect.w, rect.h);
}

bool has_a_place(const json_t *report, mc_rect place)
{
    return place.w > 0 &&
           (place.w < member_number(report, "width") || place.h < member_number(report, "height"));
}

double percentage(int64_t part, int64_t whole)
{
    if (part == 0 || part == whole)
        return part == 0 ? 0 : 100;
    double share = 100.0 * (double)part / (double)whole;
    return share < 0.1 ? 0.1 : share > 99.9 ? 99.9 : share;
}

void print_terrain(FILE *to, const json_t *report)
{
    long long width = member_number(report, "width"), height = member_number(report, "height");
    print_plain(to, "%lldx%lld, %.1f%% solid (%s)", width, height,
                percentage(member_number(report, "solid_pixels"), width * height),
                member_text(report, "solid_rule"));
    const json_t *files = json_object_get(report, "level_files");
    for (size_t i = 0; i < json_array_size(files); i++)
        print_plain(to, i == 0 ? ", with %s" : " and %s",
                    json_string_value(json_array_get(files, i)));
}

bool is_error(const json_t *finding)
{
    return strcmp(member_text(finding, "severity"), "error") == 0;
}

bool finding_place(const json_t *finding, size_t index, mc_rect *place)
{
    const json_t *listed = json_array_get(json_object_get(finding, "places"), index);
    *place = listed ? (mc_rect){element(listed, 0), element(listed, 1), element(listed, 2),
                                element(listed, 3)}
                    : member_rect(finding);
    return listed || index == 0;
}

bool repeats_verdict(const json_t *finding)
{
    const char *code = member_text(finding, "code");
    return strcmp(code, "goal-unreachable") == 0 || strcmp(code, "item-unreachable") == 0;
}

const json_t *unreachable_finding(const json_t *report, const char *kind, const json_t *object)
{
    if (strcmp(member_text(object, "verdict"), "unreachable") != 0)
        return NULL;
    const json_t *findings = json_object_get(report, "findings"), *found = NULL;
    char *start = text_format("%s '%s' ", kind, member_text(object, "name"));
    mc_rect place = member_rect(object);
    for (size_t i = 0; !found && i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        if (!repeats_verdict(finding) || member_text(finding, "code")[0] != kind[0])
            continue;
        /* In a report of release 1.0 an object has no place, and only the message leads to it. */
        mc_rect at = member_rect(finding);
        if (place.w > 0 ? memcmp(&at, &place, sizeof at) == 0
                        : strncmp(member_text(finding, "message"), start, strlen(start)) == 0)
            found = finding;
    }
    free(start);
    return found;
}

const json_t *numbered_finding(const json_t *report, int32_t number)
{
    const json_t *findings = json_object_get(report, "findings");
    for (int errors = 1; errors >= 0; errors--)
        for (size_t i = 0; i < json_array_size(findings); i++)
            if (is_error(json_array_get(findings, i)) == errors && --number == 0)
                return json_array_get(findings, i);
    return NULL;
}

size_t count_with(const json_t *list, const char *key, const char *text)
{
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(list); i++)
        count += strcmp(member_text(json_array_get(list, i), key), text) == 0;
    return count;
}

const json_t *first_with(const json_t *list, const char *key, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(member_text(json_array_get(list, i), key), text) == 0)
            return json_array_get(list, i);
    return NULL;
}

void print_replay(FILE *to, const json_t *entry)
{
    if (json_object_get(entry, "replay"))
        print_plain(to, " (%s)", member_text(entry, "replay"));
}

void print_findings(FILE *to, const json_t *report)
{
    const json_t *findings = json_object_get(report, "findings"), *finding;
    for (int32_t number = 1; (finding = numbered_finding(report, number)) != NULL; number++) {
        const char *code = member_text(finding, "code");
        size_t alike = count_with(findings, "code", code);
        bool grouped = alike > MAX_LISTED && repeats_verdict(finding);
        if (grouped && finding != first_with(findings, "code", code))
            continue;
        (void)fputs("  ", to);
        print_coloured(to, is_error(finding) ? COLOUR_RED : COLOUR_YELLOW,
                       member_text(finding, "severity"));
        print_plain(to, " %s: %s", code, member_text(finding, "message"));
        print_replay(to, finding);
        if (grouped)
            (void)fprintf(to, " (and %zu more; --json has each)", alike - 1);
        (void)fputc('\n', to);
    }
}
