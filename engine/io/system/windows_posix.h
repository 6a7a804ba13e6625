/* The POSIX that maskcast uses, as far as MinGW-w64 lacks it or has it otherwise. Each call does
 * what its callers here need, and no more. */
#ifndef MC_WINDOWS_POSIX_H
#define MC_WINDOWS_POSIX_H

/* These come first, so that the macros below leave their declarations alone. */
#include <direct.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* MinGW's own convert to float in a branch that is never taken, and GCC warns of that. */
#undef isfinite
#undef isnan
#define isfinite __builtin_isfinite
#define isnan __builtin_isnan

/* ---- windows_files.c ---- */

#undef PATH_MAX
#define PATH_MAX 4096

/** Converts a path for Windows' own calls. False, with errno, for one that no file can have. */
bool mc__wide_path(const char *path, wchar_t wide[PATH_MAX]);

#undef stat
#undef fstat
#define stat mc__stat
#define fstat mc__fstat
#define lstat mc__stat
typedef int uid_t;
struct stat {
    uint64_t st_dev, st_ino;
    int64_t st_size;
    struct timespec st_mtim;
    unsigned st_mode;
    int st_uid, st_gid;
};
int stat(const char *path, struct stat *facts);
int fstat(int descriptor, struct stat *facts);

#define DIR mc__folder
#define dirent mc__dirent
#define opendir mc__opendir
#define readdir mc__readdir
#define closedir mc__closedir
#define scandir(folder, entries, filter, order) mc__scandir(folder, entries)
typedef struct DIR DIR;
struct dirent {
    char d_name[3 * 260];
};
DIR *opendir(const char *path);
struct dirent *readdir(DIR *folder);
int closedir(DIR *folder);
int mc__scandir(const char *path, struct dirent ***entries);

#undef access
#define access mc__access
#define fopen mc__fopen
#define fsync mc__fsync
#define link mc__link
#define mkdir mc__mkdir
#define open(path, ...) mc__open(path, __VA_ARGS__, 0)
#define readlink mc__readlink
#define realpath mc__realpath
#define rename mc__rename
#define strerror mc__strerror
#define unlink mc__unlink
#define write(descriptor, bytes, size)                                                             \
    _write(descriptor, bytes, (size) < INT_MAX ? (unsigned)(size) : INT_MAX)
int access(const char *path, int mode);
FILE *fopen(const char *path, const char *mode);
int fsync(int descriptor);
int link(const char *from, const char *to);
int mkdir(const char *path, int mode);
int mc__open(const char *path, int flags, ...);
ssize_t readlink(const char *path, char *text, size_t capacity);
char *realpath(const char *path, char *real);
int rename(const char *from, const char *to);
const char *strerror(int code);
int unlink(const char *path);

/* A new file has the rights that its folder gives. */
#define fchown(descriptor, user, group) ((void)(descriptor), (void)(user), 0)
#define fchmod(descriptor, mode) 0

/* ---- windows_text.c ---- */

#define fclose mc__fclose
#define fprintf(...) mc__fprintf(__VA_ARGS__)
#define printf(...) mc__fprintf(stdout, __VA_ARGS__)
#define fnmatch mc__fnmatch
#define open_memstream mc__open_memstream
#define uselocale mc__uselocale
#define newlocale(mask, name, base) _strdup(name)
#define freelocale free
typedef char *locale_t;
int fclose(FILE *stream);
__attribute__((format(gnu_printf, 2, 3))) int fprintf(FILE *to, const char *format, ...);
int fnmatch(const char *pattern, const char *text, int flags);
FILE *open_memstream(char **bytes, size_t *size);
locale_t uselocale(locale_t wanted);

/* ---- windows_program.c ---- */

#define SIGHUP 1
#define SIGPIPE 13
#define SIGXFSZ 16
#define SA_RESTART 0
#define alarm mc__alarm
#define raise mc__raise
#define sigaction mc__sigaction
#define signal mc__signal
#define pause() sleep(1)
#define _exit mc__exit
typedef void mc__handler(int number);
struct sigaction {
    mc__handler *sa_handler;
    int sa_flags;
};
unsigned alarm(unsigned seconds);
int raise(int number);
int sigaction(int number, const struct sigaction *wanted, struct sigaction *old);
mc__handler *signal(int number, mc__handler *wanted);
_Noreturn void _exit(int status);

#define isatty mc__isatty
#define ioctl(descriptor, request, size) mc__console_size(descriptor, size)
#define sysconf(name) pthread_num_processors_np()
struct winsize {
    int ws_col;
};
int isatty(int descriptor);
int mc__console_size(int descriptor, struct winsize *size);

enum {
    RTLD_NOW = 0,
    RTLD_LOCAL = 0,
    RTLD_NOLOAD = 1
};
void *dlopen(const char *path, int mode);
void *dlsym(void *library, const char *name);
int dlclose(void *library);
const char *dlerror(void);

#endif
