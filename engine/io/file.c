#include "io/file.h"

#include "base/support.h"

#include <maskcast/io_image.h>

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static mc_status file_failure(const char *path, const char *verb, int code, mc_error *error)
{
    char cause[128] = "";
    (void)strerror_r(code, cause, sizeof cause);
    return MC_FAIL(error, code == ENOMEM ? MC_ERROR_MEMORY : MC_ERROR_FILE, "%s: cannot %s: %s",
                   path, verb, cause);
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
        return file_failure(path, "read", errno, error);
    if (S_ISREG(facts.st_mode) && (uint64_t)facts.st_size > limit)
        return file_too_large(path, limit, error);

    /* A pipe has no size, so the buffer grows until a read leaves room in it. */
    int32_t capacity = 0;
    int64_t needed = S_ISREG(facts.st_mode) ? facts.st_size + 1 : 4096;
    for (;; needed = (int64_t)capacity + 1) {
        char *grown = mc__grow(allocator, *bytes, &capacity, needed, 1);
        if (!grown)
            return file_failure(path, "read", ENOMEM, error);
        *bytes = grown;
        *size += fread(grown + *size, 1, (size_t)capacity - *size, file);
        if (ferror(file))
            return file_failure(path, "read", errno, error);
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
        return file_failure(path, "read", errno, error);
    mc_status status = file_read_stream(file, path, limit, allocator, bytes, size, error);
    (void)fclose(file);
    if (status != MC_OK) {
        mc__release(allocator, *bytes);
        *bytes = NULL;
        *size = 0;
    }
    return status;
}

/* The functions below return 0 or an errno value. */

static int file_fill_and_close(FILE *file, const void *bytes, size_t size)
{
    if (!file)
        return errno;
    int code = size > 0 && fwrite(bytes, 1, size, file) != size ? errno : 0;
    return fclose(file) != 0 && code == 0 ? errno : code;
}

/** Creates a hidden file in the folder of `path`, since a rename cannot leave its file system. */
static FILE *file_open_beside(const char *path, char *temporary, size_t capacity)
{
    const char *slash = strrchr(path, '/');
    int folder = slash ? (int)(slash - path) + 1 : 0;
    for (unsigned attempt = 0;; attempt++) {
        (void)snprintf(temporary, capacity, "%.*s.maskcast-%ld-%u.tmp", folder, path,
                       (long)getpid(), attempt);
        FILE *file = fopen(temporary, "wbx");
        if (file || errno != EEXIST)
            return file;
    }
}

static int file_put_in_place(const char *temporary, const char *path, bool keep_existing)
{
    /* A rename replaces what is there, so the name is first claimed in a way that cannot. */
    int code = keep_existing ? file_fill_and_close(fopen(path, "wbx"), NULL, 0) : 0;
    if (code != 0 || rename(temporary, path) == 0)
        return code;
    code = errno;
    if (keep_existing)
        (void)remove(path);
    return code;
}

static int file_replace(const char *path, const struct stat *old, bool keep_existing,
                        const void *bytes, size_t size)
{
    size_t capacity = strlen(path) + 64;
    char *temporary = malloc(capacity);
    if (!temporary)
        return ENOMEM;
    FILE *file = file_open_beside(path, temporary, capacity);
    bool created = file != NULL;
    if (created && old)
        (void)fchmod(fileno(file), old->st_mode & 0777);
    int code = file_fill_and_close(file, bytes, size);
    if (code == 0)
        code = file_put_in_place(temporary, path, keep_existing);
    if (code != 0 && created)
        (void)remove(temporary);
    free(temporary);
    return code;
}

static int file_write(const char *path, bool keep_existing, const void *bytes, size_t size)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT ? file_replace(path, NULL, keep_existing, bytes, size) : errno;
    if (keep_existing)
        return EEXIST;
    /* A device or a pipe is written to, never replaced. */
    if (!S_ISREG(old.st_mode))
        return file_fill_and_close(fopen(path, "wb"), bytes, size);
    if (access(path, W_OK) != 0)
        return errno;
    /* A symbolic link stays, and its target changes. */
    char *target = realpath(path, NULL);
    int code = target ? file_replace(target, &old, false, bytes, size) : errno;
    free(target);
    return code;
}

mc_status mc_file_write(const char *path, const void *bytes, size_t size, uint32_t flags,
                        mc_error *error)
{
    if (!path || (!bytes && size > 0))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "no path or no bytes were given");
    int code = file_write(path, (flags & MC_KEEP_EXISTING) != 0, bytes, size);
    return code == 0 ? MC_OK : file_failure(path, "write", code, error);
}
