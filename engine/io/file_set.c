/* Writing files, all or none. A single file is a set of one.
 *
 * Each is first staged: written to the disk in full, under a hidden name beside its target. Then
 * each is placed by a rename, while its old contents wait under another hidden name in case a later
 * file fails. The static functions return 0 or an errno value. */
#include <maskcast/io.h>

#include "base/support.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SET_MOST_LINKS = 40
};

typedef struct set_file {
    const char *path; /* in a set, the bytes follow it in one allocation */
    const void *bytes;
    size_t size;
    bool keep_existing;
} set_file;

struct mc_file_set {
    mc_allocator allocator;
    set_file *files;
    int32_t count, capacity;
};

/* How far one file has got. A path that is not in use is empty. */
typedef struct set_progress {
    char target[PATH_MAX]; /* with links followed */
    char staged[PATH_MAX], old[PATH_MAX];
    int descriptor; /* what a path such as /dev/stdout stands for, or -1 */
    bool replaces, placed;
} set_progress;

static int set_code(int result)
{
    return result < 0 ? errno : 0;
}

/* Writes the path of `name` in the folder of `neighbour`. */
static int set_path_beside(const char *neighbour, const char *name, char path[PATH_MAX])
{
    int size = snprintf(path, PATH_MAX, "%.*s%s", mc__folder_length(neighbour), neighbour, name);
    return size < PATH_MAX ? 0 : ENAMETOOLONG;
}

/* N for /dev/fd/N under any of that folder's names, else -1. */
static int set_descriptor(const char *path)
{
    char folder[PATH_MAX], real[PATH_MAX], descriptors[PATH_MAX], *end;
    const char *name = path + mc__folder_length(path);
    long number = strtol(name, &end, 10);
    bool is_one = end != name && !*end && number <= INT_MAX &&
                  set_path_beside(path, ".", folder) == 0 && realpath(folder, real) &&
                  realpath("/dev/fd", descriptors) && strcmp(real, descriptors) == 0;
    return is_one ? (int)number : -1;
}

/* realpath would refuse a link to a file that is yet to be, and pass through a descriptor. */
static int set_follow_links(const char *path, set_progress *at)
{
    int code = set_path_beside("", path, at->target);
    for (int links = 0; code == 0 && links <= SET_MOST_LINKS; links++) {
        char text[PATH_MAX] = "", next[PATH_MAX];
        at->descriptor = set_descriptor(at->target);
        if (at->descriptor >= 0 || readlink(at->target, text, sizeof text - 1) < 0)
            return 0;
        code = set_path_beside(mc__is_rooted(text) ? "" : at->target, text, next);
        memcpy(at->target, next, sizeof next);
    }
    return code ? code : ELOOP;
}

/* Creates a file in the folder of `target`, since a rename cannot leave its file system. */
static int set_create_hidden(const char *target, char path[PATH_MAX], int *descriptor)
{
    int code = EEXIST;
    for (unsigned attempt = 0; code == EEXIST; attempt++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".maskcast-%ld-%u.tmp", (long)getpid(), attempt);
        code = set_path_beside(target, name, path);
        if (code == 0)
            code = set_code(*descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666));
    }
    if (code != 0)
        path[0] = '\0';
    return code;
}

static int set_fill_and_close(int descriptor, const set_file *file)
{
    int code = 0;
    for (size_t done = 0; code == 0 && done < file->size;) {
        ssize_t wrote = write(descriptor, (const char *)file->bytes + done, file->size - done);
        if (wrote >= 0)
            done += (size_t)wrote;
        else if (errno != EINTR)
            code = errno;
    }
    /* Pipes, terminals and some file systems have nothing to synchronise. */
    if (code == 0 && fsync(descriptor) != 0 && errno != EINVAL && errno != ENOTSUP)
        code = errno;
    return close(descriptor) != 0 && code == 0 ? errno : code;
}

/* Only root may give a file away, but anyone may choose among their own groups. */
static void set_copy_rights(int descriptor, const struct stat *old)
{
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    (void)fchmod(descriptor, old->st_mode & 0777);
}

/* A device, a pipe or a descriptor is not staged: it is written to, and never replaced. */
static int set_stage(const set_file *file, set_progress *at)
{
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists ? file->keep_existing : errno != ENOENT)
        return exists ? EEXIST : errno;
    int descriptor, code = set_follow_links(file->path, at);
    if (code != 0 || at->descriptor >= 0 || (exists && !S_ISREG(old.st_mode)))
        return code;
    if (exists && access(at->target, W_OK) != 0)
        return errno;
    at->replaces = exists;
    code = set_create_hidden(at->target, at->staged, &descriptor);
    if (code == 0 && exists)
        set_copy_rights(descriptor, &old);
    return code ? code : set_fill_and_close(descriptor, file);
}

/* A hard link leaves the file in its place. Where there are none, as on FAT, it moves aside. */
static int set_keep_old(set_progress *at)
{
    int descriptor, code = set_create_hidden(at->target, at->old, &descriptor);
    if (code != 0)
        return code;
    (void)close(descriptor);
    (void)unlink(at->old);
    if (link(at->target, at->old) != 0)
        code = set_code(rename(at->target, at->old));
    if (code != 0)
        at->old[0] = '\0';
    return code;
}

static int set_place(const set_file *file, set_progress *at, bool last)
{
    if (!at->staged[0]) {
        int descriptor = at->descriptor >= 0 ? dup(at->descriptor) : open(file->path, O_WRONLY);
        return descriptor < 0 ? errno : set_fill_and_close(descriptor, file);
    }
    int code = at->replaces && !last ? set_keep_old(at) : 0;
    /* Unlike a rename, a link cannot replace a file that has appeared since the staging. */
    if (file->keep_existing && link(at->staged, at->target) == 0)
        (void)unlink(at->staged);
    else if (file->keep_existing && errno == EEXIST)
        code = EEXIST;
    else if (code == 0)
        code = set_code(rename(at->staged, at->target));
    at->placed = code == 0;
    return code;
}

static void set_finish(const set_progress *at, bool undo)
{
    if (at->staged[0] && !at->placed)
        (void)unlink(at->staged);
    /* A rename between two links to one file leaves both. */
    if (at->old[0] && (!undo || rename(at->old, at->target) == 0))
        (void)unlink(at->old);
    if (undo && at->placed && !at->replaces)
        (void)unlink(at->target);

    /* A rename is on the disk only once its folder is. */
    char path[PATH_MAX];
    int folder = at->placed && !set_path_beside(at->target, ".", path) ? open(path, O_RDONLY) : -1;
    if (folder >= 0) {
        (void)fsync(folder);
        (void)close(folder);
    }
}

mc_status mc_file_set_commit(const mc_file_set *set, mc_error *error)
{
    if (!set)
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "there is no set of files");
    int32_t count = set->count, current = 0;
    set_progress *progress = mc__allocate(&set->allocator, (size_t)count, sizeof *progress);
    int code = progress || count == 0 ? 0 : ENOMEM;
    for (int32_t i = 0; code == 0 && i < count; current = i++)
        code = set_stage(&set->files[i], &progress[i]);
    for (int32_t i = 0; code == 0 && i < count; current = i++)
        code = set_place(&set->files[i], &progress[i], i == count - 1);
    for (int32_t i = count - 1; progress && i >= 0; i--)
        set_finish(&progress[i], code != 0);
    mc__release(&set->allocator, progress);
    return code == 0 ? MC_OK : mc__file_failure(set->files[current].path, "write", code, error);
}

mc_status mc_file_set_add(mc_file_set *set, const char *path, const void *bytes, size_t size,
                          uint32_t flags, mc_error *error)
{
    if (!path || (!bytes && size > 0))
        return MC_FAIL(error, MC_ERROR_ARGUMENT, "no path or no bytes were given");
    set_file file = {path, bytes, size, (flags & MC_KEEP_EXISTING) != 0};
    if (!set)
        return mc_file_set_commit(&(mc_file_set){.files = &file, .count = 1}, error);

    set_file *files =
        mc__grow(&set->allocator, set->files, &set->capacity, set->count + 1, sizeof *files);
    set->files = files ? files : set->files;
    size_t path_size = strlen(path) + 1;
    char *copy = files ? mc__allocate(&set->allocator, path_size + size, 1) : NULL;
    if (!copy)
        return mc__file_failure(path, "write", ENOMEM, error);
    file.path = memcpy(copy, path, path_size);
    file.bytes = memcpy(copy + path_size, bytes ? bytes : "", size);
    files[set->count++] = file;
    return MC_OK;
}

mc_status mc_file_write(const char *path, const void *bytes, size_t size, uint32_t flags,
                        mc_error *error)
{
    return mc_file_set_add(NULL, path, bytes, size, flags, error);
}

mc_status mc_file_set_create(const mc_allocator *allocator, mc_file_set **out)
{
    if (!out)
        return MC_ERROR_ARGUMENT;
    *out = mc__allocate(allocator, 1, sizeof **out);
    if (!*out)
        return MC_ERROR_MEMORY;
    (*out)->allocator = mc__allocator(allocator);
    return MC_OK;
}

void mc_file_set_destroy(mc_file_set *set)
{
    if (!set)
        return;
    mc_allocator allocator = set->allocator;
    for (int32_t i = 0; i < set->count; i++)
        mc__release(&allocator, (void *)set->files[i].path);
    mc__release(&allocator, set->files);
    mc__release(&allocator, set);
}
