/* Messages to the user. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app.h"

static void notify(app *a, bool bad, const char *format, va_list arguments) PRINTF_LIKE(3, 0);

static void notify(app *a, bool bad, const char *format, va_list arguments)
{
    vsnprintf(a->notice.text, sizeof a->notice.text, format, arguments);
    a->notice.left = 2.5F + (float)strlen(a->notice.text) / 25;
    a->notice.bad = bad;
    fprintf(stderr, "maskcast-demo: %s\n", a->notice.text);
}

void app_say(app *a, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    notify(a, false, format, arguments);
    va_end(arguments);
}

void app_warn(app *a, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    notify(a, true, format, arguments);
    va_end(arguments);
}

void app_hold_notice(app *a)
{
    a->held_notice = a->notice;
    a->held_notice.left *= 2;
    a->notice.left = 0;
}
