/* An allocator that keeps count, and can be made to fail. */
#ifndef TESTS_LEDGER_H
#define TESTS_LEDGER_H

#include <maskcast/base.h>
#include <stdlib.h>

typedef struct ledger {
    int64_t failing_call; /**< counted from 1; 0 for none */
    bool stays_failed;    /**< the calls after that one fail too */
    int64_t calls, blocks;
    size_t held, peak, total; /**< in bytes */
} ledger;

/* It goes before each block, and keeps the block aligned. */
typedef union ledger_entry {
    size_t size;
    long double alignment;
} ledger_entry;

static inline bool ledger_has_failed(const ledger *book)
{
    return book->failing_call > 0 && book->calls >= book->failing_call;
}

static inline void *ledger_allocate(void *context, size_t size)
{
    ledger *book = context;
    book->calls++;
    if (book->stays_failed ? ledger_has_failed(book) : book->calls == book->failing_call)
        return NULL;
    ledger_entry *entry = malloc(sizeof *entry + size);
    if (!entry)
        return NULL;
    entry->size = size;
    book->blocks++;
    book->total += size;
    book->held += size;
    book->peak = book->held > book->peak ? book->held : book->peak;
    return entry + 1;
}

static inline void ledger_release(void *context, void *memory)
{
    ledger *book = context;
    ledger_entry *entry = (ledger_entry *)memory - 1;
    book->blocks--;
    book->held -= entry->size;
    free(entry);
}

/** A `const mc_allocator *` that lasts to the end of the enclosing block. */
#define LEDGER_ALLOCATOR(book) (&(mc_allocator){ledger_allocate, ledger_release, (book)})

#endif
