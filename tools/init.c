#include "report.h"
#include "shutdown.h"

#include <limits.h>
#include <sys/stat.h>

/** Only what the command line sets, so that a shared maskcast.ini goes on applying. */
static bool write_level_file(const invocation *call, const char *path)
{
    mc_settings *settings;
    mc_error error;
    mc_status status = level_options_settings(&call->level, NULL, NULL, &settings, &error);
    if (status == MC_OK) {
        write_begin();
        status = mc_settings_save(settings, path, MC_WITH_HELP | MC_KEEP_EXISTING, &error);
        write_end();
    }
    mc_settings_destroy(settings);
    if (status != MC_OK)
        complain("%s", error.message);
    return status == MC_OK;
}

static bool may_write(const invocation *call, const char *path)
{
    struct stat facts;
    if (lstat(path, &facts) == 0) {
        complain("%s exists already, and was left as it is", path);
        return false;
    }
    mc_level *level = load_operand(call, NULL);
    bool loads = level != NULL;
    mc_level_destroy(level);
    return loads;
}

static int run_init(const invocation *call)
{
    char path[PATH_MAX];
    mc_error error;
    if (mc_level_file_path(call->operands[0], NULL, path, sizeof path, &error) != MC_OK) {
        complain("%s", error.message);
        return STATUS_TROUBLE;
    }
    if (!may_write(call, path) || !write_level_file(call, path))
        return STATUS_TROUBLE;
    print_plain(stdout, "Wrote %s", path);
    (void)putchar('\n');
    return STATUS_PASSED;
}

static const option_row options[] = {{NULL, NULL, NULL}};

const command init_command = {
    .name = "init",
    .operands = "MAP",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "write a level file for a map, with every key explained",
    .details = "Writes NAME.ini beside the map, unless it exists. What the level options set is\n"
               "filled in; every other key is there as a comment, with its default.\n",
    .examples = "  maskcast init cave.png\n"
                "  maskcast init cave.png --spawn 40,200 --set colours.goal=ffff00\n",
    .options = options,
    .run = run_init,
};
