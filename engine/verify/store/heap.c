#include "verify/store/heap.h"

static uint64_t *heap_at(const mc__heap *heap, int32_t place)
{
    return mc__pool_at(&heap->pool, MC_POOL_FIRST + place);
}

bool mc__heap_open(mc__heap *heap, mc__budget *budget)
{
    heap->count = 0;
    return mc__pool_open(&heap->pool, budget, sizeof(uint64_t));
}

void mc__heap_push(mc__heap *heap, uint64_t number)
{
    if (!mc__pool_has_room(&heap->pool, heap->count))
        return;
    int32_t place = heap->count++;
    for (; place > 0 && *heap_at(heap, (place - 1) / 2) > number; place = (place - 1) / 2)
        *heap_at(heap, place) = *heap_at(heap, (place - 1) / 2);
    *heap_at(heap, place) = number;
}

uint64_t mc__heap_least(const mc__heap *heap)
{
    return *heap_at(heap, 0);
}

uint64_t mc__heap_pop(mc__heap *heap)
{
    uint64_t least = *heap_at(heap, 0), last = *heap_at(heap, --heap->count);
    int32_t place = 0;
    for (int32_t child; (child = 2 * place + 1) < heap->count; place = child) {
        child += child + 1 < heap->count && *heap_at(heap, child + 1) < *heap_at(heap, child);
        if (*heap_at(heap, child) >= last)
            break;
        *heap_at(heap, place) = *heap_at(heap, child);
    }
    *heap_at(heap, place) = last;
    return least;
}
