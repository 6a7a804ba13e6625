#include "verify/verify.h"

#include "batch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_BUDGET 1000000000000

typedef struct verify_run {
    verify_plan plan;
    bool json;
    document junit_cases; /**< open with --junit */
    int32_t counts[4];    /**< of maps, by exit status */
    int status;
} verify_run;

static void *work_on_map(void *context, int64_t index)
{
    return verify_map(&((const verify_run *)context)->plan, (int32_t)index);
}

static void emit_map(void *context, int64_t index, void *result)
{
    (void)index;
    verify_run *run = context;
    json_t *report = result;
    int status = report_status(report);
    run->counts[status]++;
    run->status = worse_status(run->status, status);

    if (status == STATUS_TROUBLE)
        complain("%s", member_text(report, "error"));
    if (run->json)
        print_json(report);
    else
        print_summary(stdout, report);
    if (run->junit_cases.stream)
        print_junit_case(run->junit_cases.stream, report);
    json_decref(report);
}

/** Makes the folders that lead to `path`, so that a bad one is found before the work. */
static bool prepare_folders(const char *path, bool must_be_writable)
{
    int code = make_folders_for(path);
    if (code == 0 && must_be_writable && access(path, W_OK) != 0)
        code = errno;
    if (code != 0)
        complain("%s: cannot write: %s", path, strerror(code));
    return code == 0;
}

static bool prepare_outputs(verify_run *run, const char *out, const char *junit)
{
    if (out) {
        char *folder = text_format("%s%s", out, path_ends_with(out, "/") ? "" : "/");
        bool ready = prepare_folders(folder, true);
        if (ready)
            choose_stems(&run->plan.maps, folder, &run->plan.stems);
        free(folder);
        if (!ready)
            return false;
    }
    if (junit && !prepare_folders(junit, false))
        return false;
    if (junit)
        document_open(&run->junit_cases);
    return true;
}

static void verify_all(verify_run *run, int32_t jobs, const char *junit)
{
    int32_t count = run->plan.maps.paths.count;
    list_replays(&run->plan.maps, &run->plan.replays);
    batch_run(&(batch){count, jobs, "Verifying", run, work_on_map, emit_map});
    if (!run->json && count > 1)
        print_totals(run->counts);
    if (junit) {
        document_close(&run->junit_cases);
        if (!output_flush() || !save_junit(junit, &run->junit_cases, run->counts))
            run->status = STATUS_TROUBLE;
        free(run->junit_cases.bytes);
    }
}

static int run_verify(const invocation *call)
{
    verify_run run = {.plan = {.level = &call->level, .strict = option_given(call, "strict")},
                      .json = option_given(call, "json")};
    mc_verify_options *options = &run.plan.options;
    mc_verify_options_init(options, sizeof *options);
    options->budget = option_integer(call, "budget", 1, MAX_BUDGET, options->budget);
    int32_t jobs = option_jobs(call);
    const char *junit = option_value(call, "junit");
    /* As in `--junit maps/a.png maps/b.png`, from a pattern and a forgotten file name. */
    if (junit && (path_ends_with(junit, ".png") || path_ends_with(junit, ".ini") ||
                  path_ends_with(junit, ".replay")))
        usage_error(call,
                    "--junit takes the XML file to write, but %s is named like part of a level",
                    junit);

    if (!find_maps(call, &run.plan.maps))
        return STATUS_TROUBLE;
    if (prepare_outputs(&run, option_value(call, "out"), junit))
        verify_all(&run, jobs, junit);
    else
        run.status = STATUS_TROUBLE;
    string_list_release(&run.plan.stems);
    string_list_release(&run.plan.replays);
    map_list_release(&run.plan.maps);
    return run.status;
}

static const option_row options[] = {
    {"out", "DIR", "write a picture of each map, and replays of its routes"},
    JSON_OPTION_ROW,
    {"junit", "FILE", "also write JUnit XML, with a test case for each map"},
    {"strict", NULL, "let warnings fail a map too"},
    {"budget", "STATES", "how many states to try on a map before giving up"},
    JOBS_OPTION_ROW,
    EXCLUDE_OPTION_ROW,
    {NULL, NULL, NULL},
};

const command verify_command = {
    .name = "verify",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .summary = "prove whether levels can be finished, and show why not",
    .details = "Gives a verdict on every goal, item and standing place of each map:\n"
               "  reachable    a replay shows it\n"
               "  unreachable  proved\n"
               "  unknown      neither shown nor disproved\n"
               "It also reports flaws in the pixels and the traps that it finds; finding no\n"
               "trap does not prove that there is none. A PATH is a PNG or a folder of them.\n"
               "NAME.replay and NAME.*.replay beside a map are played too.\n"
               "\n"
               "Exit status: 0 passed, 1 failed, 2 could not read or write, 3 undecided.\n",
    .examples = "  maskcast verify cave.png --set colours.goal=ffff00 --out out\n"
                "  maskcast verify maps --strict --junit report.xml --exclude 'draft-*'\n",
    .options = options,
    .run = run_verify,
};
