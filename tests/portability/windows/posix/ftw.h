/* Tests walk a folder only to remove it. */
#ifndef TESTS_FTW_H
#define TESTS_FTW_H

struct FTW;
#define nftw(folder, visit, descriptors, flags) ((void)(visit), remove_tree(folder))

static inline int remove_tree(const char *path)
{
    struct dirent **entries;
    int count = unlink(path) == 0 ? 0 : scandir(path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char inner[PATH_MAX];
        const char *name = entries[i]->d_name;
        if (name[strspn(name, ".")] && snprintf(inner, sizeof inner, "%s/%s", path, name) > 0)
            (void)remove_tree(inner);
        free(entries[i]);
    }
    if (count <= 0)
        return count;
    free(entries);
    wchar_t wide[PATH_MAX];
    return mc__wide_path(path, wide) ? _wrmdir(wide) : -1;
}

#endif
