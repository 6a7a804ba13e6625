/* `maskcast verify` on the whole levels in $MASKCAST_DATA/levels, each in a process of its own.
 * Those of SuperTux also run with --quick, and with the build whose folder MASKCAST_BASELINE names.
 *
 * Usage: bench_real_levels MASKCAST */
#include <jansson.h>

#include <glob.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RACED_FOLDER "supertux"
#define PATH 4096

#ifdef __APPLE__
#define RSS_UNIT 1
#else
#define RSS_UNIT 1024
#endif

typedef struct run {
    double seconds, megabytes;
    /** Of the floor, what is reachable and what is unknown. */
    double reached, undecided;
    char goals[40]; /**< how many are reachable, unreachable and unknown, as "1/0/0" */
    char traps[16];
} run;

static _Noreturn void give_up(const char *subject, const char *reason)
{
    (void)fprintf(stderr, "%s: %s\n", subject, reason);
    exit(1);
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "-";
}

static int count_goals(const json_t *report, const char *verdict)
{
    const json_t *goals = json_object_get(report, "goals");
    int count = 0;
    for (size_t i = 0; i < json_array_size(goals); i++)
        count += strcmp(text_of(json_array_get(goals, i), "verdict"), verdict) == 0;
    return count;
}

static void read_verdicts(run *r, const json_t *report)
{
    const json_t *floor = json_object_get(report, "floor");
    r->reached = json_number_value(json_object_get(floor, "reachable"));
    r->undecided = json_number_value(json_object_get(floor, "unknown"));
    (void)snprintf(r->goals, sizeof r->goals, "%d/%d/%d", count_goals(report, "reachable"),
                   count_goals(report, "unreachable"), count_goals(report, "unknown"));
    (void)snprintf(r->traps, sizeof r->traps, "%s", text_of(report, "traps"));
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/** `option` may be NULL. */
static run verify(const char *program, const char *map, const char *option)
{
    (void)fflush(stdout);
    FILE *output = tmpfile();
    pid_t child = output ? fork() : -1;
    if (child == 0) {
        if (dup2(fileno(output), STDOUT_FILENO) >= 0)
            execl(program, program, "verify", "--json", map, option, (char *)NULL);
        perror(program);
        _exit(127);
    }
    struct rusage usage;
    if (child < 0 || wait4(child, NULL, 0, &usage) != child || fseek(output, 0, SEEK_SET) != 0)
        give_up(program, "cannot be run");
    json_t *report = json_loadf(output, 0, NULL);
    (void)fclose(output);
    if (!json_object_get(report, "floor"))
        give_up(map, "got no verdicts");
    run r = {.seconds = seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
             .megabytes = (double)usage.ru_maxrss * RSS_UNIT / 1e6};
    read_verdicts(&r, report);
    json_decref(report);
    return r;
}

/** In percent, rounded down so that 100 is all of it. */
static double decided(const run *r)
{
    return r->undecided == 0 ? 100 : floor(1e4 * r->reached / (r->reached + r->undecided)) / 100;
}

static const char *name_of(const char *path)
{
    return strrchr(path, '/') + 1;
}

/** The caller frees `found` with globfree, if there are any. */
static bool find(const char *folder, const char *pattern, glob_t *found)
{
    char path[PATH];
    (void)snprintf(path, sizeof path, "%s/%s", folder, pattern);
    return glob(path, 0, NULL, found) == 0;
}

enum {
    FULL,
    QUICK,
    BASELINE,
    ENTRANTS
};

static void print_race_row(const char *name, const run runs[ENTRANTS], int entrants)
{
    printf("%-26s", name);
    for (int i = 0; i < entrants; i++) {
        printf(" |%7.2f%6.0f%7s", runs[i].seconds, runs[i].megabytes, runs[i].goals);
        if (i != QUICK && runs[i].goals[0])
            printf("%8.2f%%", decided(&runs[i]));
        else if (i != QUICK)
            printf("%9s", "");
        if (i == FULL)
            printf("%8s", runs[i].traps);
    }
    if (entrants > BASELINE)
        printf(" |%7.2fx%7.2fx", runs[BASELINE].seconds / runs[FULL].seconds,
               runs[FULL].megabytes / runs[BASELINE].megabytes);
    printf("\n");
}

/** `baseline` may be NULL. */
static void race_levels(const char *program, const char *baseline, const glob_t *maps)
{
    int entrants = baseline ? ENTRANTS : BASELINE;
    printf("\n%-26s | %-36s | %-19s%s\n", RACED_FOLDER, "this build", "with --quick",
           baseline ? " | baseline                     | this build to it" : "");
    printf("%-26s |seconds    MB  goals  decided   traps |seconds    MB  goals%s\n", "",
           baseline ? " |seconds    MB  goals  decided |   speed  memory" : "");
    run means[ENTRANTS] = {0};
    for (int i = 0; i < entrants; i++)
        means[i].seconds = means[i].megabytes = 1;
    double root = 1 / (double)maps->gl_pathc;
    for (size_t n = 0; n < maps->gl_pathc; n++) {
        run runs[ENTRANTS];
        for (int i = 0; i < entrants; i++) {
            runs[i] = verify(i == BASELINE ? baseline : program, maps->gl_pathv[n],
                             i == QUICK ? "--quick" : NULL);
            means[i].seconds *= pow(runs[i].seconds, root);
            means[i].megabytes *= pow(runs[i].megabytes, root);
        }
        print_race_row(name_of(maps->gl_pathv[n]), runs, entrants);
    }
    print_race_row("geometric mean", means, entrants);
}

static void survey_folder(const char *program, const char *name, const glob_t *maps)
{
    run all = {0};
    double worst = 100;
    size_t none = 0, found = 0;
    for (size_t n = 0; n < maps->gl_pathc; n++) {
        run r = verify(program, maps->gl_pathv[n], NULL);
        all.reached += r.reached;
        all.undecided += r.undecided;
        all.seconds = fmax(all.seconds, r.seconds);
        worst = fmin(worst, decided(&r));
        none += strcmp(r.traps, "none") == 0;
        found += strcmp(r.traps, "found") == 0;
    }
    printf("%-26s%7zu%8.2f%%%8.2f%%%13zu%7zu%9zu%9.2f s\n", name, maps->gl_pathc, decided(&all),
           worst, none, found, maps->gl_pathc - none - found, all.seconds);
}

static void survey_folders(const char *program, const glob_t *folders)
{
    printf("\n%-26s levels  decided    worst  traps: none  found  unknown    slowest\n", "");
    for (size_t i = 0; i < folders->gl_pathc; i++) {
        const char *folder = folders->gl_pathv[i];
        glob_t maps;
        if (strcmp(name_of(folder), RACED_FOLDER) == 0 || !find(folder, "*.png", &maps))
            continue;
        survey_folder(program, name_of(folder), &maps);
        globfree(&maps);
    }
}

int main(int count, char **arguments)
{
    if (count != 2)
        give_up("Usage", "bench_real_levels MASKCAST");
    const char *data = getenv("MASKCAST_DATA"), *build = getenv("MASKCAST_BASELINE");
    glob_t folders, maps;
    if (!data || !*data || !find(data, "levels/*", &folders)) {
        printf("Skipped: MASKCAST_DATA must name a folder that has levels/.\n");
        return 77;
    }
    char baseline[PATH] = "";
    if (build && *build) {
        (void)snprintf(baseline, sizeof baseline, "%s/tools/maskcast", build);
        if (access(baseline, X_OK) != 0)
            give_up(baseline, "is not built");
    }
    printf("Processor time and peak resident memory. Goals are reachable/unreachable/unknown.\n"
           "Decided is the share of the floor that is reachable, of that and the unknown.\n");
    if (find(data, "levels/" RACED_FOLDER "/*.png", &maps)) {
        race_levels(arguments[1], baseline[0] ? baseline : NULL, &maps);
        globfree(&maps);
    }
    survey_folders(arguments[1], &folders);
    globfree(&folders);
    return 0;
}
