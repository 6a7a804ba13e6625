/* New strings, and what a program does when memory runs out. */
#ifndef PROGRAM_TEXT_H
#define PROGRAM_TEXT_H

#include "program/string_list.h"

#include <stdarg.h>

/** Says how the calls below end the program: with "NAME: out of memory" and then `leave(2)`, which
 *  must not return. Call it before starting any thread. Until then it is "maskcast" and `exit`. */
void on_out_of_memory(const char *name, void (*leave)(int status));

/** These end the program when an allocation has failed. */
void need_allocated(bool allocated);
void *need_memory(void *memory);

/** A new string for the caller to free. */
PRINTF_LIKE(1, 2) char *text_format(const char *format, ...);
PRINTF_LIKE(1, 0) char *text_format_list(const char *format, va_list arguments);

#endif
