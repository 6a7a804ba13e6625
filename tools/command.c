#include "command.h"

#include "output.h"
#include "shutdown.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns. An option's code is its group's plus the index of its row. */
enum {
    CODE_OPERAND = 1,
    CODE_OWN = 0x100,
    CODE_LEVEL = 0x200,
    HELP_COLUMN = 22
};

void usage_error(const invocation *call, const char *format, ...)
{
    mc_error text;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text.message, sizeof text.message, format, arguments);
    va_end(arguments);
    complain("%s", text.message);
    const command *chosen = call->command;
    (void)fprintf(stderr, "Usage: maskcast %s %s [OPTION...]\nSee 'maskcast %s --help'.\n",
                  chosen->name, chosen->operands, chosen->name);
    shut_down(STATUS_TROUBLE);
}

static void print_rows(const option_row *row)
{
    for (; row->name; row++) {
        int used =
            printf("  --%s%s%s", row->name, row->value ? " " : "", row->value ? row->value : "");
        if (used > HELP_COLUMN - 2) {
            (void)putchar('\n');
            used = 0;
        }
        (void)printf("%*s%s\n", HELP_COLUMN - used, "", row->help);
    }
}

static void print_help(const command *chosen)
{
    static const option_row help[] = {{"help", NULL, "show this text"}, {NULL, NULL, NULL}};
    (void)printf("Usage: maskcast %s %s [OPTION...]\n\n%s\nOptions:\n", chosen->name,
                 chosen->operands, chosen->details);
    print_rows(chosen->options);
    print_rows(help);
    (void)printf("\nLevel options, which override level files:\n");
    print_rows(level_option_rows);
    (void)printf("\nExamples:\n%s", chosen->examples);
}

static struct option *add_rows(struct option *to, const option_row *row, int code)
{
    for (; row->name; row++)
        *to++ =
            (struct option){row->name, row->value ? required_argument : no_argument, NULL, code++};
    return to;
}

static void take_option(invocation *call, int code, const char *typed)
{
    mc_error error;
    /* Some C libraries give ':' for a value too many, as well as for one too few. */
    if (code == ':' && strchr(typed, '='))
        usage_error(call, "%s takes no value", typed);
    if (code == ':' || (code >= CODE_OWN && optarg && !optarg[0]))
        usage_error(call, "%s needs a value", typed);
    if (code == '?')
        usage_error(call, optopt >= CODE_OWN ? "%s takes no value" : "unknown option %s", typed);
    if (code < CODE_LEVEL)
        need_allocated(string_list_add(&call->values[code - CODE_OWN], "%s", optarg ? optarg : ""));
    else if (level_options_take(&call->level, level_option_rows[code - CODE_LEVEL].name, optarg,
                                &error) != MC_OK)
        usage_error(call, "%s", error.message);
}

/** False when it has answered --help instead. */
static bool parse(invocation *call, string_list *operands, int argc, char **argv)
{
    struct option table[2 * MAX_OWN_OPTIONS] = {{"help", no_argument, NULL, 'h'}};
    add_rows(add_rows(table + 1, call->command->options, CODE_OWN), level_option_rows, CODE_LEVEL);

    while (optind < argc) {
        char *typed = argv[optind];
        /* A negative coordinate is an operand. getopt_long sees a stand-in without the dash. */
        char stand_in[] = "0";
        int at = optind;
        if (typed[0] == '-' && typed[1] >= '0' && typed[1] <= '9')
            argv[at] = stand_in;
        int code = getopt_long(argc, argv, "-:h", table, NULL);
        argv[at] = typed;
        if (code == -1)
            break;
        if (code == 'h') {
            print_help(call->command);
            return false;
        }
        if (code == CODE_OPERAND)
            string_list_add_operand(operands, typed);
        else
            take_option(call, code, typed);
    }
    while (optind < argc)
        string_list_add_operand(operands, argv[optind++]);
    call->operands = (const char *const *)operands->items;
    call->operand_count = operands->count;

    if (call->operand_count < call->command->least_operands)
        usage_error(call, "%s needs %s", call->command->name, call->command->operands);
    if (call->operands && call->operand_count > call->command->most_operands)
        usage_error(call, "unexpected argument \"%s\"",
                    call->operands[call->command->most_operands]);
    return true;
}

int command_run(const command *chosen, int argc, char **argv)
{
    string_list operands = {0};
    invocation call = {.command = chosen};
    need_allocated(mc_folder_cache_create(NULL, &call.level.folders) == MC_OK);
    int status = parse(&call, &operands, argc, argv) ? chosen->run(&call) : STATUS_PASSED;
    for (int i = 0; i < MAX_OWN_OPTIONS; i++)
        string_list_release(&call.values[i]);
    level_options_release(&call.level);
    string_list_release(&operands);
    return status;
}

const string_list *option_values(const invocation *call, const char *name)
{
    static const string_list none;
    for (int i = 0; call->command->options[i].name; i++)
        if (strcmp(call->command->options[i].name, name) == 0)
            return &call->values[i];
    return &none;
}

const char *option_value(const invocation *call, const char *name)
{
    const string_list *values = option_values(call, name);
    return values->count > 0 ? values->items[values->count - 1] : NULL;
}

bool option_given(const invocation *call, const char *name)
{
    return option_value(call, name) != NULL;
}

/** Reads a number with any spaces around it, and returns what follows; NULL if there is none. */
static const char *read_integer(const char *text, int64_t low, int64_t high, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (errno != 0 || end == text || *value < low || *value > high)
        return NULL;
    return end + strspn(end, " \t");
}

int64_t option_integer(const invocation *call, const char *name, int64_t low, int64_t high,
                       int64_t fallback)
{
    const char *text = option_value(call, name);
    int64_t value = fallback;
    const char *rest = text ? read_integer(text, low, high, &value) : "";
    if (!rest || *rest)
        usage_error(call, "--%s takes a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                    name, low, high, text);
    return value;
}

mc_point parse_pair(const invocation *call, const char *label, const char *text, char separator)
{
    int64_t x = 0, y = 0;
    const char *rest = read_integer(text, INT32_MIN, INT32_MAX, &x);
    rest = rest && *rest == separator ? read_integer(rest + 1, INT32_MIN, INT32_MAX, &y) : NULL;
    if (!rest || *rest)
        usage_error(call, "%s takes two whole numbers joined by '%c', not \"%s\"", label, separator,
                    text);
    return (mc_point){(int32_t)x, (int32_t)y};
}

int worse_status(int a, int b)
{
    static const int rank[] = {
        [STATUS_PASSED] = 0, [STATUS_UNDECIDED] = 1, [STATUS_FAILED] = 2, [STATUS_TROUBLE] = 3};
    return rank[a] > rank[b] ? a : b;
}
