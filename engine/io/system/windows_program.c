/* A program on Windows: its arguments, its console, Ctrl+C and plug-ins. */
#include "system.h"

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

/* ---- The console ---- */

static UINT usual_code_page;
static DWORD usual_modes[3];

static HANDLE handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor);
}

/* The console outlives the program. Standard output and error may share it, hence the order. */
static void restore_console(void)
{
    for (int descriptor = 2; descriptor >= 1; descriptor--)
        if (usual_modes[descriptor])
            SetConsoleMode(handle_of(descriptor), usual_modes[descriptor]);
    if (usual_code_page)
        SetConsoleOutputCP(usual_code_page);
}

static void finish_output(void)
{
    (void)fflush(stdout);
    restore_console();
}

static void prepare_console(void)
{
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    for (int descriptor = 1; descriptor <= 2; descriptor++) {
        (void)_setmode(descriptor, O_BINARY);
        if (GetConsoleMode(handle_of(descriptor), &usual_modes[descriptor]))
            SetConsoleMode(handle_of(descriptor),
                           usual_modes[descriptor] | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    /* Unbuffered, a console would get the bytes of a letter one by one. */
    (void)setvbuf(stdout, NULL, _IOFBF, 1 << 14);
    (void)setvbuf(stderr, NULL, _IONBF, 0); /* as it is not when it goes to a file */
    (void)atexit(finish_output);
}

/* Only a console that obeys escape sequences counts. The C library's own says yes to NUL. */
int isatty(int descriptor)
{
    DWORD mode;
    return GetConsoleMode(handle_of(descriptor), &mode) &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int mc__console_size(int descriptor, struct winsize *size)
{
    CONSOLE_SCREEN_BUFFER_INFO console;
    if (!GetConsoleScreenBufferInfo(handle_of(descriptor), &console))
        return -1;
    size->ws_col = console.srWindow.Right - console.srWindow.Left + 1;
    return 0;
}

/* The C library has no errno for a pipe that is closed. */
bool mc__reader_has_gone(int code)
{
    return code == EPIPE || (code == EINVAL && GetFileType(handle_of(1)) == FILE_TYPE_PIPE);
}

/* ---- Arguments ---- */

static void *needed(void *memory)
{
    if (memory)
        return memory;
    (void)fputs("out of memory\n", stderr);
    _exit(2);
}

/* main's own are in a code page that lacks most letters. */
char **mc__start_program(int *argc, char **argv)
{
    prepare_console();
    wchar_t **wide = needed(CommandLineToArgvW(GetCommandLineW(), argc));
    argv = needed(calloc((size_t)*argc + 1, sizeof *argv));
    for (int i = 0; i < *argc; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        argv[i] = needed(malloc((size_t)size));
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, argv[i], size, NULL, NULL);
        /* A setting is the user's own text. */
        if (strncmp(argv[i], "--set=", 6) != 0 && (i == 0 || strcmp(argv[i - 1], "--set") != 0))
            mc__use_slashes(argv[i]);
    }
    LocalFree(wide);
    return argv;
}

/* As in cmd.exe's own commands, only * and ? are wild, and letter case is ignored. */
static bool name_fits(const char *wildcard, size_t length, const char *name)
{
    char pattern[3 * PATH_MAX] = "", *to = pattern, folded[sizeof(struct dirent)];
    for (size_t i = 0; i < length; i++)
        to += sprintf(to, wildcard[i] == '[' ? "[%c]" : "%c", wildcard[i]);
    mc__fold_case(pattern);
    mc__fold_case(strcpy(folded, name));
    return name[0] != '.' && fnmatch(pattern, folded, 0) == 0;
}

/* Returns how many files it has handed on. */
static int expand(const char *path, mc__path_taker *take, void *context)
{
    size_t wild = strcspn(path, "*?");
    if (!path[wild]) {
        bool exists = access(path, F_OK) == 0;
        if (exists)
            take(context, path);
        return exists;
    }
    char next[PATH_MAX];
    (void)snprintf(next, sizeof next, "%.*s", (int)wild, path);
    int folder = mc__folder_length(next), found = 0;
    size_t length = strcspn(path + folder, "/");
    strcpy(next + folder, ".");
    struct dirent **entries = NULL;
    int count = scandir(next, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (name_fits(path + folder, length, name) && !strpbrk(name, "*?") &&
            snprintf(next, PATH_MAX, "%.*s%s%s", folder, path, name, path + folder + length) <
                PATH_MAX)
            found += expand(next, take, context);
        free(entries[i]);
    }
    free(entries);
    return found;
}

void mc__expand_operand(const char *operand, mc__path_taker *take, void *context)
{
    /* C:map.png becomes C:./map.png, so that a slash sets its name apart. */
    char path[PATH_MAX];
    int drive = mc__drive_length(operand);
    if (snprintf(path, sizeof path, "%.*s%s%s", drive, operand,
                 drive && operand[drive] != '/' ? "./" : "", operand + drive) >= PATH_MAX)
        take(context, operand);
    else if (expand(path, take, context) == 0)
        take(context, path);
}

/* ---- Signals. Windows runs a handler in a thread of its own. ---- */

static mc__handler *volatile handlers[NSIG];

static BOOL WINAPI on_console_event(DWORD event)
{
    int number = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? SIGINT : SIGHUP;
    mc__handler *handler = handlers[number];
    if (handler == SIG_DFL)
        return FALSE;
    handler(number);
    /* A program whose console has closed ends as soon as this returns, or in a few seconds. */
    if (number == SIGHUP)
        Sleep(INFINITE);
    return TRUE;
}

int sigaction(int number, const struct sigaction *wanted, struct sigaction *old)
{
    if (old)
        old->sa_handler = handlers[number];
    if (wanted) {
        handlers[number] = wanted->sa_handler;
        SetConsoleCtrlHandler(on_console_event, FALSE);
        SetConsoleCtrlHandler(on_console_event, TRUE);
    }
    return 0;
}

mc__handler *signal(int number, mc__handler *wanted)
{
    struct sigaction old;
    sigaction(number, &(struct sigaction){.sa_handler = wanted}, &old);
    return old.sa_handler;
}

void _exit(int status)
{
    restore_console();
    ExitProcess((UINT)status);
}

/* The C library's own ends with status 3, which means "undecided". SDL catches SIGTERM there. */
int raise(int number)
{
#undef raise
    if (number != SIGTERM)
        _exit((int)STATUS_CONTROL_C_EXIT);
    return raise(number);
}

static void CALLBACK on_alarm(void *context, BOOLEAN fired)
{
    (void)context, (void)fired;
    _exit((int)STATUS_CONTROL_C_EXIT);
}

unsigned alarm(unsigned seconds)
{
    HANDLE timer;
    CreateTimerQueueTimer(&timer, NULL, on_alarm, NULL, seconds * 1000, 0, 0);
    return 0;
}

/* ---- Plug-ins ---- */

static _Thread_local char load_failure[PATH_MAX];

void *dlopen(const char *path, int mode)
{
    wchar_t wide[PATH_MAX];
    HMODULE library = NULL;
    const char *cause = "it is not a DLL for 64-bit Windows";
    if (access(path, F_OK) != 0 || !mc__wide_path(path, wide))
        cause = strerror(errno);
    else if (mode == RTLD_NOLOAD)
        GetModuleHandleExW(0, wide, &library);
    else {
        /* No dialog, and the DLLs that it needs may lie beside it. */
        SetThreadErrorMode(SEM_FAILCRITICALERRORS, NULL);
        library = LoadLibraryExW(wide, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
        if (GetLastError() == ERROR_MOD_NOT_FOUND || GetLastError() == ERROR_PROC_NOT_FOUND)
            cause = "it needs a DLL or a function that cannot be found";
    }
    (void)snprintf(load_failure, sizeof load_failure, "%s: %s", path, cause);
    return library;
}

void *dlsym(void *library, const char *name)
{
    return (void *)(uintptr_t)GetProcAddress(library, name);
}

int dlclose(void *library)
{
    return !FreeLibrary(library);
}

const char *dlerror(void)
{
    return load_failure;
}

#endif
