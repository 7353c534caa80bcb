#include "base/heap.h"
#include <assert.h>
#include <stdbool.h>

static bool before(HeapItem a, HeapItem b)
{
    return a.key < b.key || (a.key == b.key && a.value < b.value);
}

void heap_push(Heap *heap, uint64_t key, uint32_t value)
{
    HeapItem item = {key, value};
    size_t at = heap->count;
    vec_push(heap, item);
    for (; at > 0 && before(item, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

HeapItem heap_pop(Heap *heap)
{
    assert(heap->count > 0);
    HeapItem first = heap->items[0], last = heap->items[--heap->count];
    size_t at = 0;
    for (size_t child; (child = at * 2 + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && before(heap->items[child + 1], heap->items[child]);
        if (!before(heap->items[child], last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return first;
}
