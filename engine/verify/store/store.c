#include "verify/store/store.h"

#define STORE_CHUNK_BYTES 65536

/* What is taken has its size in front of it, in room that keeps it aligned. */
#define STORE_HEADER 2

void *mc__budget_take(mc__budget *budget, int64_t bytes)
{
    bool allowed = bytes <= budget->limit - budget->held && bytes <= INT32_MAX;
    int64_t *block =
        allowed ? mc__allocate(&budget->allocator, (size_t)bytes / 8 + 1 + STORE_HEADER, 8) : NULL;
    budget->exhausted |= !block;
    budget->failed |= allowed && !block;
    if (!block)
        return NULL;
    *block = bytes;
    budget->held += bytes;
    return block + STORE_HEADER;
}

void mc__budget_give(mc__budget *budget, void *memory)
{
    if (!memory)
        return;
    int64_t *block = (int64_t *)memory - STORE_HEADER;
    budget->held -= *block;
    mc__release(&budget->allocator, block);
}

void *mc__budget_grow(mc__budget *budget, void *items, int32_t *capacity, int64_t needed,
                      size_t size)
{
    void *grown = mc__grow(&budget->allocator, items, capacity, needed, size);
    budget->exhausted |= !grown;
    budget->failed |= !grown;
    return grown;
}

static bool store_add_chunk(mc__pool *pool)
{
    mc__budget *budget = pool->budget;
    char **chunks = mc__budget_grow(budget, pool->chunks, &pool->chunk_capacity,
                                    pool->chunk_count + 1, sizeof *chunks);
    if (!chunks)
        return false;
    pool->chunks = chunks;
    chunks[pool->chunk_count] = mc__budget_take(budget, (int64_t)pool->size << pool->shift);
    if (!chunks[pool->chunk_count])
        return false;
    pool->chunk_count++;
    return true;
}

bool mc__pool_open(mc__pool *pool, mc__budget *budget, size_t size)
{
    *pool = (mc__pool){.budget = budget,
                       .size = (int32_t)size,
                       .shift = mc__highest_bit(STORE_CHUNK_BYTES / size | MC_POOL_FIRST),
                       .count = MC_POOL_FIRST};
    return store_add_chunk(pool);
}

void mc__pool_close(mc__pool *pool)
{
    if (!pool->budget)
        return;
    for (int32_t i = 0; i < pool->chunk_count; i++)
        mc__budget_give(pool->budget, pool->chunks[i]);
    mc__release(&pool->budget->allocator, pool->chunks);
    *pool = (mc__pool){0};
}

int32_t mc__pool_add(mc__pool *pool)
{
    int32_t index = pool->spare;
    if (index) {
        memcpy(&pool->spare, mc__pool_at(pool, index), sizeof pool->spare);
        memset(mc__pool_at(pool, index), 0, (size_t)pool->size);
        return index;
    }
    pool->budget->exhausted |= pool->count == 1 << 30;
    if (pool->count == 1 << 30 ||
        (pool->count >> pool->shift == pool->chunk_count && !store_add_chunk(pool)))
        return MC_POOL_SINK;
    return pool->count++;
}

void mc__pool_remove(mc__pool *pool, int32_t index)
{
    if (index < MC_POOL_FIRST)
        return;
    memcpy(mc__pool_at(pool, index), &pool->spare, sizeof pool->spare);
    pool->spare = index;
}

/* Stored keys are odd. 0 is an empty slot, and this one a slot whose key was forgotten. */
#define STORE_FORGOTTEN 2

void mc__table_close(mc__table *table)
{
    mc__budget_give(table->budget, table->keys);
    *table = (mc__table){.budget = table->budget, .mapped = table->mapped};
}

/* The key's slot, or the empty one where it would go. */
static int32_t store_slot(const mc__table *table, uint64_t key)
{
    int32_t last = table->capacity - 1, slot = (int32_t)(key >> 33) & last;
    while (table->keys[slot] && table->keys[slot] != key)
        slot = (slot + 1) & last;
    return slot;
}

static bool store_enlarge(mc__table *table)
{
    mc__table larger = {.budget = table->budget, .mapped = table->mapped};
    larger.capacity = mc__max(table->capacity * 2, 1024);
    larger.keys =
        mc__budget_take(table->budget, (int64_t)larger.capacity * (table->mapped ? 12 : 8));
    if (!larger.keys)
        return false;
    larger.values = table->mapped ? (int32_t *)(larger.keys + larger.capacity) : NULL;
    for (int32_t i = 0; i < table->capacity; i++) {
        if (!(table->keys[i] & 1))
            continue;
        int32_t slot = store_slot(&larger, table->keys[i]);
        larger.keys[slot] = table->keys[i];
        if (larger.values)
            larger.values[slot] = table->values[i];
        larger.count++;
    }
    mc__table old = *table;
    *table = larger;
    mc__table_close(&old);
    return true;
}

int32_t mc__table_find(const mc__table *table, uint64_t key)
{
    if (table->capacity == 0)
        return -1;
    int32_t slot = store_slot(table, key | 1);
    return table->keys[slot] ? slot : -1;
}

int32_t mc__table_insert(mc__table *table, uint64_t key, bool *added)
{
    *added = false;
    if (table->count >= table->capacity / 4 * 3 && !store_enlarge(table))
        return -1;
    int32_t slot = store_slot(table, key | 1);
    *added = !table->keys[slot];
    table->keys[slot] = key | 1;
    table->count += *added;
    return slot;
}

void mc__table_forget(mc__table *table, uint64_t key)
{
    int32_t slot = mc__table_find(table, key);
    if (slot >= 0)
        table->keys[slot] = STORE_FORGOTTEN;
}
