#include "shutdown.h"

#include "command.h"
#include "program/text.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Each side writes its own variable and then reads the other's, so one of them sees both. */
static atomic_int writers;
static atomic_int ending; /* 0, a signal, or ENDING_BY_EXIT */

#define ENDING_BY_EXIT (-1)
#define PATIENCE_SECONDS 20

/** Dying of the signal tells a calling shell to stop its loop too. */
static void die_of(int number)
{
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void on_interrupt(int number)
{
    /* A write to a pipe that nobody reads would never end. */
    if (atomic_exchange(&ending, number) == 0)
        (void)alarm(PATIENCE_SECONDS);
    if (writers == 0)
        die_of(number);
}

void shutdown_prepare(void)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction handler = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < sizeof interrupts / sizeof *interrupts; i++) {
        struct sigaction old;
        if (sigaction(interrupts[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
            (void)sigaction(interrupts[i], &handler, NULL);
    }
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    on_out_of_memory("maskcast", shut_down);
}

void write_begin(void)
{
    writers++;
    if (ending == 0)
        return;
    write_end();
    for (;;)
        (void)pause();
}

void write_end(void)
{
    if (--writers == 0 && ending > 0)
        die_of(ending);
}

void shut_down(int status)
{
    int none = 0;
    (void)atomic_compare_exchange_strong(&ending, &none, ENDING_BY_EXIT);
    while (writers > 0)
        (void)nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    (void)fflush(stdout);
    _exit(status);
}
