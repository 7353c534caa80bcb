#include "base/heap.h"
#include <assert.h>

/* As one number, so that choosing between two children takes no branch. */
static unsigned __int128 rank(HeapItem item)
{
    return (unsigned __int128)item.key << 64 | item.value;
}

static void sift_up(HeapItem *items, size_t at, HeapItem item)
{
    for (; at > 0 && rank(item) < rank(items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = item;
}

void heap_push(Heap *heap, uint64_t key, uint32_t value)
{
    vec_push(heap, (HeapItem){key, value});
    sift_up(heap->items, heap->count - 1, (HeapItem){key, value});
}

/* The last item belongs near the bottom, so take the hole all the way down before placing it. */
HeapItem heap_pop(Heap *heap)
{
    assert(heap->count > 0);
    HeapItem *items = heap->items, first = items[0];
    size_t count = --heap->count, at = 0;
    for (size_t child; (child = at * 2 + 1) < count; at = child) {
        child += rank(items[child + 1]) < rank(items[child]);
        items[at] = items[child];
    }
    /* If the hole has reached the old last place, that item has moved up already. */
    if (at < count)
        sift_up(items, at, items[count]);
    return first;
}
