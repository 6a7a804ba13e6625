/* A subcommand of `maskcast`, and its parsed command line.
 *
 * To add one: define a `command` in a file of its own, declare it below, and list it in main.c and
 * meson.build. Parsing, --help and bash completion follow from its rows. */
#ifndef TOOLS_COMMAND_H
#define TOOLS_COMMAND_H

#include "program/level_options.h"

enum {
    STATUS_PASSED = 0,
    STATUS_FAILED = 1,
    STATUS_TROUBLE = 2, /**< wrong usage, unreadable input or unwritable output */
    STATUS_UNDECIDED = 3
};

typedef struct invocation invocation;

typedef struct command {
    const char *name;
    const char *operands; /**< as the usage line shows them */
    int32_t least_operands, most_operands;
    const char *summary;       /**< one line */
    const char *details;       /**< lines of up to 80 columns, before the options */
    const char *examples;      /**< likewise, after them */
    const option_row *options; /**< its own, ending with a row of NULLs; all take level options */
    int (*run)(const invocation *call);
} command;

extern const command info_command, ray_command, convert_command, init_command, replay_command,
    verify_command, generate_command;

#define MAX_OWN_OPTIONS 24

struct invocation {
    const command *command;
    const char *const *operands;
    int32_t operand_count;
    level_options level;
    string_list values[MAX_OWN_OPTIONS]; /**< for each of the command's rows */
};

/** Parses the arguments, of which the first is the command's name, and runs it. */
int command_run(const command *chosen, int argc, char **argv);

/** Every value given for one of the command's own options; "" for each use of a switch. */
const string_list *option_values(const invocation *call, const char *name);
/** The last value, or NULL. */
const char *option_value(const invocation *call, const char *name);
bool option_given(const invocation *call, const char *name);

/* The rest end the program on wrong usage. */

int64_t option_integer(const invocation *call, const char *name, int64_t low, int64_t high,
                       int64_t fallback);
/** Two whole numbers around `separator`, as in "40,200" or "640x480". `label` is for the
 *  message. */
mc_point parse_pair(const invocation *call, const char *label, const char *text, char separator);
PRINTF_LIKE(2, 3) _Noreturn void usage_error(const invocation *call, const char *format, ...);

/** The status of a whole run, given that of two parts. */
int worse_status(int a, int b);

#endif
