#include "output.h"

#include "shutdown.h"

#include <maskcast/io.h>

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

typedef enum medium {
    MEDIUM_TERMINAL,
    MEDIUM_XML,
    MEDIUM_JSON
} medium;

void output_prepare(void)
{
    /* Names are read as UTF-8 in any locale, so that reports are the same everywhere. */
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    json_object_seed(0);
}

bool output_flush(void)
{
    static bool failed;
    if (failed || (fflush(stdout) == 0 && !ferror(stdout)))
        return !failed;
    failed = true;
    /* A reader such as `head` that has seen enough needs no message. */
    if (errno != EPIPE)
        complain("cannot write to standard output: %s", strerror(errno));
    return false;
}

static bool may_stand(wchar_t letter, medium where)
{
    if (where == MEDIUM_JSON)
        return letter <= 0x10ffff;
    bool reorders_text =
        (letter >= 0x202a && letter <= 0x202e) || (letter >= 0x2066 && letter <= 0x2069);
    return iswprint((wint_t)letter) && !reorders_text;
}

static void print_escaped(FILE *to, const char *text, medium where)
{
    for (size_t left = strlen(text), size; left > 0; text += size, left -= size) {
        wchar_t letter;
        size = mbrtowc(&letter, text, left, &(mbstate_t){0});
        if (size > left || !may_stand(letter, where)) {
            (void)fprintf(to, "\\x%02x", (unsigned char)*text);
            size = 1;
        } else if (where == MEDIUM_XML && strchr("<>&\"'", *text)) {
            (void)fprintf(to, "&#%d;", *text);
        } else {
            (void)fwrite(text, 1, size, to);
        }
    }
}

void print_plain(FILE *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    print_escaped(to, text, MEDIUM_TERMINAL);
    free(text);
}

void print_xml(FILE *to, const char *text)
{
    print_escaped(to, text, MEDIUM_XML);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    document line;
    document_open(&line);
    print_escaped(line.stream, text, MEDIUM_TERMINAL);
    document_close(&line);
    (void)fprintf(stderr, "maskcast: %s\n", line.bytes);
    free(line.bytes);
    free(text);
}

bool is_colourful(FILE *stream)
{
    const char *refused = getenv("NO_COLOR"), *terminal = getenv("TERM");
    int descriptor = fileno(stream);
    return descriptor >= 0 && isatty(descriptor) && !(refused && refused[0]) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void print_coloured(FILE *to, terminal_colour tint, const char *words)
{
    if (is_colourful(to))
        (void)fprintf(to, "\033[1;%dm%s\033[0m", (int)tint, words);
    else
        (void)fputs(words, to);
}

json_t *json_text(const char *text)
{
    document valid;
    document_open(&valid);
    print_escaped(valid.stream, text, MEDIUM_JSON);
    document_close(&valid);
    json_t *string = need_memory(json_string(valid.bytes));
    free(valid.bytes);
    return string;
}

void json_put(json_t *object, const char *key, json_t *value)
{
    need_allocated(json_object_set_new(object, key, value) == 0);
}

void json_push(json_t *array, json_t *value)
{
    need_allocated(json_array_append_new(array, value) == 0);
}

void print_json(const json_t *value)
{
    char *line = need_memory(json_dumps(value, JSON_ENSURE_ASCII));
    (void)puts(line);
    free(line);
}

const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

void document_open(document *text)
{
    text->stream = need_memory(open_memstream(&text->bytes, &text->size));
}

void document_close(document *text)
{
    need_allocated(!ferror(text->stream) && fclose(text->stream) == 0 && text->bytes);
}

bool document_save(document *text, const char *path)
{
    document_close(text);
    mc_error error;
    write_begin();
    bool saved = mc_file_write(path, text->bytes, text->size, 0, &error) == MC_OK;
    write_end();
    if (!saved)
        complain("%s", error.message);
    free(text->bytes);
    return saved;
}

int make_folders_for(const char *path)
{
    char *part = text_format("%s", path);
    int code = 0;
    for (char *slash = part; code == 0 && *slash && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        struct stat facts;
        if (mkdir(part, 0777) != 0)
            code = errno;
        if (code != 0 && stat(part, &facts) == 0)
            code = S_ISDIR(facts.st_mode) ? 0 : ENOTDIR;
        *slash = '/';
    }
    free(part);
    return code;
}
