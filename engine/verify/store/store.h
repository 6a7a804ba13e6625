/* The verifier's memory: pools and hash tables, charged to its budget.
 *
 * Items hold indices and never pointers, so the charge is the same on every platform. */
#ifndef MC_STORE_H
#define MC_STORE_H

#include "base/bits.h"
#include "base/support.h"

typedef struct mc__budget {
    mc_allocator allocator;
    int64_t spent, states; /**< the states that have been visited, and their limit */
    int64_t work;          /**< see mc__meter */
    int64_t pause_at;      /**< the piece of work at hand is cut short once `spent` gets here */
    int64_t held, limit;   /**< bytes */
    bool exhausted;        /**< memory was refused; whatever was being built is incomplete */
    bool failed;           /**< by the allocator, not by the limit */
} mc__budget;

/** A state pays for this much metered work, which is more than one takes on an ordinary level. */
#define MC_WORK_A_STATE 256

/** Raises `spent` to what the work has really cost, and says whether the piece at hand must end. */
static inline bool mc__budget_is_overdue(mc__budget *budget)
{
    if (budget->spent < budget->work / MC_WORK_A_STATE)
        budget->spent = budget->work / MC_WORK_A_STATE;
    return budget->spent >= budget->pause_at;
}

/** As mc__grow, for a small array that is not charged. A failure is noted in the budget. */
void *mc__budget_grow(mc__budget *budget, void *items, int32_t *capacity, int64_t needed,
                      size_t size);
/** Zeroed memory, or NULL. */
void *mc__budget_take(mc__budget *budget, int64_t bytes);
/** With NULL memory, `budget` may be NULL too. */
void mc__budget_give(mc__budget *budget, void *memory);

/** Item 0 stays zero and stands for none. Item 1 is handed out when memory is refused, so that a
 *  piece of work can run to its end before anybody looks at the budget. */
enum {
    MC_POOL_SINK = 1,
    MC_POOL_FIRST = 2
};

typedef struct mc__pool {
    mc__budget *budget;
    char **chunks;
    int32_t chunk_count, chunk_capacity;
    int32_t size, shift;
    int32_t count, spare;
} mc__pool;

/** `size` is a multiple of 4, and of 8 for items with 64-bit fields. */
bool mc__pool_open(mc__pool *pool, mc__budget *budget, size_t size);
/** Also takes a pool that is all zeroes, and leaves it so. */
void mc__pool_close(mc__pool *pool);
/** A zeroed item, or MC_POOL_SINK. Items never move. */
int32_t mc__pool_add(mc__pool *pool);
void mc__pool_remove(mc__pool *pool, int32_t index);

/** For a pool that serves as an array of `used` items: makes sure that it has one more. */
static inline bool mc__pool_has_room(mc__pool *pool, int32_t used)
{
    return MC_POOL_FIRST + used < pool->count || mc__pool_add(pool) != MC_POOL_SINK;
}

static inline void *mc__pool_at(const mc__pool *pool, int32_t index)
{
    return pool->chunks[index >> pool->shift] +
           (size_t)(index & ((1 << pool->shift) - 1)) * (size_t)pool->size;
}

/** A set of well-mixed keys, each with a value if `mapped`. Set `budget` and `mapped` to start. */
typedef struct mc__table {
    mc__budget *budget;
    bool mapped;
    uint64_t *keys;
    int32_t *values;
    int32_t count, capacity;
} mc__table;

void mc__table_close(mc__table *table);
/** The key's slot, or -1. */
int32_t mc__table_find(const mc__table *table, uint64_t key);
/** The key's slot until the next insertion, or -1 without memory. A new key has the value 0. */
int32_t mc__table_insert(mc__table *table, uint64_t key, bool *added);
void mc__table_forget(mc__table *table, uint64_t key);

/** Whether the key is new. */
static inline bool mc__table_add(mc__table *table, uint64_t key)
{
    bool added;
    mc__table_insert(table, key, &added);
    return added;
}

#endif
