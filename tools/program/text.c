#include "program/text.h"

#include <stdio.h>
#include <stdlib.h>

static const char *program_name = "maskcast";
static void (*leave_program)(int status) = exit;

void on_out_of_memory(const char *name, void (*leave)(int status))
{
    program_name = name;
    leave_program = leave;
}

void need_allocated(bool allocated)
{
    if (allocated)
        return;
    (void)fprintf(stderr, "%s: out of memory\n", program_name);
    leave_program(2);
    abort();
}

void *need_memory(void *memory)
{
    need_allocated(memory != NULL);
    return memory;
}

char *text_format_list(const char *format, va_list arguments)
{
    char *text;
    need_allocated(vasprintf(&text, format, arguments) >= 0);
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}
