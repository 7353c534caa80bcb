#include "common/memory.h"
#include <malloc.h>
#include <stdio.h>
#include <string.h>

static void *checked(void *block)
{
    if (!block) {
        fputs("borough: out of memory\n", stderr);
        _Exit(1);
    }
    return block;
}

/* By itself glibc raises its threshold up to 32 MB, and then keeps the holes that columns leave. */
void memory_map_large_blocks(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
#endif
}

void *memory_new(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size)
{
    return checked(reallocarray(block, count ? count : 1, size ? size : 1));
}

void *memory_copy(const void *source, size_t size)
{
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, source, size) : copy;
}

void *memory_reserve(void *block, size_t *capacity, size_t wanted, size_t size)
{
    if (block && wanted <= *capacity)
        return block;
    size_t doubled = *capacity ? *capacity * 2 : 4;
    *capacity = wanted > doubled ? wanted : doubled;
    return memory_resize(block, *capacity, size);
}

void memory_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
