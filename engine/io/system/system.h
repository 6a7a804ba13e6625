/* All that differs between systems, for the io library, the importer and the two programs.
 *
 * They are written for POSIX, with paths in UTF-8. On Windows the build puts this header before
 * each of their files, and the windows_*.c beside it supply the calls that are missing there or
 * that behave otherwise. */
#ifndef MC_SYSTEM_H
#define MC_SYSTEM_H

#include <stdbool.h>
#include <string.h>

typedef void mc__path_taker(void *context, const char *path);

#ifndef _WIN32

#include <ctype.h>
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/ioctl.h>

#define MC_PRINTF_DIALECT printf
#define MC_REGEX_HAS_SYMBOLS true /* as in [[.-.]] */

static inline bool mc__is_separator(char letter)
{
    return letter == '/';
}

/** The length of a leading "C:". */
static inline int mc__drive_length(const char *path)
{
    (void)path;
    return 0;
}

/** The length of a leading "//server/", which is no folder. */
static inline size_t mc__share_length(const char *path)
{
    (void)path;
    return 0;
}

/** Makes `/` of every separator in a path that the system gave. */
static inline char *mc__use_slashes(char *path)
{
    return path;
}

/** Rewrites in place a name, so that those which a file system may take for one are equal. */
static inline void mc__fold_case(char *name)
{
    for (; *name; name++)
        *name = (char)tolower((unsigned char)*name);
}

/** Prepares the standard streams, and returns the arguments. */
static inline char **mc__start_program(const int *argc, char **argv)
{
    (void)argc;
    return argv;
}

/** Whether the errno value of a write to standard output says that nobody reads it. */
static inline bool mc__reader_has_gone(int code)
{
    return code == EPIPE;
}

/** Hands on the paths that an operand stands for, where no shell has expanded it. */
static inline void mc__expand_operand(const char *operand, mc__path_taker *take, void *context)
{
    take(context, operand);
}

#else

#include "windows_posix.h"

#define MC_PRINTF_DIALECT gnu_printf
#define MC_REGEX_HAS_SYMBOLS false

static inline bool mc__is_separator(char letter)
{
    return letter == '/' || letter == '\\';
}

static inline int mc__drive_length(const char *path)
{
    return (path[0] | 32) >= 'a' && (path[0] | 32) <= 'z' && path[1] == ':' ? 2 : 0;
}

static inline size_t mc__share_length(const char *path)
{
    const char *end = strncmp(path, "//", 2) == 0 ? strchr(path + 2, '/') : NULL;
    return end ? (size_t)(end + 1 - path) : 0;
}

char *mc__use_slashes(char *path);
void mc__fold_case(char *name);
char **mc__start_program(int *argc, char **argv);
bool mc__reader_has_gone(int code);
void mc__expand_operand(const char *operand, mc__path_taker *take, void *context);

#endif

/** Whether a path means the same whichever folder names it. */
static inline bool mc__is_rooted(const char *path)
{
    return mc__is_separator(path[0]) || mc__drive_length(path) > 0;
}

/** The length of a path's folder, with its last separator. */
static inline int mc__folder_length(const char *path)
{
    int length = (int)strlen(path), drive = mc__drive_length(path);
    while (length > drive && !mc__is_separator(path[length - 1]))
        length--;
    return length;
}

#endif
