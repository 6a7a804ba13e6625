#include "batch.h"
#include "preview.h"
#include "report.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct info_run {
    const invocation *call;
    map_list maps;
    bool previews;
    int status;
} info_run;

static void *describe_map(void *context, int64_t index)
{
    const info_run *run = context;
    const char *map = run->maps.paths.items[index];
    json_t *report = report_create(map);
    mc_level *level;
    mc_error error;
    mc_import_listener listener = import_listener(report);
    if (level_options_load(&run->call->level, map, NULL, &listener, &level, &error) != MC_OK) {
        report_set_error(report, error.message);
        return report;
    }
    report_add_level(report, level);
    /* The errors are about playing the level, which is for `verify` to judge. */
    for (int32_t i = 0; i < mc_level_finding_count(level); i++)
        if (mc_level_finding(level, i)->severity == MC_SEVERITY_WARNING)
            report_add_finding(report, mc_level_finding(level, i));
    if (run->previews) {
        char *lines = preview_draw(level, run->maps.paths.count > 1);
        json_put(report, "preview", json_text(lines));
        free(lines);
    }
    mc_level_destroy(level);
    return report;
}

static void print_map(void *context, int64_t index, void *result)
{
    (void)index;
    info_run *run = context;
    json_t *report = result;
    int status = report_status(report);
    run->status = worse_status(run->status, status);
    if (status == STATUS_TROUBLE)
        complain("%s", member_text(report, "error"));
    if (option_given(run->call, "json")) {
        print_json(report);
    } else if (status != STATUS_TROUBLE) {
        print_plain(stdout, "%s: ", member_text(report, "map"));
        print_terrain(stdout, report);
        (void)putchar('\n');
        (void)fputs(member_text(report, "preview"), stdout);
        print_import(stdout, report);
        print_findings(stdout, report);
    }
    json_decref(report);
}

static int run_info(const invocation *call)
{
    info_run run = {.call = call, .previews = isatty(STDOUT_FILENO) && !option_given(call, "json")};
    int32_t jobs = option_jobs(call);
    if (!find_maps(call, &run.maps))
        return STATUS_TROUBLE;
    batch_run(&(batch){run.maps.paths.count, jobs, "Reading", &run, describe_map, print_map});
    map_list_release(&run.maps);
    return run.status;
}

static const option_row options[] = {
    JSON_OPTION_ROW, JOBS_OPTION_ROW, INCLUDE_OPTION_ROW, EXCLUDE_OPTION_ROW, {NULL, NULL, NULL}};

const command info_command = {
    .name = "info",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .summary = "show a map's size and which of its pixels are solid",
    .details = "Shows each map's size, the share that is solid and the rule that chose those\n"
               "pixels, and warns where that rule may have guessed wrong. On a terminal it also\n"
               "draws them. A PATH is a PNG, a BMP, a file of Tiled's or LDtk's, or a folder.\n",
    .examples = "  maskcast info cave.png\n"
                "  maskcast info maps --solid light --json\n",
    .options = options,
    .run = run_info,
};
