#include "program/level_facts.h"
#include "report.h"
#include "shutdown.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_NAMES = 1000,
    NAMES_WIDTH = 90
};

/** Gives each role that `settings` leave open what the import has taken for it. */
static mc_status add_mapping(mc_settings *settings, const json_t *report, mc_error *error)
{
    mc_status status = MC_OK;
    mc_setting_info row;
    for (int32_t i = 0; status == MC_OK && mc_setting_describe(i, &row); i++) {
        char *taken = import_selectors(report, row.key);
        bool blank = strcmp(row.key, "solid") == 0; /* the line that is sure to be needed */
        if (strcmp(row.section, "import") == 0 && (taken[0] || blank))
            status = mc_settings_set(settings, row.section, row.key, taken, error);
        free(taken);
    }
    return status;
}

/** A comment with the selectors for all that an editor's file has, for the caller to free. */
static char *list_names(const json_t *names)
{
    document text;
    document_open(&text);
    (void)fputs("The map has these, which [import] can give roles:", text.stream);
    const char *before = "";
    size_t column = 0;
    for (size_t i = 0; i < json_array_size(names) && i < MOST_NAMES; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        bool same_kind = strncmp(name, before, strcspn(name, ":") + 1) == 0;
        column = same_kind && column + strlen(name) < NAMES_WIDTH ? column : 0;
        column += (size_t)fprintf(text.stream, column ? ", %s" : "\n    %s", name);
        before = name;
    }
    if (json_array_size(names) > MOST_NAMES)
        (void)fputs("\n    and more, which `maskcast info --json` lists", text.stream);
    document_close(&text);
    return text.bytes;
}

/** Only what the command line sets and what an import took, so that a shared maskcast.ini goes on
 *  applying. */
static bool write_level_file(const invocation *call, const json_t *report, const char *path)
{
    mc_settings *settings;
    mc_error error;
    const json_t *names = json_object_get(json_object_get(report, "import"), "names");
    char *comment = names ? list_names(names) : NULL;
    mc_status status = level_options_settings(&call->level, NULL, NULL, &settings, &error);
    if (status == MC_OK)
        settings_ask_for_newest_rules(settings);
    if (status == MC_OK && names)
        status = add_mapping(settings, report, &error);
    if (status == MC_OK) {
        write_begin();
        status = mc_settings_save_commented(settings, comment, path,
                                            MC_WITH_HELP | MC_KEEP_EXISTING, &error);
        write_end();
    }
    free(comment);
    mc_settings_destroy(settings);
    if (status != MC_OK)
        complain("%s", error.message);
    return status == MC_OK;
}

/** An editor's file in which nothing is solid yet is just what needs a level file. */
static bool may_write(const invocation *call, json_t *report, const char *path)
{
    struct stat facts;
    if (lstat(path, &facts) == 0) {
        complain("%s exists already, and was left as it is", path);
        return false;
    }
    mc_level *level = load_operand(call, NULL, report);
    bool loads = level != NULL;
    mc_level_destroy(level);
    return loads || json_object_get(json_object_get(report, "import"), "nothing_solid");
}

static int run_init(const invocation *call)
{
    char path[PATH_MAX];
    mc_error error;
    if (mc_level_file_path(call->operands[0], NULL, path, sizeof path, &error) != MC_OK) {
        complain("%s", error.message);
        return STATUS_TROUBLE;
    }
    json_t *report = report_create(call->operands[0]);
    bool written = may_write(call, report, path) && write_level_file(call, report, path);
    json_decref(report);
    if (!written)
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
               "filled in; every other key is there as a comment, with its default. For a\n"
               "file of Tiled's or LDtk's it lists the layers, classes and values, and fills in\n"
               "[import] with those that have usual names.\n",
    .examples = "  maskcast init cave.png\n"
                "  maskcast init cave.png --spawn 40,200 --set colours.goal=ffff00\n",
    .options = options,
    .run = run_init,
};
