/* A queue of numbers that gives the least first: a binary heap in a pool. */
#ifndef MC_HEAP_H
#define MC_HEAP_H

#include "verify/store/store.h"

typedef struct mc__heap {
    mc__pool pool;
    int32_t count;
} mc__heap;

/** False without memory. Close its pool to be done with it. */
bool mc__heap_open(mc__heap *heap, mc__budget *budget);
/** Does nothing without memory, which the budget notes. */
void mc__heap_push(mc__heap *heap, uint64_t number);
/* For a heap that is not empty. */
uint64_t mc__heap_least(const mc__heap *heap);
uint64_t mc__heap_pop(mc__heap *heap);

#endif
