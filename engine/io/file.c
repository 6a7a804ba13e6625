#include "io/file.h"

#include "base/support.h"

#include <errno.h>
#include <sys/stat.h>

mc_status mc__file_failure(const char *path, const char *verb, int code, mc_error *error)
{
    return MC_FAIL(error, code == ENOMEM ? MC_ERROR_MEMORY : MC_ERROR_FILE, "%s: cannot %s: %s",
                   path, verb, strerror(code));
}

int mc__folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

bool mc__file_is_missing(const char *path)
{
    struct stat facts;
    return stat(path, &facts) != 0 && errno == ENOENT;
}

static mc_status file_too_large(const char *path, size_t limit, mc_error *error)
{
    bool mebibytes = limit % (1U << 20) == 0;
    return MC_FAIL(error, MC_ERROR_LIMIT, "%s: the file is larger than the limit of %zu %s", path,
                   mebibytes ? limit >> 20 : limit, mebibytes ? "MiB" : "bytes");
}

static mc_status file_read_stream(FILE *file, const char *path, size_t limit,
                                  const mc_allocator *allocator, char **bytes, size_t *size,
                                  mc_error *error)
{
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0)
        return mc__file_failure(path, "read", errno, error);
    if (S_ISREG(facts.st_mode) && (uint64_t)facts.st_size > limit)
        return file_too_large(path, limit, error);

    /* A pipe has no size, so the buffer grows until a read leaves room in it. */
    int32_t capacity = 0;
    int64_t needed = S_ISREG(facts.st_mode) ? facts.st_size + 1 : 4096;
    for (;; needed = (int64_t)capacity + 1) {
        char *grown = mc__grow(allocator, *bytes, &capacity, needed, 1);
        if (!grown)
            return mc__file_failure(path, "read", ENOMEM, error);
        *bytes = grown;
        *size += fread(grown + *size, 1, (size_t)capacity - *size, file);
        if (ferror(file))
            return mc__file_failure(path, "read", errno, error);
        if (*size > limit)
            return file_too_large(path, limit, error);
        if (*size < (size_t)capacity)
            return MC_OK;
    }
}

mc_status mc__file_read(const char *path, size_t limit, const mc_allocator *allocator, char **bytes,
                        size_t *size, mc_error *error)
{
    *bytes = NULL;
    *size = 0;
    if (!path)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "no path was given");
    FILE *file = fopen(path, "rb");
    if (!file)
        return mc__file_failure(path, "read", errno, error);
    mc_status status = file_read_stream(file, path, limit, allocator, bytes, size, error);
    (void)fclose(file);
    if (status != MC_OK) {
        mc__release(allocator, *bytes);
        *bytes = NULL;
        *size = 0;
    }
    return status;
}
