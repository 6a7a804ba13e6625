#include "report.h"
#include "shutdown.h"

#include <stdlib.h>
#include <strings.h>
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

/** The map's own level file if it has one, in whatever letter case, and otherwise `path`. */
static const char *own_level_file(const mc_level *level, const char *path)
{
    const char *file;
    for (int32_t i = 0; (file = mc_settings_file_at(mc_level_settings(level), i)) != NULL; i++)
        if (strcasecmp(file, path) == 0)
            return file;
    return path;
}

static bool is_vacant(const char *path)
{
    struct stat facts;
    bool exists = lstat(path, &facts) == 0;
    if (exists)
        complain("%s exists already, and was left as it is", path);
    return !exists;
}

/* A new CAVE.ini would be read in place of CAVE.INI. */
static bool may_write(const invocation *call, const char *path)
{
    mc_level *level = is_vacant(path) ? load_operand(call, NULL) : NULL;
    bool allowed = level && is_vacant(own_level_file(level, path));
    mc_level_destroy(level);
    return allowed;
}

static int run_init(const invocation *call)
{
    const char *map = call->operands[0];
    char *path = text_format("%.*s.ini", (int)(path_extension(map) - map), map);
    bool written = may_write(call, path) && write_level_file(call, path);
    if (written) {
        print_plain(stdout, "Wrote %s", path);
        (void)putchar('\n');
    }
    free(path);
    return written ? STATUS_PASSED : STATUS_TROUBLE;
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
