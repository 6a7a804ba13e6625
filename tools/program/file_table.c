#include "program/file_table.h"

#include "program/text.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct file_identity {
    dev_t device;
    ino_t inode;
} file_identity;

static bool identify(const char *path, file_identity *identity)
{
    struct stat facts;
    if (stat(path, &facts) != 0)
        return false;
    *identity = (file_identity){facts.st_dev, facts.st_ino};
    return true;
}

static int compare_identities(const void *first, const void *second)
{
    const file_identity *a = first, *b = second;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return a->inode < b->inode ? -1 : a->inode > b->inode;
}

static bool is_listed(const file_table *table, const file_identity *identity)
{
    return table->count > 0 &&
           bsearch(identity, table->sorted, table->count, sizeof *identity, compare_identities);
}

void file_table_add(file_table *table, const char *path)
{
    file_identity added;
    if (!identify(path, &added) || is_listed(table, &added))
        return;
    table->sorted = need_memory(realloc(table->sorted, (table->count + 1) * sizeof added));
    size_t at = table->count++;
    for (; at > 0 && compare_identities(&table->sorted[at - 1], &added) > 0; at--)
        table->sorted[at] = table->sorted[at - 1];
    table->sorted[at] = added;
}

bool file_table_has(const file_table *table, const char *path)
{
    file_identity wanted;
    return identify(path, &wanted) && is_listed(table, &wanted);
}

void file_table_release(file_table *table)
{
    free(table->sorted);
    *table = (file_table){0};
}

bool path_exists(const char *path)
{
    file_identity identity;
    return identify(path, &identity);
}

bool path_is_special(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISREG(facts.st_mode);
}
