#include "output.h"

#include "shutdown.h"
#include "system.h"

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum medium {
    MEDIUM_TERMINAL,
    MEDIUM_XML,
    MEDIUM_JSON
} medium;

void output_prepare(void)
{
    /* Only so that a ? in --exclude stands for a whole letter. No output depends on a locale. */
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
    if (!mc__reader_has_gone(errno))
        complain("cannot write to standard output: %s", strerror(errno));
    return false;
}

/** The bytes of the UTF-8 character that `text` starts with, or 0 if it starts with none. */
static size_t character_size(const char *text)
{
    unsigned char first = (unsigned char)*text;
    if (first < 0x80)
        return 1;
    size_t size = strnlen(text, first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4);
    json_t *checked = json_stringn(text, size); /* refuses whatever is not UTF-8 */
    size = checked ? size : 0;
    json_decref(checked);
    return size;
}

/** Whether a character could steer a terminal or break XML. UTF-8 sorts as its code points do. */
static bool is_control(const char *text, size_t size)
{
    static const char *const ranges[][2] = {
        {"\x01", "\x1f"},
        {"\x7f", "\xc2\x9f"},             /* to U+009F */
        {"\xe2\x80\xa8", "\xe2\x80\xae"}, /* U+2028 to U+202E: breaks, and reordering */
        {"\xe2\x81\xa6", "\xe2\x81\xa9"}, /* U+2066 to U+2069: more reordering */
        {"\xef\xbf\xbe", "\xef\xbf\xbf"}, /* U+FFFE and U+FFFF */
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (strncmp(text, ranges[i][0], size) >= 0 && strncmp(text, ranges[i][1], size) <= 0)
            return true;
    return false;
}

/** The caller frees the result. */
static char *escaped(const char *text, medium where)
{
    enum {
        ROOM = sizeof "&#39;" /* for what one byte may become */
    };
    char *result = need_memory(calloc(strlen(text) + 1, ROOM)), *to = result;
    for (size_t size; *text; text += size) {
        size = character_size(text);
        if (size == 0 || (where != MEDIUM_JSON && is_control(text, size))) {
            to += snprintf(to, ROOM, "\\x%02x", (unsigned char)*text);
            size = 1;
        } else if (where == MEDIUM_XML && strchr("<>&\"'", *text)) {
            to += snprintf(to, ROOM, "&#%d;", *text);
        } else {
            to = (char *)memcpy(to, text, size) + size;
        }
    }
    return result;
}

static void print_escaped(FILE *to, const char *text, medium where)
{
    char *safe = escaped(text, where);
    (void)fputs(safe, to);
    free(safe);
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

void print_xml_lines(FILE *to, const char *text)
{
    char *lines = text_format("%s", text), *rest;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        print_xml(to, line);
        (void)fputc('\n', to);
    }
    free(lines);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    char *line = escaped(text, MEDIUM_TERMINAL);
    (void)fprintf(stderr, "maskcast: %s\n", line);
    free(line);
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

static json_t *escaped_string(const char *text, medium where)
{
    char *valid = escaped(text, where);
    json_t *string = need_memory(json_string(valid));
    free(valid);
    return string;
}

json_t *json_text(const char *text)
{
    return escaped_string(text, MEDIUM_JSON);
}

json_t *plain_text(const char *text)
{
    return escaped_string(text, MEDIUM_TERMINAL);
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

mc_status commit_files(const mc_file_set *files, mc_error *error)
{
    write_begin();
    mc_status status = mc_file_set_commit(files, error);
    write_end();
    return status;
}

int make_folders_for(const char *path)
{
    char *part = text_format("%s", path);
    int code = 0;
    for (char *slash = part + mc__share_length(part);
         code == 0 && *slash && (slash = strchr(slash + 1, '/')) != NULL;) {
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
