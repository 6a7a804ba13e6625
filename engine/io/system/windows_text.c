/* Text on Windows: streams into memory, letter case, patterns and the locale. */
#include "system.h"

#ifdef _WIN32

#include <windows.h>

/* The C library has no stream without a file. This one's file stays in the cache, and is deleted
 * however the program ends. */
typedef struct memory_stream {
    struct memory_stream *next;
    FILE *file;
    char **bytes;
    size_t *size;
} memory_stream;

static memory_stream *streams;
static SRWLOCK streams_lock = SRWLOCK_INIT;

FILE *open_memstream(char **bytes, size_t *size)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    memory_stream *stream = malloc(sizeof *stream);
    FILE *file =
        stream && GetTempPathW(MAX_PATH + 1, folder) && GetTempFileNameW(folder, L"mc", 0, path)
            ? _wfopen(path, L"w+bTD")
            : NULL;
    if (!file) {
        free(stream);
        return NULL;
    }
    AcquireSRWLockExclusive(&streams_lock);
    *stream = (memory_stream){streams, file, bytes, size};
    streams = stream;
    ReleaseSRWLockExclusive(&streams_lock);
    return file;
}

static char *read_back(FILE *file, size_t *size)
{
    long length = fflush(file) == 0 ? ftell(file) : -1;
    char *bytes = length >= 0 ? calloc((size_t)length + 1, 1) : NULL;
    rewind(file);
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    if (*size == (size_t)length)
        return bytes;
    free(bytes);
    return NULL;
}

int fclose(FILE *file)
{
#undef fclose
    AcquireSRWLockExclusive(&streams_lock);
    memory_stream **at = &streams;
    while (*at && (*at)->file != file)
        at = &(*at)->next;
    memory_stream *stream = *at;
    if (stream)
        *at = stream->next;
    ReleaseSRWLockExclusive(&streams_lock);
    if (stream)
        *stream->bytes = read_back(file, stream->size);
    free(stream);
    return fclose(file);
}

/* MinGW's own writes byte by byte, which is slow on a console and cuts UTF-8 letters apart. */
int fprintf(FILE *to, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    /* Out of memory, only that way keeps the text or marks the stream as failed. */
    if (length < 0) {
        va_end(arguments);
        va_start(arguments, format);
        length = vfprintf(to, format, arguments);
        va_end(arguments);
        return length;
    }
    va_end(arguments);
    /* On a console, a message follows what was printed before it. */
    if (to == stderr && _isatty(_fileno(stdout)))
        (void)fflush(stdout);
    bool written = fwrite(text, 1, (size_t)length, to) == (size_t)length;
    free(text);
    return written ? length : -1;
}

/* The few letters whose capitals take more bytes stay as they are. */
void mc__fold_case(char *name)
{
    for (int size; *name; name += size) {
        for (size = 1; (name[size] & 0xc0) == 0x80;)
            size++;
        wchar_t letter, capital;
        char folded[4];
        if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, name, size, &letter, 1) &&
            LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, &letter, 1, &capital, 1) &&
            WideCharToMultiByte(CP_UTF8, 0, &capital, 1, folded, 4, NULL, NULL) == size)
            memcpy(name, folded, (size_t)size);
    }
}

/* Steps over one UTF-8 letter, and returns a number that sorts as it does. */
static uint32_t next_letter(const char **text)
{
    uint32_t letter = (unsigned char)*(*text)++;
    while (letter >= 0xc0 && (**text & 0xc0) == 0x80)
        letter = letter << 8 | (unsigned char)*(*text)++;
    return letter;
}

/* Steps over a letter, a ? or a [set] in the pattern, and tells whether `letter` fits it. */
static bool fits(const char **pattern, uint32_t letter)
{
    uint32_t wanted = next_letter(pattern);
    bool negated = wanted == '[' && (**pattern == '!' || **pattern == '^'), found = false;
    const char *at = *pattern + negated, *end = wanted == '[' && *at ? strchr(at + 1, ']') : NULL;
    if (!end)
        return wanted == '?' || wanted == letter;
    while (at < end) {
        uint32_t low = next_letter(&at), high = low;
        if (*at == '-' && at + 1 < end) {
            at++;
            high = next_letter(&at);
        }
        found |= low <= letter && letter <= high;
    }
    *pattern = end + 1;
    return found != negated;
}

int fnmatch(const char *pattern, const char *text, int flags)
{
    (void)flags;
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (!*pattern || !fits(&pattern, next_letter(&text))) {
            if (!after_star)
                return 1;
            next_letter(&retry);
            pattern = after_star;
            text = retry;
        }
    }
    return pattern[strspn(pattern, "*")] != '\0';
}

/* msvcrt.dll has one locale for all threads, so it is changed only where it has to be. The result
 * must be passed back, to restore the old one. */
locale_t uselocale(locale_t wanted)
{
    static _Thread_local char usual[512];
    const char *present = setlocale(LC_ALL, NULL);
    if (wanted != usual)
        (void)snprintf(usual, sizeof usual, "%s", present);
    if (strcmp(wanted, present) != 0)
        (void)setlocale(LC_ALL, wanted);
    return usual;
}

#endif
