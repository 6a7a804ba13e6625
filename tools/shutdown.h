/* Ending the program early without leaving a temporary file behind. */
#ifndef TOOLS_SHUTDOWN_H
#define TOOLS_SHUTDOWN_H

/** Takes over the signals that end a program. A closed pipe becomes a failed write. */
void shutdown_prepare(void);

/** Any thread puts these around each call that writes a file. An interrupt waits for the writes
 *  that have begun, and no other begins after it. */
void write_begin(void);
void write_end(void);

/** Exits once the writes that have begun are done. */
_Noreturn void shut_down(int status);

#endif
