#include "command.h"
#include "output.h"
#include "shutdown.h"
#include "system.h"

#include <string.h>

static const command *const commands[] = {
    &info_command,   &ray_command,      &convert_command, &init_command,
    &verify_command, &generate_command, &replay_command,  NULL,
};

static void print_overview(FILE *to)
{
    (void)fputs("Usage: maskcast COMMAND [ARGUMENT...]\n\n"
                "Works with levels whose terrain is a PNG or BMP image.\n\nCommands:\n",
                to);
    for (const command *const *each = commands; *each; each++)
        (void)fprintf(to, "  %-10s%s\n", (*each)->name, (*each)->summary);
    (void)fputs(
        "\n'maskcast COMMAND --help' explains one; 'maskcast --version' gives the version.\n"
        "\nExit status, the first that applies:\n"
        "  2  wrong usage, or some input could not be read or some output written\n"
        "  1  some map fails, or a replay's expectation does not hold\n"
        "  3  nothing fails, but some goal, item or replay is undecided\n"
        "  0  all passed\n",
        to);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return STATUS_TROUBLE;
    }
    char *word = argv[1];
    if (strcmp(word, "--version") == 0) {
        (void)printf("maskcast %s\n", mc_version());
        return STATUS_PASSED;
    }
    if (strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        if (argc == 2) {
            print_overview(stdout);
            return STATUS_PASSED;
        }
        static char help[] = "--help";
        argv[1] = word = argv[2];
        argv[2] = help;
    }
    for (const command *const *each = commands; *each; each++)
        if (strcmp(word, (*each)->name) == 0)
            return command_run(*each, argc - 1, argv + 1);

    if (path_is_map(word))
        complain("a command comes first, as in: maskcast verify %s", word);
    else
        complain("unknown command \"%s\"; 'maskcast --help' lists them", word);
    return STATUS_TROUBLE;
}

int main(int argc, char **argv)
{
    argv = mc__start_program(&argc, argv);
    shutdown_prepare();
    output_prepare();
    int status = dispatch(argc, argv);
    return output_flush() ? status : STATUS_TROUBLE;
}
