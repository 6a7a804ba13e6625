#include "import/read/document.h"

#include "import/read/json.h"
#include "io/system/system.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <sys/stat.h>

const char *mc__named_file(mc__job *job, const char *name)
{
    if (!name[0] || strlen(name) >= PATH_MAX)
        MC_DAMAGED(job, "it names a file by a path that is %s", name[0] ? "too long" : "empty");
    int folder = mc__is_rooted(name) ? 0 : mc__folder_length(job->file);
    char *path = mc__print(job, "%.*s%s", folder, job->file, name);
    for (char *at = path + folder; (at = strchr(at, '\\')) != NULL;)
        *at = '/';
    void **told = mc__memo(job, "named %s", path);
    if (!*told) {
        *told = path;
        mc__tell(job, (mc_import_note){.kind = MC_IMPORT_FILE, .text = path});
    }
    return *told;
}

const char *mc__file_in(mc__job *job, const json_t *object, const char *key)
{
    const char *name = mc__text(object, key);
    return name[0] ? mc__named_file(job, name) : NULL;
}

_Noreturn static void document_unreadable(mc__job *job, const char *path, const char *cause)
{
    bool own = strcmp(path, job->file) == 0;
    mc__refuse(job, MC_ERROR_FILE, "cannot read%s%s: %s", own ? "" : " ", own ? "" : path, cause);
}

char *mc__read_file(mc__job *job, const char *path, size_t *size)
{
    /* Opening a pipe or a device may wait for ever, or do something. */
    struct stat facts;
    if (stat(path, &facts) != 0)
        document_unreadable(job, path, strerror(errno));
    if (!S_ISREG(facts.st_mode))
        document_unreadable(job, path, "it is not a regular file");
    if (facts.st_size > MC_MAX_IMPORT_BYTES - job->bytes_read)
        mc__refuse(job, MC_ERROR_LIMIT, "with %s, its files are larger than the limit of %d MiB",
                   path, MC_MAX_IMPORT_BYTES >> 20);
    job->bytes_read += facts.st_size;

    char *bytes = mc__take(job, (size_t)facts.st_size + 1, 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        document_unreadable(job, path, strerror(errno));
    *size = fread(bytes, 1, (size_t)facts.st_size, file);
    int code = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (code != 0)
        document_unreadable(job, path, strerror(code));
    return bytes;
}

json_t *mc__open_document(mc__job *job, const char *path)
{
    void **tree = mc__memo(job, "document %s", path);
    size_t size = 0;
    char *bytes = *tree ? NULL : mc__read_file(job, path, &size);
    job->file = path;
    if (!bytes)
        return *tree;
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    size_t start = mark + strspn(bytes + mark, " \t\r\n");
    if (start == size)
        MC_DAMAGED(job, "the file is empty");
    bool xml = memchr(bytes + start, '<', size - start < 4 ? size - start : 4) != NULL;
    return *tree = xml ? mc__parse_tiled_xml(job, bytes, size)
                       : mc__parse_json(job, bytes + mark, size - mark);
}

const char *mc__text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool mc__text_is(const json_t *object, const char *key, const char *text)
{
    return strcmp(mc__text(object, key), text) == 0;
}

bool mc__flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key)) || mc__text_is(object, key, "1");
}

const char *mc__as_text(mc__job *job, const json_t *value)
{
    if (json_is_number(value))
        return mc__print(job, "%.15g", json_number_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    return json_is_string(value) ? json_string_value(value) : "";
}

/* NAN for what is not a number. */
static double document_number(const json_t *value)
{
    const char *text = json_string_value(value);
    if (!text)
        return json_is_number(value) ? json_number_value(value) : NAN;
    char *end;
    double number = strtod(text, &end);
    return end > text && !end[strspn(end, " ")] ? number : NAN;
}

double mc__as_number(mc__job *job, const json_t *value, const char *what)
{
    double number = document_number(value);
    if (isnan(number))
        MC_DAMAGED(job, "%s should be a number, not '%.40s'", what, mc__as_text(job, value));
    if (fabs(number) > MC_MAX_COORDINATE)
        mc__refuse(job, MC_ERROR_LIMIT, "%s is %g, which is past the limit of %d", what, number,
                   MC_MAX_COORDINATE);
    return number;
}

double mc__number(mc__job *job, const json_t *object, const char *key, double absent)
{
    const json_t *value = json_object_get(object, key);
    return value && !json_is_null(value) ? mc__as_number(job, value, key) : absent;
}

int32_t mc__whole(mc__job *job, const json_t *object, const char *key, int32_t absent)
{
    double number = mc__number(job, object, key, absent);
    if (number != floor(number))
        MC_DAMAGED(job, "%s should be a whole number, not %g", key, number);
    return (int32_t)number;
}

int32_t mc__size(mc__job *job, const json_t *object, const char *key)
{
    int32_t size = mc__whole(job, object, key, 0);
    if (size < 1)
        MC_DAMAGED(job, "%s is missing, or less than 1", key);
    return size;
}

uint32_t mc__as_id(mc__job *job, const json_t *value, const char *what)
{
    double number = value ? document_number(value) : 0;
    if (!(number >= 0 && number <= UINT32_MAX && number == (uint32_t)number))
        MC_DAMAGED(job, "%s should be a whole number of 32 bits, not '%.40s'", what,
                   mc__as_text(job, value));
    return (uint32_t)number;
}

json_t *mc__list(mc__job *job, const json_t *object, const char *key)
{
    json_t *list = json_object_get(object, key);
    if (list && !json_is_null(list) && !json_is_array(list))
        MC_DAMAGED(job, "%s should be a list", key);
    return json_is_array(list) ? list : NULL;
}
