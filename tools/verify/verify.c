#include "verify/verify.h"

#include "batch.h"
#include "verify/page/page.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_BUDGET 1000000000000
#define MAX_TIMEOUT 1000000

typedef struct verify_run {
    verify_plan plan;
    bool json;
    baseline base;
    page page;
    document junit_cases; /**< open with --junit */
    document setbacks;    /**< lines for the maps that did not pass or have changed */
    int32_t counts[4];    /**< of maps, by exit status */
    double seconds;       /**< of all the maps together */
    int status;
} verify_run;

/** The time stays out of the report, so that the same level always gives the same report. */
typedef struct timed_report {
    json_t *report, *view;
    double seconds;
} timed_report;

static void *work_on_map(void *context, int64_t index)
{
    timed_report *result = need_memory(malloc(sizeof *result));
    double started = clock_seconds();
    result->report =
        verify_map(&((const verify_run *)context)->plan, (int32_t)index, &result->view);
    result->seconds = clock_seconds() - started;
    return result;
}

static void emit_map(void *context, int64_t index, void *result)
{
    verify_run *run = context;
    timed_report *timed = result;
    json_t *report = timed->report;
    if (run->base.path)
        baseline_compare(&run->base, (int32_t)index, report, run->plan.strict);
    int status = counted_status(report);
    run->counts[status]++;
    run->seconds += timed->seconds;
    run->status = worse_status(run->status, status);

    if (report_status(report) == STATUS_TROUBLE)
        complain("%s", member_text(report, "error"));
    if (run->json)
        print_json(report);
    else
        print_summary(stdout, report);
    print_setback(run->setbacks.stream, report);
    if (run->junit_cases.stream)
        print_junit_case(run->junit_cases.stream, report, timed->seconds);
    if (run->page.path)
        page_add(&run->page, &run->plan, report, timed->view);
    json_decref(report);
    free(timed);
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

static void list_inputs(verify_plan *plan)
{
    if (plan->plugin)
        file_table_add(&plan->inputs, plan->plugin);
    for (int32_t i = 0; i < plan->maps.paths.count; i++) {
        inputs_add_map(&plan->inputs, plan->level, plan->maps.paths.items[i]);
        const string_list *replays = &plan->siblings[i].paths;
        for (int32_t n = 0; n < replays->count; n++)
            file_table_add(&plan->inputs, replays->items[n]);
    }
}

static bool prepare_baseline(verify_run *run, const char *path)
{
    if (!path)
        return true;
    if (!baseline_load(&run->base, path))
        return false;
    char folder[PATH_MAX];
    baseline_find_maps(&run->base, &run->plan.maps.paths, realpath(".", folder) ? folder : "");
    return true;
}

static bool prepare_outputs(verify_run *run, const char *out, const char *junit)
{
    if (out || junit)
        list_inputs(&run->plan);
    if (run->base.path)
        file_table_add(&run->plan.inputs, run->base.path);
    if (out) {
        char *folder = text_format("%s%s", out, path_ends_with(out, "/") ? "" : "/");
        bool ready = prepare_folders(folder, true);
        if (ready) {
            choose_stems(&run->plan, folder);
            page_open(&run->page, &run->plan, folder);
        }
        free(folder);
        if (!ready)
            return false;
    }
    /* The folders come first, since a path such as new/../a.cfg leads nowhere without them. */
    if (junit && !(prepare_folders(junit, false) && may_replace(&run->plan.inputs, junit)))
        return false;
    if (junit)
        document_open(&run->junit_cases);
    return true;
}

static void save_page(verify_run *run)
{
    document totals;
    document_open(&totals);
    print_totals(totals.stream, run->counts, run->base.known);
    if (run->base.path)
        print_baseline_totals(totals.stream, &run->base);
    document_close(&totals);
    if (!output_flush() || !page_save(&run->page, totals.bytes)) {
        run->status = STATUS_TROUBLE;
    } else if (!run->json) {
        print_plain(stdout, "page: %s", run->page.path);
        (void)putchar('\n');
    }
    free(totals.bytes);
}

static void verify_all(verify_run *run, int32_t jobs, const char *junit)
{
    int32_t count = run->plan.maps.paths.count;
    document_open(&run->setbacks);
    batch_run(&(batch){count, jobs, "Verifying", run, work_on_map, emit_map});
    document_close(&run->setbacks);
    if (!run->json && count > 1) {
        (void)putchar('\n');
        print_totals(stdout, run->counts, run->base.known);
        (void)fputs(run->setbacks.bytes, stdout);
        if (run->base.path)
            print_baseline_totals(stdout, &run->base);
    }
    free(run->setbacks.bytes);
    if (run->page.path)
        save_page(run);
    if (junit) {
        document_close(&run->junit_cases);
        if (!output_flush() || !save_junit(junit, &run->junit_cases, run->counts, run->seconds))
            run->status = STATUS_TROUBLE;
        free(run->junit_cases.bytes);
    }
}

static double option_timeout(const invocation *call)
{
    const char *text = option_value(call, "timeout");
    if (!text)
        return 0;
    char *rest;
    double seconds = strtod(text, &rest);
    if (*rest || !(seconds > 0 && seconds <= MAX_TIMEOUT))
        usage_error(call, "--timeout takes seconds above 0 and up to %d, such as 2.5, not \"%s\"",
                    MAX_TIMEOUT, text);
    return seconds;
}

static const string_list *option_required(const invocation *call)
{
    const string_list *lists = option_values(call, "require");
    mc_settings *trial;
    need_allocated(mc_settings_create(NULL, &trial) == MC_OK);
    mc_error error;
    for (int32_t i = 0; i < lists->count; i++)
        if (mc_settings_set(trial, "verify", "require", lists->items[i], &error) != MC_OK)
            usage_error(call, "--require: %s", error.message);
    mc_settings_destroy(trial);
    return lists;
}

/* As in `--junit maps/a.png maps/b.png`, from a pattern and a forgotten file name. */
static const char *option_junit(const invocation *call)
{
    const char *junit = option_value(call, "junit");
    char real[PATH_MAX];
    const char *file = junit && realpath(junit, real) ? real : junit;
    if (file &&
        (path_is_map(file) || path_ends_with(file, ".ini") || path_ends_with(file, ".replay")))
        usage_error(call,
                    "--junit takes the XML file to write, but %s is named like part of a level",
                    file);
    return junit;
}

static int run_verify(const invocation *call)
{
    verify_run run = {.plan = {.level = &call->level,
                               .strict = option_given(call, "strict"),
                               .quick = option_given(call, "quick"),
                               .required = option_required(call),
                               .timeout = option_timeout(call)},
                      .json = option_given(call, "json")};
    mc_verify_options *options = &run.plan.options;
    mc_verify_options_init(options, sizeof *options);
    options->budget = option_integer(call, "budget", 1, MAX_BUDGET, options->budget);
    options->seed = (uint64_t)option_integer(call, "seed", 0, INT64_MAX, 0);
    options->measure = option_given(call, "timing") ? MC_MEASURE_TIMING : 0;
    bool reentrant;
    run.plan.plugin = option_plugin(call, &reentrant);
    run.plan.patrols = option_given(call, "patrols");
    if (run.plan.plugin && run.plan.patrols)
        usage_error(call, "--patrols is for maskcast's own actor; a game brings its own enemies");
    int32_t jobs = option_jobs(call);
    jobs = reentrant ? jobs : 1;
    const char *junit = option_junit(call);

    if (!find_maps(call, &run.plan.maps))
        return STATUS_TROUBLE;
    run.plan.siblings = siblings_find(&run.plan.maps.paths);
    for (int32_t i = 0; i < run.plan.maps.paths.count; i++)
        complain_of_special_files(&run.plan.siblings[i].passed_over);
    if (prepare_baseline(&run, option_value(call, "baseline")) &&
        prepare_outputs(&run, option_value(call, "out"), junit))
        verify_all(&run, jobs, junit);
    else
        run.status = STATUS_TROUBLE;
    page_release(&run.page);
    baseline_release(&run.base);
    string_list_release(&run.plan.stems);
    file_table_release(&run.plan.inputs);
    siblings_release(run.plan.siblings, run.plan.maps.paths.count);
    map_list_release(&run.plan.maps);
    return run.status;
}

static const option_row options[] = {
    {"out", "DIR", "write index.html, and each map's picture and replays"},
    JSON_OPTION_ROW,
    {"junit", "FILE", "also write JUnit XML, with a test case for each map"},
    {"baseline", "REPORT", "fail only for what is worse than in this --json output"},
    {"strict", NULL, "let warnings fail a map too"},
    {"quick", NULL, "check only goals and items: no floor, traps or flaws"},
    {"require", "LIST", "further checks: goal, no-traps, all-items"},
    {"timing", NULL, "find the most forgiving route, and its tightest window"},
    {"budget", "STATES", "how many states to try on a map before giving up"},
    {"timeout", "SECONDS", "how long to work on a map; what is left is unknown"},
    {"patrols", NULL, "also look for a route that wins with the patrols on"},
    GAME_OPTION_ROW,
    {"seed", "N", "for the random search of --patrols and --game"},
    JOBS_OPTION_ROW,
    INCLUDE_OPTION_ROW,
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
               "It also reports flaws in the pixels, and what it knows of traps:\n"
               "  none         proved: with a stick, a goal or death always stays within reach\n"
               "  found        there is a softlock, and a replay leads into it\n"
               "  unknown      none was found, but there may be some\n"
               "A PATH is a PNG, a BMP, a file of Tiled's or LDtk's, or a folder. NAME.replay\n"
               "and NAME.*.replay beside a map are played too.\n"
               "\n"
               "Exit status: 0 passed, 1 failed, 2 could not read or write, 3 undecided.\n",
    .examples = "  maskcast verify cave.png --set colours.goal=ffff00 --out out\n"
                "  maskcast verify maps --strict --junit report.xml --exclude 'draft-*'\n"
                "  maskcast verify maps --timing --baseline before.jsonl\n"
                "  maskcast verify maps --game ./mygame.so --out out\n",
    .options = options,
    .run = run_verify,
};
