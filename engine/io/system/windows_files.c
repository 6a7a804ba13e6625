/* Files and folders on Windows: names in UTF-8 and of any length, and contents as bytes. */
#include "system.h"

#ifdef _WIN32

#include <windows.h>

enum {
    FORBIDDEN_NAME = 1000, /* values of errno */
    IN_USE,
    SHORT_PATH = MAX_PATH - 12 /* the most that every call takes without the prefix \\?\ */
};

const char *strerror(int code)
{
#undef strerror
    return code == FORBIDDEN_NAME ? "No such file, and Windows allows none of that name"
           : code == IN_USE       ? "Another program is using the file"
           : code == ENAMETOOLONG ? "File name too long"
                                  : strerror(code);
}

static int fail(int code)
{
    errno = code;
    return -1;
}

/* 0, or -1 with errno, for the result of one of Windows' own calls. */
static int outcome(bool succeeded)
{
    switch (succeeded ? NO_ERROR : GetLastError()) {
    case NO_ERROR:
        return 0;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return fail(ENOENT);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return fail(EEXIST);
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return fail(EACCES);
    case ERROR_SHARING_VIOLATION:
        return fail(IN_USE);
    case ERROR_INVALID_NAME:
        return fail(FORBIDDEN_NAME);
    case ERROR_FILENAME_EXCED_RANGE:
        return fail(ENAMETOOLONG);
    case ERROR_DIRECTORY:
        return fail(ENOTDIR);
    case ERROR_DISK_FULL:
        return fail(ENOSPC);
    default:
        return fail(EIO);
    }
}

char *mc__use_slashes(char *path)
{
    for (char *at = path; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    return path;
}

/* Windows would take aux.png for a device, a:b for a hidden part of the file a, and "a." for a. */
static bool is_forbidden(const char *name, size_t length)
{
    static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
    size_t stem = strcspn(name, "./\\");
    bool numbered = stem == 4 && name[3] >= '1' && name[3] <= '9';
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++)
        if ((i < 4 ? stem == 3 : numbered) && _strnicmp(name, devices[i], 3) == 0)
            return true;
    return strcspn(name, "<>:\"|?*") < length ||
           (strspn(name, ".") < length && strchr(". ", name[length - 1]));
}

bool mc__wide_path(const char *path, wchar_t wide[PATH_MAX])
{
    if (mc__is_separator(path[0]) && mc__is_separator(path[1]) && path[2] == '?' &&
        mc__is_separator(path[3]) && mc__drive_length(path + 4) > 0)
        path += 4;
    /* NUL by itself is how one asks for no output. */
    const char *name = _stricmp(path, "nul") == 0 ? "" : path + mc__drive_length(path);
    for (size_t length; *name; name += length + (name[length] != '\0'))
        if (is_forbidden(name, length = strcspn(name, "/\\")))
            return !fail(FORBIDDEN_NAME);

    wchar_t typed[PATH_MAX];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, typed, PATH_MAX))
        return !fail(ENAMETOOLONG);
    DWORD length = GetFullPathNameW(typed, PATH_MAX - 8, wide, NULL);
    if (length == 0 || length >= PATH_MAX - 8)
        return !fail(length ? ENAMETOOLONG : ENOENT);
    if (length >= SHORT_PATH) {
        bool shared = wide[0] == '\\';
        wcscpy(typed, wide + shared);
        wcscat(wcscpy(wide, shared ? L"\\\\?\\UNC" : L"\\\\?\\"), typed);
    }
    return true;
}

/* A handle that keeps nobody from using the file. NULL, with errno, on failure. */
static HANDLE look_at(const char *path)
{
    wchar_t wide[PATH_MAX];
    if (!mc__wide_path(path, wide))
        return NULL;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return outcome(file != INVALID_HANDLE_VALUE) == 0 ? file : NULL;
}

static uint64_t joined(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

/* The C library's own gives every file the inode number 0, and times in whole seconds. */
static int describe(HANDLE file, struct stat *facts)
{
    DWORD type = GetFileType(file);
    *facts = (struct stat){.st_mode = type == FILE_TYPE_PIPE ? S_IFIFO : S_IFCHR};
    BY_HANDLE_FILE_INFORMATION about;
    if (type != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(file, &about))
        return outcome(false);
    uint64_t time =
        joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime);
    facts->st_dev = about.dwVolumeSerialNumber;
    facts->st_ino = joined(about.nFileIndexHigh, about.nFileIndexLow);
    facts->st_size = (int64_t)joined(about.nFileSizeHigh, about.nFileSizeLow);
    facts->st_mtim = (struct timespec){(time_t)(time / 10000000), (long)(time % 10000000 * 100)};
    facts->st_mode = (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG) |
                     (about.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666);
    return 0;
}

int stat(const char *path, struct stat *facts)
{
    HANDLE file = look_at(path);
    if (!file)
        return -1;
    int result = describe(file, facts);
    CloseHandle(file);
    return result;
}

int fstat(int descriptor, struct stat *facts)
{
    return describe((HANDLE)_get_osfhandle(descriptor), facts);
}

int access(const char *path, int mode)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return -1;
    return mode == W_OK && S_ISREG(facts.st_mode) && !(facts.st_mode & S_IWUSR) ? fail(EACCES) : 0;
}

char *realpath(const char *path, char *real)
{
    HANDLE file = look_at(path);
    if (!file)
        return NULL;
    wchar_t wide[PATH_MAX];
    DWORD length = GetFinalPathNameByHandleW(file, wide, PATH_MAX, 0);
    CloseHandle(file);
    char text[PATH_MAX];
    if (length == 0 || length >= PATH_MAX ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, PATH_MAX, NULL, NULL)) {
        errno = ENAMETOOLONG;
        return NULL;
    }
    /* It is //?/C:/... or //?/UNC/server/... */
    char *start = mc__use_slashes(text) + 4;
    if (strncmp(start, "UNC/", 4) == 0)
        *(start += 2) = '/';
    return real ? strcpy(real, start) : _strdup(start);
}

/* Gives the end of a chain of links at once. */
ssize_t readlink(const char *path, char *text, size_t capacity)
{
    wchar_t wide[PATH_MAX];
    char real[PATH_MAX];
    if (!mc__wide_path(path, wide) || !(GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT) ||
        !realpath(path, real) || strcmp(real, path) == 0)
        return fail(EINVAL);
    return snprintf(text, capacity, "%s", real);
}

int mc__open(const char *path, int flags, ...)
{
    wchar_t wide[PATH_MAX];
    if (!mc__wide_path(path, wide))
        return -1;
    int descriptor = _wopen(wide, flags | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE);
    struct stat facts;
    if (descriptor >= 0 || errno != EACCES)
        return descriptor;
    if (_doserrno == ERROR_SHARING_VIOLATION)
        return fail(IN_USE);
    return fail(stat(path, &facts) == 0 && S_ISDIR(facts.st_mode) ? EISDIR : EACCES);
}

FILE *fopen(const char *path, const char *mode)
{
    bool reads = mode[0] == 'r';
    int descriptor = open(path, reads ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC);
    return descriptor < 0 ? NULL : _fdopen(descriptor, reads ? "rb" : "wb");
}

int fsync(int descriptor)
{
    HANDLE file = (HANDLE)_get_osfhandle(descriptor);
    return outcome(GetFileType(file) != FILE_TYPE_DISK || FlushFileBuffers(file));
}

int link(const char *from, const char *to)
{
    wchar_t old[PATH_MAX], new[PATH_MAX];
    if (!mc__wide_path(from, old) || !mc__wide_path(to, new))
        return -1;
    return outcome(CreateHardLinkW(new, old, NULL));
}

/* The C library's own does not replace. */
int rename(const char *from, const char *to)
{
    wchar_t old[PATH_MAX], new[PATH_MAX];
    if (!mc__wide_path(from, old) || !mc__wide_path(to, new))
        return -1;
    return outcome(MoveFileExW(old, new, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
}

int unlink(const char *path)
{
    wchar_t wide[PATH_MAX];
    return mc__wide_path(path, wide) ? outcome(DeleteFileW(wide)) : -1;
}

int mkdir(const char *path, int mode)
{
    (void)mode;
    wchar_t wide[PATH_MAX];
    return mc__wide_path(path, wide) ? outcome(CreateDirectoryW(wide, NULL)) : -1;
}

struct DIR {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool more;
    struct dirent entry;
};

DIR *opendir(const char *path)
{
    wchar_t wide[PATH_MAX + 2];
    DIR *folder = mc__wide_path(path, wide) ? malloc(sizeof *folder) : NULL;
    if (!folder)
        return NULL;
    wcscat(wide, wide[wcslen(wide) - 1] == '\\' ? L"*" : L"\\*");
    folder->search = FindFirstFileW(wide, &folder->found);
    folder->more = folder->search != INVALID_HANDLE_VALUE;
    /* An empty drive has not even "." in it. */
    if (outcome(folder->more || GetLastError() == ERROR_FILE_NOT_FOUND) == 0)
        return folder;
    free(folder);
    return NULL;
}

struct dirent *readdir(DIR *folder)
{
    if (!folder->more)
        return NULL;
    WideCharToMultiByte(CP_UTF8, 0, folder->found.cFileName, -1, folder->entry.d_name,
                        sizeof folder->entry.d_name, NULL, NULL);
    folder->more = FindNextFileW(folder->search, &folder->found);
    return &folder->entry;
}

int closedir(DIR *folder)
{
    FindClose(folder->search);
    free(folder);
    return 0;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp((*(struct dirent *const *)a)->d_name, (*(struct dirent *const *)b)->d_name);
}

/* All entries, sorted by their bytes. */
int mc__scandir(const char *path, struct dirent ***entries)
{
    DIR *folder = opendir(path);
    if (!folder)
        return -1;
    struct dirent **list = NULL, *entry;
    size_t count = 0;
    while ((entry = readdir(folder)) != NULL) {
        struct dirent **grown = realloc(list, (count + 1) * sizeof *list);
        list = grown ? grown : list;
        if (!grown || (list[count] = malloc(sizeof *entry)) == NULL)
            break;
        *list[count++] = *entry;
    }
    closedir(folder);
    if (entry) {
        while (count > 0)
            free(list[--count]);
        free(list);
        return fail(ENOMEM);
    }
    if (count > 0)
        qsort(list, count, sizeof *list, compare_entries);
    *entries = list;
    return (int)count;
}

#endif
