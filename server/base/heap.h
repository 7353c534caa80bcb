/* server/base/heap.h
 *
 * A priority queue. Items leave in order of key, then of value, however they came in.
 * A zeroed Heap is empty; the least item is items[0].
 */
#pragma once
#include "common/memory.h"
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t value;
} HeapItem;

typedef VEC(HeapItem) Heap;

void heap_push(Heap *heap, uint64_t key, uint32_t value);
HeapItem heap_pop(Heap *heap);
